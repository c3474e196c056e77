//! Matrices of zeros and ones, such as the features of some positions.

use multiversion::multiversion;
use ndarray::{Array2, s};

/// So many columns stay in registers.
const STRIP: usize = 64;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Strip([f32; STRIP]);

pub struct Sparse {
    /// The columns of the ones, row after row.
    ones: Vec<u16>,
    /// Where each row begins among them, and where the last ends.
    starts: Vec<usize>,
}

impl Sparse {
    pub fn new(rows: impl Iterator<Item = impl Iterator<Item = u16>>) -> Sparse {
        let (mut ones, mut starts) = (Vec::new(), vec![0]);
        for row in rows {
            row.for_each(|column| ones.push(column));
            starts.push(ones.len());
        }
        Sparse { ones, starts }
    }

    pub fn height(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline(always)]
    fn rows(&self) -> impl Iterator<Item = &[u16]> {
        self.starts.windows(2).map(|ends| &self.ones[ends[0]..ends[1]])
    }

    pub fn transposed(&self, width: usize) -> Sparse {
        let mut starts = vec![0; width + 1];
        self.ones.iter().for_each(|&column| starts[usize::from(column)] += 1);
        (0..width).for_each(|column| starts[column + 1] += starts[column]);
        // Each row is filled from its end, which leaves its start behind.
        let mut ones = vec![0; self.ones.len()];
        for (row, number) in self.rows().zip(0..) {
            for &column in row {
                starts[usize::from(column)] -= 1;
                ones[starts[usize::from(column)]] = number;
            }
        }
        Sparse { ones, starts }
    }
}

/// Adds `sparse` times `dense` to `sums`. It goes a strip at a time, so that the strip stays in the
/// cache.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub fn add_product(sparse: &Sparse, dense: &Array2<f32>, sums: &mut Array2<f32>) {
    let mut strips = Vec::with_capacity(dense.nrows());
    for first in (0..dense.ncols()).step_by(STRIP) {
        strips.clear();
        for row in dense.slice(s![.., first..first + STRIP]).rows() {
            strips.push(Strip(*row.as_slice().and_then(<[f32]>::first_chunk).expect(IN_ROWS)));
        }
        let mut sums = sums.slice_mut(s![.., first..first + STRIP]);
        for (ones, mut row) in sparse.rows().zip(sums.rows_mut()) {
            let row: &mut [f32; STRIP] =
                row.as_slice_mut().and_then(<[f32]>::first_chunk_mut).expect(IN_ROWS);
            let mut total = *row;
            for &one in ones {
                let Strip(terms) = strips[usize::from(one)];
                for index in 0..STRIP {
                    total[index] += terms[index];
                }
            }
            *row = total;
        }
    }
}

pub const IN_ROWS: &str = "a matrix is stored row after row";
