//! Floor plans as PNG and PGM pictures, a pixel a square.

use crate::cost::Rounding;
use crate::error::{Error, Result};
use crate::read::Legend;
use crate::read::legend::Terrain;
use crate::rules::Board;
use crate::rules::board::check_size;

/// The grey, of 255, that robots' mapping software gives to what it has not seen. Only what is lighter is open.
const UNKNOWN_GREY: u8 = 205;

pub(super) struct Picture {
    rows: u32,
    cols: u32,
    /// Row-major, from 0 for black to 255 for white.
    greys: Vec<u8>,
}

impl Picture {
    /// `None` if the bytes are not a picture of these kinds.
    pub fn parse(bytes: &[u8]) -> Result<Option<Self>> {
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => png(bytes).map(Some),
            [b'P', kind @ (b'2' | b'5'), gap, rest @ ..] if gap.is_ascii_whitespace() => {
                pgm(rest, *kind == b'5')
            }
            _ => Ok(None),
        }
    }

    /// A legend's numbers are greys.
    pub fn board(&self, legend: &Legend, rounding: &mut Rounding, notes: &mut Vec<String>) -> Result<Board> {
        let by_lightness = |grey| if grey > UNKNOWN_GREY { Terrain::FLOOR } else { Terrain::Wall };
        let meaning = |grey: u8| {
            legend.meaning(&grey.to_string(), rounding).or(legend.rest()).unwrap_or(by_lightness(grey))
        };
        let terrains: Vec<Terrain> = (0..=255).map(meaning).collect();
        if *legend == Legend::default() {
            notes.push(format!("read pixels lighter than {UNKNOWN_GREY} of 255 as open, and the rest as walls; for light walls on a dark floor, use the legend '0..127=1,128..255=wall'"));
        }
        Board::of_terrain(self.rows, self.cols, |index| terrains[usize::from(self.greys[index])])
    }
}

fn damaged(problem: impl std::fmt::Display) -> Error {
    Error::syntax(0, 0, format!("the picture is damaged ({problem}); save it again"))
}

#[cfg(feature = "png")]
fn png(bytes: &[u8]) -> Result<Picture> {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let (cols, rows) = decoder.read_header_info().map_err(damaged)?.size();
    check_size(rows, cols)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let length = reader.output_buffer_size().ok_or_else(|| damaged("its size overflows"))?;
    let mut samples = crate::memory::filled(length as u64, 0, "use a smaller picture")?;
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    let grey = |pixel: &[u8]| {
        let at = |channel: usize| u32::from(pixel[channel]);
        // Rec. 601's weights, in thousandths.
        let light =
            if pixel.len() < 3 { at(0) } else { (299 * at(0) + 587 * at(1) + 114 * at(2) + 500) / 1000 };
        // What is transparent shows white paper.
        let opacity = if pixel.len().is_multiple_of(2) { at(pixel.len() - 1) } else { 255 };
        (255 - (255 - light) * opacity / 255) as u8
    };
    let greys = samples[..frame.buffer_size()].chunks_exact(frame.color_type.samples()).map(grey).collect();
    Ok(Picture { rows: frame.height, cols: frame.width, greys })
}

#[cfg(not(feature = "png"))]
fn png(_: &[u8]) -> Result<Picture> {
    Err(Error::syntax(0, 0, "this is a PNG; turn on tablewalk's feature `png`, or save it as PGM"))
}

/// Takes a number of a PGM, past any space and comments.
fn number(rest: &mut &[u8]) -> Option<u32> {
    while let [b'#', comment @ ..] = rest.trim_ascii_start() {
        *rest = &comment[memchr::memchr2(b'\n', b'\r', comment)?..];
    }
    *rest = rest.trim_ascii_start();
    let digits = rest.split_off(..rest.iter().take_while(|byte| byte.is_ascii_digit()).count())?;
    str::from_utf8(digits).ok()?.parse().ok()
}

fn pgm(mut rest: &[u8], is_binary: bool) -> Result<Option<Picture>> {
    let [Some(cols), Some(rows), Some(white @ 1..=65_535)] = [(); 3].map(|()| number(&mut rest)) else {
        return Ok(None);
    };
    check_size(rows, cols)?;
    // Rounding up keeps "lighter than" true at any depth.
    let count = rows as usize * cols as usize;
    let grey = |value: u32| (value.min(white) * 255).div_ceil(white) as u8;
    let greys: Vec<u8> = match is_binary {
        true => {
            let values = rest.get(1..).unwrap_or_default().chunks_exact(if white > 255 { 2 } else { 1 });
            values
                .take(count)
                .map(|bytes| grey(bytes.iter().fold(0, |value, &byte| value << 8 | u32::from(byte))))
                .collect()
        }
        false => std::iter::from_fn(|| number(&mut rest)).take(count).map(grey).collect(),
    };
    match greys.len() {
        found if found < count => Err(damaged(format_args!("it has {found} of its {count} pixels"))),
        _ => Ok(Some(Picture { rows, cols, greys })),
    }
}
