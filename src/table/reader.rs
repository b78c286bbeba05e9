//! Opening a table, and the questions that it answers.

use std::fmt;
use std::fs::File;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use super::walk::Walk;
use super::warm::WarmTiles;
use crate::error::{Error, Result};
use crate::format::blocks::{BLOCK_BYTES, Blocks, Damage};
use crate::format::v1::entry::{ENTRY_BYTES, Entry};
use crate::format::v1::header::{self, Extent, Header, NONE, VERSION};
use crate::format::v1::stored::StoredTile;
use crate::graph::{Level, Node, Prices};
use crate::rules::{Board, Cost, Piece, Rules, Shape, Square, Step, Wrap};

/// The distance and the shortest path between every two squares of a board.
///
/// Opening takes the same time for any size of table. Each block is checked the first time it
/// is read, so any question can fail with [`Error::Damaged`], and none is answered from damaged
/// bytes. A table is `Send + Sync`.
///
/// ```
/// use tablewalk::{Board, Builder, Cost, Piece, Rules};
///
/// let table = Builder::new().to_table(&Rules::new(Board::open(8, 8)?, Piece::named("knight")?))?;
/// assert_eq!(table.distance((7, 0), (0, 7))?, Some(Cost::from(6)));
/// assert_eq!(table.next_move((7, 1), (5, 2))?.map(|step| step.to_string()).as_deref(), Some("U2R1"));
/// # Ok::<(), tablewalk::Error>(())
/// ```
pub struct Table {
    bytes: Box<dyn AsRef<[u8]> + Send + Sync>,
    body: Extent,
    checked: Vec<AtomicBool>,
    warm: WarmTiles,
    tiles_by_square_at: u64,
    directory_at: u64,
    pub(crate) header: Header,
    pub(crate) shape: Shape,
    pub(crate) prices: Prices,
    piece: Piece,
    entry_unit: Cost,
}

/// What a table holds, from [`Table::info`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The board's name, or `""`.
    pub board_name: String,
    /// The board's height.
    pub rows: u32,
    /// The board's width.
    pub cols: u32,
    /// Which edges are joined.
    pub wrap: Wrap,
    /// Whether squares differ in their cost of entry.
    pub has_terrain: bool,
    /// Squares that are not walls.
    pub squares: u32,
    /// Groups of squares that no move joins, in either direction.
    pub components: u32,
    /// Ordered pairs of squares within one component, each square with itself included.
    pub stored_pairs: u64,
    /// The length of the file.
    pub bytes: u64,
    /// The version of the file format.
    pub format_version: u32,
    /// A hash of the rules and the board.
    pub fingerprint: u64,
}

/// A goal's lane in its tile, and a start in the same component.
pub(super) struct Pair<'a> {
    pub tile: StoredTile<'a>,
    pub lane: u32,
    pub place: Node,
}

impl Table {
    /// Maps a table file into memory.
    ///
    /// The file may be replaced or deleted while the table is open, but no program may change it
    /// in place: reading a part that has been cut off ends the process.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_part(path.as_ref())?.whole()
    }

    /// Reads a table in place from bytes at any alignment, such as those of `include_bytes!`.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self> {
        Self::new(Box::new(bytes))?.whole()
    }

    /// Opens a whole table or one shard's part of it.
    pub(crate) fn open_part(path: &Path) -> Result<Self> {
        let failed = Error::io("read", path);
        // Asked before opening, which would wait for ever on a named pipe.
        match path.metadata().map_err(&failed)? {
            found if found.is_dir() => return Err(failed(std::io::ErrorKind::IsADirectory.into())),
            found if !found.is_file() || found.len() == 0 => return Err(Error::NotATable),
            _ => {}
        }
        let file = File::open(path).map_err(&failed)?;
        #[allow(unsafe_code)]
        // SAFETY: the map is read-only, and tables are replaced by renaming, never changed in
        // place. Another program doing so is the one hazard, which `open` documents.
        let map = unsafe { memmap2::Mmap::map(&file) }.map_err(&failed)?;
        Self::new(Box::new(map))
    }

    fn new(bytes: Box<dyn AsRef<[u8]> + Send + Sync>) -> Result<Self> {
        let (header, body) = Header::from_file((*bytes).as_ref())?;
        let (shape, piece, entry_unit) = header.rules.parts().ok_or_else(header::impossible)?;
        let prices = Prices::new(&piece, entry_unit).map_err(|_| header::impossible())?;
        let body_bytes = body.end - body.start;
        Ok(Self {
            bytes,
            body,
            checked: bytemuck::zeroed_vec(body_bytes.div_ceil(BLOCK_BYTES)),
            warm: WarmTiles::default(),
            tiles_by_square_at: header.sections()[0],
            directory_at: (body_bytes - header.stored_tiles() as usize * ENTRY_BYTES) as u64,
            prices: Prices { tie_scale: header.tie_scale, ..prices },
            header,
            shape,
            piece,
            entry_unit,
        })
    }

    fn whole(self) -> Result<Self> {
        match &self.header.part {
            Some(part) => Err(Error::Partial { index: part.index, count: part.count }),
            None => Ok(self),
        }
    }

    /// The cost of the shortest path, or `None` if there is none. It takes a few reads.
    #[inline]
    pub fn distance(&self, from: impl Into<Square>, to: impl Into<Square>) -> Result<Option<Cost>> {
        let (from, to) = (from.into(), to.into());
        match self.warm_distance(from, to) {
            Some(distance) => Ok(Some(distance)),
            None => self.checked_distance(from, to),
        }
    }

    /// The shortest path, move by move, or `None` if there is none. It allocates nothing.
    ///
    /// Of all shortest paths, it is the one that at each step takes the first move in the
    /// piece's order that stays on a shortest path.
    #[inline]
    pub fn walk(&self, from: impl Into<Square>, to: impl Into<Square>) -> Result<Option<Walk<'_>>> {
        Walk::start(self, from.into(), to.into())
    }

    /// The first move of the shortest path; `None` if there is no path, or no need to move.
    pub fn next_move(&self, from: impl Into<Square>, to: impl Into<Square>) -> Result<Option<Step<'_>>> {
        self.walk(from, to)?.and_then(|mut walk| walk.next()).transpose()
    }

    /// The distance from every square to `goal`, row by row; `None` for a wall or no path.
    pub fn distances_to(&self, goal: impl Into<Square>) -> Result<Vec<Option<Cost>>> {
        let goal = goal.into();
        self.for_each_square(goal, |square| self.distance(square, goal))
    }

    /// The distance from `source` to every square, row by row; `None` for a wall or no path.
    pub fn distances_from(&self, source: impl Into<Square>) -> Result<Vec<Option<Cost>>> {
        let source = source.into();
        self.for_each_square(source, |square| self.distance(source, square))
    }

    /// The first move from every square towards `goal`, row by row; `None` where there is none.
    pub fn next_moves_to(&self, goal: impl Into<Square>) -> Result<Vec<Option<Step<'_>>>> {
        let goal = goal.into();
        self.for_each_square(goal, |square| self.next_move(square, goal))
    }

    /// The piece whose moves these are.
    #[inline]
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// Whether the table was built from exactly these rules, by their fingerprint.
    pub fn is_for(&self, rules: &Rules) -> bool {
        self.header.fingerprint == header::fingerprint(rules)
    }

    /// The table's sizes and counts.
    pub fn info(&self) -> Info {
        Info {
            board_name: self.header.rules.board_name.clone(),
            rows: self.shape.rows,
            cols: self.shape.cols,
            wrap: self.shape.wrap,
            has_terrain: self.header.rules.has_terrain,
            squares: self.header.nodes,
            components: self.header.components,
            stored_pairs: self.header.pairs,
            bytes: (*self.bytes).as_ref().len() as u64,
            format_version: VERSION,
            fingerprint: self.header.fingerprint,
        }
    }

    /// The rules that the table was built from. This reads the whole board.
    pub fn rules(&self) -> Result<Rules> {
        let [tiles_at, entries_at, end] = self.header.sections().map(|at| at as usize);
        let bytes = self.board_sections()?;
        let mut board = Board::open(self.shape.rows, self.shape.cols)?.named(&self.header.rules.board_name);
        let walls = bytes[..tiles_at].as_chunks().0.iter().map(|&node| u32::from_le_bytes(node) == NONE);
        if walls.clone().any(|wall| wall) {
            board.walls = walls.collect();
        }
        board.entries =
            bytes[entries_at..end].as_chunks().0.iter().copied().map(i64::from_le_bytes).collect();
        board.entry_unit = self.entry_unit;
        let rules = Rules::new(board, self.piece.clone()).with_wrap(self.shape.wrap);
        if header::fingerprint(&rules) != self.header.fingerprint {
            return Err(Error::damaged("its rules do not match their fingerprint"));
        }
        Ok(rules)
    }

    fn for_each_square<T>(
        &self,
        fixed: Square,
        ask: impl Fn(Square) -> Result<Option<T>>,
    ) -> Result<Vec<Option<T>>> {
        let blocks = self.blocks();
        self.node(&blocks, fixed)?;
        let is_wall = |square| Ok::<_, Error>(blocks.u32(4 * self.shape.index(square))? == NONE);
        self.shape.squares().map(|square| if is_wall(square)? { Ok(None) } else { ask(square) }).collect()
    }

    #[inline(always)]
    pub(super) fn blocks(&self) -> Blocks<'_> {
        let bytes = (*self.bytes).as_ref();
        let part = |range| bytes.get(range).unwrap_or_default();
        let (body, checksums) = (part(self.body.start..self.body.end), part(self.body.end..bytes.len()));
        Blocks { body, checksums, checked: &self.checked }
    }

    pub(crate) fn board_sections(&self) -> Result<&[u8]> {
        Ok(self.blocks().slice(0, self.header.sections()[2])?)
    }

    #[inline(always)]
    pub(super) fn node(&self, blocks: &Blocks<'_>, square: Square) -> Result<Node> {
        self.shape.check(square)?;
        match blocks.u32(4 * self.shape.index(square))? {
            NONE => Err(Error::Wall { row: square.row, col: square.col }),
            node => Ok(node),
        }
    }

    /// Where the answer for two squares is; `None` if no tile joins them.
    #[inline(always)]
    pub(super) fn pair<'a>(&self, blocks: Blocks<'a>, from: Square, to: Square) -> Result<Option<Pair<'a>>> {
        let (start, goal) = (self.node(&blocks, from)?, self.node(&blocks, to)?);
        let index = blocks.u32(self.tiles_by_square_at + 4 * self.shape.index(to))?;
        if index == NONE {
            return Ok(None);
        }
        let tile = self.tile_unchecked(blocks, index)?;
        let lane = tile.lane_of(goal)?;
        Ok(tile.place_of(start).map(|place| Pair { tile, lane, place }))
    }

    pub(super) fn level(&self, from: Square, to: Square) -> Result<Option<Level>> {
        match self.pair(self.blocks(), from, to)? {
            Some(Pair { tile, lane, place }) => Ok(tile.level(place, lane)?),
            None => Ok((from == to).then_some(0)),
        }
    }

    #[inline(always)]
    fn warm_distance(&self, from: Square, to: Square) -> Option<Cost> {
        let (body, shape) = ((*self.bytes).as_ref().get(self.body.start..)?, self.shape);
        let place = |square| shape.contains(square).then(|| shape.index(square) as usize);
        let level = self.warm.level(body, self.tiles_by_square_at as usize / 4, place(from)?, place(to)?)?;
        self.prices.unit.times(self.prices.units(level))
    }

    #[inline(never)]
    fn checked_distance(&self, from: Square, to: Square) -> Result<Option<Cost>> {
        let Some(level) = self.level(from, to)? else { return Ok(None) };
        self.warm.count(self, self.shape.index(to));
        self.prices.distance(level).map(Some)
    }

    /// The directory ends the body, so an index past it is out of bounds.
    #[inline(always)]
    fn tile_unchecked<'a>(&self, blocks: Blocks<'a>, index: u32) -> Result<StoredTile<'a>, Damage> {
        let bytes = blocks.array(self.directory_at + u64::from(index) * ENTRY_BYTES as u64)?;
        Ok(StoredTile { blocks, entry: Entry::from_bytes(bytes).ok_or(Damage::Tile)? })
    }

    /// A tile that is safe to loop over.
    pub(crate) fn tile(&self, index: u32) -> Result<StoredTile<'_>> {
        let tile = self.tile_unchecked(self.blocks(), index)?;
        tile.check_counts(self.header.nodes)?;
        Ok(tile)
    }

    /// Each node's square.
    pub(crate) fn squares_by_node(&self) -> Result<Vec<Square>> {
        let (blocks, mut squares) = (self.blocks(), vec![None; self.header.nodes as usize]);
        for square in self.shape.squares() {
            let node = blocks.u32(4 * self.shape.index(square))?;
            if node != NONE && squares.get_mut(node as usize).ok_or(Damage::Id)?.replace(square).is_some() {
                return Err(Damage::Id.into());
            }
        }
        Ok(squares.into_iter().collect::<Option<_>>().ok_or(Damage::Id)?)
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Table").field("piece", &self.piece.name()).field("info", &self.info()).finish()
    }
}
