//! The reader alone answers from stored tables.

use tablewalk_reader::{AnyTable, Table};

#[test]
fn a_table_answers_with_no_threads() {
    let bytes = include_bytes!("../../tests/released/v1/knight.twk");
    let table = Table::from_bytes(bytes).unwrap();
    let numbered = AnyTable::from_bytes(bytes).unwrap();
    table.verify().unwrap();
    let route = table.route((0, 0), (2, 2)).unwrap().unwrap();
    assert_eq!((route.distance, route.steps.len()), (4.into(), 4));
    // Enough pairs for several runs.
    let goal = numbered.numbering().goal((2, 2)).unwrap();
    let mut distances = vec![0u8; 50_000];
    numbered.pairs_into(&vec![0; 50_000], &vec![goal; 50_000], &mut distances).unwrap();
    assert!(distances.iter().all(|&distance| distance == 4));
}
