//! `tablewalk info`

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use serde_json::{Value, json};
use tablewalk::internal::human;
use tablewalk::{Info, Move, Piece};

use super::output::print;
use super::tables;
use crate::render::text::{counted, exact, grouped, labelled};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tablewalk info tables/red-knight-7.twk
  tablewalk info tables/red-knight-7.twk --format json")]
pub struct Args {
    /// The table
    table: PathBuf,

    /// How the description is printed
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(args: &Args) -> Result<()> {
    let table = tables::open(&args.table)?;
    print(&match args.format {
        Format::Text => text(table.piece(), &table.info()),
        Format::Json => format!("{}\n", json(table.piece(), &table.info())),
    })
}

fn bits_per_pair(info: &Info) -> Option<f64> {
    (info.stored_pairs > 0).then(|| 8.0 * info.bytes as f64 / info.stored_pairs as f64)
}

fn text(piece: Option<&Piece>, info: &Info) -> String {
    let name = if info.board_name.is_empty() { String::new() } else { format!("{}, ", info.board_name) };
    let extras = [
        (info.has_terrain, ", with entry costs"),
        (info.has_weights, ", with weights"),
        (info.has_edges, ", with edges"),
    ];
    let extras: String = extras.into_iter().filter_map(|(has, words)| has.then_some(words)).collect();
    let floors = info.floors.map(|floors| counted(floors.into(), "floor") + " x ").unwrap_or_default();
    let hexagons = info.hex.map(|hex| format!(" of {hex} hexagons")).unwrap_or_default();
    let mut rows = match piece {
        Some(piece) => vec![
            (
                "piece",
                format!("{}{}", piece.name(), if piece.has_headings() { ", with 4 headings" } else { "" }),
            ),
            ("moves", piece.move_list()),
            ("cut corners", piece.corners().to_string()),
            ("board", format!("{name}{floors}{} rows x {} columns{hexagons}{extras}", info.rows, info.cols)),
            ("wrap", info.wrap.to_string()),
            ("open squares", grouped(info.squares)),
        ],
        None => vec![
            ("graph", info.board_name.clone()),
            ("nodes", grouped(info.squares)),
            ("edges", grouped(info.graph_edges.unwrap_or(0))),
        ],
    };
    let density = bits_per_pair(info).map(|bits| format!(", {bits:.2} bits a pair")).unwrap_or_default();
    rows.extend([
        ("components", grouped(info.components)),
        ("stored pairs", grouped(info.stored_pairs)),
        ("size", format!("{}{density}", human(info.bytes))),
        ("layout", info.layout.unwrap_or_default().to_string()),
        ("format", format!("version {}", info.format_version)),
        ("fingerprint", format!("{:016x}", info.fingerprint)),
    ]);
    labelled(&rows)
}

fn json(piece: Option<&Piece>, info: &Info) -> Value {
    let of_move = |each: &Move| {
        json!({
            "name": each.name(), "offset": each.offset(), "cost": exact(each.cost()),
            "slides": each.slides(), "blocked_by": each.blockers(), "turn": each.turn(), "floors": each.climb(),
        })
    };
    json!({
        "piece": piece.map(Piece::name),
        "moves": piece.map(|piece| Value::from_iter(piece.moves().iter().map(of_move))),
        "cut_corners": piece.map(|piece| piece.corners().to_string()),
        "map": Some(&info.board_name).filter(|name| !name.is_empty()),
        "rows": piece.map(|_| info.rows),
        "cols": piece.map(|_| info.cols),
        "wrap": piece.map(|_| info.wrap.to_string()),
        "terrain": info.has_terrain,
        "squares": info.squares,
        "components": info.components,
        "stored_pairs": info.stored_pairs,
        "bytes": info.bytes,
        "bits_per_pair": bits_per_pair(info).map(exact),
        "format_version": info.format_version,
        "layout": info.layout.map(|layout| layout.to_string()),
        "fingerprint": format!("{:016x}", info.fingerprint),
        "kind": match piece {
            None => "node",
            Some(_) if info.floors.is_some() => "floor",
            Some(_) if info.hex.is_some() => "hexagon",
            Some(piece) => if piece.has_headings() { "pose" } else { "square" },
        },
        "weights": info.has_weights,
        "edges": info.has_edges,
        "graph_edges": info.graph_edges,
        "floors": info.floors,
        "hex": info.hex.map(|hex| hex.to_string()),
    })
}
