//! Distributions for other programs: JSON, histograms as CSV, and OEIS b-files.

use anyhow::{Result, bail};
use tablewalk::Square;
use tablewalk::internal::Notation;

use super::Metric;
use crate::cli::failure::usage;
use crate::render::Distribution;
use crate::render::json::{Json, array, object};
use crate::render::text::csv_cell;

pub fn json(boards: &[Distribution], xy: bool) -> String {
    let of_board = |Distribution { subject, stats }: &Distribution| {
        let square = |square: Square| array(Notation { rows: stats.rows, xy }.numbers(square));
        let bar = |&(distance, pairs): &(_, u64)| array([Json::from(distance), pairs.into()]);
        let board = object([
            ("piece", subject.piece.as_str().into()),
            ("rows", stats.rows.into()),
            ("cols", stats.cols.into()),
            ("squares", stats.squares.into()),
            ("components", stats.components.into()),
            ("connected", stats.is_connected().into()),
            ("reachable_pairs", stats.reachable_pairs.into()),
            ("unreachable_pairs", stats.unreachable_pairs.into()),
            ("diameter", stats.diameter.into()),
            ("radius", stats.radius.into()),
            ("mean", stats.mean.into()),
            ("median", stats.median.into()),
            ("total", stats.total.into()),
            ("wiener", stats.wiener.into()),
            ("map", subject.map.as_deref().into()),
            ("farthest_pair", stats.farthest_pair.map(|(from, to)| array([from, to].map(square))).into()),
            ("centre", stats.centre.map(square).into()),
            ("histogram", array(stats.histogram.iter().map(bar))),
        ]);
        board.to_string()
    };
    format!("[{}]\n", boards.iter().map(of_board).collect::<Vec<_>>().join(",\n "))
}

pub fn histogram_csv(boards: &[Distribution]) -> String {
    let mut csv = String::from("piece,rows,cols,distance,pairs,map\n");
    for Distribution { subject, stats } in boards {
        let (piece, map) = (csv_cell(&subject.piece), csv_cell(subject.map.as_deref().unwrap_or_default()));
        for (distance, pairs) in &stats.histogram {
            csv += &format!("{piece},{},{},{distance},{pairs},{map}\n", stats.rows, stats.cols);
        }
    }
    csv
}

/// OEIS's `n a(n)` lines, with -1 for a board that is not connected.
pub fn bfile(boards: &[Distribution], metric: Metric) -> Result<String> {
    let mut lines = String::new();
    for (index, Distribution { subject, stats }) in boards.iter().enumerate() {
        let repeats_n = index > 0 && boards[index - 1].stats.rows == stats.rows;
        if stats.rows != stats.cols || repeats_n || subject.series() != boards[0].subject.series() {
            return Err(usage(
                "a b-file has one line for each n; give square boards of different sizes and one piece",
            ));
        }
        let value = match (metric, stats.wiener) {
            _ if !stats.is_connected() => "-1".into(),
            (Metric::Diameter, _) => stats.diameter.to_string(),
            (Metric::Radius, _) => stats.radius.to_string(),
            (Metric::Wiener, Some(wiener)) => wiener.to_string(),
            (Metric::Wiener, None) => bail!(
                "there is no Wiener index at n = {}, as some move cannot be reversed at the same cost; use `total` in --format csv",
                stats.rows
            ),
        };
        lines += &format!("{} {value}\n", stats.rows);
    }
    Ok(lines)
}
