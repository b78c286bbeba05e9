//! Describing what to build, from files or from arrays.

use std::ffi::{CString, c_char, c_int};
use std::mem::MaybeUninit;
use std::path::Path;

use tablewalk::{AnyRules, Board, Cost, EdgeList, Loader, Square};

use crate::errors::{Failure, Outcome, TW_BAD_INPUT, c_string, failure, guarded};
use crate::pointers::{file, given, hand_over, items, text};

/// What to build: a board and a piece, or a graph. A change that fails leaves it as it was.
pub struct Rules {
    pub(crate) rules: AnyRules,
    notes: CString,
    has_turn_cost: bool,
}

/// A one-way edge between two nodes, or two squares. A cost of INFINITY forbids it.
#[repr(C)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    pub cost: f64,
}

impl Rules {
    fn new(rules: impl Into<AnyRules>, mut loader: Loader) -> Self {
        Self { rules: rules.into(), notes: c_string(&loader.take_notes().join("\n")), has_turn_cost: false }
    }

    pub(crate) fn of_map(path: &Path, piece: &str, terrain: &str) -> Outcome<Self> {
        let mut loader = Loader::new();
        let piece = loader.piece(piece)?;
        let legend = loader.legend(terrain)?;
        Ok(Self::new(tablewalk::Rules::new(loader.map(path, &legend)?, piece), loader))
    }

    /// `costs` gives each square's, once the size is known to be allowed.
    fn of_board(
        rows: u32,
        cols: u32,
        piece: &str,
        costs: impl FnOnce(&mut Loader, usize) -> Outcome<Vec<Option<Cost>>>,
    ) -> Outcome<Self> {
        let mut loader = Loader::new();
        Board::open(rows, cols)?;
        let costs = costs(&mut loader, rows as usize * cols as usize)?;
        let board = Board::from_fn(rows, cols, |at| costs[(at.row * cols + at.col) as usize])?;
        Ok(Self::new(tablewalk::Rules::new(board, loader.piece(piece)?), loader))
    }

    fn change(
        &mut self,
        change: impl FnOnce(&mut Loader, tablewalk::Rules) -> Outcome<tablewalk::Rules>,
    ) -> Outcome {
        let refuse = || {
            failure(TW_BAD_INPUT, "these rules are a graph's, whose edges say everything; this needs a board")
        };
        let mut loader = Loader::new();
        let changed = change(&mut loader, self.rules.as_board().ok_or_else(refuse)?.clone())?;
        *self = Self { has_turn_cost: self.has_turn_cost, ..Self::new(changed, loader) };
        Ok(())
    }

    fn weigh(
        &mut self,
        change: impl FnOnce(&mut Loader, tablewalk::Rules) -> Outcome<tablewalk::Rules>,
    ) -> Outcome {
        if self.has_turn_cost { Err(weights_beside_turn_cost()) } else { self.change(change) }
    }
}

fn weights_beside_turn_cost() -> Failure {
    failure(TW_BAD_INPUT, "weights give turns their costs too, as the fifth of each square; set no turn cost")
}

fn made(place: Option<&mut MaybeUninit<*mut Rules>>, make: impl FnOnce() -> Outcome<Rules>) -> c_int {
    guarded(|| hand_over(place, "rules", || Ok(Box::into_raw(Box::new(make()?)))))
}

/// Each number as its shortest decimal.
fn exact(loader: &mut Loader, name: &str, numbers: impl Iterator<Item = f64>) -> Outcome<Vec<Option<Cost>>> {
    let cost = |(index, number)| {
        loader.number(number).map_err(|error| failure(TW_BAD_INPUT, format_args!("{name}[{index}]: {error}")))
    };
    numbers.enumerate().map(cost).collect()
}

/// The board of a map file. `piece` is a built-in one, such as "grid4", "octile" or "robot", or the path of a
/// .toml file. `terrain` is a legend such as "~=2.5,T=wall", or null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_rules_from_map(
    map_path: *const c_char,
    piece: *const c_char,
    terrain: *const c_char,
    rules: Option<&mut MaybeUninit<*mut Rules>>,
) -> c_int {
    // SAFETY: the header's contract for text.
    made(rules, || unsafe {
        Rules::of_map(
            file(map_path, "map_path")?,
            text(piece, "piece")?,
            if terrain.is_null() { "" } else { text(terrain, "terrain")? },
        )
    })
}

/// A board with a wall wherever `walls[row * cols + col]` is not 0. With null, it has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_rules_from_walls(
    rows: u32,
    cols: u32,
    walls: *const u8,
    piece: *const c_char,
    rules: Option<&mut MaybeUninit<*mut Rules>>,
) -> c_int {
    let costs = |_: &mut Loader, squares| match walls.is_null() {
        true => Ok(vec![Some(Cost::ONE); squares]),
        // SAFETY: the header's contract for arrays.
        false => Ok(unsafe { items(walls, squares, "walls") }?
            .iter()
            .map(|&wall| (wall == 0).then_some(Cost::ONE))
            .collect()),
    };
    // SAFETY: the header's contract for text.
    made(rules, || Rules::of_board(rows, cols, unsafe { text(piece, "piece") }?, costs))
}

/// A board where entering a square multiplies a move's cost by `costs[row * cols + col]`. INFINITY is a wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_rules_from_costs(
    rows: u32,
    cols: u32,
    costs: *const f64,
    piece: *const c_char,
    rules: Option<&mut MaybeUninit<*mut Rules>>,
) -> c_int {
    let costs = |loader: &mut Loader, squares| {
        // SAFETY: the header's contract for arrays.
        exact(loader, "costs", unsafe { items(costs, squares, "costs") }?.iter().copied())
    };
    // SAFETY: the header's contract for text.
    made(rules, || Rules::of_board(rows, cols, unsafe { text(piece, "piece") }?, costs))
}

/// A graph whose nodes are numbered from 0. Of paths that cost the same, the earlier edges win.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_rules_from_graph(
    nodes: u32,
    edges: *const Edge,
    count: usize,
    rules: Option<&mut MaybeUninit<*mut Rules>>,
) -> c_int {
    made(rules, || {
        // SAFETY: the header's contract for arrays.
        let edges = unsafe { items(edges, count, "edges") }?;
        let mut loader = Loader::new();
        let costs = exact(&mut loader, "edges", edges.iter().map(|edge| edge.cost))?;
        let allowed = edges.iter().zip(costs).filter_map(|(edge, cost)| Some((edge.from, edge.to, cost?)));
        Ok(Rules::new(EdgeList::new(nodes, allowed)?, loader))
    })
}

/// The graph of an edge list or a DIMACS file. tw_find gives a node's number by its name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_rules_from_graph_file(
    path: *const c_char,
    both_ways: bool,
    rules: Option<&mut MaybeUninit<*mut Rules>>,
) -> c_int {
    made(rules, || {
        let mut loader = Loader::new().both_ways(both_ways);
        // SAFETY: the header's contract for text.
        Ok(Rules::new(loader.graph(unsafe { file(path, "path") }?)?, loader))
    })
}

/// Sets the cost of the piece's turns on the spot. Weights do that too, so rules cannot have both.
#[unsafe(no_mangle)]
pub extern "C" fn tw_rules_set_turn_cost(rules: Option<&mut Rules>, cost: f64) -> c_int {
    let change = |loader: &mut Loader, old: tablewalk::Rules| {
        if old.weights().is_some() {
            return Err(weights_beside_turn_cost());
        }
        let cost =
            loader.number(cost)?.ok_or_else(|| failure(TW_BAD_INPUT, "a turn's cost must be finite"))?;
        let turning = tablewalk::Rules::new(old.board().clone(), old.piece().clone().with_turn_cost(cost)?);
        Ok(turning.with_edges(old.edges())?)
    };
    guarded(|| {
        let rules = given(rules, "rules")?;
        rules.change(change).map(|()| rules.has_turn_cost = true)
    })
}

/// Gives each step its cost, by the square that it leaves. INFINITY forbids a step.
///
/// For "grid4" and "robot", a square has five: east, south, west, north and stay, which is what a turn costs.
/// For any other leaper, it has one for each move. `count` counts them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_rules_set_weights(
    rules: Option<&mut Rules>,
    weights: *const f64,
    count: usize,
) -> c_int {
    let change = |loader: &mut Loader, old: tablewalk::Rules| {
        // SAFETY: the header's contract for arrays.
        let costs = exact(loader, "weights", unsafe { items(weights, count, "weights") }?.iter().copied())?;
        let by_move = [old.board().rows() as usize, old.board().cols() as usize, old.piece().moves().len()];
        let shape = if by_move.iter().product::<usize>() == count { &by_move[..] } else { &[count] };
        Ok(loader.weights_of_shape(old, shape, costs)?)
    };
    guarded(|| given(rules, "rules")?.weigh(change))
}

/// The same from a file: a planner's .w list, nested JSON, or .npy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_rules_read_weights(rules: Option<&mut Rules>, path: *const c_char) -> c_int {
    guarded(|| {
        // SAFETY: the header's contract for text.
        given(rules, "rules")?.weigh(|loader, old| Ok(loader.weights(old, unsafe { file(path, "path") }?)?))
    })
}

/// Changes single steps of a board, in place of any earlier edges. Where a leap joins an edge's squares, the
/// edge sets its cost. Otherwise it adds a link, such as a stair or a portal, which keeps the heading.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_rules_set_edges(
    rules: Option<&mut Rules>,
    edges: *const Edge,
    count: usize,
) -> c_int {
    let change = |loader: &mut Loader, old: tablewalk::Rules| {
        // SAFETY: the header's contract for arrays.
        let edges = unsafe { items(edges, count, "edges") }?;
        let cols = old.board().cols();
        let costs = exact(loader, "edges", edges.iter().map(|edge| edge.cost))?;
        let square = |number: u32| Square::from((number / cols, number % cols));
        Ok(old.with_edges(
            edges.iter().zip(costs).map(|(edge, cost)| (square(edge.from), square(edge.to), cost)),
        )?)
    };
    guarded(|| given(rules, "rules")?.change(change))
}

/// What was assumed, skipped or rounded in making the rules or in their last change, a line each; or "".
/// It lasts until they are changed or freed.
#[unsafe(no_mangle)]
pub extern "C" fn tw_rules_notes(rules: Option<&Rules>) -> *const c_char {
    rules.map_or(c"", |rules| &rules.notes).as_ptr()
}

/// Null is allowed. Tables that were built from the rules do not need them.
#[unsafe(no_mangle)]
pub extern "C" fn tw_rules_free(rules: Option<Box<Rules>>) {
    drop(rules);
}
