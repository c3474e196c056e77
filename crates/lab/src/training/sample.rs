//! A position with the value that the network should give it.

use std::{fs, path::Path};

use anyhow::{Context, ensure};
use board_core::Side;
use search::training::{BUCKETS, Inputs};

const LOGIT_ONE: f32 = 2048.0;
const BYTES: usize = 20;

/// As it is stored: the features, the side to move, the bucket, and the target in 2048ths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample([u8; BYTES]);

impl Sample {
    /// `value` is the expected result for the side to move, strictly between -1 and 1.
    pub fn new(inputs: Inputs, value: f32) -> Sample {
        let mut bytes = [0; BYTES];
        bytes[..16].copy_from_slice(&inputs.features.to_le_bytes());
        (bytes[16], bytes[17]) = (inputs.side_to_move as u8, inputs.bucket as u8);
        bytes[18..].copy_from_slice(&((2.0 * value.atanh() * LOGIT_ONE) as i16).to_le_bytes());
        Sample(bytes)
    }

    #[inline]
    pub fn inputs(self) -> Inputs {
        let [features @ .., side, bucket, _, _] = self.0;
        Inputs {
            features: u128::from_le_bytes(features),
            side_to_move: Side::BOTH[usize::from(side % 2)],
            bucket: usize::from(bucket) % BUCKETS,
        }
    }

    /// The log-odds of the expected result.
    #[inline]
    pub fn target(self) -> f32 {
        f32::from(i16::from_le_bytes([self.0[18], self.0[19]])) / LOGIT_ONE
    }
}

pub fn save(path: &Path, samples: &[Sample]) -> anyhow::Result<()> {
    super::save(path, &samples.iter().flat_map(|sample| sample.0).collect::<Vec<u8>>())
}

pub fn load(path: &Path, samples: &mut Vec<Sample>) -> anyhow::Result<()> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let (records, rest) = bytes.as_chunks();
    let is_sound = |record: &[u8; BYTES]| record[16] < 2 && usize::from(record[17]) < BUCKETS;
    ensure!(rest.is_empty() && records.iter().all(is_sound), "{} holds no samples", path.display());
    samples.extend(records.iter().copied().map(Sample));
    Ok(())
}
