//! A position with the value, and perhaps the move, that a network should give it.

use std::{fs, path::Path};

use anyhow::{Context, ensure};
use board_core::Position;

use crate::lab_game::{LabGame, Packed};

/// A target is stored after its position, in so many parts of 1. Then comes the best move's place
/// among the legal ones.
const LOGIT_ONE: f32 = 1024.0;
const NO_MOVE: u16 = u16::MAX;
const BYTES: usize = size_of::<Packed>() + size_of::<i16>() + size_of::<u16>();

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample<P: Position> {
    pub position: P,
    /// The network's output: in checkers the log-odds of the expected result, in Ugolki the margin.
    pub target: f32,
    /// For a game that has a policy.
    pub best: Option<P::Move>,
}

impl<P: LabGame> Sample<P> {
    fn from_bytes(bytes: &[u8; BYTES]) -> Option<Sample<P>> {
        let [packed @ .., low, high, move_low, move_high] = *bytes;
        let position = P::unpack(packed)?;
        let best = match u16::from_le_bytes([move_low, move_high]) {
            NO_MOVE => None,
            place => Some(position.nth_move(place.into())?),
        };
        let target = f32::from(i16::from_le_bytes([low, high])) / LOGIT_ONE;
        Some(Sample { position, target, best })
    }
}

pub fn save<P: LabGame>(path: &Path, samples: &[Sample<P>]) -> anyhow::Result<()> {
    let mut bytes = Vec::with_capacity(samples.len() * BYTES);
    for Sample { position, target, best } in samples {
        let place = best.and_then(|best| position.legal_moves().iter().position(|&mv| mv == best));
        bytes.extend(position.pack());
        bytes.extend(((target * LOGIT_ONE) as i16).to_le_bytes());
        bytes.extend(place.map_or(NO_MOVE, |place| place as u16).to_le_bytes());
    }
    super::save(path, &bytes)
}

pub fn load<P: LabGame>(path: &Path) -> anyhow::Result<Vec<Sample<P>>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let (records, rest) = bytes.as_chunks();
    let samples: Vec<Sample<P>> = records.iter().map_while(Sample::from_bytes).collect();
    let is_whole = rest.is_empty() && samples.len() == records.len();
    ensure!(is_whole, "{} holds no samples of {}", path.display(), P::NAME);
    Ok(samples)
}
