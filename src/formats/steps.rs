//! The steps of an outside solver's proof: DRAT or LRAT, as text or in binary.
//!
//! In text, a DRAT step is a clause, or `d` and a clause. An LRAT step is an id, a clause and its
//! hints, or an id, `d` and the ids to delete. Each list ends with 0. In binary, a step starts with
//! `a` or `d`, a deletion has no id of its own, and x is the LEB128 of 2|x| + (1 if x < 0).

use std::fmt;
use std::io::{self, BufRead, Cursor};
use std::str::FromStr;

use bytesize::ByteSize;
use serde::Serialize;

use super::names::by_name;
use super::scanner::Scanner;
use super::source::peek;
use crate::kernel::Error;

pub(crate) const MAX_SIZE: ByteSize = ByteSize::gib(256);

/// As in the LRAT checker.
const MAX_LIST_LENGTH: usize = if cfg!(test) { 1 << 16 } else { 1 << 24 };

/// How much of a proof its format is guessed from.
const SAMPLE_BYTES: u64 = 1 << 20;

/// How a proof is written. As text it is `drat`, `lrat`, `binary-drat` or `binary-lrat`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ProofFormat {
    /// DRAT as text, which includes DRUP and RUP.
    Drat,
    /// LRAT as text.
    Lrat,
    /// DRAT in binary.
    BinaryDrat,
    /// LRAT in binary.
    BinaryLrat,
}

impl ProofFormat {
    pub(crate) const ALL: [Self; 4] = [Self::Drat, Self::Lrat, Self::BinaryDrat, Self::BinaryLrat];

    pub(crate) fn has_hints(self) -> bool {
        matches!(self, Self::Lrat | Self::BinaryLrat)
    }

    /// A wrong guess can only make a good proof fail.
    ///
    /// Every binary step ends in a zero byte, which text has only after the proof's end. A reading that
    /// fits throughout wins. Then the one that gets further, and LRAT if they tie, since its new ids
    /// must lie above the formula's.
    fn guess(sample: &[u8], clause_count: usize) -> Self {
        let looks_binary =
            sample.starts_with(b"a") || sample.starts_with(b"d") && sample.contains(&0);
        let merit = |&format: &Self| {
            let fit = format.fit(sample, clause_count);
            let is_binary = matches!(format, Self::BinaryDrat | Self::BinaryLrat);
            (fit == Fit::Whole, is_binary == looks_binary, fit, format.has_hints())
        };
        Self::ALL.into_iter().max_by_key(merit).unwrap_or(Self::Drat)
    }

    fn fit(self, sample: &[u8], clause_count: usize) -> Fit {
        let mut steps = Steps::new(sample, self);
        let is_new =
            |id| !self.has_hints() || usize::try_from(id).is_ok_and(|id| id > clause_count);
        loop {
            match steps.next() {
                Ok(Some(Step::Add { id, .. })) if !is_new(id) => return Fit::Until(steps.place()),
                Ok(Some(Step::Add { literals: [], .. })) => return Fit::Whole,
                Ok(Some(_)) => {}
                Err(error) if error.kind() != io::ErrorKind::UnexpectedEof => {
                    return Fit::Until(steps.place());
                }
                Err(_) if (sample.len() as u64) < SAMPLE_BYTES => return Fit::CutShort,
                Ok(None) | Err(_) => return Fit::Whole,
            }
        }
    }
}

/// How well a sample reads in one format, from worst to best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Until(Place),
    CutShort,
    Whole,
}

impl fmt::Display for ProofFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl FromStr for ProofFormat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        by_name(text, "proof format", &Self::ALL)
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Step<'a> {
    /// In DRAT the id is 0, and there are no hints.
    Add { id: i64, literals: &'a [i64], hints: &'a [i64] },
    /// A clause's literals in DRAT, and ids in LRAT.
    Delete(&'a [i64]),
}

/// Where the latest step ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Place {
    Line(u64),
    Byte(u64),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(number) => write!(f, "line {number}"),
            Self::Byte(offset) => write!(f, "byte {offset}"),
        }
    }
}

pub(crate) struct Steps<R> {
    input: Input<R>,
    format: ProofFormat,
    first: Vec<i64>,
    second: Vec<i64>,
}

impl<R: BufRead> Steps<io::Chain<Cursor<Vec<u8>>, R>> {
    /// For a formula with `clause_count` clauses. Without a format, it guesses one.
    pub(crate) fn open(
        input: R,
        format: Option<ProofFormat>,
        clause_count: usize,
    ) -> io::Result<Self> {
        let input = peek(input, SAMPLE_BYTES)?;
        let sample = input.get_ref().0.get_ref().as_slice();
        // FRAT starts by repeating the formula, each clause after an `o`.
        let mut words = Scanner::new(sample);
        if words.next_word().unwrap_or(false) && words.word().starts_with(b"o") {
            return Err(io::Error::other(
                "it is FRAT: convert it with `frat-rs elab PROOF.frat FORMULA.cnf PROOF.lrat`, or ask the solver for DRAT or LRAT",
            ));
        }
        let format = format.unwrap_or_else(|| ProofFormat::guess(sample, clause_count));
        Ok(Self::new(input, format))
    }
}

impl<R: BufRead> Steps<R> {
    pub(crate) fn new(input: R, format: ProofFormat) -> Self {
        let input = match format {
            ProofFormat::Drat | ProofFormat::Lrat => Input::Text(Scanner::new(input)),
            ProofFormat::BinaryDrat | ProofFormat::BinaryLrat => Input::Binary { input, offset: 0 },
        };
        Self { input, format, first: Vec::new(), second: Vec::new() }
    }

    pub(crate) fn format(&self) -> ProofFormat {
        self.format
    }

    pub(crate) fn place(&self) -> Place {
        self.input.place()
    }

    /// Nothing at the end of the proof. A step that is cut short is an error of the kind `UnexpectedEof`.
    pub(crate) fn next(&mut self) -> io::Result<Option<Step<'_>>> {
        let has_hints = self.format.has_hints();
        let Some(start) = self.input.start(has_hints)? else { return Ok(None) };
        self.input.list(start.first, &mut self.first)?;
        if start.is_deletion {
            return Ok(Some(Step::Delete(&self.first)));
        }
        if has_hints {
            self.input.list(None, &mut self.second)?;
        }
        Ok(Some(Step::Add { id: start.id, literals: &self.first, hints: &self.second }))
    }
}

enum Input<R> {
    Text(Scanner<R>),
    Binary { input: R, offset: u64 },
}

/// All that comes before a step's first list.
struct Start {
    is_deletion: bool,
    id: i64,
    /// The list's first number, if that had to be read to tell the kind of step.
    first: Option<i64>,
}

impl<R: BufRead> Input<R> {
    fn place(&self) -> Place {
        match self {
            Self::Text(scanner) => Place::Line(scanner.line_number()),
            Self::Binary { offset, .. } => Place::Byte(*offset),
        }
    }

    fn start(&mut self, has_id: bool) -> io::Result<Option<Start>> {
        let (is_deletion, id, first) = match self {
            Self::Text(scanner) => {
                if !scanner.next_word()? {
                    return Ok(None);
                }
                let id = if has_id { scanner.number("a clause id")? } else { 0 };
                if has_id && !scanner.next_word()? {
                    return Err(cut_short());
                }
                let is_deletion = scanner.word() == b"d";
                (is_deletion, id, (!is_deletion).then(|| text_number(scanner)).transpose()?)
            }
            Self::Binary { input, offset } => match byte(input, offset)? {
                None => return Ok(None),
                Some(b'a') => (false, if has_id { self.number()? } else { 0 }, None),
                Some(b'd') => (true, 0, None),
                Some(other) => {
                    return Err(self.fault(&format!("expected 'a' or 'd', found {other:#04x}")));
                }
            },
        };
        Ok(Some(Start { is_deletion, id, first }))
    }

    /// Replaces `list` by the numbers before the next 0.
    fn list(&mut self, first: Option<i64>, list: &mut Vec<i64>) -> io::Result<()> {
        list.clear();
        let mut number = first.map_or_else(|| self.number(), Ok)?;
        while number != 0 {
            if list.len() == MAX_LIST_LENGTH {
                return Err(
                    self.fault(&format!("a list is longer than the limit of {MAX_LIST_LENGTH}"))
                );
            }
            list.push(number);
            number = self.number()?;
        }
        Ok(())
    }

    fn number(&mut self) -> io::Result<i64> {
        let (input, offset) = match self {
            Self::Text(scanner) => {
                return if scanner.next_word()? { text_number(scanner) } else { Err(cut_short()) };
            }
            Self::Binary { input, offset } => (input, offset),
        };
        let mut code = 0_u128;
        for shift in (0..64).step_by(7) {
            let byte = byte(input, offset)?.ok_or_else(cut_short)?;
            code |= u128::from(byte & 0x7f) << shift;
            if let (0..0x80, Ok(size)) = (byte, i64::try_from(code >> 1)) {
                return Ok(if code & 1 == 0 { size } else { -size });
            }
        }
        Err(self.fault("a number has more than 64 bits"))
    }

    fn fault(&self, message: &str) -> io::Error {
        io::Error::other(format!("{}: {message}", self.place()))
    }
}

/// A lone minus sign is the start of a number that was cut off.
fn text_number(scanner: &mut Scanner<impl BufRead>) -> io::Result<i64> {
    scanner.number("a number").map_err(|error| {
        if scanner.word() == b"-" && matches!(scanner.next_word(), Ok(false)) {
            cut_short()
        } else {
            error
        }
    })
}

fn byte(input: &mut impl BufRead, offset: &mut u64) -> io::Result<Option<u8>> {
    let byte = input.fill_buf()?.first().copied();
    input.consume(byte.is_some().into());
    *offset += u64::from(byte.is_some());
    Ok(byte)
}

fn cut_short() -> io::Error {
    io::Error::new(io::ErrorKind::UnexpectedEof, "it ends in the middle of a step")
}
