//! Questions on random pairs, beside a dense table. The dense one takes 3 bytes a pair: 4.8 GB here.
#![allow(missing_docs, reason = "criterion's macros make public functions")]

mod common;

use std::cell::LazyCell;

use criterion::{Criterion, criterion_group, criterion_main};
use rayon::prelude::*;
use tablewalk::{AnySearch, Builder, Layout, Rules, Square, Table};

const AGENTS: usize = 2000;
const PAIRS: usize = 1 << 20;
/// A larger map's dense table would not fit in memory.
const MAX_SQUARES: usize = 40_000;

/// `[goal][square]` arrays of level and first move, for a piece whose moves can all be reversed.
struct Dense {
    squares: usize,
    cols: u32,
    index_at: Vec<u32>,
    offsets: Vec<i32>,
    levels: Vec<u16>,
    parents: Vec<u8>,
}

impl Dense {
    fn new(rules: &Rules) -> Self {
        let (squares, next) = common::neighbours(rules);
        let degree = rules.piece().moves().len();
        let count = squares.len();
        let cols = rules.board().cols();
        let (mut levels, mut parents) = (vec![u16::MAX; count * count], vec![0; count * count]);
        let rows = levels.par_chunks_mut(count).zip(parents.par_chunks_mut(count));
        rows.enumerate().for_each(|(goal, (levels, parents))| {
            let mut queue = std::collections::VecDeque::from([goal]);
            levels[goal] = 0;
            while let Some(node) = queue.pop_front() {
                for (kind, &to) in next[node * degree..][..degree].iter().enumerate().rev() {
                    if levels[to as usize] == u16::MAX {
                        levels[to as usize] = levels[node] + 1;
                        queue.push_back(to as usize);
                    } else if levels[to as usize] < levels[node] {
                        parents[node] = kind as u8;
                    }
                }
            }
        });
        let mut index_at = vec![0; (rules.board().rows() * cols) as usize];
        (0..).zip(&squares).for_each(|(index, at)| index_at[(at.row * cols + at.col) as usize] = index);
        let offsets = rules
            .piece()
            .moves()
            .iter()
            .map(|each| each.offset().0 * cols as i32 + each.offset().1)
            .collect();
        Self { squares: count, cols, index_at, offsets, levels, parents }
    }

    fn place(&self, square: Square) -> u32 {
        square.row * self.cols + square.col
    }

    fn cell(&self, from: u32, to: u32) -> usize {
        self.index_at[to as usize] as usize * self.squares + self.index_at[from as usize] as usize
    }

    fn distance(&self, from: Square, to: Square) -> u16 {
        self.levels[self.cell(self.place(from), self.place(to))]
    }

    /// The sum of the path's move numbers.
    fn walk(&self, from: Square, to: Square) -> usize {
        let mut at = self.place(from);
        let goal = self.place(to);
        let mut sum = 0;
        let parents = &self.parents[self.cell(at, goal) / self.squares * self.squares..];
        let is_reachable = self.distance(from, to) != u16::MAX;
        while is_reachable && at != goal {
            let kind = usize::from(parents[self.index_at[at as usize] as usize]);
            (at, sum) = (at.wrapping_add_signed(self.offsets[kind]), sum + kind);
        }
        sum
    }
}

fn against_dense(criterion: &mut Criterion) {
    let maps = common::maps().into_iter().filter(|board| board.open_squares().count() <= MAX_SQUARES);
    let maps = maps.map(|board| (board.name().to_owned(), common::on(board, "grid4")));
    for (name, rules) in [("knight-200".to_owned(), common::open("knight", 200))].into_iter().chain(maps) {
        let squares = rules.board().open_squares().collect::<Vec<_>>();
        let mut random = fastrand::Rng::with_seed(4);
        let mut pick = || squares[random.usize(..squares.len())];
        let pairs: Vec<(Square, Square)> = (0..PAIRS).map(|_| (pick(), pick())).collect();
        let mut pairs = pairs.iter().copied().cycle();
        let mut next = || pairs.next().unwrap();
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table.twk");
        // Made only if a benchmark that needs them is chosen.
        let table = LazyCell::new(|| {
            Table::open(Builder::new().layout(Layout::Full).to_file(&rules, &path).unwrap().path).unwrap()
        });
        let dense = LazyCell::new(|| Dense::new(&rules));
        let walk = |from, to| {
            table
                .walk(from, to)
                .unwrap()
                .map_or(0, |walk| walk.map(|step| step.unwrap().index).sum::<usize>())
        };

        let mut group = criterion.benchmark_group(format!("query/{name}"));
        group.bench_function("distance/tablewalk", |bencher| {
            let table = &*table;
            bencher.iter(|| Some(next()).and_then(|(from, to)| table.distance(from, to).unwrap()));
        });
        group.bench_function("distance/dense", |bencher| {
            let dense = &*dense;
            bencher.iter(|| Some(next()).map(|(from, to)| dense.distance(from, to)));
        });
        group.bench_function("path/tablewalk", |bencher| {
            bencher.iter(|| Some(next()).map(|(from, to)| walk(from, to)))
        });
        group.bench_function("path/dense", |bencher| {
            let dense = &*dense;
            let (from, to) = next();
            assert_eq!(dense.walk(from, to), walk(from, to), "the two must do the same work");
            bencher.iter(|| Some(next()).map(|(from, to)| dense.walk(from, to)));
        });
        // A planner asks about a square and its neighbours for one goal, and then about another goal.
        let (_, landings) = common::neighbours(&rules);
        let around = |square: Square| {
            let index = squares.binary_search(&square).unwrap();
            [0, 1, 2, 3, 4].map(|kind| {
                landings
                    .chunks(rules.piece().moves().len())
                    .nth(index)
                    .unwrap()
                    .get(kind)
                    .map_or(square, |&to| squares[to as usize])
            })
        };
        let steps: Vec<([Square; 5], Square)> =
            (0..AGENTS).map(|_| next()).map(|(from, to)| (around(from), to)).collect();
        let mut steps = steps.iter().cycle();
        group.bench_function("neighbours/tablewalk", |bencher| {
            let open = |&(starts, goal): &([Square; 5], Square)| (starts, table.field(&[goal]).unwrap());
            let agents = Vec::from_iter(steps.clone().take(AGENTS).map(open));
            let mut agents = agents.iter().cycle();
            bencher.iter(|| {
                agents.next().and_then(|(starts, field)| starts.iter().map(|&from| field.level(from)).min())
            });
        });
        group.bench_function("neighbours/dense", |bencher| {
            let dense = &*dense;
            bencher.iter(|| {
                steps
                    .next()
                    .and_then(|(starts, goal)| starts.iter().map(|&from| dense.distance(from, *goal)).min())
            });
        });
    }
}

/// The two layouts side by side, on maps of any size.
fn layouts(criterion: &mut Criterion) {
    for board in [common::random_terrain(128)].into_iter().chain(common::maps()) {
        let name = Some(board.name()).filter(|name| !name.is_empty()).unwrap_or("terrain-128");
        let mut group = criterion.benchmark_group(format!("layouts/{name}"));
        let rules = common::on(board, "octile");
        let (squares, mut random) =
            (Vec::from_iter(rules.board().open_squares()), fastrand::Rng::with_seed(4));
        let mut pick = || squares[random.usize(..squares.len())];
        for layout in [Layout::Full, Layout::Compact] {
            let table = LazyCell::new(|| Builder::new().layout(layout).to_table(&rules).unwrap());
            group.bench_function(format!("distance/{layout}"), |bencher| {
                let table = &*table;
                bencher.iter(|| table.distance(pick(), pick()).unwrap());
            });
            group.bench_function(format!("path/{layout}"), |bencher| {
                let table = &*table;
                bencher.iter(|| table.route(pick(), pick()).unwrap().map(|route| route.steps.len()));
            });
            group.bench_function(format!("field/{layout}"), |bencher| {
                let table = &*table;
                bencher.iter(|| table.field(&[pick()]).unwrap());
            });
        }
    }
}

/// A field with values beside one search, and a straight path beside a plain one.
fn games(criterion: &mut Criterion) {
    for board in [common::random_terrain(128)].into_iter().chain(common::maps()) {
        let name = Some(board.name()).filter(|name| !name.is_empty()).unwrap_or("terrain-128");
        let mut group = criterion.benchmark_group(format!("games/{name}"));
        let rules = common::on(board, "octile").into();
        let table = LazyCell::new(|| Builder::new().layout(Layout::Full).to_any_table(&rules).unwrap());
        let search = AnySearch::new(rules.clone()).unwrap();
        let (open, mut random) = (search.open_goals().unwrap(), fastrand::Rng::with_seed(4));
        let values = Vec::from_iter(open.iter().map(|_| -60.0 * random.f64()));
        let mut pick = || open[random.usize(..open.len())];
        group.bench_function("field/one search", |bencher| bencher.iter(|| search.field(&[pick()]).unwrap()));
        for goals in [40, open.len()] {
            group.bench_function(format!("field/{goals} values"), |bencher| {
                bencher.iter(|| search.field_with_values(&open[..goals], &values[..goals]).unwrap());
            });
        }
        group.bench_function("path/plain", |bencher| {
            let table = &*table;
            bencher.iter(|| table.route(pick(), pick()).unwrap());
        });
        group.bench_function("path/straight", |bencher| {
            let table = &*table;
            bencher.iter(|| table.straight(pick(), pick()).unwrap());
        });
    }
}

criterion_group!(benches, against_dense, layouts, games);
criterion_main!(benches);
