//! What a solver prints: the competition's `s` and `v` lines, or minisat's result file.

use std::io::{self, BufRead};

use bytesize::ByteSize;

use super::scanner::Scanner;
use crate::kernel::{Formula, Lit};

pub(crate) const MAX_SIZE: ByteSize = ByteSize::mib(256);

/// The value of each variable.
#[derive(Clone)]
pub(crate) struct Model(Vec<bool>);

impl Model {
    /// The variables that are not among `literals` are false.
    pub(crate) fn from_dimacs(formula: &Formula, literals: impl IntoIterator<Item = i32>) -> Self {
        let mut values = vec![false; formula.var_count()];
        for literal in literals.into_iter().filter(|&literal| literal > 0) {
            if let Some(value) = values.get_mut(literal.unsigned_abs() as usize - 1) {
                *value = true;
            }
        }
        Self(values)
    }

    pub(crate) fn holds(&self, lit: Lit) -> bool {
        self.0[lit.var().index()] == lit.is_positive()
    }
}

/// What a solver says. Nothing in it is believed.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Said {
    Satisfiable(Values),
    Unsatisfiable,
    /// It gave up, or ended before its verdict.
    Nothing,
}

/// The value of each variable, where the solver gave one.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Values(Vec<Option<bool>>);

impl Values {
    /// The number of the first clause in which every literal is given as false.
    pub(crate) fn falsified_clause(&self, formula: &Formula) -> Option<usize> {
        let is_false = |lit: &Lit| self.0[lit.var().index()] == Some(!lit.is_positive());
        formula.clauses().position(|clause| clause.iter().all(is_false)).map(|index| index + 1)
    }

    pub(crate) fn to_model(&self, formula: &Formula) -> Model {
        let true_vars = (1..).zip(&self.0).filter(|(_, value)| **value == Some(true));
        Model::from_dimacs(formula, true_vars.map(|(var, _)| var))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Declared {
    Satisfiable,
    Unsatisfiable,
    Unknown,
}

/// Solvers such as Glucose print remarks without a `c`. Those are a fault only if there is no answer.
pub(crate) fn read(input: impl BufRead, formula: &Formula) -> io::Result<Said> {
    let mut scanner = Scanner::new(input);
    let mut values = Values(vec![None; formula.var_count()]);
    let (mut verdict, mut has_begun, mut has_ended) = (None, false, false);
    let mut remark = None;
    while scanner.next_line()? {
        let has_no_model = verdict.is_some_and(|verdict| verdict != Declared::Satisfiable);
        if let Some(found) = read_verdict(&mut scanner)? {
            let so_far = verdict.replace(found).or(has_begun.then_some(Declared::Satisfiable));
            if so_far.is_some_and(|earlier| earlier != found) {
                return Err(scanner.fault("this verdict contradicts an earlier line"));
            }
        } else if scanner.word() == b"v" && (has_ended || has_no_model) {
            return Err(scanner.fault("expected no further values"));
        } else if !(scanner.is_comment() || has_ended || has_no_model) {
            if scanner.word() == b"v" || scanner.number("").is_ok() {
                has_begun = true;
                has_ended = read_values(&mut scanner, formula, &mut values)?;
            } else {
                remark.get_or_insert_with(|| scanner.unexpected("a comment, a verdict or a model"));
            }
        }
    }
    match verdict {
        _ if has_ended => Ok(Said::Satisfiable(values)),
        _ if has_begun => Err(io::Error::other("the model is cut short: it does not end with 0")),
        Some(Declared::Satisfiable) => {
            Err(io::Error::other("it says satisfiable, but has no model"))
        }
        Some(Declared::Unsatisfiable) => Ok(Said::Unsatisfiable),
        Some(Declared::Unknown) => Ok(Said::Nothing),
        None => remark.map_or(Ok(Said::Nothing), Err),
    }
}

fn read_verdict(scanner: &mut Scanner<impl BufRead>) -> io::Result<Option<Declared>> {
    let is_announced = scanner.word() == b"s";
    if is_announced {
        scanner.next_in_line();
    }
    Ok(Some(match (scanner.word(), scanner.rest()) {
        (b"SATISFIABLE" | b"SAT", []) => Declared::Satisfiable,
        (b"UNSATISFIABLE" | b"UNSAT", []) => Declared::Unsatisfiable,
        (b"UNKNOWN" | b"INDETERMINATE" | b"INDET", []) => Declared::Unknown,
        _ if is_announced => {
            return Err(scanner.unexpected("SATISFIABLE, UNSATISFIABLE or UNKNOWN, alone"));
        }
        _ => return Ok(None),
    }))
}

/// Reads one line of literals. True if it ends the model.
fn read_values(
    scanner: &mut Scanner<impl BufRead>,
    formula: &Formula,
    values: &mut Values,
) -> io::Result<bool> {
    let is_announced = scanner.word() == b"v";
    let mut has_word = !is_announced || scanner.next_in_line();
    while has_word {
        let number = scanner.number("a literal")?;
        if number == 0 {
            return if scanner.next_in_line() {
                Err(scanner.unexpected("nothing after 0"))
            } else {
                Ok(true)
            };
        }
        let Some(lit) = Lit::from_dimacs(number).filter(|&lit| formula.has_var_of(lit)) else {
            let count = formula.var_count();
            return Err(scanner.fault(format_args!(
                "the literal {number} is not in this formula, which has {count} variables"
            )));
        };
        if values.0[lit.var().index()].replace(number > 0) == Some(number < 0) {
            return Err(
                scanner.fault(format_args!("the variable {} has both values", number.abs()))
            );
        }
        has_word = scanner.next_in_line();
    }
    Ok(false)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn said(text: &str) -> Result<Said, String> {
        read(text.as_bytes(), &Formula::from_dimacs(&[[1, 2, 3]]))
            .map_err(|error| error.to_string())
    }

    #[test]
    fn each_solver_has_its_way_to_write_a_model() {
        for text in [
            "c hello\ns SATISFIABLE\nv 1 -2 0\nc bye\n",
            "s SATISFIABLE\r\nv 1\r\n\r\nc between\r\nv -2\r\nv 0\r\nTotal: 1 0\r\n",
            "c hello\rs SATISFIABLE\rv 1 -2 0\r",
            "v -2 1 0\ns SATISFIABLE",
            "SAT\n1 -2 0\n",
            "1 -2 1 0",
            "Memory used : 5.00 MB\n\ns SATISFIABLE\nSAT\nv 1 -2 0\n",
        ] {
            let values = Values(vec![Some(true), Some(false), None]);
            assert_eq!(said(text), Ok(Said::Satisfiable(values)), "{text:?}");
        }
    }

    #[test]
    fn only_a_clear_verdict_is_one() {
        for text in [
            "s UNSATISFIABLE\r\n",
            "UNSAT\n",
            "s UNSATISFIABLE\nxxxx\n",
            "c\nSolved by simplification\n\ns UNSATISFIABLE\n",
        ] {
            assert_eq!(said(text), Ok(Said::Unsatisfiable), "{text:?}");
        }
        for text in [
            "",
            "c UNKNOWN\n",
            "c s UNSATISFIABLE\n",
            "s UNKNOWN",
            "s INDETERMINATE",
            "INDET",
            "*** INTERRUPTED ***\nINDETERMINATE",
        ] {
            assert_eq!(said(text), Ok(Said::Nothing), "{text:?}");
        }
        for (text, fault) in [
            ("Segmentation fault", "line 1, column 1: expected a comment, a verdict or a model"),
            ("s UNSATISFIABLE?", "line 1, column 3"),
            ("s UNSATISFIABLE or not", "alone"),
            ("s UNSATISFIABLE\ns SATISFIABLE", "contradicts"),
            ("v 1 0\ns UNSATISFIABLE", "contradicts"),
            ("s UNSATISFIABLE\nv 1 0", "no further values"),
            ("v 1 0\nv 2 0", "no further values"),
            ("s SATISFIABLE\n", "has no model"),
            ("c\r\n\r\nc\rc\n\nv x", "line 6, column 3"),
            ("v 1 -2", "cut short"),
            ("v 1 0 2", "nothing after 0"),
            ("v 1 -1 0", "both values"),
            ("\nv 1 4611686018427387904 0", "line 2, column 5: the literal 4611686018427387904"),
            ("v 99999999999999999999 0", "expected a literal"),
        ] {
            assert!(said(text).unwrap_err().contains(fault), "{text:?}: {:?}", said(text));
        }
    }
}
