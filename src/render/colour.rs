//! The colours of every picture.

pub type Rgb = [u8; 3];

/// Both are lighter than the middle of the scale, which looks grey without red-green vision.
pub const WALL: Rgb = [190, 190, 190];
pub const UNREACHABLE: Rgb = [248, 248, 248];
/// No red is on the scale.
pub const PATH: Rgb = [240, 50, 40];
pub const TURN: Rgb = [255, 150, 30];
pub const LINK: Rgb = [230, 60, 220];

/// A colour for each line of a chart. The first are Okabe and Ito's, which colour-blind readers can tell apart.
pub fn series_colour(index: usize) -> String {
    let palette = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#7b3fc4"];
    // By the golden angle, no hue comes twice.
    palette
        .get(index)
        .map_or_else(|| format!("hsl({}, 55%, 42%)", index * 137 % 360), |&colour| colour.into())
}

/// Viridis, from 0 to 1. Its lightness rises evenly, so it reads without colour vision too.
pub fn heat(share: f64) -> Rgb {
    colorous::VIRIDIS.eval_continuous(share).as_array()
}

/// Black or white, whichever is legible on `background`.
pub fn ink_on([red, green, blue]: Rgb) -> Rgb {
    if 2 * u32::from(red) + 7 * u32::from(green) + u32::from(blue) > 1300 { [0; 3] } else { [255; 3] }
}

pub fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
