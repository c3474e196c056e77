//! A simpler race whose length is a lower bound for the real one.
//!
//! An army's profile is its number of men on each of the 15 lines that run parallel to a8-h1, in
//! four bits each. In the simpler race a man may jump any man on a neighbouring line. Every real
//! move is a move there too, or changes nothing, and stragglers and broken ladders still cost.

use board_core::{Side, Square, ugolki::geometry};

use super::course::indices;

const LINES: usize = 15;

/// The line of `square`, from 0 at a1 to 14 at h8.
#[inline]
pub fn line(square: usize) -> usize {
    Square::from_index(square % 64).map_or(0, |it| geometry::advance(Side::White, it).into())
}

/// The profile of one man.
#[inline]
pub fn of_man(square: usize) -> u64 {
    1 << (4 * line(square))
}

#[inline]
pub fn of_army(army: u64) -> u64 {
    indices(army).map(of_man).sum()
}

/// Adds the profiles that are one move from `profile`, in either direction.
pub fn list_neighbours(profile: u64, has_diagonals: bool, neighbours: &mut Vec<u64>) {
    let count = |line: usize| (profile >> (4 * line) & 15) as usize;
    let lines_where = |test: &dyn Fn(usize) -> bool| {
        (0..LINES).fold(0, |lines, line| lines | u64::from(test(line)) << line)
    };
    let manned = lines_where(&|line| count(line) > 0);
    let open = lines_where(&|line| count(line) <= line.min(LINES - 1 - line));
    for from in indices(manned) {
        let man = 1 << from;
        let hurdles = if count(from) > 1 { manned } else { manned ^ man };
        // A diagonal move crosses two lines where another crosses one.
        let strides = if has_diagonals { 1..=2 } else { 1..=1 };
        let (mut reached, mut newest) = (man, man);
        while newest != 0 {
            let over = |by| (newest << by & hurdles) << by | (newest >> by & hurdles) >> by;
            newest = strides.clone().fold(0, |all, by| all | over(by)) & open & !reached;
            reached |= newest;
        }
        let steps = strides.fold(0, |all, by| all | man << by | man >> by);
        let destinations = indices((reached | steps) & open & !man);
        neighbours.extend(destinations.map(|to| profile - (1 << (4 * from)) + (1 << (4 * to))));
    }
}
