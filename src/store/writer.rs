//! Writing a table as a stream. Entries go out at once, and fragments when their dictionary is full.

use std::io::{self, Seek, Write};
use std::sync::Arc;

use super::batch::Batch;
use super::container::ContainerWriter;
use super::dictionary::Dictionary;
use super::encode::Encoder;
use super::front::Front;
use super::interner::{CurrentInterner, Interner};
use super::interning::{InternScratch, InternedTile};
use crate::format::stored_rules::{describe, encode};
use crate::format::v2::directory::{Entries, TILE_BYTES, TileRecord};
use crate::format::v2::header::{FrontLayout, Header};
use crate::format::{Contents, NEWEST_VERSION};
use crate::limits::MAX_BLOCK_NODES;
use crate::tuning::Tuning;

pub(crate) struct Writer<W> {
    pub(super) file: ContainerWriter<W>,
    header: Vec<u8>,
    current: CurrentInterner,
    dictionary_bytes: usize,
    /// The last interner, while tiles on their way here still refer to it.
    written: Option<Arc<Interner>>,
    /// For levels, and for parents.
    dictionaries: [Dictionary; 2],
    tiles: Vec<TileRecord>,
    /// How many of the tiles have their dictionaries written, and the bytes of those.
    settled_tiles: usize,
    settled_bytes: u64,
    entries: Vec<u8>,
}

impl<W: Write + Seek> Writer<W> {
    pub fn new(sink: W, contents: &Contents, front: &Front, tuning: Tuning) -> io::Result<Self> {
        let header = header_bytes(contents, &front.layout);
        let mut file = ContainerWriter::new(sink, &header)?;
        file.write(&front.bytes)?;
        let (current, written, dictionaries, tiles, entries) = Default::default();
        Ok(Self {
            file,
            header,
            current,
            dictionary_bytes: tuning.dictionary_bytes,
            written,
            dictionaries,
            tiles,
            settled_tiles: 0,
            settled_bytes: 0,
            entries,
        })
    }

    pub fn encoder(&self) -> Encoder {
        Encoder::new(self.current.clone())
    }

    /// Writes a batch, and empties it.
    pub fn write(&mut self, batch: &mut Batch) -> io::Result<()> {
        batch.take().iter_mut().try_for_each(|tile| self.write_tile(tile))
    }

    fn write_tile(&mut self, tile: &mut InternedTile) -> io::Result<()> {
        if let Some(old) = tile.interner.take().filter(|its| its.generation != self.current.get().generation)
        {
            InternScratch::default().intern(&tile.fragments(&old), self.current.get(), tile);
            tile.interner = None;
        }
        let mut record =
            TileRecord { blocks: tile.blocks.clone(), baseline: tile.baseline, ..TileRecord::default() };
        self.entries.clear();
        for ((dictionary, layer), entries) in
            self.dictionaries.iter_mut().zip(&tile.layers).zip(&mut record.entries)
        {
            let at = self.file.position() + self.entries.len() as u64;
            *entries = Entries { at, widths: dictionary.add(layer, &mut self.entries)? };
        }
        self.file.write(&self.entries)?;
        self.tiles.push(record);
        if self.dictionaries.iter().map(Dictionary::memory).sum::<usize>() >= self.dictionary_bytes {
            let full = self.current.renew();
            self.write_dictionaries(&full)?;
            self.written = Some(full);
        }
        if let Some(spare) = self.written.take_if(|its| Arc::strong_count(its) == 1).and_then(Arc::into_inner)
        {
            self.current.get().move_into(spare);
        }
        Ok(())
    }

    /// The length that the body would have if it ended here, and how much of that is fragments.
    pub fn sizes(&self) -> (u64, u64) {
        let waiting: u64 = self.dictionaries.iter().map(|dictionary| dictionary.pools(0).1).sum();
        (
            self.file.position() + waiting + (self.tiles.len() * TILE_BYTES) as u64,
            self.settled_bytes + waiting,
        )
    }

    /// Returns the sink and the length of the file.
    pub fn finish(mut self) -> io::Result<(W, u64)> {
        self.write_dictionaries(&self.current.get())?;
        // A walk takes each shape of parents to be as long as the longest can be.
        self.file.write(&[0; MAX_BLOCK_NODES])?;
        self.file.align()?;
        self.file.write(&self.tiles.iter().flat_map(TileRecord::to_bytes).collect::<Vec<u8>>())?;
        self.file.finish(NEWEST_VERSION, &self.header)
    }

    fn write_dictionaries(&mut self, interner: &Interner) -> io::Result<()> {
        let start = self.file.position();
        let mut record = Vec::new();
        for (dictionary, stripes) in self.dictionaries.iter_mut().zip(&interner.layers) {
            let pools = dictionary.drain(self.file.position(), stripes, |bytes| self.file.write(bytes))?;
            record.extend(pools.to_bytes());
        }
        let at = self.file.position();
        self.tiles[self.settled_tiles..].iter_mut().for_each(|tile| tile.dictionary_at = at);
        self.settled_tiles = self.tiles.len();
        self.settled_bytes += at - start;
        self.file.write(&record)
    }
}

pub(super) fn header_bytes(contents: &Contents, layout: &FrontLayout) -> Vec<u8> {
    let Contents { fingerprint, scale, sites, components, pairs, tiles, .. } = *contents;
    let (kind, description) = describe(&contents.outline);
    encode(&Header {
        kind: kind.into(),
        description,
        fingerprint,
        unit: scale.unit.to_fraction(),
        tie_scale: scale.tie_scale,
        sites,
        components,
        pairs,
        tiles,
        layout: layout.clone(),
        part: contents.part.clone(),
    })
}
