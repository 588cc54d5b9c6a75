//! A sequence as an OEIS b-file (<https://oeis.org/wiki/B-files>).
//!
//! The format is ASCII. A line is a comment that starts with `#`, or n, one space and a(n). Each n
//! is one more than the last, so the file ends before the first term that is not proved.

use std::fmt;

use itertools::Itertools;

use super::row::{Row, Standing, WRITTEN_PROOF};
use crate::kernel::spectrum::End;
use crate::kernel::{Error, Result, Rules};

use crate::formats::json::ascii;

pub(super) struct BFile {
    definition: String,
    terms: Vec<(usize, usize)>,
    /// The sides on which there is no penult, and so no term to miss.
    undefined: Vec<usize>,
    /// Those on which some count between L and U has no penult.
    gaps: Vec<usize>,
    uses_bound: bool,
    /// Sentences.
    pub left_out: Vec<String>,
}

impl BFile {
    /// The rows must be in order.
    pub(super) fn new(rows: &[Row], end: End) -> Result<Self> {
        let rules = common_game(rows)?;
        let extreme = match end {
            End::Least => "L(n), the fewest",
            End::Most => "U(n), the most",
        };
        let (token, play) = (rules.token(), if rules.is_of_paper() { "impartial " } else { "" });
        let game = ascii(rules.to_string().replace("misère", "misere"));
        let definition = format!("a(n) = {extreme} {token}s in a penult of n X n {play}{game}");
        let gaps = rows.iter().filter(|row| row.is_interval == Some(false));
        let gaps = gaps.map(|row| row.setting.board().rows()).dedup().collect();
        let uses_bound =
            rows.iter().any(|row| row.bound.is_some() && row.figure(end).exact.is_some());
        let (terms, undefined, left_out) = Default::default();
        let mut file = Self { definition, terms, undefined, gaps, uses_bound, left_out };
        for rows in rows.chunk_by(|a, b| a.setting == b.setting) {
            file.add(rows, end)?;
        }
        Ok(file)
    }

    /// Takes the term from whichever of one board's certificates proves it.
    fn add(&mut self, rows: &[Row], end: End) -> Result<()> {
        let n = rows[0].setting.board().rows();
        let settled = rows
            .iter()
            .map(|row| row.figure(end))
            .filter(|figure| matches!(figure.standing, Standing::Proved | Standing::NoPenult));
        match settled.map(|figure| figure.exact).dedup().collect_vec()[..] {
            [] => {
                let reasons = rows.iter().map(|row| row.figure(end).standing.words());
                self.left_out.push(format!("a({n}) is left out: {}", reasons.unique().join(", ")));
            }
            [None] => self.undefined.push(n),
            [Some(term)] => match self.terms.last() {
                Some((last, _)) if last + 1 < n => self.left_out.push(format!(
                    "a({n}) is left out: it is proved, but a b-file cannot skip a({})",
                    last + 1
                )),
                _ => self.terms.push((n, term)),
            },
            _ => {
                return Err(Error::Input(format!(
                    "two certificates disagree about a({n}): this is a bug in penult"
                )));
            }
        }
        Ok(())
    }
}

/// The game of the sequence, if the rows are all terms of one.
fn common_game(rows: &[Row]) -> Result<Rules> {
    let first = rows.first().ok_or_else(|| Error::Input("a b-file needs a certificate".into()))?;
    let game = first.setting.board().rules();
    for Row { name, setting, .. } in rows {
        let board = setting.board();
        let needed = if setting.is_constrained() {
            "results without constraints".into()
        } else if board.rows() != board.cols() {
            "square boards".into()
        } else if board.rules() != game {
            format!("one game, here {game}")
        } else {
            continue;
        };
        return Err(Error::Input(format!(
            "a b-file is for {needed}, but {name} is about {setting}"
        )));
    }
    Ok(game)
}

impl BFile {
    /// `origin` says what made it.
    pub(super) fn text(&self, origin: &str) -> String {
        fmt::from_fn(|f| self.write(f, origin)).to_string()
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, origin: &str) -> fmt::Result {
        writeln!(f, "# {}.\n# {origin}", self.definition)?;
        writeln!(f, "# Each term has a witness and a refutation, which penult has checked.")?;
        if self.uses_bound {
            writeln!(f, "# Some also use the bound for all n. {WRITTEN_PROOF}")?;
        }
        for n in &self.undefined {
            writeln!(f, "# a({n}) does not exist: there is no penult.")?;
        }
        for n in &self.gaps {
            writeln!(
                f,
                "# For n = {n} the spectrum has a gap: some count between L and U has no penult."
            )?;
        }
        self.left_out.iter().try_for_each(|reason| writeln!(f, "# {reason}."))?;
        self.terms.iter().try_for_each(|(n, term)| writeln!(f, "{n} {term}"))
    }
}
