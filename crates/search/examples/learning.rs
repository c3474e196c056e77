//! A batch of seeded games for a learning program, as CSV. Each row has the board and the result as
//! the side to move sees them, the legal actions, and the one that was played.

use std::error::Error;

use search::{
    Engine, Level, Limits, Playable,
    board_core::{Game, Piece, Square, Ugolki, ugolki::Rules},
};

fn write_game<P: Playable>(start: P, seed: u64) -> Result<(), Box<dyn Error>> {
    let (mut game, mut engine) = (Game::new(start), Engine::<P>::default());
    // Below `Level::Max`, a seed gives the same game on every machine.
    let limits = Limits::level(Level::Normal, seed);
    let outcome = loop {
        match game.outcome() {
            Some(outcome) => break outcome,
            None => game.play(engine.search(&game, &limits).best().ok_or("no move")?)?,
        }
    };

    for (position, &played) in game.positions().iter().zip(game.moves()) {
        let result = outcome.verdict(position.side_to_move());
        let is_turned = position.side_to_move() != P::FIRST_TO_MOVE;
        let view = if is_turned { position.turned() } else { *position };
        let action = |mv| P::action(if is_turned { P::turned_move(mv) } else { mv }).index();

        let letter = |square| view.piece_at(square).map_or('.', Piece::letter);
        let board: String = Square::all().map(letter).collect();
        let legal: Vec<_> =
            position.legal_moves().iter().map(|&mv| action(mv).to_string()).collect();
        println!("{seed},{board},{},{},{result}", legal.join(" "), action(played));
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("seed,board,legal,played,result");
    (0..10).try_for_each(|seed| write_game(Ugolki::new(Rules::TOURNAMENT), seed))
}
