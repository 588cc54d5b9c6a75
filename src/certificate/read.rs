//! The strict reader of `certificate.json`. It checks form only; `audit` checks the evidence.

use std::path::Path;

use super::json_file::read_json;

use super::format::{Certificate, Claim, Evidence, FILE_NAME, FORMAT, File, Refutation, VERSION};
use crate::check::cover::MAX_CUBE_LENGTH;
use crate::claim::Span;

use crate::{Board, Error, Position, Result};

pub(crate) fn read(folder: &Path) -> Result<Certificate> {
    let path = folder.join(FILE_NAME);
    let file = read_json(&path, FORMAT, VERSION)?;
    from_file(file).map_err(|reason| Error::corrupt(&path, reason))
}

fn from_file(file: File) -> Result<Certificate, String> {
    let (board, asked) = file.claim.validated()?;
    let mut certificate = Certificate::new(board);
    certificate.asked.extend(asked.into_iter().flat_map(Span::counts));
    for evidence in file.evidence {
        match evidence {
            Evidence::Witness { tokens, position } => {
                let position = Position::from_canonical(board.game(), &position)
                    .map_err(|error| format!("in the witness for {tokens} tokens, {error}"))?;
                certificate.unchecked_witnesses.push((tokens, position));
            }
            Evidence::Refutation(refutation) => {
                validate_refutation(&refutation, board)?;
                certificate.refutations.push(refutation);
            }
        }
    }
    Ok(certificate)
}

impl Claim {
    /// The board, and at least one range, each of which fits it.
    pub(crate) fn validated(self) -> Result<(Board, Vec<Span>), String> {
        let Self::Spectrum { game, rows, cols, constraints: _, tokens } = self;
        let board = Board::new(game, rows, cols).map_err(|error| error.to_string())?;
        if tokens.is_empty() {
            return Err("the claim names no token count".into());
        }
        tokens.iter().try_for_each(|&span| validate_span(span, board))?;
        Ok((board, tokens))
    }
}

fn validate_span(Span { min, max }: Span, board: Board) -> Result<(), String> {
    if min <= max && max <= board.site_count() {
        return Ok(());
    }
    Err(format!("the range {min}..{max} is reversed or does not fit {board}"))
}

fn validate_refutation(refutation: &Refutation, board: Board) -> Result<(), String> {
    validate_span(refutation.tokens, board)?;
    for cube in &refutation.cubes {
        if cube.literals.len() > MAX_CUBE_LENGTH {
            return Err(format!("a cube has more than {MAX_CUBE_LENGTH} literals"));
        }
        if let Some(name) = cube.proof.as_deref().filter(|name| !is_proof_name(name)) {
            return Err(format!(
                "the proof path {name:?} is not a plain NAME.lrat.zst: a proof must lie in the certificate's folder"
            ));
        }
    }
    Ok(())
}

/// With these characters a name cannot leave its folder on any system.
fn is_proof_name(name: &str) -> bool {
    let plain = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_';
    let stem = name.strip_suffix(super::proof_file::SUFFIX).unwrap_or_default();
    (1..=200).contains(&stem.len()) && stem.bytes().all(plain)
}
