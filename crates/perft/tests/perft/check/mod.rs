//! Checking other generators: sound ones pass, and each planted bug is found and named.

mod answers;
mod checkers;
mod ugolki;

/// A plain generator that shares no code with the library, and may have a bug.
trait Generator {
    type State;
    type Move;

    fn read(&self, fen: &str) -> Self::State;
    fn moves(&self, state: &Self::State) -> Vec<Self::Move>;
    fn play(&self, state: &Self::State, mv: &Self::Move) -> Self::State;
    fn write(&self, state: &Self::State, mv: &Self::Move) -> String;

    fn leaves(&self, state: &Self::State, depth: u32) -> u64 {
        let below = |mv| self.leaves(&self.play(state, &mv), depth - 1);
        match depth {
            0 => 1,
            1 => self.moves(state).len() as u64,
            _ => self.moves(state).into_iter().map(below).sum(),
        }
    }

    /// It takes moves in its own spelling only.
    fn divide(&self, depth: u32, fen: &str, moves: &[&str]) -> Vec<(String, u64)> {
        let mut state = self.read(fen);
        for text in moves {
            let mv = self.moves(&state).into_iter().find(|mv| self.write(&state, mv) == *text);
            state = self.play(&state, &mv.expect("a move that was listed"));
        }
        let share = |mv| (self.write(&state, &mv), self.leaves(&self.play(&state, &mv), depth - 1));
        self.moves(&state).into_iter().map(share).collect()
    }
}

/// The random positions on which a sound generator must pass; `CHECK_POSITIONS` asks for more.
fn positions() -> usize {
    std::env::var("CHECK_POSITIONS").map_or(500, |positions| positions.parse().unwrap())
}

/// Fails with all the reports that are not as expected.
fn assert_none(wrong: impl IntoIterator<Item = String>) {
    let wrong: Vec<String> = wrong.into_iter().collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}
