//! What the databases' results are worth in a game that has a history and draw rules.

use std::collections::{HashMap, HashSet};

use board_core::{Checkers, Exact, Game, Oracle, Position, Side, Verdict, checkers::Move};

use super::{
    databases::{Databases, Miss, NoResult, settle},
    error::DatabaseError,
    value::Value,
};

/// The positions that one attempt at a proof may expand: some tens of milliseconds.
const BUDGET: u32 = 20_000;
/// The depths of the attempts that distances do not guide.
const HORIZONS: [u32; 6] = [2, 4, 6, 10, 16, 24];

impl Databases {
    /// The best move in `game`; `None` if its position is finished or not covered.
    ///
    /// Where distances are known it is the quickest win or the longest defence. Where they are not,
    /// a winner's move keeps the win but may bring it no nearer; a search with these databases does.
    ///
    /// Where a draw rule could end the game first, a short search finds the winner a way round it,
    /// or the loser a way into it.
    ///
    /// ```
    /// use board_core::{Checkers, Notation};
    /// use board_endgame::{Builder, Databases};
    ///
    /// let folder = tempfile::tempdir()?;
    /// Builder::new(3).plan(folder.path())?.run(|_| {})?;
    /// let databases = Databases::open(folder.path())?;
    ///
    /// // 5-9 would be the third repetition.
    /// let mut game = Checkers::new_game(Some("W:WK32:BK1,K9"), "")?;
    /// game.play_all("32-28 9-5 28-32 5-9 32-28 9-5 28-32")?;
    /// assert_eq!(databases.best_move(&game), "1-6".parse().ok());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn best_move(&self, game: &Game<Checkers>) -> Option<Move> {
        self.choose_move(game, Miss::ReadOrReport).ok()
    }

    /// Like [`best_move`](Self::best_move).
    ///
    /// # Errors
    /// Those of [`try_probe`](Self::try_probe).
    pub fn try_best_move(&self, game: &Game<Checkers>) -> Result<Option<Move>, DatabaseError> {
        settle(self.choose_move(game, Miss::Read))
    }

    /// Whether the result of the game's position is sure to stand under the game's draw rules.
    ///
    /// A draw is. A win or a loss is if its distance is known and ends the game before any claim
    /// could be made. `false` means only that the databases cannot tell.
    pub fn is_proven(&self, game: &Game<Checkers>) -> bool {
        let Some(exact) = self.probe(game.position()) else { return false };
        if exact.verdict() == Verdict::Draw || game.position().outcome().is_some() {
            return true;
        }
        let ends_in_time = plies_left(game)
            .is_none_or(|left| exact.plies().is_some_and(|plies| u32::from(plies) <= left));
        // The quickest win repeats nothing, so it adds at most one occurrence to other positions.
        let may_repeat = drawn_on_return(game).iter().any(|drawn| drawn != game.position());
        ends_in_time && !may_repeat && game.draw_claim().is_none()
    }

    fn choose_move(&self, game: &Game<Checkers>, miss: Miss) -> Result<Move, NoResult> {
        let root = game.position();
        let exact = self.covered(root, miss)?;
        let moves = self.ranked_moves(root, miss)?;
        let &(usual, _) = moves.first().ok_or(None)?;
        let (drawn, left) = (drawn_on_return(game), plies_left(game));
        let is_out_of_sight = exact.plies().is_none()
            && drawn.is_empty()
            && left.is_none_or(|left| HORIZONS.iter().all(|&horizon| horizon < left));
        if exact.verdict() == Verdict::Draw || is_out_of_sight {
            return Ok(usual);
        }

        let is_winning = exact.verdict() == Verdict::Win;
        let winner = if is_winning { root.side_to_move() } else { !root.side_to_move() };
        let mut prover = Prover::new(self, miss, winner, drawn)?;
        let (wanted, feared) =
            if is_winning { (Fate::Won, Fate::Drawn) } else { (Fate::Drawn, Fate::Won) };
        let mut hopes = moves;
        // Distances lead a deep attempt straight to its proof, if the quickest wins are in time.
        let guided = exact.plies().map(|_| Value::PLIES as u32);
        for horizon in guided.into_iter().chain(HORIZONS) {
            prover.begin_attempt();
            for (mv, reply) in std::mem::take(&mut hopes) {
                match prover.after(root, (mv, reply), left, horizon)? {
                    fate if fate == wanted => return Ok(mv),
                    fate if fate == feared => {}
                    _ => hopes.push((mv, reply)),
                }
            }
            if prover.budget == 0 && Some(horizon) != guided {
                break;
            }
        }
        Ok(hopes.first().map_or(usual, |&(mv, _)| mv))
    }

    /// The moves with the opponent's results after them, the best first without the draw rules.
    fn ranked_moves(&self, position: &Checkers, miss: Miss) -> Result<Vec<Ranked>, NoResult> {
        let reply = |mv| Ok((mv, self.look_up(&position.play_unchecked(mv), miss)?));
        let moves = position.legal_moves().into_iter().map(reply);
        let mut moves = moves.collect::<Result<Vec<_>, NoResult>>()?;
        moves.sort_by_key(|&(mv, reply)| {
            let plies = reply.plies().map_or(i32::MAX, i32::from);
            match -reply.verdict() {
                Verdict::Win => (Verdict::Win, -plies, position.is_irreversible(mv)),
                other => (other, plies, !position.is_irreversible(mv)),
            }
        });
        moves.reverse();
        Ok(moves)
    }
}

/// The quiet plies that draw from here, if any number does.
fn plies_left(game: &Game<Checkers>) -> Option<u32> {
    Some(u32::from(game.draw_rules().quiet_plies()?).saturating_sub(game.quiet_plies()))
}

/// The positions that draw if they come up once more.
fn drawn_on_return(game: &Game<Checkers>) -> HashSet<Checkers> {
    let Some(limit) = game.draw_rules().repetitions() else { return HashSet::new() };
    let mut counts = HashMap::<_, usize>::new();
    for &seen in game.positions().iter().rev().take(game.quiet_plies() as usize + 1) {
        *counts.entry(seen).or_default() += 1;
    }
    counts.retain(|_, count| *count + 1 >= limit.into());
    counts.into_keys().collect()
}

type Ranked = (Move, Exact);

/// What becomes of a database win under the draw rules, the winner's worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    Drawn,
    Open,
    Won,
}

/// A minimax search of the kings' moves. The winner needs to reach the end of the game, or a won
/// position after a capture or a man's move, which starts both counts afresh. A shortest way there
/// repeats nothing, so a position's fate depends on the plies that are left and not on the path.
struct Prover<'a> {
    databases: &'a Databases,
    miss: Miss,
    winner: Side,
    drawn: HashSet<Checkers>,
    /// The quickest win from no further than this meets none of `drawn`.
    nearest_drawn: u16,
    /// Each with the plies that were left.
    settled: HashMap<Checkers, (Fate, Option<u32>)>,
    /// Each with its horizon, in this attempt.
    open: HashSet<(Checkers, u32)>,
    budget: u32,
}

impl<'a> Prover<'a> {
    fn new(
        databases: &'a Databases,
        miss: Miss,
        winner: Side,
        drawn: HashSet<Checkers>,
    ) -> Result<Self, NoResult> {
        let mut nearest_drawn = u16::MAX;
        for position in &drawn {
            let exact = databases.look_up(position, miss)?;
            if is_won_by(winner, position, exact) {
                nearest_drawn = nearest_drawn.min(exact.plies().unwrap_or(0));
            }
        }
        let (settled, open) = Default::default();
        Ok(Prover { databases, miss, winner, drawn, nearest_drawn, settled, open, budget: 0 })
    }

    fn begin_attempt(&mut self) {
        self.open.clear();
        self.budget = BUDGET;
    }

    /// The fate after a move from `position`, where `left` quiet plies draw.
    fn after(
        &mut self,
        position: &Checkers,
        (mv, exact): Ranked,
        left: Option<u32>,
        horizon: u32,
    ) -> Result<Fate, NoResult> {
        let next = position.play_unchecked(mv);
        let left = left.map(|left| left.saturating_sub(1));
        let is_in_time = |plies: u16| {
            plies <= self.nearest_drawn && left.is_none_or(|left| u32::from(plies) <= left)
        };
        Ok(if !is_won_by(self.winner, &next, exact) {
            Fate::Drawn
        } else if position.is_irreversible(mv) || next.outcome().is_some() {
            Fate::Won
        } else if left == Some(0) || self.drawn.contains(&next) {
            Fate::Drawn
        } else if exact.plies().is_some_and(is_in_time) {
            Fate::Won
        } else {
            self.search(next, left, horizon - 1)?
        })
    }

    fn search(
        &mut self,
        position: Checkers,
        left: Option<u32>,
        horizon: u32,
    ) -> Result<Fate, NoResult> {
        match self.settled.get(&position) {
            Some(&(Fate::Won, then)) if left >= then => return Ok(Fate::Won),
            Some(&(Fate::Drawn, then)) if left <= then => return Ok(Fate::Drawn),
            _ if horizon == 0 || self.budget == 0 || !self.open.insert((position, horizon)) => {
                return Ok(Fate::Open);
            }
            _ => self.budget -= 1,
        }
        let is_winners_turn = position.side_to_move() == self.winner;
        let (mut best, wanted) =
            if is_winners_turn { (Fate::Drawn, Fate::Won) } else { (Fate::Won, Fate::Drawn) };
        for ranked in self.databases.ranked_moves(&position, self.miss)? {
            let fate = self.after(&position, ranked, left, horizon)?;
            best = if is_winners_turn { best.max(fate) } else { best.min(fate) };
            if best == wanted {
                break;
            }
        }
        if best != Fate::Open {
            self.open.remove(&(position, horizon));
            self.settled.insert(position, (best, left));
        }
        Ok(best)
    }
}

fn is_won_by(winner: Side, position: &Checkers, exact: Exact) -> bool {
    exact.verdict() == if position.side_to_move() == winner { Verdict::Win } else { Verdict::Loss }
}
