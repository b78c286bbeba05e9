//! Piece files, and a small table for each piece that is accepted.
#![no_main]

use tablewalk::{Board, Builder, Piece, Rules, Wrap};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(piece) = Piece::from_toml(text) else { return };
    let rules = Rules::new(Board::open(3, 4).unwrap(), piece).with_wrap(Wrap::Horizontal);
    if let Ok(table) = Builder::new().to_table(&rules) {
        table.verify_deep(None).unwrap();
    }
});
