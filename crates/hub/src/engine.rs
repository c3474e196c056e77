//! What the server asks of an engine.

use board_core::{Game, Position};
use search::{Engine, Evaluator, Limits, Report, Stop};

/// A change to one of an engine's parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parameter<'a> {
    /// The number of search threads.
    Threads(usize),
    /// The size of the table, in MiB.
    Hash(usize),
    /// Whether to play from the book.
    Book(bool),
    /// The folder of the databases, or none.
    Endgames(Option<&'a str>),
}

/// How an engine came by its move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice<M> {
    /// From a book.
    Book(M),
    /// By a search.
    Search(Report<M>),
}

/// An engine that a [`Server`](crate::Server) can drive. Any [`Engine`] is one.
pub trait HubEngine<P: Position> {
    /// What its search judges positions with.
    type Evaluator: Evaluator<P>;

    /// Its search, for `go analyze` and `go ponder`.
    fn searcher(&mut self) -> &mut Engine<P, Self::Evaluator>;

    /// Whether it plays from its book; `None` if it can have none.
    fn book(&self) -> Option<bool> {
        None
    }

    /// The folder of its databases, which is empty for none; `None` if it can have none.
    fn endgames(&self) -> Option<String> {
        None
    }

    /// Changes a parameter, or does nothing if it has no such parameter.
    ///
    /// # Errors
    /// Why the value is refused, for the client to read.
    fn set(&mut self, parameter: Parameter<'_>) -> Result<(), String>;

    /// Its move for `go think`.
    fn think(
        &mut self,
        game: &Game<P>,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&Report<P::Move>),
    ) -> Choice<P::Move> {
        Choice::Search(self.searcher().search_with(game, limits, stop, progress))
    }
}

impl<P: Position, E: Evaluator<P>> HubEngine<P> for Engine<P, E> {
    type Evaluator = E;

    fn searcher(&mut self) -> &mut Engine<P, E> {
        self
    }

    fn set(&mut self, parameter: Parameter<'_>) -> Result<(), String> {
        let changed = match parameter {
            Parameter::Threads(threads) => self.set_threads(threads),
            Parameter::Hash(mib) => self.set_table_mib(mib),
            Parameter::Book(_) | Parameter::Endgames(_) => Ok(()),
        };
        changed.map_err(|error| error.to_string())
    }
}
