//! Text LRAT, which every outside checker reads.

use std::io::{self, Read, Write};

use crate::kernel::logic::lrat::reader::{Reader, Step};

/// Copies a binary proof as text, step for step. Its formula has `clause_count` clauses.
pub(crate) fn write_text(
    binary: impl Read,
    clause_count: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut reader = Reader::new(binary);
    // A deletion starts with an id of its own, by custom the latest one.
    let mut last_id = i64::try_from(clause_count).map_err(io::Error::other)?;
    while let Some(step) = reader.step().map_err(io::Error::other)? {
        match step {
            Step::Add { id, literals, hints } => {
                last_id = id;
                write!(out, "{id}")?;
                write_list(literals, out)?;
                write_list(hints, out)?;
            }
            Step::Delete { ids: [] } => continue,
            Step::Delete { ids } => {
                write!(out, "{last_id} d")?;
                write_list(ids, out)?;
            }
        }
        writeln!(out)?;
    }
    Ok(())
}

fn write_list(numbers: &[i64], out: &mut dyn Write) -> io::Result<()> {
    numbers.iter().chain(&[0]).try_for_each(|number| write!(out, " {number}"))
}
