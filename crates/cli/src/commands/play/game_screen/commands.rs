//! What each key does. The letters from a to h, and x, are for moves, and so no command has one.

use anyhow::ensure;
use board_play::{Language, Level, Refusal, SquareNames, keyboard::latin_key, say};
use board_study::StudyGame;
use ratatui::crossterm::event::KeyCode;

use super::{
    GameScreen, Message,
    analysis::LiveAnalysis,
    questions::{Question, Way},
    review_view::ReviewView,
};
use crate::commands::play::screen::{Exit, Input, Screen};

/// The command on the key that gave `letter`. The Russian layout has `.`, `,`, `Б` and `Ю` for
/// `/`, `?`, `<` and `>`.
pub(super) fn command_key(letter: char) -> char {
    match letter {
        '.' => '/',
        ',' => '?',
        'Б' | 'б' => '<',
        'Ю' | 'ю' => '>',
        _ => latin_key(letter),
    }
}

/// The one after `current`, or the first after the last.
fn next_of<T: Copy + PartialEq>(all: &[T], current: T) -> T {
    all[all.iter().position(|&it| it == current).map_or(0, |at| at + 1) % all.len()]
}

impl<P: StudyGame> GameScreen<P> {
    pub(super) fn press(&mut self, key: KeyCode) -> anyhow::Result<Option<Exit>> {
        let played = self.game.in_view().moves().len();
        let last = self.game.length();
        match key {
            KeyCode::Left => self.move_cursor(-1, 0),
            KeyCode::Right => self.move_cursor(1, 0),
            KeyCode::Up => self.move_cursor(0, 1),
            KeyCode::Down => self.move_cursor(0, -1),
            KeyCode::Tab | KeyCode::BackTab => self.cycle_cursor(key == KeyCode::Tab),
            KeyCode::Char(' ') if !self.typed.is_empty() => self.type_letter('-'),
            KeyCode::Enter | KeyCode::Char(' ') => self.enter()?,
            KeyCode::Backspace => self.erase(),
            KeyCode::Esc | KeyCode::Delete => self.let_go(),
            KeyCode::PageUp => self.look_at(played.saturating_sub(1))?,
            KeyCode::PageDown => self.look_at(last.min(played + 1))?,
            KeyCode::Home => self.look_at(0)?,
            KeyCode::End => self.look_at(self.game.session().game().moves().len())?,
            KeyCode::F(1) => self.ask(Question::Help),
            KeyCode::F(2) => self.change_language(),
            KeyCode::F(3) => self.start_reading(),
            KeyCode::Char(letter) => return self.command(command_key(letter)),
            _ => {}
        }
        Ok(None)
    }

    /// Shows the game after `ply`, with any comment on that move.
    pub(super) fn look_at(&mut self, ply: usize) -> Result<(), Refusal> {
        if ply != self.game.in_view().moves().len() {
            self.game.table.look_at(ply)?;
            self.view_changed(self.game.comments());
            self.cursor = None;
        }
        Ok(())
    }

    pub(super) fn play_on(&mut self) -> Result<(), Refusal> {
        let said = self.game.play_on_from(self.game.table.node_in_view())?;
        self.changed(said);
        Ok(())
    }

    fn command(&mut self, letter: char) -> anyhow::Result<Option<Exit>> {
        let game = &mut self.game;
        let said = match letter {
            'a'..='h' | '0'..='9' | '-' | 'x' | ':' => {
                self.type_letter(letter);
                return Ok(None);
            }
            'u' => game.undo()?,
            'r' => game.redo()?,
            'w' => game.swap_sides()?,
            'p' => {
                game.seat_computer((!game.has_computer()).then(|| !game.session().side_to_move()))?
            }
            '<' | '>' if game.puzzles.is_some() => {
                game.pose_puzzle(|number| if letter == '>' { number + 1 } else { number - 1 })?;
                String::new()
            }
            'l' => game.set_level(next_of(Level::ALL, game.seating.level)),
            _ => return self.look_or_leave(letter),
        };
        self.typed.clear();
        self.changed(said);
        Ok(None)
    }

    /// The commands that leave the game as it is, at least until a question is answered.
    pub(super) fn look_or_leave(&mut self, letter: char) -> anyhow::Result<Option<Exit>> {
        let session = self.game.session();
        match letter {
            't' => self.game.seating.bottom = !self.game.seating.bottom,
            'j' if self.game.shows_numbers() => self.game.set_square_names(SquareNames::Algebraic),
            'j' => self.game.set_square_names(SquareNames::Numbers),
            'k' => {
                let said = self.game.set_teaching(!self.game.table.is_teaching());
                self.tell(said);
            }
            'i' => self.ask_for_hint()?,
            'y' => self.analysis = self.analysis.is_none().then(LiveAnalysis::new),
            '=' => self.offer_draw()?,
            'v' => self.start_review()?,
            'z' => {
                session.check_turn(session.side_to_move())?;
                self.ask(Question::Resign);
            }
            '!' => self.ask(Question::Stall(session.stall().ok_or(Refusal::NobodyStalls)?)),
            '/' => self.ask(Question::Position),
            'm' => self.ask(Question::More),
            '?' => self.ask(Question::Help),
            's' => self.ask(Question::Save(None)),
            'o' => return Ok(self.leave(Way::Open)),
            'n' => return Ok(self.leave(Way::Menu)),
            'q' => return Ok(self.leave(Way::Quit)),
            _ => {}
        }
        Ok(None)
    }

    fn change_language(&mut self) {
        let language = next_of(Language::ALL, self.words().language());
        self.game.preferences.words = self.words().with_language(language);
        self.message = Message::default();
    }

    fn start_review(&mut self) -> anyhow::Result<()> {
        let played = self.game.session().game();
        ensure!(!played.moves().is_empty(), say!(self.words(), "no-moves-to-review"));
        self.review = Some(ReviewView::start(played, &self.worker)?);
        self.turn = None;
        self.hinting = None;
        self.analysis.iter_mut().for_each(LiveAnalysis::reset);
        self.message = Message::default();
        Ok(())
    }

    pub(super) fn obey_in_review(&mut self, input: Input) -> anyhow::Result<Option<Exit>> {
        let Some(review) = &mut self.review else { return Ok(None) };
        self.message = Message::default();
        let key = match input {
            Input::Key(KeyCode::Char(letter)) => KeyCode::Char(command_key(letter)),
            Input::Key(key) => key,
            Input::Press(at) => {
                review.show(self.listed.at(at));
                return Ok(None);
            }
            Input::Release(_) => return Ok(None),
        };
        match key {
            KeyCode::Char(letter @ ('t' | 'j' | 's' | 'n' | 'q' | '?')) => {
                return self.look_or_leave(letter);
            }
            KeyCode::Esc | KeyCode::Char('v') => self.review = None,
            KeyCode::Enter => {
                self.game.table.look_at(review.index())?;
                self.review = None;
                self.play_on()?;
            }
            _ => review.press(key),
        }
        Ok(None)
    }
}
