//! The library, through its public API.

mod allocation;
mod answers;
mod any_rules;
mod batches;
#[path = "../common/cases.rs"]
mod cases;
mod changes;
mod compact;
mod damage;
mod editors;
mod fields;
#[path = "../common/forge.rs"]
mod forge;
mod games;
mod graph_files;
mod maps;
mod measures;
mod oracle;
mod pieces;
mod released_formats;
mod shapes;
mod sizes;
mod stats;
mod traffic;
