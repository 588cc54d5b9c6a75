//! Pictures and tables.

use std::num::NonZeroUsize;

use penult::{Error, Picture, PictureFormat, Table, TableFormat, TableLayout, Verified};
use pyo3::prelude::*;

use crate::json::to_json;
use crate::output::Output;
use crate::run::{parse, raise};
use crate::values::Position;

/// The attributes of `penult._style.Style`.
#[derive(FromPyObject)]
#[expect(clippy::struct_excessive_bools, reason = "each is a keyword argument")]
pub struct Style {
    tokens: Option<String>,
    gallery: bool,
    groups: bool,
    first: Option<String>,
    reply: Option<String>,
    all_moves: bool,
    moves: Option<Vec<String>>,
    columns: Option<NonZeroUsize>,
    labels: bool,
    titles: bool,
}

#[derive(FromPyObject)]
pub enum Subject {
    Result(Py<Output>),
    Positions(Vec<Position>),
}

fn named<T: Copy>(name: &str, what: &str, all: &[(&str, T)]) -> Result<T, Error> {
    let fault = || {
        let names: Vec<_> = all.iter().map(|entry| entry.0).collect();
        Error::Input(format!("unknown {what} {name:?}: expected one of {}", names.join(", ")))
    };
    all.iter()
        .find(|entry| entry.0.eq_ignore_ascii_case(name))
        .map(|entry| entry.1)
        .ok_or_else(fault)
}

fn judged(output: &Output) -> Result<&Verified, Error> {
    output
        .verified
        .as_ref()
        .ok_or_else(|| Error::Input("expected the result of a certificate".into()))
}

#[pyfunction]
pub fn draw(py: Python, subject: Subject, style: Style, format: &str) -> PyResult<String> {
    use PictureFormat::{Svg, Text, Tikz, TikzDocument};
    let (tokens, formats) = (
        parse(style.tokens)?,
        [("text", Text), ("svg", Svg), ("tikz", Tikz), ("standalone", TikzDocument)],
    );
    let draw = || {
        let picture = match &subject {
            Subject::Result(output) => Picture::of_certificate(judged(output.get())?)?,
            Subject::Positions(all) => Picture::new(all.iter().map(|it| it.0.clone())),
        };
        let mut picture = tokens.into_iter().fold(picture, Picture::with_tokens);
        if picture.positions().next().is_none() {
            return Err(Error::Input("there is no position to draw".into()));
        }
        if style.gallery {
            picture = picture.into_gallery();
        }
        if style.groups {
            picture = picture.with_groups()?;
        }
        picture = match (&style.first, &style.moves) {
            (Some(first), _) => picture.with_move(first, style.reply.as_deref())?,
            (_, Some(moves)) => picture.with_game(moves)?,
            _ if style.all_moves => picture.with_all_moves()?,
            _ => picture,
        };
        (picture.columns, picture.labels, picture.titles) =
            (style.columns, style.labels, style.titles);
        Ok(picture.render(named(format, "format", &formats)?).to_string())
    };
    py.detach(draw).map_err(raise)
}

/// In a format, or as `json`.
#[pyfunction]
pub fn table(
    results: Vec<(String, Py<Output>)>,
    grid: Option<&str>,
    names: bool,
    format: &str,
) -> PyResult<String> {
    use TableFormat::{BFileOfL, BFileOfU, Csv, Latex, Markdown, SvgPlot, Text, TikzPlot};
    use TableLayout::{GridOfL, GridOfU, GridOfWinners};
    let layout = grid.map(|grid| {
        named(grid, "grid", &[("L", GridOfL), ("U", GridOfU), ("winner", GridOfWinners)])
    });
    let mut table = Table::default();
    (table.layout, table.hides_names) =
        (layout.transpose().map_err(raise)?.unwrap_or_default(), !names);
    for (name, output) in &results {
        judged(output.get()).and_then(|verified| table.add(name, verified)).map_err(raise)?;
    }
    if format == "json" {
        return to_json(&table);
    }
    let formats = [
        ("text", Text),
        ("markdown", Markdown),
        ("csv", Csv),
        ("latex", Latex),
        ("bfile-L", BFileOfL),
        ("bfile-U", BFileOfU),
        ("svg", SvgPlot),
        ("tikz", TikzPlot),
    ];
    named(format, "format", &formats).and_then(|format| table.render(format)).map_err(raise)
}
