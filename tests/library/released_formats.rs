//! Tables written by earlier releases. The files in `tests/released` are never changed or
//! rebuilt: every later release must open them, and give the answers stored beside them.

use std::fs;
use std::path::{Path, PathBuf};

use tablewalk::Table;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/v1")
}

pub fn frozen_tables() -> Vec<(String, Vec<u8>)> {
    let paths = fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().path());
    let tables = paths.filter(|path| path.extension().is_some_and(|extension| extension == "twk"));
    let mut tables: Vec<_> = tables
        .map(|path| (path.file_stem().unwrap().to_string_lossy().into(), fs::read(path).unwrap()))
        .collect();
    tables.sort();
    tables
}

#[test]
fn version_1_tables_open_and_answer() {
    assert_eq!(frozen_tables().len(), 10);
    for (name, bytes) in frozen_tables() {
        let table = Table::from_bytes(bytes).unwrap();
        table.verify_deep(None).unwrap();
        let answers = fs::read_to_string(folder().join(&name).with_extension("txt")).unwrap();
        assert!(answers.lines().count() >= 9);
        for line in answers.lines() {
            let (question, expected) = line.split_once(": ").unwrap();
            let numbers: Vec<u32> =
                question.split([' ', ',']).map(|number| number.parse().unwrap()).collect();
            let walk = table.walk((numbers[0], numbers[1]), (numbers[2], numbers[3])).unwrap();
            let words = |walk: tablewalk::Walk<'_>| {
                walk.clone()
                    .fold(walk.distance().to_string(), |text, step| format!("{text} {}", step.unwrap()))
            };
            assert_eq!(walk.map_or("Impossible".into(), words), expected, "{name}: {question}");
        }
    }
}
