//! Maps of the Tiled editor, as XML or JSON. A square's symbol is its tile's global id less 1.

use std::io::Read;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};
use hashbrown::HashMap;

use super::element::Element;
use super::objects::Screen;
use super::tilesets::Tilesets;
use super::{Level, beside, chosen, name_symbol, overlaid, refusal};
use crate::error::{Result, excerpt};
use crate::read::column_names::listed;
use crate::read::map::floors::Sheet;
use crate::read::map::symbols::{Defaults, Symbols};
use crate::read::{Legend, Loader};
use crate::rules::Hex;
use crate::rules::board::check_size;
use crate::sort::Sort;

/// The rest of an id flips and rotates the tile.
const ID_BITS: u32 = (1 << 28) - 1;

/// A layer of tiles or of objects, and how many pixels right and down it is drawn.
struct Layer<'a> {
    element: &'a Element,
    offset: [f64; 2],
}

/// The tilesets, templates and pictures that a map names.
pub(in crate::read::map) fn files(text: &str) -> Result<Vec<String>> {
    let (mut names, mut open) = (Vec::new(), vec![Element::parse(text)?]);
    while let Some(mut element) = open.pop() {
        names.extend(["source", "template"].into_iter().filter_map(|key| element.attributes.remove(key)));
        open.extend(element.children);
    }
    names.order_unstable();
    names.dedup();
    Ok(names)
}

pub(in crate::read::map) fn read(
    text: &str,
    path: Option<&Path>,
    legend: &Legend,
    loader: &mut Loader,
) -> Result<Sheet> {
    let (map, mut layers) = (Element::parse(text)?, Vec::new());
    gather(&map, [0.0; 2], &mut layers)?;
    layers.order_by_key(|layer| !layer.has_tiles());
    let (names, of_tiles) = (
        Vec::from_iter(layers.iter().map(|layer| layer.element.text("name").into())),
        layers.partition_point(Layer::has_tiles),
    );
    let chosen = chosen(&names, of_tiles, loader, |name, given| name == given)?;
    let screen = screen(&map, &layers[..of_tiles])?;
    if loader.layers.is_empty() && names.len() > 1 {
        loader
            .notes
            .push(format!("skipped the layers of objects {}", listed(names[1..].iter().map(String::as_str))));
    }
    if is_infinite(&map) {
        let [row, col] = screen.corner;
        loader.notes.push(format!(
            "cropped the infinite map to its chunks, so square 0,0 is the editor's x {col}, y {row}"
        ));
    }

    // Other files are read only if they can matter.
    let has_tile_objects = chosen
        .iter()
        .flat_map(|&at| layers[at].element.all("object"))
        .any(|object| object.attributes.contains_key("gid"));
    let has_words =
        legend.unused(std::iter::empty()).iter().any(|word| word.starts_with(char::is_alphabetic));
    let tilesets = (has_words || has_tile_objects).then(|| Tilesets::read(&map, path)).transpose()?;
    let words = tilesets.as_ref().map(Tilesets::words).transpose()?.unwrap_or_default();
    let (mut sheets, mut covered) = (Vec::new(), Vec::new());
    for layer in chosen.into_iter().map(|at| &layers[at]) {
        if layer.has_tiles() {
            let mut symbols = layer.symbols(&screen)?;
            words.iter().for_each(|(id, [words, _])| {
                name_symbol(&mut symbols, (id - 1).to_string(), words, legend, &mut loader.rounding)
            });
            sheets.push(symbols.board(Defaults::Tiles, legend, &mut loader.rounding, &mut loader.notes)?);
        } else if map.text("orientation") == "oblique" || screen.tile.contains(&0.0) {
            return Err(refusal(
                "objects are read on an orthogonal, isometric or hexagonal map with a size of tile; choose a layer of tiles",
            ));
        } else {
            covered.resize(screen.size.0 as usize * screen.size.1 as usize, false);
            let skipped = layer.cover(&screen, (tilesets.as_ref(), path), &mut covered)?;
            loader.notes.extend(
                (skipped > 0).then(|| format!("skipped {skipped} of the objects, as points or text")),
            );
        }
    }
    let words = words.into_iter().flat_map(|(_, words)| words.concat()).collect();
    let mut sheet = overlaid(
        sheets,
        screen.size,
        &covered,
        Level { words, tilesets: Tilesets::names(&map)?, corner: screen.corner },
    )?;
    sheet.board.hex = screen.hex.map(|hex| {
        let is_first_pushed = hex.pushes(screen.corner[usize::from(!hex.pushes_rows())] as u32);
        layout(hex.pushes_rows(), is_first_pushed)
    });
    Ok(sheet)
}

fn layout(pushes_rows: bool, pushes_even: bool) -> Hex {
    [[Hex::OddQ, Hex::EvenQ], [Hex::OddR, Hex::EvenR]][usize::from(pushes_rows)][usize::from(pushes_even)]
}

fn is_infinite(map: &Element) -> bool {
    matches!(map.text("infinite"), "1" | "true")
}

/// Adds the layers under an element, in groups or not.
fn gather<'a>(parent: &'a Element, offset: [f64; 2], layers: &mut Vec<Layer<'a>>) -> Result<()> {
    for element in &parent.children {
        let offset =
            [offset[0] + element.number::<f64>("offsetx")?, offset[1] + element.number::<f64>("offsety")?];
        match &*element.tag {
            "group" => gather(element, offset, layers)?,
            "layer" | "objectgroup" => layers.push(Layer { element, offset }),
            _ => {}
        }
    }
    Ok(())
}

/// It refuses what is no rectangle of squares or hexagons, and too large a board before any of it is unpacked.
fn screen(map: &Element, tile_layers: &[Layer<'_>]) -> Result<Screen> {
    let hex = match map.text("orientation") {
        "orthogonal" | "isometric" | "oblique" => None,
        "hexagonal" => Some(layout(map.text("staggeraxis") != "x", map.text("staggerindex") == "even")),
        other => {
            let kind = if other == "staggered" {
                "isometric-staggered".into()
            } else {
                format!("{:?}", excerpt(other))
            };
            return Err(refusal(format!(
                "this Tiled map is {kind}, so its rows and columns are not its neighbours; save an orthogonal, isometric or hexagonal one"
            )));
        }
    };
    let parts = Vec::from_iter(tile_layers.iter().flat_map(Layer::parts));
    let areas = if parts.is_empty() && !is_infinite(map) { vec![map] } else { parts };
    let areas: Vec<[i64; 4]> = areas.into_iter().map(area).collect::<Result<_>>()?;
    let corner = [0, 1].map(|axis| areas.iter().map(|area| area[axis]).min().unwrap_or(0));
    let [rows, cols] = [0, 1]
        .map(|axis| areas.iter().map(|area| area[axis] + area[axis + 2] - corner[axis]).max().unwrap_or(0));
    let size = (rows.try_into().unwrap_or(u32::MAX), cols.try_into().unwrap_or(u32::MAX));
    if areas.is_empty() {
        return Err(refusal(
            "this infinite map has no tiles to give it a size; clear Infinite in its properties, and save it again",
        ));
    }
    check_size(size.0, size.1)?;
    let (tile, hex_side) =
        ([map.number("tilewidth")?, map.number("tileheight")?], map.number("hexsidelength")?);
    Ok(Screen { is_isometric: map.text("orientation") == "isometric", hex, tile, hex_side, corner, size })
}

/// The first row and column of a map, a layer or a chunk, and how many it has of each.
fn area(part: &Element) -> Result<[i64; 4]> {
    let place = |key| if part.tag == "chunk" { part.number::<i32>(key).map(i64::from) } else { Ok(0) };
    Ok([place("y")?, place("x")?, part.number::<u32>("height")?.into(), part.number::<u32>("width")?.into()])
}

impl<'a> Layer<'a> {
    fn has_tiles(&self) -> bool {
        self.element.tag == "layer"
    }

    /// What says how its tiles are encoded.
    fn data(&self) -> &'a Element {
        self.element.child("data").unwrap_or(self.element)
    }

    /// Its chunks, or else itself. An empty layer of an infinite map has none.
    fn parts(&self) -> impl Iterator<Item = &'a Element> + use<'a> {
        self.data().all("chunk").chain((!self.data().data.trim().is_empty()).then_some(self.element))
    }

    /// Each square has the tile that is drawn over its centre.
    fn symbols(&self, screen: &Screen) -> Result<Symbols> {
        let (rows, cols) = (i64::from(screen.size.0), i64::from(screen.size.1));
        if self.offset != [0.0; 2]
            && (screen.is_isometric || screen.hex.is_some() || screen.tile.contains(&0.0))
        {
            return Err(refusal(format!(
                "the layer {:?} has an offset, which moves it off the map's squares; set that to 0",
                excerpt(self.element.text("name"))
            )));
        }
        let shift = [1, 0].map(|axis| {
            if self.offset[axis] == 0.0 {
                0
            } else {
                (self.offset[axis] / screen.tile[axis] - 0.5).ceil() as i32
            }
        });
        let (mut ids, mut unpacked) = (vec![0; (rows * cols) as usize], 0);
        for part in self.parts() {
            let [top, left, height, width] = area(part)?;
            unpacked += height * width;
            if unpacked > rows * cols {
                return Err(self.element.damage("its chunks overlap"));
            }
            let own = self.ids(
                if part.tag == "chunk" { &part.data } else { &self.data().data },
                (height * width) as usize,
            )?;
            if own.len() as i64 != height * width {
                return Err(self.element.damage(format!("it has not {height} x {width} tiles")));
            }
            for (at, id) in (0..).zip(own) {
                let (row, col) = (
                    top + at / width + i64::from(shift[0]) - screen.corner[0],
                    left + at % width + i64::from(shift[1]) - screen.corner[1],
                );
                if (0..rows).contains(&row) && (0..cols).contains(&col) {
                    ids[(row * cols + col) as usize] = id & ID_BITS;
                }
            }
        }
        let mut symbols = Symbols::new(rows as usize, cols as usize)?;
        ids.iter().for_each(|&id| symbols.push(itoa::Buffer::new().format(i64::from(id) - 1), || (0, 0)));
        Ok(symbols)
    }

    /// It stops at one more than `count`.
    fn ids(&self, data: &str, count: usize) -> Result<Vec<u32>> {
        let layer = self.element;
        if self.data().text("encoding") != "base64" {
            let cells = data.split(',').map(str::trim).filter(|cell| !cell.is_empty()).take(count + 1);
            return cells
                .map(|cell| cell.parse().map_err(|_| layer.damage(format!("{:?} is no tile", excerpt(cell)))))
                .collect();
        }
        let packed = BASE64_STANDARD
            .decode(String::from_iter(data.split_whitespace()))
            .map_err(|error| layer.damage(error))?;
        let source: Box<dyn Read> = match self.data().text("compression") {
            "" => Box::new(&*packed),
            "zlib" => Box::new(ZlibDecoder::new(&*packed)),
            "gzip" => Box::new(GzDecoder::new(&*packed)),
            other => {
                return Err(refusal(format!(
                    "layers packed with {:?} are not read; in the map's properties, choose CSV, zlib or gzip",
                    excerpt(other)
                )));
            }
        };
        let mut bytes = Vec::new();
        source.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(|error| layer.damage(error))?;
        Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
    }

    /// Marks the squares under its objects. Returns how many of those can cover none.
    fn cover(
        &self,
        screen: &Screen,
        (tilesets, path): (Option<&Tilesets>, Option<&Path>),
        covered: &mut [bool],
    ) -> Result<usize> {
        let (mut templates, mut tests, mut skipped) = (HashMap::new(), 0, 0);
        for own in self.element.all("object") {
            let name = own.text("template");
            if !name.is_empty() && !templates.contains_key(name) {
                templates.insert(
                    name,
                    beside(path, name, Element::parse)?.child("object").cloned().unwrap_or_default(),
                );
            }
            // What an object says itself overrules its template.
            let mut object: Element = templates.get(name).cloned().unwrap_or_default();
            object.attributes.extend(own.attributes.clone());
            object.children.splice(..0, own.children.iter().cloned());
            let id = own.number::<u32>("gid")? & ID_BITS;
            let aligned = tilesets
                .and_then(|tilesets| tilesets.of(id))
                .map_or("", |tileset| tileset.text("objectalignment"));
            skipped += usize::from(!screen.cover(&object, (self.offset, aligned), covered, &mut tests)?);
        }
        Ok(skipped)
    }
}
