//! One game of a batch, and the next one after it.

use board_core::{Action, Rng, Side, Verdict};

use crate::{Autoreset, Learnable, Settings, State, Stop, history::History};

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

#[derive(Clone, Debug)]
pub(crate) struct Episode<P: Learnable> {
    pub history: History<P>,
    /// Its own, so that no thread or neighbour changes what it draws.
    pub rng: Rng,
    /// The move of the step to come, once every game's action is known to be legal.
    chosen: Option<P::Move>,
    plies: u32,
    /// Whether the last step ended a game.
    has_ended: bool,
    final_state: State<P>,
}

impl<P: Learnable> Episode<P> {
    pub fn new(history: History<P>, rng: Rng) -> Episode<P> {
        let final_state = history.state;
        Episode { history, rng, chosen: None, plies: 0, has_ended: false, final_state }
    }

    pub fn final_state(&self) -> Option<&State<P>> {
        self.has_ended.then_some(&self.final_state)
    }

    /// Notes the move of `action` for the next step; false if it is illegal.
    #[inline(always)]
    pub fn choose(&mut self, action: Action, autoreset: Autoreset) -> bool {
        if self.has_ended && autoreset == Autoreset::NextStep {
            self.chosen = None;
            return true;
        }
        self.history.prefetch();
        let position = &self.history.state.position;
        self.chosen = position.decode(action);
        self.chosen.is_some_and(|mv| position.is_legal(mv))
    }

    /// Plays the chosen move, or starts again if there is none.
    #[inline(always)]
    pub fn step(&mut self, course: &Course<P>, stop: &Stop) -> Feedback {
        let Some(mv) = self.chosen else { return self.reset(course, stop) };
        let settings = &course.settings;
        let before = self.history.state.position;
        self.history.play(mv);
        self.plies = self.plies.saturating_add(1);
        if settings.opponent.is_some() && self.let_opponent_move(settings, stop) {
            self.plies = self.plies.saturating_add(1);
        }

        let state = &self.history.state;
        let actor = before.side_to_move();
        let mut reward = match state.outcome.map(|outcome| outcome.verdict(actor)) {
            Some(Verdict::Win) => 1.0,
            Some(Verdict::Loss) => -1.0,
            Some(Verdict::Draw) | None => 0.0,
        };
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

    pub fn reset(&mut self, course: &Course<P>, stop: &Stop) -> Feedback {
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
        let Episode { history, rng, .. } = self;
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
        let choose = |it: crate::Opponent<P>| it.choose(&self.history, &mut self.rng, stop);
        let Some(mv) = settings.opponent.and_then(choose) else { return false };
        self.history.play(mv);
        true
    }
}
