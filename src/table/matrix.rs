//! A table read out as a plain matrix, in blocks of rows.

use std::ops::{Range, RangeInclusive};

use rayon::prelude::*;

use super::reader::Table;
use crate::error::Result;
use crate::format::bits::{field, ones};
use crate::format::blocks::Damage;
use crate::format::v1::entry::Encoding;
use crate::format::v1::stored::StoredTile;
use crate::graph::{Level, Node};
use crate::rules::{Cost, Square};
use crate::tile::{Lane, Levels, with_lane};

/// The matrix `[from][to]` over a table's open squares in row-major order.
///
/// Reading many rows tile by tile is far faster than asking pair by pair.
pub struct Matrix<'a> {
    table: &'a Table,
    squares: Vec<Square>,
    /// The node of each row or column, and the reverse.
    nodes: Vec<Node>,
    indices: Vec<u32>,
}

impl<'a> Matrix<'a> {
    /// Numbers the squares.
    pub fn new(table: &'a Table) -> Result<Self> {
        let by_node = table.squares_by_node()?;
        let mut nodes: Vec<Node> = (0..table.header.nodes).collect();
        nodes.sort_unstable_by_key(|&node| by_node[node as usize]);
        let mut indices = vec![0; nodes.len()];
        (0..).zip(&nodes).for_each(|(index, &node)| indices[node as usize] = index);
        Ok(Self {
            table,
            squares: nodes.iter().map(|&node| by_node[node as usize]).collect(),
            nodes,
            indices,
        })
    }

    /// The square of each row, and of each column.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// Every distance is a whole number of these.
    pub fn unit(&self) -> Cost {
        self.table.prices.unit
    }

    /// The least and the greatest distance, in units.
    pub fn unit_range(&self) -> Result<RangeInclusive<i64>> {
        let widen =
            |(low, high): (Level, Level), (least, most): (Level, Level)| (low.min(least), high.max(most));
        let of_tile = |levels: &mut Levels, index| -> Result<_> {
            self.table.tile(index)?.read_levels(levels)?;
            let spans: Vec<_> = with_lane!(levels.patterns.width(), L => {
                let span = |row: &[L]| row.iter().filter_map(|lane| lane.finite()).map(|delta| (delta as Level, delta as Level)).reduce(widen);
                levels.patterns.rows().map(span).collect()
            });
            let nodes = levels.bases.iter().zip(&levels.ids);
            Ok(nodes
                .filter_map(|(base, &id)| spans[id as usize].map(|(low, high)| (base + low, base + high)))
                .fold((0, 0), widen))
        };
        let tiles = (0..self.table.header.tiles).into_par_iter().map_init(Levels::default, of_tile);
        let (least, most) = tiles.try_reduce(|| (0, 0), |a, b| Ok(widen(a, b)))?;
        Ok(self.table.prices.units(least)..=self.table.prices.units(most))
    }

    /// Writes the distance, in units and through `convert`, of each reachable pair of `rows`
    /// into `cells`. The other cells are left alone.
    pub fn distances<T>(
        &self,
        rows: Range<usize>,
        cells: &mut [T],
        convert: impl Fn(i64) -> T,
    ) -> Result<()> {
        for (row, index) in cells.chunks_exact_mut(self.squares.len().max(1)).zip(rows.clone()) {
            row[index] = convert(0);
        }
        let mut deltas: Vec<(u32, Level)> = Vec::new();
        self.for_each_tile(|tile, columns| {
            let entry = &tile.entry;
            let codes = tile
                .blocks
                .slice(entry.level_patterns_at(), entry.palette_at() - entry.level_patterns_at() + 8)?;
            let mut unpacked = None;
            for (row, place) in self.rows_in(tile, rows.clone(), cells) {
                let (base, id) = tile.record(place)?;
                // Neighbouring rows mostly share a pattern.
                if unpacked.replace(id) != Some(id) {
                    deltas.clear();
                    for (lane, &column) in columns.iter().enumerate() {
                        let at = (id as usize * columns.len() + lane) * usize::from(entry.delta_bits);
                        match field(codes, at, entry.delta_bits) {
                            code if code == ones(entry.delta_bits) => {}
                            code if entry.encoding == Encoding::Direct => {
                                deltas.push((column, code as Level))
                            }
                            code => deltas.push((column, tile.palette(code)? as Level)),
                        }
                    }
                }
                for &(column, delta) in &deltas {
                    row[column as usize] = convert(self.table.prices.units(base + delta));
                }
            }
            Ok(())
        })
    }

    /// Like [`distances`](Self::distances), for the first move: its index, and how far it slides.
    pub fn next_moves<T>(
        &self,
        rows: Range<usize>,
        cells: &mut [T],
        convert: impl Fn(usize, u32) -> T,
    ) -> Result<()> {
        let (moves, mut kinds) = (self.table.piece().moves(), Vec::new());
        self.for_each_tile(|tile, columns| {
            let parents: Vec<_> = (0..columns.len() as u32).map(|lane| tile.parents(lane)).collect();
            let mut unpacked = None;
            for (row, place) in self.rows_in(tile, rows.clone(), cells) {
                let (level_id, parent_id) = (tile.record(place)?.1, parents[0].id(&tile.blocks, place)?);
                if unpacked.replace((level_id, parent_id)) != Some((level_id, parent_id)) {
                    kinds.clear();
                    for ((lane, &column), parents) in (0..).zip(columns).zip(&parents) {
                        let kind = parents.kind_in(&tile.blocks, parent_id)?;
                        // Kind 0 also stands where there is no path.
                        if kind != 0 || tile.delta(level_id, lane)?.is_some() {
                            kinds.push((column, kind, moves.get(kind).ok_or(Damage::Id)?.slides()));
                        }
                    }
                }
                let index = self.indices[(tile.first_node() + place) as usize];
                for &(column, kind, slides) in kinds.iter().filter(|&&(column, ..)| column != index) {
                    let [from, to] = [index, column].map(|index| index as usize);
                    let slide = || self.table.next_move(self.squares[from], self.squares[to]);
                    row[to] = convert(kind, if slides { slide()?.ok_or(Damage::Walk)?.hops } else { 1 });
                }
            }
            Ok(())
        })
    }

    /// Visits each tile with the columns of its lanes.
    fn for_each_tile(&self, mut visit: impl FnMut(&StoredTile<'_>, &[u32]) -> Result<()>) -> Result<()> {
        (0..self.table.header.tiles).try_for_each(|index| {
            let tile = self.table.tile(index)?;
            let first = (tile.first_node() + tile.entry.first_target) as usize;
            visit(&tile, &self.indices[first..][..tile.entry.lanes.into()])
        })
    }

    /// The rows that lie in a tile's component, each with its place there.
    fn rows_in<'c, T>(
        &self,
        tile: &StoredTile<'_>,
        rows: Range<usize>,
        cells: &'c mut [T],
    ) -> impl Iterator<Item = (&'c mut [T], Node)> {
        let rows = cells.chunks_exact_mut(self.squares.len()).zip(&self.nodes[rows]);
        rows.filter_map(|(row, &node)| Some((row, tile.place_of(node)?)))
    }
}
