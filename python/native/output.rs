//! A result as the command line would print it.

use std::fmt::Display;

use penult::{Board, Position, Verdict, Verified};
use pyo3::prelude::*;
use serde::Serialize;

use crate::json::to_json;
use crate::values::Rules;

#[pyclass(frozen, module = "penult._native")]
pub struct Output {
    #[pyo3(get)]
    json: String,
    #[pyo3(get)]
    text: String,
    /// Those of the positions in it.
    #[pyo3(get)]
    rules: Option<Rules>,
    /// If it is a judgement of the kernel.
    pub verified: Option<Verified>,
}

impl Output {
    pub fn new(result: &(impl Display + Serialize), board: Option<Board>) -> PyResult<Self> {
        let rules = board.map(|board| Rules(board.rules()));
        Ok(Self { json: to_json(result)?, text: result.to_string(), rules, verified: None })
    }

    pub fn of_verified(verified: Verified) -> PyResult<Self> {
        let board = match &verified {
            Verified::Spectrum(report) => Some(report.board()),
            Verified::List(listing) => Some(listing.setting().board()),
            other => other.start().map(Position::board),
        };
        let output = Self::new(&verified, board)?;
        Ok(Self { verified: Some(verified), ..output })
    }
}

#[pymethods]
impl Output {
    /// What the kernel has not judged is not proved.
    fn verdict(&self) -> &'static str {
        match self.verified.as_ref().map(Verified::verdict) {
            Some(Verdict::Proved) => "proved",
            Some(Verdict::Negative) => "negative",
            _ => "incomplete",
        }
    }
}
