//! Comparing a table with the published lengths of a Moving AI scenario.

use std::path::Path;

use anyhow::{Result, anyhow, bail};
use tablewalk::internal::{Form, Notation};
use tablewalk::{Cost, Error, Piece, Table, Wrap};

use crate::cli::failure::in_file;
use crate::cli::output::next_entry;
use crate::cli::output::{note, open_lines, print};
use crate::render::text::{counted, printable};
use tablewalk::internal::{Entry, List};

const ROWS_SHOWN: u64 = 5;

/// Published lengths are rounded, some to two decimals and some to six figures.
fn agrees(distance: Cost, length: f64) -> bool {
    (distance.to_f64() - length).abs() <= (length.abs() * 1e-5).max(0.0051)
}

pub fn compare(board: &Table, path: &Path) -> Result<()> {
    let name = path.display();
    let table = board.as_any();
    let mut questions = List::new(open_lines(path, None)?, table, Notation::default(), Form::Pair);
    let mut agreeing = 0;
    let mut differing = 0;
    let mut skipped = 0;
    while let Some((line, entry)) = next_entry(&mut questions, &mut || {}).map_err(in_file(path))? {
        let Entry { from, to, length: Some(length), .. } =
            entry.map_err(|why| anyhow!("{name}: line {line}: {why}"))?
        else {
            bail!(
                "{name}: line {line} is not a scenario row: bucket, map, width, height, x, y, x, y, length"
            );
        };
        match table.distance(from, to) {
            Ok(Some(distance)) if agrees(distance, length) => agreeing += 1,
            // A length of 0 is how the published files say that there is no path.
            Ok(None) if length == 0.0 => agreeing += 1,
            Ok(distance) => {
                differing += 1;
                if differing <= ROWS_SHOWN {
                    let [from, to] = [table.name(table.numbering().goal_at(from))?, table.name(to)?];
                    let found = distance.map_or("no path".into(), |distance| distance.to_string());
                    note(format_args!(
                        "line {line}: from {from} to {to} the table has {found}, the scenario {length}"
                    ));
                }
            }
            Err(Error::Wall { .. }) => skipped += 1,
            Err(error) => bail!("{name}: line {line}: {error}"),
        }
    }
    let name = printable(&name.to_string());
    print(&format!(
        "{name}: {agreeing} agree, {differing} differ, {skipped} skipped for standing on a wall\n"
    ))?;
    if differing > 0 {
        let cause = match is_octile(board)? {
            true => "the scenario may be for another version of the map, or for other walls",
            false => {
                "scenario lengths are always octile, and this table is not; build it with --piece octile and no other rule"
            }
        };
        bail!("the lengths differ in {}: {cause}", counted(differing, "row"));
    }
    if agreeing == 0 {
        bail!(
            "{name} has no row between open squares, so nothing was compared; check that it belongs to this map"
        );
    }
    Ok(())
}

fn is_octile(table: &Table) -> Result<bool> {
    let essentials = |piece: &Piece| {
        let moves = piece
            .moves()
            .iter()
            .map(|each| (each.offset(), each.cost(), each.slides(), each.blockers().len()));
        (moves.collect::<std::collections::BTreeSet<_>>(), piece.corners())
    };
    let rules = table.rules()?;
    let is_flat =
        rules.board().open_squares().all(|square| rules.board().entry_cost(square) == Some(Cost::ONE));
    Ok(essentials(table.piece()) == essentials(&Piece::named("octile")?)
        && rules.wrap() == Wrap::None
        && rules.board().floors().is_none()
        && is_flat
        && rules.weights().is_none()
        && rules.edges().next().is_none())
}
