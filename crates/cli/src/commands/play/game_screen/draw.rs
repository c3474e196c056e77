//! Laying out the game screen: the board, the panel beside it, and a message and buttons below.

use board_core::Bitboard;
use board_play::say;
use board_study::StudyGame;
use ratatui::{
    buffer::Buffer,
    crossterm::event::KeyCode::{Char, Down, Enter, Esc, Left, Right, Up},
    layout::{Rect, Size},
    style::Style,
    text::{Line, Span},
    widgets::{Paragraph, Widget, Wrap},
};

use super::{GameScreen, thinking::ComputerTurn};
use crate::commands::play::{
    board_view::{self, BoardView},
    screen::{Button, Screen, centred, row},
};

const PANEL_WIDTH: u16 = 28;
const GAP: u16 = 2;
/// Below the board: a heading, two rows of message and two of buttons.
const FOOT_HEIGHT: u16 = 5;

impl<P: StudyGame> GameScreen<P> {
    pub(super) fn draw_all(&mut self, buffer: &mut Buffer) {
        let whole = buffer.area;
        let theme = self.theme;
        buffer.set_style(whole, theme.page());
        let room = Size::new(whole.width - PANEL_WIDTH - GAP, whole.height - FOOT_HEIGHT);
        let size = board_view::fitting(room);
        let spare = whole.height - size.height - FOOT_HEIGHT;
        let title_height = spare.min(1);
        let breathing = u16::from(spare > 1);
        let height = title_height + size.height + FOOT_HEIGHT + breathing;
        let area = centred(whole, size.width + GAP + PANEL_WIDTH, height);
        let board =
            Rect { y: area.y + title_height, width: size.width, height: size.height, ..area };
        // In the narrowest window, the panel gives up its gap.
        let panel_x = (board.right() + GAP).min(whole.right() - PANEL_WIDTH);
        let panel = Rect { x: panel_x, width: PANEL_WIDTH, height: board.height - 1, ..board };
        let text = Rect { x: area.x + 2, width: area.width - 2, ..area };

        let rules = self.game.session().game().rules().replace(',', ", ");
        let opening = P::opening(self.game.in_view()).map(|it| self.words().phrase(&it));
        let details = opening.into_iter().chain([rules]).collect::<Vec<_>>().join("  ");
        let title = [
            Span::styled(self.game.title(), theme.heading()),
            Span::styled(format!("  {details}"), theme.quiet()),
        ];
        Line::from_iter(title).render(Rect { height: title_height, ..text }, buffer);
        self.squares.clear();
        self.board_view().draw(buffer, board, &mut self.squares);
        self.draw_panel(buffer, panel);
        self.draw_status(buffer, Rect { y: board.bottom() + breathing, height: 3, ..text });

        self.keys.clear();
        let foot = Rect { y: area.bottom() - 2, height: 2, ..text };
        self.keys.buttons(buffer, foot, theme, &self.buttons());
    }

    fn buttons(&self) -> [Vec<Button>; 2] {
        let words = self.words();
        if self.review.is_some() {
            return [
                vec![
                    (Up, say!(words, "button-earlier-mistake")),
                    (Down, say!(words, "button-next-mistake")),
                    (Left, say!(words, "button-back")),
                    (Right, say!(words, "button-on")),
                    (Char('t'), say!(words, "button-flip")),
                ],
                vec![
                    (Enter, say!(words, "button-play-on")),
                    (Esc, say!(words, "button-end-review")),
                    (Char('s'), say!(words, "button-save")),
                    (Char('q'), say!(words, "button-quit")),
                ],
            ];
        }
        if self.game.puzzles.is_some() {
            return [
                vec![
                    (Char('i'), say!(words, "button-hint")),
                    (Char('<'), say!(words, "button-earlier-puzzle")),
                    (Char('>'), say!(words, "button-next-puzzle")),
                ],
                vec![
                    (Char('y'), say!(words, "button-analyse")),
                    (Char('t'), say!(words, "button-flip")),
                    (Char('n'), say!(words, "button-menu")),
                    (Char('q'), say!(words, "button-quit")),
                ],
            ];
        }
        let mut of_play = vec![(Char('u'), say!(words, "button-undo"))];
        if self.game.session().outcome().is_none() {
            of_play.extend([
                (Char('r'), say!(words, "button-redo")),
                (Char('i'), say!(words, "button-hint")),
                (Char('y'), say!(words, "button-analyse")),
                (Char('='), say!(words, "button-draw")),
                (Char('z'), say!(words, "button-resign")),
            ]);
        }
        of_play.push((Char('m'), say!(words, "button-more")));
        let always = vec![
            (Char('s'), say!(words, "button-save")),
            (Char('o'), say!(words, "button-open")),
            (Char('n'), say!(words, "button-new")),
            (Char('t'), say!(words, "button-flip")),
            (Char('v'), say!(words, "button-review")),
            (Char('?'), say!(words, "button-help")),
            (Char('q'), say!(words, "button-quit")),
        ];
        [of_play, always]
    }

    fn board_view(&self) -> BoardView<P> {
        let game = self.game.in_view();
        let position = *game.position();
        let mut view = BoardView::new(position, self.game.seating.bottom, self.theme);
        view.shows_numbers = self.game.shows_numbers();
        if let Some(review) = &self.review {
            review.mark_board(self.game.session().game(), &mut view);
            return view;
        }
        if let Some(ComputerTurn::Hops { route, from, .. }) = &self.turn
            && !self.game.table.is_looking()
            && self.now >= *from
        {
            view.last_route = route.iter().copied().take(self.hops_shown(*from) + 1).collect();
            view.under_way = route.first().copied().zip(view.last_route.last().copied());
            return view;
        }
        if let ([.., before, _], [.., mv]) = (game.positions(), game.moves()) {
            view.show_last_move(before, *mv);
        }
        if self.game.table.is_persons_turn() {
            view.compulsory = position.must_capture();
        }
        let in_hand = self.builder.current();
        view.chosen = self.builder.squares().to_vec();
        view.under_way = view.chosen.first().copied().zip(in_hand);
        view.reachable = in_hand.map_or(Bitboard::EMPTY, |_| self.builder.choices(&position));
        let best =
            self.analysis.as_ref().and_then(|analysis| position.route(analysis.best()?).ok());
        view.suggested = best.filter(|_| self.hint.is_empty()).unwrap_or_else(|| self.hint.clone());
        BoardView { cursor: self.cursor, ..view }
    }

    fn draw_status(&self, buffer: &mut Buffer, area: Rect) {
        let (heading, fallback) = match &self.review {
            Some(review) => review.status(self.words()),
            None => (self.heading(), String::new()),
        };
        let is_over = self.review.is_none() && self.game.table.outcome_in_view().is_some();
        let mut line = Line::from(match is_over {
            true => Span::styled(format!(" {heading} "), self.theme.chosen().bold()),
            false => Span::styled(heading, self.theme.heading()),
        });
        if !self.typed.is_empty() && self.review.is_none() {
            line.push_span(format!("  {}_", self.typed));
        }
        line.render(row(area, 0), buffer);

        let text = if self.message.text.is_empty() { &fallback } else { &self.message.text };
        let style = if self.message.is_refusal { self.theme.refusal() } else { Style::new() };
        let message = Paragraph::new(text.as_str()).style(style).wrap(Wrap { trim: true });
        message.render(Rect { y: area.y + 1, height: 2, ..area }, buffer);
    }

    /// Whose turn it is and what to keep in mind, or how the game ended.
    fn heading(&self) -> String {
        let words = self.words();
        let session = self.game.session();
        let side = self.game.in_view().position().side_to_move();
        if let Some(puzzles) = self.game.puzzles_in_view() {
            return puzzles.heading(words);
        }
        if let Some((outcome, ending)) = self.game.table.outcome_in_view().zip(self.game.ending()) {
            let has_won =
                outcome.winner().is_some_and(|it| session.seats().lone_person() == Some(it));
            let praise = if has_won { say!(words, "well-done") + " " } else { String::new() };
            return praise + &ending;
        }
        if self.game.table.is_looking() && self.typed.is_empty() {
            return say!(words, "looking-back");
        }
        if self.has_failed && session.awaits_computer() {
            return say!(words, "try-again");
        }
        if !self.game.table.is_persons_turn() {
            let dots = 1 + self.now.saturating_duration_since(self.epoch).as_millis() / 300 % 3;
            return say!(words, "thinking") + &".".repeat(dots as usize);
        }
        let turn = match (
            self.game.has_computer(),
            self.game.in_view().position().must_capture().is_empty(),
        ) {
            (true, true) => say!(words, "your-move", side = side),
            (true, false) => return say!(words, "your-move-and-capture", side = side),
            (false, true) => say!(words, "to-move", side = side),
            (false, false) => return say!(words, "to-move-and-capture", side = side),
        };
        let stall = session.stall().map(|stall| {
            say!(
                words,
                if stall.is_walled_in { "walled-in" } else { "stalling" },
                side = stall.side
            )
        });
        let reminder = stall.or_else(|| self.game.reminder()).filter(|_| self.typed.is_empty());
        [turn].into_iter().chain(reminder).collect::<Vec<_>>().join(" ")
    }
}
