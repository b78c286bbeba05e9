//! Choosing the instruction set for vector code.

/// Evaluates `$body` with `$simd` naming the instruction set of a `fearless_simd::Level`.
///
/// On x86-64 it is compiled twice: for AVX2, whose vectors are as long as ours, and for the SSE2 that
/// every such processor has. A copy for each level that there is would double the time to compile.
#[cfg(target_arch = "x86_64")]
macro_rules! vectorised {
    ($level:expr, $simd:ident => $body:expr) => {{
        let level: fearless_simd::Level = $level;
        match (level.as_avx2(), level.as_sse2()) {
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
    ($level:expr, $simd:ident => $body:expr) => {
        fearless_simd::dispatch!($level, $simd => $body)
    };
}

pub(crate) use vectorised;
