//! Builds the knight's table while the program is being compiled.

use std::path::Path;

use tablewalk::{Board, Builder, Piece, Rules};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rules = Rules::new(Board::open(8, 8)?, Piece::named("knight")?);
    Builder::new().to_file(&rules, Path::new(&std::env::var("OUT_DIR")?).join("knight.twk"))?;
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
