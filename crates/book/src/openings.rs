//! Recognising an opening by its positions.

use std::{
    collections::{HashMap, HashSet},
    fmt,
    sync::LazyLock,
};

use board_core::{Checkers, Game, Position, Rng};

use crate::{Ballot, ballot};

/// The traditional names, from startcheckers.com and from lists that go back to the Encyclopaedia
/// Britannica (1911) and Hoyle (1923).
const NAMES: &str = include_str!("names.tsv");

/// The named openings and the ballots of a game.
///
/// ```
/// use board_book::{Openings, board_core::{Checkers, Game}};
///
/// let mut game = Game::new(Checkers::START);
/// game.play_all("9-13 23-19 11-15")?;
/// let opening = Openings::checkers().identify(&game).unwrap();
/// assert_eq!(opening.to_string(), "Will o' the Wisp, ballot 127");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Openings<P> {
    names: HashMap<P, &'static str>,
    ballots: Vec<Ballot>,
    ballot_indices: HashMap<P, usize>,
    /// The positions on the way to the ballots that are not barred.
    balloted: HashSet<P>,
    /// No opening is longer, so a game's later positions need no look.
    plies: usize,
}

/// What a game's first moves are called: a name, a ballot or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    name: Option<&'static str>,
    ballot: Option<&'static Ballot>,
}

impl Openings<Checkers> {
    /// Those of American checkers.
    pub fn checkers() -> &'static Openings<Checkers> {
        static OPENINGS: LazyLock<Openings<Checkers>> = LazyLock::new(checkers);
        &OPENINGS
    }
}

fn checkers() -> Openings<Checkers> {
    let mut names = HashMap::new();
    let mut plies = 0;
    for (name, moves) in NAMES.lines().skip(1).filter_map(|row| row.split_once('\t')) {
        let game = after(moves);
        names.insert(*game.position(), name);
        plies = plies.max(game.moves().len());
    }
    let (ballots, positions): (Vec<Ballot>, Vec<Checkers>) = ballot::all().into_iter().unzip();
    let ballot_indices = positions.into_iter().zip(0..).collect();
    let openings = Openings { names, ballots, ballot_indices, balloted: HashSet::new(), plies };
    let balloted = openings.deck().flat_map(|ballot| after(ballot.moves()).positions().to_vec());
    Openings { balloted: balloted.collect(), ..openings }
}

fn after(moves: &str) -> Game<Checkers> {
    let mut game = Game::new(Checkers::START);
    game.play_all(moves).expect("the built-in lines are legal");
    game
}

impl<P: Position> Openings<P> {
    /// The last named position that `game` has passed through, and its ballot, in whatever order
    /// the moves came; `None` if it has neither.
    pub fn identify(&'static self, game: &Game<P>) -> Option<Opening> {
        let positions = || game.positions().iter().take(self.plies + 1);
        let name = positions().rev().find_map(|position| self.names.get(position)).copied();
        let index = positions().find_map(|position| self.ballot_indices.get(position));
        let ballot = index.map(|&index| &self.ballots[index]);
        (name.is_some() || ballot.is_some()).then_some(Opening { name, ballot })
    }

    /// All the ballots, the barred ones too, in the order of their numbers.
    pub fn ballots(&self) -> &[Ballot] {
        &self.ballots
    }

    /// The ballots that are not barred, from which tournaments draw.
    pub fn deck(&self) -> impl Iterator<Item = &Ballot> {
        self.ballots.iter().filter(|ballot| !ballot.is_barred())
    }

    /// Whether a tournament's ballot can bring `position` about, within its three moves.
    pub fn is_balloted(&self, position: &P) -> bool {
        self.balloted.contains(position)
    }

    /// A ballot that is not barred, each as likely as any other.
    pub fn draw_ballot(&self, seed: u64) -> Option<&Ballot> {
        self.deck().nth(Rng::new(seed).below(self.deck().count()))
    }
}

impl Opening {
    /// The traditional name.
    pub const fn name(&self) -> Option<&'static str> {
        self.name
    }

    /// The three-move ballot.
    pub const fn ballot(&self) -> Option<&'static Ballot> {
        self.ballot
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ballot = self.ballot.map(|ballot| {
            let status = if ballot.is_barred() { " (barred)" } else { "" };
            format!("ballot {}{status}", ballot.number())
        });
        let parts: Vec<&str> = self.name.into_iter().chain(ballot.as_deref()).collect();
        f.write_str(&parts.join(", "))
    }
}
