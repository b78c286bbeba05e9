//! `tablewalk completions`

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Arg, Command};

use super::output::print;
use tablewalk::Piece;

pub fn run(shell: clap_complete::Shell, command: Command) -> Result<()> {
    // A piece can also be a leaper or a file, so only completion is told of a fixed list.
    let offer_pieces = |arg: Arg| match arg.get_id().as_str() {
        "piece" => arg.value_parser(PossibleValuesParser::new(Piece::built_in_names().chain(["hex"]))),
        _ => arg,
    };
    let mut command = command.mut_subcommands(|subcommand| subcommand.mut_args(offer_pieces));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "tablewalk", &mut script);
    print(&String::from_utf8_lossy(&script))
}
