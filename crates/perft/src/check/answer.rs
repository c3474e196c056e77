//! What a generator says, and reading it from a program's output.

use std::{
    any::Any,
    fmt::Display,
    panic::{self, AssertUnwindSafe},
};

use board_core::excerpt;
use thiserror::Error;

/// A generator's divide: each move, in its own spelling, with the leaves below it.
///
/// ```
/// let answer = perft::Answer::parse("15-18 4\n15-19: 4\n\n8\n")?;
/// assert_eq!(answer.divide()[1], ("15-19".to_owned(), 4));
/// # Ok::<(), perft::NoAnswer>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answer(Vec<(String, u128)>);

/// Why a generator gave no answer. The text goes into the report, so make it a printable sentence.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum NoAnswer {
    /// It crashed, or said something that is no divide. The check looks for the smallest position
    /// in which it does so.
    #[error("{0}")]
    Failed(String),
    /// It is not worth asking again, as when it hangs. The check ends at once.
    #[error("{0}")]
    Fatal(String),
}

impl Answer {
    /// The longest output that is read.
    pub const MAX_BYTES: usize = 1 << 20;

    /// Reads a program's output: `move count` on a line for each move, and then the total.
    ///
    /// A colon, comma or equals sign may stand before a count, and words before the total. Blank
    /// lines are skipped.
    ///
    /// # Errors
    /// Output that is too long or of another form, or a total that is not the sum of the counts.
    pub fn parse(output: &str) -> Result<Answer, NoAnswer> {
        let refuse = |cause| Err(NoAnswer::Failed(cause));
        if output.len() > Answer::MAX_BYTES {
            return refuse("The program floods its output: it printed more than 1 MiB.".to_owned());
        }
        let mut lines = output.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
        let Some(last) = lines.next_back() else {
            return refuse("The program printed nothing, not even a total of 0.".to_owned());
        };

        let mut divide = Vec::new();
        for line in lines {
            let Some((mv, leaves)) = split_count(line).filter(|(label, _)| is_move(label)) else {
                return refuse(format!(
                    "The program printed \"{}\", which is not a move and its count. \
                     Anything else belongs on stderr.",
                    excerpt(line)
                ));
            };
            divide.push((mv.to_owned(), leaves));
        }
        let Some((_, total)) = split_count(last).filter(|(label, _)| !is_move(label)) else {
            let last = excerpt(last);
            return refuse(format!(
                "The program's output ends with \"{last}\", not with the total."
            ));
        };
        let sum = divide.iter().map(|(_, leaves)| *leaves).fold(0, u128::saturating_add);
        if sum != total {
            return refuse(format!("The program's total is {total}, but its counts sum to {sum}."));
        }
        Ok(Answer(divide))
    }

    /// The moves and their counts, in the generator's order.
    pub fn divide(&self) -> &[(String, u128)] {
        &self.0
    }

    /// The answer of a closure, which may panic.
    pub(super) fn catching<D, M, N>(generate: impl FnOnce() -> D) -> Result<Answer, NoAnswer>
    where
        D: IntoIterator<Item = (M, N)>,
        M: Display,
        N: TryInto<u128>,
    {
        let share = |(mv, leaves): (M, N)| match leaves.try_into() {
            Ok(leaves) => Ok((mv.to_string(), leaves)),
            Err(_) => Err(NoAnswer::Failed("The generator gave a negative count.".to_owned())),
        };
        let collect = || generate().into_iter().map(share).collect();
        panic::catch_unwind(AssertUnwindSafe(collect))
            .unwrap_or_else(|panic| Err(panicked(&*panic)))
    }
}

impl FromIterator<(String, u128)> for Answer {
    fn from_iter<I: IntoIterator<Item = (String, u128)>>(divide: I) -> Answer {
        Answer(divide.into_iter().collect())
    }
}

fn panicked(payload: &(dyn Any + Send)) -> NoAnswer {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let message = formatted.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default();
    NoAnswer::Failed(format!("The generator panicked: \"{}\".", excerpt(message)))
}

/// The number that ends a line, and what stands before it.
fn split_count(line: &str) -> Option<(&str, u128)> {
    let is_gap = |letter: char| letter.is_whitespace() || ":=,".contains(letter);
    let (label, digits) = line.rsplit_once(is_gap).unwrap_or(("", line));
    let label = label.trim_end_matches(|letter| is_gap(letter) || "->".contains(letter));
    Some((label, digits.parse().ok()?))
}

/// A move names two squares at least, which tells it from a label such as `perft(3)`.
fn is_move(label: &str) -> bool {
    super::spelling::square_names(label).len() >= 2
}
