//! Answers from a table that is part of the executable.
//!
//!     cargo run --manifest-path examples/embedded/Cargo.toml

use tablewalk::{Square, Table};

fn main() -> tablewalk::Result<()> {
    let table = Table::from_bytes(include_bytes!(concat!(env!("OUT_DIR"), "/knight.twk")))?;
    if let Some(walk) = table.walk(Square::algebraic("a1", 8)?, Square::algebraic("h8", 8)?)? {
        println!("a1 to h8 takes {} moves", walk.distance());
        for step in walk {
            println!("{}", step?);
        }
    }
    Ok(())
}
