//! The Ugolki kernels.

#[cfg(feature = "batch")]
mod count;
#[cfg(feature = "batch")]
mod endings;
#[cfg(feature = "batch")]
mod expand;
mod layout;
#[cfg(feature = "leaves")]
pub(crate) mod leaves;
mod options;
mod paths;
#[cfg(feature = "batch")]
mod player;
#[cfg(feature = "batch")]
mod runs;

#[cfg(feature = "batch")]
impl crate::Batchable for board_core::Ugolki {
    const KERNELS: crate::Kernels<Self> =
        crate::Kernels { count: count::count, expand: expand::expand, play: player::play };
}
