//! Reads an exported formula. Its comments give the question; its clauses are only compared.

use std::io::{self, BufRead};
use std::path::Path;

use bytesize::ByteSize;

use super::write::{FORMAT, VERSION};
use crate::formats::scanner::Scanner;
use crate::kernel::certificate::read;
use crate::kernel::json::{self, Json};
use crate::kernel::logic::cover::MAX_CUBE_LENGTH;
use crate::kernel::{
    Certificate, Claim, Error, Formula, Goal, Instance, Lit, Position, Question, Result, Span,
};

/// The largest formula that `export` writes is smaller.
pub(crate) const MAX_SIZE: ByteSize = ByteSize::gib(2);

/// What the comments of a formula say that it is.
pub(crate) struct Exported {
    pub instance: Instance,
    pub cube: Vec<Lit>,
}

/// A formula of which the comments have been read, and the clauses have not.
pub(crate) struct Reader<R> {
    scanner: Scanner<R>,
    pub exported: Exported,
}

#[derive(Default)]
struct Comments {
    version: Option<i64>,
    claim: Option<Vec<u8>>,
    encoding: Option<Vec<u8>>,
    /// One position on each line.
    listed: String,
    cube: Option<Vec<Lit>>,
}

impl<R: BufRead> Reader<R> {
    /// An unknown version is an error of the kind `Unsupported`.
    pub(crate) fn new(input: R) -> io::Result<Self> {
        let (mut scanner, mut comments) = (Scanner::new(input), Comments::default());
        while scanner.next_line()? && scanner.is_comment() {
            comments.read_line(&mut scanner)?;
        }
        Ok(Self { scanner, exported: comments.validated()? })
    }

    /// Builds the formula that the comments name. The file must have just its clauses.
    pub(crate) fn rebuild(mut self) -> io::Result<Exported> {
        let Exported { instance, cube } = &self.exported;
        let formula = instance.encoded().formula.with_cube(cube).map_err(io::Error::other)?;
        if let Some(change) = compare(&mut self.scanner, &formula)? {
            return Err(io::Error::other(format!(
                "its clauses were changed, and are not the formula for the question in its comments: {change}"
            )));
        }
        Ok(self.exported)
    }
}

impl Comments {
    fn read_line(&mut self, scanner: &mut Scanner<impl BufRead>) -> io::Result<()> {
        scanner.next_in_line();
        let is_repeated = match scanner.word() {
            word if word == FORMAT.as_bytes() => {
                scanner.next_in_line();
                let version = scanner.number("a version")?;
                if version != VERSION {
                    return Err(unknown(format!(
                        "unknown format version {version} (this release reads version {VERSION})"
                    )));
                }
                self.version.replace(version).is_some()
            }
            b"claim:" => self.claim.replace(scanner.rest().into()).is_some(),
            b"encoding:" => self.encoding.replace(scanner.rest().into()).is_some(),
            b"listed:" if self.listed.len() > json::MAX_BYTES => {
                return Err(scanner.fault("the list is longer than a certificate has room for"));
            }
            b"listed:" => {
                self.listed.extend([&String::from_utf8_lossy(scanner.rest()), "\n"]);
                false
            }
            b"cube:" => self.cube.replace(cube(scanner)?).is_some(),
            _ => false,
        };
        if is_repeated { Err(scanner.fault("this comment stands twice")) } else { Ok(()) }
    }

    fn validated(self) -> io::Result<Exported> {
        let (Some(_), Some(claim), Some(encoding)) = (self.version, self.claim, self.encoding)
        else {
            return Err(io::Error::other(format!(
                "it lacks the comments \"c {FORMAT}\", \"c claim:\" and \"c encoding:\" with which `penult export` states the question"
            )));
        };
        let Certificate { claim, asked, .. } = parse("claim", &claim, read::claim)?;
        let goal = match (&claim, &Span::runs(asked)[..]) {
            (Claim::Spectrum(setting), &[span]) => Goal::Penult(Question::of_span(setting, span)),
            (Claim::List(question), _) => {
                let board = question.board();
                let penult = |line| Position::from_canonical(board.rules(), line).ok();
                let on_board = |line| penult(line).filter(|penult| penult.board() == board);
                let listed = self.listed.lines().map(on_board).collect::<Option<_>>();
                let other =
                    || io::Error::other("a comment \"c listed:\" is not a position of the board");
                Goal::Unlisted(question.clone(), listed.ok_or_else(other)?)
            }
            (Claim::Mirror(mirror), _) => Goal::Defeat(mirror.clone()),
            _ => {
                return Err(io::Error::other(
                    "only a formula for one range of token counts, a list or a mirror strategy can be imported",
                ));
            }
        };
        let obligation = parse("encoding", &encoding, |json| read::obligation(goal.clone(), json))?;
        Ok(Exported { instance: Instance::new(&obligation), cube: self.cube.unwrap_or_default() })
    }
}

fn unknown(reason: String) -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, reason)
}

fn parse<T>(comment: &str, text: &[u8], read: impl Fn(Json<'_>) -> Result<T>) -> io::Result<T> {
    json::parse(text, Path::new(comment), read).map_err(|error| match error {
        Error::UnknownVersion { reason, .. } => unknown(reason),
        Error::Corrupt { reason, .. } => {
            io::Error::other(format!("in the JSON of its comment \"c {comment}:\", {reason}"))
        }
        error => io::Error::other(error),
    })
}

fn cube(scanner: &mut Scanner<impl BufRead>) -> io::Result<Vec<Lit>> {
    let mut cube = Vec::new();
    while scanner.next_in_line() {
        if cube.len() == MAX_CUBE_LENGTH {
            return Err(
                scanner.fault(format_args!("a cube has more than {MAX_CUBE_LENGTH} literals"))
            );
        }
        let lit = Lit::from_dimacs(scanner.number("a literal")?);
        cube.push(lit.ok_or_else(|| scanner.unexpected("a literal"))?);
    }
    Ok(cube)
}

/// Reads from the header to the end, and gives the first difference from `formula`.
fn compare(scanner: &mut Scanner<impl BufRead>, formula: &Formula) -> io::Result<Option<String>> {
    let [var_count, clause_count] = header(scanner)?;
    let mut expected = (formula.clauses())
        .flat_map(|clause| clause.iter().map(|&lit| i64::from(lit.to_dimacs())).chain([0]));
    let (mut count, mut last, mut change) = (0, 0, None);
    while scanner.next_word()? {
        last = scanner.number("a literal")?;
        if change.is_none() && expected.next() != Some(last) {
            change =
                Some(format!("clause {} differs, on line {}", count + 1, scanner.line_number()));
        }
        count += usize::from(last == 0);
    }
    if count != clause_count || last != 0 {
        let unfinished = if last == 0 { "" } else { ", and one that does not end with 0" };
        return Err(io::Error::other(format!(
            "its header announces {clause_count} clauses, but it has {count}{unfinished}"
        )));
    }
    let sizes = [formula.var_count(), formula.clause_count()];
    Ok(change.or_else(|| {
        ([var_count, count] != sizes).then(|| {
            let [vars, clauses] = sizes;
            format!(
                "it has {var_count} variables and {count} clauses instead of {vars} and {clauses}"
            )
        })
    }))
}

fn header(scanner: &mut Scanner<impl BufRead>) -> io::Result<[usize; 2]> {
    const HEADER: &str = "the header \"p cnf VARIABLES CLAUSES\"";
    if scanner.word() != b"p" || !scanner.next_in_line() || scanner.word() != b"cnf" {
        return Err(scanner.unexpected(HEADER));
    }
    let mut size = || {
        scanner.next_in_line();
        usize::try_from(scanner.number(HEADER)?).map_err(|_| scanner.unexpected(HEADER))
    };
    Ok([size()?, size()?])
}
