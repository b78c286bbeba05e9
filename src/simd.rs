//! Choosing the instruction set for vector code.

/// `fearless_simd` calls an instruction set a level, which here means a distance.
pub(crate) type InstructionSet = fearless_simd::Level;

/// Evaluates `$body` with `$simd` naming an [`InstructionSet`]'s own type.
///
/// On x86-64 it is compiled twice: for AVX2, whose vectors are as long as ours, and for the SSE2 that
/// every such processor has. A copy for each level that there is would double the time to compile.
#[cfg(target_arch = "x86_64")]
macro_rules! vectorised {
    ($set:expr, $simd:ident => $body:expr) => {{
        let set: $crate::simd::InstructionSet = $set;
        match (set.as_avx2(), set.as_sse2()) {
            (Some($simd), _) => fearless_simd::Simd::vectorize(
                $simd,
                #[inline(always)]
                || $body,
            ),
            (None, Some($simd)) => fearless_simd::Simd::vectorize(
                $simd,
                #[inline(always)]
                || $body,
            ),
            (None, None) => unreachable!("x86-64 has SSE2"),
        }
    }};
}

#[cfg(not(target_arch = "x86_64"))]
macro_rules! vectorised {
    ($set:expr, $simd:ident => $body:expr) => {
        fearless_simd::dispatch!($set, $simd => $body)
    };
}

pub(crate) use vectorised;
