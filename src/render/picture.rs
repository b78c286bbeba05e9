//! Picture files. Everything is drawn as SVG, and a PNG is that drawing rasterised.

use anyhow::{Context, Result};
use resvg::{tiny_skia, usvg};

/// Pixels for each unit of the drawing: enough for print.
const SCALE: f32 = 2.0;
/// A drawing of very many floors gets fewer.
const MOST_PIXELS: f32 = 16e6;

#[derive(Clone, Copy)]
pub enum Picture {
    Svg,
    Png,
}

impl Picture {
    pub fn for_extension(extension: &str) -> Option<Self> {
        match extension {
            "svg" => Some(Self::Svg),
            "png" => Some(Self::Png),
            _ => None,
        }
    }

    pub fn encode(self, svg: String) -> Result<Vec<u8>> {
        if let Self::Svg = self {
            return Ok(svg.into_bytes());
        }
        // The font is built in, so that a picture is the same on every machine.
        let mut options = usvg::Options::default();
        options.fontdb_mut().load_font_data(dejavu::sans::regular().to_vec());
        options.fontdb_mut().set_sans_serif_family("DejaVu Sans");
        let tree = usvg::Tree::from_str(&svg, &options)?;
        let scale = SCALE.min((MOST_PIXELS / (tree.size().width() * tree.size().height())).sqrt());
        let [width, height] =
            [tree.size().width(), tree.size().height()].map(|side| (side * scale).ceil() as u32);
        let mut pixels = tiny_skia::Pixmap::new(width, height).context("the picture is too large")?;
        resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
        // The background is opaque, so the alpha channel says nothing.
        let rgb: Vec<u8> = pixels
            .data()
            .as_chunks::<4>()
            .0
            .iter()
            .flat_map(|&[red, green, blue, _]| [red, green, blue])
            .collect();
        png((width, height), &rgb, None)
    }
}

/// A PNG of RGB triples, or of indices into `palette`.
pub fn png((width, height): (u32, u32), pixels: &[u8], palette: Option<&[u8]>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(if palette.is_some() { png::ColorType::Indexed } else { png::ColorType::Rgb });
    // Flat colours repeat exactly, and filtering would only hide that from the compressor.
    encoder.set_filter(png::Filter::NoFilter);
    if let Some(palette) = palette {
        encoder.set_palette(palette);
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(bytes)
}
