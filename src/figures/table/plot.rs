//! Spectra against the size of the board: a bar for the counts that have a penult.

use std::fmt;

use itertools::Itertools;

use super::grid::common_subject;
use super::row::Row;
use crate::figures::picture::shape::{Ink, Point, Shape, text_width};
use crate::figures::picture::{svg, tikz};
use crate::kernel::{Error, Result, Span};

const HEIGHT: usize = 480;
const LEAST_WIDTH: usize = 560;
/// From one bar to the next, and the width of one.
const STEP: usize = 56;
const BAR: usize = 26;
const TEXT: usize = 18;
/// The room for the title above the axes, for the numbers to their left, and for the key below.
const TOP: usize = 90;
const LEFT: usize = 80;
const BOTTOM: usize = 110;

pub(super) struct Plot<'a> {
    title: String,
    /// One for each board.
    rows: Vec<&'a Row>,
    /// The highest count on the axis, and the distance between its ticks.
    top: usize,
    tick: usize,
}

impl<'a> Plot<'a> {
    /// The rows must be in order. Of several for one board, it takes the one that leaves the least open.
    pub(super) fn new(rows: &'a [Row]) -> Result<Self> {
        let subject = common_subject(rows.iter().map(|row| (&row.name[..], row.setting.clone())))?;
        let boards = rows.chunk_by(|a, b| a.setting.board() == b.setting.board());
        let rows =
            boards.filter_map(|rows| rows.iter().min_by_key(|row| row.open.len())).collect_vec();
        if rows.len() > 200 {
            return Err(Error::Input(format!(
                "a plot has room for 200 boards, not for {}",
                rows.len()
            )));
        }
        let most = rows.iter().filter_map(|row| row.witnessed.last().max(row.open.last())).max();
        let most = most.map_or(1, |&most| most.max(1));
        let mut ticks = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
        let tick = ticks.find(|tick| tick * 8 >= most).unwrap_or(1);
        Ok(Self {
            title: format!("Penults of {subject}"),
            rows,
            top: most.next_multiple_of(tick),
            tick,
        })
    }

    pub(super) fn svg(&self) -> String {
        fmt::from_fn(|f| svg::write_shapes(f, self.size(), &self.title, &self.shapes())).to_string()
    }

    pub(super) fn tikz(&self) -> String {
        fmt::from_fn(|f| tikz::write_shapes(f, self.size(), &self.shapes())).to_string()
    }

    fn size(&self) -> Point {
        let width = (self.rows.len() * STEP + LEFT + TEXT).max(LEAST_WIDTH);
        (width.max(text_width(&self.title, TEXT + 4) + 2 * TEXT), TOP + HEIGHT + BOTTOM)
    }

    /// Each count has a slice of the axis. This is the lower edge of that of `halves / 2`. Below 0
    /// there is room for a number.
    fn y(&self, halves: usize) -> usize {
        TOP + HEIGHT - TEXT - halves * (HEIGHT - TEXT) / (2 * self.top + 2)
    }

    fn shapes(&self) -> Vec<Shape> {
        let (width, floor) = (self.size().0, TOP + HEIGHT);
        let mut shapes = vec![
            Shape::Text(self.title.clone(), TEXT + 4, (width / 2, 34)),
            Shape::Label("tokens", TEXT, (TEXT, TOP - TEXT)),
        ];
        for count in (0..=self.top).step_by(self.tick) {
            let y = self.y(2 * count + 1);
            shapes.push(Shape::Line(Ink::Grid, 1, vec![(LEFT, y), (width - TEXT, y)]));
            shapes.push(Shape::Text(count.to_string(), TEXT, (LEFT / 2, y + TEXT / 3)));
        }
        let (room, count) = (width - LEFT - TEXT, self.rows.len());
        for (index, row) in self.rows.iter().enumerate() {
            shapes.extend(self.bar(row, LEFT + (2 * index + 1) * room / (2 * count)));
        }
        shapes.push(Shape::Line(
            Ink::Dark,
            2,
            vec![(LEFT, TOP), (LEFT, floor), (width - TEXT, floor)],
        ));
        let axis =
            if self.has_only_squares() { "n, for the n×n board" } else { "rows × columns" };
        shapes.push(Shape::Text(axis.into(), TEXT, (LEFT + room / 2, floor + 56)));
        let key = [(Ink::Token, "a penult exists", LEFT), (Ink::Box, "unknown", LEFT + 180)];
        for (ink, words, x) in key {
            shapes.push(Shape::Block(ink, (x, floor + 76), (x + TEXT, floor + 76 + TEXT)));
            shapes.push(Shape::Label(words, TEXT, (x + BAR, floor + 91)));
        }
        shapes.push(Shape::Label("blank: refuted", TEXT, (LEFT + 320, floor + 91)));
        shapes
    }

    fn has_only_squares(&self) -> bool {
        self.rows.iter().map(|row| row.setting.board()).all(|board| board.rows() == board.cols())
    }

    /// The numbers at its ends are L and U, where those are proved.
    fn bar(&self, row: &Row, x: usize) -> Vec<Shape> {
        let block = |ink, run: Span| {
            let (top, bottom) = (self.y(2 * run.max + 2), self.y(2 * run.min));
            Shape::Block(ink, (x - BAR / 2, top.min(bottom - 1)), (x + BAR / 2, bottom))
        };
        let runs = [(Ink::Box, &row.open), (Ink::Token, &row.witnessed)].into_iter().flat_map(
            |(ink, counts)| {
                Span::runs(counts.iter().copied()).into_iter().map(move |run| block(ink, run))
            },
        );
        let board = row.setting.board();
        let cols =
            if self.has_only_squares() { String::new() } else { format!("×{}", board.cols()) };
        let name = format!("{}{cols}", board.rows());
        let above = row.most.exact.map(|most| (most, self.y(2 * most + 2) - 5));
        let below = row.least.exact.map(|least| (least, self.y(2 * least) + TEXT - 2));
        let below = below.filter(|_| row.least.exact != row.most.exact);
        let ends = above
            .into_iter()
            .chain(below)
            .map(|(count, y)| Shape::Text(count.to_string(), TEXT - 2, (x, y)));
        runs.chain(ends).chain([Shape::Text(name, TEXT, (x, TOP + HEIGHT + 26))]).collect()
    }
}
