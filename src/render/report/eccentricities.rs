//! A board's eccentricities for the page: exact, and small enough to keep for every board of a range.

use std::collections::BTreeSet;
use std::io::Write;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::write::ZlibEncoder;
use serde_json::{Value, json};
use tablewalk::{AnyRules, Stats};

use crate::render::text::exact;

/// A longer side is sampled.
const MAX_SIDE: u32 = 1024;

/// The code of a square that has no value. The values' own follow.
const WALL: u32 = 0;
const STUCK: u32 = 1;

/// What `map.js` reads. A graph has none.
pub fn eccentricities(rules: &AnyRules, stats: &Stats) -> Result<Value> {
    let Some(board) = rules.as_board().map(|rules| rules.board()) else { return Ok(Value::Null) };
    let stride = board.rows().max(board.cols()).div_ceil(MAX_SIDE);
    let along = |side: u32| (0..side).step_by(stride as usize);
    let squares = || along(board.rows()).flat_map(|row| along(board.cols()).map(move |col| (row, col)));
    let value_at = |(row, col): (u32, u32)| stats.eccentricities[(row * board.cols() + col) as usize];
    let values = Vec::from_iter(BTreeSet::from_iter(squares().filter_map(value_at)));
    let code = |square| match value_at(square) {
        Some(value) => STUCK + 1 + values.partition_point(|&other| other < value) as u32,
        None if board.entry_cost(square).is_none() => WALL,
        None => STUCK,
    };
    let codes: Vec<u32> = squares().map(code).collect();
    // Every lowest byte, then every second, and so on, which compresses far better than whole numbers.
    let planes = (0..=(values.len() as u32 + STUCK).ilog2() / 8)
        .flat_map(|plane| codes.iter().map(move |code| (code >> (8 * plane)) as u8));
    let mut packed = ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    packed.write_all(&planes.collect::<Vec<u8>>())?;
    Ok(json!({
        "stride": stride,
        "values": Value::from_iter(values.iter().map(exact)),
        "codes": BASE64_STANDARD.encode(packed.finish()?),
        "hasWalls": codes.contains(&WALL),
        "hasStuck": codes.contains(&STUCK),
    }))
}
