//! A list of positions, stored as one column for each of their words.

#![allow(unsafe_code, reason = "checking each store makes checkers a fifth slower")]

use std::{marker::PhantomData, mem, ops::Range};

use bytemuck::{Pod, Zeroable};

use super::{Compress, Lanes, Simd, Word};

/// Positions of `N` words, read a vector at a time. The last vector is filled up with zeroes.
pub(crate) struct Queue<S: Simd, W, const N: usize> {
    cpu: S,
    /// `N` columns of equal length, one after the other.
    columns: Vec<S::Register>,
    len: usize,
    words: PhantomData<W>,
}

/// Appends to a [`Queue`]. It holds the columns itself, so that its fields can stay in registers.
pub(crate) struct Writer<'a, S: Simd, W, const N: usize> {
    queue: &'a mut Queue<S, W, N>,
    columns: Vec<S::Register>,
    /// The words in each column.
    capacity: usize,
    len: usize,
}

impl<S: Simd, W: Word, const N: usize> Queue<S, W, N> {
    const LANES: usize = Lanes::<S, W>::COUNT;

    pub fn new(cpu: S) -> Self {
        const { assert!(Self::LANES * size_of::<W>() == size_of::<S::Register>()) };
        // An odd length keeps the columns out of each other's cache sets.
        Queue { cpu, columns: vec![Zeroable::zeroed(); N * 9], len: 0, words: PhantomData }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn vectors(&self) -> usize {
        self.len.div_ceil(Self::LANES)
    }

    /// The vectors numbered `range`.
    #[inline(always)]
    pub fn part(&self, range: Range<usize>) -> impl Iterator<Item = [Lanes<S, W>; N]> {
        let stride = self.columns.len() / N;
        let mut columns = [&self.columns[..0]; N];
        for (index, column) in columns.iter_mut().enumerate() {
            *column = &self.columns[index * stride + range.start..][..range.len()];
        }
        (0..range.len()).map(
            #[inline(always)]
            move |vector| {
                let mut rows = [Lanes::new(self.cpu, columns[0][vector]); N];
                for index in 1..N {
                    rows[index] = Lanes::new(self.cpu, columns[index][vector]);
                }
                rows
            },
        )
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = [Lanes<S, W>; N]> {
        self.part(0..self.vectors())
    }

    /// One word of each position.
    pub fn column(&self, index: usize) -> &[W] {
        let words: &[W] = bytemuck::cast_slice(&self.columns);
        &words[index * (words.len() / N)..][..self.len]
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Holds `positions` in place of what is there.
    #[inline(always)]
    pub fn set(&mut self, positions: impl ExactSizeIterator<Item = [W; N]>) {
        self.len = positions.len();
        while self.columns.len() < N * self.vectors() {
            self.columns = grown::<_, N>(mem::take(&mut self.columns));
        }
        let padding =
            std::iter::repeat_n([W::zeroed(); N], self.vectors() * Self::LANES - self.len);
        let words: &mut [W] = bytemuck::cast_slice_mut(&mut self.columns);
        let capacity = words.len() / N;
        for (index, position) in positions.chain(padding).enumerate() {
            for (column, word) in position.into_iter().enumerate() {
                words[column * capacity + index] = word;
            }
        }
    }

    /// Appends after what is there. The writer must be closed.
    #[inline(always)]
    pub fn append(&mut self) -> Writer<'_, S, W, N> {
        let columns = mem::take(&mut self.columns);
        Writer { capacity: columns.len() / N * Self::LANES, columns, len: self.len, queue: self }
    }

    /// Writes in place of what is there. The writer must be closed.
    #[inline(always)]
    pub fn overwrite(&mut self) -> Writer<'_, S, W, N> {
        self.clear();
        self.append()
    }
}

impl<S: Simd, W: Word, const N: usize> Writer<'_, S, W, N> {
    const LANES: usize = Lanes::<S, W>::COUNT;

    /// Appends the lanes of `rows` in which `condition` is not zero.
    #[inline(always)]
    pub fn push(&mut self, rows: [Lanes<S, W>; N], condition: Lanes<S, W>)
    where
        S: Compress,
    {
        let (rows, kept) = Lanes::compress(rows, condition);
        self.store(rows);
        self.len += kept.min(Self::LANES);
    }

    #[inline(always)]
    pub fn close(mut self) {
        self.store([Zeroable::zeroed(); N]);
        self.queue.columns = self.columns;
        self.queue.len = self.len;
    }

    #[inline(always)]
    fn store(&mut self, rows: [S::Register; N]) {
        if self.len + Self::LANES > self.capacity {
            self.columns = grown::<_, N>(mem::take(&mut self.columns));
            self.capacity = self.columns.len() / N * Self::LANES;
        }
        let words: *mut W = self.columns.as_mut_ptr().cast();
        for (column, row) in rows.into_iter().enumerate() {
            // SAFETY: the columns have `N * capacity` words, since `LANES` comes from the sizes of
            // the types. `len` is at most `capacity`, as `push` sees to, so one more vector fits
            // in each column, after growing if need be. Any bits make a `Pod` register.
            unsafe {
                words
                    .add(column * self.capacity + self.len)
                    .cast::<S::Register>()
                    .write_unaligned(row);
            }
        }
    }
}

/// The same columns, each more than twice as long.
#[cold]
#[inline(never)]
fn grown<R: Pod, const N: usize>(columns: Vec<R>) -> Vec<R> {
    let stride = columns.len() / N;
    let mut grown = Vec::with_capacity(N * (2 * stride + 1));
    for column in columns.chunks(stride) {
        grown.extend_from_slice(column);
        grown.resize(grown.len() + stride + 1, R::zeroed());
    }
    grown
}
