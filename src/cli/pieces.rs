//! `tablewalk pieces`

use anyhow::Result;
use tablewalk::{Loader, Piece};

use super::output::print;
use super::rule_flags::{piece_from, show_notes};
use crate::render::diagram;
use crate::render::text::{labelled, printable};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tablewalk pieces
  tablewalk pieces xiangqi-horse
  tablewalk pieces my-piece.toml")]
pub struct Args {
    /// A built-in piece, leaper:A,B, or a .toml file
    #[arg(value_name = "PIECE")]
    piece: Option<String>,
}

pub fn run(args: &Args) -> Result<()> {
    if let Some(name) = &args.piece {
        let mut loader = Loader::new();
        let piece = piece_from(&mut loader, name)?;
        show_notes(&mut loader);
        let heading = format!("{} (cuts corners: {})", printable(piece.name()), piece.corners());
        return print(&format!("{heading}\n\n{}", diagram::of(&piece)));
    }
    let row = |name| Ok((name, Piece::named(name)?.move_list()));
    let mut rows: Vec<_> = Piece::built_in_names().map(row).collect::<Result<_>>()?;
    rows.push(("leaper:A,B", "A one way and B the other, in every direction".into()));
    print(&labelled(&rows))
}
