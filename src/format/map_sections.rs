//! The columns of a board's one-way squares, its frame, and the map that it was made from.

use hashbrown::HashMap;

use super::fault::Damage;
use super::sections::{Columns, Section, narrowed};
use super::stored_rules::WRAPS;
use crate::cost::Cost;
use crate::limits;
use crate::rules::{Board, Frame, Ground, Origin, Shaping, Topology};

/// A float's bits, the high half first.
fn halves(value: f64) -> [i64; 2] {
    [(value.to_bits() >> 32) as i64, (value.to_bits() as u32).into()]
}

fn float([high, low]: [i64; 2]) -> Option<f64> {
    Some(f64::from_bits(u64::from(u32::try_from(high).ok()?) << 32 | u64::from(u32::try_from(low).ok()?)))
        .filter(|value| value.is_finite())
}

fn terms(cost: Cost) -> [i64; 2] {
    let (numerator, denominator) = cost.to_fraction();
    [numerator, denominator.cast_signed()]
}

pub(super) fn columns(board: &Board) -> Vec<(Section, Vec<i64>)> {
    let mut columns = vec![(Section::Barred, board.barred.iter().map(|&barred| barred.into()).collect())];
    if let Some(Frame { side, height, x, y, yaw }) = board.frame {
        columns.push((
            Section::Frame,
            [terms(side), halves(height), halves(x), halves(y), halves(yaw)].concat(),
        ));
    }
    let Some(Origin { map, shapings }) = board.origin.as_deref() else { return columns };
    let code = |wrap| WRAPS.iter().take_while(|&&other| other != wrap).count() as i64;
    let numbers = |shaping: &Shaping| match *shaping {
        Shaping::Footprint { rows, cols, wrap } => [0, rows.into(), cols.into(), code(wrap)],
        Shaping::Radius { radius, wrap } => [1, halves(radius)[0], halves(radius)[1], code(wrap)],
        Shaping::Cells { side } => [2, side.into(), 0, 0],
    };
    let shape = [map.rows, map.cols].map(i64::from).into_iter().chain(shapings.iter().flat_map(numbers));
    let (mut grounds, mut known, mut last) = (Vec::new(), HashMap::new(), (None, 0));
    let mut number = |ground: Ground| {
        *known.entry(ground).or_insert_with(|| {
            grounds.extend([terms(ground.cost), [ground.is_water.into(), ground.barred.into()]].concat());
            grounds.len() as i64 / 4
        })
    };
    let squares = Vec::from_iter((0..map.area()).map(|label| {
        // Most are like the one before, which spares them the hashing.
        if map.ground(label) != last.0 {
            last = (map.ground(label), map.ground(label).map_or(0, &mut number));
        }
        last.1
    }));
    columns.extend([
        (Section::MapShape, shape.collect()),
        (Section::MapGrounds, grounds),
        (Section::MapSquares, squares),
    ]);
    columns
}

pub(super) fn frame(column: Columns<'_>) -> Result<Option<Frame>, Damage> {
    let numbers = column(Section::Frame)?;
    let frame = || {
        let (&[[numerator @ 1..=i64::MAX, denominator], height, x, y, yaw], []) = numbers.as_chunks() else {
            return None;
        };
        let side = Cost::fraction(numerator, denominator.cast_unsigned())?;
        Some(Frame { side, height: float(height)?, x: float(x)?, y: float(y)?, yaw: float(yaw)? })
    };
    (!numbers.is_empty()).then(|| frame().ok_or(Damage::Id)).transpose()
}

/// The map that a board was made from, if it was, and if that has the board's outline once it is shaped.
pub(super) fn origin(board: &Board, column: Columns<'_>) -> Result<Option<Origin>, Damage> {
    let shape = narrowed::<u32>(column(Section::MapShape)?)?;
    let &[rows, cols, ref shapings @ ..] = &shape[..] else { return Ok(None) };
    let (grounds, squares) = (column(Section::MapGrounds)?, narrowed::<usize>(column(Section::MapSquares)?)?);
    let shaping = |&[kind, first, second, wrap]: &[u32; 4]| {
        let wrap = *WRAPS.get(wrap as usize)?;
        match kind {
            0 => Some(Shaping::Footprint { rows: first, cols: second, wrap }),
            1 => Some(Shaping::Radius { radius: float([first.into(), second.into()])?, wrap }),
            2 => Some(Shaping::Cells { side: first }),
            _ => None,
        }
    };
    let ground = |&[numerator, denominator, water, barred]: &[i64; 4]| {
        let cost = Cost::fraction(numerator, denominator.cast_unsigned())?;
        Some(Some(Ground { cost, is_water: water != 0, barred: barred.try_into().ok()? }))
    };
    let origin = || {
        let shapings: Vec<Shaping> = shapings.as_chunks().0.iter().map(shaping).collect::<Option<_>>()?;
        let grounds: Vec<_> = [Some(None)]
            .into_iter()
            .chain(grounds.as_chunks().0.iter().map(ground))
            .collect::<Option<_>>()?;
        let is_sound = u64::from(rows) * u64::from(cols) == squares.len() as u64
            && squares.iter().all(|&number| number < grounds.len())
            && rows.is_multiple_of(board.floors.max(1))
            && limits::SHAPINGS.check(shapings.len() as u64).is_ok();
        is_sound.then_some(())?;
        let mut map = Board::of_grounds(rows, cols, |label| grounds[squares[label]]).ok()?.laid_out_as(board);
        let shaped = |before: Topology, shaping: &Shaping| {
            shaping.check(before).ok().map(|()| shaping.topology_after(before))
        };
        (shapings.iter().try_fold(map.topology(), shaped)? == board.topology()).then_some(())?;
        if let Some(frame) = &mut map.frame {
            let finer =
                |side: Cost, shaping: &Shaping| side.product(Cost::fraction(1, shaping.side().into())?);
            frame.side = shapings.iter().try_fold(frame.side, finer)?;
        }
        Some(Origin { map, shapings })
    };
    origin().map(Some).ok_or(Damage::Id)
}
