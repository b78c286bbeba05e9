//! What to say of a file that cannot be read as a map: the legend that it needs, or what it is instead.

use crate::error::{Error, excerpt};
use crate::message::{Message, message, option, setting};
use crate::read::column_names::end_columns;
use crate::read::legend::{Terrain, as_float, spelling};
use crate::read::rows::undecodable;
use crate::read::{Legend, graph};
use crate::rules::Square;
use crate::text::values;

/// A legend with more symbols than this ends with `*`.
const MOST_LISTED: usize = 24;

/// What walls are usually drawn with.
const WALL_LIKE: &str = "%+-|=█▓■TWO";

/// One symbol of a map.
pub(super) struct Seen {
    pub symbol: String,
    pub count: u32,
    pub first: Square,
    /// The line and column of the first.
    pub position: (u64, usize),
}

/// Names every symbol that has no meaning, in a legend to copy. There must be one.
pub(super) fn unknown_symbols(all: &[Seen], meanings: &[Option<Terrain>], given: &Legend) -> Error {
    let legend = |items: String| legend(given.with(&items));
    let unknown: Vec<&Seen> =
        all.iter().zip(meanings).filter(|(_, meaning)| meaning.is_none()).map(|(seen, _)| seen).collect();
    let Seen { symbol, position: (line, column), .. } = unknown[0];
    let has_walls = meanings.contains(&Some(Terrain::Wall));
    let problem = match unknown[..] {
        _ if matches!(&**symbol, "," | ";") => {
            "cells are empty, or hold unknown words; put a symbol such as . or # in each".into()
        }
        _ if let Some(problem) = unknown.iter().find_map(|seen| undecodable(&seen.symbol)) => {
            message!("the symbol {}", problem)
        }
        _ if unknown.iter().all(|seen| as_float(&seen.symbol).is_some()) => {
            about_numbers(all, &unknown, given)
        }
        [_] => message!(
            "{}{} or {}",
            format!("unknown symbol {:?}; say what it is with ", excerpt(symbol)),
            legend(format!("{}=1", name(symbol))),
            legend(format!("{}=wall", name(symbol)))
        ),
        _ => {
            let is_wall = |seen: &Seen| {
                WALL_LIKE.contains(&*seen.symbol)
                    || (!has_walls && seen.first == (0, 0).into() && seen.count > 1)
            };
            let guess =
                legend_of(&unknown, |seen| if is_wall(seen) && seen.symbol != " " { "wall" } else { "1" });
            let count = format!("unknown symbol {:?}, and {} more", excerpt(symbol), unknown.len() - 1);
            message!("{}; give each a cost or `wall`, as in {}", count, legend(guess))
        }
    };
    Error::syntax(*line, *column, problem)
}

/// The same for a Tiled map, with the count of each id, since its picture is not at hand.
pub(super) fn unknown_tiles(all: &[Seen], meanings: &[Option<Terrain>], given: &Legend) -> Error {
    let mut unknown = Vec::from_iter(
        all.iter().zip(meanings).filter(|(_, meaning)| meaning.is_none()).map(|(seen, _)| seen),
    );
    unknown.sort_by_key(|seen| std::cmp::Reverse(seen.count));
    let mut counts = Vec::from_iter(
        unknown.iter().take(MOST_LISTED).map(|seen| format!("{} on {}", seen.symbol, seen.count)),
    );
    counts.extend((unknown.len() > MOST_LISTED).then(|| format!("and {} more", unknown.len() - MOST_LISTED)));
    let floor = unknown.iter().find(|seen| seen.symbol == "-1").unwrap_or(&unknown[0]);
    let problem = message!(
        "these tiles have no meaning yet, each with its count of squares, where -1 is empty: {}; give each a cost or `wall`, as in {}",
        counts.join(", "),
        legend(given.with(&legend_of(&unknown, |seen| if seen.symbol == floor.symbol {
            "1"
        } else {
            "wall"
        })))
    );
    Error::syntax(0, 0, problem)
}

fn about_numbers(all: &[Seen], unknown: &[&Seen], given: &Legend) -> Message {
    let legend = |items: String| legend(given.with(&items));
    let first = name(&unknown[0].symbol);
    if as_float(&first).is_some_and(|value| value.is_finite() && value.abs() >= 1e18) {
        return message!(
            "the number {first} is too large for a cost; use smaller ones, or {}",
            legend(format!("{first}=wall"))
        );
    }
    let free = all.iter().filter(|seen| as_float(&seen.symbol).is_some_and(|value| value <= 0.0));
    let free = free.max_by_key(|seen| seen.count);
    // With many different numbers the most common is no floor, only one cost among others.
    let is_floor =
        |seen: &&Seen| 4 * u64::from(seen.count) >= all.iter().map(|seen| u64::from(seen.count)).sum();
    let advice = match free.filter(is_floor).map(|floor| name(&floor.symbol)) {
        Some(floor) => {
            let others: Vec<&Seen> =
                unknown.iter().copied().filter(|seen| name(&seen.symbol) != floor).collect();
            let floor_and_walls = format!("{floor}=1,{}", legend_of(&others, |_| "wall"));
            message!(
                "if {floor} is the floor, use {}; if it is a wall among costs, {}",
                legend(floor_and_walls),
                legend(format!("numbers,{floor}=wall"))
            )
        }
        None => match free.map(|seen| name(&seen.symbol)) {
            Some(low) => message!(
                "use {} to make each other number its own cost, or {} if {low} is a cost too",
                legend(format!("numbers,{low}=wall")),
                legend("numbers".into())
            ),
            None => message!(
                "use {} to make each number its own cost, or {}",
                legend("numbers".into()),
                legend(legend_of(unknown, |_| "wall"))
            ),
        },
    };
    message!("the number {first} has no meaning yet; {}", advice)
}

fn legend(text: impl ToString) -> Message {
    setting("terrain", text)
}

fn legend_of(symbols: &[&Seen], meaning: impl Fn(&Seen) -> &'static str) -> String {
    let listed =
        symbols.iter().filter(|seen| name(&seen.symbol) != "*" || seen.symbol == "*").take(MOST_LISTED);
    let mut items = Vec::from_iter(listed.map(|seen| format!("{}={}", name(&seen.symbol), meaning(seen))));
    items.extend((items.len() < symbols.len()).then(|| "*=wall".into()));
    items.join(",")
}

/// A symbol as a legend writes it; `*` if it cannot be typed or pasted into one.
fn name(symbol: &str) -> String {
    let name = spelling(symbol);
    let is_typed = |each: char| {
        !",;".contains(each)
            && !each.is_whitespace()
            && ("\\\"'".contains(each) || each.escape_debug().len() == 1)
    };
    match &*name {
        " " => "space".into(),
        _ if name.chars().all(is_typed)
            && !name.contains("..")
            && name != "space"
            && excerpt(&name) == name =>
        {
            name
        }
        _ => "*".into(),
    }
}

/// What a text is, and what to do with it, if it is plainly something other than a map.
pub(super) fn other_kind(text: &str) -> Option<Message> {
    let head = &text[..text.floor_char_boundary(1 << 16)];
    let lines: Vec<&str> = head
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .take(40)
        .collect();
    let any_starts =
        |prefixes: &[&str]| lines.iter().any(|line| prefixes.iter().any(|prefix| line.starts_with(prefix)));
    let has_key = |line: &&&str| {
        line.split_once(':').is_some_and(|(key, _)| {
            key.len() > 1 && key.chars().all(|letter| letter.is_alphabetic() || "_- ".contains(letter))
        })
    };
    let is_yaml = lines.iter().filter(has_key).count() > 1 && !any_starts(&["type", "height"]);
    let kind = match *lines.first()? {
        _ if let Some(problem) = graph::foreign_kind(head) => return Some(problem.into()),
        _ if head.contains("tilewidth") => {
            "this is a file of Tiled, but no whole map; give the .tmx or .tmj file"
        }
        _ if is_yaml && any_starts(&["image:"]) => {
            "this YAML is no whole ROS map; add its resolution, negate, free_thresh and occupied_thresh"
        }
        _ if is_yaml => {
            "this is YAML, which is not read; write its grid as rows of . and #, or save it as .npy"
        }
        first if first.starts_with("version") && lines.len() > 1 => {
            "this is a scenario, which holds questions; pass the map that it names"
        }
        _ if any_starts(&["moves = [", "[[moves]]"]) => {
            return Some(message!("this describes a piece; give it as {}", option("piece")));
        }
        _ if any_starts(&["p sp "]) || is_edge_list(&lines) => {
            return Some(message!("this looks like a list of edges; give it as {}", option("graph")));
        }
        first if first.starts_with('[') && head.matches(['[', '{']).count() == 1 => {
            return Some(message!(
                "this is one flat list, with no rows; nest it by rows, or if it holds a cost for each step, give it as {}",
                option("weights")
            ));
        }
        first if first.starts_with('{') && head.contains("\":") => {
            "this JSON is not a grid; save just the list of rows"
        }
        _ => return None,
    };
    Some(kind.into())
}

/// A header that names both ends; or many rows of two or three values, whose first two are from one large set.
fn is_edge_list(lines: &[&str]) -> bool {
    let rows: Vec<Vec<&str>> = lines.iter().map(|line| values(line).collect()).collect();
    if rows
        .first()
        .is_some_and(|header| header.iter().all(|name| name.len() > 1) && end_columns(header).is_some())
    {
        return true;
    }
    if rows.len() < 6 || !rows.iter().all(|row| matches!(row.len(), 2 | 3)) {
        return false;
    }
    let mut ends: Vec<&str> = rows.iter().flat_map(|row| &row[..2]).copied().collect();
    ends.sort_unstable();
    ends.dedup();
    ends.len() >= (rows.len() / 2).max(5)
}
