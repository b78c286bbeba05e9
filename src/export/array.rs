//! What is exported: an array's shape and its type, whatever the format.

use std::borrow::Cow;
use std::ops::Range;

use super::cells::{Cells, Selection};
use super::element::Element;
use super::move_list::MoveList;
use super::options::{Float, Format, Options, What};
use super::range::unit_range;
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::graph::UNREACHABLE;
use crate::rules::AnyRules;
use crate::table::Questions;

pub(super) struct Array<'a> {
    pub cells: Cells<'a>,
    pub rules: Cow<'a, AnyRules>,
    pub shape: Vec<usize>,
    pub element: Element,
    /// What a value of 1 stands for.
    unit: Cost,
    /// The most characters that a value prints as.
    pub widest_value: usize,
}

impl<'a> Array<'a> {
    pub fn new(answerer: &'a Questions, options: &Options) -> Result<Self> {
        let rules = answerer.rules()?;
        let cells = Cells::new(answerer, options, MoveList::new(&rules))?;
        if cells.firsts.is_empty() {
            return Err(Error::invalid(
                "board to export",
                &rules.to_string(),
                "it has no open square; open one",
            ));
        }
        let numbering = cells.numbering;
        let mut shape = vec![cells.firsts.len()];
        match cells.selection {
            Selection::Matrix | Selection::Pairs => shape.push(cells.columns.len()),
            _ => shape.extend(numbering.sides().into_iter().map(|side| side as usize)),
        }
        shape.extend((numbering.headings() > 1).then_some(numbering.headings() as usize));
        let (unit, range) = match options.what {
            What::Distance if options.float.is_some() && options.format == Format::Npy => {
                (cells.scale.unit, 0..=0)
            }
            What::Distance => (cells.scale.unit, unit_range(&cells)?),
            _ => (Cost::ONE, 0..=cells.moves.count() as i64 - 1),
        };
        let element = match options.float {
            Some(Float::F32) => Element::Float(32),
            Some(Float::F64) => Element::Float(64),
            None => Element::holding(unit, &range),
        };
        let printed = |units: i64| format!("{:.0}", units as f64 * unit.to_f64()).len();
        let (_, denominator) = unit.to_fraction();
        let decimals =
            (0..17).find(|&decimals| 10u64.pow(decimals).is_multiple_of(denominator)).unwrap_or(17) as usize;
        let decimals =
            if options.float == Some(Float::F32) && !denominator.is_power_of_two() { 17 } else { decimals };
        let point = usize::from(matches!(element, Element::Float(_)));
        let widest_value = printed(*range.start()).max(printed(*range.end())) + decimals.max(point) + point;
        Ok(Self { cells, rules, shape, element, unit, widest_value })
    }

    /// The goals of the second index, where they are a list of their own.
    pub fn listed_goals(&self) -> Option<Vec<u32>> {
        (self.cells.selection == Selection::Pairs)
            .then(|| self.cells.columns.iter().map(|&(label, _)| label).collect())
    }

    /// How many numbers a square or an offset has.
    pub fn axes(&self) -> usize {
        self.cells.numbering.sides().len()
    }

    /// The numbers of each of some goals' squares, one square after another; none for a graph.
    pub fn squares(&self, goals: &[u32]) -> Vec<i64> {
        let numbering = self.cells.numbering;
        let squares = goals.iter().filter_map(|&goal| numbering.square(goal));
        squares.flat_map(|square| numbering.notation(false, &[]).numbers(square)).map(i64::from).collect()
    }

    /// How far each move goes, along each axis in turn.
    pub fn offsets(&self) -> Vec<i64> {
        self.cells.moves.moves.iter().flat_map(|(_, offset)| &offset[3 - self.axes()..]).copied().collect()
    }

    /// The names of some nodes; none for a board.
    pub fn names(&self, nodes: impl IntoIterator<Item = u32>) -> Vec<String> {
        nodes.into_iter().filter_map(|node| self.rules.as_graph()?.node_name(node)).collect()
    }

    pub fn count(&self) -> u64 {
        self.shape.iter().map(|&length| length as u64).product()
    }

    pub fn index_order(&self) -> String {
        let map = ["[node]", "[row][col]", "[floor][row][col]"][self.axes() - 1];
        let heading = if self.cells.numbering.headings() > 1 { "[heading]" } else { "" };
        match self.cells.selection {
            Selection::Matrix => format!("[from][to]{heading}"),
            Selection::Goals => format!("[goal]{map}{heading}"),
            Selection::Sources => format!("[source]{map}{heading}"),
            Selection::Pairs => format!("[source][goal]{heading}"),
        }
    }

    /// Sets `bytes` to the little-endian values under these first indices.
    pub fn fill(&self, indices: Range<usize>, bytes: &mut Vec<u8>) -> Result<()> {
        bytes.resize(indices.len() * self.cells.in_a_slice * self.element.bytes(), 0);
        match self.element.bytes() {
            1 => self.fill_as::<1>(indices, bytes.as_chunks_mut().0),
            2 => self.fill_as::<2>(indices, bytes.as_chunks_mut().0),
            4 => self.fill_as::<4>(indices, bytes.as_chunks_mut().0),
            _ => self.fill_as::<8>(indices, bytes.as_chunks_mut().0),
        }
    }

    fn fill_as<const N: usize>(&self, indices: Range<usize>, out: &mut [[u8; N]]) -> Result<()> {
        let bytes = |value: u64| -> [u8; N] { std::array::from_fn(|byte| value.to_le_bytes()[byte]) };
        let element = self.element;
        let (numerator, denominator) = self.unit.to_fraction();
        let value = move |units: i64| match element {
            Element::Float(_) if N >= 4 => {
                element.float(units.wrapping_mul(numerator) as f64 / denominator as f64)
            }
            _ => units.wrapping_mul(numerator).cast_unsigned(),
        };
        let sentinel = bytes(element.sentinel());
        let scale = self.cells.scale;
        out.fill(sentinel);
        if self.cells.what != What::Distance {
            self.cells.moves(indices, &mut |cell, number| out[cell] = bytes(value(number as i64)))
        } else if scale.is_plain() && !matches!(element, Element::Float(_)) {
            // The usual case, in a loop of its own. The low bytes of no path are an unsigned sentinel's.
            let is_unsigned = N < 8 && matches!(element, Element::Unsigned(_));
            self.cells.levels(indices, move |cell, level| {
                out[cell] =
                    if is_unsigned || level != UNREACHABLE { bytes(level.cast_unsigned()) } else { sentinel };
            })
        } else {
            self.cells.levels(indices, move |cell, level| {
                out[cell] = if level == UNREACHABLE { sentinel } else { bytes(value(scale.units(level))) };
            })
        }
    }
}
