//! Going through a game with the engine's verdicts.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use board_core::{Game, Side};
use board_play::{AssemblyError, Words, say};
use board_study::{JudgedMove, QUICK_REVIEW, Review, Reviewer, StudyGame};
use ratatui::{
    buffer::Buffer,
    crossterm::event::KeyCode,
    layout::Rect,
    text::{Line, Span},
    widgets::{Paragraph, Widget},
};

use crate::commands::{
    play::{
        board_view::BoardView,
        screen::Targets,
        theme::Theme,
        worker::{Background, Worker},
    },
    review::{chart::Chart, summary},
};

const CHART_HALF_HEIGHT: u16 = 3;
/// The chart with its axis and a pointer, between the two sides' tallies.
pub const CHART_HEIGHT: u16 = 2 * CHART_HALF_HEIGHT + 4;

pub struct ReviewView<P: StudyGame> {
    task: Background<Result<Option<Review<P>>, AssemblyError>>,
    percent: Arc<AtomicUsize>,
    findings: Option<Review<P>>,
    length: usize,
    /// The index of the move in view.
    index: usize,
}

impl<P: StudyGame> ReviewView<P> {
    pub fn start(game: &Game<P>, worker: &Worker) -> io::Result<ReviewView<P>> {
        let length = game.moves().len();
        let percent = Arc::new(AtomicUsize::new(0));
        let gauge = Arc::clone(&percent);
        let mut reviewer = Reviewer::new(game, &QUICK_REVIEW);
        let task = worker.start(move |computer, stop| {
            let engine = computer.engine()?;
            let mut review = None;
            while review.is_none() && !stop.is_stopped() {
                review = reviewer.step(engine, || stop.is_stopped());
                gauge.store((100.0 * reviewer.progress()) as usize, Ordering::Relaxed);
            }
            Ok(review)
        })?;
        Ok(ReviewView { task, percent, findings: None, length, index: length - 1 })
    }

    pub fn findings(&self) -> Option<&Review<P>> {
        self.findings.as_ref()
    }

    pub fn index(&self) -> usize {
        self.index
    }

    fn in_view(&self) -> Option<&JudgedMove<P>> {
        self.findings()?.moves().get(self.index)
    }

    fn faults(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.findings().into_iter().flat_map(Review::faults)
    }

    pub fn tick(&mut self) -> Result<(), AssemblyError> {
        if let Some(findings) = self.task.poll() {
            self.findings = findings?;
            let first = self.faults().next();
            self.show(first);
        }
        Ok(())
    }

    /// Goes to the move at `index`, if there is one.
    pub fn show(&mut self, index: Option<usize>) {
        self.index = index.unwrap_or(self.index).min(self.length - 1);
    }

    pub fn press(&mut self, key: KeyCode) {
        let index = match key {
            KeyCode::Left | KeyCode::PageUp => self.index.checked_sub(1),
            KeyCode::Right | KeyCode::PageDown => Some(self.index + 1),
            KeyCode::Up => self.faults().rfind(|&fault| fault < self.index),
            KeyCode::Down => self.faults().find(|&fault| fault > self.index),
            KeyCode::Home => Some(0),
            KeyCode::End => Some(self.length),
            _ => None,
        };
        self.show(index);
    }

    /// Shows the position in which the move in view was chosen, with that move and any better one.
    pub fn mark_board(&self, game: &Game<P>, view: &mut BoardView<P>) {
        let position = game.positions()[self.index];
        let route = |mv| position.route(mv).unwrap_or_default();
        let fault = self.in_view().filter(|judged| judged.mark().is_some());
        view.position = position;
        view.last_route = route(game.moves()[self.index]);
        view.suggested = fault.map(|judged| route(judged.best_line()[0])).unwrap_or_default();
    }

    /// A heading, and what there is to say under it.
    pub fn status(&self, words: Words) -> (String, String) {
        const BAR: usize = 30;
        let Some(judged) = self.in_view() else {
            let percent = self.percent.load(Ordering::Relaxed);
            let filled = BAR * percent / 100;
            let bar = "█".repeat(filled) + &"░".repeat(BAR - filled);
            return (say!(words, "reviewing-the-game"), format!("{bar} {percent}%"));
        };
        (judged.headline(words), judged.detail(words))
    }

    /// The bars grow towards the side that is ahead, as it sits at the board. Returns the column of
    /// each move, by its index.
    pub fn draw_chart(
        &self,
        buffer: &mut Buffer,
        area: Rect,
        bottom: Side,
        words: Words,
        theme: Theme,
    ) -> Targets<usize> {
        let mut columns = Targets::default();
        let Some(review) = &self.findings else { return columns };
        let standings = review.standings(!bottom);
        let chart = Chart::new(&standings, area.width.into());
        let bars = chart.rows(CHART_HALF_HEIGHT.into(), |span| summary::axis(review, span));
        let pointer = chart.row(|span| if span.contains(&self.index) { '▲' } else { ' ' });
        for (column, x) in (area.x..).take(pointer.chars().count()).enumerate() {
            let span = chart.span(column);
            let fault = span.clone().find(|&index| review.moves()[index].mark().is_some());
            columns.add(Rect { x, width: 1, ..area }, fault.unwrap_or(span.start));
        }

        let tally = |side| {
            let count =
                review.faults().filter(|&index| review.moves()[index].side() == side).count();
            let badge = Span::styled(format!(" {} ", words.phrase(&side)), theme.badge(side));
            Line::from_iter([badge, " ".into(), say!(words, "review-errors", count = count).into()])
        };
        let mut lines = vec![tally(!bottom)];
        lines.extend(bars.into_iter().map(|bars| Line::styled(bars, theme.quiet())));
        lines.extend([Line::styled(pointer, theme.heading()), tally(bottom)]);
        Paragraph::new(lines).render(area, buffer);
        columns
    }
}
