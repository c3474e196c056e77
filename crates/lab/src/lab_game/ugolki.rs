//! Ugolki in the lab.

use std::iter::repeat_n;

use board_core::{
    Bitboard, Position, RulesError, Side, Square, Ugolki,
    ugolki::{
        Home::{self, FourByFour, ThreeByFour, ThreeByThree, Triangle, TwoByTwo},
        Move, Rules,
    },
};
use fastrand::Rng;
use search::UgolkiEvaluator;

use super::{LabGame, Packed, after_wandering};
use crate::levels::{
    simple::{self, SimplePlayer},
    tricks::{self, Trickster},
};

/// Each home, with its games in a hundred without `diagonal` and with it.
const BOARDS: [(Home, [usize; 2]); 5] = [
    (ThreeByThree, [64, 8]),
    (ThreeByFour, [8, 4]),
    (FourByFour, [4, 2]),
    (Triangle, [3, 2]),
    (TwoByTwo, [3, 2]),
];

impl LabGame for Ugolki {
    const SIMPLE_PLAYERS: &[SimplePlayer<Ugolki>] = &simple::UGOLKI;
    const TRICKSTERS: &[Trickster<Ugolki>] = &tricks::UGOLKI;
    const IS_DRAWISH: bool = false;

    /// A man's own side can make way for it, so only the enemy's men count as walls.
    fn is_walled_in(&self, side: Side) -> bool {
        let enemy = self.men(!side);
        let is_open = |&(files, ranks): &(i8, i8)| self.rules().diagonal() || files * ranks == 0;
        let next_to = |from: Square, (files, ranks): (i8, i8)| {
            Square::new(
                from.file().checked_add_signed(files)?,
                from.rank().checked_add_signed(ranks)?,
            )
        };
        let directions = (-1..=1).flat_map(|files| (-1..=1).map(move |ranks| (files, ranks)));

        // The squares from which a man can get out, found from the outside in.
        let mut free = !self.rules().home().squares(side);
        loop {
            let leads_out = |&from: &Square| {
                directions.clone().filter(is_open).any(|direction| {
                    let step = next_to(from, direction);
                    let jump = step.filter(|&over| self.occupied().contains(over));
                    let jump = jump.and_then(|over| next_to(over, direction));
                    [step, jump].into_iter().flatten().any(|to| (free & !enemy).contains(to))
                })
            };
            let Some(freed) = (!free).iter().find(leads_out) else { break };
            free |= freed.into();
        }
        !(self.men(side) & !free).is_empty()
    }

    fn hand_written() -> UgolkiEvaluator {
        UgolkiEvaluator::hand_written()
    }

    /// One game in four begins at the real start, and the others after random plies.
    fn training_start(rng: &mut Rng) -> Ugolki {
        let mut boards = BOARDS.iter().flat_map(|&(home, [straight, diagonal])| {
            repeat_n((home, false), straight).chain(repeat_n((home, true), diagonal))
        });
        let (home, diagonal) = boards.nth(rng.usize(..100)).unwrap_or_default();
        let rules = random_endings(rng).unwrap_or_default().with_home(home).with_diagonal(diagonal);
        let plies = if rng.u8(..4) == 0 { 0 } else { rng.usize(1..=7) };
        after_wandering(Ugolki::new(rules), plies, rng)
    }

    fn mirrored(self) -> Ugolki {
        Ugolki::mirrored(&self)
    }

    fn mirrored_move(mv: Move) -> Move {
        mv.mirrored()
    }

    /// Self-play has no number beyond a byte.
    fn pack(&self) -> Packed {
        let rules = self.rules();
        let switches = [rules.blockade(), rules.diagonal(), rules.must_leave(), rules.equalize()];
        let number = |number: Option<u16>| number.unwrap_or(0) as u8;
        let mut packed = Packed::default();
        let men = Side::BOTH.map(|side| self.men(side).bits().to_le_bytes());
        packed[..16].copy_from_slice(men.as_flattened());
        packed[16..].copy_from_slice(&[
            self.side_to_move() as u8,
            rules.home() as u8,
            switches.into_iter().fold(0, |bits, is_on| bits << 1 | u8::from(is_on)),
            number(rules.leave_by()),
            number(rules.limit()),
            number(rules.no_copying()),
            number(self.move_number()),
        ]);
        packed
    }

    fn unpack(packed: Packed) -> Option<Ugolki> {
        let men =
            |index: usize| Bitboard::from_bits(u64::from_le_bytes(packed.as_chunks().0[index]));
        let [.., side, home, switches, leave_by, limit, no_copying, move_number] = packed;
        let number = |byte: u8| (byte != 0).then_some(u16::from(byte));
        let rules = Rules::BASIC
            .with_home(*Home::ALL.get(usize::from(home))?)
            .with_blockade(switches & 8 != 0)
            .with_diagonal(switches & 4 != 0)
            .with_must_leave(switches & 2 != 0)
            .with_equalize(switches & 1 != 0);
        let rules = rules.with_leave_by(number(leave_by)).ok()?.with_limit(number(limit)).ok()?;
        let rules = rules.with_no_copying(number(no_copying)).ok()?;
        let position =
            Ugolki::from_bitboards(men(0), men(1), *Side::BOTH.get(usize::from(side))?, rules);
        Some(position.ok()?.at_move(move_number.into()))
    }
}

fn random_endings(rng: &mut Rng) -> Result<Rules, RulesError> {
    let any = Rules::BASIC.with_equalize(rng.bool()).with_must_leave(rng.u8(..4) == 0);
    Ok(match rng.u8(..100) {
        0..48 => Rules::TOURNAMENT,
        48..70 => Rules::BASIC,
        70..78 => any,
        78..88 => any.with_blockade(true),
        _ => any
            .with_blockade(rng.u8(..4) == 0)
            .with_leave_by(rng.bool().then(|| rng.u16(12..50)))?
            .with_limit(rng.bool().then(|| rng.u16(10..50)))?
            .with_no_copying(rng.bool().then(|| rng.u16(2..20)))?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_man_is_walled_in_when_it_can_neither_step_nor_jump_out() {
        let is_walled_in = |black: &str| {
            let fen = format!("W:Wa1,g6,h6,f7,g7,h7,f8,g8,h8:B{black},h1,h2,h3,h4,h5");
            fen.parse::<Ugolki>().unwrap().is_walled_in(Side::White)
        };
        assert!(is_walled_in("a2,a3,b1,c1"));
        assert!(!is_walled_in("a2,a4,b1,c1"));
    }

    #[test]
    fn starts_survive_packing_and_mirroring() {
        let mut rng = Rng::with_seed(1);
        for _ in 0..200 {
            let start = Ugolki::training_start(&mut rng);
            assert_eq!(Ugolki::unpack(start.pack()), Some(start));
            let image = start.mirrored();
            assert_eq!(image.men(Side::White), start.men(Side::White).mirrored());
            assert_eq!((image.count_moves(), image.mirrored()), (start.count_moves(), start));
        }
    }
}
