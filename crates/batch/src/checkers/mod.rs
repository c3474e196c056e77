//! The checkers kernels.

#[cfg(feature = "batch")]
mod count;
#[cfg(feature = "batch")]
mod expand;
#[cfg(feature = "batch")]
mod gapped;
#[cfg(feature = "batch")]
mod hops;
pub(crate) mod layout;
#[cfg(feature = "leaves")]
pub(crate) mod leaves;
#[cfg(feature = "batch")]
mod player;

#[cfg(feature = "batch")]
impl crate::Batchable for board_core::Checkers {
    const KERNELS: crate::Kernels<Self> =
        crate::Kernels { count: count::count, expand: expand::expand, play: player::play };
}
