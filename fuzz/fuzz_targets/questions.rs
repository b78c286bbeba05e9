//! Question lists, scenarios, and the judge's input.
#![no_main]

#[path = "../../src/cli/questions/mod.rs"]
mod questions;

mod output {
    pub fn show_note(_: &tablewalk::Message) {}
}

use questions::{Numbers, Question, Questions};
use tablewalk::internal::rows::Lines;
use tablewalk::internal::{Form, Notation};
use tablewalk::{AnySearch, Board, EdgeList, Piece, Rules};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let board = Rules::new(Board::open(8, 8).unwrap(), Piece::named("robot").unwrap());
    let graph = EdgeList::from_names([("a", "b c", 1.into())]).unwrap();
    for search in [board.into(), graph.into()].map(|rules| AnySearch::new(rules).unwrap()) {
        for (form, xy) in [(Form::Pair, false), (Form::Square, true)] {
            let notation = Notation { rows: 8, xy, markers: &[('S', (0, 0).into())] };
            let Ok(lines) = Lines::new(bytes, "fuzz".as_ref(), None) else { return };
            let mut questions = Questions::new(lines, &search, notation, form);
            while let Ok(Some((_, asked))) = questions.next(&mut || {}) {
                let Ok(Question { from, to, length }) = asked else { continue };
                assert!(search.route(from, to).is_ok() && length.is_none_or(f64::is_finite));
            }
        }
    }
    Lines::new(bytes, "fuzz".as_ref(), None).into_iter().flat_map(Numbers::new).for_each(drop);
});
