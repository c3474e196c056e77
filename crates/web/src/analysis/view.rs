//! One place of an analysis, as a screen shows it.

use board_core::Game;
use board_play::{NodeId, TableGame, Tree};
use serde::Serialize;
use tsify::Tsify;

use super::{game_at, notation::comments};
use crate::{
    board::{BoardView, Entry, Move, status},
    computer::ScoreView,
    words::words,
};

/// A position of an analysis, and the ways on from it.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct AnalysisView {
    board: BoardView,
    /// Whose turn it is, or how the game has ended.
    status: String,
    /// Whether no move can be played.
    is_over: bool,
    node: NodeId,
    /// The moves from the start to here.
    ply: usize,
    is_main_line: bool,
    parent: Option<NodeId>,
    next: Option<NodeId>,
    /// The last node of this line.
    end: NodeId,
    /// This move and the others from the same position, in their order.
    siblings: Vec<NodeId>,
    mark: String,
    comment: String,
    opening: Option<String>,
    /// The best first.
    book: Vec<BookMove>,
}

/// A move of the opening book.
#[derive(Serialize, Tsify)]
pub struct BookMove {
    #[serde(rename = "move")]
    mv: Move,
    score: ScoreView,
}

impl AnalysisView {
    pub fn new<P: TableGame>(tree: &Tree<P>, id: NodeId, entry: &Entry) -> AnalysisView {
        let game = game_at(tree, id);
        let node = tree.node(id).expect("a node with a game is in the tree");
        let is_over = game.position().outcome().is_some();
        // Where all the first moves are variations, as in a problem, the first of them leads on.
        let next = node.children().first().copied();
        let parent = node.parent().and_then(|parent| tree.node(parent));
        AnalysisView {
            board: entry.board(&game, !is_over),
            status: status(game.position(), game.outcome()),
            is_over,
            node: id,
            ply: node.ply(),
            is_main_line: tree.is_main_line(id),
            parent: node.parent(),
            next,
            end: next.and_then(|next| tree.line_from(next).last()).or(next).unwrap_or(id),
            siblings: parent.map(|parent| parent.children().to_vec()).unwrap_or_default(),
            mark: node.mark().map(ToString::to_string).unwrap_or_default(),
            comment: comments(node.notes()),
            opening: P::opening(&game).map(|opening| words().phrase(&opening)),
            book: book_moves(&game),
        }
    }
}

fn book_moves<P: TableGame>(game: &Game<P>) -> Vec<BookMove> {
    let moves = P::book().map(|book| book.moves(game.position())).unwrap_or_default();
    let described = moves.iter().map(|it| BookMove {
        mv: Move::next(game, it.mv()),
        score: ScoreView::new::<P>(it.score(), game.position().side_to_move()),
    });
    described.collect()
}
