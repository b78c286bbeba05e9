//! Question lists, scenarios, places, and the judge's input.
#![no_main]

use tablewalk::internal::{Entry, Form, Lines, List, Notes, Numbers};
use tablewalk::{AnySearch, Board, EdgeList, Input, Loader, Piece, Rules};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let board = Rules::new(Board::open(8, 8).unwrap(), Piece::named("robot").unwrap());
    let graph = EdgeList::from_names([("a", "b c", 1.into())]).unwrap();
    let floors =
        Rules::new(Board::open(6, 4).unwrap().with_floors(2).unwrap(), Piece::named("grid6").unwrap());
    for search in [board.into(), floors.into(), graph.into()].map(|rules| AnySearch::new(rules).unwrap()) {
        let file = Input::Bytes { path: "fuzz".into(), bytes: bytes.into() };
        if let Ok(places) = Loader::new().places(&file, &search, false) {
            assert!(places.goals().iter().all(|&goal| search.check(goal).is_ok()));
        }
        for (form, xy) in [(Form::Pair, false), (Form::Square, true)] {
            let markers = [('S', (0, 0).into())];
            let notation = search.numbering().notation(xy, &markers);
            let Ok(lines) = Lines::new(bytes, "fuzz".as_ref(), None) else { return };
            let mut questions = List::new(lines, &search, notation, form);
            while let Ok(Some((_, asked))) = questions.next(&mut || {}, &mut Notes::default()) {
                let Ok(Entry { from, to, length, .. }) = asked else { continue };
                assert!(search.route(from, to).is_ok() && length.is_none_or(f64::is_finite));
            }
        }
    }
    Lines::new(bytes, "fuzz".as_ref(), None).into_iter().flat_map(Numbers::new).for_each(drop);
});
