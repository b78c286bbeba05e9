//! Each fuzz target runs on its seeds, as a plain function.
#![cfg(feature = "cli")]
#![allow(unused_attributes, clippy::module_inception, reason = "each target is also a crate of its own")]

extern crate self as libfuzzer_sys;

use std::path::Path;

macro_rules! fuzz_target {
    (|$text:ident: &str| $body:block) => {
        pub fn run(bytes: &[u8]) {
            str::from_utf8(bytes).into_iter().for_each(|$text| $body);
        }
    };
    (|$bytes:ident: &[u8]| $body:block) => {
        pub fn run($bytes: &[u8]) $body
    };
}

use fuzz_target;

#[path = "../fuzz/fuzz_targets/flags.rs"]
mod flags;
#[path = "../fuzz/fuzz_targets/graph.rs"]
mod graph;
#[path = "../fuzz/fuzz_targets/map.rs"]
mod map;
#[path = "../fuzz/fuzz_targets/piece.rs"]
mod piece;
#[path = "../fuzz/fuzz_targets/questions.rs"]
mod questions;
#[path = "../fuzz/fuzz_targets/steps.rs"]
mod steps;
#[path = "../fuzz/fuzz_targets/table.rs"]
mod table;

#[test]
fn no_seed_makes_its_target_fail() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let targets = [flags::run, graph::run, map::run, piece::run, questions::run, steps::run, table::run];
    let lines = Vec::from_iter(include_str!("../fuzz/seeds/folders.txt").lines());
    assert_eq!([lines.len(), root.join("fuzz/fuzz_targets").read_dir().unwrap().count()], [targets.len(); 2]);
    for (run, line) in targets.into_iter().zip(lines) {
        for seed in line.split(' ').skip(1).flat_map(|folder| root.join(folder).read_dir().unwrap()) {
            let path = seed.unwrap().path();
            println!("{}", path.display());
            run(&std::fs::read(path).unwrap());
        }
    }
}
