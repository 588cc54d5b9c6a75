//! Reads binary LRAT, one step at a time.
//!
//! An addition is `a`, the new clause's id, its literals, 0, its hints, 0. A deletion is `d`, ids, 0.
//! Each number x is stored as the LEB128 of 2|x| + (1 if x < 0).

use std::io::{BufReader, Bytes, Read};

use super::fault::Fault;

/// The most numbers in one list. It bounds the memory that a single step can take.
const MAX_LIST_LENGTH: usize = 1 << 24;

pub(crate) enum Step<'a> {
    Add { id: i64, literals: &'a [i64], hints: &'a [i64] },
    Delete { ids: &'a [i64] },
}

pub(crate) struct Reader<R> {
    input: Input<R>,
    first: Vec<i64>,
    second: Vec<i64>,
}

impl<R: Read> Reader<R> {
    pub(crate) fn new(proof: R) -> Self {
        let input = Input { bytes: BufReader::with_capacity(1 << 16, proof).bytes(), offset: 0 };
        Self { input, first: Vec::new(), second: Vec::new() }
    }

    /// The number of bytes read so far.
    pub(crate) fn offset(&self) -> u64 {
        self.input.offset
    }

    /// The next step, or nothing at the end of the proof.
    pub(crate) fn step(&mut self) -> Result<Option<Step<'_>>, Fault> {
        match self.input.byte()? {
            None => Ok(None),
            Some(b'a') => {
                let id = self.input.number()?;
                self.input.list(&mut self.first)?;
                self.input.list(&mut self.second)?;
                Ok(Some(Step::Add { id, literals: &self.first, hints: &self.second }))
            }
            Some(b'd') => {
                self.input.list(&mut self.first)?;
                Ok(Some(Step::Delete { ids: &self.first }))
            }
            Some(byte) => Err(Fault::UnknownStep(byte)),
        }
    }
}

struct Input<R> {
    bytes: Bytes<BufReader<R>>,
    offset: u64,
}

impl<R: Read> Input<R> {
    #[inline]
    fn byte(&mut self) -> Result<Option<u8>, Fault> {
        let byte = self.bytes.next().transpose().map_err(Fault::Unreadable)?;
        self.offset += u64::from(byte.is_some());
        Ok(byte)
    }

    /// Nine bytes at most, so that a number has at most 62 bits and a sign.
    #[inline]
    fn number(&mut self) -> Result<i64, Fault> {
        let mut code = 0;
        for shift in (0..63).step_by(7) {
            let Some(byte) = self.byte()? else { return Err(Fault::CutShort) };
            code |= i64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(if code & 1 == 0 { code >> 1 } else { -(code >> 1) });
            }
        }
        Err(Fault::TooLarge)
    }

    /// Replaces `list` by the numbers before the next 0.
    fn list(&mut self, list: &mut Vec<i64>) -> Result<(), Fault> {
        list.clear();
        while list.len() <= MAX_LIST_LENGTH {
            match self.number()? {
                0 => return Ok(()),
                number => list.push(number),
            }
        }
        Err(Fault::TooLarge)
    }
}
