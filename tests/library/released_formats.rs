//! Tables written by releases. The files in `tests/released` are never changed or rebuilt:
//! every later release must open them, and give the answers stored beside them.

use std::fs;
use std::path::{Path, PathBuf};

use tablewalk::{AnySearch, AnyTable, Changes, Cost, Place, Questions, Table};

fn folder(version: u32) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/released/v{version}"))
}

pub fn frozen_tables(version: u32) -> Vec<(String, Vec<u8>)> {
    let paths = fs::read_dir(folder(version)).unwrap().map(|entry| entry.unwrap().path());
    let tables = paths.filter(|path| path.extension().is_some_and(|extension| extension == "twk"));
    let mut tables: Vec<_> = tables
        .map(|path| (path.file_stem().unwrap().to_string_lossy().into(), fs::read(path).unwrap()))
        .collect();
    tables.sort();
    tables
}

/// Names with a space are in quotes.
fn words(text: &str) -> Vec<String> {
    let parts = text.split('"').zip([false, true].into_iter().cycle());
    let words = parts
        .flat_map(|(part, is_quoted)| if is_quoted { vec![part] } else { part.split_whitespace().collect() });
    words.map(String::from).collect()
}

/// The distance, and then the moves on a board or the nodes of a graph.
fn answer(table: &AnyTable, on_board: Option<&Table>, from: &str, to: &str) -> Vec<String> {
    let Some(route) = table.route(from, to).unwrap() else { return vec!["Impossible".into()] };
    let mut words = vec![route.distance.to_string()];
    match on_board {
        Some(board) => {
            let start = table.numbering().pose(from.start_in(table).unwrap()).unwrap();
            let goal = table.numbering().square(to.goal_in(table).unwrap()).unwrap();
            words.extend(board.walk(start, goal).unwrap().unwrap().map(|step| step.unwrap().to_string()));
        }
        None => words.extend(route.steps.iter().map(|step| table.name(step.to).unwrap())),
    }
    words
}

fn assert_bulk_answers_match_a_search(table: &AnyTable) {
    let search = AnySearch::new(table.rules().unwrap().into_owned()).unwrap();
    let goals = Vec::from_iter(table.open_goals().unwrap().into_iter().step_by(5));
    let starts = Vec::from_iter(goals.iter().map(|&goal| table.numbering().any_heading(goal)));
    let ask = |of: &Questions| {
        let field = of.field(&goals[goals.len() / 2..]).unwrap();
        let levels = Vec::from_iter(starts.iter().map(|&start| field.distance(start)));
        (
            of.matrix::<f64>(&starts, &goals).unwrap(),
            of.within(starts[0], 4.0).unwrap(),
            of.distances_to(goals[0]).unwrap(),
            levels,
            of.stats().unwrap(),
        )
    };
    assert!(ask(table) == ask(&search));
}

fn open_and_answer(version: u32, count: usize) {
    assert_eq!(frozen_tables(version).len(), count);
    for (name, bytes) in frozen_tables(version) {
        let table = AnyTable::from_bytes(bytes.clone()).unwrap();
        let on_board = table.piece().map(|_| Table::from_bytes(bytes).unwrap());
        assert_eq!(table.info().format_version, version);
        table.verify_deep(None).unwrap();
        assert_bulk_answers_match_a_search(&table);
        let answers = fs::read_to_string(folder(version).join(&name).with_extension("txt")).unwrap();
        assert!(answers.lines().count() >= 9);
        for line in answers.lines() {
            let (question, expected) = line.split_once(": ").unwrap();
            let [from, to] = &words(question)[..] else { panic!("{name}: {question}") };
            assert_eq!(answer(&table, on_board.as_ref(), from, to), words(expected), "{name}: {question}");
        }
    }
}

#[test]
fn version_1_tables_open_and_answer() {
    open_and_answer(1, 12);
}

#[test]
fn version_2_tables_open_and_answer() {
    open_and_answer(2, 37);
}

#[test]
fn version_2_tables_keep_their_maps_frames_and_directions() {
    let open = |name: &str| AnyTable::open(folder(2).join(name).with_extension("twk")).unwrap();
    let after = |table: AnyTable, changes: &Changes, from: &str, to: &str| {
        table.changed(changes).unwrap().distance(from, to).unwrap().map(Cost::to_f64)
    };
    assert_eq!(open("metres").point_of((0, 0)).unwrap(), (-1.75, 3.75));
    // No piece stands on the square that closes, but its corner would.
    assert_eq!(after(open("ogre"), Changes::new().close((2, 3)), "1,1", "1,4"), Some(19.0));
    for name in ["undirected", "compact-metro"] {
        assert_eq!(
            after(open(name), Changes::new().edge("Museum", "Airport", None), "Airport", "Museum"),
            None
        );
    }
}
