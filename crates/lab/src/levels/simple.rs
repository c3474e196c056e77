//! Players as simple as a child, against which the lowest levels are tuned.

use board_core::{Board, Checkers, Position, Ugolki, checkers, ugolki};
use fastrand::Rng;

/// A player that follows one rule, and chooses at random among the moves that meet it best.
pub struct SimplePlayer<P: Position> {
    pub name: &'static str,
    merit: fn(&P, P::Move) -> i32,
}

impl<P: Position> SimplePlayer<P> {
    pub fn choose(&self, position: &P, rng: &mut Rng) -> Option<P::Move> {
        let mut moves = position.legal_moves().to_vec();
        rng.shuffle(&mut moves);
        moves.into_iter().max_by_key(|&mv| (self.merit)(position, mv))
    }
}

/// The matches for `beginner` and for `easy`.
pub const CHECKERS: [SimplePlayer<Checkers>; 2] = [
    SimplePlayer { name: "takes-most", merit: |_, mv| captures(mv) },
    SimplePlayer { name: "sees-reply", merit: captures_less_the_reply },
];

/// The matches for `beginner` and for `easy`.
pub const UGOLKI: [SimplePlayer<Ugolki>; 2] = [
    SimplePlayer { name: "single-jumps", merit: gain_without_chains },
    SimplePlayer { name: "longest-gain", merit: gain },
];

fn captures(mv: checkers::Move) -> i32 {
    mv.captured().len() as i32
}

fn captures_less_the_reply(position: &Checkers, mv: checkers::Move) -> i32 {
    let replies = position.play_unchecked(mv).legal_moves();
    captures(mv) - replies.into_iter().map(captures).max().unwrap_or(0)
}

fn gain_without_chains(position: &Ugolki, mv: ugolki::Move) -> i32 {
    let is_chain = position.route(mv).is_ok_and(|squares| squares.len() > 2);
    if is_chain { i32::MIN } else { gain(position, mv) }
}

fn gain(position: &Ugolki, mv: ugolki::Move) -> i32 {
    position.headway_to_holes(mv).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn choices<P: Board>(player: &SimplePlayer<P>, fen: &str) -> Vec<String> {
        let game = P::new_game(Some(fen), "").unwrap();
        let choice = |seed| player.choose(game.position(), &mut Rng::with_seed(seed)).unwrap();
        let mut choices: Vec<_> = (0..50).map(|seed| choice(seed).to_string()).collect();
        choices.sort();
        choices.dedup();
        choices
    }

    #[test]
    fn only_the_second_checkers_player_sees_a_man_hang() {
        assert_eq!(choices(&CHECKERS[0], "B:W19:B11"), ["11-15", "11-16"]);
        assert_eq!(choices(&CHECKERS[1], "B:W18:B11"), ["11-16"]);
        assert_eq!(choices(&CHECKERS[0], "W:W22,30:B11,18,25"), ["22x15x8"]);
    }

    #[test]
    fn only_the_second_ugolki_player_sees_a_chain() {
        let fen = "W:Wa1,g6,h6,f7,g7,h7,f8,g8,h8:Ba2,a4,h1,h2,h3,f1,f2,f3,d1";
        assert_eq!(choices(&UGOLKI[0], fen), ["a1-a3"]);
        assert_eq!(choices(&UGOLKI[1], fen), ["a1-a5"]);
    }
}
