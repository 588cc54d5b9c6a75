//! The lines and words of DIMACS, of models and of text proofs. Memory holds one line.

use std::fmt::Display;
use std::io::{self, BufRead};
use std::ops::Range;

/// Enough for a model of the largest formula, which some solvers write on one line.
const MAX_LINE_BYTES: usize = if cfg!(test) { 1 << 20 } else { 64 << 20 };

/// How much of a wrong word a message shows.
const SHOWN_BYTES: usize = 30;

pub(super) struct Scanner<R> {
    input: R,
    line: Vec<u8>,
    line_number: u64,
    /// Where the latest word lies in the line. It is empty once the line has no more.
    word: Range<usize>,
}

impl<R: BufRead> Scanner<R> {
    pub(super) fn new(input: R) -> Self {
        Self { input, line: Vec::new(), line_number: 0, word: 0..0 }
    }

    /// Moves to the first word of the next line that has one. False at the end of the file.
    pub(super) fn next_line(&mut self) -> io::Result<bool> {
        loop {
            let follows_cr = self.line.ends_with(b"\r");
            self.read_line()?;
            if self.line.is_empty() {
                return Ok(false);
            }
            self.line_number += u64::from(!follows_cr || self.line != b"\n");
            if self.line.len() > MAX_LINE_BYTES {
                let (line, limit) = (self.line_number, MAX_LINE_BYTES >> 20);
                return Err(io::Error::other(format!(
                    "line {line} is longer than the limit of {limit} MiB"
                )));
            }
            if self.next_in_line() {
                return Ok(true);
            }
        }
    }

    /// Up to an LF or a CR, or until the line is too long.
    fn read_line(&mut self) -> io::Result<()> {
        let is_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
        self.line.clear();
        self.word = 0..0;
        while self.line.len() <= MAX_LINE_BYTES && !self.line.last().is_some_and(is_end) {
            let bytes = match self.input.fill_buf() {
                Ok([]) => break,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                bytes => bytes?,
            };
            let length = bytes.iter().position(is_end).map_or(bytes.len(), |end| end + 1);
            self.line.extend_from_slice(&bytes[..length]);
            self.input.consume(length);
        }
        Ok(())
    }

    /// Moves to the next word of this line, if it has one.
    pub(super) fn next_in_line(&mut self) -> bool {
        let rest = self.line[self.word.end..].trim_ascii_start();
        let start = self.line.len() - rest.len();
        let length = rest.iter().position(u8::is_ascii_whitespace).unwrap_or(rest.len());
        self.word = start..start + length;
        length > 0
    }

    /// Moves to the next word on any line that is not a comment. False at the end of the file.
    pub(super) fn next_word(&mut self) -> io::Result<bool> {
        if self.next_in_line() {
            return Ok(true);
        }
        while self.next_line()? {
            if !self.is_comment() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn is_comment(&self) -> bool {
        self.line.trim_ascii_start().starts_with(b"c")
    }

    pub(super) fn word(&self) -> &[u8] {
        &self.line[self.word.clone()]
    }

    /// What follows the latest word on its line.
    pub(super) fn rest(&self) -> &[u8] {
        self.line[self.word.end..].trim_ascii()
    }

    pub(super) fn line_number(&self) -> u64 {
        self.line_number
    }

    /// The latest word as a number. `expected` says what it should be.
    pub(super) fn number(&self, expected: &str) -> io::Result<i64> {
        let (sign, digits) = match self.word() {
            [b'-', digits @ ..] => (-1, digits),
            digits => (1, digits),
        };
        let size = digits.iter().try_fold(0_i64, |size, &digit| {
            size.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?.into())
        });
        let size = size.filter(|_| !digits.is_empty());
        size.map(|size| sign * size).ok_or_else(|| self.unexpected(expected))
    }

    pub(super) fn unexpected(&self, expected: &str) -> io::Error {
        let shown = self.word().get(..SHOWN_BYTES).unwrap_or(self.word());
        match shown {
            [] => self.fault(format_args!("expected {expected}, found the end of the line")),
            _ => {
                self.fault(format_args!("expected {expected}, found \"{}\"", shown.escape_ascii()))
            }
        }
    }

    /// An error that points at the latest word.
    pub(super) fn fault(&self, message: impl Display) -> io::Error {
        let (line, column) = (self.line_number, self.word.start + 1);
        io::Error::other(format!("line {line}, column {column}: {message}"))
    }
}
