//! `tablewalk info`

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use tablewalk::internal::human;
use tablewalk::{Info, Move, Piece};

use super::output::print;
use super::tables;
use crate::render::describe::{corners_name, move_list, wrap_name};
use crate::render::json::{Json, array, object};
use crate::render::text::{grouped, labelled};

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

fn text(piece: &Piece, info: &Info) -> String {
    let name = if info.board_name.is_empty() { String::new() } else { format!("{}, ", info.board_name) };
    let terrain = if info.has_terrain { ", with entry costs" } else { "" };
    let density = bits_per_pair(info).map(|bits| format!(", {bits:.2} bits a pair")).unwrap_or_default();
    labelled(&[
        ("piece", piece.name().into()),
        ("moves", move_list(piece)),
        ("cut corners", corners_name(piece.corners()).into()),
        ("board", format!("{name}{} rows x {} columns{terrain}", info.rows, info.cols)),
        ("wrap", wrap_name(info.wrap).into()),
        ("open squares", grouped(info.squares)),
        ("components", grouped(info.components)),
        ("stored pairs", grouped(info.stored_pairs)),
        ("size", format!("{}{density}", human(info.bytes))),
        ("format", format!("version {}", info.format_version)),
        ("fingerprint", format!("{:016x}", info.fingerprint)),
    ])
}

fn json(piece: &Piece, info: &Info) -> Json {
    let offset = |&(rows, cols): &(i32, i32)| array([rows, cols]);
    let of_move = |each: &Move| {
        object([
            ("name", each.name().into()),
            ("offset", offset(&each.offset())),
            ("cost", each.cost().into()),
            ("slides", each.slides().into()),
            ("blocked_by", array(each.blockers().iter().map(offset))),
        ])
    };
    object([
        ("piece", piece.name().into()),
        ("moves", array(piece.moves().iter().map(of_move))),
        ("cut_corners", corners_name(piece.corners()).into()),
        ("map", Some(&*info.board_name).filter(|name| !name.is_empty()).into()),
        ("rows", info.rows.into()),
        ("cols", info.cols.into()),
        ("wrap", wrap_name(info.wrap).into()),
        ("terrain", info.has_terrain.into()),
        ("squares", info.squares.into()),
        ("components", info.components.into()),
        ("stored_pairs", info.stored_pairs.into()),
        ("bytes", info.bytes.into()),
        ("bits_per_pair", bits_per_pair(info).into()),
        ("format_version", info.format_version.into()),
        ("fingerprint", format!("{:016x}", info.fingerprint).as_str().into()),
    ])
}
