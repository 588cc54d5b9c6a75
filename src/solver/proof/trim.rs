//! Writes only the steps on which the empty clause rests, and deletes each clause after its last use.
//!
//! This costs two passes over the log and eight bytes for each clause. It pays for itself, because
//! less is left to compress and to check.

use std::io::{self, Write};

use super::binary::BinaryWriter;
use super::log::{ClauseId, ProofLog};

/// In place of the step that last uses a clause, when none does.
const UNUSED: u32 = 0;

fn index(hint: ClauseId) -> usize {
    hint.unsigned_abs() as usize
}

/// Writes the log as binary LRAT with consecutive ids.
pub(crate) fn write_trimmed<W: Write>(log: &ProofLog, out: W) -> io::Result<W> {
    let mut last_use = find_last_uses(log)?;
    let mut writer = BinaryWriter::new(out);
    let originals = 1..=u32::try_from(log.original_count()).map_err(io::Error::other)?;
    writer
        .delete(originals.clone().filter(|&id| last_use[id as usize] == UNUSED).map(i64::from))?;

    let mut id = *originals.end();
    let mut last_new_id = id;
    let mut new_ids: Vec<u32> = (0..=id).collect();
    let (mut buffer, mut spent) = (Vec::new(), Vec::new());
    for block in 0..log.block_count() {
        for step in log.read_block(block, &mut buffer)? {
            id += 1;
            let used = last_use[id as usize] != UNUSED;
            last_new_id += u32::from(used);
            new_ids.push(last_new_id);
            if !used {
                continue;
            }
            let hints = step.hints.iter().map(|&hint| {
                let new_id = i64::from(new_ids.get(index(hint)).copied().unwrap_or(last_new_id));
                if let Some(user) = last_use.get_mut(index(hint)).filter(|user| **user == id) {
                    *user = UNUSED;
                    spent.push(new_id);
                }
                if hint < 0 { -new_id } else { new_id }
            });
            writer.add(last_new_id.into(), step.literals.iter().map(|&lit| lit.into()), hints)?;
            if !spent.is_empty() && !step.literals.is_empty() {
                writer.delete(spent.drain(..))?;
            }
        }
    }
    writer.finish()
}

/// For each clause, the last needed step that has it as a hint. The final step needs itself.
///
/// A hint that names no clause is left for the checker to reject.
fn find_last_uses(log: &ProofLog) -> io::Result<Vec<u32>> {
    let mut id = u32::try_from(log.clause_count()).map_err(io::Error::other)?;
    let mut last_use = vec![UNUSED; log.clause_count()];
    last_use.push(id);
    let mut buffer = Vec::new();
    for block in (0..log.block_count()).rev() {
        for step in log.read_block(block, &mut buffer)?.iter().rev() {
            if last_use[id as usize] != UNUSED {
                for &hint in step.hints {
                    if let Some(user) = last_use.get_mut(index(hint)) {
                        *user = id.max(*user);
                    }
                }
            }
            id -= 1;
        }
    }
    Ok(last_use)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::lrat::write_text;
    use crate::kernel::logic::cnf::Formula;
    use crate::kernel::tests::check_lrat;

    #[test]
    fn unused_steps_go_and_rat_steps_stay_valid() {
        let formula = Formula::from_dimacs(&[[1, 2], [-1, 2], [3, 4], [1, -2], [-1, -2]]);
        let mut log = ProofLog::new(&formula, &std::env::temp_dir());
        log.add([2, 3], [1, 2]);
        let pivot = log.add([1], [-2, 1, 4, -5, 4, 1]);
        log.add([], [pivot, 2, 5]);
        log.add([4], []);

        let proof = write_trimmed(&log, Vec::new()).unwrap();
        check_lrat(&formula, proof.as_slice()).unwrap();
        let mut text = Vec::new();
        write_text(proof.as_slice(), formula.clause_count(), &mut text).unwrap();
        assert_eq!(
            String::from_utf8(text).unwrap(),
            "5 d 3 0\n6 1 0 -2 1 4 -5 4 1 0\n6 d 1 4 0\n7 0 6 2 5 0\n"
        );
    }
}
