//! A batch of games.

use std::sync::atomic::{AtomicUsize, Ordering};

use board_core::{Action, Key, Rng};
use board_host::cpu::with_bit_instructions;

use crate::{
    Buffers, EnvError, Learnable, Settings, State, Stop,
    buffers::{check_length, observation_bytes},
    episode::{Course, Episode, Feedback},
    history::History,
    workers::Workers,
};

/// The games that a thread takes at a time. An engine's move is work enough for one alone.
const GAMES_A_JOB: usize = 128;
const CHECKS_A_JOB: usize = 512;

/// How far ahead the masks are fetched, which are too sparse for the CPU to do so by itself.
const PREFETCH_GAMES: usize = 4;

/// A smaller batch is built without asking how much memory is free.
const SMALL_MIB: usize = 64;

// The streams of random numbers beside those of the games, which are numbered from 0.
const SPARE_STREAM: u64 = u64::MAX;
const ACTION_STREAM: u64 = u64::MAX - 1;

fn stream(seed: u64, number: u64) -> Rng {
    Rng::new(Key::of([seed, number]).get())
}

/// Games that are stepped together. [`Settings::build`] makes one.
///
/// What happens in a game depends on the seed, the game's index and its actions alone.
#[derive(Debug)]
pub struct Env<P: Learnable> {
    course: Course<P>,
    episodes: Vec<Episode<P>>,
    workers: Workers,
    action_rng: Rng,
}

impl<P: Learnable> Env<P> {
    pub(crate) fn new(mut settings: Settings<P>, games: usize) -> Result<Env<P>, EnvError> {
        if games == 0 {
            return Err(EnvError::NoGames);
        }
        let bytes_a_game = size_of::<Episode<P>>() + observation_bytes::<P>() + P::ACTIONS;
        let mib = games.saturating_mul(bytes_a_game) >> 20;
        let is_too_large =
            mib > SMALL_MIB && board_host::available_mib().is_some_and(|free| mib > free);
        let mut episodes = Vec::new();
        if is_too_large || episodes.try_reserve_exact(games).is_err() {
            return Err(EnvError::OutOfMemory(games));
        }
        let workers = Workers::new(settings.threads)?;
        let has_engine = settings.has_engine();
        let starts: Vec<_> =
            settings.starts.drain(..).map(|it| History::new(&it, has_engine)).collect();
        episodes.resize(games, Episode::new(starts[0].clone(), Rng::new(0)));

        let seed = settings.seed;
        let course = Course { settings, starts, spare: None };
        let mut env = Env { course, episodes, workers, action_rng: Rng::new(0) };
        env.reseed(seed);
        Ok(env)
    }

    /// The number of games.
    pub fn games(&self) -> usize {
        self.episodes.len()
    }

    /// The state of the game at `index`, which its observation shows; `None` past the last game.
    pub fn state(&self, index: usize) -> Option<&State<P>> {
        Some(&self.episodes.get(index)?.history.state)
    }

    /// The state in which the last step ended the game at `index`; `None` if it did not. A truncated
    /// game's has no outcome.
    pub fn final_state(&self, index: usize) -> Option<&State<P>> {
        self.episodes.get(index)?.final_state()
    }

    /// Starts the random numbers again. After a [`reset`](Self::reset), the games are those of a
    /// new environment with this seed.
    pub fn reseed(&mut self, seed: u64) {
        self.course.settings.seed = seed;
        self.action_rng = stream(seed, ACTION_STREAM);
        for (episode, number) in self.episodes.iter_mut().zip(0..) {
            episode.rng = stream(seed, number);
        }
    }

    /// A random legal action for each game, or action 0 for one that is over. They follow from the
    /// seed too, and take nothing from the games' own random numbers.
    pub fn random_actions(&mut self) -> Vec<Action> {
        let choose = |episode: &Episode<P>| {
            let position = episode.history.state.position();
            let mv = position.random_move(&mut self.action_rng);
            mv.map_or(Action::new(0), |mv| position.action_for(mv))
        };
        self.episodes.iter().map(choose).collect()
    }

    /// Starts every game anew. The rewards are 0, and the flags false.
    ///
    /// # Errors
    /// A buffer of the wrong length, or settings under which the caller never gets to move.
    pub fn reset(&mut self, buffers: Buffers<'_>) -> Result<(), EnvError> {
        self.reset_with(buffers, &Stop::new())
    }

    /// Like [`reset`](Self::reset), but `stop` ends an engine's thinking.
    ///
    /// # Errors
    /// Those of [`reset`](Self::reset), and [`EnvError::Stopped`], after which the buffers hold
    /// nothing of use.
    pub fn reset_with(&mut self, buffers: Buffers<'_>, stop: &Stop) -> Result<(), EnvError> {
        buffers.check::<P>(self.games())?;
        let rng = stream(self.course.settings.seed, SPARE_STREAM);
        let mut trial = Episode::new(self.course.starts[0].clone(), rng);
        if !trial.find_start(&self.course, stop) {
            return Err(if stop.is_stopped() { EnvError::Stopped } else { EnvError::NoStart });
        }
        let earlier_spare = self.course.spare.replace(trial.history);
        let advanced = self.advance(buffers, stop, Episode::reset);
        advanced.inspect_err(|_| self.course.spare = earlier_spare)
    }

    /// Plays one action in each game, and any opponent's reply.
    ///
    /// # Errors
    /// The first illegal action, a wrong length, or no reset so far. Neither a game nor a buffer
    /// has then changed.
    pub fn step(&mut self, actions: &[Action], buffers: Buffers<'_>) -> Result<(), EnvError> {
        self.step_with(actions, buffers, &Stop::new())
    }

    /// Like [`step`](Self::step), but `stop` ends an engine's thinking.
    ///
    /// # Errors
    /// Those of [`step`](Self::step), and [`EnvError::Stopped`], after which no game has changed
    /// but the buffers hold nothing of use.
    pub fn step_with(
        &mut self,
        actions: &[Action],
        buffers: Buffers<'_>,
        stop: &Stop,
    ) -> Result<(), EnvError> {
        if self.course.spare.is_none() {
            return Err(EnvError::NotReset);
        }
        check_length("actions", actions.len(), self.games())?;
        buffers.check::<P>(self.games())?;
        self.choose(actions)?;
        self.advance(
            buffers,
            stop,
            #[inline(always)]
            |episode, course, stop| episode.step(course, stop),
        )
    }

    /// Checks every action before any is played.
    fn choose(&mut self, actions: &[Action]) -> Result<(), EnvError> {
        let autoreset = self.course.settings.autoreset;
        let first_illegal = AtomicUsize::new(usize::MAX);
        let jobs = self.episodes.chunks_mut(CHECKS_A_JOB).zip(actions.chunks(CHECKS_A_JOB));
        self.workers.for_each(jobs.enumerate(), |(job, (episodes, actions))| {
            let mut games = episodes.iter_mut().zip(actions);
            if let Some(index) = games.position(|(it, &action)| !it.choose(action, autoreset)) {
                first_illegal.fetch_min(job * CHECKS_A_JOB + index, Ordering::Relaxed);
            }
        });

        let game = first_illegal.into_inner();
        let Some(State { position, .. }) = self.state(game) else { return Ok(()) };
        let action = actions[game].index();
        match position.move_for(actions[game]) {
            Err(cause) if action < P::ACTIONS => {
                Err(EnvError::Illegal { game, action, fen: position.to_string(), cause })
            }
            _ => Err(EnvError::OutOfRange { game, action, last: P::ACTIONS - 1 }),
        }
    }

    /// Makes `change` to each game and writes what comes of it, or else changes none.
    fn advance(
        &mut self,
        buffers: Buffers<'_>,
        stop: &Stop,
        change: impl Fn(&mut Episode<P>, &Course<P>, &Stop) -> Feedback + Sync,
    ) -> Result<(), EnvError> {
        let course = &self.course;
        let has_engine = course.settings.has_engine();
        // Beside an engine's moves, a copy of the games costs next to nothing.
        let before = has_engine.then(|| self.episodes.clone());
        let never = Stop::new();
        let stop = if has_engine { stop } else { &never };
        let games_a_job = if has_engine { 1 } else { GAMES_A_JOB };

        let jobs = self.episodes.chunks_mut(games_a_job).zip(buffers.chunks::<P>(games_a_job));
        self.workers.for_each(jobs, |(episodes, buffers)| {
            if stop.is_stopped() {
                return;
            }
            with_bit_instructions(
                #[inline(always)]
                || {
                    advance_run(
                        episodes,
                        buffers,
                        #[inline(always)]
                        |episode| change(episode, course, stop),
                    )
                },
            );
        });

        let Some(before) = before.filter(|_| stop.is_stopped()) else { return Ok(()) };
        self.episodes = before;
        Err(EnvError::Stopped)
    }
}

/// Each kind of work has a pass of its own, so that the moves do not wait behind writes that miss
/// the cache.
#[inline(always)]
fn advance_run<P: Learnable>(
    episodes: &mut [Episode<P>],
    buffers: Buffers<'_>,
    change: impl Fn(&mut Episode<P>) -> Feedback,
) {
    let Buffers { observations, masks, dirty_blocks, rewards, terminated, truncated } = buffers;

    for (index, episode) in episodes.iter_mut().enumerate() {
        let feedback = change(episode);
        rewards[index] = feedback.reward;
        terminated[index] = feedback.is_terminated;
        truncated[index] = feedback.is_truncated;
    }
    let observations = observations.as_chunks_mut().0.chunks_exact_mut(P::PLANES.len());
    for (episode, planes) in episodes.iter().zip(observations) {
        episode.history.state.write_planes(planes);
    }
    for (index, episode) in episodes.iter().enumerate() {
        let ahead = index + PREFETCH_GAMES;
        if let Some(dirty) = dirty_blocks.get(ahead) {
            P::prefetch_mask(&masks[ahead * P::ACTIONS..], *dirty);
        }
        let mask = &mut masks[index * P::ACTIONS..][..P::ACTIONS];
        dirty_blocks[index] = episode.history.state.update_mask(mask, dirty_blocks[index]);
    }
}
