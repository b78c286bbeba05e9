//! The number type of an exported array.

use std::io::Write;
use std::ops::RangeInclusive;

use crate::cost::Cost;

/// A type and its width in bits. A value of it is held as its bit pattern in a `u64`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Element {
    Unsigned(u32),
    Signed(u32),
    Float(u32),
}

impl Element {
    /// The narrowest type that holds these multiples of `unit`, with its maximum to spare.
    pub fn holding(unit: Cost, multiples: &RangeInclusive<i64>) -> Self {
        let (numerator, denominator) = unit.to_fraction();
        let [least, most] =
            [multiples.start(), multiples.end()].map(|&units| i128::from(units) * i128::from(numerator));
        let narrowest =
            |fits: &dyn Fn(u32) -> bool| [8, 16, 32].into_iter().find(|&bits| fits(bits)).unwrap_or(64);
        if denominator != 1 {
            let is_exact_in_single =
                denominator.is_power_of_two() && most.max(-least) <= 1 << f32::MANTISSA_DIGITS;
            Self::Float(if is_exact_in_single { 32 } else { 64 })
        } else if least >= 0 {
            Self::Unsigned(narrowest(&|bits| most < (1 << bits) - 1))
        } else {
            Self::Signed(narrowest(&|bits| most < (1 << (bits - 1)) - 1 && least >= -(1 << (bits - 1))))
        }
    }

    pub fn bits(self) -> u32 {
        let (Self::Unsigned(bits) | Self::Signed(bits) | Self::Float(bits)) = self;
        bits
    }

    pub fn bytes(self) -> usize {
        self.bits() as usize / 8
    }

    /// The name in Rust: `u8`, `i16`, `f64`.
    pub fn name(self) -> String {
        let letter = match self {
            Self::Unsigned(_) => 'u',
            Self::Signed(_) => 'i',
            Self::Float(_) => 'f',
        };
        format!("{letter}{}", self.bits())
    }

    /// What stands for no value.
    pub fn sentinel(self) -> u64 {
        match self {
            Self::Unsigned(bits) => u64::MAX >> (64 - bits),
            Self::Signed(bits) => u64::MAX >> (65 - bits),
            Self::Float(_) => self.float(f64::INFINITY),
        }
    }

    #[inline]
    pub fn float(self, value: f64) -> u64 {
        if self.bits() == 32 { (value as f32).to_bits().into() } else { value.to_bits() }
    }

    /// The values in little-endian `cells`; `None` for the sentinel.
    pub fn values(self, cells: &[u8]) -> impl Iterator<Item = Option<u64>> {
        let sentinel = self.sentinel();
        let read = |cell: &[u8]| cell.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte));
        cells.chunks_exact(self.bytes()).map(read).map(move |value| (value != sentinel).then_some(value))
    }

    /// Writes a value in full, and a whole one without a decimal point.
    pub fn print(self, value: u64, text: &mut Vec<u8>) {
        match self {
            Self::Unsigned(_) => text.extend(itoa::Buffer::new().format(value).bytes()),
            Self::Signed(bits) => text.extend(
                itoa::Buffer::new().format((value << (64 - bits)).cast_signed() >> (64 - bits)).bytes(),
            ),
            // Writing to memory cannot fail.
            Self::Float(32) => drop(write!(text, "{}", f64::from(f32::from_bits(value as u32)))),
            Self::Float(_) => drop(write!(text, "{}", f64::from_bits(value))),
        }
    }
}
