//! A review as text for people.

use std::{
    io::{self, Write},
    ops::Range,
};

use board_core::{Board, Side};

use super::{
    analysis::{Review, Verdict},
    chart::Chart,
};
use crate::text::counted;

const CHART_WIDTH: usize = 66;
const CHART_HALF_HEIGHT: usize = 4;

pub fn write<P: Board>(out: &mut impl Write, review: &Review<P>) -> io::Result<()> {
    let faults = || review.moves.iter().filter(|judged| judged.verdict.mark().is_some());
    for judged in faults() {
        let (verdict, change) = (judged.verdict.name(), judged.change());
        writeln!(out, "{:>6} {} is a {verdict}: {change}.", judged.number, judged.marked())?;
        writeln!(out, "{:>6} {}", "", judged.better())?;
    }
    if faults().next().is_none() {
        writeln!(out, "The engine found no mistake.")?;
    }

    let sides = [P::FIRST_TO_MOVE, !P::FIRST_TO_MOVE];
    let standings = review.standings(sides[0]);
    let chart = Chart::new(&standings, CHART_WIDTH);
    let rows = chart.rows(CHART_HALF_HEIGHT, |span| axis(review, span));
    writeln!(out)?;
    for (index, row) in rows.iter().enumerate() {
        let label = match index {
            0 => format!("{} wins", sides[0]),
            CHART_HALF_HEIGHT => "even".into(),
            _ if index + 1 == rows.len() => format!("{} wins", sides[1]),
            _ => String::new(),
        };
        writeln!(out, "{label:>10} │{}", row.trim_end())?;
    }
    writeln!(out, "{:>10}  {}\n", "move", move_numbers(review, &chart, rows[0].chars().count()))?;
    sides.into_iter().try_for_each(|side| writeln!(out, "{}", tally(review, side)))
}

/// The chart's axis, with a `?` at each mistake or blunder.
pub fn axis<P: Board>(review: &Review<P>, span: Range<usize>) -> char {
    if review.moves[span].iter().any(|judged| judged.verdict.mark().is_some()) {
        '?'
    } else {
        '─'
    }
}

fn tally<P: Board>(review: &Review<P>, side: Side) -> String {
    let mistakes = counted(review.count(side, Verdict::Mistake), "mistake", "mistakes");
    let blunders = counted(review.count(side, Verdict::Blunder), "blunder", "blunders");
    format!("{side}: {mistakes}, {blunders}")
}

fn move_numbers<P: Board>(review: &Review<P>, chart: &Chart<'_>, width: usize) -> String {
    const SPACING: usize = 10;
    let number = |column| review.moves[chart.span(column).start].number.trim_end_matches('.');
    let numbers = (0..width).step_by(SPACING).map(|column| format!("{:SPACING$}", number(column)));
    numbers.collect::<String>().trim_end().to_owned()
}
