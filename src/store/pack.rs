//! The bytes of a shape, and of a pattern's chunks.

use std::ops::Range;

use fearless_simd::Simd;

use super::fragments::{LayerFragments, Packed};
use super::packer::{Packer, bits_for};
use super::squeeze::{Fields, extremes};
use crate::format::Layer;
use crate::simd::{InstructionSet, vectorised};
use crate::tile::{Lane, Patterns, with_lane};

/// A block's shape of levels. The slices may run on past its `count` nodes.
pub(super) struct LevelShape<'a, B> {
    pub count: usize,
    pub bases: &'a [B],
    pub least: B,
    pub most: B,
    /// Not read if the last class is 0.
    pub classes: &'a [u8],
    pub last_class: u8,
}

impl<B: Lane> LevelShape<'_, B> {
    #[inline(always)]
    pub fn pack(&self, simd: impl Simd, shapes: &mut Packed) {
        let &Self { count, bases, least, most, classes, last_class } = self;
        let offset = |base: B| base.wrapping_sub(&least).into();
        let (class_bits, offset_bits) = (bits_for(last_class.into()), bits_for(offset(most)));
        let head = [class_bits, offset_bits];
        let bits = class_bits + offset_bits;
        if class_bits == 0 {
            let field = |base, _| offset(base);
            Fields { bits, count, values: (bases, bases), field }.pack(simd, &head, shapes);
        } else if bits <= 56 {
            let field = |class: u8, base: B| u64::from(class) | offset(base) << class_bits;
            Fields { bits, count, values: (classes, bases), field }.pack(simd, &head, shapes);
        } else {
            let mut packer = Packer::new(shapes.start(&head, (count * usize::from(bits)).div_ceil(8)));
            for (&class, &base) in classes.iter().zip(&bases[..count]) {
                packer.push(class.into(), class_bits);
                packer.push_wide(offset(base), offset_bits);
            }
            shapes.finish();
        }
    }
}

/// Adds a chunk and a least for each of these patterns and each block of `targets`.
pub(super) fn pack_patterns(
    layer: Layer,
    patterns: &Patterns,
    ids: &[u32],
    targets: &[Range<usize>],
    fragments: &mut LayerFragments,
) {
    vectorised!(InstructionSet::new(), simd => with_lane!(patterns.width(), L => {
        for &id in ids {
            for lanes in targets {
                let values = &patterns.rows_from::<L>(id)[lanes.start..];
                fragments.leasts.push(match layer {
                    Layer::Levels => pack_deltas(simd, values, lanes.len(), &mut fragments.chunks),
                    Layer::Parents => pack_moves(simd, values, lanes.len(), &mut fragments.chunks),
                });
            }
        }
    }));
}

#[inline(always)]
fn pack_deltas<L: Lane>(simd: impl Simd, deltas: &[L], count: usize, chunks: &mut Packed) -> u64 {
    // An unreachable lane wraps round to 0.
    let (least, above_most) = extremes(simd, &deltas[..count], L::ONE);
    let least = if least == L::MAX { L::ZERO } else { least };
    // The code with every bit set means unreachable, so a chunk of no bits has no path.
    let bits = bits_for(above_most.wrapping_sub(&least).into());
    let field = |delta: L, _| if delta == L::MAX { L::MAX } else { delta.wrapping_sub(&least) }.into();
    Fields { bits, count, values: (deltas, deltas), field }.pack(simd, &[bits], chunks);
    least.into()
}

#[inline(always)]
fn pack_moves<P: Lane>(simd: impl Simd, kinds: &[P], count: usize, chunks: &mut Packed) -> u64 {
    let bits = bits_for(extremes(simd, &kinds[..count], P::ZERO).1.into());
    let field = |kind: P, _| kind.into();
    Fields { bits, count, values: (kinds, kinds), field }.pack(simd, &[bits], chunks);
    0
}
