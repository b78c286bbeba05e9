//! Opening, building, describing and closing a table.

use std::ffi::{c_char, c_int, c_void};
use std::mem::MaybeUninit;

use tablewalk::{AnyRules, AnySearch, AnyTable, Builder, Layout, Questions};

use crate::errors::{Outcome, guarded};
use crate::pointers::{file, given, hand_over, items, text};
use crate::rules::Rules;
use crate::threads::with_threads;

/// The distance and the shortest path between every two squares or nodes.
pub struct Table {
    pub(crate) answerer: Questions,
}

/// A table's shape and kind.
#[repr(C)]
pub struct Info {
    /// The rows and columns of one floor, so that there are `goals / (rows * cols)` floors. Both are 0 for a graph.
    pub rows: u32,
    pub cols: u32,
    /// 4 if a state is a pose, and otherwise 1.
    pub headings: u32,
    /// Every state is below this, and every goal below `goals`. Walls are counted.
    pub states: u32,
    pub goals: u32,
    /// The nodes, or the squares that are not walls.
    pub open_goals: u32,
    pub components: u32,
    pub format_version: u32,
    /// The length of its file. This and the version are 0 for a search or a changed table.
    pub bytes: u64,
    /// A hash of its rules.
    pub fingerprint: u64,
}

pub(crate) fn handle(answerer: impl Into<Questions>) -> *mut Table {
    Box::into_raw(Box::new(Table { answerer: answerer.into() }))
}

/// Maps a table's file into memory. It reads only the header.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_open(path: *const c_char, table: Option<&mut MaybeUninit<*mut Table>>) -> c_int {
    // SAFETY: the header's contract for text.
    guarded(|| hand_over(table, "table", || Ok(handle(AnyTable::open(unsafe { file(path, "path") }?)?))))
}

/// Reads a table in place, from bytes at any alignment. They must stay, unchanged, until it, its goals and its fields are closed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_open_bytes(
    bytes: *const c_void,
    length: usize,
    table: Option<&mut MaybeUninit<*mut Table>>,
) -> c_int {
    guarded(|| {
        hand_over(table, "table", || {
            // SAFETY: the caller keeps the bytes for as long as anything can read them.
            Ok(handle(AnyTable::from_bytes(unsafe { items(bytes.cast::<u8>(), length, "bytes") }?)?))
        })
    })
}

/// Builds a table on `threads` threads, or on all cores for 0. tw_rules_set can choose its "layout".
///
/// With a null `path` it is in memory. Otherwise it goes into that file, unless the file already holds it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_build(
    rules: Option<&Rules>,
    threads: u32,
    path: *const c_char,
    table: Option<&mut MaybeUninit<*mut Table>>,
) -> c_int {
    // SAFETY: the header's contract for text.
    let build = |rules: &Rules| unsafe { built(&rules.rules, rules.description.layout, threads, path) };
    guarded(|| hand_over(table, "table", || build(given(rules, "rules")?)))
}

/// Builds a table for the rules of a changed table, or of a search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_build_from(
    changed: Option<&Table>,
    threads: u32,
    path: *const c_char,
    table: Option<&mut MaybeUninit<*mut Table>>,
) -> c_int {
    // SAFETY: the header's contract for text.
    let build = || unsafe { built(&*given(changed, "changed")?.answerer.rules()?, None, threads, path) };
    guarded(|| hand_over(table, "table", build))
}

/// `path` must be null, or text as the header describes it.
unsafe fn built(
    rules: &AnyRules,
    layout: Option<Layout>,
    threads: u32,
    path: *const c_char,
) -> Outcome<*mut Table> {
    let builder = Builder::new().layout(layout.unwrap_or_default()).threads(threads as usize);
    Ok(handle(match path.is_null() {
        true => with_threads(|| builder.to_any_table(rules))?,
        false => {
            // SAFETY: the caller's promise.
            let path = unsafe { file(path, "path") }?;
            AnyTable::open(with_threads(|| builder.to_any_file(rules, path))?.path)?
        }
    }))
}

/// Builds the table of a map file in memory, on all cores. `piece` is as for tw_rules_from_map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_build_map(
    map_path: *const c_char,
    piece: *const c_char,
    table: Option<&mut MaybeUninit<*mut Table>>,
) -> c_int {
    let build = || {
        // SAFETY: the header's contract for text.
        let rules = unsafe { Rules::of_map(file(map_path, "map_path")?, text(piece, "piece")?) }?;
        Ok(handle(with_threads(|| Builder::new().to_any_table(&rules.rules))?))
    };
    guarded(|| hand_over(table, "table", build))
}

/// Stands in for a table, where the map is too large or too brief to build. Each answer takes a search that goes no farther than it must, and is
/// the same.
#[unsafe(no_mangle)]
pub extern "C" fn tw_search(rules: Option<&Rules>, table: Option<&mut MaybeUninit<*mut Table>>) -> c_int {
    let prepare = || Ok(handle(AnySearch::new(given(rules, "rules")?.rules.clone())?));
    guarded(|| hand_over(table, "table", prepare))
}

/// Null is allowed. Its goals and fields stay usable until they are closed themselves.
#[unsafe(no_mangle)]
pub extern "C" fn tw_close(table: Option<Box<Table>>) {
    drop(table);
}

/// The table's shape and kind.
#[unsafe(no_mangle)]
pub extern "C" fn tw_describe(table: Option<&Table>, info: Option<&mut MaybeUninit<Info>>) -> c_int {
    guarded(|| {
        let table = &given(table, "table")?.answerer;
        let found = table.info();
        let numbering = table.numbering();
        given(info, "info")?.write(Info {
            rows: found.rows,
            cols: found.cols,
            headings: numbering.headings(),
            states: numbering.states(),
            goals: numbering.goals(),
            open_goals: found.squares,
            components: found.components,
            format_version: found.format_version,
            bytes: found.bytes,
            fingerprint: found.fingerprint,
        });
        Ok(())
    })
}

/// Checks every byte against its checksum. Without this, each is checked when it is first used.
#[unsafe(no_mangle)]
pub extern "C" fn tw_verify(table: Option<&Table>) -> c_int {
    guarded(|| {
        let table = given(table, "table")?;
        Ok(with_threads(|| table.answerer.verify())?)
    })
}

/// Whether a number is a node's, or an open square's.
#[unsafe(no_mangle)]
pub extern "C" fn tw_is_open(
    table: Option<&Table>,
    goal: u32,
    is_open: Option<&mut MaybeUninit<bool>>,
) -> c_int {
    guarded(|| {
        given(is_open, "is_open")?.write(given(table, "table")?.answerer.is_open(goal)?);
        Ok(())
    })
}
