//! Files of weights and of edges, and a table for each that is accepted. Seed it with `data/steps`.
#![no_main]

use tablewalk::{Board, Builder, Loader, Piece, Rules};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for piece in ["grid4", "robot"] {
        let rules = Rules::new(Board::open(1, 3).unwrap(), Piece::named(piece).unwrap());
        let read =
            [Loader::new().parse_weights(rules.clone(), bytes), Loader::new().parse_edges(rules, bytes)];
        for table in read.iter().flatten().flat_map(|rules| Builder::new().to_table(rules)) {
            table.verify_deep(None).unwrap();
            table.stats().unwrap();
        }
    }
});
