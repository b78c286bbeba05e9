//! Building, beside one search a square. Throughput is in pairs, so rows of a group compare directly.
#![allow(missing_docs, reason = "criterion's macros make public functions")]

mod common;

use std::hint::black_box;
use std::time::Duration;

use common::{maze, on, open, random_terrain, random_walls};
use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use tablewalk::{Builder, Layout, Rules, Search, Wrap};

/// Searches timed to stand for one from every square.
const SAMPLE_SEARCHES: usize = 16;

fn kinds_of_board() -> Vec<(String, Rules)> {
    let generated = [
        ("red-knight-200", open("red-knight", 200)),
        ("knight-200", open("knight", 200)),
        ("maze-255", on(maze(128), "grid4")),
        ("walls-35-percent-256", on(random_walls(256, 35), "grid4")),
        ("knight-among-walls-200", on(random_walls(200, 10), "knight")),
        ("knight-torus-200", open("knight", 200).with_wrap(Wrap::Both)),
        ("one-way-200", open("0,1 1,0 -1,-1", 200)),
        ("downhill-200", open("0,1 1,0", 200)),
        ("terrain-200", on(random_terrain(200), "grid4")),
        ("leaper-7-12-200", open("leaper:7,12", 200)),
        ("leaper-70-99-200", open("leaper:70,99", 200)),
        ("queen-100", open("queen", 100)),
    ];
    let maps = common::maps().into_iter().map(|board| (board.name().to_owned(), on(board, "grid4")));
    generated.into_iter().map(|(name, rules)| (name.to_owned(), rules)).chain(maps).collect()
}

/// As fast as one search gets: flat arrays for levels, parents and the queue, and nothing kept.
fn tight_search(next: &[u32], degree: usize, start: usize, arrays: &mut (Vec<u32>, Vec<u8>, Vec<u32>)) {
    let levels = &mut arrays.0[..];
    let parents = &mut arrays.1[..];
    let queue = &mut arrays.2[..];
    levels.fill(u32::MAX);
    (levels[start], queue[0]) = (0, start as u32);
    let (mut head, mut tail) = (0, 1);
    while head < tail {
        let node = queue[head] as usize;
        let level = levels[queue[head] as usize] + 1;
        head += 1;
        for (kind, &to) in next[node * degree..][..degree].iter().enumerate() {
            if levels[to as usize] == u32::MAX {
                (levels[to as usize], parents[to as usize], queue[tail]) = (level, kind as u8, to);
                tail += 1;
            }
        }
    }
    black_box(arrays);
}

fn against_searches(criterion: &mut Criterion) {
    for (name, rules) in kinds_of_board() {
        let (squares, next) = common::neighbours(&rules);
        let mut group = criterion.benchmark_group(format!("build/{name}"));
        group
            .sampling_mode(SamplingMode::Flat)
            .throughput(Throughput::Elements((squares.len() as u64).pow(2)));
        for layout in [Layout::Full, Layout::Compact] {
            // Slides and very long leaps have no small cuts.
            if layout == Layout::Full || !(name.starts_with("queen") || name.starts_with("leaper")) {
                let builder = Builder::new().layout(layout).threads(1);
                group.bench_function(layout.to_string(), |bencher| {
                    bencher.iter(|| builder.to_bytes(&rules).unwrap())
                });
            }
        }

        let sample: Vec<usize> = (0..SAMPLE_SEARCHES)
            .map(|index| (2 * index + 1) * squares.len() / (2 * SAMPLE_SEARCHES))
            .collect();
        group.throughput(Throughput::Elements((SAMPLE_SEARCHES * squares.len()) as u64));
        let search = Search::new(rules.clone()).unwrap();
        // A route to itself is one whole search, with no path to follow.
        let searches =
            || sample.iter().for_each(|&goal| drop(black_box(search.route(squares[goal], squares[goal]))));
        group.bench_function("textbook", |bencher| bencher.iter(searches));
        let is_plain =
            rules.wrap() == Wrap::None && !name.starts_with("terrain") && !name.starts_with("queen");
        let degree = rules.piece().moves().len();
        if is_plain {
            let mut arrays = (vec![0; squares.len()], vec![0; squares.len()], vec![0; squares.len()]);
            let mut searches =
                || sample.iter().for_each(|&start| tight_search(&next, degree, start, &mut arrays));
            group.bench_function("tight", |bencher| bencher.iter(&mut searches));
        }
        if name.ends_with("knight-200") || name.starts_with("maze") {
            let successors =
                |&node: &u32| next[node as usize * degree..][..degree].iter().map(|&to| (to, 1u32));
            let searches = || {
                sample
                    .iter()
                    .map(|&start| pathfinding::prelude::dijkstra_all(&(start as u32), successors).len())
                    .sum::<usize>()
            };
            group.bench_function("pathfinding", |bencher| bencher.iter(searches));
        }
    }
}

fn growth(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("growth/knight");
    group.sampling_mode(SamplingMode::Flat);
    let folder = tempfile::tempdir().unwrap();
    for side in [100, 200, 400, 800] {
        let rules = open("knight", side);
        let path = folder.path().join("table.twk");
        group.throughput(Throughput::Elements(u64::from(side).pow(4)));
        group.bench_function(BenchmarkId::from_parameter(side), |bencher| {
            bencher.iter(|| Builder::new().force(true).to_file(&rules, &path).unwrap());
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1));
    targets = against_searches, growth
}
criterion_main!(benches);
