//! A file of weights. Only the lab reads one, so the format changes with the networks.
//!
//! It begins with `BOARDNET` and six little-endian 16-bit numbers: the version; and the numbers of
//! networks, planes of 64 features, sums, heads, and units in a head. Then come the networks, in
//! signed 16-bit integers in which 512 is 1.0. Each has a row of sums for each feature, and a row
//! of biases. Then each head has a row of units for each product of two sums, a row of biases and
//! a row of output weights. Last, each policy has a row of products for each origin and for each
//! destination, and a row of destinations for each origin.
//!
//! The integers are zigzag-encoded, with all their low bytes before the high ones. That makes a
//! browser's download a fifth smaller.

use std::{array, sync::Arc};

use super::{HIDDEN, Head, LINE, MOST_WIDTH, Network, Networks, PLANE, PolicyWeights, Row};

const MAGIC: &[u8] = b"BOARDNET";
const VERSION: usize = 2;

/// The sizes in which one game's weights differ from another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The number of networks.
    pub networks: usize,
    /// The planes of features that each reads.
    pub planes: usize,
    /// The sums in its first layer: a power of two, from 64 to `MOST_WIDTH`.
    pub width: usize,
    /// The heads that each has.
    pub heads: usize,
    /// The policies that each has. The heads share them evenly, in order.
    pub policies: usize,
}

/// Why bytes are not a game's weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    /// They do not begin as a file of weights does.
    #[error("it is not a file of weights")]
    Foreign,
    /// The header states other sizes, or another version.
    #[error("its weights are for another game, or another version of the engine")]
    OtherShape,
    /// There are more or fewer weights than the header states.
    #[error("it has {found} bytes, where its header calls for {expected}")]
    Length {
        /// The length that it has.
        found: usize,
        /// The length that it should have.
        expected: usize,
    },
}

impl Shape {
    /// The number of weights in one network.
    pub const fn weights(self) -> usize {
        (self.planes * PLANE + 1) * self.width
            + self.heads * (self.products() + 2) * HIDDEN
            + self.policies * (2 * self.products() + PLANE) * PLANE
    }

    /// The number of products of two sums.
    pub const fn products(self) -> usize {
        self.width / 2
    }

    /// The policy that goes with `head`.
    pub const fn policy_of(self, head: usize) -> usize {
        head * self.policies / self.heads
    }

    fn header(self) -> Vec<u8> {
        let fields = [VERSION, self.networks, self.planes, self.width, self.heads, HIDDEN];
        let fields = fields.into_iter().flat_map(|field| (field as u16).to_le_bytes());
        MAGIC.iter().copied().chain(fields).collect()
    }

    /// The file with these weights.
    #[cfg(any(test, feature = "unstable-training"))]
    pub fn write(self, weights: impl Iterator<Item = i16>) -> Vec<u8> {
        let zigzag = weights.map(|weight| (weight << 1 ^ weight >> 15).to_le_bytes());
        let (low, high): (Vec<u8>, Vec<u8>) = zigzag.map(<(u8, u8)>::from).unzip();
        [self.header(), low, high].concat()
    }

    /// The weights in a file.
    ///
    /// # Errors
    /// A file that does not hold whole weights of this shape.
    pub fn read(self, file: &[u8]) -> Result<impl Iterator<Item = i16>, WeightsError> {
        if !file.starts_with(MAGIC) {
            return Err(WeightsError::Foreign);
        }
        let header = self.header();
        let body = file.strip_prefix(header.as_slice()).ok_or(WeightsError::OtherShape)?;
        let expected = header.len() + self.networks * self.weights() * size_of::<i16>();
        if file.len() != expected {
            return Err(WeightsError::Length { found: file.len(), expected });
        }
        let (low, high) = body.split_at(body.len() / 2);
        let zigzag = low.iter().zip(high).map(|(&low, &high)| u16::from_le_bytes([low, high]));
        Ok(zigzag.map(|code| (code >> 1).cast_signed() ^ -(code & 1).cast_signed()))
    }
}

impl Networks {
    /// The networks in a file of weights.
    ///
    /// # Errors
    /// Those of [`Shape::read`].
    pub fn read(file: &[u8], shape: Shape) -> Result<Arc<Networks>, WeightsError> {
        let mut weights = shape.read(file)?;
        let networks = (0..shape.networks).map(|_| Network {
            features: lines(&mut weights, shape.planes * PLANE * shape.width),
            biases: Row(take::<MOST_WIDTH>(&mut weights.by_ref().take(shape.width))),
            heads: (0..shape.heads).map(|_| read_head(&mut weights, shape)).collect(),
            policies: (0..shape.policies).map(|_| read_policy(&mut weights, shape)).collect(),
        });
        Ok(Arc::new(Networks(networks.collect())))
    }
}

fn read_head(weights: &mut impl Iterator<Item = i16>, shape: Shape) -> Head {
    let interleaved = |_| {
        let pair: [[i16; HIDDEN]; 2] = [take(weights), take(weights)];
        Row(array::from_fn(|index| pair[index % 2][index / 2]))
    };
    Head {
        weights: (0..shape.products() / 2).map(interleaved).collect(),
        biases: take(weights),
        output_weights: take(weights),
    }
}

fn read_policy(weights: &mut impl Iterator<Item = i16>, shape: Shape) -> PolicyWeights {
    PolicyWeights {
        squares: lines(weights, 2 * PLANE * shape.products()),
        moves: Box::new(array::from_fn(|_| take(weights))),
    }
}

fn lines(weights: &mut impl Iterator<Item = i16>, count: usize) -> Vec<Row<LINE>> {
    (0..count / LINE).map(|_| Row(take(weights))).collect()
}

fn take<const N: usize>(weights: &mut impl Iterator<Item = i16>) -> [i16; N] {
    array::from_fn(|_| weights.next().unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_weights_of_the_right_shape_are_read() {
        let shape = Shape { networks: 1, planes: 1, width: 64, heads: 1, policies: 1 };
        let weights = [0, -1, 300, i16::MIN, i16::MAX].into_iter().cycle().take(shape.weights());
        let file = shape.write(weights.clone());
        assert!(shape.read(&file).unwrap().eq(weights));
        let error = |file: &[u8], shape| Networks::read(file, shape).err();
        assert_eq!(error(&file, shape), None);
        assert_eq!(error(&file[1..], shape), Some(WeightsError::Foreign));
        assert_eq!(error(&file, Shape { heads: 2, ..shape }), Some(WeightsError::OtherShape));
        let too_short = WeightsError::Length { found: 100, expected: file.len() };
        assert_eq!(error(&file[..100], shape), Some(too_short));
    }
}
