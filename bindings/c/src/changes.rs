//! Changed tables.

use std::ffi::c_int;
use std::mem::MaybeUninit;

use tablewalk::{Changes, Loader};

use crate::errors::{Outcome, guarded};
use crate::pointers::{given, hand_over, items};
use crate::rules::Edge;
use crate::table::{Table, handle};

/// A square's new cost of entry. INFINITY closes it, and any other opens it.
///
/// A node, or a square whose steps have weights, can only be closed, or opened again with 1. For a large piece, or in cells, it is
/// a square of the map.
#[repr(C)]
pub struct Change {
    pub square: u32,
    pub cost: f64,
}

fn made(
    table: Option<&Table>,
    place: Option<&mut MaybeUninit<*mut Table>>,
    fill: impl FnOnce(&mut Changes, &mut Loader) -> Outcome,
) -> c_int {
    let make = || {
        let (base, mut changes) = (&given(table, "table")?.answerer, Changes::new());
        fill(&mut changes, &mut Loader::new())?;
        Ok(handle(base.changed(&changes)?))
    };
    guarded(|| hand_over(place, "changed", make))
}

/// A new handle that answers exactly as a table built for the changed rules would. `table` is not touched, and may
/// be closed first. It may be a changed one itself, and changes add up.
///
/// A start or a goal that a change closed has no path, and is no error. A cost of more than nine decimals is rounded
/// to six.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_changed(
    table: Option<&Table>,
    changes: *const Change,
    count: usize,
    changed: Option<&mut MaybeUninit<*mut Table>>,
) -> c_int {
    made(table, changed, |all, loader| {
        // SAFETY: the header's contract for arrays.
        for &Change { square, cost } in unsafe { items(changes, count, "changes") }? {
            match loader.number(cost)? {
                Some(cost) => all.cost(square, cost),
                None => all.close(square),
            };
        }
        Ok(())
    })
}

/// Changes to steps, links and a graph's edges. Each sets a cost or adds an edge, and INFINITY takes one away.
///
/// Each goes both ways in a graph that was read both ways or was undirected, unless its reverse is given too. Otherwise it is one-way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_changed_edges(
    table: Option<&Table>,
    edges: *const Edge,
    count: usize,
    changed: Option<&mut MaybeUninit<*mut Table>>,
) -> c_int {
    // SAFETY: the header's contract for arrays.
    made(table, changed, |all, loader| add_edges(all, loader, unsafe { items(edges, count, "edges") }?))
}

/// As tw_changed_edges, but each is one-way in any graph.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_changed_one_way(
    table: Option<&Table>,
    edges: *const Edge,
    count: usize,
    changed: Option<&mut MaybeUninit<*mut Table>>,
) -> c_int {
    made(table, changed, |all, loader| {
        // SAFETY: the header's contract for arrays.
        add_edges(all.both_ways(false), loader, unsafe { items(edges, count, "edges") }?)
    })
}

fn add_edges(changes: &mut Changes, loader: &mut Loader, edges: &[Edge]) -> Outcome {
    for &Edge { from, to, cost } in edges {
        changes.edge(from, to, loader.number(cost)?);
    }
    Ok(())
}
