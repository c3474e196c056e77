//! The score over a game, as rows of block characters.

use std::ops::Range;

/// Bars above and below an axis, for values from -1 to 1.
pub struct Chart<'a> {
    values: &'a [f64],
    width: usize,
}

impl<'a> Chart<'a> {
    /// A chart of at most `room` columns, in which no value gets more than three.
    pub fn new(values: &'a [f64], room: usize) -> Chart<'a> {
        let columns_each = (room / values.len().max(1)).clamp(1, 3);
        Chart { values, width: room.min(columns_each * values.len()) }
    }

    /// The indices of the values that share a column.
    pub fn span(&self, column: usize) -> Range<usize> {
        let first = |column| column * self.values.len() / self.width.max(1);
        first(column)..first(column + 1).max(first(column) + 1)
    }

    /// A character for each column, from the indices of its values.
    pub fn row(&self, letter: impl Fn(Range<usize>) -> char) -> String {
        (0..self.width).map(|column| letter(self.span(column))).collect()
    }

    /// `height` rows of bars, the `axis`, and `height` more.
    pub fn rows(&self, height: usize, axis: impl Fn(Range<usize>) -> char) -> Vec<String> {
        let bars = |sign: f64, level: usize, half: char| {
            self.row(|span| {
                let halves = (sign * self.values[span.end - 1] * 2.0 * height as f64).round();
                match halves - 2.0 * level as f64 {
                    2.0.. => '█',
                    1.0.. => half,
                    _ => ' ',
                }
            })
        };
        let above = (0..height).rev().map(|level| bars(1.0, level, '▄'));
        let below = (0..height).map(|level| bars(-1.0, level, '▀'));
        above.chain([self.row(axis)]).chain(below).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Chart;

    #[test]
    fn bars_grow_from_the_axis() {
        let rows = Chart::new(&[0.0, 0.25, 0.75, -0.25, -1.0], 9).rows(2, |_| '-');
        assert_eq!(rows, ["  ▄  ", " ▄█  ", "-----", "   ▀█", "    █"]);
    }

    #[test]
    fn every_value_has_a_column() {
        for (count, room) in [(1, 60), (25, 60), (61, 60), (500, 27)] {
            let values = vec![0.0; count];
            let chart = Chart::new(&values, room);
            let mut covered: Vec<_> =
                (0..chart.width).flat_map(|column| chart.span(column)).collect();
            covered.dedup();
            assert!(chart.width <= room && covered.into_iter().eq(0..count));
        }
    }
}
