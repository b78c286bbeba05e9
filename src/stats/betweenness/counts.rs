//! Counts of shortest paths, of which only the ratios matter.

/// A count that is rounded as a float is.
pub(super) trait Count: Copy {
    const ZERO: Self;
    const ONE: Self;

    fn plus(self, other: Self) -> Self;

    fn share_of(self, whole: Self) -> f64;
}

impl Count for f64 {
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn share_of(self, whole: Self) -> f64 {
        self / whole
    }
}

/// `digits * BASE^power`. A 600 x 600 board has more paths between its corners than a float holds.
#[derive(Clone, Copy)]
pub(super) struct Vast {
    /// From 1 up to `BASE`, or 0.
    digits: f64,
    power: u32,
}

const BASE: f64 = 1e100;

impl Vast {
    /// Its digits at a power that is no lower.
    #[inline(always)]
    fn at(self, power: u32) -> f64 {
        self.digits * [1.0, 1.0 / BASE, 0.0][(power - self.power).min(2) as usize]
    }
}

impl Count for Vast {
    const ZERO: Self = Self { digits: 0.0, power: 0 };
    const ONE: Self = Self { digits: 1.0, power: 0 };

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let power = self.power.max(other.power);
        let digits = self.at(power) + other.at(power);
        if digits < BASE { Self { digits, power } } else { Self { digits: digits / BASE, power: power + 1 } }
    }

    #[inline(always)]
    fn share_of(self, whole: Self) -> f64 {
        self.at(whole.power) / whole.digits
    }
}
