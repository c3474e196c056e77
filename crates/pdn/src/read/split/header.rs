//! A game's tags, and whatever else says where it starts.

use board_core::excerpt;

use super::{Part, Splitter};
use crate::{
    Fault, MAX_TAGS, Remark, escape,
    read::{
        lexer::{Kind, Token},
        tag::Tag,
    },
    tags,
};

impl<'a> Splitter<'a> {
    /// Whether `tag`, with no move before it, begins another header rather than repeats a tag.
    pub(super) fn starts_next_header(&mut self, tag: Tag<'_>, token: &Token<'_>) -> bool {
        let Some(held) = self.draft.tags.get(tag.name) else { return false };
        if token.line_ends > 1 && !self.is_double_spaced {
            return true;
        }
        let is_first = self.draft.tags.0[0].0.eq_ignore_ascii_case(tag.name);
        let is_fen = tag.name.eq_ignore_ascii_case(tags::FEN);
        let is_other_position = is_fen && tag.value != Some(held);
        let is_next = is_other_position || is_first && self.repeats_another_tag(tag.name);
        let is_list_of_positions = is_first && self.draft.tags.get(tags::FEN).is_some();
        if is_next && !is_list_of_positions {
            self.remark(token.start, Remark::TagBeginsGame(excerpt(tag.name)));
        }
        is_next
    }

    /// Whether the tags that come next, short of another `first`, repeat one more of this header.
    fn repeats_another_tag(&self, first: &str) -> bool {
        let mut names = self.lexer.clone().take(MAX_TAGS).map_while(|token| match token.kind {
            Kind::Tag(Tag { name, .. }) if !name.eq_ignore_ascii_case(first) => Some(name),
            _ => None,
        });
        names.any(|name| self.draft.tags.get(name).is_some())
    }

    /// Takes a position that is given outside the tags.
    pub(super) fn take_position(&mut self, token: &Token<'a>, fen: &str) {
        let is_command = matches!(token.kind, Kind::Setup(_));
        let is_start = self.draft.moves == 0;
        if let Some(group) = self.groups.last_mut() {
            group.has_position = true;
        } else if is_start && (is_command || self.draft.tags.given(tags::FEN).is_none()) {
            self.draft.tags.remove(tags::FEN);
            self.add_tag(token, tags::FEN, fen);
        } else if is_command {
            self.fail(token.start, Fault::SetupInGame);
        } else {
            self.add_prose(token);
        }
    }

    /// Takes the size of an Ugolki home, which names the game as well.
    pub(super) fn take_home(&mut self, token: &Token<'a>, home: &str) {
        self.has_home = true;
        self.draft.tags.set(tags::VARIANT, "Ugolki");
        let others = self.draft.tags.given(tags::RULES).unwrap_or_default();
        let rules = format!("home={home},{others}");
        self.draft.tags.set(tags::RULES, &rules);
        self.draft.fen_at = token.start;
    }

    /// A record has each tag once, or the second could be read as the start of another game.
    pub(super) fn add_tag(&mut self, token: &Token<'_>, name: &str, value: &str) {
        let at = token.start;
        self.end_prose();
        let Some(name) = tags::spelled(name).filter(|_| self.has_room(at)) else { return };
        if self.draft.tags.0.len() == 1 {
            self.is_double_spaced = token.line_ends > 1;
        }
        let value = escape::read_tag_value(value);
        match self.draft.tags.get(&name) {
            Some(held) if held == value => {}
            Some(_) => {
                self.remark(at, Remark::RepeatedTag(excerpt(&name)));
                self.push(at, Part::Comment(self.text[at..token.end].trim_matches(['[', ']'])));
            }
            // The common tags always fit, since writing a game may add them.
            None if self.draft.tags.0.len() >= MAX_TAGS && tags::known(&name).is_none() => {
                self.fail(at, Fault::TooManyTags)
            }
            None => {
                if name == tags::FEN {
                    self.draft.fen_at = at;
                }
                self.draft.tags.0.push((name, value));
            }
        }
    }
}
