//! Checkers for learning code.

use std::sync::LazyLock;

use board_core::{
    Action, Board, Checkers, Game, Position,
    checkers::{Bitboard, Move},
};

use crate::{
    Learnable, Plane, State,
    plane::{count_bounds, seen, write_count},
};

/// What a king adds to its worth as a piece, in men.
const CROWN: f32 = 0.5;
const ARMY: f32 = 12.0;

/// For each set of the four squares of a row, its bytes if the row starts on the a-file.
static ROWS: [u64; 16] = {
    let mut rows = [0; 16];
    let mut set = 0;
    while set < 16 {
        rows[set as usize] = set & 1 | (set & 2) << 15 | (set & 4) << 30 | (set & 8) << 45;
        set += 1;
    }
    rows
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
fn write_pieces(pieces: Bitboard, plane: &mut Plane) {
    let packed = pieces.packed();
    // Square 1 is on the last rank, and on the b-file.
    for (row, rank) in plane.as_chunks_mut().0.iter_mut().rev().enumerate() {
        let bytes = ROWS[(packed >> (4 * row) & 15) as usize];
        *rank = (if row % 2 == 0 { bytes << 8 } else { bytes }).to_le_bytes();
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
        let ours = seen(position.pieces(mover), is_turned);
        let theirs = seen(position.pieces(!mover), is_turned);
        let crowned = seen(position.kings(mover) | position.kings(!mover), is_turned);
        write_pieces(ours & !crowned, men);
        write_pieces(ours & crowned, kings);
        write_pieces(theirs & !crowned, their_men);
        write_pieces(theirs & crowned, their_kings);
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
    fn mark_actions(&self, mask: &mut [u8]) {
        let by_ends = &TABLES[usize::from(self.is_seen_turned())].by_ends;
        for &mv in self.legal_moves().iter() {
            let action = match mv.captured().len() {
                0 | 1 => by_ends[mv.from().index()][mv.to().index()].into(),
                _ => self.action_for(mv).index(),
            };
            mask[action] = 1;
        }
    }
}
