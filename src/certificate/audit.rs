//! Puts every item of evidence before its checker.

use std::path::Path;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::format::{Certificate, ProofState, Refutation};
use super::proof_file;
use crate::check::penult::{Status, classify};
use crate::progress::Meter;
use crate::{Board, Options, Position, Result};

/// Keeps the witnesses that are accepted, and marks each cube with the verdict on its proof.
///
/// Returns a sentence for each item that failed. What `options.stop` cuts short stays unchecked.
pub(crate) fn audit(
    certificate: &mut Certificate,
    folder: &Path,
    options: &Options,
) -> Result<Vec<String>> {
    options.on_threads(|| {
        let mut rejected = check_witnesses(certificate, options);
        for refutation in &mut certificate.refutations {
            check_proofs(refutation, certificate.board, folder, options)?;
            for cube in &refutation.cubes {
                if let (Some(name), ProofState::Rejected(reason)) = (&cube.proof, &cube.state) {
                    rejected.push(format!(
                        "the proof {name} for {} tokens fails: {reason}",
                        refutation.tokens
                    ));
                }
            }
        }
        Ok(rejected)
    })?
}

fn check_witnesses(certificate: &mut Certificate, options: &Options) -> Vec<String> {
    let board = certificate.board;
    let verdicts: Vec<_> = (certificate.unchecked_witnesses.par_iter())
        .map(|(tokens, position)| {
            (!options.stop.is_raised()).then(|| check_witness(board, *tokens, position))
        })
        .collect();
    let mut rejected = Vec::new();
    for ((tokens, position), verdict) in
        std::mem::take(&mut certificate.unchecked_witnesses).into_iter().zip(verdicts)
    {
        match verdict {
            Some(Ok(())) => drop(certificate.witnesses.insert(tokens, position)),
            Some(Err(reason)) => {
                rejected.push(format!("the witness for {tokens} tokens fails: {reason}"));
            }
            None => certificate.unchecked_witnesses.push((tokens, position)),
        }
    }
    rejected
}

pub(crate) fn check_witness(
    board: Board,
    tokens: usize,
    position: &Position,
) -> Result<(), String> {
    if position.board() != board {
        Err(format!("{position} is a position of {}, not of {board}", position.board()))
    } else if position.token_count() != tokens {
        Err(format!("{position} has {} tokens", position.token_count()))
    } else if classify(position).status() != Status::Penult {
        Err(format!("{position} is not a penult"))
    } else {
        Ok(())
    }
}

fn check_proofs(
    refutation: &mut Refutation,
    board: Board,
    folder: &Path,
    options: &Options,
) -> Result<()> {
    let Refutation { tokens, encoding, cubes } = refutation;
    let formula = OnceLock::new();
    let formula = || formula.get_or_init(|| encoding.encode(board, *tokens).formula);
    let meter = Meter::start(
        options,
        format!("checking the refutation of {tokens}"),
        "proofs",
        0,
        cubes.len(),
    );
    cubes.par_iter_mut().with_max_len(1).try_for_each(|cube| {
        if let Some(name) = &cube.proof {
            cube.state =
                proof_file::check(&folder.join(name), formula, &cube.literals, &options.stop)?;
        }
        meter.advance();
        Ok(())
    })
}
