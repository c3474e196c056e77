//! A bot with a clock. It plays itself here, with a second a side and 20 ms more for each move.

use std::{
    error::Error,
    time::{Duration, Instant},
};

use search::{
    Clock, Engine, Limits,
    board_core::{Board, Checkers, Game, Position},
};

const INCREMENT: Duration = Duration::from_millis(20);

fn main() -> Result<(), Box<dyn Error>> {
    let mut engine = Engine::<Checkers>::default();
    engine.set_table_mib(64)?;
    let mut game = Game::new(Checkers::START);
    let mut clocks = [Duration::from_secs(1); 2];

    loop {
        if let Some(outcome) = game.outcome() {
            println!("{}\n{outcome}", game.position().diagram());
            return Ok(());
        }
        let side = game.position().side_to_move();
        let remaining = &mut clocks[side as usize];

        let started = Instant::now();
        let limits = Limits::clock(Clock::new(*remaining).with_increment(INCREMENT));
        let report = engine.search(&game, &limits);
        *remaining = remaining.saturating_sub(started.elapsed()) + INCREMENT;

        let mv = report.best().ok_or("an unfinished game has a move")?;
        println!(
            "{side} {mv}: {} at depth {}, {remaining:.2?} left",
            report.score(),
            report.depth()
        );
        game.play(mv)?;
    }
}
