//! Question lists, scenarios, and the judge's input.
#![no_main]

use tablewalk::internal::{Notation, Numbers, Questions};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let pairs = |xy| Questions::new(bytes, "fuzz".as_ref(), Notation { rows: 8, xy });
    for mut questions in [pairs(false), pairs(true).of_single_squares()] {
        while let Ok(Some(_)) = questions.next(&mut || {}) {}
    }
    Numbers::new(bytes, "fuzz".as_ref()).for_each(drop);
});
