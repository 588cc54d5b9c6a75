//! DIMACS CNF, with comments that say what the formula means.

use std::io::{self, Write};

use itertools::Itertools;

use crate::certificate::Claim;
use crate::cnf::{Formula, Lit};
use crate::encode::{Encoding, site_var};
use crate::{Options, Question};

/// The first line of every formula that we write. The number is the version of the comments.
const SIGNATURE: &str = "c penult-formula 1";

/// Writes a formula in DIMACS that is satisfiable exactly when the question's penult exists.
///
/// Of the options, this uses `symmetry_breaking`.
///
/// # Errors
///
/// If writing to `out` fails.
pub fn export(question: &Question, options: &Options, out: impl Write) -> io::Result<()> {
    let encoding = Encoding::best_for(question, options.symmetry_breaking);
    let formula = encoding.encode(question.board(), question.span()).formula;
    let mut out = io::BufWriter::new(out);
    write(question, encoding, &formula, &[], &mut out)?;
    out.flush()
}

/// Writes the formula, followed by a unit clause for each literal of the cube.
pub(crate) fn write(
    question: &Question,
    encoding: Encoding,
    formula: &Formula,
    cube: &[Lit],
    out: &mut dyn Write,
) -> io::Result<()> {
    let board = question.board();
    writeln!(out, "{SIGNATURE}")?;
    // Some solvers read only ASCII, even in comments.
    writeln!(out, "c question: {}", question.to_string().replace('×', "x"))?;
    writeln!(
        out,
        "c claim: {}",
        serde_json::to_string(&Claim::spectrum(board, vec![question.span()]))?
    )?;
    writeln!(out, "c encoding: {}", serde_json::to_string(&encoding)?)?;
    if !cube.is_empty() {
        writeln!(out, "c cube: {}", cube.iter().join(" "))?;
    }
    writeln!(out, "c A site holds a token when its variable is true:")?;
    for row in &board.sites().chunks(board.cols()) {
        let sites =
            row.map(|site| format!("{}={}", board.site_name(site), site_var(site).positive()));
        writeln!(out, "c {}", sites.format(" "))?;
    }
    writeln!(out, "p cnf {} {}", formula.var_count(), formula.clause_count() + cube.len())?;
    for clause in formula.clauses().chain(cube.chunks(1)) {
        clause.iter().try_for_each(|lit| write!(out, "{lit} "))?;
        writeln!(out, "0")?;
    }
    Ok(())
}
