//! A record as PDN 3.0 text.

use std::{
    fmt::{self, Write},
    mem,
};

use board_core::{Game, Notation, Side};

use crate::{
    Item, Record,
    escape::{self, Setting},
    result, tags,
};

const LINE_WIDTH: usize = 79;

impl<P: Notation> fmt::Display for Record<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = P::rule_list(&self.start);
        let fen = P::start_fen(&self.start);
        let is_set_up = is_set_up(&self.start);
        let (kind, name) = match P::GAME_TYPE {
            Some(number) => (tags::GAME_TYPE, number.to_string()),
            None => (tags::VARIANT, capitalised(P::NAME)),
        };
        let derived = [
            Some((kind, name.as_str())),
            (!rules.is_empty()).then_some((tags::RULES, rules.as_str())),
            is_set_up.then_some((tags::FEN, fen.as_str())),
        ];
        for (name, value) in self.tags().chain(derived.into_iter().flatten()) {
            writeln!(
                f,
                "[{name} \"{}\"]",
                escape::write_tag_value(value, self.is_for_checkerboard)
            )?;
        }

        let mut text = MoveText::of(&self.start, false);
        text.push_line(&self.items, Turn::first(&self.start));
        text.words.push("*".to_owned());
        f.write_char('\n')?;
        write_wrapped(f, &text.words)
    }
}

fn is_set_up<P: Notation>(start: &Game<P>) -> bool {
    let usual = P::new_game(None, &P::rule_list(start));
    !usual.is_ok_and(|usual| P::start_fen(&usual) == P::start_fen(start))
}

fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A position with the number of its move.
#[derive(Clone, Copy)]
pub(crate) struct Turn<P> {
    position: P,
    number: u32,
}

impl<P: Notation> Turn<P> {
    pub fn first(start: &Game<P>) -> Turn<P> {
        Turn { position: *start.start(), number: start.first_move_number().into() }
    }
}

/// Moves and notes, as the words between which a line may break.
pub(crate) struct MoveText {
    pub words: Vec<String>,
    /// The side before whose moves the numbers stand.
    numbered: Side,
    /// Whether the words are to stand inside a comment, and so have no braces or escapes.
    is_prose: bool,
    setting: Setting,
}

impl MoveText {
    pub fn of<P: Notation>(start: &Game<P>, is_prose: bool) -> MoveText {
        // After a FEN, the standard's three dots mean a Black move, and pydraughts loses a move
        // if the numbers say otherwise.
        let numbered = if is_set_up(start) { Side::White } else { result::opener::<P>() };
        MoveText { words: Vec::new(), numbered, is_prose, setting: Setting::default() }
    }

    pub fn after<P: Notation>(&self, turn: Turn<P>, mv: P::Move) -> Turn<P> {
        let number = turn.number + u32::from(turn.position.side_to_move() != self.numbered);
        Turn { position: turn.position.play_unchecked(mv), number }
    }

    /// Adds the words of `items`, which start at `turn`.
    pub fn push_line<P: Notation>(&mut self, items: &[Item<P::Move>], mut turn: Turn<P>) {
        let mut previous = None;
        for item in items {
            match item {
                &Item::Move(mv) => {
                    self.push_move(turn, mv, previous.is_none());
                    previous = Some(turn);
                    turn = self.after(turn, mv);
                }
                Item::Mark(mark) if self.words.is_empty() => self.words.push(mark.to_string()),
                Item::Mark(mark) => self.extend_last(&mark.0),
                Item::Glyph(glyph) => self.words.push(format!("${glyph}")),
                Item::Comment(text) => self.push_comment(text),
                Item::Variation(items) => self.push_variation(items, previous.unwrap_or(turn)),
            }
        }
    }

    fn push_move<P: Notation>(&mut self, turn: Turn<P>, mv: P::Move, opens_line: bool) {
        let Turn { position, number } = turn;
        let written = position.recorded_move(mv);
        self.words.push(if position.side_to_move() == self.numbered {
            format!("{number}. {written}")
        } else if opens_line {
            format!("{number}... {written}")
        } else {
            written
        });
    }

    fn push_comment(&mut self, text: &str) {
        self.setting.follows_square_bracket |= text.contains('[');
        self.words.push(match self.is_prose {
            true => text.to_owned(),
            false => format!("{{{}}}", escape::write_comment(text, self.setting)),
        });
    }

    fn push_variation<P: Notation>(&mut self, items: &[Item<P::Move>], turn: Turn<P>) {
        let first = self.words.len();
        let was_in_variation = mem::replace(&mut self.setting.is_in_variation, true);
        self.push_line(items, turn);
        self.setting.is_in_variation = was_in_variation;
        if let Some(word) = self.words.get_mut(first) {
            word.insert(0, '(');
            self.extend_last(")");
        }
    }

    fn extend_last(&mut self, suffix: &str) {
        if let Some(word) = self.words.last_mut() {
            word.push_str(suffix);
        }
    }
}

fn write_wrapped(f: &mut fmt::Formatter<'_>, words: &[String]) -> fmt::Result {
    let mut column = 0;
    for word in words {
        let width = word.chars().count();
        if column > 0 {
            let fits = column + 1 + width <= LINE_WIDTH;
            f.write_char(if fits { ' ' } else { '\n' })?;
            column = if fits { column + 1 } else { 0 };
        }
        f.write_str(word)?;
        column += width;
    }
    f.write_char('\n')
}
