//! What an observation is made from.

use board_core::{Action, Game, MoveError, Outcome, Side, Verdict};

use crate::{EnvError, Learnable, Plane};

/// A position, with the counters of the draw rules. A draw that can be claimed has ended the game.
///
/// ```
/// use board_env::{Learnable, State, board_core::{Checkers, Notation}};
///
/// let game = Checkers::new_game(Some("B:WK32:BK1:H30"), "")?;
/// let mut planes = vec![[0; 64]; Checkers::PLANES.len()];
/// State::of(&game).write_planes(&mut planes);
/// assert_eq!((Checkers::PLANES[5], planes[5]), ("quiet_plies", [30; 64]));
/// # Ok::<(), board_env::board_core::StartError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State<P> {
    pub(crate) position: P,
    pub(crate) quiet_plies: u16,
    pub(crate) repetitions: u16,
    pub(crate) outcome: Option<Outcome>,
}

impl<P: Learnable> State<P> {
    /// The state of `game` now.
    pub fn of(game: &Game<P>) -> State<P> {
        let rules = game.draw_rules();
        let within = |count: usize, most: Option<u16>| count.min(most.unwrap_or(0).into()) as u16;
        let most_repetitions = rules.repetitions().map(|count| count - 1);
        State {
            position: *game.position(),
            quiet_plies: within(game.quiet_plies() as usize, rules.quiet_plies()),
            repetitions: within(game.occurrences() - 1, most_repetitions),
            outcome: game.outcome(),
        }
    }

    /// The position.
    #[inline(always)]
    pub fn position(&self) -> &P {
        &self.position
    }

    /// The plies since the last irreversible move; 0 if no rule counts them.
    #[inline(always)]
    pub fn quiet_plies(&self) -> u16 {
        self.quiet_plies
    }

    /// How often the position has come up before; 0 if no rule counts that.
    #[inline(always)]
    pub fn repetitions(&self) -> u16 {
        self.repetitions
    }

    /// How the game has ended, if it has.
    #[inline(always)]
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// 1 if `side` has won, -1 if it has lost, and otherwise 0.
    #[inline(always)]
    pub fn result_for(&self, side: Side) -> f32 {
        match self.outcome.map(|outcome| outcome.verdict(side)) {
            Some(Verdict::Win) => 1.0,
            Some(Verdict::Loss) => -1.0,
            Some(Verdict::Draw) | None => 0.0,
        }
    }

    /// Writes the observation, from the side to move.
    ///
    /// # Panics
    /// If `planes` is not as long as [`Learnable::PLANES`].
    #[inline(always)]
    pub fn write_planes(&self, planes: &mut [Plane]) {
        P::write_planes(self, planes);
    }

    /// Writes 1 at each legal action, and 0 at the rest. A game that has ended has none.
    ///
    /// # Panics
    /// If `mask` is shorter than [`Board::ACTIONS`](board_core::Board::ACTIONS).
    #[inline(always)]
    pub fn write_mask(&self, mask: &mut [u8]) {
        mask.fill(0);
        if self.outcome.is_none() {
            self.position.for_each_move(|mv| mask[self.position.action_for(mv).index()] = 1);
        }
    }

    /// The move of `action`, if the mask allows it.
    #[inline(always)]
    pub(crate) fn legal_move(&self, action: Action) -> Option<P::Move> {
        self.position
            .decode(action)
            .filter(|&mv| self.outcome.is_none() && self.position.is_legal(mv))
    }

    /// Why `action` is not legal here, in the game at index `game`.
    #[cold]
    pub(crate) fn refusal(&self, game: usize, action: Action) -> EnvError {
        let cause = self.outcome.map(MoveError::GameOver).or(self.position.move_for(action).err());
        match (cause, action.index()) {
            (Some(cause), action) if action < P::ACTIONS => {
                EnvError::Illegal { game, action, fen: self.position.to_string(), cause }
            }
            (_, action) => EnvError::OutOfRange { game, action, last: P::ACTIONS - 1 },
        }
    }
}
