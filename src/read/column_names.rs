//! What the name at the top of a column says of it.

use crate::error::excerpt;

/// An end of an edge or of a question.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    /// Where a path starts.
    From,
    /// Where it ends.
    To,
}

/// A name's words in lower case, whether it is written `start_row`, `startRow` or `Start Row 1`.
pub(super) fn words(name: &str) -> Vec<String> {
    let mut words = Vec::<String>::new();
    let mut last = ' ';
    for symbol in name.chars() {
        let goes_on = last.is_alphanumeric()
            && last.is_numeric() == symbol.is_numeric()
            && !(last.is_lowercase() && symbol.is_uppercase());
        match words.last_mut() {
            _ if !symbol.is_alphanumeric() => {}
            Some(word) if goes_on => word.extend(symbol.to_lowercase()),
            _ => words.push(symbol.to_lowercase().collect()),
        }
        last = symbol;
    }
    words
}

/// The end that a column holds, if its name says.
pub fn end_of(name: &str) -> Option<End> {
    let words = words(name);
    if let [node, number] = &words[..]
        && node == "node"
    {
        return [("1", End::From), ("a", End::From), ("2", End::To), ("b", End::To)]
            .iter()
            .find(|(known, _)| known == number)
            .map(|pair| pair.1);
    }
    words.iter().find_map(|word| match &**word {
        "from" | "start" | "source" | "src" | "origin" | "u" | "sx" | "sy" => Some(End::From),
        "to" | "goal" | "end" | "target" | "dst" | "dest" | "destination" | "v" | "gx" | "gy" => {
            Some(End::To)
        }
        _ => None,
    })
}

/// Whether a column only numbers the rows, as pandas' first does.
pub fn is_index(name: &str) -> bool {
    let known = ["", "id", "index", "key", "unnamed0", "fid", "edge", "edgeid", "link", "linkid"];
    known.contains(&&*words(name).concat())
}

/// What costs are called, with the surest first.
const COSTS: [&str; 10] =
    ["weight", "cost", "length", "distance", "dist", "time", "duration", "minutes", "seconds", "w"];

const UNITS: [&str; 14] = [
    "km",
    "kilometers",
    "kilometres",
    "meters",
    "metres",
    "miles",
    "mi",
    "m",
    "hours",
    "min",
    "mins",
    "sec",
    "secs",
    "s",
];

/// How surely a name means a cost, from 0, if it says no more than that and a unit: `km`, `travel_time_s`.
fn cost_rank(name: &str) -> Option<usize> {
    let mut words = words(name);
    words.retain(|word| !["edge", "travel", "total", "in"].contains(&&**word));
    let ranks = words.iter().map(|word| COSTS.iter().chain(&UNITS).position(|known| known == word));
    // A lone `m` or `s` may be anything.
    ranks.min().flatten().filter(|&rank| rank < COSTS.len() || words[0].len() > 1)
}

/// Whether a name means just a cost.
pub(super) fn is_cost_name(name: &str) -> bool {
    cost_rank(name).is_some()
}

/// Of these columns, the one whose name most surely means a cost; of two alike, one in lower case.
pub(super) fn cost_column(names: &[&str], among: &[usize]) -> Option<usize> {
    let rank = |&at: &usize| Some((cost_rank(names[at])?, names[at].contains(char::is_uppercase), at));
    among.iter().filter_map(rank).min().map(|(.., at)| at)
}

/// The end of a note on a header, which names the columns that are not `used`.
pub fn passed_over(names: &[impl AsRef<str>], used: &[usize]) -> String {
    let unused = (0..names.len()).filter(|at| !used.contains(at)).map(|at| names[at].as_ref());
    Some(listed(unused))
        .filter(|list| !list.is_empty())
        .map(|list| format!("; passed over {list}"))
        .unwrap_or_default()
}

/// Names for a message.
pub(super) fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    const MOST_NAMED: usize = 12;
    let mut names = names.filter(|name| !name.is_empty());
    let first =
        Vec::from_iter(names.by_ref().take(MOST_NAMED).map(|name| format!("{:?}", excerpt(name)))).join(", ");
    match names.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}

/// The columns that a header names as the start and the end: the plainest two that are otherwise named alike,
/// as `from_id` and `to_id` are, or else the only two. A time or a coordinate is no node.
pub fn end_columns(names: &[impl AsRef<str>]) -> Option<[usize; 2]> {
    let is_measure = |word: &String| {
        COSTS.contains(&&**word) || ["x", "y", "lat", "lon", "lng", "date"].contains(&&**word)
    };
    let [starts, ends] = [End::From, End::To].map(|end| {
        let of_end = names.iter().enumerate().filter(|(_, name)| end_of(name.as_ref()) == Some(end));
        let rests = of_end.map(|(at, name)| {
            (at, Vec::from_iter(words(name.as_ref()).into_iter().filter(|word| end_of(word).is_none())))
        });
        Vec::from_iter(rests.filter(|(_, rest)| !rest.iter().any(is_measure)).take(16))
    });
    if let ([(from, _)], [(to, _)]) = (&starts[..], &ends[..]) {
        return Some([*from, *to]);
    }
    let alike = starts
        .iter()
        .filter_map(|(from, rest)| Some((rest.len(), [*from, ends.iter().find(|end| end.1 == *rest)?.0])));
    alike.min().map(|(_, columns)| columns)
}
