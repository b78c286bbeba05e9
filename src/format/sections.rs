//! The rules as version 2's body holds them: named columns of whole numbers.

use super::fault::Damage;
use super::map_sections;
use crate::cost::CostList;
use crate::rules::{AnyRules, EdgeList, Edges, Marker, Names, Rules, Weights};
use crate::sort::Sort;
use crate::space::{BoardOutline, GraphOutline};

/// A header calls each by its name in snake case. Those from `Entries` to `Markers` are columns.
#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Section {
    Map,
    Blocks,
    Entries,
    Water,
    WeightUnit,
    WeightsByDirection,
    WeightsByMove,
    EdgeStarts,
    EdgeEnds,
    EdgeUnit,
    EdgeCosts,
    NameStarts,
    NameBytes,
    NameOrder,
    Barred,
    Frame,
    MapShape,
    MapGrounds,
    MapSquares,
    Markers,
    /// The rest are the compact layout's. All the parts of a table have the same up to `ToHubs`.
    Regions,
    StepStarts,
    Steps,
    ToHubs,
    FromHubs,
    Lists,
    Shapes,
    Chunks,
}

impl Section {
    pub(crate) const NAMES: &[&str] = <Self as strum::VariantNames>::VARIANTS;

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }
}

/// The columns that are not empty, in the order in which they are stored. The map tells the walls.
pub(crate) fn columns(rules: &AnyRules) -> Vec<(Section, Vec<i64>)> {
    let mut columns = Vec::new();
    let edges = match rules {
        AnyRules::Board(rules) => {
            columns.push((Section::Entries, rules.board().entries.clone()));
            columns.push((
                Section::Water,
                rules.board().water.iter().map(|&is_water| is_water.into()).collect(),
            ));
            if let Some(weights) = &rules.weights {
                let kind = if weights.is_by_direction {
                    Section::WeightsByDirection
                } else {
                    Section::WeightsByMove
                };
                columns.extend([Section::WeightUnit, kind].into_iter().zip(weights.costs.to_numbers()));
            }
            rules.edges.as_ref()
        }
        AnyRules::Graph(list) => Some(&list.edges),
    };
    let widened = |numbers: &[u32]| numbers.iter().map(|&number| number.into()).collect();
    if let Some(edges) = edges {
        columns.extend([
            (Section::EdgeStarts, widened(&edges.starts)),
            (Section::EdgeEnds, widened(&edges.ends)),
        ]);
        columns.extend([Section::EdgeUnit, Section::EdgeCosts].into_iter().zip(edges.costs.to_numbers()));
    }
    if let AnyRules::Graph(EdgeList { names: Names::Listed(names), .. }) = rules {
        let ends = names.iter().scan(0, |end, name| {
            *end += name.len() as i64;
            Some(*end)
        });
        let mut order: Vec<u32> = (0..names.len() as u32).collect();
        order.order_unstable_by_key(|&node| &names[node as usize]);
        columns.extend([
            (Section::NameStarts, [0].into_iter().chain(ends).collect()),
            (Section::NameBytes, names.iter().flat_map(|name| name.bytes().map(i64::from)).collect()),
            (Section::NameOrder, widened(&order)),
        ]);
    }
    columns.extend(rules.as_board().into_iter().flat_map(|rules| map_sections::columns(rules.board())));
    let marker = |&(symbol, square): &Marker| [symbol.into(), square.row, square.col].map(i64::from);
    columns.push((Section::Markers, rules.markers().iter().flat_map(marker).collect()));
    columns.retain(|(_, values)| !values.is_empty());
    columns
}

/// Reads a whole column; an empty one if the table has none of that name.
pub(crate) type Columns<'a> = &'a dyn Fn(Section) -> Result<Vec<i64>, Damage>;

pub(super) fn narrowed<T: TryFrom<i64>>(numbers: Vec<i64>) -> Result<Vec<T>, Damage> {
    numbers.into_iter().map(|number| number.try_into().map_err(|_| Damage::Id)).collect()
}

pub(crate) fn markers(column: Columns<'_>) -> Result<Vec<Marker>, Damage> {
    let marker = |&[symbol, row, col]: &[u32; 3]| Some((char::from_u32(symbol)?, (row, col).into()));
    narrowed(column(Section::Markers)?)?
        .as_chunks()
        .0
        .iter()
        .map(marker)
        .collect::<Option<_>>()
        .ok_or(Damage::Id)
}

fn edges(column: Columns<'_>, places: u32) -> Result<Option<Edges>, Damage> {
    let starts = narrowed(column(Section::EdgeStarts)?)?;
    if starts.is_empty() {
        return Ok(None);
    }
    let costs =
        CostList::from_numbers(&column(Section::EdgeUnit)?, column(Section::EdgeCosts)?).ok_or(Damage::Id)?;
    let edges = Edges { starts, ends: narrowed(column(Section::EdgeEnds)?)?, costs };
    if edges.fit(places) { Ok(Some(edges)) } else { Err(Damage::Id) }
}

pub(crate) fn board_from(
    outline: &BoardOutline,
    walls: Vec<bool>,
    column: Columns<'_>,
) -> Result<Rules, Damage> {
    let entries = column(Section::Entries)?;
    let edges = edges(column, walls.len() as u32)?;
    let is_on_a_wall =
        edges.iter().flat_map(Edges::rows).any(|(from, to, _)| walls[from as usize] || walls[to as usize]);
    if is_on_a_wall || entries.len() != if outline.has_terrain { walls.len() } else { 0 } {
        return Err(Damage::Id);
    }
    let water: Vec<bool> = column(Section::Water)?.into_iter().map(|value| value != 0).collect();
    let barred: Vec<u32> = narrowed(column(Section::Barred)?)?;
    if ![water.len(), barred.len()].iter().all(|length| [0, walls.len()].contains(length)) {
        return Err(Damage::Id);
    }
    let mut rules = outline.rules(walls, entries);
    (rules.board.water, rules.board.markers) = (water, markers(column)?);
    (rules.board.barred, rules.board.frame) = (barred, map_sections::frame(column)?);
    rules.board.origin = map_sections::origin(&rules.board, column)?.map(Into::into);
    rules.edges = edges;
    for (section, is_by_direction) in [(Section::WeightsByDirection, true), (Section::WeightsByMove, false)] {
        let codes = column(section)?;
        if !codes.is_empty() {
            let costs = CostList::from_numbers(&column(Section::WeightUnit)?, codes).ok_or(Damage::Id)?;
            rules = rules.with_weights(Weights { is_by_direction, costs }).map_err(|_| Damage::Id)?;
        }
    }
    Ok(rules)
}

pub(crate) fn graph_from(outline: &GraphOutline, column: Columns<'_>) -> Result<EdgeList, Damage> {
    let names = match outline.first_number {
        Some(first) => Names::From(first),
        None => {
            let starts = narrowed::<usize>(column(Section::NameStarts)?)?;
            let bytes = narrowed::<u8>(column(Section::NameBytes)?)?;
            let name = |&[start, end]: &[usize; 2]| String::from_utf8(bytes.get(start..end)?.into()).ok();
            // Names that overlapped could outgrow the file.
            let names =
                starts.is_sorted().then(|| starts.array_windows().map(name).collect::<Option<Vec<String>>>());
            Names::Listed(
                names.flatten().filter(|names| names.len() == outline.nodes as usize).ok_or(Damage::Id)?,
            )
        }
    };
    Ok(EdgeList {
        name: outline.name.clone(),
        names,
        edges: edges(column, outline.nodes)?.ok_or(Damage::Id)?,
        is_undirected: outline.is_undirected,
    })
}
