//! Piece files: the TOML in which users write their own pieces.

use std::path::Path;

use serde::Deserialize;
use toml::Spanned;

use super::input::{read_bytes, stem};
use super::limits::PIECE_BYTES;
use super::{Locator, toml_file};
use crate::cost::Rounding;
use crate::error::Result;
use crate::read::Encoding;
use crate::rules::{Corners, Move, Piece};
use crate::sort::Sort;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct PieceFile {
    name: Option<String>,
    headings: Option<Spanned<i64>>,
    #[serde(default, deserialize_with = "toml_file::parsed")]
    cut_corners: Option<Corners>,
    order: Option<Spanned<String>>,
    moves: Spanned<Vec<Spanned<MoveEntry>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", expecting = "a move such as { leap = [1, 2] }")]
struct MoveEntry {
    leap: Option<Vec<f64>>,
    name: Option<String>,
    slide: Option<Vec<f64>>,
    cost: Option<Spanned<toml::Value>>,
    #[serde(default)]
    turn: i32,
    #[serde(default)]
    blocked_by: Vec<Vec<f64>>,
    #[serde(default)]
    every_direction: bool,
}

impl Piece {
    /// A piece from the text of a piece file.
    pub fn from_toml(source: &str) -> Result<Self> {
        parse(source.as_bytes(), "custom", None, &mut Rounding::refused())
    }

    /// A piece from a piece file. One that gives no name takes the file's.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        parse(&read_bytes(path.as_ref(), PIECE_BYTES)?, &stem(path.as_ref()), None, &mut Rounding::refused())
    }
}

pub(super) fn parse(
    bytes: &[u8],
    default_name: &str,
    encoding: Option<Encoding>,
    rounding: &mut Rounding,
) -> Result<Piece> {
    let source = toml_file::source(bytes, encoding)?;
    let file: PieceFile = toml_file::parse(
        &source,
        "a piece file is TOML such as: moves = [{ leap = [1, 2], every-direction = true }]",
    )?;
    let at = |offset: usize, problem: String| Locator::new(&source).error(offset, problem);
    let has_headings = match &file.headings {
        None => false,
        Some(count) if [1, 4].contains(count.get_ref()) => *count.get_ref() == 4,
        Some(count) => return Err(at(count.span().start, "write headings = 4, or leave it out".into())),
    };

    let mut moves = Vec::new();
    for entry in file.moves.get_ref() {
        moves.extend(
            expand(entry.get_ref(), &source, has_headings, rounding)
                .map_err(|problem| at(entry.span().start, problem))?,
        );
    }
    match &file.order {
        Some(order) if order.get_ref().eq_ignore_ascii_case("clockwise") => sort_clockwise(&mut moves),
        Some(order) if !order.get_ref().eq_ignore_ascii_case("listed") => {
            return Err(at(order.span().start, "write one of listed, clockwise".into()));
        }
        _ => {}
    }
    let name = file.name.as_deref().filter(|name| !name.is_empty()).unwrap_or(default_name);
    Piece::of_moves(name, moves, has_headings)
        .map(|piece| piece.with_corners(file.cut_corners.unwrap_or_default()))
        .map_err(|error| at(file.moves.span().start, error.to_string()))
}

/// The moves that one entry stands for.
fn expand(
    entry: &MoveEntry,
    source: &str,
    has_headings: bool,
    rounding: &mut Rounding,
) -> Result<Vec<Move>, String> {
    let offset = |numbers: &[f64]| match *numbers {
        [rows, cols] if rows.fract() == 0.0 && cols.fract() == 0.0 => Ok((rows as i32, cols as i32)),
        _ => Err("an offset is two whole numbers, [ROWS, COLS]; a move may have FLOORS first".to_owned()),
    };
    let hop = |numbers: &[f64], slides| match *numbers {
        [floors, _, _] if floors.fract() == 0.0 => {
            Ok(Move::new(offset(&numbers[1..])?, slides).climbing(floors as i32))
        }
        _ => offset(numbers).map(|offset| Move::new(offset, slides)),
    };
    let mut first = match (&entry.leap, &entry.slide) {
        (Some(leap), None) => hop(leap, false)?,
        (None, Some(slide)) => hop(slide, true)?,
        (None, None) if entry.turn != 0 => Move::leap(0, 0),
        _ => return Err("give each move either leap = [ROWS, COLS] or slide = [ROWS, COLS]".into()),
    }
    .turning(entry.turn);
    first.blockers = entry.blocked_by.iter().map(|numbers| offset(numbers)).collect::<Result<_, _>>()?;
    if let Some(cost) = &entry.cost {
        // The digits as written: a float would round them.
        let text = cost.get_ref().as_str().unwrap_or(&source[cost.span()]).replace('_', "");
        first.cost = rounding.cost(&text).map_err(|error| error.to_string())?;
    }
    match &entry.name {
        Some(_) if entry.every_direction => {
            return Err("one name cannot serve every direction; leave it out".into());
        }
        Some(name) => first = first.named(name),
        None => {}
    }
    first.check(has_headings).map_err(|error| error.to_string())?;
    let is_solid = entry.leap.iter().chain(&entry.slide).any(|numbers| numbers.len() == 3);
    let mut moves = match entry.every_direction {
        false => vec![first],
        true if !is_solid => in_every_direction(&first),
        true if first.blockers.is_empty() => through_floors(&first),
        true => return Err("a blocking square lies on the start's floor, and cannot turn in three dimensions; list each move".into()),
    };
    sort_clockwise(&mut moves);
    Ok(moves)
}

/// The distinct rotations and reflections of a move.
pub(super) fn in_every_direction(first: &Move) -> Vec<Move> {
    let mut moves = Vec::new();
    for symmetry in 0..8 {
        let turn = |&(rows, cols): &(i32, i32)| {
            let (rows, cols) = if symmetry & 4 == 0 { (rows, cols) } else { (cols, rows) };
            (if symmetry & 2 == 0 { rows } else { -rows }, if symmetry & 1 == 0 { cols } else { -cols })
        };
        // A mirror makes a right turn a left one.
        let is_mirrored = u8::count_ones(symmetry) % 2 == 1 && first.turn != 2;
        let quarters = if is_mirrored { -first.turn } else { first.turn };
        let mut turned = Move::new(turn(&first.offset), first.slides)
            .climbing(first.floors)
            .costing(first.cost)
            .turning(quarters);
        turned.blockers = first.blockers.iter().map(turn).collect();
        turned.blockers.order_unstable();
        if !moves.contains(&turned) {
            moves.push(turned);
        }
    }
    moves
}

/// A move's rotations and reflections in three dimensions.
pub(super) fn through_floors(first: &Move) -> Vec<Move> {
    let (a, (b, c)) = (first.floors, first.offset);
    let mut moves = Vec::new();
    for (floors, offset) in [(a, (b, c)), (-a, (b, c)), (b, (a, c)), (-b, (a, c)), (c, (a, b)), (-c, (a, b))]
    {
        let mut level = in_every_direction(&Move { floors, offset, ..first.clone() });
        level.retain(|each| !moves.contains(each));
        moves.extend(level);
    }
    moves
}

/// Clockwise from straight up, and shorter moves first within a direction. Moves on the same floor come first, and
/// then those by one floor, above before below, and so on.
pub(super) fn sort_clockwise(moves: &mut [Move]) {
    moves.order_by(|a, b| {
        let [(a_row, a_col), (b_row, b_col)] = [a, b].map(|m| (i64::from(m.offset.0), i64::from(m.offset.1)));
        let on_the_left = |row: i64, col: i64| col < 0 || (col == 0 && row > 0);
        let [a_floor, b_floor] = [a, b].map(|m| (m.floors.unsigned_abs(), m.floors < 0));
        (a_floor.cmp(&b_floor))
            .then(on_the_left(a_row, a_col).cmp(&on_the_left(b_row, b_col)))
            .then((b.offset == (0, 0)).cmp(&(a.offset == (0, 0))))
            .then((a_row * b_col).cmp(&(b_row * a_col)))
            .then((a_row.abs() + a_col.abs()).cmp(&(b_row.abs() + b_col.abs())))
    });
}
