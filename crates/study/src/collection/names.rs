//! Finding a player, however the name is spelled: `M. Tinsley` and `Tinsley, Marion` are `MF Tinsley`.

use std::collections::HashMap;

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// A longer name is no name, and is compared by its start.
const MAX_WORDS: usize = 32;
const MAX_LETTERS: usize = 256;

/// A name, or the words of a search.
#[derive(Clone, Debug)]
pub(super) struct Name(Vec<Word>);

#[derive(Clone, Debug)]
struct Word {
    folded: String,
    /// Such as `M` or `MF`.
    is_initials: bool,
}

/// A set of a search's words.
pub(super) type Found = u32;

impl Name {
    pub fn new(text: &str) -> Name {
        // A date stays in one piece.
        let words = text.split([' ', '\t', ',']).flat_map(|word| {
            let has_digit = word.contains(|letter: char| letter.is_ascii_digit());
            word.split(move |letter: char| !has_digit && !is_in_word(letter))
        });
        let has_small_letter = text.contains(char::is_lowercase);
        let word = |written: &str| {
            let folded = folded(written);
            let is_capitals = written.chars().all(char::is_uppercase);
            let most = if is_capitals { 2 + usize::from(has_small_letter) } else { 1 };
            let is_initials =
                folded.chars().nth(most).is_none() && !folded.contains(char::is_numeric);
            (!folded.is_empty()).then_some(Word { folded, is_initials })
        };
        Name(words.filter_map(word).take(MAX_WORDS).collect())
    }

    pub fn is_all(&self, found: Found) -> bool {
        found.count_ones() as usize == self.0.len()
    }

    /// The words that are spelled out in `text`. A letter alone is an initial, unless `is_a_word`.
    pub fn spelled_in(&self, text: &str, is_letter_a_word: bool) -> Found {
        let text = folded(text);
        let is_alone = self.0.len() == 1;
        self.those(|word| {
            (is_alone || is_letter_a_word || !word.is_letter()) && text.contains(&word.folded)
        })
    }

    /// Whether this is `player`, or a part of that name.
    pub fn names(&self, player: &str) -> bool {
        self.is_all(self.in_player(player, Found::MAX))
    }

    /// The words that `player` has. Once one is spelled out, the others may be initials on either
    /// side, but only those of `may_be_given` stand for a bare initial of the player's.
    pub fn in_player(&self, player: &str, may_be_given: Found) -> Found {
        let mut found = self.spelled_in(player, false);
        if found == 0 || self.is_all(found) {
            return found;
        }
        let is_spelled = |word: &Word| {
            self.0.iter().any(|it| !it.is_letter() && word.folded.contains(&it.folded))
        };
        let player = Name::new(player);
        let (spelled, others): (Vec<_>, Vec<_>) = player.0.iter().partition(|it| is_spelled(it));
        if spelled.iter().all(|word| word.is_initials) {
            return found;
        }
        let mut initials: Vec<(char, bool)> = others
            .iter()
            .flat_map(|word| word.initials().map(|letter| (letter, word.is_initials)))
            .collect();
        let mut has_given_name = spelled.len() > 1;
        for (index, word) in self.0.iter().enumerate() {
            if found >> index & 1 == 1 {
                continue;
            }
            let is_known = word.initials().all(|letter| {
                let place = match word.is_initials {
                    true => initials.iter().position(|&(initial, _)| initial == letter),
                    false => initials.iter().position(|&(_, is_bare)| is_bare).filter(|&first| {
                        initials[first].0 == letter && may_be_given >> index & 1 == 1
                    }),
                };
                has_given_name |= place.map(|place| initials.remove(place)).is_some();
                // A middle initial that the file leaves out does not make another person.
                place.is_some() || word.is_initials && has_given_name && initials.is_empty()
            });
            found |= Found::from(is_known) << index;
        }
        found
    }

    /// From 0 to 1: how like the longest word is the most like it in `other`.
    fn likeness(&self, other: &Name) -> f64 {
        let Some(longest) = self.0.iter().max_by_key(|word| word.folded.len()) else { return 0.0 };
        let likeness =
            |word: &Word| strsim::normalized_damerau_levenshtein(&longest.folded, &word.folded);
        other.0.iter().map(likeness).fold(0.0, f64::max)
    }

    fn those(&self, is_found: impl Fn(&Word) -> bool) -> Found {
        self.0.iter().enumerate().map(|(index, word)| Found::from(is_found(word)) << index).sum()
    }
}

impl Word {
    fn is_letter(&self) -> bool {
        self.is_initials && self.folded.chars().count() == 1
    }

    fn initials(&self) -> impl Iterator<Item = char> {
        self.folded.chars().take(if self.is_initials { usize::MAX } else { 1 })
    }
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || is_combining_mark(letter) || "'’".contains(letter)
}

/// In lower case, with no accent or apostrophe. So `ё` is `е`.
fn folded(text: &str) -> String {
    let letters = text.chars().take(MAX_LETTERS).nfkd().flat_map(char::to_lowercase);
    let mut folded = String::with_capacity(text.len().min(MAX_LETTERS));
    for letter in letters.filter(|&it| !is_combining_mark(it) && !"'’".contains(it)) {
        // Unicode does not take a stroke or a ligature apart.
        match letter {
            'ø' => folded.push('o'),
            'ł' => folded.push('l'),
            'đ' => folded.push('d'),
            'ı' => folded.push('i'),
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            _ => folded.push(letter),
        }
    }
    folded
}

/// The players whose names are most like one that was sought in vain. It keeps a few at a time.
///
/// ```
/// let mut nearest = board_study::NearestPlayers::to("Tinsly");
/// ["W Hellman", "MF Tinsley", "MF Tinsley"].into_iter().for_each(|name| nearest.add(name));
/// assert_eq!(nearest.names(), ["MF Tinsley"]);
/// ```
#[derive(Clone, Debug)]
pub struct NearestPlayers {
    sought: Name,
    likeness: HashMap<String, f64>,
}

impl NearestPlayers {
    const SHOWN: usize = 5;
    const LEAST_LIKENESS: f64 = 0.55;

    /// Has seen no player yet.
    pub fn to(name: &str) -> NearestPlayers {
        NearestPlayers { sought: Name::new(name), likeness: HashMap::new() }
    }

    /// Considers a player.
    pub fn add(&mut self, player: &str) {
        if self.likeness.contains_key(player) {
            return;
        }
        let is_sought = self.sought.names(player);
        let likeness = if is_sought { 2.0 } else { self.sought.likeness(&Name::new(player)) };
        if likeness >= Self::LEAST_LIKENESS {
            self.likeness.insert(player.to_owned(), likeness);
        }
        if self.likeness.len() > Self::SHOWN {
            let last = self.names().pop().map(String::from).unwrap_or_default();
            self.likeness.remove(&last);
        }
    }

    /// Whether a player had the very name, so that something else made the search fail.
    pub fn has_sought(&self) -> bool {
        self.likeness.values().any(|&likeness| likeness > 1.0)
    }

    /// At most five, the most alike first.
    pub fn names(&self) -> Vec<&str> {
        let mut names: Vec<_> = self.likeness.iter().collect();
        names.sort_by(|one, other| other.1.total_cmp(one.1).then(one.0.cmp(other.0)));
        names.into_iter().map(|(name, _)| name.as_str()).collect()
    }
}
