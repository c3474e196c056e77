//! A user's text under the board.

use std::fmt::{self, Display, Formatter, Write};

use super::{INK, WIDTH};

/// SVG does not wrap text. So many letters of a usual width fit under the board.
const LINE_LETTERS: usize = 42;
const LINE_HEIGHT: usize = 17;

/// `text` broken at its line ends and between words; inside a word only if that fits no line.
pub(super) fn lines(text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.trim().lines() {
        let mut line = String::new();
        for word in paragraph.split_whitespace() {
            for part in word.chars().collect::<Vec<_>>().chunks(LINE_LETTERS) {
                if line.chars().count() + part.len() > LINE_LETTERS {
                    lines.push(line.trim_end().to_owned());
                    line.clear();
                }
                line.extend(part.iter().chain(&[' ']));
            }
        }
        lines.push(line.trim_end().to_owned());
    }
    lines
}

pub(super) fn height(lines: &[String]) -> usize {
    if lines.is_empty() { 0 } else { LINE_HEIGHT * lines.len() + LINE_HEIGHT / 2 }
}

pub(super) fn draw(f: &mut Formatter<'_>, lines: &[String]) -> fmt::Result {
    for (index, line) in lines.iter().enumerate() {
        let y = WIDTH as usize + LINE_HEIGHT * (index + 1) - 3;
        write!(f, r#"<text x="{}" y="{y}" font-size="13" text-anchor="middle" "#, WIDTH / 2)?;
        writeln!(f, r#"fill="{INK}">{}</text>"#, Escaped(line))?;
    }
    Ok(())
}

/// Text as XML content. What XML cannot hold, or a terminal would obey, is replaced or escaped.
pub(super) struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '&' => f.write_str("&amp;"),
            '\t' | '\n' | '\r' => f.write_char(' '),
            '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                write!(f, "&#{};", u32::from(letter))
            }
            _ if letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}') => {
                f.write_char(char::REPLACEMENT_CHARACTER)
            }
            _ => f.write_char(letter),
        })
    }
}
