//! What to say of a file whose symbols have no meaning: the legend that it needs.

use crate::error::{Error, excerpt};
use crate::message::{Message, message, setting};
use crate::sort::Sort;

use crate::read::Legend;
use crate::read::legend::{Terrain, as_float, spelling};
use crate::read::rows::undecodable;
use crate::rules::Square;

/// A legend with more symbols than this ends with `*`.
const MOST_LISTED: usize = 24;

/// What walls are usually drawn with.
const WALL_LIKE: &str = "%+-|=█▓■TWO";

/// The ways that one-way squares are drawn.
const ARROWS: [(&str, &str); 4] = [(">→", "only:R"), ("<←", "only:L"), ("^↑", "only:U"), ("vV↓", "only:D")];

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
    // A `^` or a `v` alone is more often a mountain or a letter.
    let has_arrows =
        all.iter().any(|seen| seen.symbol.chars().count() == 1 && "<>→←↑↓".contains(&*seen.symbol));
    let arrow = |symbol: &str| {
        let drawn = ARROWS
            .iter()
            .find(|(arrows, _)| has_arrows && symbol.chars().count() == 1 && arrows.contains(symbol));
        drawn.map(|&(_, exits)| exits)
    };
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
            legend(format!("{}={}", name(symbol), arrow(symbol).unwrap_or("1"))),
            legend(format!("{}=wall", name(symbol)))
        ),
        _ => {
            let is_wall = |seen: &Seen| {
                WALL_LIKE.contains(&*seen.symbol)
                    || (!has_walls && seen.first == (0, 0).into() && seen.count > 1)
            };
            let guess = legend_of(&unknown, |seen| {
                arrow(&seen.symbol).unwrap_or(if is_wall(seen) && seen.symbol != " " { "wall" } else { "1" })
            });
            let count = format!("unknown symbol {:?}, and {} more", excerpt(symbol), unknown.len() - 1);
            message!("{}; give each a cost or `wall`, as in {}", count, legend(guess))
        }
    };
    Error::syntax(*line, *column, problem)
}

/// The error for unknown tiles in a Tiled map, with the count of each id, since its picture is not at hand.
pub(super) fn unknown_tiles(all: &[Seen], meanings: &[Option<Terrain>], given: &Legend) -> Error {
    let mut unknown = Vec::from_iter(
        all.iter().zip(meanings).filter(|(_, meaning)| meaning.is_none()).map(|(seen, _)| seen),
    );
    unknown.order_by_key(|seen| std::cmp::Reverse(seen.count));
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
        Some(floor) if !given.doubts(&floor) => {
            let others: Vec<&Seen> =
                unknown.iter().copied().filter(|seen| name(&seen.symbol) != floor).collect();
            let floor_and_walls = format!("{floor}=1,{}", legend_of(&others, |_| "wall"));
            message!(
                "if {floor} is the floor, use {}; if it is a wall among costs, {}",
                legend(floor_and_walls),
                legend(format!("numbers,{floor}=wall"))
            )
        }
        _ => match free.map(|seen| name(&seen.symbol)) {
            Some(low) => message!(
                "use {} to make each other number its own cost, or {} if {low} is a cost too",
                legend(format!("numbers,{low}=wall")),
                legend("signed".into())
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
