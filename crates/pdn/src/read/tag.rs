//! A tag, however loosely it is written.

use crate::tags;

const QUOTES: [char; 9] = ['"', '“', '”', '„', '«', '»', '\'', '‘', '’'];

/// After `[White` or `[Black`, these start a remark and not a name.
const PROSE: [&str; 7] = ["to ", "wins", "resigns", "draws", "moves", "plays", "is "];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tag<'a> {
    pub name: &'a str,
    /// As written; `None` if it has no end.
    pub value: Option<&'a str>,
    pub is_quoted: bool,
}

/// The tag at the start of `text`, which starts with `[`, and its length.
///
/// With no quotes only a common name makes a tag, since the rest is prose in brackets.
pub(super) fn scan(text: &str) -> Option<(Tag<'_>, usize)> {
    let is_blank = |letter: char| letter.is_whitespace() && letter != '\n';
    let rest = text[1..].trim_start_matches(is_blank);
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-".contains(byte);
    let (name, rest) = rest.split_at(rest.bytes().take_while(is_in_name).count());
    if !name.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
        return None;
    }
    let rest = rest.trim_start_matches(|letter| is_blank(letter) || letter == ':' || letter == '=');
    let quoted = rest.strip_prefix(QUOTES);
    let (value, after) = match quoted {
        Some(inside) => quoted_value(inside, rest.starts_with('"')),
        None => {
            tags::known(name).filter(|_| !PROSE.iter().any(|words| rest.starts_with(words)))?;
            let (value, after) = rest.split_at(rest.find(['[', ']', '\n']).unwrap_or(rest.len()));
            (Some(value.trim_end().trim_end_matches('"')), after.strip_prefix(']').unwrap_or(after))
        }
    };
    Some((Tag { name, value, is_quoted: quoted.is_some() }, text.len() - after.len()))
}

/// The value that `text` starts with, and what follows the tag.
fn quoted_value(text: &str, is_plain: bool) -> (Option<&str>, &str) {
    let is_quote = |letter| letter == '"' || !is_plain && QUOTES.contains(&letter);
    let (mut is_escaped, mut end) = (false, text.len());
    for (at, letter) in text.char_indices() {
        if letter == '\n' {
            // A value may be wrapped, but never runs on into the next tag or paragraph.
            let is_ended = text[..at].trim_end().ends_with(|last| last == ']' || is_quote(last));
            let next = text[at + 1..].lines().next().unwrap_or_default().trim();
            if is_ended || next.starts_with('[') || !next.ends_with("\"]") {
                end = at;
                break;
            }
        } else if is_quote(letter) && !is_escaped {
            let after = text[at + letter.len_utf8()..].trim_start_matches([' ', '\t']);
            if let Some(after) = after.strip_prefix(']') {
                return (Some(&text[..at]), after);
            }
        }
        is_escaped = letter == '\\' && !is_escaped;
    }

    // The bracket or the quote is missing, or the value ends in a backslash.
    let line = text[..end].trim_end();
    let unbracketed = line.strip_suffix(']');
    let unquoted = unbracketed.unwrap_or(line).strip_suffix(|last| QUOTES.contains(&last));
    (unquoted.or(unbracketed), &text[end..])
}
