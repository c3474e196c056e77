//! A checked program's output is refused, or is an answer that a check can mark and explain.

use board_core::{Checkers, Ugolki};
use perft::{Answer, Check, Checkable};

use crate::assert_printable;

const CAPTURES: &str = "W:WK23,9:B6,K10,11,18,19,27";
const CHAINS: &str = "W:Wa1,b1,c2,d3,e4,f5,g6,b3,d5:Bc4,e2,e6,f3,f7,g4,h7,b5,d7";

pub fn check(input: &[u8]) {
    match Answer::parse(&String::from_utf8_lossy(input)) {
        // Marking takes time for each move, and a long answer reaches nothing that a short one can't.
        Ok(answer) if answer.divide().len() > 64 => {}
        Ok(answer) => {
            explain(CAPTURES.parse::<Checkers>().unwrap(), &answer);
            explain(CHAINS.parse::<Ugolki>().unwrap(), &answer);
        }
        Err(error) => assert_printable(error),
    }
}

/// One answer cannot be right at two depths.
fn explain(position: impl Checkable, answer: &Answer) {
    let fault = Check::only(position).with_depth(2).try_run(|_, _, _| Ok(answer.clone()));
    assert_printable(fault.unwrap_err().to_string().replace('\n', " "));
}
