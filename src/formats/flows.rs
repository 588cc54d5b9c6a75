//! How a file of flows is written. The kernel reads it.

use std::io::{self, Write};

use itertools::Itertools;

use crate::kernel::flows::tables::Flows;

pub(crate) fn write(flows: &Flows, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(&flows.euler.to_le_bytes())?;
    for table in &flows.tables {
        let mut numbers = table.by_key.clone();
        numbers.push(table.corrections.len().try_into().map_err(io::Error::other)?);
        for (&(key, detail), &correction) in table.corrections.iter().sorted() {
            numbers.extend([key.cast_signed(), detail.0.cast_signed(), correction]);
        }
        out.write_all(numbers.into_iter().map(i32::to_le_bytes).collect_vec().as_flattened())?;
    }
    Ok(())
}
