//! Builds a knight's table inside WebAssembly, and asks it. `wasm.mjs` runs this under Node.
//!
//! ```sh
//! cargo build --release --no-default-features --example wasm --target wasm32-unknown-unknown
//! node examples/wasm.mjs target/wasm32-unknown-unknown/release/examples/wasm.wasm 90 knight.twk
//! ```
#![allow(unsafe_code, reason = "exported names are unsafe attributes")]

use std::sync::OnceLock;

use tablewalk::{Board, Builder, Piece, Rules, Table};

static BYTES: OnceLock<Vec<u8>> = OnceLock::new();

fn corner_to_corner(n: u32) -> Result<Option<f64>, tablewalk::Error> {
    let bytes = Builder::new().to_bytes(&Rules::new(Board::open(n, n)?, Piece::named("knight")?))?;
    let table = Table::from_bytes(BYTES.get_or_init(|| bytes))?;
    Ok(table.distance((0, 0), (n - 1, n - 1))?.map(|cost| cost.to_f64()))
}

/// Builds the table of an `n` x `n` board, once. Returns the moves between opposite corners, or NaN.
#[unsafe(no_mangle)]
pub extern "C" fn build(n: u32) -> f64 {
    corner_to_corner(n).ok().flatten().unwrap_or(f64::NAN)
}

/// Where the table starts in the module's memory.
#[unsafe(no_mangle)]
pub extern "C" fn table_start() -> *const u8 {
    BYTES.get().map_or(std::ptr::null(), Vec::as_ptr)
}

/// The table's length in bytes.
#[unsafe(no_mangle)]
pub extern "C" fn table_length() -> usize {
    BYTES.get().map_or(0, Vec::len)
}
