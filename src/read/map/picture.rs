//! Floor plans as PNG, BMP and Netpbm pictures, a pixel a square.

use std::io::Cursor;

use image::codecs::pnm::PnmDecoder;
use image::{ImageDecoder, ImageError, ImageFormat, ImageReader};

use crate::cost::Rounding;
use crate::error::{Error, Result};
use crate::message::{message, setting};
use crate::read::Legend;
use crate::read::Notes;
use crate::read::kind::picture_format;
use crate::read::legend::Terrain;
use crate::rules::Board;
use crate::rules::board::check_size;

/// The grey, of 255, that robots' mapping software gives to what it has not seen. Only what is lighter is open.
pub(super) const UNKNOWN_GREY: u8 = 205;

/// Each sample is from 0 to 255.
#[derive(Clone, Copy)]
pub(super) struct Pixel {
    /// Red, green and blue.
    pub colour: [u32; 3],
    pub opacity: u32,
}

impl Pixel {
    /// By Rec. 601's weights, in thousandths.
    pub fn luma(self) -> u32 {
        let [red, green, blue] = self.colour;
        (299 * red + 587 * green + 114 * blue + 500) / 1000
    }
}

pub(super) struct Picture {
    pub rows: u32,
    pub cols: u32,
    /// Row-major.
    pub greys: Vec<u8>,
    /// What white is in the file.
    white: u32,
}

impl Picture {
    /// `grey` makes one number of a pixel.
    pub fn parse(bytes: &[u8], mut grey: impl FnMut(Pixel) -> u8) -> Result<Self> {
        crate::read::rare::needs("a picture", "give its walls as an array")?;
        let format = picture_format(bytes)
            .ok_or_else(|| Error::syntax(0, 0, "this is no PNG, BMP or Netpbm picture; save it as one"))?;
        let decoder = decoder(bytes, format)?;
        // The sample that the file says is white, if it says.
        let white = PnmDecoder::new(bytes).ok().map(|decoder| decoder.header().maximal_sample());
        let (cols, rows) = decoder.dimensions();
        check_size(rows, cols)?;
        let colour = decoder.color_type();
        let mut samples = crate::memory::filled(decoder.total_bytes(), 0, "use a smaller picture")?;
        decoder.read_image(&mut samples).map_err(damaged)?;
        let channels = usize::from(colour.channel_count());
        let grey = |pixel: &[u8]| {
            let at = |channel: usize| {
                let sample = &pixel[channel * pixel.len() / channels..];
                let of_65535 = u32::from(u16::from_ne_bytes([sample[0], sample[pixel.len() / channels - 1]]));
                // Rounding up keeps "lighter than" true at any depth.
                white.map_or(of_65535 >> 8, |white| {
                    ((of_65535 * white + 32_767) / 65_535 * 255).div_ceil(white)
                })
            };
            let opacity = if colour.has_alpha() { at(channels - 1) } else { 255 };
            grey(Pixel { colour: if colour.has_color() { [0, 1, 2].map(at) } else { [at(0); 3] }, opacity })
        };
        Ok(Self {
            rows,
            cols,
            white: white.unwrap_or(if usize::from(colour.bytes_per_pixel()) > channels {
                65_535
            } else {
                255
            }),
            greys: samples.chunks_exact(colour.bytes_per_pixel().into()).map(grey).collect(),
        })
    }

    /// A legend's numbers are greys, from 0 for black to 255.
    pub fn board(bytes: &[u8], legend: &Legend, rounding: &mut Rounding, notes: &mut Notes) -> Result<Board> {
        let mut is_opaque = true;
        let on_white_paper = |pixel: Pixel| {
            is_opaque &= pixel.opacity == 255;
            (255 - (255 - pixel.luma()) * pixel.opacity / 255) as u8
        };
        let Self { rows, cols, greys, white } = Self::parse(bytes, on_white_paper)?;
        notes.extend((!is_opaque).then_some(
            "read what is transparent as white; for a ROS map, where it is unknown, give its .yaml file",
        ));
        if legend.doubts("0")
            && legend.meaning("0", rounding).or(legend.rest()).is_none()
            && greys.contains(&0)
        {
            let [wall, free] = ["0=wall", "0=0"].map(|item| setting("terrain", legend.with(item)));
            return Err(Error::syntax(
                0,
                0,
                message!("black could be a wall, or cost nothing; say which with {} or {}", wall, free),
            ));
        }
        let by_lightness = |grey| if grey > UNKNOWN_GREY { Terrain::FLOOR } else { Terrain::Wall };
        let meaning = |grey: u8| {
            legend.meaning(&grey.to_string(), rounding).or(legend.rest()).unwrap_or(by_lightness(grey))
        };
        let terrains: Vec<Terrain> = (0..=255).map(meaning).collect();
        if *legend == Legend::default() {
            notes.push(message!("read pixels lighter than {UNKNOWN_GREY} of 255 as open, and the rest as walls; for light walls on a dark floor, use {}; for a ROS map, give its .yaml file", setting("terrain", "0..127=1,128..255=wall")));
        } else if white != 255 {
            notes.push(format!(
                "scaled the picture's samples from 0..{} to 0..255, which the legend's numbers are read as",
                white
            ));
        }
        Board::of_terrain(rows, cols, |index| terrains[usize::from(greys[index])])
    }
}

fn damaged(problem: impl std::fmt::Display) -> Error {
    Error::syntax(0, 0, format!("the picture is damaged ({problem}); save it again"))
}

fn decoder(bytes: &[u8], format: ImageFormat) -> Result<impl ImageDecoder> {
    ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(|error| match error {
        ImageError::Unsupported(_) if cfg!(not(feature = "png")) => {
            Error::syntax(0, 0, "turn on tablewalk's feature `png`, or save it as PGM")
        }
        _ => damaged(error),
    })
}
