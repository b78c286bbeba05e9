//! Describing what to build, from files or from arrays.

use std::ffi::{CString, c_char, c_int};
use std::mem::MaybeUninit;
use std::path::Path;

use tablewalk::{AnyRules, Board, Description, Input};

use crate::errors::{Outcome, TW_BAD_INPUT, c_string, failure, guarded};
use crate::pointers::{file, given, hand_over, items, text};

/// What to build: a board and a piece, or a graph. A change that fails leaves it as it was.
pub struct Rules {
    pub(crate) rules: AnyRules,
    pub(crate) description: Description,
    /// Every note so far, and those that the last change added.
    noted: Vec<String>,
    notes: CString,
}

/// A one-way edge between two nodes, or two squares. A cost of INFINITY forbids it.
#[repr(C)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    pub cost: f64,
}

impl Rules {
    /// `fill` changes `description`. Its files are read once, so they may go before the rules next change.
    fn new(
        mut description: Description,
        earlier: &[String],
        fill: impl FnOnce(&mut Description) -> Outcome,
    ) -> Outcome<Self> {
        fill(&mut description)?;
        description.check()?;
        description.hold_files(None)?;
        let mut noted = Vec::new();
        let all = description.rules(|note| noted.push(note.to_string()))?;
        let [rules] = all
            .try_into()
            .map_err(|_| failure(TW_BAD_INPUT, "a table has one board; give a single size and piece"))?;
        // `false` is the default of the C++ header, so the caller may never have chosen it.
        if description.both_ways == Some(false) {
            noted.push(
                "edges are one-way unless the file says otherwise; `both_ways` reads them both ways".into(),
            );
        }
        let notes = Vec::from_iter(noted.iter().filter(|note| !earlier.contains(note)).cloned());
        Ok(Self { rules, description, noted, notes: c_string(&notes.join("\n")) })
    }

    pub(crate) fn of_map(path: &Path, piece: &str) -> Outcome<Self> {
        Self::new(Description::default(), &[], |rules| on_map(rules, Input::Path(path.into()), piece))
    }
}

fn made(
    place: Option<&mut MaybeUninit<*mut Rules>>,
    fill: impl FnOnce(&mut Description) -> Outcome,
) -> c_int {
    let make = || Rules::new(Description::default(), &[], fill).map(|rules| Box::into_raw(rules.into()));
    guarded(|| hand_over(place, "rules", make))
}

/// `fill` also gets the rules as they are.
fn changed(rules: Option<&mut Rules>, fill: impl FnOnce(&mut Description, &AnyRules) -> Outcome) -> c_int {
    guarded(|| {
        let old = given(rules, "rules")?;
        *old = Rules::new(old.description.clone(), &old.noted, |description| fill(description, &old.rules))?;
        Ok(())
    })
}

fn on_map(description: &mut Description, map: Input, piece: &str) -> Outcome {
    // The header says that only INFINITY is a wall.
    if matches!(&map, Input::Array { values, .. } if values.iter().any(|&cost| cost <= 0.0)) {
        description.set("terrain", "signed")?;
    }
    description.set_input("map", map)?;
    Ok(description.set("piece", piece)?)
}

/// `costs` gives each square's, once the size is known to be allowed.
fn board(sides: &[u32], costs: impl FnOnce(usize) -> Outcome<Vec<f64>>) -> Outcome<Input> {
    let (cols, others) = sides.split_last().unwrap_or((&0, &[]));
    Board::open(others.iter().copied().fold(1, u32::saturating_mul), *cols)?;
    let shape = Vec::from_iter(sides.iter().map(|&side| side as usize));
    Ok(Input::Array { values: costs(shape.iter().product())?, shape })
}

/// # Safety
/// `costs` must have an item for each square.
unsafe fn priced(sides: &[u32], costs: *const f64) -> Outcome<Input> {
    // SAFETY: the caller's promise.
    board(sides, |squares| Ok(unsafe { items(costs, squares, "costs") }?.into()))
}

/// The rules of a TOML file whose keys are the command's flags, such as `map`, `piece` and `turn-cost`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_rules_from_file(
    path: *const c_char,
    rules: Option<&mut MaybeUninit<*mut Rules>>,
) -> c_int {
    // SAFETY: the header's contract for text.
    made(rules, |rules| Ok(Description::read(unsafe { file(path, "path") }?).map(|read| *rules = read)?))
}

/// Reads rules from the text of a rules file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_rules_from_toml(
    toml: *const c_char,
    rules: Option<&mut MaybeUninit<*mut Rules>>,
) -> c_int {
    // SAFETY: the header's contract for text.
    made(rules, |rules| Ok(Description::from_toml(unsafe { text(toml, "toml") }?).map(|read| *rules = read)?))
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
    made(rules, |rules| unsafe {
        rules.terrain = if terrain.is_null() { None } else { Some(text(terrain, "terrain")?.into()) };
        on_map(rules, Input::Path(file(map_path, "map_path")?.into()), text(piece, "piece")?)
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
    let cost = |&wall: &u8| if wall == 0 { 1.0 } else { f64::INFINITY };
    let costs = |squares| match walls.is_null() {
        true => Ok(vec![1.0; squares]),
        // SAFETY: the header's contract for arrays.
        false => Ok(unsafe { items(walls, squares, "walls") }?.iter().map(cost).collect()),
    };
    // SAFETY: the header's contract for text.
    made(rules, |rules| on_map(rules, board(&[rows, cols], costs)?, unsafe { text(piece, "piece") }?))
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
    // SAFETY: the header's contracts for arrays and text.
    made(rules, |rules| unsafe { on_map(rules, priced(&[rows, cols], costs)?, text(piece, "piece")?) })
}

/// Rules for a grid with floors, where a square is `(floor * rows + row) * cols + col`. tw_rules_set_edges adds lifts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_rules_from_floors(
    floors: u32,
    rows: u32,
    cols: u32,
    costs: *const f64,
    piece: *const c_char,
    rules: Option<&mut MaybeUninit<*mut Rules>>,
) -> c_int {
    // SAFETY: the header's contracts for arrays and text.
    made(rules, |rules| unsafe {
        on_map(rules, priced(&[floors, rows, cols], costs)?, text(piece, "piece")?)
    })
}

/// Rules for a grid of hexagons, with the piece "hex". `layout` is "odd-r", "even-r", "odd-q" or "even-q".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_rules_from_hex(
    rows: u32,
    cols: u32,
    costs: *const f64,
    layout: *const c_char,
    rules: Option<&mut MaybeUninit<*mut Rules>>,
) -> c_int {
    // SAFETY: the header's contracts for arrays and text.
    made(rules, |rules| unsafe {
        rules.set("hex", text(layout, "layout")?)?;
        on_map(rules, priced(&[rows, cols], costs)?, "hex")
    })
}

/// A graph whose nodes are numbered from 0. Of paths that cost the same, the earlier edges win.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_rules_from_graph(
    nodes: u32,
    edges: *const Edge,
    count: usize,
    rules: Option<&mut MaybeUninit<*mut Rules>>,
) -> c_int {
    made(rules, |rules| {
        // SAFETY: the header's contract for arrays.
        let edges =
            unsafe { items(edges, count, "edges") }?.iter().map(|edge| (edge.from, edge.to, edge.cost));
        Ok(rules.set_input("graph", Input::Graph { nodes, edges: edges.collect(), names: None })?)
    })
}

/// The graph of an edge list or a DIMACS file. tw_find gives a node's number by its name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_rules_from_graph_file(
    path: *const c_char,
    both_ways: bool,
    rules: Option<&mut MaybeUninit<*mut Rules>>,
) -> c_int {
    made(rules, |rules| {
        rules.both_ways = Some(both_ways);
        // SAFETY: the header's contract for text.
        Ok(rules.set_input("graph", Input::Path(unsafe { file(path, "path") }?.into()))?)
    })
}

/// Sets any option by its key in a rules file, to a value as its flag would be given it: "wrap" to "both", say.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_rules_set(
    rules: Option<&mut Rules>,
    key: *const c_char,
    value: *const c_char,
) -> c_int {
    // SAFETY: the header's contract for text.
    changed(rules, |rules, _| unsafe { Ok(rules.set(text(key, "key")?, text(value, "value")?)?) })
}

/// Sets the cost of the piece's turns on the spot. Weights do that too, so rules cannot have both.
#[unsafe(no_mangle)]
pub extern "C" fn tw_rules_set_turn_cost(rules: Option<&mut Rules>, cost: f64) -> c_int {
    changed(rules, |rules, _| Ok(rules.set("turn-cost", &format!("{cost:e}"))?))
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
    changed(rules, |rules, old| {
        let moves = old.as_board().map_or(1, |rules| rules.piece().moves().len());
        let by_move =
            Vec::from_iter(old.numbering().sides().into_iter().map(|side| side as usize).chain([moves]));
        // SAFETY: the header's contract for arrays.
        let values = unsafe { items(weights, count, "weights") }?.into();
        let shape = if by_move.iter().product::<usize>() == count { by_move } else { vec![count] };
        Ok(rules.set_input("weights", Input::Array { shape, values })?)
    })
}

/// Sets the weights from a file: a planner's .w list, nested JSON, or .npy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_rules_read_weights(rules: Option<&mut Rules>, path: *const c_char) -> c_int {
    changed(rules, |rules, _| {
        // SAFETY: the header's contract for text.
        Ok(rules.set_input("weights", Input::Path(unsafe { file(path, "path") }?.into()))?)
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
    changed(rules, |rules, old| {
        let square =
            |number: u32| old.numbering().floor_of(old.numbering().square(number).unwrap_or_default());
        // SAFETY: the header's contract for arrays.
        let edges = unsafe { items(edges, count, "edges") }?.iter();
        let steps = edges.map(|edge| ([square(edge.from), square(edge.to)], edge.cost));
        Ok(rules.set_input("edges", Input::Steps(steps.collect()))?)
    })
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
