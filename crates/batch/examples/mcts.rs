//! Monte Carlo tree search. Each step expands one leaf, and plays random games from all of its
//! successors in one batch.

use board_batch::{
    Batch, Batchable, RandomGame, Successors,
    board_core::{Checkers, Game},
};

const STEPS: u64 = 200;
const GAMES_A_CHILD: usize = 32;
const MAX_PLIES: u32 = 200;

struct Node<P: Batchable> {
    position: P,
    children: Vec<(P::Move, Node<P>)>,
    tally: Tally,
}

/// The games below a node, and the points in them of the side that moved to it.
#[derive(Clone, Copy, Default)]
struct Tally {
    games: f64,
    points: f64,
}

impl Tally {
    fn add(&mut self, other: Tally) {
        *self = Tally { games: self.games + other.games, points: self.points + other.points };
    }

    fn for_opponent(self) -> Tally {
        Tally { points: self.games - self.points, ..self }
    }

    /// UCB1, among siblings with `all_games` between them.
    fn urgency(self, all_games: f64) -> f64 {
        self.points / self.games + (2.0 * all_games.ln() / self.games).sqrt()
    }
}

struct Search<P: Batchable> {
    batch: Batch,
    successors: Successors<P>,
    games: Vec<RandomGame<P>>,
}

impl<P: Batchable> Search<P> {
    fn best_move(&mut self, position: P) -> Option<P::Move> {
        let mut root = Node { position, children: Vec::new(), tally: Tally::default() };
        (0..STEPS).for_each(|seed| _ = self.step(&mut root, seed));
        root.children.iter().max_by_key(|(_, child)| child.tally.games as u64).map(|(mv, _)| *mv)
    }

    /// Returns what the step has added to `node`.
    fn step(&mut self, node: &mut Node<P>, seed: u64) -> Tally {
        let urgency = |child: &Node<P>| child.tally.urgency(node.tally.games);
        let chosen =
            node.children.iter_mut().max_by(|a, b| urgency(&a.1).total_cmp(&urgency(&b.1)));
        let added = match chosen {
            Some((_, child)) => self.step(child, seed).for_opponent(),
            None => self.expand(node, seed),
        };
        node.tally.add(added);
        added
    }

    fn expand(&mut self, leaf: &mut Node<P>, seed: u64) -> Tally {
        self.batch.successors(&[leaf.position], &mut self.successors);
        let children = self.successors.positions();
        // A finished game is its own result.
        let starts = if children.is_empty() { &[leaf.position] } else { children };
        let starts: Vec<P> = starts.iter().flat_map(|&start| [start; GAMES_A_CHILD]).collect();
        self.batch.playouts(&starts, seed, MAX_PLIES, &mut self.games);

        let mover = leaf.position.side_to_move();
        let tally = |games: &[RandomGame<P>]| {
            let points =
                |game: &RandomGame<P>| game.winner().map_or(0.5, |it| (it == mover).into());
            Tally { games: games.len() as f64, points: games.iter().map(points).sum() }
        };
        for ((_, mv, &position), games) in
            self.successors.iter().zip(self.games.chunks(GAMES_A_CHILD))
        {
            leaf.children.push((mv, Node { position, children: Vec::new(), tally: tally(games) }));
        }
        tally(&self.games).for_opponent()
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut search =
        Search { batch: Batch::new(), successors: Successors::new(), games: Vec::new() };
    let mut game = Game::new(Checkers::START);
    while game.outcome().is_none() {
        let mv = search.best_move(*game.position()).ok_or("there is no move")?;
        game.play(mv)?;
        print!("{mv} ");
    }
    println!("\n{}", game.outcome().ok_or("the game goes on")?);
    Ok(())
}
