//! Openings of random moves, made as the match asks for them.

use std::collections::HashSet;

use board_core::{Game, Rng};
use search::{Engine, Limits, Playable};

/// Candidates for one opening. If none is new and balanced, the best of them is taken.
const ATTEMPTS: usize = 20;
/// Repeats are cheap to pass over, so the last few new openings are found too.
const DRAWS: usize = 1000;
const SCOUT_NODES: u64 = 3000;
/// A score, in hundredths.
const BALANCED_LEAD: i32 = 40;

pub struct Opening<P: Playable> {
    pub game: Game<P>,
    /// Whether no earlier opening had its position.
    pub is_new: bool,
}

pub struct Generator<P: Playable> {
    start: Game<P>,
    plies: u8,
    rng: Rng,
    seen: HashSet<P>,
    /// Judges the balance, if that is wanted.
    scout: Option<Engine<P>>,
}

impl<P: Playable> Generator<P> {
    pub fn random(start: Game<P>, plies: u8, rng: Rng) -> Generator<P> {
        Generator { start, plies, rng, seen: HashSet::new(), scout: None }
    }

    pub fn balanced(start: Game<P>, plies: u8, rng: Rng) -> Generator<P> {
        Generator { scout: Some(Engine::default()), ..Generator::random(start, plies, rng) }
    }

    /// It stops short of a move that would end the game.
    fn candidate(&mut self) -> Game<P> {
        let mut game = self.start.clone();
        for _ in 0..self.plies {
            let Some(mv) = game.position().random_move(&mut self.rng) else { break };
            let mut longer = game.clone();
            if longer.play(mv).is_err() || longer.outcome().is_some() {
                break;
            }
            game = longer;
        }
        game
    }

    /// By how much either side's lead is too large.
    fn excess(&mut self, game: &Game<P>) -> i32 {
        let Some(scout) = &mut self.scout else { return 0 };
        let score = scout.search(game, &Limits::nodes(SCOUT_NODES)).score();
        (score.hundredths().abs() - BALANCED_LEAD).max(0)
    }
}

impl<P: Playable> Iterator for Generator<P> {
    type Item = Opening<P>;

    fn next(&mut self) -> Option<Opening<P>> {
        let mut candidates: Vec<((i32, bool), Game<P>)> = Vec::new();
        for _ in 0..DRAWS {
            let game = self.candidate();
            let is_repeat = self.seen.contains(game.position());
            if is_repeat && candidates.iter().any(|(flaws, _)| *flaws == (0, true)) {
                continue;
            }
            let flaws = (self.excess(&game), is_repeat);
            candidates.push((flaws, game));
            if flaws == (0, false) || candidates.len() == ATTEMPTS {
                break;
            }
        }
        let (_, best) = candidates.into_iter().min_by_key(|(flaws, _)| *flaws)?;
        Some(Opening { is_new: self.seen.insert(*best.position()), game: best })
    }
}

#[cfg(test)]
mod tests {
    use board_core::{Checkers, Notation};

    use super::*;

    #[test]
    fn no_opening_repeats_while_a_new_one_is_left() {
        let openings = Generator::<Checkers>::random(Game::default(), 2, Rng::new(1));
        assert_eq!(openings.take_while(|it| it.is_new).count(), 49);
    }

    #[test]
    fn a_balanced_opening_gives_no_man_away() {
        // Of Black's two moves, 14-18 loses its only man.
        let start = Checkers::new_game(Some("B:W23,27:B14"), "").unwrap();
        let first_moves = |generator: Generator<Checkers>| -> HashSet<String> {
            generator.take(2).map(|it| it.game.moves()[0].to_string()).collect()
        };
        assert_eq!(first_moves(Generator::random(start.clone(), 1, Rng::new(1))).len(), 2);
        let balanced = first_moves(Generator::balanced(start, 1, Rng::new(1)));
        assert_eq!(balanced, HashSet::from(["14-17".to_owned()]));
    }
}
