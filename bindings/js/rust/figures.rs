//! A table's sizes, its distribution and its measures, as JSON.

use serde_json::{Value, json};
use tablewalk::{Cost, Measures, Piece, Questions, Stats, Total};

pub fn info(table: &Questions) -> Value {
    let info = table.info();
    json!({
        "name": info.board_name,
        "piece": table.piece().map(Piece::name),
        "moves": table.piece().map(Piece::move_list),
        "hex": info.hex.map(|hex| hex.to_string()),
        "hasHeadings": info.has_headings,
        "squares": info.squares,
        "components": info.components,
        "bytes": info.bytes,
        "layout": info.layout.map(|layout| layout.to_string()),
        "fingerprint": format!("{:016x}", info.fingerprint),
    })
}

pub fn stats(stats: &Stats) -> Value {
    json!({
        "squares": stats.squares,
        "components": stats.components,
        "connected": stats.is_connected(),
        "reachablePairs": stats.reachable_pairs,
        "unreachablePairs": stats.unreachable_pairs,
        "diameter": stats.diameter.to_f64(),
        "radius": stats.radius.to_f64(),
        "mean": stats.mean,
        "median": stats.median.map(Cost::to_f64),
        "total": stats.total.to_f64(),
        "wiener": stats.wiener.map(Total::to_f64),
        "farthestPair": stats.farthest_numbers,
        "centre": stats.centre_number,
        "distances": Value::from_iter(stats.histogram.iter().map(|(distance, _)| distance.to_f64())),
        "counts": Value::from_iter(stats.histogram.iter().map(|&(_, pairs)| pairs)),
    })
}

pub fn measures(measures: &Measures) -> Value {
    measures.columns().into_iter().map(|(name, column)| (name, column.to_f64())).collect()
}
