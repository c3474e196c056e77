//! What stands beside the board: the players with their clocks, the moves, and analysis or a chart.

use std::time::Duration;

use board_core::Side;
use board_play::{Seat, say};
use board_study::StudyGame;
use ratatui::{
    buffer::Buffer,
    layout::Rect,
    style::Style,
    text::{Line, Span},
    widgets::Widget,
};

use super::{GameScreen, analysis, review_view::CHART_HEIGHT};
use crate::commands::play::screen::{Screen, row};

const NUMBER_WIDTH: u16 = 5;
const SHORT_OF_TIME: Duration = Duration::from_secs(10);

impl<P: StudyGame> GameScreen<P> {
    pub(super) fn draw_panel(&mut self, buffer: &mut Buffer, area: Rect) {
        let words = self.words();
        let theme = self.theme;
        let bottom = self.game.seating.bottom;
        self.listed.clear();
        if let Some(review) = &self.review {
            let chart = Rect { height: CHART_HEIGHT, ..area };
            self.listed = review.draw_chart(buffer, chart, bottom, words, theme);
            let list =
                Rect { y: chart.bottom() + 1, height: area.height - chart.height - 1, ..area };
            return self.draw_moves(buffer, list);
        }
        self.draw_player(buffer, Rect { height: 2, ..area }, !bottom);
        self.draw_player(buffer, Rect { y: area.bottom() - 2, height: 2, ..area }, bottom);
        let mut list = Rect { y: area.y + 3, height: area.height - 6, ..area };
        if let Some(analysis) =
            self.analysis.as_ref().filter(|_| self.game.table.outcome_in_view().is_none())
        {
            list.height -= analysis::HEIGHT + 1;
            let lines = Rect { y: list.bottom() + 1, height: analysis::HEIGHT, ..list };
            analysis.draw(
                buffer,
                lines,
                self.game.in_view().position().side_to_move(),
                words,
                theme,
            );
        }
        self.draw_moves(buffer, list);
    }

    fn draw_player(&self, buffer: &mut Buffer, area: Rect, side: Side) {
        let words = self.words();
        let theme = self.theme;
        let session = self.game.session();
        let is_to_move = session.check_turn(side).is_ok();
        let player = match session.seats()[side] {
            Seat::Computer(level) => say!(words, "player-computer", level = words.phrase(&level)),
            Seat::Person if self.game.has_computer() => say!(words, "player-you"),
            _ => String::new(),
        };
        let name = [
            Span::styled(format!(" {} ", words.phrase(&side)), theme.badge(side)),
            Span::raw(format!(" {player}").trim_end().to_owned()),
            Span::styled(if is_to_move { " ◀" } else { "" }, theme.heading()),
        ];
        Line::from_iter(name).render(row(area, 0), buffer);
        let tally = words.phrase(&self.game.in_view().position().tally(side));
        Line::raw(format!(" {tally}")).render(row(area, 1), buffer);

        let Some(left) = session.clocks().map(|clocks| clocks.remaining(side)) else { return };
        let style = match left <= SHORT_OF_TIME {
            true => theme.refusal().reversed(),
            false if is_to_move => theme.chosen(),
            false => theme.button(),
        };
        let clock = Span::styled(format!(" {} ", words.phrase(&left)), style);
        Line::from(clock).right_aligned().render(row(area, 1), buffer);
    }

    /// The pairs of moves up to the one in view. Those that are undone follow, paler.
    fn draw_moves(&mut self, buffer: &mut Buffer, area: Rect) {
        let words = self.words();
        let theme = self.theme;
        let game = self.game.table.in_view();
        let played = game.moves().len();
        let in_view = self.review.as_ref().map_or(played.checked_sub(1), |view| Some(view.index()));
        let moves = game.moves().iter().chain(game.undone_moves());
        let number = |index| game.move_number(index);
        let last = number((played + game.undone_moves().len()).saturating_sub(1));
        let last_shown = last.min(number(in_view.unwrap_or(0)) + usize::from(area.height) / 2);
        let first_shown = (last_shown + 1).saturating_sub(area.height.into()).max(number(0));
        let starts_midway = game.start().side_to_move() != P::FIRST_TO_MOVE;

        let width = (area.width - NUMBER_WIDTH) / 2;
        for (index, mv) in moves.enumerate().skip_while(|&(index, _)| number(index) < first_shown) {
            let offset = number(index) - first_shown;
            if offset >= area.height.into() {
                break;
            }
            let line = row(area, offset as u16);
            Span::styled(format!("{:>3}.", number(index)), theme.quiet()).render(line, buffer);

            let judged = self.review.as_ref().and_then(|view| view.findings()?.moves().get(index));
            let style = match judged.and_then(|judged| judged.mark()) {
                _ if in_view == Some(index) => theme.chosen(),
                _ if index >= played => theme.quiet().dim().italic(),
                Some(_) => theme.refusal(),
                None => Style::new(),
            };
            let text = judged.map_or_else(|| words.notation(mv), |judged| judged.marked(words));
            let is_second = index % 2 != usize::from(starts_midway);
            let x = line.x + NUMBER_WIDTH + u16::from(is_second) * width;
            let place = Rect { x, width, ..line };
            Span::styled(shortened(text, width - 1), style).render(place, buffer);
            self.listed.add(place, index);
        }
    }
}

/// A capture that is too long for its column, by its ends.
fn shortened(text: String, width: u16) -> String {
    match text.split_once('x').zip(text.rsplit_once('x')) {
        Some(((from, _), (_, to))) if text.len() > width.into() => format!("{from}x…x{to}"),
        _ => text,
    }
}
