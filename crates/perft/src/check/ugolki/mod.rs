//! Ugolki, for a check.

mod explain;
mod positions;

use board_core::{
    Notation, Position, Rng, Side, Square, Ugolki,
    ugolki::{Move, Setup},
};

use super::rulebook::{Rulebook, Sentence, WrongList};

impl Rulebook for Ugolki {
    const DEEP_LEAVES: u128 = 20_000;
    const SHALLOW_DEPTH: u32 = 2;

    fn twins() -> Option<Ugolki> {
        None
    }

    fn start(&self) -> Ugolki {
        Ugolki::new(self.rules())
    }

    fn suite(&self) -> Vec<Ugolki> {
        positions::suite(self.rules())
    }

    fn random(&self, rng: &mut Rng) -> Option<Ugolki> {
        positions::random(self.rules(), rng)
    }

    /// The game must not have ended before the last move.
    fn is_fair(&self) -> bool {
        let rules = self.rules();
        let mover = self.side_to_move();
        // A goal that `blockade` fills has an enemy man in it, whose move may have been the last.
        let has_filled = self.men(mover) == rules.home().goal(mover);
        let is_reprieve = rules.equalize() && mover == Side::White;

        // The moves that Black had finished before the last ply.
        let number = self.move_number().unwrap_or(1);
        let finished = number.saturating_sub(if mover == Side::White { 2 } else { 1 });
        let was_due = |deadline: Option<u16>| deadline.is_some_and(|deadline| finished >= deadline);
        let has_stayed = mover == Side::Black && !self.at_home(mover).is_empty();
        let was_over = has_filled && !is_reprieve
            || was_due(rules.limit())
            || was_due(rules.leave_by()) && has_stayed;
        !was_over
    }

    /// An army keeps its size, so a man goes back home, to the free square nearest the corner.
    fn simpler(&self) -> Vec<Ugolki> {
        let setup = Setup::from(*self);
        let mut simpler = Vec::new();
        for side in Side::BOTH {
            let home = self.rules().home().squares(side);
            let free = home & !self.occupied();
            let Some(to) = positions::from_corner(side).find(|&to| free.contains(to)) else {
                continue;
            };
            let moved = |from| setup.with(from, None).with(to, Some(side)).position(self.rules());
            simpler.extend((self.men(side) & !home).iter().flat_map(moved));
        }
        simpler
    }

    /// The two ends, or a whole route.
    fn is_spelled(&self, mv: Move, squares: &[Square]) -> bool {
        let is_route = || {
            let names: Vec<String> = squares.iter().map(Square::to_string).collect();
            self.parse_move(&names.join("-")).is_ok()
        };
        matches!(*squares, [from, .., to] if Move::new(from, to) == mv)
            && (squares.len() == 2 || is_route())
    }

    fn explain_list(&self, list: &WrongList<Ugolki>) -> Option<Sentence> {
        explain::list(self, list)
    }

    fn omissions(&self, mv: Move, listed: &[Move]) -> Vec<(bool, Sentence)> {
        explain::omissions(self, mv, listed)
    }

    fn misplays(&self, mv: Move) -> Vec<(Ugolki, Sentence)> {
        explain::misplays(self, mv)
    }

    fn explain_misplay(&self, mv: Move, later: &Ugolki, list: &WrongList<Ugolki>) -> Sentence {
        explain::misplay(mv, later, list)
    }
}
