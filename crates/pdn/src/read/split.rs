//! Where a game ends, and which of its tokens are tags, moves and notes.

mod bounds;
mod header;

use std::{borrow::Cow, mem, ops::Range};

use board_core::excerpt;

use super::{
    MAX_ITEMS, MAX_NESTING,
    lexer::{self, Dialect, Kind, Lexer, Token},
    move_text,
    tag::Tag,
};
use crate::{
    Fault, Remark,
    tags::{self, Tags},
};

/// The glyph of a forced move, which older files mark with `*`.
const FORCED: u16 = 7;

/// A game whose moves are not yet checked. Offsets count from its start.
#[derive(Default)]
pub(super) struct Draft<'a> {
    pub tags: Tags,
    pub parts: Vec<(usize, Part<'a>)>,
    /// The offset of the `FEN` tag.
    pub fen_at: usize,
    pub terminator: Option<(usize, &'static str)>,
    /// The first fault. No part is kept after it.
    pub fault: Option<(usize, Fault)>,
    pub remarks: Vec<(usize, Remark)>,
    /// Remarks that the main line or its rules are a guess.
    pub doubts: Vec<(usize, Remark)>,
    pub length: usize,
    /// The moves outside brackets.
    pub moves: usize,
}

#[derive(Clone)]
pub(super) enum Part<'a> {
    Move(Cow<'a, str>),
    Mark(String),
    Glyph(u16),
    Comment(&'a str),
    /// Text that is not set off as a comment.
    Prose(&'a str),
    /// Round brackets, which hold `text` and the next `parts` parts.
    Group {
        parts: usize,
        text: &'a str,
    },
}

impl Part<'_> {
    /// How many of the parts after it are inside it.
    pub fn inner_parts(&self) -> usize {
        if let Part::Group { parts, .. } = self { *parts } else { 0 }
    }
}

impl Draft<'_> {
    /// Whether there was nothing but prose.
    pub fn is_empty(&self) -> bool {
        self.tags.0.is_empty() && self.moves == 0 && self.fault.is_none()
    }
}

struct Splitter<'a> {
    text: &'a str,
    lexer: Lexer<'a>,
    draft: Draft<'a>,
    groups: Vec<OpenGroup>,
    prose: Option<Range<usize>>,
    last_number: u32,
    /// Whether the last token was a move number with a dot.
    is_after_number: bool,
    /// Whether a `*` waits for the move that it marks.
    has_star: bool,
    /// Where the last move ended.
    move_end: Option<usize>,
    has_bare_moves: bool,
    has_home: bool,
    /// Whether blank lines part the tags, and so do not part headers.
    is_double_spaced: bool,
}

/// A round bracket that is not closed yet.
struct OpenGroup {
    at: usize,
    /// The index of its part.
    index: usize,
    has_position: bool,
}

/// The game that `text` starts with. `is_all` says that the input ends where `text` does.
pub(super) fn first_game(text: &str, is_all: bool, dialect: Dialect) -> Draft<'_> {
    let mut splitter = Splitter {
        text,
        lexer: Lexer::new(text, dialect),
        draft: Draft { parts: Vec::with_capacity(128), ..Draft::default() },
        groups: Vec::new(),
        prose: None,
        last_number: 0,
        is_after_number: false,
        has_star: false,
        move_end: None,
        has_bare_moves: false,
        has_home: false,
        is_double_spaced: false,
    };
    splitter.take_title();
    let length = loop {
        let Some(token) = splitter.lexer.next() else { break text.len() };
        if splitter.starts_next_game(&token) {
            break token.start;
        }
        if let Kind::End(result) = token.kind
            && splitter.is_terminator(&token)
        {
            splitter.doubt_star(&token);
            splitter.draft.terminator = Some((token.start, result));
            break splitter.take_afterword(token.end, is_all);
        }
        splitter.take(token);
    };
    splitter.end_prose();
    if let Some(&OpenGroup { at, index, .. }) = splitter.groups.first() {
        splitter.draft.parts.truncate(index);
        splitter.fail(at, Fault::Unclosed("bracket"));
    }
    Draft { length, ..splitter.draft }
}

impl<'a> Splitter<'a> {
    fn take(&mut self, token: Token<'a>) {
        let at = token.start;
        let written = &self.text[at..token.end];
        let is_star_before_move = self.is_star_before_move(&token);
        let follows_number = mem::take(&mut self.is_after_number);
        let is_in_prose = self.prose.is_some() && token.line_ends == 0;
        match token.kind {
            Kind::Move(route) => self.push_move(at..token.end, route),
            Kind::Number(_) if is_in_prose && !self.is_before_move() => self.add_prose(&token),
            Kind::Number(number) => {
                self.is_after_number = true;
                self.take_number(number);
            }
            Kind::Digits => self.take_digits(&token, is_in_prose, follows_number),
            Kind::Tag(_) if self.draft.moves > 0 => {
                self.push(at, Part::Comment(written.trim_matches(['[', ']'])));
            }
            Kind::Tag(Tag { value: None, .. }) => self.fail(at, Fault::Unclosed("tag")),
            Kind::Tag(Tag { name, value: Some(value), .. }) => self.add_tag(&token, name, value),
            Kind::Setup(fen) | Kind::BareFen(fen) => self.take_position(&token, fen),
            Kind::Home(home) => self.take_home(&token, home),
            Kind::Mark(mark) if !is_in_prose => self.push(at, Part::Mark(mark)),
            Kind::Glyph(glyph) => self.push(at, Part::Glyph(glyph)),
            Kind::Comment(text) => self.take_comment(at, text, written.starts_with('{')),
            Kind::LikelyComment(text) => {
                self.remark(at, Remark::KeptAsComment(excerpt(written)));
                self.push(at, Part::Comment(text));
            }
            Kind::Open if self.groups.len() == MAX_NESTING => self.fail(at, Fault::TooDeep),
            Kind::Open => {
                self.end_prose();
                self.groups.push(OpenGroup {
                    at,
                    index: self.draft.parts.len(),
                    has_position: false,
                });
                self.push(at, Part::Group { parts: 0, text: "" });
            }
            Kind::Close => self.close_group(at),
            Kind::End(_) if self.is_star_after_move(&token) => self.push(at, Part::Glyph(FORCED)),
            Kind::End(_) if is_star_before_move => {
                self.has_star = true;
                self.is_after_number = follows_number;
            }
            Kind::End(_) if self.draft.is_empty() && !is_in_prose => {}
            Kind::Word if self.is_note_letter(&token) => {
                self.push(at, Part::Prose(written.trim_end_matches([',', ';'])));
            }
            Kind::End(_) | Kind::Mark(_) | Kind::Word => self.add_prose(&token),
            Kind::Broken(fault) => self.fail(at, *fault),
        }
    }

    fn take_comment(&mut self, at: usize, text: &'a str, is_in_braces: bool) {
        if is_in_braces && text.contains('{') {
            self.remark(at, Remark::BraceInComment);
        }
        let is_at_start = self.draft.moves == 0 && self.draft.tags.get(tags::FEN).is_none();
        if is_at_start && lexer::bare_fen(text.trim_start()).is_some() {
            self.remark(at, Remark::FenInComment);
        }
        self.push(at, Part::Comment(text));
    }

    /// Whether a word is the `A` of `22-17A` or `22-17---A`, which begins no sentence.
    fn is_note_letter(&self, token: &Token<'_>) -> bool {
        let letters = self.text[token.start..token.end].trim_end_matches([',', ';']);
        let is_short = letters.chars().count() == 1
            || letters.len() == 2 && letters.chars().all(char::is_uppercase);
        is_short && self.move_end == Some(self.text[..token.start].trim_end_matches('-').len())
    }

    /// Looks past the bracket of `1) 11-15`.
    fn is_before_move(&self) -> bool {
        let is_stray = |token: &Token<'_>| token.kind == Kind::Close && self.groups.is_empty();
        let next = self.lexer.clone().take(2).find(|token| !is_stray(token));
        matches!(next, Some(Token { kind: Kind::Move(_), .. }))
    }

    fn take_number(&mut self, number: u32) {
        self.end_prose();
        if self.groups.is_empty() {
            self.last_number = number;
        }
    }

    /// Digits alone are a move number with no dot, a move with no separator, or prose.
    fn take_digits(&mut self, token: &Token<'a>, is_in_prose: bool, follows_number: bool) {
        let digits = &self.text[token.start..token.end];
        let number = digits.parse().unwrap_or(u32::MAX);
        let is_square =
            |token: &Token<'_>| token.kind == Kind::Digits && token.end - token.start <= 2;
        let may_be_number = digits.len() <= 2 || number <= self.last_number.saturating_add(1);

        if may_be_number && !follows_number && self.is_before_move() {
            self.take_number(number);
        } else if is_in_prose || !self.groups.is_empty() && !self.has_bare_moves {
            self.add_prose(token);
        } else if is_square(token)
            && !self.has_bare_moves
            && let Some(to) = self.destination()
        {
            self.lexer.next();
            let route = format!("{digits}-{}", &self.text[to.clone()]);
            self.push_move(token.start..to.end, route.into());
        } else if matches!(digits.len(), 3 | 4) || follows_number || self.has_bare_moves {
            self.has_bare_moves = true;
            self.push_move(token.start..token.end, digits.into());
        } else {
            self.add_prose(token);
        }
    }

    /// The second square of a move such as `22 17`, which may end a sentence.
    fn destination(&self) -> Option<Range<usize>> {
        let mut ahead = self.lexer.clone();
        let to = ahead.next().filter(|to| to.line_ends == 0)?;
        let digits = move_text::leading_digits(&self.text[to.start..]);
        let is_square = match to.kind {
            Kind::Digits => true,
            Kind::Number(_) => ahead.next().is_none_or(|next| {
                next.line_ends > 0 || !matches!(next.kind, Kind::Move(_) | Kind::Digits)
            }),
            _ => false,
        };
        (is_square && digits <= 2).then_some(to.start..to.start + digits)
    }

    fn close_group(&mut self, at: usize) {
        self.end_prose();
        let Some(OpenGroup { at: start, index, has_position }) = self.groups.pop() else { return };
        let text = &self.text[start + 1..at];
        if has_position || self.draft.fault.is_some() {
            self.draft.parts.truncate(index);
            self.remark(start, Remark::VariationFromPosition);
            return self.push(start, Part::Comment(text));
        }
        let parts = self.draft.parts.len() - index - 1;
        self.draft.parts[index].1 = Part::Group { parts, text };
    }

    fn add_prose(&mut self, token: &Token<'_>) {
        self.prose.get_or_insert(token.start..token.end).end = token.end;
    }

    fn end_prose(&mut self) {
        let Some(span) = self.prose.take() else { return };
        let text = &self.text[span.clone()];
        let is_among_moves = self.draft.moves > 0 && self.draft.terminator.is_none();
        if is_among_moves && self.groups.is_empty() && text.contains(char::is_numeric) {
            self.remark(span.start, Remark::KeptAsComment(excerpt(text)));
        }
        self.push(span.start, Part::Prose(text));
    }

    fn push_move(&mut self, span: Range<usize>, route: Cow<'a, str>) {
        self.push(span.start, Part::Move(route));
        if mem::take(&mut self.has_star) {
            self.push(span.start, Part::Glyph(FORCED));
        }
        self.move_end = Some(span.end);
        // Brackets above the tags are part of a title.
        self.draft.moves += usize::from(self.groups.is_empty());
    }

    fn push(&mut self, at: usize, part: Part<'a>) {
        self.end_prose();
        if self.has_room(at) {
            self.draft.parts.push((at, part));
        }
    }

    fn has_room(&mut self, at: usize) -> bool {
        if self.draft.parts.len() >= MAX_ITEMS {
            self.fail(at, Fault::TooManyItems);
        }
        self.draft.fault.is_none()
    }

    fn remark(&mut self, at: usize, remark: Remark) {
        if self.draft.fault.is_none() {
            self.draft.remarks.push((at, remark));
        }
    }

    fn fail(&mut self, at: usize, fault: Fault) {
        self.draft.fault.get_or_insert((at, fault));
    }
}
