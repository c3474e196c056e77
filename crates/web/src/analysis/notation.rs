//! A tree of variations in the order in which it is read.

use std::iter;

use board_core::{Game, Side};
use board_play::{
    NodeId, Session, TableGame, Tree,
    board_pdn::{Node, Note},
};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::{
    convert::BySide,
    words::{player_name, words},
};

#[wasm_bindgen(typescript_custom_section)]
const NODE_ID: &str = r#"
/** Names a move of an `Analysis`, for as long as the move is in it. The start is 0. */
export type NodeId = number;
"#;

/// A game's heading and all its moves. Text from a file is empty where the file has none.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Notation {
    players: BySide<String>,
    event: String,
    date: String,
    /// How the main line ends, in words.
    result: Option<String>,
    /// The side that opens a game of this kind. Scores are that side's.
    first_to_move: Side,
    /// The person's side, in a game against the computer.
    lone_person: Option<Side>,
    /// What is said before the first move.
    comment: String,
    main_line: Vec<NotatedMove>,
    /// The lines from the start, where the game has no main line.
    variations: Vec<Vec<NotatedMove>>,
}

/// A move with its notes.
#[derive(Serialize, Tsify)]
pub struct NotatedMove {
    node: NodeId,
    side: Side,
    number: usize,
    notation: String,
    label: String,
    mark: String,
    /// What is said before it.
    intro: String,
    comment: String,
    /// The lines that are played in its place.
    variations: Vec<Vec<NotatedMove>>,
}

impl Notation {
    pub fn new<P: TableGame>(session: &Session<P>) -> Notation {
        let tree = session.tree();
        let writer = Writer { tree, game: session.game() };
        let tag = |name: &str| tree.tag(name).filter(|&it| it != "?").unwrap_or_default();
        let root = writer.node(NodeId::ROOT);
        let main_line = writer.line(tree.line_from(NodeId::ROOT));
        Notation {
            players: BySide::new(|side| player_name(tag(&side.to_string()))),
            event: tag("Event").into(),
            date: tag("Date").into(),
            result: tree.result().map(|outcome| words().phrase(&outcome)),
            first_to_move: P::FIRST_TO_MOVE,
            lone_person: session.seats().lone_person(),
            comment: comments(root.notes()),
            variations: writer.variations(if main_line.is_empty() { root.children() } else { &[] }),
            main_line,
        }
    }
}

struct Writer<'a, P: TableGame> {
    tree: &'a Tree<P>,
    /// Any game from the same start, for the moves' numbers.
    game: &'a Game<P>,
}

impl<P: TableGame> Writer<'_, P> {
    fn node(&self, id: NodeId) -> &Node<P> {
        self.tree.node(id).expect("a tree has the nodes that it names")
    }

    fn line(&self, nodes: impl Iterator<Item = NodeId>) -> Vec<NotatedMove> {
        nodes.filter_map(|id| self.notated(id)).collect()
    }

    fn variations(&self, first_moves: &[NodeId]) -> Vec<Vec<NotatedMove>> {
        let line = |&first| self.line(iter::once(first).chain(self.tree.line_from(first)));
        first_moves.iter().map(line).collect()
    }

    fn notated(&self, id: NodeId) -> Option<NotatedMove> {
        let node = self.node(id);
        let mv = node.mv()?;
        let parent = self.node(node.parent()?);
        let continues_line = self.tree.next(node.parent()?) == Some(id);
        Some(NotatedMove {
            node: id,
            side: parent.position().side_to_move(),
            number: self.game.move_number(parent.ply()),
            notation: mv.to_string(),
            label: words().notation(mv),
            mark: node.mark().map(ToString::to_string).unwrap_or_default(),
            intro: comments(node.intro()),
            comment: comments(node.notes()),
            variations: self.variations(if continues_line { &parent.children()[1..] } else { &[] }),
        })
    }
}

/// The text among `notes`, a comment a line.
pub fn comments(notes: &[Note]) -> String {
    let texts = notes.iter().filter_map(|note| match note {
        Note::Comment(text) => Some(text.as_str()),
        _ => None,
    });
    texts.collect::<Vec<_>>().join("\n")
}
