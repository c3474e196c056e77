//! Checks a move generator of your own against this one, and follows a wrong count down to the
//! position at fault.

use std::{collections::BTreeMap, error::Error};

use perft::{
    Perft,
    board_core::{Checkers, Position},
};

/// Stands for your program: each move from a FEN, with the leaves below it. Its bug is that it
/// misses captures of more than one piece.
fn your_divide(fen: &str, depth: u32) -> Result<BTreeMap<String, u128>, Box<dyn Error>> {
    fn divide(position: Checkers, depth: u32) -> BTreeMap<String, u128> {
        let below = |mv| match depth {
            1 => 1,
            _ => divide(position.play_unchecked(mv), depth - 1).values().sum(),
        };
        let moves = position.legal_moves().into_iter().filter(|mv| mv.captured().len() < 2);
        moves.map(|mv| (mv.to_string(), below(mv))).collect()
    }
    Ok(divide(fen.parse()?, depth))
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut position = Checkers::START;
    for depth in (1..=8).rev() {
        let count = Perft::new().count(&position, depth)?;
        let yours = your_divide(&position.to_string(), depth)?;
        let moves: Vec<String> = count.divide().iter().map(|(mv, _)| mv.to_string()).collect();
        if moves.len() != yours.len() || !moves.iter().all(|mv| yours.contains_key(mv)) {
            println!("In {position} the moves are {moves:?}, and you have {:?}.", yours.keys());
            return Ok(());
        }
        let mut shares = count.divide().iter();
        let Some(&(mv, leaves)) = shares.find(|(mv, leaves)| yours[&mv.to_string()] != *leaves)
        else {
            break;
        };
        println!("{mv} leads to {leaves} leaves, and you count {}.", yours[&mv.to_string()]);
        position = position.play(mv)?;
    }
    println!("Every count agrees.");
    Ok(())
}
