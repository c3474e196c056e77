//! What is known about one course. It holds for every army, so it is kept between searches.

use super::{
    bound::Bound,
    course::{Course, Hop},
    depths::Depths,
    profile,
    surroundings::Surroundings,
};
use crate::Bytes;

/// An army that one move leads to.
#[derive(Clone, Copy)]
pub struct Child {
    pub army: u64,
    profile: u64,
    /// Its two lower bounds, added up.
    pub bounds: u8,
    /// Its men's distances from h8, added up.
    pub lag: u8,
}

pub struct Knowledge {
    pub course: Course,
    bound: Bound,
    pub armies: Surroundings,
    pub profiles: Surroundings,
    /// For an army, a number of moves that is too few.
    pub too_few: Depths,
    /// The nodes of all forward searches, which decide how much the tables are worth.
    pub searched: u64,
    pub memory_limit: u64,
}

impl Knowledge {
    pub fn new(course: Course, Bytes(memory_limit): Bytes) -> Knowledge {
        Knowledge {
            course,
            bound: Bound::new(&course),
            armies: Surroundings::new(course.goal, memory_limit / 2),
            profiles: Surroundings::new(profile::of_army(course.goal), memory_limit / 8),
            too_few: Depths::new(),
            searched: 0,
            memory_limit,
        }
    }

    pub fn bytes(&self) -> u64 {
        self.armies.bytes() + self.profiles.bytes() + self.too_few.bytes()
    }

    /// No race of the canonical `army` is shorter.
    pub fn at_least(&self, army: u64) -> u8 {
        let by_profile = self.profiles.at_least(profile::of_army(army));
        self.bound.moves(self.bound.tally(army)).max(by_profile).max(self.armies.at_least(army))
    }

    /// Adds the children of `army` that the bounds allow to finish in `moves`.
    #[inline]
    pub fn list_children(&self, army: u64, moves: u8, children: &mut Vec<Child>) {
        let Knowledge { course, bound, profiles, .. } = self;
        let (tally, profile, first) = (bound.tally(army), profile::of_army(army), children.len());
        course.for_each_hop(army, |Hop { from, to, army: next }| {
            let tally = bound.after_move(tally, from, to);
            let bounds = bound.moves(tally);
            if bounds <= moves && !course.forbids(army, next) {
                let profile = profile - profile::of_man(from) + profile::of_man(to);
                children.push(Child { army: next, profile, bounds, lag: tally.lag() });
            }
        });
        profiles.warm(children[first..].iter().map(|child| child.profile));
        let mut kept = first;
        for at in first..children.len() {
            let child = children[at];
            let at_least = profiles.at_least(child.profile);
            children[kept] = Child { bounds: child.bounds + at_least, ..child };
            kept += usize::from(at_least <= moves);
        }
        children.truncate(kept);
    }

    /// The first legal move of `army` to a canonical army that `is_wanted`.
    pub fn find_hop(&self, army: u64, is_wanted: impl Fn(u64) -> bool) -> Hop {
        let mut found = None;
        self.course.for_each_hop(army, |hop| {
            if found.is_none() && is_wanted(hop.army) && !self.course.forbids(army, hop.army) {
                found = Some(hop);
            }
        });
        found.expect("the search has made this move")
    }

    /// The armies after each move from `army`, which is within the table's radius, to the goal.
    pub fn finish(&self, mut army: u64) -> impl Iterator<Item = u64> {
        (0..self.armies.at_least(army)).rev().map(move |distance| {
            army = self.find_hop(army, |next| self.armies.at_least(next) == distance).army;
            army
        })
    }
}
