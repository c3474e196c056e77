//! As little of a game's past as the draw rules need.

use board_core::{DrawRules, Game, Outcome, Position, Reason};

use crate::{Learnable, State};

/// A game that only goes forward. A [`Game`] keeps every position, and a thousand of those do not
/// stay in the cache.
#[derive(Clone, Debug)]
pub(crate) struct History<P: Learnable> {
    pub state: State<P>,
    draw_rules: DrawRules,
    /// The positions that can still be repeated, if a rule counts that.
    earlier: Vec<P>,
    /// A Bloom filter of `earlier`, which spares most moves a cache miss.
    filter: u64,
    /// The whole game, which is kept only for an engine to look at.
    whole: Option<Box<Game<P>>>,
}

#[inline(always)]
fn filter_bits(position: &impl Position) -> u64 {
    let key = position.key().get();
    1 << (key % 64) | 1 << (key >> 58)
}

impl<P: Learnable> History<P> {
    pub fn new(game: &Game<P>, keeps_whole: bool) -> History<P> {
        let past = &game.positions()[..game.moves().len()];
        let reversible = &past[past.len().saturating_sub(game.quiet_plies() as usize)..];
        History {
            state: State::of(game),
            draw_rules: game.draw_rules(),
            earlier: reversible.to_vec(),
            filter: reversible.iter().fold(0, |filter, it| filter | filter_bits(it)),
            whole: keeps_whole.then(|| Box::new(game.clone())),
        }
    }

    /// Becomes a copy of `start`, in the memory that it has.
    pub fn restart(&mut self, start: &History<P>) {
        (self.state, self.draw_rules) = (start.state, start.draw_rules);
        self.earlier.clone_from(&start.earlier);
        self.filter = start.filter;
        self.whole.clone_from(&start.whole);
    }

    /// A new game from `position`, under the same rules.
    pub fn restart_at(&mut self, position: P) {
        let game = Game::new(position).with_draw_rules(self.draw_rules);
        *self = History::new(&game, self.whole.is_some());
    }

    pub fn whole(&self) -> Option<&Game<P>> {
        self.whole.as_deref()
    }

    /// A game with the same future: the whole one, or else what can still be repeated.
    pub fn game(&self) -> Game<P> {
        if let Some(game) = self.whole() {
            return game.clone();
        }
        let earlier = if self.draw_rules.repetitions().is_some() { &*self.earlier } else { &[] };
        let mut positions = earlier.iter().chain([&self.state.position]);
        let start = *positions.next().unwrap_or(&self.state.position);
        let quiet_plies = usize::from(self.state.quiet_plies).saturating_sub(earlier.len()) as u16;
        let game = Game::resumed(start, quiet_plies, start.move_number().unwrap_or(1));
        let mut game = game.with_draw_rules(self.draw_rules);
        for next in positions {
            let before = *game.position();
            let mv =
                before.legal_moves().into_iter().find(|&mv| before.play_unchecked(mv) == *next);
            let played = mv.map(|mv| game.play(mv));
            debug_assert_eq!(played, Some(Ok(())));
        }
        game
    }

    /// A copy that keeps no whole game.
    pub fn shortened(&self) -> History<P> {
        History { earlier: self.earlier.clone(), whole: None, ..*self }
    }

    /// Starts loading the memory that the next move may write.
    #[inline(always)]
    pub fn prefetch(&mut self) {
        self.earlier.spare_capacity_mut().iter().take(1).for_each(board_host::prefetch);
    }

    /// Plays the legal move `mv`.
    #[inline(always)]
    pub fn play(&mut self, mv: P::Move) {
        let before = self.state.position;
        let position = before.play_unchecked(mv);
        let is_irreversible = before.is_irreversible(mv);
        let quiet_plies = self.state.quiet_plies;
        self.state =
            State { position, quiet_plies: 0, repetitions: 0, outcome: position.outcome() };
        if is_irreversible {
            self.earlier.clear();
            self.filter = 0;
        } else if self.draw_rules != DrawRules::NONE {
            self.count_quiet_move(before, position, quiet_plies);
        }
        if let Some(game) = &mut self.whole {
            let played = game.play(mv);
            debug_assert_eq!(played, Ok(()));
        }
    }

    #[inline(always)]
    fn count_quiet_move(&mut self, before: P, after: P, quiet_plies: u16) {
        let next = &mut self.state;
        let mut claim = None;
        if let Some(limit) = self.draw_rules.quiet_plies() {
            next.quiet_plies = quiet_plies + 1;
            claim = (next.quiet_plies >= limit).then_some(Reason::NoProgress);
        }
        if let Some(limit) = self.draw_rules.repetitions() {
            if filter_bits(&after) & !self.filter == 0 {
                let same_mover = self.earlier.iter().rev().step_by(2);
                next.repetitions = same_mover.filter(|&&it| it == after).count() as u16;
            }
            self.earlier.push(before);
            self.filter |= filter_bits(&before);
            if next.repetitions + 1 >= limit {
                claim = Some(Reason::Repetition);
            }
        }
        if let Some(reason) = claim {
            next.outcome.get_or_insert(Outcome::draw(reason));
        }
    }
}
