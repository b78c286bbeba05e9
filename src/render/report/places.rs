//! What the page shows of each square or node, small enough to keep for every board of a range.

use std::io::Write;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::write::ZlibEncoder;
use serde_json::{Map, Value, json};
use tablewalk::{AnyRules, Builder, EdgeList, Measures, Stats};

/// A board with a longer side, or with more squares than such a square has, is sampled.
const MAX_SIDE: u32 = 1024;

/// The code of a square that has no value. The values' own follow.
const WALL: u32 = 0;
const STUCK: u32 = 1;

/// A measure with more values than this is rounded to as many, unless it is the eccentricity.
const SHADES: usize = 254;

const MAPPED: [&str; 5] = ["eccentricity", "closeness", "harmonic", "total", "reached"];

/// How many of a graph's most and least central nodes are listed.
const LISTED: usize = 8;

/// A board's `map`, or a graph's `nodes`; and `farthestAmong`, the size of the farthest pair's component if that is
/// not the largest.
pub fn places(rules: &AnyRules, stats: &Stats) -> Result<Value> {
    let measures = Builder::new().measures(rules, &[])?;
    let farthest = stats.farthest_numbers.and_then(|(_, goal)| measures.goals.binary_search(&goal).ok());
    let size = |component| measures.component.iter().filter(|&&other| other == component).count();
    Ok(json!({
        "map": rules.as_board().map(|_| map(&measures)).transpose()?,
        "nodes": rules.as_graph().map(|graph| extremes(graph, &measures)),
        "farthestAmong": farthest.map(|at| size(measures.component[at])).filter(|&own| own < size(0)),
    }))
}

/// The most central nodes, and then the least. Dead ends, and nodes of small components, would crowd those out.
fn extremes(graph: &EdgeList, measures: &Measures) -> Value {
    let most = measures.reached.iter().copied().max().unwrap_or(0);
    let mut order = Vec::from_iter((0..measures.goals.len()).filter(|&at| 2 * measures.reached[at] >= most));
    order.sort_by(|&one, &other| measures.harmonic[other].total_cmp(&measures.harmonic[one]));
    let row = |&at: &usize| {
        json!({
            "name": graph.node_name(measures.goals[at]),
            "harmonic": measures.harmonic[at],
            "closeness": measures.closeness[at],
            "eccentricity": measures.eccentricity[at].to_f64(),
            "reached": measures.reached[at],
        })
    };
    let (most, rest) = order.split_at(order.len().div_ceil(2).min(LISTED));
    json!([Value::from_iter(most.iter().map(row)), Value::from_iter(rest.iter().rev().take(LISTED).map(row))])
}

/// What `map.js` reads.
fn map(measures: &Measures) -> Result<Value> {
    let numbering = measures.numbering;
    let (floors, (rows, cols)) = (numbering.floors().unwrap_or(1), numbering.size().unwrap_or_default());
    let stride = rows.max(cols).max(numbering.goals().isqrt()).div_ceil(MAX_SIDE);
    let along = |side: u32| (0..side).step_by(stride as usize);
    let kept_rows = (0..floors).flat_map(|floor| along(rows).map(move |row| floor * rows + row));
    let goals = kept_rows.flat_map(|row| along(cols).map(move |col| row * cols + col));
    let kept = Vec::from_iter(goals.map(|goal| measures.goals.binary_search(&goal).ok()));
    let mut layers = Map::new();
    for (name, column) in measures.columns().into_iter().filter(|(name, _)| MAPPED.contains(&&**name)) {
        let all = column.to_f64();
        let mut values =
            Vec::from_iter(kept.iter().flatten().filter(|&&at| measures.reached[at] > 0).map(|&at| all[at]));
        values.sort_unstable_by(f64::total_cmp);
        values.dedup();
        let is_rounded = values.len() > SHADES && name != "eccentricity";
        let (count, ends) = (if is_rounded { SHADES } else { values.len() }, [values.first(), values.last()]);
        let place = |value: f64| match ends {
            [Some(least), Some(most)] if is_rounded => {
                ((value - least) / (most - least) * (SHADES - 1) as f64).round() as u32
            }
            _ => values.partition_point(|&other| other < value) as u32,
        };
        let code = |at: &Option<usize>| {
            at.map_or(WALL, |at| if measures.reached[at] == 0 { STUCK } else { STUCK + 1 + place(all[at]) })
        };
        let codes = packed(&Vec::from_iter(kept.iter().map(code)), count as u32 + STUCK)?;
        let values = if is_rounded { json!(ends) } else { json!(values) };
        layers.insert(
            name,
            json!({ "values": values, "shades": is_rounded.then_some(SHADES), "codes": codes }),
        );
    }
    let has_stuck = kept.iter().flatten().any(|&at| measures.reached[at] == 0);
    Ok(json!({ "stride": stride, "layers": layers, "hasWalls": kept.contains(&None), "hasStuck": has_stuck }))
}

/// Every lowest byte, then every second, and so on, which compresses far better than whole numbers.
fn packed(codes: &[u32], largest: u32) -> Result<String> {
    let planes =
        (0..=largest.ilog2() / 8).flat_map(|plane| codes.iter().map(move |code| (code >> (8 * plane)) as u8));
    let mut packed = ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    packed.write_all(&planes.collect::<Vec<u8>>())?;
    Ok(BASE64_STANDARD.encode(packed.finish()?))
}
