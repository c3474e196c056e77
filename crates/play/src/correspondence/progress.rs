//! How far a game by links has come, and how two accounts of that are put together.

use board_core::Side;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Progress {
    /// Each move's rank among the legal ones.
    pub moves: Vec<usize>,
    pub standing: Standing,
    /// The deadline of a rule against stalling that was taken up.
    pub leave_by: Option<u16>,
}

/// What has been said since the last move. It only ever goes down this list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Standing {
    #[default]
    Playing,
    /// By the side that has just moved.
    Offered,
    Agreed,
    Resigned(Side),
}

impl Standing {
    fn is_end(self) -> bool {
        matches!(self, Standing::Agreed | Standing::Resigned(_))
    }
}

impl Progress {
    /// All that either has, or `None` if they contradict each other. The order does not matter.
    pub fn merged(&self, other: &Progress, first_mover: Side) -> Option<Progress> {
        let mut both = [self, other];
        both.sort_by_key(|it| {
            (it.moves.len(), it.standing.is_end(), it.standing == Standing::Offered)
        });
        let [earlier, later] = both;
        let added = later.moves.strip_prefix(earlier.moves.as_slice())?.len();
        let mover = if earlier.moves.len().is_multiple_of(2) { first_mover } else { !first_mover };

        let standing = match earlier.standing {
            Standing::Playing | Standing::Offered => later.standing,
            end if later.standing.is_end() && later.standing != end => return None,
            end if added == 0 => end,
            // A resignation stands, though it has crossed the opponent's move on the way.
            Standing::Resigned(side) if added == 1 && side != mover => earlier.standing,
            _ => return None,
        };
        let leave_by = match (earlier.leave_by, later.leave_by) {
            (Some(one), Some(another)) if one != another => return None,
            (one, another) => one.or(another),
        };
        Some(Progress { moves: later.moves.clone(), standing, leave_by })
    }
}
