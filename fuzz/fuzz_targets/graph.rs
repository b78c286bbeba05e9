//! Graphs in every format, and a table for each small graph that is accepted.
#![no_main]

use tablewalk::{Builder, Loader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The length picks the options, so that a file is its own seed.
    let loader = Loader::new().both_ways(bytes.len().is_multiple_of(2));
    let mut loader = match bytes.len() % 13 {
        at @ 0..5 => {
            loader.graph_format(["edges", "matrix", "dimacs", "mtx", "graphml"][at].parse().unwrap())
        }
        5 => loader.columns("2,4,1").unwrap(),
        6 => loader.weight(Some("km")).encoding("shift_jis".parse().unwrap()),
        _ => loader,
    };
    let Ok(graph) = loader.parse_graph(bytes) else { return };
    if graph.nodes() < 300
        && let Ok(table) = Builder::new().to_any_table(&graph.clone().into())
    {
        table.verify_deep(None).unwrap();
        assert_eq!(table.rules().unwrap().into_owned(), graph.into());
    }
});
