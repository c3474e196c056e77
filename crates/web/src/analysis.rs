//! A game with its variations and notes, to walk and to edit.

mod notation;
mod view;

use board_core::Side;
use board_play::{
    AnySession, NodeId, TableGame, Tree,
    board_pdn::{EditError, Note},
    keyboard, with_session,
};
use board_study::SvgDiagram;
use serde::{
    Deserialize, Serialize,
    de::{IntoDeserializer, value},
};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{
    board::{Entry, Move},
    convert::{JsSquare, from_js, to_js},
    refusal::{Refusal, Result},
    session::Session,
    words::words,
};
use notation::Notation;
use view::AnalysisView;

/// A tree of variations, and a place in it. Unlike a `Session`, it lets either side move, plays on
/// past a draw that could be claimed, and keeps the main line when another move is tried.
#[wasm_bindgen]
#[derive(Serialize, Deserialize)]
pub struct Analysis {
    /// It holds the tree. Its own place in the game is not used.
    session: AnySession,
    node: NodeId,
    #[serde(skip)]
    entry: Entry,
}

#[wasm_bindgen]
impl Analysis {
    /// A copy of the session's game, at the same position.
    #[wasm_bindgen(constructor)]
    pub fn new(session: &Session) -> Analysis {
        let session = session.inner.clone();
        Analysis { node: session.node(), session, entry: Entry::default() }
    }

    /// All of the analysis as a string, which every later release can `restore`.
    pub fn store(&self) -> String {
        serde_json::to_string(self).expect("an analysis is plain data")
    }

    /// The analysis that `store` wrote. Every move is checked.
    pub fn restore(stored: &str) -> Result<Analysis> {
        let mut analysis: Analysis = serde_json::from_str(stored).map_err(Refusal::bad_store)?;
        analysis.stand_at(analysis.node).map_err(|cause| Refusal::bad_store(cause.message))?;
        Ok(analysis)
    }

    /// The whole tree as PDN.
    #[wasm_bindgen(js_name = toPdn)]
    pub fn to_pdn(&self) -> Result<String> {
        Ok(with_session!(&self.session, it => it.tree().to_record()?.to_string()))
    }

    /// A game between two people that has come to the position here.
    #[wasm_bindgen(js_name = sessionHere)]
    pub fn session_here(&self) -> Session {
        with_session!(&self.session, it => session_at(it.tree(), self.node).into())
    }

    /// A game between two people that has come to the end of the main line.
    #[wasm_bindgen(js_name = sessionAtEnd)]
    pub fn session_at_end(&self) -> Session {
        with_session!(&self.session, it => session_at(it.tree(), it.tree().end()).into())
    }

    /// The position here, and the ways on from it.
    pub fn view(&self) -> Ts<AnalysisView> {
        to_js(
            &with_session!(&self.session, it => AnalysisView::new(it.tree(), self.node, &self.entry)),
        )
    }

    /// The whole tree, in the order in which it is read. Only an edit changes it.
    pub fn notation(&self) -> Ts<Notation> {
        to_js(&with_session!(&self.session, session => Notation::new(session)))
    }

    /// The position here as an SVG picture.
    pub fn diagram(&self, options: Option<Ts<DiagramOptions>>) -> Result<String> {
        let options = options.as_ref().map(from_js).transpose()?.unwrap_or_default();
        Ok(with_session!(&self.session, it => diagram(it.tree(), self.node, &options)))
    }

    /// Stands at a node. The start is 0.
    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&mut self, node: f64) -> Result<()> {
        let node = NodeId::deserialize((node as u64).into_deserializer());
        self.stand_at(node.map_err(|error: value::Error| Refusal::bad_argument(error))?)
    }

    /// As `Session.choose`.
    pub fn choose(&mut self, square: &JsSquare) -> Result<Option<Ts<Move>>> {
        let square = square.read()?;
        let chosen = with_session!(&self.session, session => {
            self.entry.choose(&game_at(session.tree(), self.node), square)
        })?;
        Ok(chosen.as_ref().map(to_js))
    }

    /// As `Session.stepBack`.
    #[wasm_bindgen(js_name = stepBack)]
    pub fn step_back(&mut self) {
        self.entry.builder.step_back();
    }

    /// As `Session.clearEntry`.
    #[wasm_bindgen(js_name = clearEntry)]
    pub fn clear_entry(&mut self) {
        self.entry.builder.clear();
    }

    /// Plays a move from here. A new one starts a variation, unless the line ends here.
    pub fn play(&mut self, text: &str) -> Result<()> {
        let child = with_session!(&mut self.session, session => {
            let mv = keyboard::parse_move(game_at(session.tree(), self.node).position(), text)?;
            session.edit(|tree| tree.add_variation(self.node, mv))?
        });
        self.stand_at(child)
    }

    /// Makes the way here the main line.
    pub fn promote(&mut self) -> Result<()> {
        Ok(with_session!(&mut self.session, it => it.edit(|tree| tree.make_main_line(self.node)))?)
    }

    /// Deletes the move here with all that follows it, and stands before it.
    pub fn delete(&mut self) -> Result<()> {
        let parent = with_session!(&mut self.session, session => session.edit(|tree| {
            let parent = tree.node(self.node).and_then(|node| node.parent());
            tree.delete(self.node)?;
            parent.ok_or(EditError::NotAMove)
        }))?;
        self.stand_at(parent)
    }

    /// Replaces the comments here. An empty one removes them.
    #[wasm_bindgen(js_name = setComment)]
    pub fn set_comment(&mut self, text: &str) -> Result<()> {
        let comment = Some(text.trim()).filter(|text| !text.is_empty());
        Ok(with_session!(&mut self.session, session => session.edit(|tree| {
            let notes = tree.node(self.node).ok_or(EditError::NoSuchNode)?.notes();
            let glyphs = notes.iter().filter(|note| !matches!(note, Note::Comment(_))).cloned();
            let notes = glyphs.chain(comment.map(|text| Note::Comment(text.into()))).collect();
            tree.set_notes(self.node, notes)
        }))?)
    }

    /// Marks the move here with a run of `!` and `?`. An empty one removes the mark.
    #[wasm_bindgen(js_name = setMark)]
    pub fn set_mark(&mut self, mark: &str) -> Result<()> {
        let mark = (!mark.is_empty()).then(|| mark.parse()).transpose()?;
        Ok(with_session!(&mut self.session, it => it.edit(|tree| tree.set_mark(self.node, mark)))?)
    }
}

impl Analysis {
    fn stand_at(&mut self, node: NodeId) -> Result<()> {
        if with_session!(&self.session, session => session.tree().node(node).is_none()) {
            return Err(EditError::NoSuchNode.into());
        }
        self.node = node;
        self.clear_entry();
        Ok(())
    }
}

fn game_at<P: TableGame>(tree: &Tree<P>, node: NodeId) -> board_core::Game<P> {
    tree.game_at(node).expect("an analysis stands at a node of its tree")
}

fn session_at<P: TableGame>(tree: &Tree<P>, node: NodeId) -> AnySession
where
    AnySession: From<board_play::Session<P>>,
{
    board_play::Session::new(game_at(tree, node)).into()
}

/// How a diagram is drawn.
#[derive(Default, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct DiagramOptions {
    /// The side at the bottom; White by default.
    #[tsify(optional, type = "Side | undefined")]
    bottom: Option<Side>,
    #[tsify(optional, type = "string | undefined")]
    caption: Option<String>,
}

fn diagram<P: TableGame>(tree: &Tree<P>, node: NodeId, options: &DiagramOptions) -> String {
    SvgDiagram::new(*game_at(tree, node).position())
        .with_bottom(options.bottom.unwrap_or(Side::White))
        .with_square_names(Some(words().square_names()))
        .with_caption(options.caption.as_deref().unwrap_or_default())
        .to_string()
}
