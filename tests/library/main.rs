//! The library, through its public API.

mod allocation;
mod answers;
#[path = "../common/cases.rs"]
mod cases;
mod damage;
#[path = "../common/forge.rs"]
mod forge;
mod maps;
mod oracle;
mod pieces;
mod released_formats;
mod sizes;
mod stats;
