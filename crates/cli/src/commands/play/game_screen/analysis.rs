//! The engine's best lines for the position on the board, as they deepen.

use std::{
    num::NonZeroUsize,
    sync::mpsc::{self, Receiver},
};

use board_core::Side;
use board_play::{AssemblyError, Table, Words, say};
use board_study::StudyGame;
use ratatui::{
    buffer::Buffer,
    layout::Rect,
    text::{Line, Span},
    widgets::{Paragraph, Widget},
};
use search::{Report, Score};

use crate::commands::play::{
    theme::Theme,
    worker::{Background, Worker},
};

const LINES: NonZeroUsize = NonZeroUsize::new(3).unwrap();
/// The lines under their heading.
pub const HEIGHT: u16 = LINES.get() as u16 + 1;

pub struct LiveAnalysis<P: StudyGame> {
    search: Option<Search<P::Move>>,
    latest: Option<Report<P::Move>>,
}

struct Search<M> {
    task: Background<Result<(), AssemblyError>>,
    reports: Receiver<Report<M>>,
}

impl<P: StudyGame> LiveAnalysis<P> {
    pub fn new() -> LiveAnalysis<P> {
        LiveAnalysis { search: None, latest: None }
    }

    /// Calls the search off. The next tick starts another.
    pub fn reset(&mut self) {
        *self = LiveAnalysis::new();
    }

    pub fn tick(&mut self, table: &Table<P>, worker: &Worker) -> anyhow::Result<()> {
        if let Some(Search { task, reports }) = &mut self.search {
            self.latest = reports.try_iter().last().or(self.latest.take());
            task.poll().transpose()?;
        } else if table.outcome_in_view().is_none() {
            let (sender, reports) = mpsc::channel();
            let session = table.session_in_view();
            let task = worker.start(move |computer, stop| {
                let show = |report: &Report<P::Move>| _ = sender.send(report.clone());
                computer.analyse(&session, LINES, || stop.is_stopped(), show).map(drop)
            })?;
            self.search = Some(Search { task, reports });
        }
        Ok(())
    }

    pub fn best(&self) -> Option<P::Move> {
        self.latest.as_ref()?.best()
    }

    /// Each line has its first move, its score for `side`, and as many more moves as fit.
    pub fn draw(&self, buffer: &mut Buffer, area: Rect, side: Side, words: Words, theme: Theme) {
        let Some(report) = &self.latest else {
            return Line::styled(say!(words, "analysis-starting"), theme.quiet())
                .render(area, buffer);
        };
        let heading = say!(words, "analysis-depth", side = side, depth = report.depth());
        let mut lines = vec![Line::styled(heading, theme.quiet())];
        for found in report.lines() {
            let score = match found.score() {
                Score::Win { plies } => say!(words, "analysis-win", plies = plies),
                Score::Loss { plies } => say!(words, "analysis-loss", plies = plies),
                score => words.phrase(&score),
            };
            let mut moves = found.moves().iter().map(|mv| format!(" {}", words.notation(mv)));
            let first = Span::styled(moves.next().unwrap_or_default(), theme.heading());
            let mut line = Line::from_iter([score.into(), first]);
            for mv in moves {
                if line.width() + mv.len() > area.width.into() {
                    break;
                }
                line.push_span(Span::styled(mv, theme.quiet()));
            }
            lines.push(line);
        }
        Paragraph::new(lines).render(area, buffer);
    }
}
