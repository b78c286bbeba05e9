//! A histogram's distances gathered into bars.

use anyhow::{Result, bail};
use num_integer::Integer;
use tablewalk::Cost;

use super::text::short_number;

const MAX_BARS: i128 = 100_000;

/// With no more distances than this, each is worth a bar of its own, however they lie.
const FEW_DISTANCES: usize = 12;

pub struct Bins {
    pub width: f64,
    /// Whether each bar is one distance, and not a range.
    pub is_exact: bool,
    /// From a bar's start to the middle of the distances that it can hold.
    pub middle: f64,
    /// Where each bar starts, and its pairs. Empty bars in between are included.
    pub bars: Vec<(f64, u64)>,
}

/// A positive numerator and denominator.
#[derive(Clone, Copy)]
struct Fraction(i128, i128);

impl Fraction {
    fn of(cost: Cost) -> Self {
        let (numerator, denominator) = cost.to_fraction();
        Self(i128::from(numerator).abs(), denominator.into())
    }

    fn round(at_least: f64) -> Self {
        let step = round_step(at_least).max(1e-9);
        if step >= 1.0 { Self(step as i128, 1) } else { Self(1, (1.0 / step).round() as i128) }
    }

    fn to_f64(self) -> f64 {
        self.0 as f64 / self.1 as f64
    }

    fn divides(self, other: Self) -> bool {
        other.0.saturating_mul(self.1) % other.1.saturating_mul(self.0) == 0
    }
}

impl Bins {
    /// Bars of `width`; or else of a width that suits the costs, and needs at most about `most` of them.
    pub fn new(histogram: &[(Cost, u64)], width: Option<Cost>, most: usize) -> Result<Self> {
        let (Some(&(least, _)), Some(&(greatest, _))) = (histogram.first(), histogram.last()) else {
            return Ok(Self { width: 1.0, is_exact: true, middle: 0.0, bars: Vec::new() });
        };
        let unit = common_unit(histogram);
        let width = width.map_or_else(
            || fitting_width(histogram, greatest.to_f64() - least.to_f64(), unit, most),
            Fraction::of,
        );
        // Exact, so that a distance on a boundary is never rounded into the bar below.
        let bar = |distance: Cost| {
            let (numerator, denominator) = distance.to_fraction();
            (i128::from(numerator) * width.1).div_euclid(i128::from(denominator).saturating_mul(width.0))
        };
        if bar(greatest) - bar(least) >= MAX_BARS {
            bail!("that bin width gives over the limit of {MAX_BARS} bars; use a larger one");
        }
        let start = |bar: i128| bar as f64 * width.0 as f64 / width.1 as f64;
        let mut bars: Vec<(f64, u64)> = (bar(least)..=bar(greatest)).map(|bar| (start(bar), 0)).collect();
        histogram
            .iter()
            .for_each(|&(distance, pairs)| bars[(bar(distance) - bar(least)) as usize].1 += pairs);
        let middle = (width.to_f64() - unit.to_f64()).max(0.0) / 2.0;
        Ok(Self { width: width.to_f64(), is_exact: width.divides(unit), middle, bars })
    }

    /// `3`, or `[2.5, 5)`.
    pub fn label(&self, start: f64) -> String {
        if self.is_exact {
            short_number(start)
        } else {
            format!("[{}, {})", short_number(start), short_number(start + self.width))
        }
    }
}

/// The largest amount of which every distance is a whole multiple.
fn common_unit(histogram: &[(Cost, u64)]) -> Fraction {
    let distances = histogram.iter().map(|&(distance, _)| Fraction::of(distance));
    let unit =
        distances.fold(Fraction(0, 1), |unit, next| Fraction(unit.0.gcd(&next.0), unit.1.lcm(&next.1)));
    Fraction(unit.0.max(1), unit.1)
}

/// Bars that held different numbers of units would make false spikes. Bars narrower than the cheapest
/// move would rise and fall with the pattern of the board.
fn fitting_width(histogram: &[(Cost, u64)], span: f64, unit: Fraction, most: usize) -> Fraction {
    let sizes = histogram.iter().map(|&(distance, _)| Fraction::of(distance)).filter(|size| size.0 > 0);
    let cheapest = sizes.min_by(|a, b| a.to_f64().total_cmp(&b.to_f64())).unwrap_or(unit);
    let needed = span / most.min(4 * histogram.len()) as f64;
    if histogram.len() <= FEW_DISTANCES && unit.to_f64() >= needed {
        return unit;
    }
    let moves = round_step(needed / cheapest.to_f64()).max(1.0);
    let round = Fraction::round(needed.max(span / 8.0));
    let round = if moves > 1.0 { Fraction::round(needed) } else { round };
    // Round labels are better where the bars are far from one move wide, and the unit does not show in them.
    let suits_unit = unit.divides(round) || round.to_f64() >= 1000.0 * unit.to_f64();
    match suits_unit && (moves >= 20.0 || round.to_f64() < cheapest.to_f64()) {
        true => round,
        false => Fraction(cheapest.0 * moves as i128, cheapest.1),
    }
}

/// The least of 1, 2 and 5 times a power of ten that is at least `step`.
pub fn round_step(step: f64) -> f64 {
    let power = 10f64.powf(step.max(1e-18).log10().floor());
    [1.0, 2.0, 5.0]
        .map(|factor| factor * power)
        .into_iter()
        .find(|&round| round >= step)
        .unwrap_or(10.0 * power)
}
