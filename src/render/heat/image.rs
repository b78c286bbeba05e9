//! One floor of a heat map as an image to embed.

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use tablewalk::Square;

use super::{HeatMap, Shade};
use crate::render::colour;
use crate::render::picture::png;

/// Three more colours fill the palette: a wall, no path, and the paper beside hexagons.
const SHADES: u8 = 253;
const MAX_SIDE: u32 = 1280;

impl HeatMap {
    /// The rows and columns of the block of squares that has one colour.
    fn block(&self) -> (u32, u32) {
        (self.rows.div_ceil(MAX_SIDE), self.cols.div_ceil(MAX_SIDE))
    }

    /// The blocks along each side.
    fn blocks(&self) -> (u32, u32) {
        (self.rows.div_ceil(self.block().0), self.cols.div_ceil(self.block().1))
    }

    /// An image that is black but for these squares, each with its grey. The lightest in a block shows.
    pub(super) fn mask_url(&self, squares: impl Iterator<Item = (Square, u8)>) -> Result<String> {
        let (size, (rows, cols)) = (self.block(), self.blocks());
        let mut greys = vec![0; (rows * cols) as usize];
        for (Square { row, col }, grey) in squares {
            let block = &mut greys[(row / size.0 * cols + col / size.1) as usize];
            *block = grey.max(*block);
        }
        self.image_url(greys, 0, &Vec::from_iter((0..=255).flat_map(|grey| [grey; 3])))
    }

    /// The board as an image.
    pub(super) fn data_url(&self) -> Result<String> {
        let (size, (rows, cols)) = (self.block(), self.blocks());
        let index = |shade| match shade {
            Shade::Share(share) => (share * f64::from(SHADES - 1)).round() as u8,
            Shade::Wall => SHADES,
            Shade::Unreachable => SHADES + 1,
        };
        let blocks = (0..rows).flat_map(|row| (0..cols).map(move |col| index(self.shade(row, col, size))));
        let shades = (0..SHADES).map(|shade| colour::heat(f64::from(shade) / f64::from(SHADES - 1)));
        let palette: Vec<u8> =
            shades.chain([colour::WALL, colour::UNREACHABLE, [255; 3]]).flatten().collect();
        self.image_url(blocks.collect(), SHADES + 2, &palette)
    }

    /// A block of squares is a pixel. A hexagon is as many as there is room for.
    fn image_url(&self, blocks: Vec<u8>, outside: u8, palette: &[u8]) -> Result<String> {
        let (block, (rows, cols)) = (self.block(), self.blocks());
        let (size, pixels) = match self.hexagons() {
            None => ((cols, rows), blocks),
            Some(hexagons) => {
                let (width, height) = hexagons.size();
                let scale = (f64::from(MAX_SIDE) / width.max(height)).min(32.0);
                let [across, down] = [width, height].map(|side| (side * scale).ceil());
                let pixel = |x: u32, y: u32| {
                    let point = ((f64::from(x) + 0.5) * width / across, (f64::from(y) + 0.5) * height / down);
                    hexagons
                        .at(point)
                        .map_or(outside, |at| blocks[(at.row / block.0 * cols + at.col / block.1) as usize])
                };
                let size = (across as u32, down as u32);
                (size, (0..size.1).flat_map(|y| (0..size.0).map(move |x| pixel(x, y))).collect())
            }
        };
        Ok(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png(size, &pixels, Some(palette))?)))
    }
}
