//! A position with the value that a network should give it.

use std::{fs, path::Path};

use anyhow::{Context, ensure};

use crate::lab_game::{LabGame, Packed};

/// A target is stored after its position, in so many parts of 1.
const LOGIT_ONE: f32 = 2048.0;
const BYTES: usize = size_of::<Packed>() + size_of::<i16>();

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample<P> {
    pub position: P,
    /// The log-odds of the expected result.
    pub target: f32,
}

impl<P: LabGame> Sample<P> {
    /// `value` is the expected result for the side to move, strictly between -1 and 1.
    pub fn new(position: P, value: f32) -> Sample<P> {
        Sample { position, target: 2.0 * value.atanh() }
    }

    fn from_bytes(bytes: &[u8; BYTES]) -> Option<Sample<P>> {
        let [packed @ .., low, high] = *bytes;
        let target = f32::from(i16::from_le_bytes([low, high])) / LOGIT_ONE;
        Some(Sample { position: P::unpack(packed)?, target })
    }
}

pub fn save<P: LabGame>(path: &Path, samples: &[Sample<P>]) -> anyhow::Result<()> {
    let mut bytes = Vec::with_capacity(samples.len() * BYTES);
    for sample in samples {
        bytes.extend(sample.position.pack());
        bytes.extend(((sample.target * LOGIT_ONE) as i16).to_le_bytes());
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
