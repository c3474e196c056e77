//! One line of the protocol.

use std::{fmt, str::FromStr};

use crate::HubError;

const MAX_ARGUMENTS: usize = 256;

/// A command with its arguments, such as `level move-time=0.1`. A flag has an empty value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    command: String,
    arguments: Vec<(String, Option<String>)>,
}

impl Message {
    /// A command with no arguments yet.
    pub fn new(command: &str) -> Message {
        Message { command: command.into(), arguments: Vec::new() }
    }

    /// Adds an argument. The protocol has no escapes, so a double quote in the value becomes a
    /// single one, and a control character a space.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl ToString) -> Message {
        let value = value.to_string().replace('"', "'").replace(char::is_control, " ");
        self.arguments.push((name.into(), Some(value)));
        self
    }

    /// Adds an argument that has no value.
    #[must_use]
    pub fn with_flag(mut self, name: &str) -> Message {
        self.arguments.push((name.into(), None));
        self
    }

    /// The first word.
    pub fn command(&self) -> &str {
        &self.command
    }

    /// The value of the last argument with this name.
    pub fn get(&self, name: &str) -> Option<&str> {
        let (_, value) = self.arguments.iter().rfind(|(given, _)| given == name)?;
        Some(value.as_deref().unwrap_or_default())
    }

    /// Whether there is no argument.
    pub(crate) fn is_bare(&self) -> bool {
        self.arguments.is_empty()
    }

    /// About as many bytes as the message holds on the heap.
    pub(crate) fn heap_bytes(&self) -> usize {
        let size = |argument: &(String, Option<String>)| {
            size_of_val(argument) + argument.0.len() + argument.1.as_ref().map_or(0, String::len)
        };
        self.command.len() + self.arguments.iter().map(size).sum::<usize>()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.command)?;
        let is_special = |c: char| is_blank(c) || c == '=';
        self.arguments.iter().try_for_each(|(name, value)| match value {
            None => write!(f, " {name}"),
            Some(value) if value.is_empty() || value.contains(is_special) => {
                write!(f, " {name}=\"{value}\"")
            }
            Some(value) => write!(f, " {name}={value}"),
        })
    }
}

impl FromStr for Message {
    type Err = HubError;

    fn from_str(line: &str) -> Result<Message, HubError> {
        let (command, mut rest) = name(line.trim_matches(is_blank))?;
        let mut message = Message::new(command);
        while !rest.is_empty() {
            if message.arguments.len() == MAX_ARGUMENTS {
                return Err(HubError::TooLong);
            }
            let (name, after) = name(rest.trim_start_matches(is_blank))?;
            let value;
            (value, rest) = match after.trim_start_matches(is_blank).strip_prefix('=') {
                None => (None, after),
                Some(text) => self::value(text).map(|(value, rest)| (Some(value.into()), rest))?,
            };
            message.arguments.push((name.into(), value));
        }
        Ok(message)
    }
}

/// The command of `line`, whether or not the rest of it can be read.
pub(crate) fn command_of(line: &str) -> Option<&str> {
    name(line.trim_start_matches(is_blank)).ok().map(|(command, _)| command)
}

/// Some shells put a byte-order mark before what they send.
fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || letter == '\u{feff}'
}

/// Splits off the name that `text` starts with.
fn name(text: &str) -> Result<(&str, &str), HubError> {
    let end = text.find(|c: char| is_blank(c) || c == '=' || c == '"').unwrap_or(text.len());
    if end == 0 { Err(HubError::Shape) } else { Ok(text.split_at(end)) }
}

/// Splits off the value that follows an `=`. It is empty where the next argument comes first.
fn value(spaced: &str) -> Result<(&str, &str), HubError> {
    let text = spaced.trim_start_matches(is_blank);
    let has_value = |(_, after): (_, &str)| after.trim_start_matches(is_blank).starts_with('=');
    if text.len() < spaced.len() && name(text).is_ok_and(has_value) {
        return Ok(("", spaced));
    }
    match text.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"').ok_or(HubError::UnclosedQuote),
        None => match text.split_at(text.find(is_blank).unwrap_or(text.len())) {
            (value, _) if value.contains('"') => Err(HubError::StrayQuote),
            split => Ok(split),
        },
    }
}
