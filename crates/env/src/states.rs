//! Games that the caller copies and steps, as a tree search does.

use board_core::{Action, Game};
use board_host::cpu::with_bit_instructions;

use crate::{
    EnvError, Learnable, LegalActions, Lister, State, actions::RUN, buffers::check_length,
    history::History,
};

/// A list of games, each with as much of its past as the draw rules need. None starts again.
///
/// ```
/// use board_env::{States, board_core::{Checkers, Game}};
///
/// let root = States::of(&[Game::new(Checkers::START)]);
/// let legal = root.legal_actions();
/// let actions: Vec<_> = legal.iter().flatten().copied().map(Some).collect();
/// let mut children = root.gather(&[0; 7])?;
/// children.apply(&actions)?;
/// assert!(children.iter().all(|child| child.outcome().is_none()));
/// # Ok::<(), board_env::EnvError>(())
/// ```
#[derive(Clone, Debug)]
pub struct States<P: Learnable>(pub(crate) Vec<History<P>>);

impl<P: Learnable> States<P> {
    /// The current states of `games`.
    pub fn of(games: &[Game<P>]) -> States<P> {
        States(games.iter().map(|game| History::new(game, false)).collect())
    }

    /// The number of games.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each game's state.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &State<P>> {
        self.0.iter().map(|history| &history.state)
    }

    /// Each game, from its last irreversible move on.
    pub fn games(&self) -> impl ExactSizeIterator<Item = Game<P>> {
        self.0.iter().map(History::game)
    }

    /// Copies of the games at `indices`.
    ///
    /// # Errors
    /// An index past the last game.
    pub fn gather(&self, indices: &[usize]) -> Result<States<P>, EnvError> {
        self.check(indices)?;
        Ok(States(indices.iter().map(|&index| self.0[index].clone()).collect()))
    }

    /// Copies each game of `source` to its place in `indices`.
    ///
    /// # Errors
    /// An index past the last game, or not one for each of `source`. Nothing has then changed.
    pub fn scatter(&mut self, indices: &[usize], source: &States<P>) -> Result<(), EnvError> {
        check_length("indices", indices.len(), source.len())?;
        self.check(indices)?;
        indices.iter().zip(&source.0).for_each(|(&index, game)| self.0[index].restart(game));
        Ok(())
    }

    /// Plays one action in each game, but for those that are given `None`.
    ///
    /// # Errors
    /// A wrong length, or the first action that is illegal, as any is in a game that has ended.
    /// Nothing has then changed.
    pub fn apply(&mut self, actions: &[Option<Action>]) -> Result<(), EnvError> {
        check_length("actions", actions.len(), self.len())?;
        with_bit_instructions(
            #[inline(always)]
            || {
                let mut moves = Vec::with_capacity(actions.len());
                for (game, (state, action)) in self.iter().zip(actions).enumerate() {
                    let legal = |action| {
                        state.legal_move(action).ok_or_else(|| state.refusal(game, action))
                    };
                    moves.push(action.map(legal).transpose()?);
                }
                for (history, mv) in self.0.iter_mut().zip(moves) {
                    if let Some(mv) = mv {
                        history.play(mv);
                    }
                }
                Ok(())
            },
        )
    }

    /// Each game's legal actions.
    pub fn legal_actions(&self) -> LegalActions {
        let (mut lister, mut lists) = (Lister::new(), LegalActions::default());
        let states: Vec<&State<P>> = self.iter().collect();
        states.chunks(RUN).for_each(|states| P::list_actions(&mut lister, states, &mut lists));
        lists
    }

    fn check(&self, indices: &[usize]) -> Result<(), EnvError> {
        let stray = indices.iter().find(|&&index| index >= self.len());
        stray.map_or(Ok(()), |&index| Err(EnvError::NoSuchGame { index, games: self.len() }))
    }
}
