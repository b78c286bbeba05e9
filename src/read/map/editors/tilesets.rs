//! A Tiled map's tilesets, which are in the map or in files beside it.

use std::path::Path;

use super::beside;
use super::element::Element;
use crate::error::Result;

/// Each with the global id of its first tile.
pub(super) struct Tilesets(Vec<(u32, Element)>);

impl Tilesets {
    /// The first id and the name of each, with no other file read.
    pub fn names(map: &Element) -> Result<Vec<(u32, String)>> {
        let name = |tileset: &Element| {
            let file = Path::new(tileset.text("source")).file_stem();
            file.map_or(tileset.text("name").into(), |stem| stem.to_string_lossy().into())
        };
        map.all("tileset").map(|tileset| Ok((tileset.number("firstgid")?, name(tileset)))).collect()
    }

    pub fn read(map: &Element, path: Option<&Path>) -> Result<Self> {
        let whole = |tileset: &Element| match tileset.text("source") {
            "" => Ok(tileset.clone()),
            source => beside(path, source, Element::parse),
        };
        map.all("tileset")
            .map(|tileset| Ok((tileset.number("firstgid")?, whole(tileset)?)))
            .collect::<Result<_>>()
            .map(Self)
    }

    /// The tileset that a global id is of.
    pub fn of(&self, id: u32) -> Option<&Element> {
        self.0
            .iter()
            .filter(|(first, _)| *first <= id)
            .max_by_key(|(first, _)| first)
            .map(|(_, tileset)| tileset)
    }

    /// Each tile's global id, its class and the properties that are true of it; and then those that are not.
    pub fn words(&self) -> Result<Vec<(i64, [Vec<String>; 2])>> {
        let of_tile = |first: u32, tile: &Element| {
            let classes = ["type", "class"].map(|key| (tile.text(key), true));
            let properties = tile.child("properties").unwrap_or(tile).all("property");
            let properties = properties
                .map(|property| (property.text("name"), matches!(property.text("value"), "true" | "1")));
            let all = classes.into_iter().chain(properties).filter(|(word, _)| !word.is_empty());
            let those = |wanted| {
                all.clone().filter(|&(_, is_true)| is_true == wanted).map(|(word, _)| word.into()).collect()
            };
            Ok((i64::from(first) + i64::from(tile.number::<u32>("id")?), [those(true), those(false)]))
        };
        self.0
            .iter()
            .flat_map(|(first, tileset)| tileset.all("tile").map(|tile| of_tile(*first, tile)))
            .collect()
    }
}
