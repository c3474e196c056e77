//! Plain arrays of 128 bits, which the compiler maps to whatever the target has.

use std::array;

use board_host::cpu::Baseline;

use super::Lanes;

impl Lanes<8> for Baseline {
    type Vector = [i16; 8];
    type Totals = [i32; 4];
    const HELD: usize = 8;

    #[inline(always)]
    fn load(self, values: &[i16; 8]) -> [i16; 8] {
        *values
    }

    #[inline(always)]
    fn store(self, vector: [i16; 8]) -> [i16; 8] {
        vector
    }

    #[inline(always)]
    fn splat(self, value: i16) -> [i16; 8] {
        [value; 8]
    }

    #[inline(always)]
    fn splat_pair(self, pair: [i16; 2]) -> [i16; 8] {
        array::from_fn(|lane| pair[lane % 2])
    }

    #[inline(always)]
    fn add(self, a: [i16; 8], b: [i16; 8]) -> [i16; 8] {
        array::from_fn(|lane| a[lane].wrapping_add(b[lane]))
    }

    #[inline(always)]
    fn min(self, a: [i16; 8], b: [i16; 8]) -> [i16; 8] {
        array::from_fn(|lane| a[lane].min(b[lane]))
    }

    #[inline(always)]
    fn max(self, a: [i16; 8], b: [i16; 8]) -> [i16; 8] {
        array::from_fn(|lane| a[lane].max(b[lane]))
    }

    #[inline(always)]
    fn mul_low(self, a: [i16; 8], b: [i16; 8]) -> [i16; 8] {
        array::from_fn(|lane| a[lane].wrapping_mul(b[lane]))
    }

    #[inline(always)]
    fn mul_high(self, a: [i16; 8], b: [i16; 8]) -> [i16; 8] {
        array::from_fn(|lane| ((i32::from(a[lane]) * i32::from(b[lane])) >> 16) as i16)
    }

    #[inline(always)]
    fn positive_pairs(self, vector: [i16; 8]) -> u32 {
        (0..4).fold(0, |bits, pair| {
            bits | u32::from(vector[2 * pair] | vector[2 * pair + 1] != 0) << pair
        })
    }

    #[inline(always)]
    fn no_totals(self) -> [i32; 4] {
        [0; 4]
    }

    #[inline(always)]
    fn add_pair_products(self, totals: [i32; 4], a: [i16; 8], b: [i16; 8]) -> [i32; 4] {
        let product = |lane: usize| i32::from(a[lane]) * i32::from(b[lane]);
        let products = |pair: usize| product(2 * pair).wrapping_add(product(2 * pair + 1));
        array::from_fn(|pair| totals[pair].wrapping_add(products(pair)))
    }

    #[inline(always)]
    fn store_totals(self, totals: [i32; 4], wide: &mut [i32]) {
        wide.copy_from_slice(&totals);
    }
}
