//! Distributions for other programs: JSON, histograms as CSV, and OEIS b-files.

use anyhow::{Result, bail};
use serde_json::json;
use tablewalk::{Metric, Square};

use crate::cli::failure::usage;
use crate::cli::output::note;
use crate::render::Distribution;
use crate::render::summary::{LastColumns, cell};
use crate::render::text::{csv_cell, exact};

pub fn json(boards: &[Distribution], xy: bool) -> String {
    let of_board = |board @ Distribution { subject, stats, .. }: &Distribution| {
        let square = |square: Square| Vec::from_iter(stats.numbering.notation(xy, &[]).numbers(square));
        let (farthest_pair, centre) = match &board.node_names {
            Some([from, to, centre]) => (json!([from, to]), json!(centre)),
            None => (
                json!(stats.farthest_pair.map(|(from, to)| [from, to].map(square))),
                json!(stats.centre.map(square)),
            ),
        };
        let mut figures = json!({
            "piece": subject.piece,
            "rows": board.size()[0],
            "cols": board.size()[1],
            "squares": stats.squares,
            "components": stats.components,
            "connected": stats.is_connected(),
            "reachable_pairs": stats.reachable_pairs,
            "unreachable_pairs": stats.unreachable_pairs,
            "diameter": exact(stats.diameter),
            "radius": exact(stats.radius),
            "mean": stats.mean.map(exact),
            "median": stats.median.map(exact),
            "total": exact(stats.total),
            "wiener": stats.wiener.map(exact),
            "map": subject.map,
            "farthest_pair": farthest_pair,
            "centre": centre,
        });
        figures["histogram"] =
            stats.histogram.iter().map(|(distance, pairs)| json!([exact(distance), pairs])).collect();
        if let Some(floors) = stats.numbering.floors() {
            figures["floors"] = floors.into();
        }
        if let Some(number) = stats.component {
            figures["component"] = number.into();
        }
        if let Some(hex) = subject.hex {
            figures["hex"] = hex.to_string().into();
        }
        if stats.numbering.headings() > 1 {
            let heading = |state: Option<u32>| Some(stats.numbering.pose(state?)?.heading?.to_string());
            figures["farthest_heading"] = heading(stats.farthest_numbers.map(|(from, _)| from)).into();
            figures["centre_heading"] = heading(stats.centre_number).into();
        }
        figures.to_string()
    };
    format!("[{}]\n", boards.iter().map(of_board).collect::<Vec<_>>().join(",\n "))
}

pub fn histogram_csv(boards: &[Distribution]) -> String {
    let last = LastColumns::of(boards);
    let mut csv = format!("piece,rows,cols,distance,pairs,map{}\n", last.header());
    for board @ Distribution { subject, stats, .. } in boards {
        let [rows, cols] = board.size().map(cell);
        let piece = csv_cell(&subject.piece);
        let map = csv_cell(subject.map.as_deref().unwrap_or_default());
        let rest = last.cells(board);
        for (distance, pairs) in &stats.histogram {
            csv += &format!("{piece},{rows},{cols},{distance},{pairs},{map}{rest}\n");
        }
    }
    csv
}

/// OEIS's `n a(n)` lines, with -1 for a board that is not connected.
pub fn bfile(boards: &[Distribution], metric: Metric) -> Result<String> {
    let mut lines = String::new();
    for (index, Distribution { subject, stats, .. }) in boards.iter().enumerate() {
        let repeats_n = index > 0 && boards[index - 1].subject.side == subject.side;
        let Some(n) = subject.n().filter(|_| !repeats_n && subject.line() == boards[0].subject.line()) else {
            return Err(usage(
                "a b-file has one line for each n; give square boards of different sizes, or a range of strips, and one piece",
            ));
        };
        let value = match stats.term(metric) {
            Some(term) => term.to_string(),
            None if !stats.is_connected() => "-1".into(),
            None if metric == Metric::Mean => {
                bail!("there is no mean at n = {n}, which has no pair; start -n higher")
            }
            None if stats.start.is_some() => bail!("one square has no Wiener index; give --metric total"),
            None => bail!(
                "there is no Wiener index at n = {n}, as some move cannot be reversed at the same cost; use `total` in --format csv"
            ),
        };
        lines += &format!("{n} {value}\n");
    }
    if lines.contains('.') {
        note("note: some values are fractions, and OEIS takes only whole numbers; scale the costs");
    }
    if boards.array_windows().any(|[a, b]| a.subject.side + 1 != b.subject.side) {
        note(
            "note: some sizes are skipped, and OEIS takes only a b-file with every n; give -n a range with no step",
        );
    }
    Ok(lines)
}
