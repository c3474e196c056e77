//! Reading a game: stepping through its moves and variations beside their notes, with no change.

use board_core::Side;
use board_pdn::{Node, NodeId, Tree};
use board_play::{Session, TableGame, Words, say};
use ratatui::{
    buffer::Buffer,
    crossterm::event::KeyCode::{
        self, Char, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Up,
    },
    layout::{Rect, Size},
    style::Style,
    text::{Line, Span},
    widgets::Widget,
};

use super::{
    board_view::{self, BoardView},
    movetext::{self, Kind, Movetext, Word},
    screen::{Input, Targets, centred, row},
    theme::Theme,
};

const NARROWEST_TEXT: u16 = 27;
const WIDEST_TEXT: u16 = 64;
/// A gap and two rows of buttons.
const FOOT_HEIGHT: u16 = 3;
const SCROLL_ROWS: isize = 6;

pub struct Viewer<P: TableGame> {
    tree: Tree<P>,
    heading: Vec<String>,
    text: Vec<Word>,
    node: NodeId,
    /// How many rows the reader has moved the text from where the move in view puts it.
    scroll: isize,
    moves: Targets<NodeId>,
    keys: Targets<KeyCode>,
}

impl<P: TableGame> Viewer<P> {
    pub fn new(session: &Session<P>, node: NodeId, words: Words) -> Viewer<P> {
        Viewer {
            tree: session.tree().clone(),
            heading: movetext::heading(session, words),
            text: Movetext::new(session, words).whole_game(),
            node,
            scroll: 0,
            moves: Targets::default(),
            keys: Targets::default(),
        }
    }

    pub fn node(&self) -> NodeId {
        self.node
    }

    /// Steps through the game, and returns any other key.
    pub fn handle(&mut self, input: Input) -> Option<KeyCode> {
        let key = match input {
            Input::Key(key) => key,
            Input::Press(at) => {
                self.show(self.moves.at(at));
                self.keys.at(at)?
            }
            Input::Release(_) => return None,
        };
        match key {
            Left | KeyCode::Backspace => self.show(self.parent()),
            Right | Char(' ') => {
                self.show(self.tree.next(self.node).or(self.children(self.node).first().copied()))
            }
            Up => self.show(self.sibling(-1)),
            Down => self.show(self.sibling(1)),
            Home => self.show(Some(NodeId::ROOT)),
            End => self.show(Some(self.tree.end())),
            PageUp => self.scroll -= SCROLL_ROWS,
            PageDown => self.scroll += SCROLL_ROWS,
            _ => return Some(key),
        }
        None
    }

    fn show(&mut self, node: Option<NodeId>) {
        if let Some(node) = node {
            self.node = node;
            self.scroll = 0;
        }
    }

    fn parent(&self) -> Option<NodeId> {
        self.tree.node(self.node)?.parent()
    }

    fn children(&self, node: NodeId) -> &[NodeId] {
        self.tree.node(node).map_or(&[], Node::children)
    }

    /// Another move that the record gives in place of the one in view.
    fn sibling(&self, step: isize) -> Option<NodeId> {
        let siblings = self.children(self.parent()?);
        let place = siblings.iter().position(|&it| it == self.node)?;
        siblings.get(place.checked_add_signed(step)?).copied()
    }

    pub fn draw(
        &mut self,
        buffer: &mut Buffer,
        bottom: Side,
        shows_numbers: bool,
        words: Words,
        theme: Theme,
    ) {
        let whole = buffer.area;
        buffer.set_style(whole, theme.page());
        let size = board_view::fitting(Size::new(
            whole.width - NARROWEST_TEXT - 1,
            whole.height - FOOT_HEIGHT,
        ));
        let area = centred(
            whole,
            size.width + 1 + WIDEST_TEXT,
            whole.height.min(size.height + 2 * FOOT_HEIGHT),
        );
        let height = area.height - FOOT_HEIGHT;
        if let Some(mut view) = self.board_view(bottom, theme) {
            view.shows_numbers = shows_numbers;
            let board =
                centred(Rect { width: size.width, height, ..area }, size.width, size.height);
            view.draw(buffer, board, &mut Targets::default());
        }

        let panel =
            Rect { x: area.x + size.width + 1, width: area.width - size.width - 1, height, ..area };
        for (line, index) in self.heading.iter().zip(0..) {
            Line::styled(line, theme.heading()).render(row(panel, index), buffer);
        }
        let taken = self.heading.len() as u16 + u16::from(!self.heading.is_empty());
        self.draw_text(buffer, Rect { y: panel.y + taken, height: height - taken, ..panel }, theme);

        let stepping = vec![
            (Left, say!(words, "button-back")),
            (Right, say!(words, "button-on")),
            (Down, say!(words, "button-variation")),
            (Char('t'), say!(words, "button-flip")),
            (Char('v'), say!(words, "button-review")),
        ];
        let leaving = vec![
            (Enter, say!(words, "button-play-on")),
            (Esc, say!(words, "button-close")),
            (Char('q'), say!(words, "button-quit")),
        ];
        let foot = Rect { x: area.x + 2, y: area.bottom() - 2, width: area.width - 2, height: 2 };
        self.keys.clear();
        self.keys.buttons(buffer, foot, theme, &[stepping, leaving]);
    }

    fn board_view(&self, bottom: Side, theme: Theme) -> Option<BoardView<P>> {
        let node = self.tree.node(self.node)?;
        let mut view = BoardView::new(*node.position(), bottom, theme);
        if let Some((before, mv)) = self.parent().and_then(|id| self.tree.node(id)).zip(node.mv()) {
            view.show_last_move(before.position(), mv);
        }
        Some(view)
    }

    /// Draws the rows around the move in view, which stands in the upper third.
    fn draw_text(&mut self, buffer: &mut Buffer, area: Rect, theme: Theme) {
        let places = flow(&self.text, area.width);
        let is_in_view =
            |word: &Word| matches!(word.kind, Kind::Move { node, .. } if node == self.node);
        let focus = self.text.iter().position(is_in_view).map_or(0, |index| places[index].1);
        let last_top =
            places.last().map_or(0, |&(_, last)| (last + 1).saturating_sub(area.height.into()));
        let usual_top = focus.saturating_sub(usize::from(area.height / 3)).min(last_top);
        let top = usual_top.saturating_add_signed(self.scroll).min(last_top);
        self.scroll = top as isize - usual_top as isize;

        self.moves.clear();
        let rows = top..top + usize::from(area.height);
        for (word, &(x, y)) in self.text.iter().zip(&places).filter(|(_, it)| rows.contains(&it.1))
        {
            let style = match word.kind {
                _ if is_in_view(word) => theme.chosen(),
                Kind::Move { is_main: true, .. } => Style::new().bold(),
                Kind::Move { .. } | Kind::Bracket => theme.quiet(),
                Kind::Comment => Style::new().italic(),
            };
            let span = Span::styled(&word.text, style);
            let place =
                Rect::new(area.x + x, area.y + (y - top) as u16, width(word, area.width), 1);
            span.render(place, buffer);
            if let Kind::Move { node, .. } = word.kind {
                self.moves.add(place, node);
            }
        }
    }
}

fn width(word: &Word, most: u16) -> u16 {
    Span::raw(&word.text).width().min(most.into()) as u16
}

/// The column and row of each word, when they fill rows of `columns`.
fn flow(text: &[Word], columns: u16) -> Vec<(u16, usize)> {
    let mut x = 0;
    let mut y = 0;
    let place = |word: &Word| {
        let width = width(word, columns);
        if x + width > columns {
            x = 0;
            y += 1;
        }
        let place = (x, y);
        x += width + 1;
        place
    };
    text.iter().map(place).collect()
}
