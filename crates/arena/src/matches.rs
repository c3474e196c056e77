//! A match: its settings, and the threads that play its games.

use std::{
    iter,
    sync::{
        Mutex, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use board_core::{Game, Key, Side};
use search::Stop;

use crate::{
    Ending, Entrant, MatchError, MatchGame, OpeningSet, PlayedGame, Slot, Sprt, SprtVerdict,
    Standing, TimeControl,
    played_game::Round,
    players::{POLL, Player},
    referee::Referee,
};

const MOST_PAIRS: usize = 1_000_000;
const MOST_JOBS: usize = 1024;
/// A game of this length, with a comment on each move, is within the limits of a PDN reader.
const MOST_PLIES: usize = 10_000;

/// A match between two entrants, who play each opening with both colours.
#[derive(Clone, Debug)]
pub struct Match<P: MatchGame> {
    entrants: [Entrant<P>; 2],
    rules: String,
    openings: OpeningSet<P>,
    pairs: Option<usize>,
    seed: u64,
    referee: Referee,
    sprt: Option<Sprt>,
    jobs: usize,
    stop: Stop,
}

/// The entrants, started, by their slots.
type Players<P> = [Option<Box<dyn Player<P>>>; 2];

impl<P: MatchGame> Match<P> {
    /// The default of [`with_grace`](Self::with_grace).
    pub const DEFAULT_GRACE: Duration = Duration::from_secs(1);
    /// The default of [`with_max_plies`](Self::with_max_plies).
    pub const DEFAULT_MAX_PLIES: usize = 1000;

    /// A match whose results are those of `first`.
    pub fn new(first: Entrant<P>, second: Entrant<P>) -> Match<P> {
        Match {
            entrants: [first, second],
            rules: String::new(),
            openings: OpeningSet::default(),
            pairs: None,
            seed: 1,
            referee: Referee {
                control: TimeControl::default(),
                grace: Self::DEFAULT_GRACE,
                max_plies: Self::DEFAULT_MAX_PLIES,
            },
            sprt: None,
            jobs: 1,
            stop: Stop::new(),
        }
    }

    /// Sets the rule options. Hub cannot carry them, so give a program the same in its command.
    #[must_use]
    pub fn with_rules(self, rules: &str) -> Match<P> {
        Match { rules: rules.into(), ..self }
    }

    /// Sets the openings.
    #[must_use]
    pub fn with_openings(self, openings: OpeningSet<P>) -> Match<P> {
        Match { openings, ..self }
    }

    /// Sets how many openings are played: by default all of a list, or 100 that are made up.
    #[must_use]
    pub fn with_pairs(self, pairs: usize) -> Match<P> {
        Match { pairs: Some(pairs), ..self }
    }

    /// Sets the seed, which chooses and orders the openings and varies the levels; 1 by default.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Match<P> {
        Match { seed, ..self }
    }

    /// Sets the time control.
    #[must_use]
    pub fn with_time_control(self, control: TimeControl) -> Match<P> {
        Match { referee: Referee { control, ..self.referee }, ..self }
    }

    /// Sets how far past a [`TimeControl::MoveTime`] a game is lost.
    #[must_use]
    pub fn with_grace(self, grace: Duration) -> Match<P> {
        Match { referee: Referee { grace, ..self.referee }, ..self }
    }

    /// Sets the length, with the opening, at which a game is left unfinished and counts as drawn.
    #[must_use]
    pub fn with_max_plies(self, max_plies: usize) -> Match<P> {
        Match { referee: Referee { max_plies, ..self.referee }, ..self }
    }

    /// Ends the match as soon as `sprt` is decided.
    #[must_use]
    pub fn with_sprt(self, sprt: Sprt) -> Match<P> {
        Match { sprt: Some(sprt), ..self }
    }

    /// Sets how many games are played at a time, each with players of its own; 1 by default.
    #[must_use]
    pub fn with_jobs(self, jobs: usize) -> Match<P> {
        Match { jobs, ..self }
    }

    /// Ends the match when `stop` is given. Games that are under way then count for nothing.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Match<P> {
        Match { stop, ..self }
    }

    /// Plays the match. `on_game` gets each game as it ends, with the standing that includes it.
    ///
    /// # Errors
    /// Settings or openings that cannot be used, or an entrant that cannot be started. One that has
    /// forfeited a game is started again, and random openings can run out, so an error can also come
    /// after some games.
    pub fn play(
        &self,
        mut on_game: impl FnMut(&PlayedGame<P>, &Standing),
    ) -> Result<Standing, MatchError> {
        self.check()?;
        let start = P::new_game(None, &self.rules)?;
        let may_repeat = self.referee.control.is_timed();
        let (pairs, openings) = self.openings.deal(start, self.pairs, may_repeat, self.seed)?;
        let games = openings.flat_map(|opening| {
            let again = opening.as_ref().ok().cloned();
            iter::once(opening).chain(again.map(Ok))
        });
        let schedule = Mutex::new((0..).map(Round).zip(games));
        let next = || schedule.lock().unwrap_or_else(PoisonError::into_inner).next();

        let halt = Stop::new();
        thread::scope(|scope| {
            // The threads must be told to end on every way out, a panic of `on_game` included.
            let _halting = StopOnDrop(&halt);
            let (sender, results) = mpsc::sync_channel(self.jobs);
            for _ in 0..self.jobs.min(2 * pairs) {
                let (sender, halt, next) = (sender.clone(), &halt, &next);
                let job = move || {
                    let mut players = [None, None];
                    while let Some((round, opening)) = next() {
                        let played = opening
                            .map_err(MatchError::from)
                            .and_then(|opening| self.play_game(round, opening, &mut players, halt));
                        let is_last = played.is_err();
                        let is_void = halt.is_stopped() || self.stop.is_stopped();
                        if is_void || sender.send(played).is_err() || is_last {
                            break;
                        }
                    }
                };
                let builder = thread::Builder::new().stack_size(board_host::STACK_BYTES);
                builder.spawn_scoped(scope, job).map_err(MatchError::Thread)?;
            }
            drop(sender);
            self.collect(&results, Standing::new(2 * pairs), &mut on_game)
        })
    }

    fn check(&self) -> Result<(), MatchError> {
        let settings = [
            ("the number of pairs", self.pairs.unwrap_or(1), MOST_PAIRS),
            ("the number of jobs", self.jobs, MOST_JOBS),
            ("the most plies of a game", self.referee.max_plies, MOST_PLIES),
        ];
        match settings.into_iter().find(|(_, value, most)| !(1..=*most).contains(value)) {
            Some((what, _, most)) => Err(MatchError::OutOfRange { what, most: most as u64 }),
            None => self.referee.control.check(),
        }
    }

    fn collect(
        &self,
        results: &Receiver<Result<PlayedGame<P>, MatchError>>,
        mut standing: Standing,
        on_game: &mut dyn FnMut(&PlayedGame<P>, &Standing),
    ) -> Result<Standing, MatchError> {
        while self.sprt.is_none_or(|it| it.verdict(standing.pairs()) == SprtVerdict::Undecided) {
            match results.recv_timeout(POLL) {
                Ok(game) => {
                    let game = game?;
                    standing.add(&game);
                    on_game(&game, &standing);
                }
                Err(RecvTimeoutError::Timeout) if !self.stop.is_stopped() => {}
                Err(_) => break,
            }
        }
        Ok(standing)
    }

    fn play_game(
        &self,
        round: Round,
        mut game: Game<P>,
        players: &mut Players<P>,
        halt: &Stop,
    ) -> Result<PlayedGame<P>, MatchError> {
        let mut take = |slot: Slot| match players[slot as usize].take() {
            Some(player) => Ok(player),
            None => self.entrants[slot as usize].start(self.referee.control, halt),
        };
        let mut started = [take(Slot::First)?, take(Slot::Second)?];
        let mut by_side = started.each_mut().map(|player| &mut **player as &mut dyn Player<P>);
        by_side.rotate_left(round.slot_of(Side::White) as usize);

        let mut moves = Vec::new();
        let prepared = Side::BOTH.into_iter().try_for_each(|side| {
            let seed = Key::of([self.seed, round.0 as u64, side as u64]).get();
            by_side[side as usize].new_game(seed, halt).map_err(|fault| (side, fault))
        });
        let ending =
            prepared.and_then(|()| self.referee.play(&mut game, &mut by_side, &mut moves, halt));

        *players = started.map(Some);
        let ending = ending.unwrap_or_else(|(loser, fault)| {
            // It may be dead or still thinking, so its next game starts it afresh.
            let player = players[round.slot_of(loser) as usize].take();
            let last_lines = player.map(|mut it| it.end()).unwrap_or_default();
            Ending::Forfeit(loser, fault.with_last_lines(last_lines))
        });
        let names = self.entrants.each_ref().map(Entrant::name);
        Ok(PlayedGame { round, names, game, moves, ending })
    }
}

struct StopOnDrop<'a>(&'a Stop);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.stop();
    }
}
