//! What the symbols of a map stand for.

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::str::FromStr;

use crate::cost::{Cost, Rounding};
use crate::error::{Error, Result};
use crate::text::is_separator;

/// The cost of entering each symbol of a map, on top of the defaults.
///
/// Written `.=1,S=5,T=wall`. The word `numbers` makes each number its own cost, and
/// `space` stands for a blank.
///
/// ```
/// use tablewalk::{Cost, Map};
///
/// let map = Map::parse(".~\n..", &"~=2.5".parse()?)?;
/// assert_eq!(map.board.entry_cost((0, 1)).map(Cost::to_f64), Some(2.5));
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend {
    /// `None` is a wall.
    symbols: BTreeMap<String, Option<Cost>>,
    numbers: bool,
}

impl Legend {
    /// What the legend says of `symbol`, if anything: its cost, or `None` for a wall.
    pub(super) fn meaning(&self, symbol: &str) -> Option<Option<Cost>> {
        self.rounded_meaning(symbol, &mut Rounding::default())
    }

    /// The same, keeping count of any rounding.
    pub(super) fn rounded_meaning(&self, symbol: &str, rounding: &mut Rounding) -> Option<Option<Cost>> {
        let listed = self.symbols.get(&spelling(symbol)).copied();
        listed.or_else(|| (self.numbers && is_numeric(symbol)).then(|| rounding.cost_or_none(symbol).ok())?)
    }

    /// The listed symbols that are not among those `seen` on a map.
    pub(super) fn unused<'a>(&self, seen: impl Iterator<Item = &'a str>) -> Vec<&str> {
        let seen: HashSet<String> = seen.map(spelling).collect();
        self.symbols.keys().filter(|&symbol| !seen.contains(symbol)).map(String::as_str).collect()
    }

    /// Whether a symbol of `row` that would stand between squares is listed as a square itself.
    pub(super) fn names_a_separator_in(&self, row: &str) -> bool {
        self.symbols.keys().any(|symbol| symbol.chars().all(is_separator) && row.contains(symbol))
    }
}

/// One spelling for each symbol, so that `1.0` is `1`.
fn spelling(symbol: &str) -> String {
    as_number(symbol).map_or_else(|| symbol.into(), |number| number.to_string())
}

/// The value of a symbol that is a number, however it is spelled.
pub(super) fn as_number(symbol: &str) -> Option<Cost> {
    is_numeric(symbol).then(|| symbol.parse().ok())?
}

/// Whether a symbol is written like a number, even one with too many digits to be a cost.
pub(super) fn is_numeric(symbol: &str) -> bool {
    (symbol.contains(|symbol: char| symbol.is_ascii_digit()) || symbol.eq_ignore_ascii_case("inf"))
        && symbol.replace('−', "-").parse::<f64>().is_ok()
}

impl FromStr for Legend {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, &mut Rounding::refused())
    }
}

impl Legend {
    pub(super) fn parse(text: &str, rounding: &mut Rounding) -> Result<Self> {
        let mut legend = Self::default();
        for item in text.split([',', ';']).filter(|item| !item.trim().is_empty()) {
            let refuse = |problem| Error::invalid("terrain", item, problem);
            if item.trim().eq_ignore_ascii_case("numbers") {
                legend.numbers = true;
                continue;
            }
            let (symbol, meaning) = (item.rsplit_once('=').filter(|(symbol, _)| !symbol.is_empty()))
                .ok_or_else(|| {
                    refuse("write SYMBOL=COST or SYMBOL=wall, as in '.=1,S=5,T=wall', or `numbers`")
                })?;
            let symbol = match symbol.trim() {
                "" | "space" => " ".into(),
                symbol => spelling(symbol),
            };
            let cost = if meaning.trim().eq_ignore_ascii_case("wall") {
                None
            } else {
                rounding.cost_or_none(meaning)?
            };
            if legend.symbols.insert(symbol, cost).is_some_and(|earlier| earlier != cost) {
                return Err(refuse("this symbol is given two meanings; keep one"));
            }
        }
        Ok(legend)
    }
}

/// Equal legends print alike, in a form that reads back.
impl fmt::Display for Legend {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbols = self.symbols.iter().map(|(symbol, cost)| match *cost {
            Some(cost) if cost == Cost::SQRT_2 => format!("{symbol}=sqrt2"),
            Some(cost) => format!("{symbol}={cost}"),
            None => format!("{symbol}=wall"),
        });
        let items: Vec<String> = self.numbers.then(|| "numbers".into()).into_iter().chain(symbols).collect();
        out.write_str(&items.join(","))
    }
}
