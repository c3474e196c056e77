//! Serde support: a player's copy as links, which are checked on reading.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{Correspondence, CorrespondenceError, GameLink, Result, replay};

#[derive(Serialize, Deserialize)]
struct Stored {
    link: String,
    shared: Option<String>,
    has_acted: bool,
}

impl Serialize for Correspondence {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let shared = self.shared.clone().map(|progress| GameLink { progress, ..self.link.clone() });
        let shared = shared.as_ref().map(GameLink::to_string);
        Stored { link: self.link.to_string(), shared, has_acted: self.has_acted }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Correspondence {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        restored(&Stored::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

fn restored(stored: &Stored) -> Result<Correspondence> {
    let link: GameLink = stored.link.parse()?;
    let shared = stored.shared.as_deref().map(str::parse::<GameLink>).transpose()?;
    let shared = shared.map(|it| it.progress);
    if shared.as_ref().is_some_and(|it| !link.progress.moves.starts_with(&it.moves)) {
        return Err(CorrespondenceError::Damaged);
    }
    let session = replay::session(&link)?;
    Ok(Correspondence { link, session, shared, has_acted: stored.has_acted })
}
