//! What the players have asked for, and how a game starts from that.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use board_core::{Board, GameKind, Key, Side};
use board_pdn::GoodGame;
use board_play::{
    AnySession, Level, Seat, Seats, TableGame, TimeControl, Words, draw_lots, say, teaching,
};

use super::{keeper::Interrupted, library::Library, puzzles::PuzzleChoice};
use crate::files;

/// The side that the person at the keyboard plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum SideChoice {
    White,
    /// Also called Red in checkers
    #[value(alias = "red")]
    Black,
    /// Black in checkers, White in Ugolki
    First,
    /// White in checkers, Black in Ugolki
    Second,
    /// Draw lots
    #[value(alias = "lots")]
    Random,
}

/// The choices for the next game. What is left open comes from a saved game, or is the default.
#[derive(Clone, Copy, Debug)]
pub struct Preferences {
    pub words: Words,
    pub two_players: bool,
    pub side: Option<SideChoice>,
    pub level: Option<Level>,
    pub clock: Option<TimeControl>,
    /// Whether a new game begins with a ballot, where it has any.
    pub draws_ballot: bool,
    pub teaching: Option<bool>,
    pub is_by_line: bool,
    pub seed: u64,
    pub text: files::TextArgs,
}

/// A game that is ready to be played.
pub struct Start {
    pub session: AnySession,
    pub seating: Seating,
}

/// What a game at this keyboard has beyond its session.
pub struct Seating {
    /// The level of the computer, also while it has no seat.
    pub level: Level,
    /// The side at the bottom of the board.
    pub bottom: Side,
    /// The seats that a finished game gets once it goes on.
    pub deferred: Option<Seats>,
    /// Whether teaching is on at the start.
    pub is_teaching: bool,
    /// What to tell the players at the start.
    pub greeting: String,
    pub purpose: Purpose,
}

/// What a game is opened for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Purpose {
    Playing,
    /// Going on with the interrupted game in this file.
    Resuming(PathBuf),
    /// Somebody else's game is first there to be read, from this ply or else at its end.
    Reading {
        is_from_list: bool,
        ply: Option<usize>,
    },
    Puzzles(PuzzleChoice),
}

/// What a file holds.
pub enum Opened {
    Game(Box<Start>),
    List(Library),
}

impl Preferences {
    pub fn start_listed(&mut self, library: &Library, index: usize) -> Option<Start> {
        let (session, greeting) = library.game(index, self.words)?;
        let mut start = self.start(session);
        start.seating.greeting = greeting;
        start.seating.purpose = Purpose::Reading { is_from_list: true, ply: None };
        Some(start)
    }

    /// Seats the players, and moves the seed on so that the next game is another.
    pub fn start(&mut self, mut session: AnySession) -> Start {
        session.set_seed(self.seed);
        self.seed = Key::of([self.seed, 1]).get();
        let is_finished = session.is_finished();
        if self.clock.is_some() && !is_finished {
            session.set_time_control(self.clock);
        }

        let recorded = session.recorded_seats();
        let recorded_level = recorded.and_then(|seats| seats[!seats.lone_person()?].level());
        let level = self.level.or(recorded_level).unwrap_or(Level::Normal);
        let is_two_players =
            self.two_players || (self.side.is_none() && recorded == Some(Seats::PEOPLE));
        let opener = board_core::for_game!(session.kind(), P => P::FIRST_TO_MOVE);
        let bottom = match self.side {
            None if is_two_players => opener,
            None => recorded.and_then(Seats::lone_person).unwrap_or(session.side_to_move()),
            Some(SideChoice::White) => Side::White,
            Some(SideChoice::Black) => Side::Black,
            Some(SideChoice::First) => opener,
            Some(SideChoice::Second) => !opener,
            Some(SideChoice::Random) => draw_lots(session.seed()),
        };
        let opponent = if is_two_players { Seat::Person } else { Seat::Computer(level) };
        let seats = Seats::PEOPLE.with(!bottom, opponent);
        if !is_finished {
            session.set_seats(seats);
        }

        let greeting = match self.side == Some(SideChoice::Random) {
            true if is_two_players => say!(self.words, "lots-give-left", side = bottom),
            true => say!(self.words, "lots-give-you", side = bottom),
            false => String::new(),
        };
        let is_teaching = self.teaches(opponent);
        Start {
            session,
            seating: Seating {
                level,
                bottom,
                deferred: is_finished.then_some(seats),
                is_teaching,
                greeting,
                purpose: Purpose::Playing,
            },
        }
    }

    /// Starts a game from its usual position, or from a ballot.
    pub fn start_new(&mut self, kind: GameKind, rules: &str) -> anyhow::Result<Start> {
        let mut session = AnySession::new(kind, None, rules)?;
        let ballot = board_core::for_game!(kind, P => P::openings().and_then(|it| it.draw_ballot(self.seed)));
        let Some(ballot) = ballot.filter(|_| self.draws_ballot) else {
            return Ok(self.start(session));
        };
        for mv in ballot.moves().split(' ') {
            session.play_text(session.side_to_move(), mv)?;
        }
        let moves = self.words.notation(ballot.moves());
        let drawn =
            say!(self.words, "ballot-drawn", number = usize::from(ballot.number()), moves = moves);
        Ok(self.start(session).greeting_first(drawn))
    }

    pub fn start_puzzles(&mut self, kind: GameKind, choice: PuzzleChoice) -> anyhow::Result<Start> {
        let mut start = self.start(AnySession::new(kind, None, "")?);
        start.seating.purpose = Purpose::Puzzles(choice);
        Ok(start)
    }

    pub fn teaches(&self, opponent: Seat) -> bool {
        // A warning holds a move back, which a script for the level `easy` does not expect.
        let may_be_script = self.is_by_line && opponent == Seat::Computer(Level::Easy);
        self.teaching.unwrap_or(teaching::is_usual_against(opponent) && !may_be_script)
    }

    /// Goes on with a game as it was, whatever the flags ask of a new one.
    pub fn resume(&self, game: Interrupted) -> Start {
        let mut unchosen =
            Preferences { two_players: false, side: None, level: None, clock: None, ..*self };
        let mut start = unchosen.start(game.session).greeting_first(say!(self.words, "resumed"));
        start.seating.purpose = Purpose::Resuming(game.path);
        start
    }

    /// One game of a file.
    pub fn load(&mut self, path: &Path, number: NonZeroUsize) -> anyhow::Result<Start> {
        self.check_is_file(path)?;
        let (entry, has_others) = self.text.nth_game(path, number)?;
        Ok(self.start_loaded(entry, path, has_others))
    }

    /// The game of a file, or the list of its games.
    pub fn open(&mut self, path: &Path) -> anyhow::Result<Opened> {
        self.check_is_file(path)?;
        let mut entries = self.text.open(path)?.peekable();
        let none = || files::FileError::NoGame { name: files::name(path), number: 1, count: 0 };
        let first = entries.next().ok_or_else(none)?;
        if entries.peek().is_some() {
            return Library::read(path, [first].into_iter().chain(entries)).map(Opened::List);
        }
        let entry = first.with_context(|| files::cannot_read(path))?;
        Ok(Opened::Game(self.start_loaded(entry, path, false).into()))
    }

    pub fn check_is_file(&self, path: &Path) -> anyhow::Result<()> {
        ensure!(path != Path::new("-"), say!(self.words, "stdin-is-for-moves"));
        Ok(())
    }

    fn start_loaded(&mut self, entry: GoodGame, path: &Path, has_others: bool) -> Start {
        let words = self.words;
        let file = files::name(path);
        let mut greeting = vec![match has_others {
            true => say!(words, "loaded-one-of-several", number = entry.number(), file = file),
            false => say!(words, "loaded", file = file),
        }];
        greeting.extend(entry.warnings().iter().map(|warning| words.phrase(warning)));

        let session = AnySession::from_record(&entry.into_record());
        let is_others_game = session.is_finished() && session.recorded_seats().is_none();
        let mut start = self.start(session).greeting_first(greeting.join(" "));
        if is_others_game {
            start.seating.purpose = Purpose::Reading { is_from_list: false, ply: None };
        }
        start
    }
}

impl Start {
    pub fn greeting_first(mut self, text: String) -> Start {
        self.seating.greeting = format!("{text} {}", self.seating.greeting).trim_end().to_owned();
        self
    }
}
