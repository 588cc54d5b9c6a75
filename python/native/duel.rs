//! A game that is played move by move.

use std::path::PathBuf;

use penult::Player;
use pyo3::prelude::*;

use crate::json::to_json;
use crate::run::{Run, raise, seconds};
use crate::values::Position;

#[pyclass(module = "penult._native")]
pub struct Duel(penult::Duel);

#[pymethods]
impl Duel {
    #[new]
    fn new(start: Position) -> PyResult<Self> {
        penult::Duel::new(start.0).map(Self).map_err(raise)
    }

    #[staticmethod]
    fn of_certificate(folder: PathBuf, run: Run) -> PyResult<Self> {
        run.call(move |options| penult::Duel::of_certificate(&folder, options)).map(Self)
    }

    fn start(&self) -> Position {
        Position(self.0.start().clone())
    }

    fn position(&self) -> Position {
        Position(self.0.position())
    }

    fn moves(&self) -> Vec<String> {
        self.0.moves()
    }

    fn to_move(&self) -> Option<String> {
        self.0.to_move().map(|player| player.to_string())
    }

    fn outcome(&self) -> Option<String> {
        self.0.outcome().map(|outcome| outcome.to_string())
    }

    fn ending(&self) -> Option<&'static str> {
        self.0.ending()
    }

    fn side(&self) -> String {
        self.0.side.to_string()
    }

    fn take_side(&mut self, is_first: bool) {
        self.0.side = if is_first { Player::First } else { Player::Second };
    }

    fn play(&mut self, site: &str) -> PyResult<()> {
        self.0.play(site).map_err(raise)
    }

    fn undo(&mut self) {
        self.0.undo();
    }

    /// As JSON, and in words. Nothing once the game is over.
    fn advice(&self, think: f64, run: Run) -> PyResult<Option<(String, String)>> {
        let (duel, patience) = (self.0.clone(), seconds(think)?);
        let advice = run.call(move |options| Ok(duel.advice(patience, options)))?;
        advice.map(|advice| Ok((to_json(&advice)?, advice.to_string()))).transpose()
    }
}
