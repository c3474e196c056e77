//! The moves of a lone army, as White: its men are the bits of a word, and its goal is at h8.

use board_core::{Bitboard, Side, ugolki::Rules};

const NOT_FILE_A: u64 = !0x0101_0101_0101_0101;
const NOT_FILE_H: u64 = !0x8080_8080_8080_8080;

/// The number of each set bit, lowest first.
#[inline]
pub fn indices(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = bits.trailing_zeros() as usize;
        bits &= bits.wrapping_sub(1);
        (index < 64).then_some(index)
    })
}

/// The army reflected in the a1-h8 diagonal.
#[inline]
fn mirrored(army: u64) -> u64 {
    Bitboard::from_bits(army).mirrored().bits()
}

/// One move, with the army that it leaves in [canonical](Course::canonical) form.
#[derive(Clone, Copy)]
pub struct Hop {
    pub from: usize,
    pub to: usize,
    pub army: u64,
}

/// What the rules mean for an army with the board to itself.
#[derive(Clone, Copy, Debug)]
pub struct Course {
    pub goal: u64,
    pub has_diagonals: bool,
    /// The squares on which `must-leave` forbids a last man to linger; none without that rule.
    barred: u64,
    is_symmetric: bool,
}

impl Course {
    pub fn new(rules: Rules) -> Course {
        let goal = rules.home().goal(Side::White).bits();
        let barred = if rules.must_leave() { rules.home().squares(Side::White).bits() } else { 0 };
        Course {
            goal,
            has_diagonals: rules.diagonal(),
            barred,
            is_symmetric: mirrored(goal) == goal,
        }
    }

    /// The same word for an army and its mirror image, where the goal is its own.
    #[inline]
    pub fn canonical(&self, army: u64) -> u64 {
        if self.is_symmetric { army.min(mirrored(army)) } else { army }
    }

    /// The squares next to `men`, empty or not.
    #[inline]
    pub fn neighbours(&self, men: u64) -> u64 {
        let sideways = (men & NOT_FILE_H) << 1 | (men & NOT_FILE_A) >> 1;
        let row = if self.has_diagonals { men | sideways } else { men };
        sideways | row << 8 | row >> 8
    }

    /// Where one move takes `men`, who are part of `army`.
    #[inline]
    fn destinations(&self, army: u64, men: u64) -> u64 {
        // A man on the a- or h-file can be jumped along its file only.
        let inner = army & NOT_FILE_A & NOT_FILE_H;
        let jumps = |at: u64| {
            let over = |hurdles: u64, stride: u32| {
                (at << stride & hurdles) << stride | (at >> stride & hurdles) >> stride
            };
            let slanting = if self.has_diagonals { over(inner, 7) | over(inner, 9) } else { 0 };
            (over(army, 8) | over(inner, 1) | slanting) & !army
        };
        let (mut reached, mut newest) = (0, jumps(men));
        while newest != 0 {
            reached |= newest;
            newest = jumps(newest) & !reached;
        }
        reached | self.neighbours(men) & !army
    }

    /// Whether `must-leave` forbids a move from `before` to `after`.
    #[inline]
    pub fn forbids(&self, before: u64, after: u64) -> bool {
        let outside = after & !self.goal;
        outside & self.barred != 0
            && outside.is_power_of_two()
            && self.destinations(before, before & self.barred) & !self.barred != 0
    }

    /// Visits each step and chain of jumps, whether or not the rules [forbid](Self::forbids) it.
    /// Every one of them can be taken back by another.
    #[inline]
    pub fn for_each_hop(&self, army: u64, mut visit: impl FnMut(Hop)) {
        let image = mirrored(army);
        let reflect = |square: usize| 1 << (square % 8 * 8 + square / 8);
        for from in indices(army) {
            let (others, their_image) = (army ^ 1 << from, image ^ reflect(from));
            for to in indices(self.destinations(army, 1 << from)) {
                let after = others | 1 << to;
                let twin = if self.is_symmetric { their_image | reflect(to) } else { after };
                visit(Hop { from, to, army: after.min(twin) });
            }
        }
    }
}
