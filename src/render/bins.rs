//! A histogram's distances gathered into bars.

use anyhow::{Result, bail};
use tablewalk::Cost;

use super::text::short_number;

const MAX_BARS: i128 = 100_000;

pub struct Bins {
    pub width: f64,
    /// Whether each bar is one whole distance, and not a range.
    pub is_exact: bool,
    /// Where each bar starts, and its pairs. Empty bars in between are included.
    pub bars: Vec<(f64, u64)>,
}

impl Bins {
    /// Bars of `width`; or else of the least round width that needs about `most` of them.
    pub fn new(histogram: &[(Cost, u64)], width: Option<Cost>, most: usize) -> Result<Self> {
        let (Some(&(least, _)), Some(&(greatest, _))) = (histogram.first(), histogram.last()) else {
            return Ok(Self { width: 1.0, is_exact: true, bars: Vec::new() });
        };
        let is_whole = histogram.iter().all(|(distance, _)| distance.to_integer().is_some());
        let (top, bottom) = width.map_or_else(
            || {
                let span = if greatest == least {
                    least.to_f64().abs().min(1.0)
                } else {
                    greatest.to_f64() - least.to_f64()
                };
                // Bars narrower than one move would rise and fall with the pattern of the board.
                let finest = if is_whole { 0.0 } else { least.to_f64().abs().min(span / 8.0) };
                let width = round_step((span / most.min(4 * histogram.len()) as f64).max(finest))
                    .max(if is_whole { 1.0 } else { 1e-9 });
                if width >= 1.0 { (width as i64, 1) } else { (1, (1.0 / width).round() as u64) }
            },
            Cost::to_fraction,
        );
        // Exact, so that a distance on a boundary is never rounded into the bar below.
        let bar = |distance: Cost| {
            let (numerator, denominator) = distance.to_fraction();
            (i128::from(numerator) * i128::from(bottom)).div_euclid(i128::from(denominator) * i128::from(top))
        };
        if bar(greatest) - bar(least) >= MAX_BARS {
            bail!("that bin width gives over the limit of {MAX_BARS} bars; use a larger one");
        }
        let mut bars: Vec<(f64, u64)> =
            (bar(least)..=bar(greatest)).map(|bar| (bar as f64 * top as f64 / bottom as f64, 0)).collect();
        histogram
            .iter()
            .for_each(|&(distance, pairs)| bars[(bar(distance) - bar(least)) as usize].1 += pairs);
        Ok(Self { width: top as f64 / bottom as f64, is_exact: is_whole && (top, bottom) == (1, 1), bars })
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

/// The least of 1, 2 and 5 times a power of ten that is at least `step`.
pub fn round_step(step: f64) -> f64 {
    let power = 10f64.powf(step.max(1e-18).log10().floor());
    [1.0, 2.0, 5.0]
        .map(|factor| factor * power)
        .into_iter()
        .find(|&round| round >= step)
        .unwrap_or(10.0 * power)
}
