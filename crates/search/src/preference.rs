//! Which of the root's moves a search is to prefer: by manners, a level, a guide or an oracle.

use board_core::{Exact, Game, Guide, Position, Verdict};

use crate::{
    Evaluator, Level, Manners,
    draws::DrawTracker,
    handicap::{FirstSight, Handicap},
    task::{Rank, Task},
    tuning::{GUIDE_NODE_COST, UNTIMED_GUIDE_NODES},
    value::Value,
};

/// The handicap of `level` for the next move of `game`; `None` is full strength.
pub fn handicap<P: Position, E: Evaluator<P>>(
    level: Level,
    game: &Game<P>,
    evaluator: &mut E,
) -> Option<Handicap> {
    let handicap = (E::ROOT_POLICY.handicap)(level, game.position())?;
    Some(handicap.or_finishing(game, || evaluator.evaluate(game.position())))
}

/// The sporting moves that a level thinks about this time.
pub fn noticed<P: Position, E: Evaluator<P>>(
    handicap: Handicap,
    task: &Task<'_, P>,
    evaluator: &E,
) -> Vec<P::Move> {
    let (game, root) = (task.game, task.game.position());
    let sight = |mv| match E::ROOT_POLICY.first_sight {
        Some(first_sight) => first_sight(root, mv),
        None => FirstSight { gain: evaluator.hint(root, mv).gain.into(), jumps: 0, urgency: 0 },
    };
    let is_sporting = |&mv: &P::Move| E::ROOT_POLICY.manners(game, mv) == Manners::Sporting;
    let sporting = task.root_moves.iter().copied().filter(is_sporting);
    handicap.noticed_moves(game, sporting.map(|mv| (mv, sight(mv))).collect(), task.limits.seed)
}

/// The move of `guide`, if it finds one in half of the time.
pub fn advised<P: Position>(
    guide: &mut dyn Guide<P>,
    task: &Task<'_, P>,
    should_stop: &mut dyn FnMut() -> bool,
) -> Option<P::Move> {
    let most = if task.timer.is_some() { u64::MAX } else { UNTIMED_GUIDE_NODES };
    let nodes = task.limits.nodes.map_or(most, |nodes| most.min(nodes / GUIDE_NODE_COST));
    let mut is_over = || should_stop() || task.timer.is_some_and(|timer| timer.is_half_used());
    guide.advise(task.game.position(), nodes, &mut is_over)
}

/// The `advised` move or, where the oracle knows the root, the moves that keep its verdict, so that
/// not even the shortest search gives it away.
pub fn keeping_the_verdict<P: Position>(
    advised: Option<P::Move>,
    task: &Task<'_, P>,
) -> Vec<P::Move> {
    let known = task.oracle.zip(task.root_verdict).filter(|_| task.selectivity.is_selective);
    let Some((oracle, verdict)) = known else { return Vec::from_iter(advised) };
    let root = task.game.position();
    let mut draws = DrawTracker::new(task.game);
    let mut keeps_it = |&mv: &P::Move| {
        let next = root.play_unchecked(mv);
        let kept = match next.outcome() {
            Some(outcome) => Some(outcome.verdict(next.side_to_move())),
            None if verdict == Verdict::Win && draws.allows_a_claim(root, mv) => None,
            None => oracle.probe(&next).map(Exact::verdict),
        };
        kept == Some(-verdict)
    };
    match advised.filter(&mut keeps_it) {
        Some(mv) => vec![mv],
        None => task.root_moves.iter().copied().filter(keeps_it).collect(),
    }
}

/// The rank of each of the task's moves: the `favoured` ones first, and the rest by their manners.
pub fn ranks<P: Position, E: Evaluator<P>>(task: &Task<'_, P>, favoured: &[P::Move]) -> Vec<Rank> {
    let by_manners = |mv| match E::ROOT_POLICY.manners(task.game, mv) {
        Manners::Unsporting if task.selectivity.is_selective => Rank::Reserve,
        Manners::Stalling if task.selectivity.is_selective => Rank::ProofOnly,
        _ => Rank::Usual,
    };
    let rank = |&mv: &P::Move| if favoured.contains(&mv) { Rank::Favoured } else { by_manners(mv) };
    task.root_moves.iter().map(rank).collect()
}

/// The penalty of each of the task's moves, beyond what all of them have.
pub fn penalties<P: Position, E: Evaluator<P>>(task: &Task<'_, P>) -> Vec<Value> {
    let penalties = task.root_moves.iter().map(|&mv| (E::ROOT_POLICY.penalty)(task.game, mv));
    let penalties: Vec<Value> = penalties.collect();
    let least = penalties.iter().copied().min().unwrap_or(0);
    penalties.into_iter().map(|penalty| penalty - least).collect()
}
