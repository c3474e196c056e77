//! A batch of games.

mod policy;

use std::sync::{
    Mutex, PoisonError,
    atomic::{AtomicUsize, Ordering},
};

use board_core::Action;
use board_host::cpu::with_bit_instructions;

use crate::{
    Buffers, EnvError, Learnable, LegalActions, Lister, Settings, Snapshot, State, States, Stop,
    actions::RUN,
    buffers::{check_length, observation_bytes},
    dice::Dice,
    episode::{Course, Episode, Plan},
    history::History,
    workers::Workers,
};

const CHECKS_A_JOB: usize = 512;

/// A smaller batch is built without asking how much memory is free.
const SMALL_MIB: usize = 64;

const SPARE_STREAM: u64 = u64::MAX;
const ACTION_STREAM: u64 = u64::MAX - 1;

/// Games that are stepped together. [`Settings::build`] makes one.
///
/// What happens in a game depends on the seed, the game's index and its actions alone.
#[derive(Debug)]
pub struct Env<P: Learnable> {
    course: Course<P>,
    episodes: Vec<Episode<P>>,
    workers: Workers,
    action_dice: Dice,
    /// Those of each run of games that a thread takes at a time.
    legal: Vec<LegalActions>,
    spare_listers: Mutex<Vec<Lister<P>>>,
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
        episodes.resize(games, Episode::new(starts[0].clone(), Dice(0)));

        let seed = settings.seed;
        let course = Course { settings, starts, spare: None };
        let (legal, spare_listers) = (Vec::new(), Mutex::default());
        let mut env = Env { course, episodes, workers, action_dice: Dice(0), legal, spare_listers };
        env.list_actions();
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
        self.action_dice = Dice::new(seed, ACTION_STREAM);
        for (episode, number) in self.episodes.iter_mut().zip(0..) {
            episode.dice = Dice::new(seed, number);
        }
    }

    /// A copy of the games as they stand, from which a tree search can start.
    pub fn states(&self) -> States<P> {
        States(self.episodes.iter().map(|episode| episode.history.shortened()).collect())
    }

    /// All that an environment with the same settings needs to go on as this one will.
    pub fn snapshot(&self) -> Snapshot<P> {
        let Course { settings, spare, .. } = &self.course;
        Snapshot {
            seed: settings.seed,
            random_state: self.action_dice.0,
            spare_start: spare.as_ref().map(History::game),
            games: self.episodes.iter().map(|it| it.snapshot(settings.autoreset)).collect(),
        }
    }

    /// Goes on from `snapshot`.
    ///
    /// # Errors
    /// One of another number of games.
    pub fn restore(&mut self, snapshot: &Snapshot<P>) -> Result<(), EnvError> {
        check_length("the snapshot", snapshot.games.len(), self.games())?;
        let has_engine = self.course.settings.has_engine();
        self.course.settings.seed = snapshot.seed;
        self.course.spare = snapshot.spare_start.as_ref().map(|it| History::new(it, has_engine));
        self.action_dice = Dice(snapshot.random_state);
        self.episodes = snapshot.games.iter().map(|it| Episode::restored(it, has_engine)).collect();
        self.list_actions();
        Ok(())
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
        let dice = Dice::new(self.course.settings.seed, SPARE_STREAM);
        let mut trial = Episode::new(self.course.starts[0].clone(), dice);
        if !trial.find_start(&self.course, stop) {
            return Err(if stop.is_stopped() { EnvError::Stopped } else { EnvError::NoStart });
        }
        let earlier_spare = self.course.spare.replace(trial.history);
        self.episodes.iter_mut().for_each(|episode| episode.plan = Plan::Restart);
        self.advance(buffers, stop).inspect_err(|_| self.course.spare = earlier_spare)
    }

    /// Like [`reset_with`](Self::reset_with), for the games at which `which` is true. The others
    /// stay as they are, and are shown again.
    ///
    /// # Errors
    /// A wrong length, a stop, or no reset of all the games so far.
    pub fn reset_only(
        &mut self,
        which: &[bool],
        buffers: Buffers<'_>,
        stop: &Stop,
    ) -> Result<(), EnvError> {
        if which.len() == self.games() && !which.contains(&false) {
            return self.reset_with(buffers, stop);
        }
        self.check("the mask of games", which.len(), &buffers)?;
        for (episode, &is_reset) in self.episodes.iter_mut().zip(which) {
            episode.plan = if is_reset { Plan::Restart } else { Plan::Stay };
        }
        self.advance(buffers, stop)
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
        self.check("actions", actions.len(), &buffers)?;
        self.plan(actions)?;
        self.advance(buffers, stop)
    }

    fn check(&self, name: &'static str, len: usize, buffers: &Buffers<'_>) -> Result<(), EnvError> {
        self.course.spare.as_ref().ok_or(EnvError::NotReset)?;
        check_length(name, len, self.games())?;
        buffers.check::<P>(self.games())
    }

    /// Checks every action before any is played.
    fn plan(&mut self, actions: &[Action]) -> Result<(), EnvError> {
        let settings = &self.course.settings;
        let first_refused = AtomicUsize::new(usize::MAX);
        let jobs = self.episodes.chunks_mut(CHECKS_A_JOB).zip(actions.chunks(CHECKS_A_JOB));
        self.workers.for_each(jobs.enumerate(), |(job, (episodes, actions))| {
            let mut games = episodes.iter_mut().zip(actions);
            if let Some(index) = games.position(|(it, &action)| !it.choose(action, settings)) {
                first_refused.fetch_min(job * CHECKS_A_JOB + index, Ordering::Relaxed);
            }
        });
        let game = first_refused.into_inner();
        match self.episodes.get(game) {
            None => Ok(()),
            Some(episode) if episode.is_waiting(settings.autoreset) => Err(EnvError::Ended(game)),
            Some(episode) => Err(episode.history.state.refusal(game, actions[game])),
        }
    }

    /// The games that a thread takes at a time. An engine's move is work enough for one alone.
    fn run_length(&self) -> usize {
        if self.course.settings.has_engine() { 1 } else { RUN }
    }

    fn list_actions(&mut self) {
        let (mut lister, runs) = (Lister::new(), self.episodes.chunks(self.run_length()));
        self.legal.resize(runs.len(), LegalActions::default());
        runs.zip(&mut self.legal).for_each(|(episodes, legal)| list(&mut lister, episodes, legal));
    }

    /// Carries out each game's plan and writes what comes of it, or else changes none.
    fn advance(&mut self, buffers: Buffers<'_>, stop: &Stop) -> Result<(), EnvError> {
        let (course, run) = (&self.course, self.run_length());
        let has_engine = course.settings.has_engine();
        // Beside an engine's moves, a copy of the games costs next to nothing.
        let before = has_engine.then(|| self.episodes.clone());
        let never = Stop::new();
        let stop = if has_engine { stop } else { &never };

        let listers = || self.spare_listers.lock().unwrap_or_else(PoisonError::into_inner);
        let jobs = self.episodes.chunks_mut(run).zip(&mut self.legal).zip(buffers.chunks::<P>(run));
        self.workers.for_each(jobs, |((episodes, legal), mut buffers)| {
            if stop.is_stopped() {
                return;
            }
            with_bit_instructions(
                #[inline(always)]
                || advance_run(episodes, &mut buffers, course, stop),
            );
            let mut lister = listers().pop().unwrap_or_else(Lister::new);
            list(&mut lister, episodes, legal);
            listers().push(lister);
            if !buffers.masks.is_empty() {
                legal.write_masks(buffers.masks);
            }
        });

        let Some(before) = before.filter(|_| stop.is_stopped()) else { return Ok(()) };
        self.episodes = before;
        self.list_actions();
        Err(EnvError::Stopped)
    }
}

fn list<P: Learnable>(lister: &mut Lister<P>, episodes: &[Episode<P>], legal: &mut LegalActions) {
    let states: Vec<&State<P>> = episodes.iter().map(|episode| &episode.history.state).collect();
    legal.clear();
    P::list_actions(lister, &states, legal);
}

/// Each kind of work has a pass of its own, so that the moves do not wait behind writes that miss
/// the cache.
#[inline(always)]
fn advance_run<P: Learnable>(
    episodes: &mut [Episode<P>],
    buffers: &mut Buffers<'_>,
    course: &Course<P>,
    stop: &Stop,
) {
    for (index, episode) in episodes.iter_mut().enumerate() {
        let feedback = episode.step(course, stop);
        buffers.rewards[index] = feedback.reward;
        buffers.terminated[index] = feedback.is_terminated;
        buffers.truncated[index] = feedback.is_truncated;
    }
    let observations = buffers.observations.as_chunks_mut().0.chunks_exact_mut(P::PLANES.len());
    for (episode, planes) in episodes.iter().zip(observations) {
        episode.history.state.write_planes(planes);
    }
}
