//! A review as text for people.

use std::{
    io::{self, Write},
    ops::Range,
};

use board_play::{Words, say};
use board_study::{Review, StudyGame};

use super::chart::Chart;

const NUMBER_WIDTH: usize = 6;
const CHART_WIDTH: usize = 66;
const CHART_HALF_HEIGHT: usize = 4;

pub fn write<P: StudyGame>(
    out: &mut impl Write,
    review: &Review<P>,
    words: Words,
) -> io::Result<()> {
    for judged in review.faults().map(|index| &review.moves()[index]) {
        let indent = NUMBER_WIDTH.saturating_sub(judged.number().len());
        writeln!(out, "{:indent$}{}", "", judged.headline(words))?;
        writeln!(out, "{:NUMBER_WIDTH$} {}", "", judged.detail(words))?;
    }
    if review.faults().next().is_none() {
        writeln!(out, "{}", say!(words, "review-no-mistake"))?;
    }

    let sides = [P::FIRST_TO_MOVE, !P::FIRST_TO_MOVE];
    let standings = review.standings(sides[0]);
    let chart = Chart::new(&standings, CHART_WIDTH);
    let rows = chart.rows(CHART_HALF_HEIGHT, |span| axis(review, span));
    writeln!(out)?;
    for (index, row) in rows.iter().enumerate() {
        let label = match index {
            0 => say!(words, "review-chart-wins", side = sides[0]),
            CHART_HALF_HEIGHT => say!(words, "review-chart-even"),
            _ if index + 1 == rows.len() => say!(words, "review-chart-wins", side = sides[1]),
            _ => String::new(),
        };
        writeln!(out, "{label:>10} │{}", row.trim_end())?;
    }
    let numbers = move_numbers(review, &chart, rows[0].chars().count());
    writeln!(out, "{:>10}  {numbers}\n", say!(words, "review-chart-move"))?;
    sides.into_iter().try_for_each(|side| writeln!(out, "{}", review.tally(side, words)))
}

/// The chart's axis, with a `?` at each marked move.
pub fn axis<P: StudyGame>(review: &Review<P>, span: Range<usize>) -> char {
    if review.moves()[span].iter().any(|judged| judged.mark().is_some()) { '?' } else { '─' }
}

fn move_numbers<P: StudyGame>(review: &Review<P>, chart: &Chart<'_>, width: usize) -> String {
    const SPACING: usize = 10;
    let number = |column| review.moves()[chart.span(column).start].number().replace('.', "");
    let numbers = (0..width).step_by(SPACING).map(|column| format!("{:SPACING$}", number(column)));
    numbers.collect::<String>().trim_end().to_owned()
}
