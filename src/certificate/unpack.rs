//! Writes a certificate's formulas and proofs as plain text, for other checkers.

use std::fs;
use std::path::Path;

use super::format::{Certificate, Cube};
use super::proof_file::{self, SUFFIX};
use crate::formats::{dimacs, lrat};
use crate::{Error, Question, Result, Stop, scratch};

pub(super) fn write_all(
    certificate: &Certificate,
    folder: &Path,
    target: &Path,
    stop: &Stop,
) -> Result<()> {
    fs::create_dir_all(target).map_err(Error::io("create", target))?;
    let written = write_each(certificate, folder, target, stop);
    if stop.is_raised() && (written.is_err() || !certificate.is_all_checked()) {
        return Err(Error::Stopped("everything was unpacked"));
    }
    written
}

fn write_each(certificate: &Certificate, folder: &Path, target: &Path, stop: &Stop) -> Result<()> {
    let with_proofs = certificate
        .refutations
        .iter()
        .filter(|refutation| refutation.cubes.iter().any(Cube::is_accepted));
    for refutation in with_proofs {
        let question = Question::of_span(certificate.board, refutation.tokens);
        let formula = refutation.encoding.encode(certificate.board, refutation.tokens).formula;
        for cube in refutation.cubes.iter().filter(|cube| cube.is_accepted()) {
            let Some(name) = &cube.proof else { continue };
            let stem = name.trim_end_matches(SUFFIX);
            scratch::write_without_loss(target, &format!("{stem}.cnf"), |out| {
                dimacs::write(&question, refutation.encoding, &formula, &cube.literals, out)
            })?;
            let proof = proof_file::open(&folder.join(name), stop)?;
            let clause_count = formula.clause_count() + cube.literals.len();
            scratch::write_without_loss(target, &format!("{stem}.lrat"), |out| {
                lrat::write_text(proof, clause_count, out)
            })?;
        }
    }
    Ok(())
}
