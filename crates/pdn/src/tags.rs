//! Tag names, and a game's list of tags.

use board_core::excerpt;

use crate::EditError;

pub(crate) const FEN: &str = "FEN";
pub(crate) const GAME_TYPE: &str = "GameType";
const RED: &str = "Red";
pub(crate) const RESULT: &str = "Result";
pub(crate) const RULES: &str = "Rules";
pub(crate) const TERMINATION: &str = "Termination";
pub(crate) const VARIANT: &str = "Variant";

/// The tags that the writer takes from the game itself.
pub(crate) const DERIVED: [&str; 4] = [FEN, GAME_TYPE, RULES, VARIANT];

/// The result of a game that is unfinished, or of which none is known.
pub(crate) const NO_RESULT: &str = "*";

/// The usual spelling of a common tag's name.
pub(crate) fn known(name: &str) -> Option<&'static str> {
    let common =
        ["Event", "Site", "Date", "Round", "White", "Black", RED, RESULT, "SetUp", "Annotator"];
    common.into_iter().chain(DERIVED).find(|known| known.eq_ignore_ascii_case(name))
}

/// `name` as PDN 3.0 spells it, if it can be a tag's name at all.
pub(crate) fn spelled(name: &str) -> Option<String> {
    let mut letters = name.chars().map(|letter| if letter == '-' { '_' } else { letter });
    let first = letters.next().filter(char::is_ascii_alphabetic)?.to_ascii_uppercase();
    letters.clone().all(|letter| letter.is_ascii_alphanumeric() || letter == '_').then(|| {
        known(name).map_or_else(|| [first].into_iter().chain(letters).collect(), String::from)
    })
}

/// [`spelled`], for a name that a caller gives.
pub(crate) fn checked(name: &str) -> Result<String, EditError> {
    spelled(name).ok_or_else(|| EditError::TagName(excerpt(name)))
}

/// Names and values, in the order of the file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tags(pub Vec<(String, String)>);

impl Tags {
    pub fn get(&self, name: &str) -> Option<&str> {
        let mut tags = self.0.iter();
        tags.find(|(held, _)| held.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// The tag's value, unless it only says that none is known.
    pub fn given(&self, name: &str) -> Option<&str> {
        self.get(name).map(str::trim).filter(|value| !["", "?", "-", NO_RESULT].contains(value))
    }

    /// Changes a tag, or adds it. `Result` stays last if it is, as in the standard's order.
    pub fn set(&mut self, name: &str, value: &str) {
        match self.0.iter_mut().find(|(held, _)| held.eq_ignore_ascii_case(name)) {
            Some((_, held)) => *held = value.to_owned(),
            None => {
                let ends_in_result = self.0.last().is_some_and(|(last, _)| last == RESULT);
                let place = self.0.len() - usize::from(ends_in_result);
                self.0.insert(place, (name.to_owned(), value.to_owned()));
            }
        }
    }

    /// Gives `Red`, `RedElo` and the like to Black, as American sets are red and white. Where Red
    /// plays Black, it is White.
    pub fn name_red(&mut self) {
        fn of_red(name: &str) -> Option<&str> {
            name.strip_prefix(RED).filter(|rest| !rest.starts_with(char::is_lowercase))
        }
        if !self.0.iter().any(|(name, _)| of_red(name).is_some()) {
            return;
        }
        let is_white = self.given(RED).is_some() && self.given("Black").is_some();
        let side = if is_white { "White" } else { "Black" };
        let renamed = |name: &str| Some(format!("{side}{}", of_red(name)?));
        let new_names: Vec<String> = self.0.iter().filter_map(|(name, _)| renamed(name)).collect();
        if new_names.iter().all(|name| self.given(name).is_none()) {
            new_names.iter().for_each(|name| self.remove(name));
            for (name, _) in &mut self.0 {
                *name = renamed(name).unwrap_or_else(|| name.clone());
            }
        }
    }

    /// Gives White's tags, such as `White` and `WhiteElo`, to Black, and Black's to White.
    pub fn swap_colours(&mut self) {
        for (name, _) in &mut self.0 {
            let swap = |(from, to)| Some(format!("{to}{}", name.strip_prefix(from)?));
            if let Some(swapped) =
                [("White", "Black"), ("Black", "White")].into_iter().find_map(swap)
            {
                *name = swapped;
            }
        }
    }

    pub fn remove(&mut self, name: &str) {
        self.0.retain(|(held, _)| !held.eq_ignore_ascii_case(name));
    }
}
