//! A guard chases a thief through a maze. Both ask the table on every turn; neither searches.
//!
//!     cargo run --example chase

use tablewalk::{Builder, Legend, Map, Piece, Result, Rules, Square, Table};

/// The square within one move of `thief` that is farthest from `guard`.
fn flee(table: &Table, thief: Square, guard: Square) -> Result<Square> {
    let mut best = (table.distance(guard, thief)?, thief);
    for (step, _cost) in table.moves_from(thief)? {
        best = best.max((table.distance(guard, step.to)?, step.to));
    }
    Ok(best.1)
}

fn main() -> Result<()> {
    let map = Map::parse(include_str!("../data/maps/maze.txt"), &Legend::default())?;
    let rules = Rules::new(map.board, Piece::named("grid4")?);
    let table = Builder::new().to_table(&rules)?;

    let (mut guard, mut thief) = (Square::from((1, 1)), Square::from((3, 5)));
    while let Some(step) = table.next_move(guard, thief)? {
        guard = step.to;
        if guard != thief {
            thief = flee(&table, thief, guard)?;
        }
        println!("the guard goes {step} to {guard}; the thief is at {thief}");
    }
    println!("caught at {guard}");
    Ok(())
}
