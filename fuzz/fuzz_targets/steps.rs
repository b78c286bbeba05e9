//! Files of weights, of edges and of changes, and a table for each that is accepted.
#![no_main]

use std::sync::Arc;

use tablewalk::{Board, Builder, Changed, Changes, EdgeList, Input, Loader, Piece, Rules};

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
    let file = Input::Bytes { path: "fuzz".into(), bytes: bytes.into() };
    let board = Rules::new(Board::open(3, 3).unwrap(), Piece::named("grid4").unwrap());
    for rules in [board.into(), EdgeList::new(3, [(0, 1, 1.into())]).unwrap().into()] {
        let table = Arc::new(Builder::new().to_any_table(&rules).unwrap());
        let mut changes = Changes::new();
        drop(Loader::new().changes(&file, &table, false, &mut changes));
        drop(Loader::new().changed_edges(&file, &table, &mut changes));
        if let Ok(today) = Changed::new(table, &changes) {
            today.route(0, 2).unwrap();
        }
    }
});
