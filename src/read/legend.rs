//! What the symbols of a map stand for.

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::str::FromStr;

use crate::cost::{Cost, Rounding};
use crate::error::{Error, Result};
use crate::rules::{Board, Exits, Ground};
use crate::text::is_separator;

/// The cost of entering each symbol of a map, on top of the defaults.
///
/// Written `.=1,S=5,T=wall,W=water`. Water joins only water. A one-way square is `>=only:R` or `>=not:L`, with `@2`
/// after either for its cost. `space` stands for a blank, `10..99` for a range
/// of numbers, and `*` for whatever has no meaning otherwise. The word `numbers` makes each number above 0 its own cost, and `signed`
/// every number.
///
/// ```
/// use tablewalk::{Cost, Map};
///
/// let map = Map::parse(".~\n.?", &"~=2.5,*=wall".parse()?)?;
/// assert_eq!(map.board.entry_cost((0, 1)).map(Cost::to_f64), Some(2.5));
/// assert_eq!(map.board.entry_cost((1, 1)), None);
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend {
    symbols: BTreeMap<String, Terrain>,
    /// By their least and greatest numbers.
    ranges: BTreeMap<(Cost, Cost), Terrain>,
    numbers: Numbers,
}

/// Which numbers are their own costs. Programs differ on whether 0 or less is a wall, so it takes a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Numbers {
    #[default]
    None,
    AboveZero,
    Signed,
}

impl Numbers {
    const WORDS: [(Self, &str); 2] = [(Self::AboveZero, "numbers"), (Self::Signed, "signed")];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Terrain {
    Wall,
    Land(Cost),
    Water,
    OneWay(Exits, Cost),
}

impl Terrain {
    pub const FLOOR: Self = Self::Land(Cost::ONE);

    /// `None` for a wall.
    pub fn ground(self) -> Option<Ground> {
        match self {
            Self::Wall => None,
            Self::Land(cost) => Some(Ground::costing(cost)),
            Self::Water => Some(Ground { is_water: true, ..Ground::FLOOR }),
            Self::OneWay(exits, cost) => Some(Ground { barred: exits.barred(), ..Ground::costing(cost) }),
        }
    }

    fn parse(text: &str, rounding: &mut Rounding) -> Result<Self> {
        let (exits, cost) = text.split_once('@').unwrap_or((text, "1"));
        Ok(match &*text.trim().to_ascii_lowercase() {
            _ if let Some(exits) = Exits::parse(exits) => Self::OneWay(exits?, rounding.cost(cost)?),
            "wall" => Self::Wall,
            "water" => Self::Water,
            _ => rounding.cost_or_none(text)?.map_or(Self::Wall, Self::Land),
        })
    }
}

impl Board {
    /// `terrain` takes a square's place in row-major order.
    pub(super) fn of_terrain(rows: u32, cols: u32, terrain: impl Fn(usize) -> Terrain) -> Result<Self> {
        Self::of_grounds(rows, cols, |label| terrain(label).ground())
    }
}

impl Legend {
    /// Whether the legend speaks of `symbol`, other than by `*`.
    pub(super) fn covers(&self, symbol: &str) -> bool {
        self.meaning(symbol, &mut Rounding::default()).is_some() || self.doubts(symbol)
    }

    /// Whether `symbol` is a number that `numbers` alone gives no meaning.
    pub(super) fn doubts(&self, symbol: &str) -> bool {
        self.numbers == Numbers::AboveZero && as_float(symbol).is_some_and(|value| value <= 0.0)
    }

    /// This legend, for a map whose numbers are costs.
    pub(super) fn of_costs(&self) -> Self {
        Self { numbers: self.numbers.max(Numbers::AboveZero), ..self.clone() }
    }

    /// What it says of it then. A symbol comes before a range, and a range before `numbers`.
    pub(super) fn meaning(&self, symbol: &str, rounding: &mut Rounding) -> Option<Terrain> {
        let in_a_range = || {
            let value = as_float(symbol)?;
            self.ranges
                .iter()
                .find(|((least, most), _)| (least.to_f64()..=most.to_f64()).contains(&value))
                .map(|(_, terrain)| terrain)
        };
        let as_own_cost = || {
            (self.numbers != Numbers::None && is_numeric(symbol) && !self.doubts(symbol))
                .then(|| Terrain::parse(symbol, rounding).ok())?
        };
        self.symbols.get(&spelling(symbol)).or_else(in_a_range).copied().or_else(as_own_cost)
    }

    /// This legend's text with some more items, which overrule its own.
    pub(super) fn with(&self, items: &str) -> String {
        let (mut own, more) = (self.clone(), items.parse::<Self>().unwrap_or_default());
        own.symbols.retain(|symbol, _| !more.symbols.contains_key(symbol));
        own.numbers = if more.numbers == Numbers::None { own.numbers } else { Numbers::None };
        let own = own.to_string();
        if own.is_empty() { items.into() } else { format!("{own},{items}") }
    }

    /// Whether it gives a meaning to any number from 0, as to a tile by its id.
    pub(super) fn has_ids(&self) -> bool {
        let is_id = |symbol: &String| as_float(symbol).is_some_and(|number| number >= 0.0);
        self.numbers != Numbers::None || !self.ranges.is_empty() || self.symbols.keys().any(is_id)
    }

    /// What `*` stands for.
    pub(super) fn rest(&self) -> Option<Terrain> {
        self.symbols.get("*").copied()
    }

    /// The listed symbols that are not among those `seen` on a map.
    pub(super) fn unused<'a>(&self, seen: impl Iterator<Item = &'a str>) -> Vec<&str> {
        let seen: HashSet<String> = seen.chain(["*"]).map(spelling).collect();
        self.symbols.keys().filter(|&symbol| !seen.contains(symbol)).map(String::as_str).collect()
    }

    /// Whether a symbol of `row` that would stand between squares is listed as a square itself.
    pub(super) fn names_a_separator_in(&self, row: &str) -> bool {
        self.symbols.keys().any(|symbol| symbol.chars().all(is_separator) && row.contains(symbol))
    }

    pub(super) fn parse(text: &str, rounding: &mut Rounding) -> Result<Self> {
        let mut legend = Self::default();
        for item in items(text).filter(|item| !item.trim().is_empty()) {
            let refuse = |problem| Error::invalid("terrain", item, problem);
            if let Some(numbers) =
                Numbers::WORDS.iter().find(|(_, word)| item.trim().eq_ignore_ascii_case(word))
            {
                legend.numbers = legend.numbers.max(numbers.0);
                continue;
            }
            let (symbol, meaning) = (item.rsplit_once('=').filter(|(symbol, _)| !symbol.is_empty()))
                .ok_or_else(|| {
                    refuse("write SYMBOL=COST or SYMBOL=wall, as in '.=1,S=5,T=wall', or `numbers`")
                })?;
            let symbol = symbol.trim();
            let terrain = Terrain::parse(meaning, rounding)?;
            let range = symbol
                .split_once("..")
                .and_then(|(least, most)| as_number(least.trim()).zip(as_number(most.trim())));
            let clashes = match range {
                Some((least, most)) if least > most => return Err(refuse("write a range's lower end first")),
                Some(range) => {
                    let overlaps = |other: &(Cost, Cost)| other.0 <= range.1 && range.0 <= other.1;
                    let clashes =
                        legend.ranges.iter().any(|(other, &theirs)| overlaps(other) && theirs != terrain);
                    legend.ranges.insert(range, terrain);
                    clashes
                }
                None => {
                    let symbol = if matches!(symbol, "" | "space") { " ".into() } else { spelling(symbol) };
                    legend.symbols.insert(symbol, terrain).is_some_and(|earlier| earlier != terrain)
                }
            };
            if clashes {
                return Err(refuse("this symbol is given two meanings; keep one"));
            }
        }
        Ok(legend)
    }
}

/// What stands between the commas or semicolons of a legend. One that starts an item, as in `,=2`, is its symbol.
fn items(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let item = Some(rest).filter(|rest| !rest.is_empty())?;
        let meaning = item.trim_start().strip_prefix([',', ';']).and_then(|after| after.strip_prefix('='));
        let start = meaning
            .filter(|meaning| !meaning.starts_with('='))
            .map_or(0, |meaning| item.len() - meaning.len());
        let end = item[start..].find([',', ';']).map_or(item.len(), |at| start + at);
        rest = item.get(end + 1..).unwrap_or_default();
        Some(&item[..end])
    })
}

pub(super) const NAN: &str = "nan";

/// One spelling for each symbol, so that `1.0` is `1`.
pub(super) fn spelling(symbol: &str) -> String {
    if symbol.eq_ignore_ascii_case(NAN) {
        return NAN.into();
    }
    as_number(symbol).map_or_else(|| symbol.into(), |number| number.to_string())
}

fn as_boolean(symbol: &str) -> Option<u8> {
    (0..).zip(["false", "true"]).find(|(_, word)| symbol.eq_ignore_ascii_case(word)).map(|(value, _)| value)
}

/// The value of a symbol that is a number, however it is spelled. `true` is 1.
pub(super) fn as_number(symbol: &str) -> Option<Cost> {
    as_boolean(symbol)
        .map(|value| i64::from(value).into())
        .or_else(|| is_numeric(symbol).then(|| symbol.parse().ok())?)
}

/// A symbol as a number, even with too many digits to be a cost.
pub(super) fn as_float(symbol: &str) -> Option<f64> {
    let has_digits =
        symbol.contains(|symbol: char| symbol.is_ascii_digit()) || symbol.eq_ignore_ascii_case("inf");
    let fraction = || symbol.contains('/').then(|| symbol.parse().ok().map(Cost::to_f64))?;
    as_boolean(symbol)
        .map(f64::from)
        .or_else(|| has_digits.then(|| symbol.replace('−', "-").parse().ok().or_else(fraction))?)
}

pub(super) fn is_numeric(symbol: &str) -> bool {
    as_float(symbol).is_some()
}

impl FromStr for Legend {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, &mut Rounding::refused())
    }
}

impl fmt::Display for Terrain {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Wall => out.write_str("wall"),
            Self::Land(cost) => out.write_str(&cost.as_written()),
            Self::Water => out.write_str("water"),
            Self::OneWay(exits, cost) if cost == Cost::ONE => exits.fmt(out),
            Self::OneWay(exits, cost) => write!(out, "{exits}@{}", cost.as_written()),
        }
    }
}

/// Equal legends print alike, in a form that reads back.
impl fmt::Display for Legend {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbols = self.symbols.iter().map(|(symbol, terrain)| format!("{symbol}={terrain}"));
        let ranges = self.ranges.iter().map(|((least, most), terrain)| format!("{least}..{most}={terrain}"));
        let items: Vec<String> = Numbers::WORDS
            .iter()
            .filter(|(numbers, _)| *numbers == self.numbers)
            .map(|&(_, word)| word.into())
            .chain(symbols)
            .chain(ranges)
            .collect();
        out.write_str(&items.join(","))
    }
}
