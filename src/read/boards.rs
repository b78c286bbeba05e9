//! The boards of a description: open ones or maps, as hexagons, and as a large piece finds them.

use super::limits::MAP_BYTES;
use super::map::{self, Sheet};
use super::sizes::open_boards;
use super::{Description, Input, Legend, Loader};
use crate::error::{Error, Result};
use crate::message::{message, option};
use crate::rules::Board;

impl Description {
    pub(super) fn boards(&self, loader: &mut Loader) -> Result<Vec<Board>> {
        let boards = match &self.map {
            Some(maps) => {
                let legend = loader.legend(self.terrain.as_deref().unwrap_or_default())?;
                let sheets = maps.iter().map(|map| loader.sheet(map, &legend)).collect::<Result<_>>()?;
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
        let board =
            self.radius.into_iter().try_fold(board, |board, radius| board.for_radius(radius, wrap))?;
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
        let Some(open) = Board::of_shape(shape).filter(|_| self.layer.is_none()) else {
            let problem = message!(
                "an array of costs has just rows and columns, or floors of those, and no {}",
                option("layer")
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
