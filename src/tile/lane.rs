//! The unsigned integers that hold one target's share of a pattern.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Simd, SimdInt, SimdIntElement, u8x32, u16x16, u32x8, u64x4};
use num_traits::{WrappingAdd, WrappingSub};

use crate::graph::Graph;

/// One vector's worth of lanes, of any width.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(32))]
pub(crate) struct LaneVec([u64; 4]);

impl LaneVec {
    /// Every lane at its maximum, which means unreachable.
    pub const FULL: Self = Self([u64::MAX; 4]);
}

/// The size of a lane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Width {
    #[default]
    U8 = 1,
    U16 = 2,
    U32 = 4,
    U64 = 8,
}

impl Width {
    /// The narrowest lane that holds `value` below its maximum.
    pub fn holding(value: u64) -> Self {
        match value {
            0..0xFF => Self::U8,
            0xFF..0xFFFF => Self::U16,
            0xFFFF..0xFFFF_FFFF => Self::U32,
            _ => Self::U64,
        }
    }

    /// The narrowest lane that holds each of a graph's kinds of move.
    pub fn for_parents(graph: &Graph) -> Self {
        Self::holding(graph.hops.most_kinds.saturating_sub(1) as u64)
    }

    pub fn wider(self) -> Self {
        match self {
            Self::U8 => Self::U16,
            Self::U16 => Self::U32,
            _ => Self::U64,
        }
    }
}

pub(crate) trait Lane:
    Pod + Ord + From<u8> + Into<u64> + SimdIntElement + WrappingAdd + WrappingSub
{
    const MAX: Self;
    const ZERO: Self;
    const ONE: Self;
    /// A [`LaneVec`] of these lanes in registers.
    type Vector<S: Simd>: SimdInt<S, Element = Self>;

    /// `value`, or the maximum if it does not fit. A cast would turn a long way into a short one.
    fn clamped(value: u64) -> Self;

    /// The low bits of `value`.
    fn truncated(value: u64) -> Self;

    /// The value, unless the lane is unreachable.
    #[inline]
    fn finite(self) -> Option<u64> {
        (self != Self::MAX).then(|| self.into())
    }
}

macro_rules! impl_lane {
    ($($lane:ident $vector:ident),*) => {$(
        impl Lane for $lane {
            const MAX: Self = $lane::MAX;
            const ZERO: Self = 0;
            const ONE: Self = 1;
            type Vector<S: Simd> = $vector<S>;

            #[inline(always)]
            fn clamped(value: u64) -> Self {
                value.min(Self::MAX.into()) as Self
            }

            #[inline(always)]
            fn truncated(value: u64) -> Self {
                value as Self
            }
        }
    )*};
}

impl_lane!(u8 u8x32, u16 u16x16, u32 u32x8, u64 u64x4);

/// Evaluates `$body` with `$lane` naming the [`Lane`] type of a [`Width`].
macro_rules! with_lane {
    ($width:expr, $lane:ident => $body:expr) => {
        match $width {
            $crate::tile::Width::U8 => with_lane!(@as $lane = u8, $body),
            $crate::tile::Width::U16 => with_lane!(@as $lane = u16, $body),
            $crate::tile::Width::U32 => with_lane!(@as $lane = u32, $body),
            $crate::tile::Width::U64 => with_lane!(@as $lane = u64, $body),
        }
    };
    (@as $lane:ident = $type:ty, $body:expr) => {{
        type $lane = $type;
        $body
    }};
}

pub(crate) use with_lane;
