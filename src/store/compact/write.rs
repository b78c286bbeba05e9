//! Placing the fragments in order of first use, and writing the file.

use std::convert::Infallible;
use std::io::{self, Seek, Write};

use super::records::{Extent, section};
use super::{Entry, Hubs, ONE_CHUNK};
use crate::format::compact::for_each_entry;
use crate::format::compact::fragments::SPARE_BYTES;
use crate::format::{Contents, NEWEST_VERSION, Section};
use crate::graph::UNREACHABLE;
use crate::store::Front;
use crate::store::container::ContainerWriter;
use crate::store::interner::Held;
use crate::store::writer::header_bytes;

/// Fragments are gathered into writes of about this many bytes, which stay in the cache.
const WRITE_BYTES: usize = 256 << 10;
const UNPLACED: i64 = -1;

/// Where the fragments of one sort lie.
struct Placed<'a> {
    fragments: Held<'a>,
    /// The bytes of one of the items that places count.
    item_bytes: usize,
    /// By id.
    places: Vec<i64>,
    order: Vec<u32>,
    items: i64,
}

impl<'a> Placed<'a> {
    fn new(fragments: Held<'a>, item_bytes: usize) -> Self {
        Self { places: vec![UNPLACED; fragments.ids()], fragments, item_bytes, order: Vec::new(), items: 0 }
    }

    /// Gives a fragment the next place, unless it has one.
    #[inline(always)]
    fn place(&mut self, id: u32) -> i64 {
        let place = &mut self.places[id as usize];
        if *place == UNPLACED {
            *place = self.items;
            self.items += (self.fragments.get(id).len() / self.item_bytes) as i64;
            self.order.push(id);
        }
        *place
    }

    fn write(&self, file: &mut ContainerWriter<impl Write + Seek>) -> io::Result<()> {
        let mut bytes = Vec::new();
        for &id in &self.order {
            bytes.extend_from_slice(self.fragments.get(id));
            if bytes.len() >= WRITE_BYTES {
                file.write(&bytes)?;
                bytes.clear();
            }
        }
        file.write(&bytes)
    }
}

struct Placer<'a> {
    shapes: Placed<'a>,
    lists: Placed<'a>,
    chunks: Placed<'a>,
    /// The place of each chunk of each list so far.
    items: Vec<i64>,
}

impl Placer<'_> {
    /// The places of an entry's shape and of its list.
    #[inline(always)]
    fn place(&mut self, entry: &Entry) -> [i64; 2] {
        let shape = self.shapes.place(entry.shape);
        if entry.list >= ONE_CHUNK {
            return [shape, self.chunks.place(entry.list - ONE_CHUNK)];
        }
        let list = self.lists.place(entry.list);
        if list == self.items.len() as i64 {
            self.items.extend(self.lists.fragments.items(entry.list).map(|chunk| self.chunks.place(chunk)));
        }
        [shape, list]
    }
}

impl Hubs<'_> {
    /// Writes the table, or the part that `contents` names, whose tiles must all be here. Returns the sink and the length.
    pub fn write<W: Write + Seek>(
        &self,
        sink: W,
        contents: &Contents,
        front: &Front,
    ) -> io::Result<(W, u64)> {
        let [shapes, lists, chunks] = [(&self.shapes, 1), (&self.lists, 4), (&self.chunks, 1)]
            .map(|(fragments, item_bytes)| Placed::new(fragments.hold(), item_bytes));
        let mut placer = Placer { shapes, lists, chunks, items: Vec::new() };
        let of_set = |(set, name)| (name, self.entries(set, contents, &mut placer));
        let mut sections =
            Vec::from_iter((0..self.sets.len()).zip([Section::ToHubs, Section::FromHubs]).map(of_set));
        sections.push((Section::Lists, section(placer.items.iter().map(|&chunk| [chunk]))));

        let mut layout = front.layout.clone();
        let lengths = sections.iter().map(|(name, bytes)| (*name, bytes.len() as i64));
        let lengths =
            lengths.chain([(Section::Shapes, placer.shapes.items), (Section::Chunks, placer.chunks.items)]);
        layout.sections.extend(lengths.map(|(name, length)| (name.name().into(), length as u64)));
        let header = header_bytes(contents, &layout);
        let mut file = ContainerWriter::new(sink, &header)?;
        file.write(&front.bytes)?;
        sections.into_iter().try_for_each(|(_, bytes)| file.write(&bytes))?;
        placer.shapes.write(&mut file)?;
        placer.chunks.write(&mut file)?;
        file.write(&[0; SPARE_BYTES])?;
        file.align()?;
        file.finish(NEWEST_VERSION, &header)
    }

    /// The section of one set's entries.
    fn entries(&self, set: usize, contents: &Contents, placer: &mut Placer<'_>) -> Vec<u8> {
        let for_each = |each: &mut dyn FnMut(&Entry)| {
            let Ok(()) = for_each_entry::<Infallible>(
                self.regions,
                |tile| contents.holds(tile),
                |_, tile, block| {
                    self.get(set, tile).into_iter().for_each(|entries| each(&entries[block]));
                    Ok(())
                },
            );
        };
        let mut extent = Extent::new();
        for_each(&mut |entry| {
            (1..).zip(placer.place(entry)).for_each(|(field, place)| extent.widen(field, place));
            if entry.base != UNREACHABLE {
                extent.widen(0, entry.base);
            }
            extent.count_one();
        });
        // An entry with no path gets the highest base, so that its tile is the last to be opened.
        let highest = if extent.least[0] > extent.most[0] { 0 } else { extent.most[0] };
        extent.pack(|put| {
            for_each(&mut |entry| {
                let [shape, list] = placer.place(entry);
                put([entry.base.min(highest), shape, list]);
            });
        })
    }
}
