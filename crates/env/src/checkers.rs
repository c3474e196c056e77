//! Checkers for learning code.

use std::{hint::select_unpredictable, sync::LazyLock};

use board_core::{
    Action, Board, Checkers, Game, Position,
    checkers::{Bitboard, Move},
};

use crate::{
    Learnable, LegalActions, Lister, Plane, State,
    plane::{count_bounds, write_count},
};

/// What a king adds to its worth as a piece, in men.
const CROWN: f32 = 0.5;
const ARMY: f32 = 12.0;

/// For each set of eight squares in a run of numbers, the bytes of their two ranks: as they are, and
/// turned. The higher numbers are on the lower rank, which starts on the a-file.
static RANK_PAIRS: [[[u8; 16]; 256]; 2] = {
    let mut pairs = [[[0; 16]; 256]; 2];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (set, square) = (entry / 8, entry % 8);
        let byte = if square < 4 { 9 + 2 * square } else { 2 * (square - 4) };
        pairs[0][set][byte] = (set >> square & 1) as u8;
        pairs[1][set][15 - byte] = (set >> square & 1) as u8;
        entry += 1;
    }
    pairs
};

/// Moves and actions, looked up for one side. [`Board::action`] searches a list for them.
struct ActionTable {
    moves: Vec<Move>,
    /// By the bits of origin and destination, for the moves that take one piece at most.
    by_ends: [[u16; 64]; 64],
}

/// For the board as it is, and turned.
static TABLES: LazyLock<[ActionTable; 2]> = LazyLock::new(|| {
    [|mv| mv, Checkers::turned_move].map(|see| {
        let actions = (0..Checkers::ACTIONS).map(Action::new);
        let moves: Vec<Move> = actions.filter_map(Checkers::action_move).map(see).collect();
        let mut by_ends = [[0; 64]; 64];
        for (mv, action) in moves.iter().zip(0..).filter(|(mv, _)| mv.captured().len() <= 1) {
            by_ends[mv.from().index()][mv.to().index()] = action;
        }
        ActionTable { moves, by_ends }
    })
});

#[inline(always)]
fn write_pieces(pieces: Bitboard, is_turned: bool, plane: &mut Plane) {
    // Square 1 is on the last rank.
    let runs = select_unpredictable(is_turned, pieces.packed(), pieces.packed().swap_bytes());
    let pairs = &RANK_PAIRS[usize::from(is_turned)];
    for (ranks, run) in plane.as_chunks_mut().0.iter_mut().zip(runs.to_le_bytes()) {
        *ranks = pairs[usize::from(run)];
    }
}

impl Learnable for Checkers {
    const PLANES: &[&str] = &[
        "own_men",
        "own_kings",
        "opponent_men",
        "opponent_kings",
        "second_player",
        "quiet_plies",
        "quiet_plies_256",
        "repetitions",
    ];

    #[inline(always)]
    fn write_planes(state: &State<Checkers>, planes: &mut [Plane]) {
        let [men, kings, their_men, their_kings, second, quiet, quiet_256, repetitions] = planes
        else {
            panic!("an observation of checkers has {} planes", Self::PLANES.len());
        };
        let position = state.position();
        let mover = position.side_to_move();
        let is_turned = position.is_seen_turned();
        write_pieces(position.men(mover), is_turned, men);
        write_pieces(position.kings(mover), is_turned, kings);
        write_pieces(position.men(!mover), is_turned, their_men);
        write_pieces(position.kings(!mover), is_turned, their_kings);
        second.fill(is_turned.into());
        write_count(state.quiet_plies(), quiet, quiet_256);
        repetitions.fill(state.repetitions().try_into().unwrap_or(u8::MAX));
    }

    fn plane_bounds(game: &Game<Checkers>) -> Vec<u8> {
        let rules = game.draw_rules();
        let [quiet, quiet_256] = count_bounds(rules.quiet_plies().unwrap_or(0));
        let [repetitions, _] = count_bounds(rules.repetitions().map_or(0, |count| count - 1));
        vec![1, 1, 1, 1, 1, quiet, quiet_256, repetitions]
    }

    /// The lead in material, as a share of twelve men. A king is worth a man and a half.
    #[inline]
    fn lead(&self) -> f32 {
        let worth = |side| self.pieces(side).len() as f32 + CROWN * self.kings(side).len() as f32;
        (worth(self.side_to_move()) - worth(!self.side_to_move())) / ARMY
    }

    #[inline(always)]
    fn decode(&self, action: Action) -> Option<Move> {
        TABLES[usize::from(self.is_seen_turned())].moves.get(action.index()).copied()
    }

    #[inline(always)]
    fn action_for(&self, mv: Move) -> Action {
        let table = &TABLES[usize::from(self.is_seen_turned())];
        // A test for one bit, since a caller may lack the instruction that counts them.
        match mv.captured().bits() & mv.captured().bits().wrapping_sub(1) {
            0 => Action::new(table.by_ends[mv.from().index()][mv.to().index()].into()),
            _ => Checkers::action(if self.is_seen_turned() { Self::turned_move(mv) } else { mv }),
        }
    }

    fn list_actions(
        lister: &mut Lister<Checkers>,
        states: &[&State<Checkers>],
        lists: &mut LegalActions,
    ) {
        lister.list_in_lanes(states, lists);
    }
}
