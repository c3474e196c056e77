//! Splitting an engine's command line into words.

use crate::EntrantError;

/// Words are separated by white space, and quotes of either kind hold one together. A backslash
/// is an ordinary letter, as a Windows path needs. Elsewhere it also escapes a space or a quote.
pub fn split(command: &str) -> Result<Vec<String>, EntrantError> {
    split_with(command, !cfg!(windows))
}

fn split_with(command: &str, has_escapes: bool) -> Result<Vec<String>, EntrantError> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut open_quote = None;
    let mut letters = command.chars().peekable();
    while let Some(letter) = letters.next() {
        if open_quote.is_none() && letter.is_whitespace() {
            words.extend(word.take());
            continue;
        }
        let word = word.get_or_insert_default();
        let is_special = |&next: &char| match open_quote {
            None => matches!(next, ' ' | '"' | '\''),
            Some(quote) => quote == '"' && next == '"',
        };
        match letter {
            '\\' if has_escapes => word.push(letters.next_if(is_special).unwrap_or('\\')),
            '"' | '\'' if open_quote.is_none() => open_quote = Some(letter),
            _ if open_quote == Some(letter) => open_quote = None,
            _ => word.push(letter),
        }
    }
    if open_quote.is_some() {
        return Err(EntrantError::OpenQuote);
    }
    words.extend(word);
    Ok(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_paths_keep_their_backslashes_everywhere() {
        let command = r#"target\release\board.exe  "C:\My Games\db" '\\host\share' --rules """#;
        let words =
            [r"target\release\board.exe", r"C:\My Games\db", r"\\host\share", "--rules", ""];
        for has_escapes in [false, true] {
            assert_eq!(split_with(command, has_escapes).unwrap(), words);
        }
    }

    #[test]
    fn a_backslash_escapes_nothing_on_windows() {
        assert_eq!(split_with(r#"C:\db\ "D:\a b\""#, false).unwrap(), [r"C:\db\", r"D:\a b\"]);
        assert_eq!(split_with(r#"a\ b it\'s "\"""#, true).unwrap(), ["a b", "it's", "\""]);
    }

    #[test]
    fn an_open_quote_is_refused() {
        assert_eq!(split("sh 'mock").unwrap_err().to_string(), "a quote is not closed");
    }
}
