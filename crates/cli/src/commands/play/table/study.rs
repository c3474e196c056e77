//! Going through a game with the engine's verdicts.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use board_core::{Game, Side};
use ratatui::{
    buffer::Buffer,
    crossterm::event::KeyCode,
    layout::Rect,
    text::{Line, Span},
    widgets::Widget,
};

use crate::commands::{
    play::{
        board_view::BoardView,
        job::{Job, Thinker},
        kind::Kind,
        screen::{Input, Targets, row},
        sitting,
        theme::Theme,
    },
    review::{
        analysis::{Judged, Review, Verdict},
        chart::Chart,
        summary,
    },
};
use crate::text::counted;

const CHART_HALF_HEIGHT: u16 = 3;
/// The chart with its axis and a pointer, between the two sides' tallies.
pub const CHART_HEIGHT: u16 = 2 * CHART_HALF_HEIGHT + 4;

pub struct Study<P: Kind> {
    job: Job<Review<P>>,
    judged: Arc<AtomicUsize>,
    review: Option<Review<P>>,
    length: usize,
    /// The index of the move in view.
    pub index: usize,
    /// Each place that stands for a move.
    pub places: Targets<usize>,
}

impl<P: Kind> Study<P> {
    pub fn start(game: &Game<P>, thinker: &Thinker<P>) -> io::Result<Study<P>> {
        let (game, length, judged) =
            (game.clone(), game.moves().len(), Arc::new(AtomicUsize::new(0)));
        let counter = Arc::clone(&judged);
        let job = thinker.start(move |engine, stop| {
            Review::of(&game, engine, &sitting::REVIEW, stop, || {
                _ = counter.fetch_add(1, Ordering::Relaxed)
            })
        })?;
        Ok(Study {
            job,
            judged,
            review: None,
            length,
            index: length - 1,
            places: Targets::default(),
        })
    }

    pub fn review(&self) -> Option<&Review<P>> {
        self.review.as_ref()
    }

    fn in_view(&self) -> Option<&Judged<P>> {
        self.review()?.moves.get(self.index)
    }

    fn faults(&self) -> impl DoubleEndedIterator<Item = usize> {
        let moves = self.review().map_or(&[][..], |review| &review.moves);
        (0..moves.len()).filter(|&index| moves[index].verdict.mark().is_some())
    }

    pub fn tick(&mut self) {
        if let Some(review) = self.job.poll() {
            self.review = Some(review);
            let first = self.faults().next();
            self.index = first.unwrap_or(self.index);
        }
    }

    pub fn handle(&mut self, input: Input) {
        let index = match input {
            Input::Key(KeyCode::Left) => self.index.checked_sub(1),
            Input::Key(KeyCode::Right) => Some(self.index + 1),
            Input::Key(KeyCode::Up) => self.faults().rfind(|&fault| fault < self.index),
            Input::Key(KeyCode::Down) => self.faults().find(|&fault| fault > self.index),
            Input::Key(KeyCode::Home) => Some(0),
            Input::Key(KeyCode::End) => Some(self.length),
            Input::Press(at) => self.places.at(at),
            _ => None,
        };
        self.index = index.unwrap_or(self.index).min(self.length - 1);
    }

    /// The position in which the move in view was chosen, with that move and any better one.
    pub fn board(&self, game: &Game<P>, bottom: Side, theme: Theme) -> BoardView<P> {
        let position = game.positions()[self.index];
        let route = |mv| position.route(mv).unwrap_or_default();
        let fault = self.in_view().filter(|judged| judged.verdict.mark().is_some());
        BoardView {
            last_route: route(game.moves()[self.index]),
            suggested: fault.map(|judged| route(judged.best_line[0])).unwrap_or_default(),
            ..BoardView::new(position, bottom, theme)
        }
    }

    /// A heading, and what there is to say under it.
    pub fn status(&self) -> (String, String) {
        const BAR: usize = 30;
        let Some(judged) = self.in_view() else {
            let done = self.judged.load(Ordering::Relaxed);
            let filled = BAR * done / self.length;
            let bar = "█".repeat(filled) + &"░".repeat(BAR - filled);
            return (
                "Reviewing the game...".into(),
                format!("{bar} {}%", 100 * done / self.length),
            );
        };
        let heading = format!("{} {}", judged.number, judged.marked());
        let score = format!("{} stands at {}.", judged.side, judged.score);
        match judged.verdict {
            Verdict::Forced => (format!("{heading} was the only move."), score),
            Verdict::Best => (format!("{heading} is the computer's choice too."), score),
            Verdict::Good => (format!("{heading} is a fair move."), score),
            verdict => (
                format!("{heading} is a {}: {}.", verdict.name(), judged.change()),
                judged.better(),
            ),
        }
    }

    /// The bars grow towards the side that is ahead, as it sits at the board.
    pub fn draw_chart(&mut self, buffer: &mut Buffer, area: Rect, bottom: Side, theme: Theme) {
        let Some(review) = &self.review else { return };
        let standings = review.standings(!bottom);
        let chart = Chart::new(&standings, area.width.into());
        let bars = chart.rows(CHART_HALF_HEIGHT.into(), |span| summary::axis(review, span));
        let pointer = chart.row(|span| if span.contains(&self.index) { '▲' } else { ' ' });
        for (column, x) in (area.x..).take(pointer.chars().count()).enumerate() {
            let span = chart.span(column);
            let fault = span.clone().find(|&index| review.moves[index].verdict.mark().is_some());
            self.places.add(Rect { x, width: 1, ..area }, fault.unwrap_or(span.start));
        }

        let tally = |side| {
            let errors =
                review.count(side, Verdict::Mistake) + review.count(side, Verdict::Blunder);
            let badge = Span::styled(format!(" {side} "), theme.badge(side));
            Line::from_iter([badge, format!(" {}", counted(errors, "error", "errors")).into()])
        };
        let lines = [tally(!bottom)]
            .into_iter()
            .chain(bars.into_iter().map(|bars| Line::styled(bars, theme.quiet())));
        for (line, index) in
            lines.chain([Line::styled(pointer, theme.heading()), tally(bottom)]).zip(0..)
        {
            line.render(row(area, index), buffer);
        }
    }
}
