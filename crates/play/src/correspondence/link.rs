//! A game as the text of a link. docs/formats.md has the layout.

use std::{fmt, iter, str::FromStr};

use board_core::{GameKind, Side};
use data_encoding::BASE32_DNSSEC;

use super::{
    Correspondence, CorrespondenceError, Result,
    progress::{Progress, Standing},
};

const VERSION: u8 = 1;
/// Each is written as its place here.
const STANDINGS: [Standing; 5] = [
    Standing::Playing,
    Standing::Offered,
    Standing::Agreed,
    Standing::Resigned(Side::White),
    Standing::Resigned(Side::Black),
];
/// A number is the sum of its bytes, which go on for as long as they are this.
const MORE: u8 = u8::MAX;

/// A whole game of a [`Correspondence`], as it travels.
///
/// Its text has only digits and small letters, which no messenger takes for markup. Parsing checks
/// the checksum, and passes over spaces and punctuation at the ends, such as a full stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameLink {
    pub(super) terms: Terms,
    pub(super) sender: Side,
    pub(super) progress: Progress,
}

/// What is settled before the first move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Terms {
    pub id: u64,
    pub kind: GameKind,
    pub rules: String,
    /// Empty for the usual start.
    pub fen: String,
    /// White's, and then Black's.
    pub names: [String; 2],
}

impl Terms {
    pub fn check_names(&self) -> Result<()> {
        let is_usable = |name: &String| {
            name.chars().count() <= Correspondence::MAX_NAME_CHARS
                && !name.contains(char::is_control)
        };
        if self.names.iter().all(is_usable) { Ok(()) } else { Err(CorrespondenceError::BadName) }
    }
}

impl GameLink {
    /// The longest text that is read. A game of [`Correspondence::MAX_PLIES`] fits.
    pub const MAX_BYTES: usize = 16_000;

    /// The same in every link of a game.
    pub fn id(&self) -> u64 {
        self.terms.id
    }

    /// The name of the player of `side`, which may be empty.
    pub fn name(&self, side: Side) -> &str {
        &self.terms.names[usize::from(side == Side::Black)]
    }

    fn to_bytes(&self) -> Vec<u8> {
        let GameLink { terms, sender, progress } = self;
        let standing = STANDINGS.iter().take_while(|&&it| it != progress.standing).count();
        let mut bytes = vec![VERSION];
        bytes.extend(terms.id.to_le_bytes());
        bytes.extend([u8::from(*sender == Side::Black), standing as u8]);
        bytes.extend(progress.leave_by.unwrap_or(0).to_le_bytes());
        for text in [terms.kind.name(), &terms.rules, &terms.fen, &terms.names[0], &terms.names[1]]
        {
            bytes.extend(number(text.len()).chain(text.bytes()));
        }
        bytes.extend(progress.moves.iter().flat_map(|&rank| number(rank)));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads what stands between the version and the checksum.
    fn from_fields(mut fields: Fields<'_>) -> Option<GameLink> {
        let id = u64::from_le_bytes(fields.array()?);
        let [sender, standing] = fields.array()?.map(usize::from);
        let leave_by = Some(u16::from_le_bytes(fields.array()?)).filter(|&it| it > 0);
        let terms = Terms {
            id,
            kind: fields.text()?.parse().ok()?,
            rules: fields.text()?,
            fen: fields.text()?,
            names: [fields.text()?, fields.text()?],
        };
        let moves = iter::from_fn(|| (!fields.0.is_empty()).then(|| fields.number()));
        let moves = moves.collect::<Option<_>>()?;
        let progress = Progress { moves, standing: *STANDINGS.get(standing)?, leave_by };
        Some(GameLink { terms, sender: *Side::BOTH.get(sender)?, progress })
    }
}

fn number(value: usize) -> impl Iterator<Item = u8> {
    let most = usize::from(MORE);
    iter::repeat_n(MORE, value / most).chain([(value % most) as u8])
}

/// The bytes that are yet to be read.
struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn number(&mut self) -> Option<usize> {
        let last = self.0.iter().position(|&byte| byte != MORE)?;
        Some(self.0.split_off(..=last)?.iter().copied().map(usize::from).sum())
    }

    fn text(&mut self) -> Option<String> {
        let length = self.number()?;
        String::from_utf8(self.0.split_off(..length)?.to_vec()).ok()
    }
}

impl fmt::Display for GameLink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&BASE32_DNSSEC.encode(&self.to_bytes()))
    }
}

impl FromStr for GameLink {
    type Err = CorrespondenceError;

    fn from_str(text: &str) -> Result<GameLink> {
        if text.len() > GameLink::MAX_BYTES {
            return Err(CorrespondenceError::TooLong);
        }
        let text = text.trim_matches(|it: char| !it.is_alphanumeric());
        let bytes = BASE32_DNSSEC.decode(text.as_bytes()).unwrap_or_default();
        let link = match bytes.split_last_chunk() {
            Some((body, sum)) if crc32fast::hash(body).to_le_bytes() == *sum => match body {
                [VERSION, fields @ ..] => GameLink::from_fields(Fields(fields)),
                [version, ..] if *version > VERSION => return Err(CorrespondenceError::Newer),
                _ => None,
            },
            _ => None,
        };
        let link = link.ok_or(CorrespondenceError::Damaged)?;
        link.terms.check_names()?;
        if link.progress.moves.len() > Correspondence::MAX_PLIES {
            return Err(CorrespondenceError::TooLong);
        }
        Ok(link)
    }
}
