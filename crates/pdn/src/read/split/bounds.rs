//! Where a game begins and ends.
//!
//! Each look ahead stops within a few games' text, so that time grows with size alone.

use std::mem;

use board_core::excerpt;

use super::{Part, Splitter};
use crate::{
    Remark,
    read::{
        lexer::{Kind, Token},
        tag::Tag,
    },
    tags,
};

/// Prose holds no more results than this. Text with more is a run of games.
const MAX_RESULTS_IN_PROSE: usize = 16;

/// Fewer words before a move may be a label, such as `Second game`.
const WORDS_OF_A_SENTENCE: usize = 3;

impl<'a> Splitter<'a> {
    /// Takes lines of prose above the tags or the first move number as a title, even where they
    /// hold something like a move, as "Games 1-10" does.
    pub(super) fn take_title(&mut self) {
        let mut line = TitleLine::default();
        let mut has_moves = false;
        let mut possible_ends = 0;
        let mut lexer = self.lexer.clone();
        loop {
            let before = lexer.clone();
            let Some(token) = lexer.next() else { return };
            if token.line_ends > 0 {
                if !line.has_words || line.is_finished_game {
                    return;
                }
                if self.follows_title(&token, lexer.peek()) {
                    let title = self.text[..token.start].trim_end();
                    if has_moves {
                        self.remark(0, Remark::Title(excerpt(title)));
                    }
                    self.push(0, Part::Comment(title));
                    self.lexer = before;
                    return;
                }
                line = TitleLine::default();
            }
            line.is_finished_game = line.is_after_move && matches!(token.kind, Kind::End(_));
            line.is_after_move = matches!(token.kind, Kind::Move(_));
            match token.kind {
                Kind::Word | Kind::Digits => {
                    line.has_words = true;
                    line.words += usize::from(token.kind == Kind::Word);
                }
                Kind::Move(_) if line.words >= WORDS_OF_A_SENTENCE => has_moves = true,
                Kind::Move(_) if line.moves < 2 => {
                    line.moves += 1;
                    has_moves = true;
                }
                Kind::End(_) | Kind::Number(1) if possible_ends < MAX_RESULTS_IN_PROSE => {
                    possible_ends += 1;
                }
                Kind::End(_) | Kind::Number(1) => return,
                ref kind if kind.is_game_text() => return,
                _ => {}
            }
        }
    }

    fn follows_title(&self, token: &Token<'_>, next: Option<Token<'_>>) -> bool {
        match token.kind {
            Kind::Tag(_) | Kind::BareFen(_) | Kind::Home(_) => true,
            Kind::Number(1) => matches!(next, Some(Token { kind: Kind::Move(_), .. })),
            _ => false,
        }
    }

    /// Takes the prose after a terminator, on its line or else at the end of the input, and
    /// returns where the game ends.
    pub(super) fn take_afterword(&mut self, mut end: usize, is_all: bool) -> usize {
        self.end_prose();
        let is_last_game = is_all && self.are_notes(self.lexer.clone());
        let afterword =
            self.lexer.clone().take_while(move |token| token.line_ends == 0 || is_last_game);
        if !self.are_notes(afterword.clone()) {
            return end;
        }
        let mut has_named_move = false;
        for token in afterword {
            end = token.end;
            match token.kind {
                Kind::Comment(text) => self.push(token.start, Part::Comment(text)),
                Kind::End(_) if self.prose.is_none() => {}
                Kind::Move(_) if !has_named_move => {
                    has_named_move = true;
                    let named = excerpt(&self.text[token.start..token.end]);
                    self.remark(token.start, Remark::MoveAfterResult(named));
                    self.add_prose(&token);
                }
                _ => self.add_prose(&token),
            }
        }
        end
    }

    fn are_notes(&self, tokens: impl Iterator<Item = Token<'a>>) -> bool {
        let mut possible_ends = 0;
        // Moves with no separator show as a number after another, outside a sentence.
        let mut is_in_sentence = false;
        let mut is_after_number = false;
        let (mut small_words, mut is_after_move) = (0, false);
        let mut tokens = tokens.peekable();
        while let Some(token) = tokens.next() {
            let is_small = |it: &Token<'_>| {
                it.kind == Kind::Word && self.text[it.start..].starts_with(char::is_lowercase)
            };
            // A sentence may name moves, while a game's moves run up to its result.
            small_words =
                usize::from(is_small(&token)) + small_words * usize::from(token.line_ends < 2);
            let is_named = small_words > 0
                || !is_after_move
                    && tokens.peek().is_some_and(|it| it.line_ends == 0 && is_small(it));
            let follows_move =
                mem::replace(&mut is_after_move, matches!(token.kind, Kind::Move(_)));
            is_in_sentence = token.kind == Kind::Word || is_in_sentence && token.line_ends == 0;
            let follows_number = is_after_number && token.line_ends == 0;
            is_after_number = matches!(token.kind, Kind::Digits | Kind::Number(_));
            let is_note = match token.kind {
                Kind::Move(_) => is_named,
                Kind::End(_) if follows_move => false,
                Kind::Number(1)
                    if token.line_ends > 0
                        && tokens.peek().is_some_and(|it| it.kind.is_game_text()) =>
                {
                    false
                }
                Kind::Tag(tag) => {
                    !tag.is_quoted && token.line_ends == 0 && self.is_last_on_line(&token)
                }
                Kind::Digits => is_in_sentence || !follows_number,
                Kind::End(_) | Kind::Number(1) => {
                    possible_ends += 1;
                    possible_ends <= MAX_RESULTS_IN_PROSE
                }
                Kind::BareFen(_) => is_in_sentence && token.line_ends == 0,
                ref kind => !kind.is_game_text(),
            };
            if !is_note {
                return false;
            }
        }
        true
    }

    fn is_last_on_line(&self, token: &Token<'_>) -> bool {
        self.lexer.at(token.end).next().is_none_or(|next| next.line_ends > 0)
    }

    /// Whether `token` belongs to the next game, because this one lacks a terminator.
    pub(super) fn starts_next_game(&mut self, token: &Token<'a>) -> bool {
        let has_begun = self.draft.moves > 0 || self.draft.fault.is_some();
        match token.kind {
            Kind::Tag(tag) if has_begun => {
                let is_in_header = self.draft.moves == 0 && token.line_ends < 2;
                !is_in_header && self.is_tag_after_moves(tag, token)
            }
            Kind::Tag(tag) => self.starts_next_header(tag, token),
            Kind::BareFen(fen) if token.line_ends > 0 && self.groups.is_empty() => {
                let is_other = |held: &str| held.trim_end_matches('.') != fen.trim_end_matches('.');
                has_begun || self.draft.tags.get(tags::FEN).is_some_and(is_other)
            }
            Kind::Home(_) => has_begun || self.has_home,
            // The count starts again, which is more than one wrong number.
            Kind::Number(1) if token.line_ends == 0 && self.is_in_mid_sentence() => false,
            Kind::Number(1)
                if self.last_number > 1 && self.draft.moves > 0 && self.groups.is_empty() =>
            {
                let mut later = self.lexer.clone().take(8).filter_map(|token| match token.kind {
                    Kind::Number(number) => Some(number),
                    _ => None,
                });
                later.next().map_or(token.line_ends > 1, |number| number == 2)
            }
            _ => false,
        }
    }

    /// As after `as in`, where moves from the first on are a quotation.
    fn is_in_mid_sentence(&self) -> bool {
        let last_word = |prose: &'a str| prose.rsplit(char::is_whitespace).next();
        let word = self.prose.clone().and_then(|span| last_word(&self.text[span]));
        word.is_some_and(|word| word.chars().all(char::is_lowercase))
    }

    /// Tells a tag from prose such as `[White resigns]` or `[the "Dyke"]`.
    fn is_tag_after_moves(&self, tag: Tag<'_>, token: &Token<'_>) -> bool {
        let starts_line = token.line_ends > 0 || self.text[..token.start].ends_with('\n');
        match (tag.is_quoted, tags::known(tag.name)) {
            (true, known) => known.is_some() || starts_line,
            (false, Some("Event" | tags::FEN | tags::GAME_TYPE | tags::VARIANT)) => starts_line,
            (false, _) => token.line_ends > 1,
        }
    }

    pub(super) fn is_terminator(&self, token: &Token<'a>) -> bool {
        if self.draft.is_empty()
            || self.is_star_after_move(token)
            || self.is_star_before_move(token)
        {
            false
        } else if self.groups.is_empty() {
            true
        } else {
            self.lexer.peek().is_none_or(|next| next.line_ends > 1)
        }
    }

    /// Whether `token` is a `*` on a move, with more of the game after it.
    pub(super) fn is_star_after_move(&self, token: &Token<'a>) -> bool {
        let goes_on = |next: Token<'_>| {
            !matches!(next.kind, Kind::Tag(_) | Kind::Number(1) | Kind::BareFen(_) | Kind::Home(_))
        };
        token.kind == Kind::End(tags::NO_RESULT)
            && self.move_end == Some(token.start)
            && self.lexer.peek().is_some_and(|next| next.line_ends < 2 && goes_on(next))
    }

    /// Whether `token` is a `*` that touches the next move, or stands before it while the move
    /// numbers go on.
    pub(super) fn is_star_before_move(&self, token: &Token<'a>) -> bool {
        let next_number = Kind::Number(self.last_number.saturating_add(1));
        let is_numbered = || {
            self.is_after_number
                || self.last_number > 0
                    && self.lexer.clone().take(3).any(|it| it.kind == next_number)
        };
        let is_marked = |next: Token<'_>| {
            matches!(next.kind, Kind::Move(_) | Kind::Digits)
                && (next.start == token.end || next.line_ends == 0 && is_numbered())
        };
        token.kind == Kind::End(tags::NO_RESULT) && self.lexer.peek().is_some_and(is_marked)
    }

    /// Warns of a final `*` that may have been meant to mark the move after it.
    pub(super) fn doubt_star(&mut self, token: &Token<'a>) {
        let is_close_move = |it: Token<'_>| it.line_ends == 0 && matches!(it.kind, Kind::Move(_));
        if token.kind == Kind::End(tags::NO_RESULT) && self.lexer.peek().is_some_and(is_close_move)
        {
            self.remark(token.start, Remark::StarEndsGame);
        }
    }
}

#[derive(Default)]
struct TitleLine {
    has_words: bool,
    words: usize,
    moves: usize,
    is_after_move: bool,
    /// Whether it ends in a move and a result, so far.
    is_finished_game: bool,
}
