//! ESRI's ASCII rasters: some lines of a key and a value, and then the numbers, wherever their lines break.

use super::symbols::Symbols;
use crate::cost::{Cost, Rounding};
use crate::error::{Error, Result};
use crate::read::legend::as_float;
use crate::rules::Frame;

/// The squares, and where they lie if the raster says.
pub(super) fn parse(text: &str) -> Result<(Symbols, Result<Frame>)> {
    let mut words = text.split_whitespace().peekable();
    let (mut rows, mut cols, mut no_data, mut side) = (None, None, None, None);
    // Each is a number, and whether it is of the centre of the first square.
    let mut corner = [None; 2];
    while let Some(key) = words.next_if(|word| {
        word.starts_with(char::is_alphabetic) && !word.eq_ignore_ascii_case("nan") && as_float(word).is_none()
    }) {
        let value = words.next().unwrap_or_default();
        match &*key.to_lowercase() {
            "nrows" => rows = value.parse().ok(),
            "ncols" => cols = value.parse().ok(),
            "nodata_value" => no_data = Some(value),
            "cellsize" => side = Rounding::default().cost(value).ok().filter(|&side| side > Cost::ZERO),
            key @ ("xllcorner" | "xllcenter" | "yllcorner" | "yllcenter") => {
                let number = value.parse::<f64>().ok().filter(|number| number.is_finite());
                corner[usize::from(key.starts_with('y'))] =
                    number.map(|number| (number, key.ends_with("center")));
            }
            _ => {}
        }
    }
    let refuse = |problem: String| Error::syntax(0, 0, problem);
    let (rows, cols) =
        rows.zip(cols).ok_or_else(|| refuse("the raster needs ncols and nrows, as whole numbers".into()))?;
    let mut symbols = Symbols::new(rows, cols)?;
    if words.clone().count() != rows * cols {
        return Err(refuse(format!(
            "the raster declares {rows} x {cols} numbers, and has {}; save it again",
            words.count()
        )));
    }
    // The format's own default.
    let no_data = no_data.unwrap_or("-9999");
    let no_number = as_float(no_data);
    for word in words {
        let is_wall =
            word.eq_ignore_ascii_case(no_data) || (no_number.is_some() && as_float(word) == no_number);
        symbols.push(if is_wall { "#" } else { word }, || (0, 0));
    }
    let frame = side.zip(corner[0].zip(corner[1])).map(|(side, (x, y))| {
        let [x, y] =
            [x, y].map(|(number, is_centre)| if is_centre { number - side.to_f64() / 2.0 } else { number });
        Frame { side, height: rows as f64 * side.to_f64(), x, y, yaw: 0.0 }
    });
    Ok((
        symbols,
        frame.ok_or_else(|| refuse("in metres, the raster needs cellsize, xllcorner and yllcorner".into())),
    ))
}
