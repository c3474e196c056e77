//! Laying out the table: the board, the players and moves beside it, and a message and buttons
//! below.

use board_core::{Bitboard, Side};
use ratatui::{
    buffer::Buffer,
    crossterm::event::KeyCode::{self, Char},
    layout::{Rect, Size},
    style::Style,
    text::{Line, Span},
    widgets::{Paragraph, Widget, Wrap},
};

use super::{Table, Thought, study};
use crate::commands::play::{
    board_view::{self, BoardView},
    kind::Kind,
    screen::{centred, row},
};

const PANEL_WIDTH: u16 = 28;
const GAP: u16 = 2;
/// Below the board: a heading, two rows of message and two of buttons.
const FOOT_HEIGHT: u16 = 5;

/// Buttons take whole columns of this width, so that their rows line up.
const BUTTON_COLUMN: usize = 11;

#[rustfmt::skip]
const PLAYING: [&[(KeyCode, &str)]; 2] = [
    &[(Char('u'), "Undo"), (Char('r'), "Redo"), (Char('i'), "Hint"), (Char('t'), "Flip"),
      (Char('w'), "Swap"), (Char('l'), "Level"), (Char('p'), "Friend")],
    &[(Char('s'), "Save"), (Char('o'), "Open"), (Char('n'), "New"), (Char('z'), "Resign"),
      (Char('v'), "Review"), (Char('?'), "Help"), (Char('q'), "Quit")],
];

#[rustfmt::skip]
const FINISHED: [&[(KeyCode, &str)]; 2] = [
    &[(Char('v'), "Review the game"), (Char('n'), "New game")],
    &[(Char('s'), "Save"), (Char('o'), "Open"), (Char('u'), "Undo"), (Char('t'), "Flip"),
      (Char('?'), "Help"), (Char('q'), "Quit")],
];

#[rustfmt::skip]
const STUDYING: [&[(KeyCode, &str)]; 2] = [
    &[(KeyCode::Up, "Earlier mistake"), (KeyCode::Down, "Next mistake"), (KeyCode::Left, "Back"),
      (KeyCode::Right, "On"), (Char('t'), "Flip")],
    &[(KeyCode::Esc, "End the review"), (Char('s'), "Save with notes"), (Char('n'), "New"),
      (Char('?'), "Help"), (Char('q'), "Quit")],
];

impl<P: Kind> Table<P> {
    pub(super) fn draw_all(&mut self, buffer: &mut Buffer) {
        let (whole, theme) = (buffer.area, self.theme);
        buffer.set_style(whole, theme.page());
        let size = board_view::fitting(Size::new(
            whole.width - PANEL_WIDTH - GAP,
            whole.height - FOOT_HEIGHT,
        ));
        let spare = whole.height - size.height - FOOT_HEIGHT;
        let (title_height, breathing) = (spare.min(1), u16::from(spare > 1));
        let height = title_height + size.height + FOOT_HEIGHT + breathing;
        let area = centred(whole, size.width + GAP + PANEL_WIDTH, height);
        let board =
            Rect { y: area.y + title_height, width: size.width, height: size.height, ..area };
        let panel =
            Rect { x: board.right() + GAP, width: PANEL_WIDTH, height: board.height - 1, ..board };
        let text = Rect { x: area.x + 2, width: area.width - 2, ..area };

        let rules = P::rule_list(&self.sitting.game).replace(',', ", ");
        let title = [
            Span::styled(P::TITLE, theme.heading()),
            Span::styled(format!("  {rules}"), theme.quiet()),
        ];
        Line::from_iter(title).render(Rect { height: title_height, ..text }, buffer);
        self.squares.clear();
        self.board_view().draw(buffer, board, &mut self.squares);
        self.draw_panel(buffer, panel.intersection(whole));
        self.draw_status(buffer, Rect { y: board.bottom() + breathing, height: 3, ..text });

        let buttons = match (&self.study, self.sitting.outcome()) {
            (Some(_), _) => STUDYING,
            (None, Some(_)) => FINISHED,
            (None, None) => PLAYING,
        };
        self.keys.clear();
        for (buttons, index) in buttons.into_iter().zip(area.height - 2..) {
            self.keys.buttons(buffer, row(text, index), theme, buttons, BUTTON_COLUMN);
        }
        if let Some((_, dialog)) = &mut self.dialog {
            dialog.draw(buffer, theme);
        }
    }

    fn board_view(&self) -> BoardView<P> {
        let (game, bottom) = (&self.sitting.game, self.sitting.bottom);
        if let Some(study) = &self.study {
            return study.board(game, bottom, self.theme);
        }
        let position = *game.position();
        let mut view = BoardView::new(position, bottom, self.theme);
        if let Some(Thought::Hops { route, since, .. }) = &self.thought {
            view.last_route = route.iter().copied().take(self.hops_shown(*since) + 1).collect();
            view.under_way = route.first().copied().zip(view.last_route.last().copied());
            return view;
        }
        if let ([.., before, _], [.., mv]) = (game.positions(), game.moves()) {
            view.show_last_move(before, *mv);
        }
        if self.check_is_persons_turn().is_ok() {
            view.compulsory = position.must_capture();
        }
        view.chosen = self.hand.squares().to_vec();
        view.under_way = view.chosen.first().copied().zip(self.hand.at());
        view.reachable =
            self.hand.at().map_or(Bitboard::EMPTY, |_| self.hand.open_squares(&position));
        BoardView { suggested: self.hint.clone(), cursor: self.cursor, ..view }
    }

    fn draw_panel(&mut self, buffer: &mut Buffer, area: Rect) {
        let bottom = self.sitting.bottom;
        let list = if let Some(study) = &mut self.study {
            study.places.clear();
            study.draw_chart(
                buffer,
                Rect { height: study::CHART_HEIGHT, ..area },
                bottom,
                self.theme,
            );
            let used = study::CHART_HEIGHT + 1;
            Rect { y: area.y + used, height: area.height - used, ..area }
        } else {
            self.draw_player(buffer, Rect { height: 2, ..area }, !bottom);
            self.draw_player(buffer, Rect { y: area.bottom() - 2, height: 2, ..area }, bottom);
            Rect { y: area.y + 3, height: area.height - 6, ..area }
        };
        self.draw_moves(buffer, list);
    }

    fn draw_player(&self, buffer: &mut Buffer, area: Rect, side: Side) {
        let is_to_move = self.sitting.side_to_move() == side && self.sitting.outcome().is_none();
        let name = [
            Span::styled(format!(" {side} "), self.theme.badge(side)),
            Span::raw(format!(" {}", self.sitting.player(side))),
            Span::styled(if is_to_move { " ◀" } else { "" }, self.theme.heading()),
        ];
        Line::from_iter(name).render(row(area, 0), buffer);
        Line::raw(format!(" {}", self.sitting.game.position().tally(side)))
            .render(row(area, 1), buffer);
    }

    /// The pairs of moves up to the one in view. Those that are undone follow, paler.
    fn draw_moves(&mut self, buffer: &mut Buffer, area: Rect) {
        const NUMBER_WIDTH: u16 = 5;
        let game = &self.sitting.game;
        let played = game.moves().len();
        let in_view = self.study.as_ref().map_or(played.checked_sub(1), |study| Some(study.index));
        let moves = game.moves().iter().chain(game.undone_moves());
        let number = |index| game.move_number(index);
        let last = number((played + game.undone_moves().len()).saturating_sub(1));
        let last_shown = last.min(number(in_view.unwrap_or(0)) + usize::from(area.height) / 2);
        let first_shown = (last_shown + 1).saturating_sub(area.height.into()).max(number(0));

        let width = (area.width - NUMBER_WIDTH) / 2;
        for (index, mv) in moves.enumerate().skip_while(|&(index, _)| number(index) < first_shown) {
            let is_second =
                index % 2 != usize::from(game.start().side_to_move() != P::FIRST_TO_MOVE);
            let number = number(index);
            let Some(offset) =
                u16::try_from(number - first_shown).ok().filter(|&offset| offset < area.height)
            else {
                break;
            };
            let line = row(area, offset);
            Span::styled(format!("{number:>3}."), self.theme.quiet()).render(line, buffer);

            let judged = self.study.as_ref().and_then(|study| study.review()?.moves.get(index));
            let style = match judged.and_then(|judged| judged.verdict.mark()) {
                _ if in_view == Some(index) => self.theme.chosen(),
                _ if index >= played => self.theme.quiet().dim().italic(),
                Some(_) => self.theme.refusal(),
                None => Style::new(),
            };
            let text = shortened(
                judged.map_or_else(|| mv.to_string(), |judged| judged.marked()),
                width - 1,
            );
            let place =
                Rect { x: line.x + NUMBER_WIDTH + u16::from(is_second) * width, width, ..line };
            Span::styled(text, style).render(place, buffer);
            if let Some(study) = &mut self.study {
                study.places.add(place, index);
            }
        }
    }

    fn draw_status(&self, buffer: &mut Buffer, area: Rect) {
        let (heading, fallback) = self
            .study
            .as_ref()
            .map_or_else(|| (self.heading(), String::new()), |study| study.status());
        let is_over = self.study.is_none() && self.sitting.outcome().is_some();
        let mut line = Line::from(match is_over {
            true => Span::styled(format!(" {heading} "), self.theme.chosen().bold()),
            false => Span::styled(heading, self.theme.heading()),
        });
        if !self.typed.is_empty() && self.study.is_none() {
            line.push_span(format!("  {}_", self.typed));
        }
        line.render(row(area, 0), buffer);

        let text = if self.message.text.is_empty() { &fallback } else { &self.message.text };
        let style = if self.message.is_refusal { self.theme.refusal() } else { Style::new() };
        let message = Paragraph::new(text.as_str()).style(style).wrap(Wrap { trim: true });
        message.render(Rect { y: area.y + 1, height: 2, ..area }, buffer);
    }

    /// Whose turn it is, or how the game ended.
    fn heading(&self) -> String {
        let (sitting, side) = (&self.sitting, self.sitting.side_to_move());
        if let Some(outcome) = sitting.outcome() {
            let has_won =
                sitting.computer.is_some_and(|computer| outcome.winner() == Some(!computer));
            return format!("{}{outcome}.", if has_won { "Well done! " } else { "" });
        }
        if sitting.is_computers_turn() {
            let waited = match self.thought {
                Some(Thought::Move { since, .. }) => self.now.saturating_duration_since(since),
                _ => Default::default(),
            };
            return format!(
                "The computer is thinking{}",
                ".".repeat(1 + waited.as_millis() as usize / 300 % 3)
            );
        }
        let position = sitting.game.position();
        let turn = if sitting.computer.is_some() {
            format!("Your move, {side}")
        } else {
            format!("{side} to move")
        };
        match (position.must_capture().is_empty(), position.reminder()) {
            (false, _) => format!("{turn}: you must capture."),
            (true, Some(reminder)) => format!("{turn}. {reminder}"),
            (true, None) => format!("{turn}."),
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
