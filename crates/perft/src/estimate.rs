//! The rough size of a tree, so that a count that could never end is refused before it begins.

use board_core::Position;

/// The positions that stand for a ply.
const SAMPLE: usize = 256;

/// About how many leaves are `depth` plies below `root`. Each ply is taken to grow as an evenly
/// spaced sample of it does.
pub(crate) fn leaves<P: Position>(root: &P, depth: u32) -> f64 {
    let (mut sample, mut children, mut leaves) = (vec![*root], Vec::new(), 1.0);
    for _ in 0..depth {
        children.clear();
        for parent in &sample {
            parent.for_each_move(|mv| children.push(parent.play_unchecked(mv)));
        }
        if children.is_empty() {
            return 0.0;
        }
        leaves *= children.len() as f64 / sample.len() as f64;
        let kept = children.len().min(SAMPLE);
        let middle = |part: usize| (2 * part + 1) * children.len() / (2 * kept);
        sample = (0..kept).map(|part| children[middle(part)]).collect();
    }
    leaves
}

#[cfg(test)]
mod tests {
    use board_core::{Checkers, Ugolki};

    use super::*;

    #[test]
    fn known_counts_are_met_within_a_factor_of_three() {
        let known = [
            (leaves(&Checkers::START, 12), 3.886e8),
            (leaves(&Checkers::START, 20), 7.455e13),
            (leaves(&Checkers::START, 28), 1.638e19),
            (leaves(&Ugolki::START, 7), 5.6e8),
        ];
        for (estimate, count) in known {
            assert!((count / 3.0..count * 3.0).contains(&estimate), "{estimate} for {count}");
        }
    }
}
