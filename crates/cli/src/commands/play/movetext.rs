//! A recorded game as a reader wants it: who played, and the moves with their notes.

use board_pdn::{Node, NodeId, Note};
use board_play::{Session, TableGame, Words, say};

use crate::text::printable;

/// A piece of text that is not broken across lines.
pub struct Word {
    pub text: String,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Move { node: NodeId, is_main: bool },
    Comment,
    Bracket,
}

/// The players, then the event with its place and date, then the result and the opening, as far as
/// they are known.
pub fn heading<P: TableGame>(session: &Session<P>, words: Words) -> Vec<String> {
    let tree = session.tree();
    let tag = |name: &str| {
        tree.tag(name).filter(|value| !value.trim_matches(['?', '.', '*', ' ']).is_empty())
    };
    let player = |side| Some(format!("{}: {}", words.phrase(&side), tag(&format!("{side}"))?));
    let mut lines: Vec<String> =
        [P::FIRST_TO_MOVE, !P::FIRST_TO_MOVE].into_iter().filter_map(player).collect();
    lines
        .push(["Event", "Site", "Date"].into_iter().filter_map(tag).collect::<Vec<_>>().join(", "));
    lines.extend(tag("Result").map(|result| say!(words, "result-is", result = result)));
    let opening = tree.game_at(tree.end()).and_then(|game| P::opening(&game));
    lines.extend(opening.map(|opening| words.phrase(&opening)));
    lines.iter().filter(|line| !line.is_empty()).map(|line| printable(line)).collect()
}

/// Writes out lines of a session's tree.
pub struct Movetext<'a, P: TableGame> {
    session: &'a Session<P>,
    words: Words,
    written: Vec<Word>,
}

impl<'a, P: TableGame> Movetext<'a, P> {
    pub fn new(session: &'a Session<P>, words: Words) -> Self {
        Movetext { session, words, written: Vec::new() }
    }

    pub fn whole_game(mut self) -> Vec<Word> {
        self.step(NodeId::ROOT, true);
        let tree = self.session.tree();
        tree.line_from(NodeId::ROOT).for_each(|id| self.step(id, true));
        // A game with no moves may still have variations.
        let unplayed = tree.node(NodeId::ROOT).filter(|_| tree.next(NodeId::ROOT).is_none());
        unplayed.into_iter().flat_map(Node::children).for_each(|&first| self.variation(first));
        self.written
    }

    /// One move with its notes and its variations, as plain text.
    pub fn one_step(mut self, id: NodeId) -> String {
        self.step(id, true);
        let texts: Vec<&str> = self.written.iter().map(|word| &*word.text).collect();
        texts.join(" ")
    }

    /// A move, and the variations that stand in its place.
    fn step(&mut self, id: NodeId, is_main: bool) {
        let tree = self.session.tree();
        self.annotated_move(id, is_main);
        let parent = tree.node(id).and_then(Node::parent).and_then(|parent| tree.node(parent));
        for &other in parent.into_iter().flat_map(Node::children).filter(|&&other| other != id) {
            self.variation(other);
        }
    }

    fn variation(&mut self, first: NodeId) {
        self.push("(", Kind::Bracket);
        self.annotated_move(first, false);
        self.session.tree().line_from(first).for_each(|id| self.step(id, false));
        self.push(")", Kind::Bracket);
    }

    fn annotated_move(&mut self, id: NodeId, is_main: bool) {
        let Some(node) = self.session.tree().node(id) else { return };
        self.comments(node.intro());
        if let Some(mv) = node.mv() {
            let number = self.session.game().move_number(node.ply() - 1);
            let follows_move =
                self.written.last().is_some_and(|it| matches!(it.kind, Kind::Move { .. }));
            let number = match node.position().side_to_move() != P::FIRST_TO_MOVE {
                true => format!("{number}. "),
                false if follows_move => String::new(),
                false => format!("{number}... "),
            };
            let mark = node.mark().map(ToString::to_string).unwrap_or_default();
            self.push(
                &format!("{number}{}{mark}", self.words.notation(mv)),
                Kind::Move { node: id, is_main },
            );
        }
        self.comments(node.notes());
    }

    fn comments(&mut self, notes: &[Note]) {
        comment_words(notes).for_each(|word| self.push(word, Kind::Comment));
    }

    fn push(&mut self, text: &str, kind: Kind) {
        self.written.push(Word { text: printable(text), kind });
    }
}

pub fn comment_words(notes: &[Note]) -> impl Iterator<Item = &str> {
    let comments = notes.iter().filter_map(|note| match note {
        Note::Comment(text) => Some(text),
        _ => None,
    });
    comments.flat_map(|text| text.split_whitespace())
}
