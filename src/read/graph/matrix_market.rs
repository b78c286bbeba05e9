//! Matrix Market's coordinate files: a banner, `%` comments, a line `ROWS COLUMNS ENTRIES`, and `ROW COLUMN [COST]`.

use super::gathered::Gathered;
use crate::cost::Cost;
use crate::error::{Error, Result, excerpt};
use crate::limits;
use crate::read::rows::Source;
use crate::read::rows::{Line, is_blank, might_be_comment};
use crate::rules::{Names, counted_from};
use crate::text::values;

pub(super) fn read(source: Source<'_>, graph: &mut Gathered<'_>) -> Result<()> {
    let mut lines = source.lines()?;
    let (mut declared, mut found, mut is_symmetric, mut is_pattern) = (None, 0, false, None);
    while let Some(Line { number, text }) = lines.next(&mut || {})? {
        let refuse = |problem: String| Err(Error::syntax(number, 1, problem));
        if is_pattern.is_none()
            && declared.is_none()
            && text.trim_start_matches(['%', ' ']).to_lowercase().starts_with("matrixmarket")
        {
            let has = |word: &str| values(text).any(|value| value.eq_ignore_ascii_case(word));
            if let Some(kind) = ["array", "complex", "skew-symmetric"].into_iter().find(|kind| has(kind)) {
                return refuse(format!(
                    "this Matrix Market file is {kind}; save real coordinates, general or symmetric"
                ));
            }
            (is_symmetric, is_pattern) = (has("symmetric") || has("hermitian"), Some(has("pattern")));
            graph.is_undirected = is_symmetric;
        }
        if is_blank(text) || might_be_comment(text) {
            continue;
        }
        match (declared, &Vec::from_iter(values(text).take(4))[..]) {
            (None, [rows, cols, entries])
                if let (Ok(rows), Ok(cols), Ok(entries)) =
                    (rows.parse::<u64>(), cols.parse::<u64>(), entries.parse::<u64>()) =>
            {
                if rows != cols {
                    return refuse(format!(
                        "the matrix has {rows} rows and {cols} columns; a graph's is square"
                    ));
                }
                limits::NODES.check(rows).and(limits::EDGES.check(entries))?;
                declared = Some((rows as u32, entries));
            }
            (Some((nodes, _)), [from, to, cost @ ..])
                if cost.len() <= 1 && is_pattern.is_none_or(|is_pattern| is_pattern == cost.is_empty()) =>
            {
                let mut push = || {
                    let (from, to) = (counted_from(1, nodes, from)?, counted_from(1, nodes, to)?);
                    let cost = cost.first().map_or(Ok(Some(Cost::ONE)), |cost| graph.cost(cost))?;
                    graph.push(from, to, cost)?;
                    if is_symmetric { graph.push(to, from, cost) } else { Ok(()) }
                };
                push().map_err(Error::at(number, 1))?;
                found += 1;
            }
            _ => {
                let expected = match (declared, is_pattern) {
                    (None, _) => "ROWS COLUMNS ENTRIES",
                    (_, Some(true)) => "ROW COLUMN",
                    _ => "ROW COLUMN COST",
                };
                return refuse(format!("expected `{expected}`, but found {:?}", excerpt(text)));
            }
        }
    }
    let (nodes, entries) = declared.unwrap_or_default();
    graph.check_count(entries, found, "entries")?;
    graph.declared = Some((nodes, Names::From(1)));
    Ok(())
}
