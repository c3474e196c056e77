//! Ugolki players who do not just play their best, as people will not.

use board_core::{
    Game, Position, Side, Square, Ugolki,
    ugolki::{Move, geometry},
};
use fastrand::Rng;

#[derive(Clone, Copy, Debug)]
pub enum Quirk {
    /// Black answers each move with the same one turned half round, for so many plies.
    Copies { plies: usize },
    /// A man does not move for so many plies.
    Stalls { man: Square, plies: usize },
    /// One side's moves are random, with this chance.
    Blunders { side: Side, chance: f32 },
}

impl Quirk {
    /// The quirk of a game from `start`, if it has one.
    pub fn draw(start: &Ugolki, rng: &mut Rng) -> Option<Quirk> {
        let side = Side::BOTH[rng.usize(..2)];
        let rules = start.rules();
        let stallers = if rules.blockade() { 40 } else { 6 };
        match rng.u8(..100) {
            80.. if *start == Ugolki::new(rules) => Some(Quirk::Copies { plies: rng.usize(4..40) }),
            74..80 => Some(Quirk::Blunders { side, chance: 0.5 * rng.f32() }),
            roll if roll < stallers => {
                let man = rng.choice(start.at_home(side).iter().collect::<Vec<_>>())?;
                Some(Quirk::Stalls { man, plies: rng.usize(40..130) })
            }
            _ => None,
        }
    }

    /// The move that is played without a thought, if any.
    pub fn impulse(self, game: &Game<Ugolki>, rng: &mut Rng) -> Option<Move> {
        let position = game.position();
        match self {
            Quirk::Copies { plies } if game.moves().len() < plies => position.copying_move(),
            Quirk::Blunders { side, chance }
                if side == position.side_to_move() && rng.f32() < chance =>
            {
                let is_forwards = |&mv: &Move| geometry::headway(side, mv) > 0;
                let mut moves = position.legal_moves().to_vec();
                if rng.bool() {
                    moves.retain(is_forwards);
                }
                rng.choice(moves)
            }
            _ => None,
        }
    }

    pub fn allows(self, game: &Game<Ugolki>, mv: Move) -> bool {
        !matches!(self, Quirk::Stalls { man, plies } if mv.from() == man && game.moves().len() < plies)
    }
}
