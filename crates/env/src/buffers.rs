//! Where a step writes.

use crate::{Env, EnvError, Learnable, Plane};

/// The caller's memory for one step, each part in the order of the games.
#[derive(Debug)]
pub struct Buffers<'a> {
    /// The [`Learnable::PLANES`] of each game, 64 bytes a plane.
    pub observations: &'a mut [u8],
    /// [`Board::ACTIONS`](board_core::Board::ACTIONS) bytes a game: 1 at each legal action. Leave it
    /// empty if [`Env::legal_actions`] is all that you need.
    pub masks: &'a mut [u8],
    /// For the side that took the action: 1 for a win and -1 for a loss, and any shaping.
    pub rewards: &'a mut [f32],
    /// Whether the rules have ended the game.
    pub terminated: &'a mut [bool],
    /// Whether the game was cut off at [`with_max_plies`](crate::Settings::with_max_plies).
    pub truncated: &'a mut [bool],
}

pub(crate) const fn observation_bytes<P: Learnable>() -> usize {
    P::PLANES.len() * size_of::<Plane>()
}

pub(crate) fn check_length(
    name: &'static str,
    found: usize,
    expected: usize,
) -> Result<(), EnvError> {
    if found == expected { Ok(()) } else { Err(EnvError::Length { name, expected, found }) }
}

impl<'a> Buffers<'a> {
    pub(crate) fn check<P: Learnable>(&self, games: usize) -> Result<(), EnvError> {
        check_length("observations", self.observations.len(), games * observation_bytes::<P>())?;
        if !self.masks.is_empty() {
            check_length("masks", self.masks.len(), games * P::ACTIONS)?;
        }
        check_length("rewards", self.rewards.len(), games)?;
        check_length("terminated", self.terminated.len(), games)?;
        check_length("truncated", self.truncated.len(), games)
    }

    /// The buffers of each run of `games` games.
    pub(crate) fn chunks<P: Learnable>(self, games: usize) -> impl Iterator<Item = Buffers<'a>> {
        let mut observations = self.observations.chunks_mut(games * observation_bytes::<P>());
        let mut masks = self.masks.chunks_mut(games * P::ACTIONS);
        let mut terminated = self.terminated.chunks_mut(games);
        let mut truncated = self.truncated.chunks_mut(games);
        self.rewards.chunks_mut(games).map_while(move |rewards| {
            Some(Buffers {
                observations: observations.next()?,
                masks: masks.next().unwrap_or_default(),
                rewards,
                terminated: terminated.next()?,
                truncated: truncated.next()?,
            })
        })
    }
}

/// Memory for [`Buffers`], for a caller that has none of its own.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are those of `Buffers`")]
pub struct Storage {
    pub observations: Vec<u8>,
    pub masks: Vec<u8>,
    pub rewards: Vec<f32>,
    pub terminated: Vec<bool>,
    pub truncated: Vec<bool>,
}

impl Storage {
    /// Room for the games of `env`.
    pub fn new<P: Learnable>(env: &Env<P>) -> Storage {
        let games = env.games();
        Storage {
            observations: vec![0; games * observation_bytes::<P>()],
            masks: vec![0; games * P::ACTIONS],
            rewards: vec![0.0; games],
            terminated: vec![false; games],
            truncated: vec![false; games],
        }
    }

    /// Lends the memory to a step.
    pub fn buffers(&mut self) -> Buffers<'_> {
        let Storage { observations, masks, rewards, terminated, truncated } = self;
        Buffers { observations, masks, rewards, terminated, truncated }
    }
}
