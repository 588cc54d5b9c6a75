//! Writes a formula so that it can be imported again.

use std::io::{self, Write};

use itertools::Itertools;

use crate::formats::json::{self, ascii};
use crate::kernel::{Content, Formula, Goal, Instance, Lit, holds};

/// The first comment of every formula that we write, and the version of its comments.
pub(super) const FORMAT: &str = "penult-formula";
pub(super) const VERSION: i64 = 1;

/// Writes the formula, followed by a unit clause for each literal of the cube.
pub(crate) fn write(instance: &Instance, cube: &[Lit], out: &mut dyn Write) -> io::Result<()> {
    let goal = instance.obligation().goal();
    let (claim, asked) = (goal.claim(), goal.question().map(|question| question.span().counts()));
    let board = claim.setting().board();
    let sought = match goal {
        Goal::Penult(question) => question.to_string(),
        Goal::Unlisted(question, _) => format!("{question}, of a class that is not listed"),
        Goal::Defeat(mirror) => format!(
            "symmetric {board} position in which the mirror strategy ({}) is beaten",
            mirror.symmetry()
        ),
        // Only `verify --unpack` writes these, and they cannot be imported.
        Goal::Local(_) | Goal::Case(_) | Goal::Family(_) => {
            writeln!(out, "c a part of a large Tak penult: {}", goal.subject())?;
            writeln!(out, "c encoding: {}", json::encoding(instance.obligation()))?;
            return write_clauses(&instance.encoded().formula, cube, out);
        }
    };
    writeln!(out, "c {FORMAT} {VERSION}")?;
    // Some solvers read only ASCII, even in comments.
    writeln!(out, "c question: {}", ascii(sought.replace('×', "x").replace("misère", "misere")))?;
    writeln!(out, "c claim: {}", ascii(json::claim(&claim, asked.into_iter().flatten())))?;
    writeln!(out, "c encoding: {}", ascii(json::encoding(instance.obligation())))?;
    goal.listed().iter().try_for_each(|penult| writeln!(out, "c listed: {penult}"))?;
    if !cube.is_empty() {
        writeln!(out, "c cube: {}", cube.iter().join(" "))?;
    }
    for &stone in board.rules().play().stones() {
        let what =
            if stone == Content::Token { "a token".into() } else { stone.symbol().to_string() };
        writeln!(out, "c A site holds {what} when its variable is true:")?;
        for row in board.rows_of_sites() {
            let sites =
                row.map(|site| format!("{}={}", board.site_name(site), holds(board, site, stone)));
            writeln!(out, "c {}", ascii(sites.format(" ")))?;
        }
    }
    write_clauses(&instance.encoded().formula, cube, out)
}

/// Like [`write()`], without comments.
pub(crate) fn write_clauses(
    formula: &Formula,
    cube: &[Lit],
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "p cnf {} {}", formula.var_count(), formula.clause_count() + cube.len())?;
    for clause in formula.clauses().chain(cube.chunks(1)) {
        clause.iter().try_for_each(|lit| write!(out, "{lit} "))?;
        writeln!(out, "0")?;
    }
    Ok(())
}
