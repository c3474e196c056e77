//! Ugolki for learning code.

use std::{iter, sync::LazyLock};

use board_core::{
    Action, Bitboard, Board, Game, Position, Rng, Side, Square, Ugolki,
    ugolki::{Home, Move, Rules, geometry},
};

use crate::{
    Learnable, LegalActions, Lister, Plane, State, Symmetry,
    plane::{count_bounds, write_count, write_squares},
};

/// How far a White man on each square has to go, as a share of the whole army's way.
type Distances = [f32; 64];

/// In the order of [`Home::ALL`].
static DISTANCES: LazyLock<Vec<Distances>> =
    LazyLock::new(|| Home::ALL.iter().map(|&home| distances(home)).collect());

/// Inside the goal the distance is to the corner, so that men make room. Outside it is to the goal,
/// and more than any inside, so that the filled goal alone has the least sum.
fn distances(home: Home) -> Distances {
    let goal = home.goal(Side::White);
    let to_corner = |square| geometry::distance_to_go(Side::White, square);
    let depth = goal.iter().map(to_corner).max().unwrap_or(0);
    let steps = |square: Square| match goal
        .iter()
        .map(|to| geometry::distance(square, to))
        .min()
        .unwrap_or(0)
    {
        0 => f32::from(to_corner(square)),
        outside => f32::from(depth + outside),
    };
    let sum = |men: Bitboard| men.iter().map(steps).sum::<f32>();
    let whole_way = sum(home.squares(Side::White)) - sum(goal);
    let mut distances = [0.0; 64];
    Square::all().for_each(|square| distances[square.index()] = steps(square) / whole_way);
    distances
}

/// From this move number on, the rules are the same at every move.
#[inline(always)]
fn last_distinct_move(rules: Rules) -> u16 {
    rules.limit().max(rules.leave_by()).max(rules.no_copying()).map_or(0, |deadline| deadline + 1)
}

/// Turning a square flips the six bits of its index.
#[inline(always)]
fn seen(action: Action, is_turned: bool) -> Action {
    Action::new(action.index() ^ (usize::from(is_turned) * (Ugolki::ACTIONS - 1)))
}

/// `position`'s rules, turn and move number, with these men.
fn with_men(position: &Ugolki, [white, black]: [Bitboard; 2]) -> Option<Ugolki> {
    let placed = Ugolki::from_bitboards(white, black, position.side_to_move(), position.rules());
    Some(placed.ok()?.at_move(position.move_number().unwrap_or(1)))
}

impl Learnable for Ugolki {
    const PLANES: &[&str] = &[
        "own_men",
        "own_goal",
        "opponent_men",
        "opponent_goal",
        "second_player",
        "move_number",
        "move_number_256",
    ];

    #[inline(always)]
    fn write_planes(state: &State<Ugolki>, planes: &mut [Plane]) {
        let [men, goal, their_men, their_goal, second, number, number_256] = planes else {
            panic!("an observation of Ugolki has {} planes", Self::PLANES.len());
        };
        let position = state.position();
        let mover = position.side_to_move();
        let is_turned = position.is_seen_turned();
        let rules = position.rules();
        write_squares(position.men(mover), is_turned, men);
        write_squares(rules.home().goal(Side::White), false, goal);
        write_squares(position.men(!mover), is_turned, their_men);
        write_squares(rules.home().goal(Side::Black), false, their_goal);
        second.fill(is_turned.into());
        let move_number = position.move_number().unwrap_or(0);
        write_count(move_number.min(last_distinct_move(rules)), number, number_256);
    }

    fn plane_bounds(game: &Game<Ugolki>) -> Vec<u8> {
        let [number, number_256] = count_bounds(last_distinct_move(game.start().rules()));
        vec![1, 1, 1, 1, 1, number, number_256]
    }

    /// The lead in the race, as a share of the way from home to the filled goal.
    fn lead(&self) -> f32 {
        let home = Home::ALL.iter().position(|&home| home == self.rules().home());
        let distances = &DISTANCES[home.unwrap_or(0)];
        let to_go = |side| -> f32 {
            let men = geometry::all_as_white(side, self.men(side));
            men.iter().map(|man| distances[man.index()]).sum()
        };
        to_go(!self.side_to_move()) - to_go(self.side_to_move())
    }

    /// Every move can be played backwards, so each side is within `moves` moves of its goal unless
    /// the other is in its way.
    fn near_goal(&self, moves: u16, rng: &mut Rng) -> Option<Ugolki> {
        let mut men = Side::BOTH.map(|side| self.rules().home().goal(side));
        for side in iter::repeat_n(Side::BOTH, moves.into()).flatten() {
            let position = with_men(self, men)?;
            let moves_of = |from: Square| {
                position.reach(from.into()).iter().map(move |to| Bitboard::from_iter([from, to]))
            };
            let mut choices = position.men(side).iter().flat_map(moves_of);
            let chosen = rng.below(choices.clone().count());
            men[side as usize] ^= choices.nth(chosen).unwrap_or(Bitboard::EMPTY);
        }
        with_men(self, men)
    }

    fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        let rules = self.rules();
        let home = rules.home().squares(Side::White);
        match symmetry {
            Symmetry::Turn => !rules.equalize() && self.move_number().is_none(),
            Symmetry::Mirror => home.mirrored() == home,
        }
    }

    fn mirrored(&self) -> Option<Ugolki> {
        self.has_symmetry(Symmetry::Mirror).then(|| Ugolki::mirrored(self))
    }

    fn mirrored_move(mv: Move) -> Option<Move> {
        Some(mv.mirrored())
    }

    #[inline(always)]
    fn action_for(&self, mv: Move) -> Action {
        seen(Ugolki::action(mv), self.is_seen_turned())
    }

    #[inline(always)]
    fn decode(&self, action: Action) -> Option<Move> {
        let index = seen(action, self.is_seen_turned()).index();
        let from = Square::from_index(index / 64)?;
        let to = Square::from_index(index % 64)?;
        (from != to).then_some(Move::new(from, to))
    }

    fn list_actions(
        lister: &mut Lister<Ugolki>,
        states: &[&State<Ugolki>],
        lists: &mut LegalActions,
    ) {
        lister.list_in_lanes(states, lists);
    }
}
