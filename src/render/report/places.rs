//! What the page shows of each square or node, small enough to keep for every board of a range.

use std::io::Write;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::write::ZlibEncoder;
use serde_json::{Map, Value, json};
use tablewalk::{AnyRules, Builder, EdgeList, Measures, Stats};

use crate::render::measure::is_main;

/// A board with a longer side, or with more squares than such a square has, is sampled.
const MAX_SIDE: u32 = 1024;
/// The code of a square that has no value. The shades' own follow.
const WALL: u32 = 0;
const STUCK: u32 = 1;
/// A measure with more values than this gathers them into about as many shades, unless it is the eccentricity.
const SHADES: usize = 200;
/// The values of one shade differ by no more than this share, so that a pocket's stay apart.
const SPREAD: f64 = 0.1;
const MAPPED: [&str; 6] = ["eccentricity", "closeness", "harmonic", "total", "reached", "betweenness"];
const RANKED: [&str; 3] = ["harmonic", "closeness", "betweenness"];
/// How many of a graph's most and least central nodes are listed.
const LISTED: usize = 8;

/// A board's `map`, or a graph's `nodes`; and `farthestAmong`, the size of the farthest pair's component if that is
/// not the largest.
pub fn places(rules: &AnyRules, stats: &Stats, betweenness: Option<Vec<f64>>) -> Result<Value> {
    let mut measures = Builder::new().measures(rules, &[])?;
    betweenness.inspect(|by_goal| measures.add_betweenness(by_goal));
    let farthest = stats.farthest_numbers.and_then(|(_, goal)| measures.goals.binary_search(&goal).ok());
    let mut sizes = vec![0; stats.components as usize];
    measures.component.iter().for_each(|&number| sizes[number as usize] += 1);
    Ok(json!({
        "map": rules.as_board().map(|_| map(&measures, &sizes)).transpose()?,
        "nodes": rules.as_graph().map(|graph| extremes(graph, &measures)),
        "farthestAmong": farthest.map(|at| sizes[measures.component[at] as usize]).filter(|&own| own < sizes[0]),
    }))
}

/// The columns that the page has.
fn mapped(measures: &Measures) -> Vec<(String, Vec<f64>)> {
    let columns = measures.columns().into_iter().filter(|(name, _)| MAPPED.contains(&&**name));
    columns.map(|(name, column)| (name, column.to_f64())).collect()
}

/// By each measure, the most central nodes, and then the least. Dead ends, and nodes of small components, would crowd those out.
fn extremes(graph: &EdgeList, measures: &Measures) -> Map<String, Value> {
    let (columns, most) = (mapped(measures), measures.reached.iter().copied().max().unwrap_or(0));
    let row = |&at: &usize| {
        let figures = columns.iter().map(|(name, all)| (name.clone(), all[at].into()));
        Value::Object(figures.chain([("name".into(), graph.node_name(measures.goals[at]).into())]).collect())
    };
    let ranking = |(name, all): &(String, Vec<f64>)| {
        let mut order = Vec::from_iter((0..all.len()).filter(|&at| 2 * measures.reached[at] >= most));
        order.sort_by(|&one, &other| all[other].total_cmp(&all[one]));
        let (most, rest) = order.split_at(order.len().div_ceil(2).min(LISTED));
        (
            name.clone(),
            json!([
                Value::from_iter(most.iter().map(row)),
                Value::from_iter(rest.iter().rev().take(LISTED).map(row))
            ]),
        )
    };
    columns.iter().filter(|(name, _)| RANKED.contains(&&**name)).map(ranking).collect()
}

/// What `map.js` reads. `sizes` are the components'.
fn map(measures: &Measures, sizes: &[usize]) -> Result<Value> {
    let numbering = measures.numbering;
    let (floors, (rows, cols)) = (numbering.floors().unwrap_or(1), numbering.size().unwrap_or_default());
    let stride = rows.max(cols).max(numbering.goals().isqrt()).div_ceil(MAX_SIDE);
    let along = |side: u32| (0..side).step_by(stride as usize);
    let kept_rows = (0..floors).flat_map(|floor| along(rows).map(move |row| floor * rows + row));
    let goals = kept_rows.flat_map(|row| along(cols).map(move |col| row * cols + col));
    let kept = Vec::from_iter(goals.map(|goal| measures.goals.binary_search(&goal).ok()));
    let with_values = || kept.iter().flatten().copied().filter(|&at| measures.reached[at] > 0);

    let mut layers = Map::new();
    for (name, all) in mapped(measures) {
        let values = Vec::from_iter(with_values().map(|at| all[at]));
        let (leasts, mosts): (Vec<f64>, Vec<f64>) =
            shades(values, name == "eccentricity").into_iter().unzip();
        let main = with_values()
            .filter(|&at| is_main(sizes[measures.component[at] as usize], sizes[0]))
            .map(|at| all[at]);
        let range =
            main.clone().reduce(f64::min).zip(main.reduce(f64::max)).filter(|(least, most)| least < most);
        let shade = |at: usize| STUCK + leasts.partition_point(|&least| least <= all[at]) as u32;
        let code = |at: &Option<usize>| {
            at.map_or(WALL, |at| if measures.reached[at] == 0 { STUCK } else { shade(at) })
        };
        let codes = packed(&Vec::from_iter(kept.iter().map(code)), leasts.len() as u32 + STUCK)?;
        layers.insert(name, json!({ "values": leasts, "upTo": (mosts != leasts).then_some(&mosts), "range": range, "codes": codes }));
    }
    let has_stuck = kept.iter().flatten().any(|&at| measures.reached[at] == 0);
    Ok(json!({ "stride": stride, "layers": layers, "hasWalls": kept.contains(&None), "hasStuck": has_stuck }))
}

/// The least and the greatest value of each shade, rising. Each takes about as many of the different values.
fn shades(mut values: Vec<f64>, is_exact: bool) -> Vec<(f64, f64)> {
    values.sort_unstable_by(f64::total_cmp);
    values.dedup();
    let each = if is_exact { 1 } else { values.len().div_ceil(SHADES) };
    // Values that are nothing beside the greatest would each take a shade.
    let negligible = 1e-9 * values.last().map_or(0.0, |most| most.abs());
    let (mut rest, mut shades) = (&values[..], Vec::new());
    while let [least, ..] = *rest {
        let near = rest
            .iter()
            .take(each)
            .take_while(|&&value| value - least <= (SPREAD * least.abs()).max(negligible))
            .count();
        shades.push((least, rest[near - 1]));
        rest = &rest[near..];
    }
    shades
}

/// Every lowest byte, then every second, and so on, which compresses far better than whole numbers.
fn packed(codes: &[u32], largest: u32) -> Result<String> {
    let planes =
        (0..=largest.ilog2() / 8).flat_map(|plane| codes.iter().map(move |code| (code >> (8 * plane)) as u8));
    let mut packed = ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    packed.write_all(&planes.collect::<Vec<u8>>())?;
    Ok(BASE64_STANDARD.encode(packed.finish()?))
}
