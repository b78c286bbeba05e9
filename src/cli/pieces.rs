//! `tablewalk pieces`

use anyhow::{Context, Result};
use tablewalk::{Description, Hex, Piece};

use super::output::{print, show_note};
use crate::render::diagram;
use crate::render::text::{labelled, printable};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tablewalk pieces
  tablewalk pieces xiangqi-horse
  tablewalk pieces betza:ffNbW
  tablewalk pieces my-piece.toml")]
pub struct Args {
    /// A built-in piece, leaper:A,B, betza:NOTATION, or a .toml file
    #[arg(value_name = "PIECE")]
    piece: Option<String>,
}

pub fn run(args: &Args) -> Result<()> {
    if let Some(name) = &args.piece {
        let mut description = Description::default();
        (description.size, description.piece) = (Some("1x1x1".into()), Some(vec![name.parse()?]));
        description.hex = name.eq_ignore_ascii_case("hex").then_some(Hex::OddR);
        let all = description.rules(|note| show_note(&note))?;
        let piece = all[0].as_board().context("a piece has a board")?.piece();
        let heading = format!("{} (cuts corners: {})", printable(piece.name()), piece.corners());
        return print(&format!("{heading}\n\n{}", diagram::of(piece)));
    }
    let row = |name| Ok((name, Piece::named(name)?.move_list()));
    let mut rows: Vec<_> = Piece::built_in_names().map(row).collect::<Result<_>>()?;
    rows.extend([
        (
            "hex",
            Hex::OddR.piece().move_list() + ", in axial offsets; with --hex odd-q or even-q, N NE SE S SW NW",
        ),
        ("leaper:A,B", "A one way and B the other, in every direction".into()),
        ("leaper:A,B,C", "The same in three dimensions".into()),
        ("betza:NOTATION", "A piece of a chess variant, such as betza:WfF".into()),
    ]);
    print(&labelled(&rows))
}
