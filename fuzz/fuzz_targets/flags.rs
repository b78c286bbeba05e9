//! The values of flags: sizes, squares, costs, legends, shards, piece names and move lists; and rules files.
#![no_main]

use tablewalk::internal::Notation;
use tablewalk::{Board, Builder, Cost, Description, Legend, Loader, Piece, Rules, Shard};

libfuzzer_sys::fuzz_target!(|text: &str| {
    drop((text.parse::<Shard>(), Notation::of(&Board::open(8, 8).unwrap()).pose(text)));
    drop(Description::from_toml(text).and_then(|rules| rules.check()));
    drop(Loader::new().decimals(text.len() as u32 % 10).unwrap().cost(text));
    if let Ok(cost) = text.parse::<Cost>() {
        assert!(cost == Cost::SQRT_2 || cost.to_string().parse::<Cost>().unwrap() == cost);
    }
    if let Ok(legend) = text.parse::<Legend>() {
        assert_eq!(legend.to_string().parse::<Legend>().unwrap(), legend);
    }
    let Ok(piece) = Piece::from_moves(text).or_else(|_| Piece::named(text)) else { return };
    let board = Board::open(4, 5).unwrap();
    let board = if piece.climbs() { board.with_floors(2).unwrap() } else { board };
    let board = if text.len().is_multiple_of(3) { board.with_hex(tablewalk::Hex::EvenR) } else { board };
    if let Ok(table) = Builder::new().to_table(&Rules::new(board, piece)) {
        table.verify_deep(None).unwrap();
        table.stats().unwrap();
    }
});
