//! The `tablewalk` command.

mod cli;
mod render;

use std::process::ExitCode;

fn main() -> ExitCode {
    match cli::run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => cli::exit_for(&error),
    }
}
