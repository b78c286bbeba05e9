//! The boards of a description: open ones or maps, as hexagons, and as a large piece finds them.

use super::limits::MAP_BYTES;
use super::map::{self, Sheet};
use super::sizes::open_boards;
use super::{Description, Input, Legend, Loader};
use crate::error::{Error, Result};
use crate::message::{message, option, setting};
use crate::rules::Board;

impl Description {
    pub(super) fn boards(&self, loader: &mut Loader) -> Result<Vec<Board>> {
        let boards = match &self.map {
            Some(maps) => {
                let legend = loader.legend(self.terrain.as_deref().unwrap_or_default())?;
                let sheets: Vec<Sheet> =
                    maps.iter().map(|map| loader.sheet(map, &legend)).collect::<Result<_>>()?;
                if let Some((drawn, given)) = sheets
                    .iter()
                    .filter_map(|sheet| sheet.indented_as.zip(self.hex))
                    .find(|(drawn, given)| drawn != given)
                {
                    let problem = message!(
                        "the map's rows are not indented as {given} hexagons are; give {}, or remove the indents",
                        setting("hex", drawn)
                    );
                    return Err(Error::Options { problem });
                }
                vec![map::stacked(sheets, &legend, &mut loader.notes)?]
            }
            None => open_boards(self.size.as_deref().unwrap_or_default(), self.cube == Some(true))?,
        };
        boards.into_iter().map(|board| self.shaped(board)).collect()
    }

    fn shaped(&self, mut board: Board) -> Result<Board> {
        if let Some((own, given)) = board.hex.zip(self.hex).filter(|(own, given)| own != given) {
            let problem = message!("the map's hexagons are {own}, not {given}; leave out {}", option("hex"));
            return Err(Error::Options { problem });
        }
        board.hex = board.hex.or(self.hex);
        let wrap = self.wrap.unwrap_or_default();
        if let Some(size) = &self.footprint {
            let Ok(&[Board { rows, cols, floors: 0, .. }]) = open_boards(size, false).as_deref() else {
                return Err(Error::invalid("footprint", size, "write its rows and columns, such as 2x3"));
            };
            board = board.for_footprint(rows, cols, wrap)?;
        }
        match (self.radius, board.frame) {
            // Rounded, so that 0.3 m is six squares of 0.05 m, and not a hair fewer.
            (Some(metres), Some(frame)) if metres >= 0.0 => {
                board = board.for_radius((metres / frame.side.to_f64() * 1e9).round() / 1e9, wrap)?
            }
            (Some(radius), None) if 0.0 < radius && radius < 1.0 => {
                let problem = message!(
                    "it is in squares, and covers no other; for metres, give {}",
                    setting("metres", true)
                );
                return Err(Error::invalid("radius", &radius.to_string(), problem));
            }
            (Some(radius), _) => board = board.for_radius(radius, wrap)?,
            (None, _) => {}
        }
        self.cell.into_iter().try_fold(board, |board, side| board.in_cells(side))
    }
}

impl Loader {
    fn sheet(&mut self, input: &Input, legend: &Legend) -> Result<Sheet> {
        let Input::Array { shape, values } = input else {
            return input.parse(MAP_BYTES, |bytes, name| {
                let sheet = map::parse(bytes, input.path(), legend, self)?;
                Ok(Sheet { board: sheet.board.named(name), ..sheet })
            });
        };
        let Some(open) = Board::of_shape(shape).filter(|_| self.layers.is_empty() && !self.metres) else {
            let problem = message!(
                "an array of costs has just rows and columns, or floors of those, and no {} or {}",
                option("layer"),
                option("metres")
            );
            return Err(Error::invalid("board of the shape", &format!("{shape:?}"), problem));
        };
        let open = open?;
        if *legend != Legend::default() || values.iter().any(|&value| value <= 0.0) {
            return Ok(map::of_array(shape, values, &legend.of_costs(), self)?.board.into());
        }
        let costs = self.costs("costs", shape, values)?;
        Ok(Board::from_fn(open.rows, open.cols, |square| costs[open.index(square)])?
            .laid_out_as(&open)
            .into())
    }
}
