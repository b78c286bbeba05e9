//! Question lists, scenarios, and the judge's input.
#![no_main]

use tablewalk::internal::{NamedQuestions, Notation, Numbers, Questions};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let markers = &[('S', (0, 0).into())];
    let pairs = |xy| Questions::new(bytes, "fuzz".as_ref(), Notation { rows: 8, xy, markers });
    for mut questions in [pairs(false), pairs(true).of_single_squares()] {
        while let Ok(Some(_)) = questions.next(&mut || {}) {}
    }
    let names = || NamedQuestions::new(bytes, "fuzz".as_ref());
    let graph = tablewalk::EdgeList::from_names([("a", "b c", 1.into())]).unwrap();
    for mut questions in [names(), names().of_single_nodes()] {
        while let Ok(Some(_)) = questions.next(|name| graph.find(name), &mut || {}) {}
    }
    Numbers::new(bytes, "fuzz".as_ref()).for_each(drop);
});
