//! Serde for a tree. The nodes are a flat list, so that a long game needs no deep recursion.

use board_core::{Game, Notation};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{NodeId, Note, Tree, node::Anchor};
use crate::{EditError, Record, tags};

/// Ids stay exact in JavaScript, and far from overflow.
const MAX_ID: NodeId = NodeId(1 << 53);

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct StoredTree<P: Notation> {
    start: Game<P>,
    tags: Vec<(String, String)>,
    /// The root's.
    notes: Vec<Note>,
    /// Each after its parent and its elder siblings.
    nodes: Vec<StoredNode>,
    last_id: NodeId,
    result_at: NodeId,
    unplayed: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredNode {
    id: NodeId,
    parent: NodeId,
    #[serde(rename = "move")]
    mv: String,
    mark: Option<String>,
    #[serde(default)]
    intro: Vec<Note>,
    #[serde(default)]
    notes: Vec<Note>,
    anchor: Option<Anchor>,
}

impl<P: Notation> Serialize for Tree<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // A node is always newer than its parent, so the order of ids has parents first.
        let children = self.nodes.values().flat_map(|node| &node.children);
        let nodes = children.filter_map(|&id| {
            let node = &self.nodes[&id];
            Some(StoredNode {
                id,
                parent: node.parent?,
                mv: node.mv?.to_string(),
                mark: node.mark.as_ref().map(ToString::to_string),
                intro: node.intro.clone(),
                notes: node.notes.clone(),
                anchor: node.anchor,
            })
        });
        let stored = StoredTree {
            start: self.header.start.clone(),
            tags: self.header.tags.0.clone(),
            notes: self.nodes[&NodeId::ROOT].notes.clone(),
            nodes: nodes.collect(),
            last_id: self.last_id,
            result_at: self.result_at,
            unplayed: self.is_unplayed,
        };
        stored.serialize(serializer)
    }
}

impl<'de, P: Notation> Deserialize<'de> for Tree<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Tree<P>, D::Error> {
        let stored = StoredTree::<P>::deserialize(deserializer)?;
        if !stored.start.moves().is_empty() || !stored.start.undone_moves().is_empty() {
            return Err(D::Error::custom("a tree's start has no moves: they belong in its nodes"));
        }
        if stored.last_id > MAX_ID {
            return Err(D::Error::custom("last_id is too large"));
        }
        let tags = checked_tags(stored.tags).map_err(D::Error::custom)?;
        let mut tree = Tree::bare(Record::of(tags, stored.start, Vec::new()));
        tree.last_id = stored.last_id;
        tree.result_at = stored.result_at;
        tree.is_unplayed = stored.unplayed && !stored.nodes.is_empty();
        tree.set_notes(NodeId::ROOT, stored.notes).map_err(D::Error::custom)?;
        for node in stored.nodes {
            let NodeId(id) = node.id;
            tree.restore(node).map_err(|cause| D::Error::custom(format!("node {id}: {cause}")))?;
        }
        Ok(tree)
    }
}

fn checked_tags(stored: Vec<(String, String)>) -> Result<tags::Tags, EditError> {
    let mut checked = tags::Tags::default();
    for (name, value) in stored {
        let name = tags::checked(&name)?;
        // A record keeps these two where they name no game and no rules.
        if name == tags::FEN || name == tags::GAME_TYPE {
            return Err(EditError::DerivedTag(name));
        }
        checked.remove(&name);
        checked.0.push((name, value));
    }
    Ok(checked)
}

impl<P: Notation> Tree<P> {
    fn restore(&mut self, stored: StoredNode) -> Result<(), Box<dyn std::error::Error>> {
        let StoredNode { id, parent, .. } = stored;
        if id <= parent || id > self.last_id || self.node(id).is_some() {
            return Err("its id must be new, above its parent's and at most last_id".into());
        }
        let before = self.node(parent).ok_or("its parent is not among the nodes before it")?;
        let mv = before.position.parse_move(&stored.mv)?;
        if let Some(Anchor { host, .. }) = stored.anchor
            && self.node(host).is_none_or(|node| node.parent.unwrap_or(host) != parent)
        {
            return Err("it is anchored to no elder sibling".into());
        }
        self.attach(parent, id, mv);
        let node = self.node_mut(id)?;
        node.mark = stored.mark.map(|mark| mark.parse()).transpose()?;
        node.intro = stored.intro;
        node.notes = stored.notes;
        node.anchor = stored.anchor;
        Ok(())
    }
}
