//! The key to the colours of groups, which stands below the drawings.

use super::reach::Reach;
use super::shape::{Shape, text_width};

const MARGIN: usize = 14;
const TEXT_SIZE: usize = 20;
const SWATCH: usize = 26;

pub(super) struct Key {
    pub reaches: Vec<Reach>,
    pub width: usize,
}

impl Key {
    /// A wide picture will be shrunk to fit the page, so its key is enlarged by this factor.
    fn scale(&self) -> usize {
        (self.width / 700).max(1)
    }

    fn entry_width(&self) -> usize {
        let words = self.reaches.iter().map(|reach| text_width(reach.look().words, TEXT_SIZE));
        (SWATCH + MARGIN + words.max().unwrap_or(0)) * self.scale()
    }

    fn columns(&self) -> usize {
        (self.width / self.entry_width()).min(self.reaches.len()).max(1)
    }

    pub(super) fn size(&self) -> (usize, usize) {
        let lines = self.reaches.len().div_ceil(self.columns());
        (self.width.max(self.entry_width()), lines * (SWATCH + MARGIN / 2) * self.scale())
    }

    pub(super) fn shapes(&self) -> Vec<Shape> {
        let (scale, columns, width) = (self.scale(), self.columns(), self.entry_width());
        let (left, swatch) = ((self.size().0 - columns * width) / 2 + MARGIN / 2, SWATCH * scale);
        let entry = |(index, &reach): (usize, &Reach)| {
            let x = left + index % columns * width;
            let y = index / columns * (SWATCH + MARGIN / 2) * scale;
            let (words, size) = (reach.look().words, TEXT_SIZE * scale);
            let start = (x + swatch + MARGIN / 2 * scale, y + swatch / 2 + size / 3);
            let block = Shape::Block(reach.ink(), (x, y), (x + swatch, y + swatch));
            let mark = reach.mark((x + swatch / 2, y + swatch / 2), scale);
            [block].into_iter().chain(mark).chain([Shape::Label(words, size, start)])
        };
        self.reaches.iter().enumerate().flat_map(entry).collect()
    }
}
