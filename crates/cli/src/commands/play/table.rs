//! The screen on which a game is played: what keys and clicks do, and the computer's turn.

mod draw;
mod hand;
mod questions;
mod study;

use std::time::{Duration, Instant};

use board_core::{MoveError, Side, Square};
use ratatui::crossterm::event::KeyCode;
use search::{Engine, Level, Limits};

use super::{
    dialog::Dialog,
    job::{Job, Thinker},
    kind::Kind,
    screen::{Exit, Input, Screen, Targets},
    sitting::{self, Players, Sitting, sentence},
    theme::Theme,
};
use hand::Hand;
use questions::Question;
use study::Study;

/// A reply that came at once would be hard to follow.
const PAUSE: Duration = Duration::from_millis(500);
const HOP: Duration = Duration::from_millis(220);
const MAX_TYPED: usize = 50;

pub struct Table<P: Kind> {
    sitting: Sitting<P>,
    players: Players,
    theme: Theme,
    thinker: Thinker<P>,
    thought: Option<Thought<P::Move>>,
    hand: Hand,
    /// The keyboard's square. It is hidden until an arrow key is pressed.
    cursor: Option<Square>,
    typed: String,
    hint: Vec<Square>,
    message: Message,
    dialog: Option<(Question, Dialog)>,
    study: Option<Study<P>>,
    now: Instant,
    /// The square on which the mouse button went down.
    pressed: Option<Square>,
    squares: Targets<Square>,
    keys: Targets<KeyCode>,
}

/// What the computer is busy with. It always concerns the current position.
enum Thought<M> {
    Move {
        job: Job<Option<M>>,
        since: Instant,
    },
    /// A chosen move is shown hop by hop.
    Hops {
        mv: M,
        route: Vec<Square>,
        since: Instant,
    },
    Hint(Job<Option<M>>),
}

#[derive(Default)]
struct Message {
    text: String,
    is_refusal: bool,
}

impl<P: Kind> Table<P> {
    pub fn new(
        mut sitting: Sitting<P>,
        engine: Engine<P>,
        players: Players,
        theme: Theme,
    ) -> Table<P> {
        let mut text = std::mem::take(&mut sitting.greeting);
        if text.is_empty() {
            text = format!(
                "Click a piece and then where it should go. Or use the arrow keys and Enter, or \
                 type a move such as {}.",
                P::EXAMPLE_MOVE
            );
        }
        Table {
            sitting,
            players,
            theme,
            thinker: Thinker::new(engine),
            thought: None,
            hand: Hand::default(),
            cursor: None,
            typed: String::new(),
            hint: Vec::new(),
            message: Message { text, is_refusal: false },
            dialog: None,
            study: None,
            now: Instant::now(),
            pressed: None,
            squares: Targets::default(),
            keys: Targets::default(),
        }
    }

    fn say(&mut self, text: impl Into<String>) {
        self.message = Message { text: text.into(), is_refusal: false };
    }

    /// Tells of a change, and drops all that belonged to the game as it was.
    fn changed(&mut self, said: String) {
        (self.thought, self.hand, self.hint) = Default::default();
        self.say(said);
    }

    fn play(&mut self, mv: P::Move) -> Result<(), MoveError> {
        self.sitting.play(mv).map(|said| self.changed(said))
    }

    fn check_is_persons_turn(&self) -> anyhow::Result<()> {
        anyhow::ensure!(self.sitting.outcome().is_none(), "the game is over");
        anyhow::ensure!(!self.sitting.is_computers_turn(), "it is the computer's turn");
        Ok(())
    }

    fn choose(&mut self, square: Square) -> anyhow::Result<()> {
        self.check_is_persons_turn()?;
        match self.hand.choose(self.sitting.game.position(), square)? {
            Some(mv) => self.play(mv)?,
            None => self.say(self.hand.advice(self.sitting.game.position())),
        }
        Ok(())
    }

    /// Enter takes what is typed, or else the cursor's square, or else ends a chain of jumps.
    fn enter(&mut self) -> anyhow::Result<()> {
        let typed = std::mem::take(&mut self.typed);
        let typed = typed.trim_end_matches('-');
        let named =
            Square::all().find(|&square| P::square_name(square).is_some_and(|name| name == typed));
        match named.or(typed.parse().ok()) {
            Some(square) => self.choose(square),
            None if typed.is_empty() => {
                self.cursor.or(self.hand.at()).map_or(Ok(()), |square| self.choose(square))
            }
            None => {
                self.check_is_persons_turn()?;
                Ok(self.play(self.sitting.game.position().parse_move(typed)?)?)
            }
        }
    }

    /// Moves the cursor by files and ranks as the player sees them.
    fn move_cursor(&mut self, right: i8, up: i8) {
        let sign = if self.sitting.bottom == Side::White { 1 } else { -1 };
        self.cursor = match self.cursor {
            Some(square) => square.offset(right * sign, up * sign).or(self.cursor),
            None => self.hand.at().or(self.open_squares().next()).or(Square::new(3, 3)),
        };
    }

    /// The pieces that can move or, with one in hand, the squares that it can go to.
    fn open_squares(&self) -> impl DoubleEndedIterator<Item = Square> + use<P> {
        let open = self.hand.open_squares(self.sitting.game.position());
        Square::all().filter(move |&square| open.contains(square))
    }

    fn cycle_cursor(&mut self, is_forward: bool) {
        let mut open: Vec<Square> = self.open_squares().collect();
        if !is_forward {
            open.reverse();
        }
        let next =
            open.iter().position(|&square| Some(square) == self.cursor).map_or(0, |at| at + 1);
        self.cursor = open.get(next).or(open.first()).copied().or(self.cursor);
    }

    fn think(&self, limits: Limits) -> std::io::Result<Job<Option<P::Move>>> {
        let game = self.sitting.game.clone();
        self.thinker
            .start(move |engine, stop| engine.search_with(&game, &limits, stop, |_| {}).best())
    }

    fn press(&mut self, key: KeyCode) -> anyhow::Result<Option<Exit>> {
        match key {
            KeyCode::Left => self.move_cursor(-1, 0),
            KeyCode::Right => self.move_cursor(1, 0),
            KeyCode::Up => self.move_cursor(0, 1),
            KeyCode::Down => self.move_cursor(0, -1),
            KeyCode::Tab | KeyCode::BackTab => self.cycle_cursor(key == KeyCode::Tab),
            KeyCode::Char(' ') if !self.typed.is_empty() => self.type_letter('-'),
            KeyCode::Enter | KeyCode::Char(' ') => self.enter()?,
            KeyCode::Backspace if !self.typed.is_empty() => _ = self.typed.pop(),
            KeyCode::Backspace => {
                self.hand.step_back();
                self.say(self.hand.advice(self.sitting.game.position()));
            }
            KeyCode::Esc | KeyCode::Delete => {
                (self.hand, self.typed, self.message) = Default::default();
            }
            KeyCode::F(1) => self.ask(Question::Help),
            KeyCode::Char(letter) => {
                return self.command(letter.to_lowercase().next().unwrap_or(letter));
            }
            _ => {}
        }
        Ok(None)
    }

    fn type_letter(&mut self, letter: char) {
        let is_doubled = "-x:".contains(letter) && self.typed.ends_with(['-', 'x', ':']);
        if self.typed.len() < MAX_TYPED && !is_doubled {
            self.typed.push(letter);
        }
    }

    /// The letters from a to h, and x, are for moves, and so no command has one.
    fn command(&mut self, letter: char) -> anyhow::Result<Option<Exit>> {
        let sitting = &mut self.sitting;
        let said = match letter {
            'a'..='h' | '0'..='9' | '-' | 'x' | ':' | 'а' | 'с' | 'е' => {
                self.type_letter(letter);
                return Ok(None);
            }
            'u' => sitting.undo()?,
            'r' => sitting.redo()?,
            'w' => sitting.swap_sides(),
            'p' => {
                sitting.seat_computer(sitting.computer.is_none().then(|| !sitting.side_to_move()))
            }
            'l' => {
                let stronger = Level::ALL.iter().find(|&&level| level > sitting.level);
                sitting.level = stronger.copied().unwrap_or(Level::Easy);
                format!("The computer's level is now {}.", sitting.level)
            }
            _ => return self.look_or_leave(letter),
        };
        self.typed.clear();
        self.changed(said);
        Ok(None)
    }

    /// The commands that leave the game as it is, at least until a question is answered.
    fn look_or_leave(&mut self, letter: char) -> anyhow::Result<Option<Exit>> {
        match letter {
            't' => self.sitting.bottom = !self.sitting.bottom,
            'i' => {
                self.check_is_persons_turn()?;
                self.thought = Some(Thought::Hint(self.think(sitting::HINT)?));
                self.say("Looking for a good move...");
            }
            'v' => {
                anyhow::ensure!(
                    !self.sitting.game.moves().is_empty(),
                    "there are no moves to review yet"
                );
                (self.thought, self.message) = Default::default();
                self.study = Some(Study::start(&self.sitting.game, &self.thinker)?);
            }
            'z' if self.sitting.outcome().is_some() => anyhow::bail!("the game is over"),
            'z' => self.ask(Question::Resign),
            '?' => self.ask(Question::Help),
            's' => self.ask(Question::Save(None)),
            'o' => return Ok(self.leave(questions::Way::Open)),
            'n' => return Ok(self.leave(questions::Way::Menu)),
            'q' => return Ok(self.leave(questions::Way::Quit)),
            _ => {}
        }
        Ok(None)
    }

    fn obey(&mut self, input: Input) -> anyhow::Result<Option<Exit>> {
        let input = match input {
            Input::Press(at) => self.keys.at(at).map_or(input, Input::Key),
            _ => input,
        };
        if let Some(study) = &mut self.study {
            self.message = Message::default();
            return match input {
                Input::Key(KeyCode::Char(letter @ ('t' | 's' | 'n' | 'q' | '?'))) => {
                    self.look_or_leave(letter)
                }
                Input::Key(KeyCode::Esc | KeyCode::Char('v')) => {
                    self.study = None;
                    Ok(None)
                }
                _ => {
                    study.handle(input);
                    Ok(None)
                }
            };
        }
        match input {
            Input::Key(key) => return self.press(key),
            Input::Press(at) => {
                (self.pressed, self.cursor) = (self.squares.at(at), None);
                self.pressed.map_or(Ok(()), |square| self.choose(square))?;
            }
            // A piece is dragged.
            Input::Release(at) => {
                let origin = self.pressed.take().filter(|&origin| self.hand.at() == Some(origin));
                if let Some(square) = self
                    .squares
                    .at(at)
                    .filter(|&square| origin.is_some_and(|origin| origin != square))
                {
                    self.choose(square)?;
                }
            }
        }
        Ok(None)
    }

    /// How many hops of a move that began to be shown at `since` are behind it.
    fn hops_shown(&self, since: Instant) -> usize {
        1 + (self.now.saturating_duration_since(since).as_millis() / HOP.as_millis()) as usize
    }
}

impl<P: Kind> Screen for Table<P> {
    fn draw(&mut self, buffer: &mut ratatui::buffer::Buffer) {
        self.draw_all(buffer);
    }

    fn handle(&mut self, input: Input) -> Option<Exit> {
        if self.dialog.is_some() {
            return self.answer(input);
        }
        if self.pressed.is_none() && matches!(input, Input::Release(_)) {
            return None;
        }
        self.obey(input).unwrap_or_else(|error| {
            self.message = Message { text: sentence(error), is_refusal: true };
            None
        })
    }

    fn tick(&mut self, now: Instant) -> anyhow::Result<()> {
        self.now = now;
        if let Some(study) = &mut self.study {
            study.tick();
            return Ok(());
        }
        let position = *self.sitting.game.position();
        match &mut self.thought {
            None if self.sitting.is_computers_turn() => {
                self.thought =
                    Some(Thought::Move { job: self.think(self.sitting.limits())?, since: now });
            }
            Some(Thought::Move { job, since }) if now >= *since + PAUSE => {
                if let Some(mv) = job.poll().flatten() {
                    self.thought =
                        Some(Thought::Hops { mv, route: position.route(mv)?, since: now });
                }
            }
            Some(Thought::Hint(job)) => {
                if let Some(mv) = job.poll().flatten() {
                    self.changed(format!("Hint: try {}.", position.spelled_out(mv)));
                    self.hint = position.route(mv)?;
                }
            }
            _ => {}
        }
        if let Some(Thought::Hops { mv, route, since }) = &self.thought
            && self.hops_shown(*since) + 1 >= route.len()
        {
            self.play(*mv)?;
        }
        Ok(())
    }
}
