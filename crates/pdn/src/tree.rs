//! A game as a tree of variations, to walk and to edit.

mod convert;
mod node;
#[cfg(feature = "serde")]
mod stored;

use std::{collections::BTreeMap, iter, mem};

use board_core::{Game, Notation, Outcome, Position};

use crate::{EditError, Mark, Record, tags};
pub use node::{Node, NodeId, Note};

/// A game with its variations, notes and tags. Every move in it is legal.
///
/// Each [`Node`] is a move and the position after it, and [`NodeId::ROOT`] is the start. A node's
/// first child continues its line, and the others are variations. A [`Record`] becomes a tree and
/// comes back equal.
///
/// ```
/// use board_pdn::{NodeId, Reader, Tree, board_core::{Checkers, Notation}};
///
/// let text = "1. 11-15 {The best start.} 23-19 *";
/// let record = Reader::new(text.as_bytes()).records::<Checkers>().next().unwrap()?;
/// let mut tree = Tree::from(&record);
///
/// let first = tree.next(NodeId::ROOT).unwrap();
/// let reply = tree.node(first).unwrap().position().parse_move("22-18")?;
/// let reply = tree.add_main(first, reply)?;
/// tree.add_comment(reply, "Single Corner")?;
///
/// let moves = "1. 11-15 {The best start.} 22-18 {Single Corner} (1... 23-19) *\n";
/// assert!(tree.to_record()?.to_string().ends_with(moves));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree<P: Position> {
    /// The tags and the start, with no items.
    header: Record<P>,
    nodes: BTreeMap<NodeId, Node<P>>,
    /// The newest id, which may be that of a deleted node.
    last_id: NodeId,
    /// The end of the main line to which the tags' result belongs.
    result_at: NodeId,
    /// Whether the root's children are all variations, as where a problem's solution is bracketed.
    is_unplayed: bool,
}

impl<P: Notation> Tree<P> {
    /// A tree whose main line is the moves played in `game`.
    pub fn new(game: &Game<P>) -> Tree<P> {
        Tree::from(&Record::new(game))
    }

    /// The node `id`, unless it was deleted.
    pub fn node(&self, id: NodeId) -> Option<&Node<P>> {
        self.nodes.get(&id)
    }

    /// The node that continues the line after `id`.
    pub fn next(&self, id: NodeId) -> Option<NodeId> {
        let first = self.node(id)?.children.first().copied();
        first.filter(|_| id != NodeId::ROOT || !self.is_unplayed)
    }

    /// The first node after `id` whose move is `mv`.
    pub fn child(&self, id: NodeId, mv: P::Move) -> Option<NodeId> {
        self.node(id)?.children.iter().copied().find(|child| self.nodes[child].mv == Some(mv))
    }

    /// The nodes that follow `id`, to the end of its line. From the root, that is the main line.
    pub fn line_from(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(self.next(id), |&id| self.next(id))
    }

    /// The last node of the main line.
    pub fn end(&self) -> NodeId {
        self.line_from(NodeId::ROOT).last().unwrap_or(NodeId::ROOT)
    }

    /// The nodes whose moves lead from the start to `id`, which is the last of them. A deleted
    /// node has none.
    pub fn path(&self, id: NodeId) -> Vec<NodeId> {
        let mut path: Vec<NodeId> = self.steps_back(id).map(|(_, child)| child).collect();
        path.reverse();
        path
    }

    /// Whether `id` is the root or a move of the main line.
    pub fn is_main_line(&self, id: NodeId) -> bool {
        let continues = |(parent, child)| self.next(parent) == Some(child);
        self.node(id).is_some() && self.steps_back(id).all(continues)
    }

    /// The game that is played up to `id`, with the history that draw claims need.
    pub fn game_at(&self, id: NodeId) -> Option<Game<P>> {
        self.node(id)?;
        let mut game = self.header.start.clone();
        let mut moves = self.path(id).into_iter().filter_map(|step| self.nodes[&step].mv);
        moves.try_for_each(|mv| game.play(mv)).ok()?;
        Some(game)
    }

    /// Plays `mv` after `id`, and makes the way there the main line. What the main line was stays
    /// as a variation. A move that is already in the tree keeps its node, notes and continuation.
    ///
    /// # Errors
    /// A deleted node, or the rule that the move breaks.
    pub fn add_main(&mut self, id: NodeId, mv: P::Move) -> Result<NodeId, EditError> {
        let child = self.add_variation(id, mv)?;
        self.make_main_line(child)?;
        Ok(child)
    }

    /// Plays `mv` after `id`, as the last of the moves there; at the end of a line, it continues
    /// that line. A move that is already in the tree keeps its node and its place.
    ///
    /// # Errors
    /// A deleted node, or the rule that the move breaks.
    pub fn add_variation(&mut self, id: NodeId, mv: P::Move) -> Result<NodeId, EditError> {
        self.add_line(id, &[mv])
    }

    /// Adds each of `moves` as [`add_variation`](Self::add_variation) does, or else none, and
    /// returns the last node.
    ///
    /// # Errors
    /// A deleted node, or the rule that one of the moves breaks.
    pub fn add_line(&mut self, id: NodeId, moves: &[P::Move]) -> Result<NodeId, EditError> {
        moves.iter().try_fold(self.node_mut(id)?.position, |position, &mv| position.play(mv))?;
        Ok(moves.iter().fold(id, |id, &mv| self.child(id, mv).unwrap_or_else(|| self.grow(id, mv))))
    }

    /// Makes `id` the first of its parent's children, so that it continues the parent's line.
    ///
    /// # Errors
    /// A deleted node, or the root.
    pub fn promote(&mut self, id: NodeId) -> Result<(), EditError> {
        let parent = self.parent_of(id)?;
        if self.next(parent) != Some(id) {
            self.detach(parent, id)?;
            self.node_mut(parent)?.children.insert(0, id);
            self.is_unplayed &= parent != NodeId::ROOT;
        }
        Ok(())
    }

    /// Promotes every move on the way to `id`.
    ///
    /// # Errors
    /// A deleted node.
    pub fn make_main_line(&mut self, id: NodeId) -> Result<(), EditError> {
        self.node_mut(id)?;
        self.path(id).into_iter().try_for_each(|step| self.promote(step))
    }

    /// Makes the main line end with the move `id`, as after moves are taken back, and returns its
    /// last node. Where moves follow `id`, that is a new node, which takes the mark and notes: `id`
    /// stays as a variation that repeats the move and goes on, which is how PDN says it.
    ///
    /// # Errors
    /// A deleted node.
    pub fn end_main_line_at(&mut self, id: NodeId) -> Result<NodeId, EditError> {
        self.make_main_line(id)?;
        let node = self.node_mut(id)?;
        if node.children.is_empty() {
            return Ok(id);
        }
        let Some((parent, mv)) = node.parent.zip(node.mv) else {
            self.is_unplayed = true;
            return Ok(id);
        };
        let taken = (mem::take(&mut node.intro), node.mark.take(), mem::take(&mut node.notes));
        let end = self.grow(parent, mv);
        let node = self.node_mut(end)?;
        (node.intro, node.mark, node.notes) = taken;
        self.promote(end)?;
        Ok(end)
    }

    /// Puts the whole game under another rule list, as [`Notation::new_game`] takes it.
    ///
    /// # Errors
    /// A list that does not fit the start, or under which a move of the tree is illegal.
    pub fn set_rules(&mut self, rules: &str) -> Result<(), EditError> {
        let start = P::new_game(Some(&P::start_fen(&self.header.start)), rules)?;
        // A node is newer than its parent, so the order of ids has parents first.
        let mut positions = BTreeMap::<NodeId, P>::new();
        for (&id, node) in &self.nodes {
            let played = node.parent.zip(node.mv).map(|(parent, mv)| positions[&parent].play(mv));
            positions.insert(id, played.transpose()?.unwrap_or(*start.start()));
        }
        for (node, position) in self.nodes.values_mut().zip(positions.into_values()) {
            node.position = position;
        }
        self.header.start = start;
        self.header.remove_tag(tags::RULES);
        Ok(())
    }

    /// Deletes the move `id` and all that follows it. If it continued a line, the first variation
    /// takes its place.
    ///
    /// # Errors
    /// A deleted node, or the root.
    pub fn delete(&mut self, id: NodeId) -> Result<(), EditError> {
        let parent = self.parent_of(id)?;
        self.detach(parent, id)?;
        self.is_unplayed &= !self.nodes[&NodeId::ROOT].children.is_empty();
        let mut doomed = vec![id];
        while let Some(node) = doomed.pop().and_then(|id| self.nodes.remove(&id)) {
            doomed.extend(node.children);
        }
        Ok(())
    }

    /// Sets or removes the mark of the move `id`.
    ///
    /// # Errors
    /// A deleted node, or the root.
    pub fn set_mark(&mut self, id: NodeId, mark: Option<Mark>) -> Result<(), EditError> {
        self.parent_of(id)?;
        self.node_mut(id)?.mark = mark;
        Ok(())
    }

    /// Adds a comment to `id`, unless it has that one already. The root's come before the game.
    ///
    /// # Errors
    /// A deleted node.
    pub fn add_comment(&mut self, id: NodeId, text: &str) -> Result<(), EditError> {
        let comment = Note::Comment(text.to_owned());
        let notes = &mut self.node_mut(id)?.notes;
        if !notes.contains(&comment) {
            notes.push(comment);
        }
        Ok(())
    }

    /// Replaces the comments and glyphs of `id`.
    ///
    /// # Errors
    /// A deleted node.
    pub fn set_notes(&mut self, id: NodeId, notes: Vec<Note>) -> Result<(), EditError> {
        self.node_mut(id)?.notes = notes;
        Ok(())
    }

    /// The value of a tag, whose name may be in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.header.tag(name)
    }

    /// Each tag's name and value, as they were last set. For the result, ask
    /// [`result`](Self::result).
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.header.tags()
    }

    /// Sets a tag, as [`Record::set_tag`] does.
    ///
    /// # Errors
    /// A name that PDN does not allow, or one of the tags that are written from the game itself.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), EditError> {
        if name.eq_ignore_ascii_case(tags::RESULT) && self.result_at != self.end() {
            self.set_result(None);
        }
        self.header.set_tag(name, value)
    }

    /// Removes a tag, if the tree has it.
    pub fn remove_tag(&mut self, name: &str) {
        self.header.remove_tag(name);
    }

    /// Sets the result, as [`Record::set_result`] does. It holds while the main line ends where it
    /// does now.
    pub fn set_result(&mut self, outcome: Option<Outcome>) {
        self.header.set_result(outcome);
        self.result_at = self.end();
    }

    /// The result that was loaded or set. Once the main line ends elsewhere, it is the outcome of
    /// the game there.
    pub fn result(&self) -> Option<Outcome> {
        let end = self.end();
        let played = self.game_at(end)?.outcome();
        if end == self.result_at { self.header.result_given(played) } else { played }
    }

    /// Each node from `id` back to a first move, after its parent.
    fn steps_back(&self, id: NodeId) -> impl Iterator<Item = (NodeId, NodeId)> {
        let step = |child| Some((self.node(child)?.parent?, child));
        iter::successors(step(id), move |&(parent, _)| step(parent))
    }

    fn node_mut(&mut self, id: NodeId) -> Result<&mut Node<P>, EditError> {
        self.nodes.get_mut(&id).ok_or(EditError::NoSuchNode)
    }

    fn parent_of(&self, id: NodeId) -> Result<NodeId, EditError> {
        self.node(id).ok_or(EditError::NoSuchNode)?.parent.ok_or(EditError::NotAMove)
    }

    /// Adds a node for the legal move `mv`, as the last child of `parent`.
    fn grow(&mut self, parent: NodeId, mv: P::Move) -> NodeId {
        self.last_id = self.last_id.successor();
        self.attach(parent, self.last_id, mv);
        self.last_id
    }

    fn attach(&mut self, parent: NodeId, id: NodeId, mv: P::Move) {
        let child = self.nodes[&parent].after(parent, mv);
        self.nodes.insert(id, child);
        self.nodes.entry(parent).and_modify(|parent| parent.children.push(id));
    }

    /// Takes `id` out of the children of `parent`. The file's layout no longer fits them then.
    fn detach(&mut self, parent: NodeId, id: NodeId) -> Result<(), EditError> {
        for child in self.node_mut(parent)?.children.clone() {
            self.node_mut(child)?.anchor = None;
        }
        self.node_mut(parent)?.children.retain(|&child| child != id);
        Ok(())
    }
}
