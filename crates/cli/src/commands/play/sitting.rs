//! A game in progress, and who plays it.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{bail, ensure};
use board_core::{Checkers, Game, Key, MoveError, Outcome, Reason, Side, Ugolki};
use board_pdn::{AnyRecord, Record};
use search::{Level, Limits};

use super::kind::Kind;
use crate::{
    args::{GameName, PositionArgs},
    commands::review::analysis::Review,
    files,
    text::printable,
};

/// Counts of positions, so that play is the same on every machine.
const FULL_STRENGTH_NODES: u64 = 3_000_000;
pub const HINT: Limits = Limits::nodes(500_000);
pub const REVIEW: Limits = Limits::nodes(200_000);

const PLAYER: &str = "Player";
const COMPUTER: &str = "Computer";

/// The side that the person at the keyboard plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Seat {
    White,
    #[value(alias = "red")]
    Black,
    /// Black in checkers, White in Ugolki
    First,
    /// White in checkers, Black in Ugolki
    Second,
    /// Draw lots
    #[value(alias = "lots")]
    Random,
    #[value(skip)]
    Both,
}

/// The choices for the next game. What is left open comes from a saved game, or is the default.
#[derive(Clone, Copy, Debug)]
pub struct Players {
    pub seat: Option<Seat>,
    pub level: Option<Level>,
    pub seed: u64,
    pub time: Option<Duration>,
}

pub struct Sitting<P: Kind> {
    pub game: Game<P>,
    pub computer: Option<Side>,
    pub level: Level,
    /// The side at the bottom of the board.
    pub bottom: Side,
    /// What to tell the players at the start.
    pub greeting: String,
    seed: u64,
    time: Option<Duration>,
    resigned: Option<Side>,
    /// The record that the game came from, whose tags and notes are worth keeping.
    loaded: Option<Record<P>>,
    /// The file that was last saved to.
    pub file: Option<PathBuf>,
    saved_moves: Vec<P::Move>,
}

pub enum AnySitting {
    Checkers(Sitting<Checkers>),
    Ugolki(Sitting<Ugolki>),
}

impl AnySitting {
    pub fn new(
        name: GameName,
        position: &PositionArgs,
        players: &mut Players,
    ) -> anyhow::Result<AnySitting> {
        Ok(match name {
            GameName::Checkers => AnySitting::Checkers(Sitting::new(position.game()?, players)),
            GameName::Ugolki => AnySitting::Ugolki(Sitting::new(position.game()?, players)),
        })
    }

    pub fn load(
        path: &Path,
        number: NonZeroUsize,
        players: &mut Players,
    ) -> anyhow::Result<AnySitting> {
        ensure!(path != Path::new("-"), "standard input is for moves: load a game from a file");
        let (entry, has_others) = files::nth_game(path, number)?;
        let which = if has_others { format!("game {number} of ") } else { String::new() };
        let mut greeting = format!("Loaded {which}{}.", files::name(path));
        greeting.extend(entry.warnings().iter().map(|warning| format!(" Note, {warning}.")));
        Ok(match entry.into_record() {
            AnyRecord::Checkers(record) => {
                AnySitting::Checkers(Sitting { greeting, ..Sitting::resume(record, players) })
            }
            AnyRecord::Ugolki(record) => {
                AnySitting::Ugolki(Sitting { greeting, ..Sitting::resume(record, players) })
            }
        })
    }

    pub fn name(&self) -> GameName {
        match self {
            AnySitting::Checkers(_) => GameName::Checkers,
            AnySitting::Ugolki(_) => GameName::Ugolki,
        }
    }
}

impl<P: Kind> Sitting<P> {
    /// Moves the seed of `players` on, so that the next game is another.
    pub fn new(game: Game<P>, players: &mut Players) -> Sitting<P> {
        let seed = players.seed;
        players.seed = Key::of([seed, 1]).get();
        let person = match players.seat {
            None => Some(game.position().side_to_move()),
            Some(Seat::White) => Some(Side::White),
            Some(Seat::Black) => Some(Side::Black),
            Some(Seat::First) => Some(P::FIRST_TO_MOVE),
            Some(Seat::Second) => Some(!P::FIRST_TO_MOVE),
            Some(Seat::Random) => Some(Side::BOTH[(players.seed >> 63) as usize]),
            Some(Seat::Both) => None,
        };
        let by_lot = person.filter(|_| players.seat == Some(Seat::Random));
        Sitting {
            computer: person.map(Side::opponent),
            level: players.level.unwrap_or(Level::Normal),
            bottom: person.unwrap_or(P::FIRST_TO_MOVE),
            greeting: by_lot.map(|side| format!("The lots give you {side}.")).unwrap_or_default(),
            seed,
            time: players.time,
            resigned: None,
            loaded: None,
            file: None,
            saved_moves: game.moves().to_vec(),
            game,
        }
    }

    fn resume(record: Record<P>, players: &mut Players) -> Sitting<P> {
        let types = Side::BOTH.map(|side| record.tag(&format!("{side}Type")));
        let seat = match types {
            [Some("human"), Some("human")] => Some(Seat::Both),
            [Some("human"), Some("program")] => Some(Seat::White),
            [Some("program"), Some("human")] => Some(Seat::Black),
            _ => None,
        };
        let level = record.tag("Level").and_then(|level| level.parse().ok());
        let mut resumed =
            Players { seat: players.seat.or(seat), level: players.level.or(level), ..*players };
        let sitting = Sitting::new(record.game(), &mut resumed);
        players.seed = resumed.seed;
        let resigned = resigned(&record);
        Sitting { resigned, loaded: Some(record), ..sitting }
    }

    pub fn side_to_move(&self) -> Side {
        self.game.position().side_to_move()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let resignation = self.resigned.map(|side| Outcome::win(!side, Reason::Resignation));
        self.game.outcome().or(resignation)
    }

    pub fn is_computers_turn(&self) -> bool {
        self.computer == Some(self.side_to_move()) && self.outcome().is_none()
    }

    /// Whether leaving now would lose moves of an unfinished game.
    pub fn is_unsaved(&self) -> bool {
        self.game.moves() != self.saved_moves && self.outcome().is_none()
    }

    pub fn limits(&self) -> Limits {
        match self.level {
            Level::Max => self.time.map_or(Limits::nodes(FULL_STRENGTH_NODES), Limits::move_time),
            _ => Limits::NONE,
        }
        .with_level(self.level, self.seed)
    }

    pub fn check_is_on(&self) -> Result<(), MoveError> {
        self.outcome().map_or(Ok(()), |outcome| Err(MoveError::GameOver(outcome)))
    }

    /// Plays `mv`, and says so.
    pub fn play(&mut self, mv: P::Move) -> Result<String, MoveError> {
        self.check_is_on()?;
        let before = *self.game.position();
        self.game.play(mv)?;
        Ok(format!("{} played {}.", before.side_to_move(), before.spelled_out(mv)))
    }

    /// Takes back a resignation, or else goes back to a person's last turn.
    pub fn undo(&mut self) -> anyhow::Result<String> {
        if self.resigned.take().is_some() {
            return Ok("The resignation is taken back.".into());
        }
        let (moves, positions) = (self.game.moves(), self.game.positions());
        let is_persons = |&index: &usize| self.computer != Some(positions[index].side_to_move());
        let Some(index) = (0..moves.len()).rfind(is_persons) else {
            bail!("there is no move of yours to take back");
        };
        let taken = listed(&moves[index..]);
        while self.game.moves().len() > index {
            self.game.undo();
        }
        Ok(format!("Took back {taken}."))
    }

    /// Plays undone moves again, up to a person's next turn.
    pub fn redo(&mut self) -> anyhow::Result<String> {
        ensure!(!self.game.undone_moves().is_empty(), "there is no move to redo");
        let first = self.game.moves().len();
        self.resigned = None;
        while self.game.redo().is_some() && self.is_computers_turn() {}
        Ok(format!("Played {} again.", listed(&self.game.moves()[first..])))
    }

    /// The side that would resign: the person's, or the one to move where there are two.
    pub fn resigner(&self) -> Side {
        self.computer.map_or(self.side_to_move(), Side::opponent)
    }

    pub fn resign(&mut self) -> Result<(), MoveError> {
        self.check_is_on()?;
        self.resigned = Some(self.resigner());
        Ok(())
    }

    /// Gives the computer a side or none, and says so.
    pub fn seat_computer(&mut self, side: Option<Side>) -> String {
        self.computer = side;
        let Some(side) = side else { return "Two players now share the board.".into() };
        self.bottom = !side;
        format!("You now play {}, and the computer {side}.", !side)
    }

    /// Gives the computer the other side or, if it has none, the side to move.
    pub fn swap_sides(&mut self) -> String {
        self.seat_computer(Some(self.resigner()))
    }

    pub fn player(&self, side: Side) -> String {
        match self.computer {
            Some(computer) if computer == side => format!("{COMPUTER} ({})", self.level),
            Some(_) => "You".into(),
            None => String::new(),
        }
    }

    /// Saves the game, with the findings of a review of it, and says so.
    pub fn save(&mut self, path: &Path, review: Option<&Review<P>>) -> anyhow::Result<String> {
        let is_archive =
            path.is_file() && files::open(path).is_ok_and(|mut games| games.nth(1).is_some());
        ensure!(!is_archive, "{} holds several games, which would be lost", files::name(path));
        let mut record = self.record()?;
        if let Some(review) = review {
            review.annotate(&mut record)?;
        }
        files::save(path, &record)?;
        (self.file, self.saved_moves) = (Some(path.to_owned()), self.game.moves().to_vec());
        Ok(format!("Saved to {}.", files::name(path)))
    }

    fn record(&self) -> anyhow::Result<Record<P>> {
        let mut record = Record::new(&self.game);
        if let Some(loaded) = &self.loaded {
            let is_unchanged = loaded.moves().eq(record.moves());
            if is_unchanged && (self.resigned.is_some() || resigned(loaded).is_none()) {
                record = loaded.clone();
            } else {
                for (name, value) in loaded.tags() {
                    if !["Result", "Termination", "PlyCount", "Rules", "Variant"].contains(&name) {
                        record = record.with_tag(name, value)?;
                    }
                }
            }
        }
        for side in [P::FIRST_TO_MOVE, !P::FIRST_TO_MOVE] {
            let (tag, is_computer) = (side.to_string(), self.computer == Some(side));
            if record.tag(&tag).is_none_or(|name| [PLAYER, COMPUTER].contains(&name)) {
                record = record.with_tag(&tag, if is_computer { COMPUTER } else { PLAYER })?;
            }
            record = record
                .with_tag(&format!("{side}Type"), if is_computer { "program" } else { "human" })?;
        }
        if self.computer.is_some() {
            record = record.with_tag("Level", &self.level.to_string())?;
        }
        Ok(if self.outcome().is_some() { record.with_result(self.outcome()) } else { record })
    }
}

fn resigned<P: Kind>(record: &Record<P>) -> Option<Side> {
    let result = record.result().filter(|result| result.reason() == Reason::Resignation)?;
    result.winner().map(Side::opponent)
}

fn listed<M: ToString>(moves: &[M]) -> String {
    moves.iter().map(M::to_string).collect::<Vec<_>>().join(" and ")
}

/// An error with its causes, as a sentence.
pub fn sentence(error: impl Into<anyhow::Error>) -> String {
    let text = printable(&format!("{:#}", error.into()));
    // A square's name keeps its small letter.
    let starts_with_square = text.chars().nth(1).is_some_and(|second| second.is_ascii_digit());
    let mut letters = text.chars();
    let first = letters
        .next()
        .map(|first| if starts_with_square { first } else { first.to_ascii_uppercase() });
    first.into_iter().chain(letters).chain(['.']).collect()
}
