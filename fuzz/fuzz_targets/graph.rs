//! Edge lists and DIMACS files, and a table for each small graph that is accepted. Seed it with `data/graphs`.
#![no_main]

use tablewalk::{Builder, Loader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(graph) = Loader::new().both_ways(bytes.len().is_multiple_of(2)).parse_graph(bytes) else { return };
    if graph.nodes() < 300
        && let Ok(table) = Builder::new().to_any_table(&graph.clone().into())
    {
        table.verify_deep(None).unwrap();
        assert_eq!(table.rules().unwrap(), graph.into());
    }
});
