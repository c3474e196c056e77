//! Races as advice to an engine.

use board_core::{
    Guide, Position, Ugolki,
    ugolki::{Move, Rule},
};

use super::Racer;
use crate::Bytes;

/// Small, so that an engine stays within 64 MiB beside its table.
const MEMORY_LIMIT: Bytes = Bytes::mib(32);

/// Tells an engine the first move of a shortest race, once the armies have passed each other.
///
/// ```
/// use board_core::{Guide, Ugolki};
/// use board_endgame::RaceGuide;
///
/// let passed: Ugolki = "W:Wd6,g6,h6,f7,g7,h7,f8,g8,h8:Ba1,b1,c1,a2,b2,c2,a3,b3,e3".parse()?;
/// let mut guide = RaceGuide::default();
/// assert_eq!(guide.advise(&passed, 10_000, &mut || false), "d6-e6".parse().ok());
/// assert_eq!(guide.advise(&Ugolki::START, 10_000, &mut || false), None);
/// # Ok::<(), board_core::StartError>(())
/// ```
#[derive(Debug, Default)]
pub struct RaceGuide(Option<Racer>);

/// The options under which the shortest race is the best plan.
const KNOWN_RULES: &[Rule] = &[
    Rule::Home,
    Rule::Diagonal,
    Rule::MustLeave,
    Rule::Equalize,
    Rule::LeaveBy,
    Rule::Limit,
    Rule::NoCopying,
    Rule::Blockade,
];

impl Guide<Ugolki> for RaceGuide {
    fn advise(
        &mut self,
        position: &Ugolki,
        nodes: u64,
        should_stop: &mut dyn FnMut() -> bool,
    ) -> Option<Move> {
        let (side, rules) = (position.side_to_move(), position.rules());
        if !position.have_passed() || !rules.uses_only(KNOWN_RULES) {
            return None;
        }
        self.0.take_if(|racer| racer.rules() != rules);
        let racer = self.0.get_or_insert_with(|| Racer::within(rules, MEMORY_LIMIT));
        let race = racer.shortest_within(side, position.men(side), nodes, should_stop)?;

        // A race that the limit would cut short is not the way to the most men in the goal.
        let last_move = usize::from(position.move_number().unwrap_or(1)) + race.len() - 1;
        let ends_in_time = rules.limit().is_none_or(|limit| last_move <= limit.into());
        race.first().copied().filter(|&mv| ends_in_time && position.is_legal(mv))
    }
}
