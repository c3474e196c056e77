//! Keeps users' text from being taken for anything else.
//!
//! PDN has an escape for a quote in a tag, and no other. Whatever else would end a tag or a
//! comment, mislead another reader or drive a terminal is written as a character reference, such
//! as `&#125;` for `}`.

use std::fmt::Write;

const TERMINATORS: [&str; 8] = ["1-0", "0-1", "1/2-1/2", "2-0", "0-2", "1-1", "0-0", "*"];

/// Control characters, line separators, and those that reorder the text around them.
fn is_unprintable(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with a reference for each character of which `is_unsafe(before, letter, after)` holds.
fn with_references(text: &str, mut is_unsafe: impl FnMut(&str, char, &str) -> bool) -> String {
    let mut written = String::with_capacity(text.len());
    for (at, letter) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + letter.len_utf8()..]);
        if is_unsafe(before, letter, after) || reference(&text[at..]).is_some() {
            let _ = write!(written, "&#{};", u32::from(letter));
        } else {
            written.push(letter);
        }
    }
    written
}

/// The character that a reference at the start of `text` stands for, and the text after it.
fn reference(text: &str) -> Option<(char, &str)> {
    let text = text.strip_prefix("&#")?;
    let (digits, rest) = text.split_at(text.bytes().take(7).take_while(u8::is_ascii_digit).count());
    Some((char::from_u32(digits.parse().ok()?)?, rest.strip_prefix(';')?))
}

fn without_references(mut text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    while let Some(at) = text.find('&') {
        let (letter, rest) = reference(&text[at..]).unwrap_or(('&', &text[at + 1..]));
        plain.push_str(&text[..at]);
        plain.push(letter);
        text = rest;
    }
    plain + text
}

/// CheckerBoard knows no `\"`, and takes the bytes 0x93 and 0x94 for quotes even inside a letter
/// such as `Д`. A quote that it cannot pair hides the rest of the file.
pub(crate) fn write_tag_value(value: &str, is_for_checkerboard: bool) -> String {
    let has_paired_quotes = value.matches('"').count().is_multiple_of(2) && !value.contains(']');
    let is_unsafe = |_: &str, letter: char, after: &str| match letter {
        '\\' => after.is_empty() || after.starts_with(['\\', '"']),
        '"' => !has_paired_quotes,
        _ => {
            let has_quote_byte =
                letter.encode_utf8(&mut [0; 4]).bytes().any(|it| matches!(it, 0x93 | 0x94));
            is_for_checkerboard && has_quote_byte || is_unprintable(letter)
        }
    };
    with_references(value, is_unsafe).replace('"', "\\\"")
}

pub(crate) fn read_tag_value(written: &str) -> String {
    if !written.contains(['\\', '&', '\n']) {
        return written.to_owned();
    }
    let parts: Vec<String> = written.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect();
    without_references(&parts.join("\\").replace('\n', " "))
}

/// What around a comment makes more of it unsafe in CheckerBoard.
#[derive(Clone, Copy, Default)]
pub(crate) struct Setting {
    /// It ends a variation at the first `)`, even in a comment.
    pub is_in_variation: bool,
    /// It takes a `[` anywhere in a game for a tag, if two quotes and a `]` follow.
    pub follows_square_bracket: bool,
}

/// pydraughts looks for brackets and results before it looks for comments, so those are hidden
/// too where they would mislead it.
pub(crate) fn write_comment(text: &str, setting: Setting) -> String {
    let mut depth = 0_isize;
    let mut brackets = text.matches(['(', ')']).map(|bracket| if bracket == "(" { 1 } else { -1 });
    let is_balanced = brackets.all(|change| {
        depth += change;
        depth >= 0
    }) && depth == 0;

    let is_gap = |letter: char| letter.is_whitespace() || "|[]".contains(letter);
    with_references(text, |before, letter, after| match letter {
        '{' | '}' => true,
        '(' | ')' => !is_balanced || setting.is_in_variation,
        '"' => setting.follows_square_bracket,
        // A command such as `[%emt 0:00:05]` is never taken for a tag.
        '[' => before.ends_with('\n') && !after.starts_with('%'),
        '\n' => before.is_empty() || after.is_empty(),
        _ if letter.is_whitespace() => {
            let is_at_edge = before.is_empty() || after.is_empty() || after.starts_with('\n');
            is_at_edge || letter != '\t' && is_unprintable(letter)
        }
        '0'..='2' | '*' if before.ends_with(is_gap) => {
            let mut rests =
                TERMINATORS.iter().filter_map(|word| text[before.len()..].strip_prefix(word));
            rests.any(|rest| rest.starts_with(is_gap))
        }
        _ => is_unprintable(letter),
    })
}

pub(crate) fn read_comment(written: &str) -> String {
    let lines: Vec<&str> = written.trim().split('\n').map(str::trim_end).collect();
    without_references(&lines.join("\n"))
}
