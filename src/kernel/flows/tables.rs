//! A file of flows. It is a sequence of signed 32-bit numbers, each with its lowest byte first.

use std::io::{self, BufReader, ErrorKind, Read};

use rustc_hash::FxHashMap;

use super::pattern::Detail;

/// What the first window of a pair pays the second, by what their overlap shows.
#[derive(Default)]
pub(crate) struct Table {
    /// For each key of their seam.
    pub by_key: Vec<i32>,
    /// What is added to that for some details of a key.
    pub corrections: FxHashMap<(u32, Detail), i32>,
}

pub(crate) struct Flows {
    /// The charge for a sixteenth of a term of Euler's formula.
    pub euler: i32,
    /// By the index that each end of a pair has.
    pub tables: Vec<Table>,
}

impl Flows {
    /// `key_counts` has the number of keys for each table.
    pub(super) fn read(input: impl Read, key_counts: &[usize]) -> io::Result<Self> {
        let mut input = BufReader::with_capacity(1 << 16, input);
        let mut next = || {
            let mut bytes = [0; 4];
            match input.read_exact(&mut bytes) {
                Err(error) if error.kind() == ErrorKind::UnexpectedEof => {
                    Err(io::Error::other("it ends too soon"))
                }
                read => read.map(|()| i32::from_le_bytes(bytes)),
            }
        };
        let (euler, mut tables) = (next()?, Vec::new());
        for &key_count in key_counts {
            let by_key = (0..key_count).map(|_| next()).collect::<Result<_, _>>()?;
            let (mut table, mut last) = (Table { by_key, ..Table::default() }, None);
            for _ in 0..next()?.cast_unsigned() {
                let pattern = (next()?.cast_unsigned(), Detail(next()?.cast_unsigned()));
                if pattern.0 as usize >= key_count || last.replace(pattern) >= Some(pattern) {
                    return Err(io::Error::other(
                        "corrections must be for known keys, and in ascending order",
                    ));
                }
                table.corrections.insert(pattern, next()?);
            }
            tables.push(table);
        }
        match input.read(&mut [0])? {
            0 => Ok(Self { euler, tables }),
            _ => Err(io::Error::other("it goes on after its last table")),
        }
    }
}
