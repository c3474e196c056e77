//! The back end of a board GUI, for either game: clicks go in, and what to draw comes out as JSON.

use std::error::Error;

use board_core::{Board, Checkers, Game, MoveError, Square, Ugolki};
use serde_json::{Value, json};

struct Table<P: Board> {
    game: Game<P>,
    /// The squares of the move that is being entered.
    clicks: Vec<Square>,
}

impl<P: Board> Table<P> {
    /// A move is played once it can go no further, or at a second click on its last square.
    fn click(&mut self, square: Square) -> Result<(), MoveError> {
        let stops_here = self.clicks.last() == Some(&square);
        let mut clicks = std::mem::take(&mut self.clicks);
        clicks.extend((!stops_here).then_some(square));
        let entry = self.game.position().enter(&clicks)?;
        match entry.finished() {
            Some(mv) if stops_here || entry.next().is_empty() => self.game.play(mv)?,
            None if stops_here => {}
            _ => self.clicks = clicks,
        }
        Ok(())
    }

    fn view(&self) -> Result<Value, MoveError> {
        let position = self.game.position();
        let pieces = Square::all().filter_map(|square| Some((square, position.piece_at(square)?)));
        let targets = match self.game.outcome() {
            None => position.enter(&self.clicks)?.next().iter().collect(),
            Some(_) => Vec::new(),
        };
        let last = self.game.positions().iter().zip(self.game.moves()).next_back();
        Ok(json!({
            "pieces": pieces.collect::<Vec<_>>(),
            "chosen": self.clicks,
            "targets": targets,
            "last_route": last.map(|(before, &mv)| before.route(mv)).transpose()?,
            "outcome": self.game.outcome(),
        }))
    }
}

fn try_clicks<P: Board>(start: P, clicks: &str) -> Result<(), Box<dyn Error>> {
    let mut table = Table { game: Game::new(start), clicks: Vec::new() };
    for name in clicks.split(' ') {
        match table.click(name.parse()?) {
            Ok(()) => println!("{name}: light up {}", table.view()?["targets"]),
            Err(refusal) => println!("{name}: {refusal}"),
        }
    }
    println!("saved as {}", serde_json::to_string(&table.game)?);
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    try_clicks(Checkers::START, "d6 c5 e3 d4 f6 c5 e3")?;
    try_clicks(Ugolki::START, "c3 d3 f6 f5 a3 c3 c3")
}
