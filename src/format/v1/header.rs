//! The fixed prefix and the bincode header. No other module touches bincode.

use bincode::config::{self, Config};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::entry::ENTRY_BYTES;
use crate::error::{Error, Result};
use crate::format::blocks::BLOCK_BYTES;
use crate::rules::{Board, Corners, Cost, Move, Piece, Rules, Shape, Wrap};

const MAGIC: [u8; 8] = *b"\x89TWK\r\n\x1a\n";
pub(crate) const VERSION: u32 = 1;
const PREFIX_BYTES: usize = 28;
const MAX_HEADER_BYTES: usize = 1 << 20;

/// In place of a node, for a wall; in place of a tile, for a square that no move touches.
pub(crate) const NONE: u32 = u32::MAX;

// A code is a place in one of these lists.
const CORNERS: [Corners; 3] = [Corners::Never, Corners::OneSide, Corners::Always];
const WRAPS: [Wrap; 4] = [Wrap::None, Wrap::Horizontal, Wrap::Vertical, Wrap::Both];

/// These structs are the format: they keep their fields whatever becomes of the public types.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) rules: StoredRules,
    pub fingerprint: u64,
    pub tie_scale: i64,
    pub nodes: u32,
    pub components: u32,
    /// The sum of the squares of the components' sizes.
    pub pairs: u64,
    pub tiles: u32,
    pub part: Option<Part>,
}

/// Marks a file that holds one shard's tiles: every `count`-th, from tile `index - 1`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Part {
    pub index: u32,
    pub count: u32,
    /// The command that made it, less its `--shard`.
    pub command: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredRules {
    rows: u32,
    cols: u32,
    wrap: u8,
    corners: u8,
    pub has_terrain: bool,
    entry_unit: (i64, u64),
    pub board_name: String,
    piece_name: String,
    moves: Vec<StoredMove>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct StoredMove {
    name: String,
    offset: (i32, i32),
    cost: (i64, u64),
    slides: bool,
    blockers: Vec<(i32, i32)>,
}

fn bincode_config() -> impl Config {
    config::standard().with_fixed_int_encoding().with_limit::<MAX_HEADER_BYTES>()
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    // Encoding plain structs into memory has no way to fail.
    bincode::serde::encode_to_vec(value, bincode_config()).unwrap_or_default()
}

/// Differs, short of a one in 2^64 chance, whenever the rules or the board do.
pub(crate) fn fingerprint(rules: &Rules) -> u64 {
    let mut hasher = Xxh3::new();
    hasher.update(&encode(&StoredRules::new(rules)));
    hasher.update(bytemuck::cast_slice(&rules.board().walls));
    rules.board().entries.iter().for_each(|entry| hasher.update(&entry.to_le_bytes()));
    hasher.digest()
}

impl StoredRules {
    fn new(rules: &Rules) -> Self {
        let (board, piece) = (rules.board(), rules.piece());
        let stored = |each: &Move| StoredMove {
            name: each.name.clone(),
            offset: each.offset,
            cost: each.cost.to_fraction(),
            slides: each.slides,
            blockers: each.blockers.clone(),
        };
        Self {
            rows: board.rows,
            cols: board.cols,
            wrap: WRAPS.iter().take_while(|&&wrap| wrap != rules.wrap()).count() as u8,
            corners: CORNERS.iter().take_while(|&&corners| corners != piece.corners()).count() as u8,
            has_terrain: !board.entries.is_empty(),
            entry_unit: board.entry_unit.to_fraction(),
            board_name: board.name.clone(),
            piece_name: piece.name().into(),
            moves: piece.moves().iter().map(stored).collect(),
        }
    }

    /// The shape, piece and entry unit, if they are possible ones.
    pub fn parts(&self) -> Option<(Shape, Piece, Cost)> {
        let restored = |stored: &StoredMove| {
            let StoredMove { name, offset, cost, slides, blockers } = stored.clone();
            Some(Move { name, offset, cost: Cost::fraction(cost.0, cost.1)?, slides, blockers })
        };
        let moves: Vec<Move> = self.moves.iter().map(restored).collect::<Option<_>>()?;
        let piece =
            Piece::new(&self.piece_name, moves).ok()?.with_corners(*CORNERS.get(usize::from(self.corners))?);
        Board::open(self.rows, self.cols).ok()?;
        let shape = Shape { rows: self.rows, cols: self.cols, wrap: *WRAPS.get(usize::from(self.wrap))? };
        let entry_unit =
            Cost::fraction(self.entry_unit.0, self.entry_unit.1).filter(|&unit| unit > Cost::ZERO)?;
        Some((shape, piece, entry_unit))
    }
}

/// Where the body lies in the file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    pub start: usize,
    pub end: usize,
}

impl Header {
    /// A header with its counts still at zero.
    pub fn new(rules: &Rules, tie_scale: i64) -> Self {
        let (rules, fingerprint) = (StoredRules::new(rules), fingerprint(rules));
        Self { rules, fingerprint, tie_scale, nodes: 0, components: 0, pairs: 0, tiles: 0, part: None }
    }

    /// Where the body's first sections start: tiles by square, entry costs, and the tiles' bytes.
    #[inline]
    pub(crate) fn sections(&self) -> [u64; 3] {
        let area = u64::from(self.rules.rows) * u64::from(self.rules.cols);
        [4 * area, 8 * area, if self.rules.has_terrain { 16 * area } else { 8 * area }]
    }

    /// The length of the file up to its first tile.
    pub fn bytes_before_tiles(&self) -> u64 {
        self.to_bytes(0).len() as u64 + self.sections()[2]
    }

    /// The tiles in this file's directory.
    pub fn stored_tiles(&self) -> u32 {
        match &self.part {
            Some(part) => self.tiles.saturating_sub(part.index - 1).div_ceil(part.count),
            None => self.tiles,
        }
    }

    /// The prefix and the header, padded so that the body starts on a cache line.
    pub(crate) fn to_bytes(&self, body_bytes: u64) -> Vec<u8> {
        let mut bytes = [&[0; PREFIX_BYTES], &*encode(self)].concat();
        bytes.resize(bytes.len().next_multiple_of(ENTRY_BYTES), 0);
        let header_bytes = (bytes.len() - PREFIX_BYTES) as u32;
        let prefix =
            [&MAGIC[..], &VERSION.to_le_bytes(), &header_bytes.to_le_bytes(), &body_bytes.to_le_bytes()];
        bytes[..24].copy_from_slice(&prefix.concat());
        let checksum = checksum(&bytes);
        bytes[24..PREFIX_BYTES].copy_from_slice(&checksum.to_le_bytes());
        bytes
    }

    /// Reads the header of a whole file, and checks that the file is exactly as long as it says.
    pub(crate) fn from_file(file: &[u8]) -> Result<(Self, Extent)> {
        if !file.starts_with(&MAGIC) {
            return Err(Error::NotATable);
        }
        let cut_short = || Error::damaged("it ends inside its header");
        let prefix = file.first_chunk::<PREFIX_BYTES>().ok_or_else(cut_short)?;
        let u32_at = |at: usize| u32::from_le_bytes(std::array::from_fn(|index| prefix[at + index]));
        if u32_at(8) > VERSION {
            return Err(Error::NewerFormat { found: u32_at(8), known: VERSION });
        }
        let start = PREFIX_BYTES + (u32_at(12) as usize).min(MAX_HEADER_BYTES);
        let head = file.get(..start).ok_or_else(cut_short)?;
        if checksum(head) != u32_at(24) {
            return Err(Error::damaged("its header does not match its checksum"));
        }
        let body = u128::from(u32_at(16)) | u128::from(u32_at(20)) << 32;
        let expected = start as u128 + body + 4 * body.div_ceil(BLOCK_BYTES as u128);
        if expected != file.len() as u128 {
            return Err(Error::damaged(format!("it is {} bytes long, and should be {expected}", file.len())));
        }
        let decoded = bincode::serde::decode_from_slice::<Self, _>(&head[PREFIX_BYTES..], bincode_config());
        match decoded {
            Ok((header, _)) if u32_at(8) == VERSION && header.is_possible(body as u64) => {
                Ok((header, Extent { start, end: start + body as usize }))
            }
            _ => Err(impossible()),
        }
    }

    fn is_possible(&self, body_bytes: u64) -> bool {
        let (area, nodes) = (u64::from(self.rules.rows) * u64::from(self.rules.cols), u64::from(self.nodes));
        let shards = crate::limits::SHARDS.most as u32;
        area <= crate::limits::SQUARES.most
            && nodes <= area
            && self.components.max(self.tiles) <= self.nodes
            && self.pairs <= nodes * nodes
            && self.tie_scale >= 1
            && self
                .part
                .as_ref()
                .is_none_or(|part| (1..=part.count).contains(&part.index) && part.count <= shards)
            && body_bytes.is_multiple_of(ENTRY_BYTES as u64)
            && self.sections()[2] + u64::from(self.stored_tiles()) * ENTRY_BYTES as u64 <= body_bytes
    }
}

pub(crate) fn impossible() -> Error {
    Error::damaged("its header describes no possible table")
}

/// Covers the prefix and header, less the checksum's own four bytes.
fn checksum(head: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&head[..24]);
    hasher.update(&head[PREFIX_BYTES..]);
    hasher.finalize()
}
