//! One game of a batch, and the next one after it.

use board_core::{Action, Outcome, Reason, Side};

use crate::{
    Autoreset, GameSnapshot, Learnable, Settings, State, Stop, dice::Dice, history::History,
};

/// The starts that are drawn, at most, to find one in which the caller gets to move.
pub(crate) const ATTEMPTS: usize = 200;

/// What all the games of a batch share.
#[derive(Debug)]
pub(crate) struct Course<P: Learnable> {
    pub settings: Settings<P>,
    pub starts: Vec<History<P>>,
    /// A start that is known to be good, for a game whose attempts all fail. It is found by a reset.
    pub spare: Option<History<P>>,
}

/// What a step gives, beside the observation.
#[derive(Clone, Copy, Default)]
pub(crate) struct Feedback {
    pub reward: f32,
    pub is_terminated: bool,
    pub is_truncated: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Plan<M> {
    Play(M),
    Forfeit,
    Restart,
    Stay,
}

#[derive(Clone, Debug)]
pub(crate) struct Episode<P: Learnable> {
    pub history: History<P>,
    /// Its own, so that no thread or neighbour changes what it draws.
    pub dice: Dice,
    /// What the step to come does, once no game refuses its action.
    pub plan: Plan<P::Move>,
    plies: u32,
    /// Whether the last step ended a game.
    has_ended: bool,
    final_state: State<P>,
}

impl<P: Learnable> Episode<P> {
    pub fn new(history: History<P>, dice: Dice) -> Episode<P> {
        let final_state = history.state;
        Episode { history, dice, plan: Plan::Stay, plies: 0, has_ended: false, final_state }
    }

    pub fn snapshot(&self, autoreset: Autoreset) -> GameSnapshot<P> {
        let (game, is_waiting) = (self.history.game(), self.is_waiting(autoreset));
        GameSnapshot { game, random_state: self.dice.0, plies: self.plies, is_waiting }
    }

    pub fn restored(snapshot: &GameSnapshot<P>, keeps_whole: bool) -> Episode<P> {
        let GameSnapshot { ref game, random_state, plies, is_waiting } = *snapshot;
        let episode = Episode::new(History::new(game, keeps_whole), Dice(random_state));
        Episode { plies, has_ended: is_waiting, ..episode }
    }

    /// Whether it has ended, and not started again.
    #[inline(always)]
    pub fn is_waiting(&self, autoreset: Autoreset) -> bool {
        self.has_ended && autoreset != Autoreset::SameStep
    }

    pub fn final_state(&self) -> Option<&State<P>> {
        self.has_ended.then_some(&self.final_state)
    }

    /// Plans the next step; false if `action` is refused.
    #[inline(always)]
    pub fn choose(&mut self, action: Action, settings: &Settings<P>) -> bool {
        if self.is_waiting(settings.autoreset) {
            self.plan = Plan::Restart;
            return settings.autoreset == Autoreset::NextStep;
        }
        self.history.prefetch();
        let mv = self.history.state.legal_move(action);
        self.plan = mv.map_or(Plan::Forfeit, Plan::Play);
        mv.is_some() || settings.forfeits && action.index() < P::ACTIONS
    }

    /// Carries out the plan.
    #[inline(always)]
    pub fn step(&mut self, course: &Course<P>, stop: &Stop) -> Feedback {
        let settings = &course.settings;
        let before = self.history.state.position;
        match self.plan {
            Plan::Play(mv) => self.history.play(mv),
            Plan::Forfeit => {
                self.history.state.outcome =
                    Some(Outcome::win(!before.side_to_move(), Reason::Other));
            }
            Plan::Restart => return self.reset(course, stop),
            Plan::Stay => return Feedback::default(),
        }
        self.plies = self.plies.saturating_add(1);
        if settings.opponent.is_some() && self.let_opponent_move(settings, stop) {
            self.plies = self.plies.saturating_add(1);
        }

        let state = &self.history.state;
        let actor = before.side_to_move();
        let mut reward = state.result_for(actor);
        if settings.shaping != 0.0 {
            let sign = if state.position.side_to_move() == actor { 1.0 } else { -1.0 };
            reward += settings.shaping * (sign * state.position.lead() - before.lead());
        }
        let is_terminated = state.outcome.is_some();
        let is_long = settings.max_plies.is_some_and(|most| self.plies >= most.get());
        self.has_ended = is_terminated || is_long;
        if self.has_ended {
            self.final_state = *state;
            if settings.autoreset == Autoreset::SameStep {
                self.start_again(course, stop);
            }
        }
        Feedback { reward, is_terminated, is_truncated: is_long && !is_terminated }
    }

    fn reset(&mut self, course: &Course<P>, stop: &Stop) -> Feedback {
        self.has_ended = false;
        self.start_again(course, stop);
        Feedback::default()
    }

    #[inline(never)]
    fn start_again(&mut self, course: &Course<P>, stop: &Stop) {
        self.plies = 0;
        if !self.find_start(course, stop)
            && let Some(spare) = &course.spare
        {
            self.history.restart(spare);
        }
    }

    /// False if every attempt ended before the caller's first move.
    pub fn find_start(&mut self, course: &Course<P>, stop: &Stop) -> bool {
        (0..ATTEMPTS).take_while(|_| !stop.is_stopped()).any(|_| {
            self.draw_start(course, stop);
            self.history.state.outcome.is_none()
        })
    }

    fn draw_start(&mut self, course: &Course<P>, stop: &Stop) {
        let (history, rng) = (&mut self.history, &mut self.dice.next_rng());
        let settings = &course.settings;
        history.restart(&course.starts[rng.below(course.starts.len())]);
        if let Some(moves) = settings.near_goal
            && let Some(position) = history.state.position.near_goal(moves.get(), rng)
        {
            history.restart_at(position);
        }
        for _ in 0..settings.random_plies {
            match history.state.position.random_move(rng) {
                Some(mv) if history.state.outcome.is_none() => history.play(mv),
                _ => return,
            }
        }
        let side = settings.side.unwrap_or_else(|| Side::BOTH[rng.below(2)]);
        if history.state.position.side_to_move() != side {
            self.let_opponent_move(settings, stop);
        }
    }

    /// Whether a move was made.
    #[inline(never)]
    fn let_opponent_move(&mut self, settings: &Settings<P>, stop: &Stop) -> bool {
        let choose =
            |it: crate::Opponent<P>| it.choose(&self.history, &mut self.dice.next_rng(), stop);
        let Some(mv) = settings.opponent.and_then(choose) else { return false };
        self.history.play(mv);
        true
    }
}
