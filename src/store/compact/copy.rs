//! Reading a shard's part back, to join it with the others.

use bytemuck::cast_slice;
use hashbrown::HashMap;

use super::{Entry, Hubs, ONE_CHUNK};
use crate::format::compact::for_each_entry;
use crate::format::{Damage, TableFile};
use crate::graph::UNREACHABLE;
use crate::limits::MAX_LEVEL;

impl Hubs<'_> {
    /// Adds the tiles of a part that has been verified, and has these regions and sets.
    pub fn copy(&self, part: &TableFile) -> Result<(), Damage> {
        let (reader, source) =
            (part.hubs().filter(|reader| reader.sets().len() == self.sets.len()), part.body.checked()?);
        let reader = reader.ok_or(Damage::Header)?;
        // The ids of the chunks that have been met, by their places in the part.
        let mut known = HashMap::new();
        for (index, &set) in reader.sets().iter().enumerate() {
            let mut tiles: HashMap<u32, Vec<Entry>> = HashMap::new();
            let (mut next, mut list) = (0.., Vec::new());
            for_each_entry(
                self.regions,
                |tile| part.contents.holds(tile),
                |block, tile, _| {
                    let entry = reader.entry_at(source, set, next.next().unwrap_or_default())?;
                    let mut has_path = false;
                    list.clear();
                    for class in 0..=entry.shape.last_class {
                        let at = reader.chunk_at(source, &entry, class)?;
                        let chunk = reader.chunk(source, at)?;
                        has_path |= chunk.has_path();
                        list.push(*known.entry(at).or_insert_with(|| self.chunks.intern_one(chunk.bytes())));
                    }
                    let cells =
                        reader.front.block(source, block)?.len() * reader.cells_of_a_site(set) as usize;
                    (entry.base.unsigned_abs() <= MAX_LEVEL as u64).then_some(()).ok_or(Damage::Id)?;
                    tiles.entry(tile).or_default().push(Entry {
                        base: if has_path { entry.base } else { UNREACHABLE },
                        shape: self.shapes.intern_one(entry.shape.bytes(source, cells)?),
                        list: if let [only] = list[..] {
                            ONE_CHUNK | only
                        } else {
                            self.lists.intern_one(cast_slice(&list))
                        },
                    });
                    Ok(())
                },
            )?;
            tiles.into_iter().for_each(|(tile, entries)| self.put(index, tile, entries.into()));
        }
        Ok(())
    }
}
