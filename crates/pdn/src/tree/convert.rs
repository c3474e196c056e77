//! From a record to a tree, and back.

use std::collections::{BTreeMap, HashMap};

use board_core::Notation;

use super::{Node, NodeId, Note, Tree, node::Anchor};
use crate::{EditError, Item, MAX_NESTING, Record};

impl<P: Notation> From<&Record<P>> for Tree<P> {
    fn from(record: &Record<P>) -> Tree<P> {
        let header = Record::of(record.tags.clone(), record.start.clone(), Vec::new());
        let mut tree = Tree::bare(header);
        let first = record.moves().next().map(|mv| tree.grow(NodeId::ROOT, mv));
        tree.load_line(&record.items, NodeId::ROOT, first);
        tree.is_unplayed = first.is_none() && tree.nodes.len() > 1;
        tree.result_at = tree.end();
        tree
    }
}

impl<P: Notation> Tree<P> {
    /// The tree as a record, to be written. It equals the record that the tree came from, but for
    /// what was edited.
    ///
    /// # Errors
    /// Variations nested deeper than [`MAX_NESTING`], which no reader would take.
    pub fn to_record(&self) -> Result<Record<P>, EditError> {
        let layout = Layout::of(self);
        let mut record = self.header.clone();
        layout.push_line(&mut record.items, NodeId::ROOT, 0)?;
        if self.end() != self.result_at {
            record.set_result(self.result());
        }
        Ok(record)
    }

    pub(super) fn bare(header: Record<P>) -> Tree<P> {
        Tree {
            nodes: BTreeMap::from([(NodeId::ROOT, Node::root(*header.start.start()))]),
            header,
            last_id: NodeId::ROOT,
            result_at: NodeId::ROOT,
            is_unplayed: false,
        }
    }

    /// Adds `items`. What comes before their first move belongs to `host`. That move has its node
    /// already, `first`, so that it stands ahead of any variation that is written before it.
    fn load_line(&mut self, items: &[Item<P::Move>], mut host: NodeId, mut first: Option<NodeId>) {
        for item in items {
            let is_intro = first == Some(host);
            let Ok(node) = self.node_mut(host) else { return };
            let place = node.intro.len() + usize::from(!is_intro) + node.notes.len();
            let fork = node.parent.unwrap_or(host);
            let notes = if is_intro { &mut node.intro } else { &mut node.notes };
            match item {
                &Item::Move(mv) => host = first.take().unwrap_or_else(|| self.grow(host, mv)),
                Item::Mark(mark) => node.mark = Some(mark.clone()),
                &Item::Glyph(glyph) => notes.push(Note::Glyph(glyph)),
                Item::Comment(text) => notes.push(Note::Comment(text.clone())),
                Item::Variation(items) => {
                    let Some(mv) = items.iter().find_map(Item::as_move) else { continue };
                    let variation = self.grow(fork, mv);
                    let anchor = Some(Anchor { host, place });
                    self.nodes.entry(variation).and_modify(|node| node.anchor = anchor);
                    self.load_line(items, variation, Some(variation));
                }
            }
        }
    }
}

/// Where each variation of a tree is written.
struct Layout<'a, P: Notation> {
    tree: &'a Tree<P>,
    /// For each node, the variations in its text, each after its place there.
    hosted: HashMap<NodeId, Vec<(usize, NodeId)>>,
}

impl<'a, P: Notation> Layout<'a, P> {
    fn of(tree: &'a Tree<P>) -> Layout<'a, P> {
        let mut hosted = HashMap::<_, Vec<_>>::new();
        for (&id, node) in &tree.nodes {
            let main = tree.next(id);
            let usual = Anchor { host: main.unwrap_or(id), place: usize::MAX };
            for &child in node.children.iter().filter(|&&child| Some(child) != main) {
                let Anchor { host, place } = tree.nodes[&child].anchor.unwrap_or(usual);
                hosted.entry(host).or_default().push((place, child));
            }
        }
        Layout { tree, hosted }
    }

    fn push_line(
        &self,
        items: &mut Vec<Item<P::Move>>,
        first: NodeId,
        depth: usize,
    ) -> Result<(), EditError> {
        if depth > MAX_NESTING {
            return Err(EditError::TooDeep);
        }
        let mut line = [first].into_iter().chain(self.tree.line_from(first));
        line.try_for_each(|id| self.push_node(items, id, depth))
    }

    fn push_node(
        &self,
        items: &mut Vec<Item<P::Move>>,
        id: NodeId,
        depth: usize,
    ) -> Result<(), EditError> {
        let node = &self.tree.nodes[&id];
        let mut variations = self.hosted.get(&id).into_iter().flatten().peekable();
        let mut push_variations = |items: &mut Vec<_>, up_to: usize| {
            while let Some(&(_, first)) = variations.next_if(|&&(place, _)| place <= up_to) {
                let mut line = Vec::new();
                self.push_line(&mut line, first, depth + 1)?;
                items.push(Item::Variation(line));
            }
            Ok(())
        };
        // `None` stands for the move.
        let text = node.intro.iter().map(Some).chain([None]).chain(node.notes.iter().map(Some));
        for (place, note) in text.enumerate() {
            push_variations(items, place)?;
            match note {
                Some(note) => items.push(note.to_item()),
                None => {
                    items.extend(node.mv.map(Item::Move));
                    items.extend(node.mark.clone().map(Item::Mark));
                }
            }
        }
        push_variations(items, usize::MAX)
    }
}
