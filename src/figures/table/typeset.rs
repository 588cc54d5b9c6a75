//! A sheet in text, Markdown, CSV and LaTeX.

use itertools::Itertools;

use super::sheet::{Kind, Sheet};
use crate::figures::escape;
use crate::kernel::visible;

/// A `tabular` cannot go on over the end of a page, so a long table becomes several.
const ROWS_ON_A_PAGE: usize = 40;

pub(super) fn text(sheet: &Sheet) -> String {
    let lines = sheet.lines(|cell, _| visible(cell));
    let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max();
    let widths = (0..sheet.columns.len()).map(|column| width(column).unwrap_or(0)).collect_vec();
    let aligned = |line: &Vec<String>| {
        let cells = line.iter().zip(&widths).zip(&sheet.columns).map(|((cell, &width), column)| {
            let padding = " ".repeat(width - cell.chars().count());
            if column.kind == Kind::Numbers { padding + cell } else { format!("{cell}{padding}") }
        });
        cells.format("  ").to_string().trim_end().to_owned()
    };
    format!(
        "{}\n\n{}\n",
        lines.iter().map(aligned).format("\n"),
        sheet.sentences(|text, _| visible(text)).join("\n")
    )
}

pub(super) fn markdown(sheet: &Sheet) -> String {
    let spell = |cell: &str, kind| {
        if kind == Kind::Foreign { escape::markdown(cell) } else { cell.to_owned() }
    };
    let mut lines =
        sheet.lines(spell).iter().map(|line| format!("| {} |", line.join(" | "))).collect_vec();
    let rule = |kind| if kind == Kind::Numbers { "--:" } else { "---" };
    lines
        .insert(1, format!("|{}|", sheet.columns.iter().map(|column| rule(column.kind)).join("|")));
    format!("{}\n\n{}\n", lines.join("\n"), sheet.sentences(spell).join("\n"))
}

/// Without the key.
pub(super) fn csv(sheet: &Sheet) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for line in sheet.lines(|cell, _| escape::spreadsheet(cell)) {
        writer.write_record(line).expect("each record is as long as the header");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("memory can be written")).into_owned()
}

pub(super) fn latex(sheet: &Sheet) -> String {
    let spell = |cell: &str, kind| match kind {
        Kind::Foreign => format!(r"\texttt{{{}}}", breakable(cell)),
        Kind::Words | Kind::Numbers => escape::latex(cell),
    };
    let lines =
        sheet.lines(spell).iter().map(|line| format!(r"{} \\", line.join(" & "))).collect_vec();
    let align = |kind| if kind == Kind::Numbers { 'r' } else { 'l' };
    let columns: String = sheet.columns.iter().map(|column| align(column.kind)).collect();

    let mut latex = vec![r"\begin{center}\footnotesize\setlength{\tabcolsep}{4pt}".to_owned()];
    for rows in lines[1..].chunks(ROWS_ON_A_PAGE) {
        latex.push(format!("\\begin{{tabular}}{{{columns}}}\n\\hline\n{}\n\\hline", lines[0]));
        latex.extend_from_slice(rows);
        latex.push("\\hline\n\\end{tabular}\\par\\smallskip".into());
    }
    latex.extend(sheet.sentences(spell));
    latex.join("\n") + "\n\\end{center}\n"
}

/// A long pattern or name is set on several lines, which end after a `/` where they can.
fn breakable(cell: &str) -> String {
    const LINE: usize = 36;
    let pieces = cell.split_inclusive('/').flat_map(|piece| {
        piece.chars().collect_vec().chunks(LINE).map(String::from_iter).collect_vec()
    });
    let join = |line: String, piece: String| {
        let fits = line.chars().count() + piece.chars().count() <= LINE;
        if fits { Ok(line + &piece) } else { Err((line, piece)) }
    };
    let lines = pieces.coalesce(join).map(|line| escape::latex(&line)).collect_vec();
    match lines.as_slice() {
        [line] => line.clone(),
        // The braces keep a `[` or `*` at the start of a line from being an argument of `\\`.
        _ => format!(
            r"\begin{{tabular}}[t]{{@{{}}l@{{}}}}{}\end{{tabular}}",
            lines.join("\\\\{}%\n")
        ),
    }
}
