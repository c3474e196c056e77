//! Checkers in the lab.

use std::{path::Path, sync::Arc};

use board_core::{
    Checkers, Oracle, Position, Side,
    checkers::{Bitboard, Setup},
};
use board_endgame::{Databases, OnDemand};
use fastrand::Rng;
use search::CheckersEvaluator;

use super::{LabGame, Packed, after_wandering};
use crate::levels::simple::{self, SimplePlayer};

const CACHE_MIB: usize = 4096;

pub fn open_endgames(dir: &Path) -> anyhow::Result<Databases> {
    let reader = OnDemand::default().with_cache_mib(CACHE_MIB);
    Ok(reader.on_fault(|fault| eprintln!("warning: {fault}")).open(dir)?)
}

impl LabGame for Checkers {
    const SIMPLE_PLAYERS: &[SimplePlayer<Checkers>] = &simple::CHECKERS;
    const IS_DRAWISH: bool = true;

    fn hand_written() -> CheckersEvaluator {
        CheckersEvaluator::hand_written()
    }

    fn endgames(dir: &Path) -> anyhow::Result<Arc<dyn Oracle<Checkers>>> {
        Ok(Arc::new(open_endgames(dir)?))
    }

    /// Up to four men a side are taken off, and then a few moves are made at random. Each game
    /// passes through both networks.
    fn training_start(rng: &mut Rng) -> Checkers {
        let mut setup = Setup::from(Checkers::START);
        let missing = [0, 0, 0, 1, 1, 1, 2, 4][rng.usize(..8)];
        for side in Side::BOTH {
            for man in rng.choose_multiple(Checkers::START.men(side).iter(), missing) {
                setup = setup.with(man, None);
            }
        }
        after_wandering(setup.position().unwrap_or_default(), rng.usize(3..=8), rng)
    }

    fn pack(&self) -> Packed {
        let kings = self.all_kings();
        let sets = [self.pieces(Side::White), self.pieces(Side::Black), kings];
        let mut packed = Packed::default();
        packed[..12].copy_from_slice(sets.map(|set| set.packed().to_le_bytes()).as_flattened());
        packed[12] = self.side_to_move() as u8;
        packed
    }

    fn unpack(packed: Packed) -> Option<Checkers> {
        let set =
            |index: usize| Bitboard::from_packed(u32::from_le_bytes(packed.as_chunks().0[index]));
        let side = *Side::BOTH.get(usize::from(packed[12]))?;
        let position = Checkers::from_bitboards(set(0), set(1), set(2), side).ok();
        position.filter(|position| position.pack() == packed)
    }
}
