//! Ugolki in the lab.

use board_core::{
    Bitboard, Position, Side, Square, Ugolki,
    ugolki::{
        Home::{self, FourByFour, FourByThree, ThreeByFour, ThreeByThree, Triangle, TwoByTwo},
        Rules,
    },
};
use fastrand::Rng;
use search::UgolkiEvaluator;

use super::{LabGame, Packed, after_wandering};
use crate::levels::simple::{self, SimplePlayer};

/// For each network, whether it has `diagonal`, and its homes as often as they are played.
const BOARDS: [(bool, &[Home]); 3] = [
    (false, &[ThreeByThree]),
    (false, &[TwoByTwo, TwoByTwo, Triangle, ThreeByFour, FourByThree, FourByFour]),
    (true, &[ThreeByThree, ThreeByThree, TwoByTwo, TwoByTwo, Triangle, ThreeByFour, FourByFour]),
];

impl LabGame for Ugolki {
    const SIMPLE_PLAYERS: &[SimplePlayer<Ugolki>] = &simple::UGOLKI;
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

    fn training_start(network: usize, rng: &mut Rng) -> Ugolki {
        let (diagonal, homes) = BOARDS[network];
        let options = match rng.usize(..10) {
            0..6 => Rules::TOURNAMENT,
            6..9 => Rules::BASIC.with_must_leave(rng.u8(..4) == 0),
            _ => Rules::TOURNAMENT
                .with_leave_by(Some(rng.u16(15..50)))
                .unwrap_or_default()
                .with_equalize(rng.bool()),
        };
        let rules = options.with_home(homes[rng.usize(..homes.len())]).with_diagonal(diagonal);
        after_wandering(Ugolki::new(rules), rng.usize(2..=7), rng)
    }

    /// Files and ranks change places.
    fn mirrored(self) -> Ugolki {
        let home = match self.rules().home() {
            ThreeByFour => FourByThree,
            FourByThree => ThreeByFour,
            symmetric => symmetric,
        };
        let [white, black] = Side::BOTH.map(|side| self.men(side).mirrored());
        let image =
            Ugolki::from_bitboards(white, black, self.side_to_move(), self.rules().with_home(home));
        image.map_or(self, |image| image.at_move(self.move_number().unwrap_or(1)))
    }

    /// Self-play has no number beyond a byte.
    fn pack(&self) -> Packed {
        let rules = self.rules();
        let switches = [rules.diagonal(), rules.must_leave(), rules.equalize()];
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
            number(self.move_number()),
        ]);
        packed
    }

    fn unpack(packed: Packed) -> Option<Ugolki> {
        let men =
            |index: usize| Bitboard::from_bits(u64::from_le_bytes(packed.as_chunks().0[index]));
        let [.., side, home, switches, leave_by, limit, move_number] = packed;
        let number = |byte: u8| (byte != 0).then_some(u16::from(byte));
        let rules = Rules::BASIC
            .with_home(*Home::ALL.get(usize::from(home))?)
            .with_diagonal(switches & 4 != 0)
            .with_must_leave(switches & 2 != 0)
            .with_equalize(switches & 1 != 0);
        let rules = rules.with_leave_by(number(leave_by)).ok()?.with_limit(number(limit)).ok()?;
        let position =
            Ugolki::from_bitboards(men(0), men(1), *Side::BOTH.get(usize::from(side))?, rules);
        Some(position.ok()?.at_move(move_number.into()))
    }
}

#[cfg(test)]
mod tests {
    use search::training::Trainable;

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
    fn starts_suit_their_network_and_survive_packing_and_mirroring() {
        let mut rng = Rng::with_seed(1);
        for network in (0..Ugolki::SHAPE.networks).cycle().take(200) {
            let start = Ugolki::training_start(network, &mut rng);
            assert_eq!(start.inputs().network, network);
            assert_eq!(Ugolki::unpack(start.pack()), Some(start));
            let image = start.mirrored();
            assert_eq!(image.men(Side::White), start.men(Side::White).mirrored());
            assert_eq!((image.count_moves(), image.mirrored()), (start.count_moves(), start));
        }
    }
}
