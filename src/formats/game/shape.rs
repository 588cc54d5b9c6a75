//! The drawing of a shape: rows joined by `/`, or on lines of their own.

use itertools::Itertools;

use crate::kernel::game::definition::{self, Shape};

const MAX_SIDE: usize = 32;

/// A space may be layout or an empty cell. So it is taken only where it cannot move a cell: after a row,
/// before all rows alike, or around a rectangle whose empty cells are drawn as `.`.
pub(super) fn read(text: &str) -> Result<Shape, String> {
    let has_lines = text.trim().contains('\n');
    let blank_lines = text[..text.len() - text.trim_start().len()].rfind('\n');
    let rows = text[blank_lines.map_or(0, |end| end + 1)..].trim_end().split(['/', '\n']);
    let rows = rows.take(MAX_SIDE + 1).collect_vec();
    let cells = rows.iter().map(|row| row.trim()).collect_vec();
    let indents = rows.iter().map(|row| &row[..row.len() - row.trim_start().len()]);
    let is_aligned =
        indents.zip(&cells).filter(|(_, row)| !row.is_empty()).map(|it| it.0).all_equal()
            || text.contains('.') && cells.iter().map(|row| row.len()).all_equal();
    let fault = if !is_aligned || cells.iter().any(|row| row.contains(char::is_whitespace)) {
        "the spaces in this shape may be empty cells or only layout: write '.' for each empty cell, as in \".#./###\""
    } else if has_lines && (text.contains('/') || cells.contains(&"")) {
        "a shape on several lines has one row on each, with no '/' and no blank line"
    } else if cells.iter().map(|row| row.chars().count()).fold(cells.len(), usize::max) > MAX_SIDE {
        &format!("the limit for a shape is {MAX_SIDE}×{MAX_SIDE}")
    } else if let Some(shape) = definition::shape(&cells.join("/").replace(['X', 'x'], "#")) {
        return Ok(shape);
    } else {
        "a shape is rows of '#' and '.', joined by '/', with at least one '#'"
    };
    Err(fault.into())
}
