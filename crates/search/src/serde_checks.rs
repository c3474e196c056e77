//! What a stored value must meet, so that it is as valid as one that the API has built.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{Depth, Level, Limits, report::Moves};

/// Formats that store a variant by its index have the levels in this order.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Level", rename = "Level", rename_all = "lowercase")]
enum StoredLevel {
    Easy,
    Normal,
    Hard,
    Max,
    Beginner,
}

impl Serialize for Level {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        StoredLevel::serialize(self, output)
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Level, D::Error> {
        StoredLevel::deserialize(input)
    }
}

impl<'de> Deserialize<'de> for Depth {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Depth, D::Error> {
        Depth::new(u8::deserialize(input)?.into()).map_err(D::Error::custom)
    }
}

pub fn no_limits() -> Limits {
    Limits::NONE
}

pub fn time_limit<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    input: D,
) -> Result<Option<T>, D::Error> {
    let limit = Option::deserialize(input)?;
    if cfg!(target_os = "unknown") && limit.is_some() {
        return Err(D::Error::custom("this platform has no clock, so a time cannot be a limit"));
    }
    Ok(limit)
}

pub fn line_moves<'de, D: Deserializer<'de>, M: Deserialize<'de>>(
    input: D,
) -> Result<Moves<M>, D::Error> {
    let moves = Moves::deserialize(input)?;
    if moves.is_empty() {
        return Err(D::Error::invalid_length(0, &"a line of at least one move"));
    }
    Ok(moves)
}
