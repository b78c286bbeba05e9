//! Maps of the Tiled editor, as XML or JSON. A square's symbol is its tile's global id less 1.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::symbols::Symbols;
use crate::error::{Error, Result, excerpt};
use crate::message::{Message, message, option};
use crate::read::column_names::listed;
use crate::read::xml::{attribute, damaged};
use crate::rules::Hex;

/// The rest of an id flips and rotates the tile.
const ID_BITS: u32 = (1 << 28) - 1;

/// A map, a group or a layer, with JSON's keys.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tiled {
    orientation: String,
    infinite: bool,
    staggeraxis: String,
    staggerindex: String,
    name: String,
    width: u32,
    height: u32,
    encoding: String,
    compression: String,
    /// Only a layer of tiles has any.
    #[serde(deserialize_with = "as_text")]
    data: Option<String>,
    layers: Vec<Tiled>,
}

/// JSON's list of numbers is the same as XML's CSV, once its brackets are gone.
fn as_text<'de, D: serde::Deserializer<'de>>(value: D) -> Result<Option<String>, D::Error> {
    let raw = <&RawValue>::deserialize(value)?.get();
    Ok(Some(serde_json::from_str(raw).unwrap_or_else(|_| raw.trim_matches(['[', ']']).into())))
}

fn refusal(problem: impl Into<Message>) -> Error {
    Error::syntax(0, 0, problem)
}

impl Tiled {
    pub fn parse(text: &str) -> Result<Self> {
        match text.trim_start() {
            xml if xml.starts_with('<') => Self::of_xml(xml),
            json => serde_json::from_str(json)
                .map_err(|error| refusal(format!("the Tiled map is damaged ({error}); save it again"))),
        }
    }

    fn of_xml(text: &str) -> Result<Self> {
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        let mut map = Self::default();
        let text_of = |tag: &BytesStart<'_>, name| {
            attribute(tag, name).map(|text| String::from(text.unwrap_or_default()))
        };
        let number = |tag: &BytesStart<'_>, name| {
            text_of(tag, name)?.parse().map_err(|_| damaged(format!("no {name}")))
        };
        let (mut is_in_layer, mut is_in_data) = (false, false);
        loop {
            let data = map.layers.last_mut().and_then(|layer| layer.data.as_mut()).filter(|_| is_in_data);
            match (reader.read_event().map_err(damaged)?, data) {
                (Event::Text(text), Some(data)) => *data += &text.xml10_content(),
                (Event::Start(tag), Some(data)) if tag.local_name().as_ref() == "tile" => {
                    *data += &format!("{},", attribute(&tag, "gid")?.unwrap_or("0".into()));
                }
                (Event::Start(tag), _) => match tag.local_name().as_ref() {
                    "map" => {
                        (map.orientation, map.infinite) =
                            (text_of(&tag, "orientation")?, text_of(&tag, "infinite")? == "1");
                        (map.staggeraxis, map.staggerindex) =
                            (text_of(&tag, "staggeraxis")?, text_of(&tag, "staggerindex")?);
                    }
                    "layer" => {
                        let (name, width, height) =
                            (text_of(&tag, "name")?, number(&tag, "width")?, number(&tag, "height")?);
                        map.layers.push(Self {
                            name,
                            width,
                            height,
                            data: Some(String::new()),
                            ..Self::default()
                        });
                        is_in_layer = true;
                    }
                    "data" if let Some(layer) = map.layers.last_mut().filter(|_| is_in_layer) => {
                        (layer.encoding, layer.compression) =
                            (text_of(&tag, "encoding")?, text_of(&tag, "compression")?);
                        is_in_data = true;
                    }
                    _ => {}
                },
                (Event::End(tag), _) => match tag.local_name().as_ref() {
                    "map" => return Ok(map),
                    "layer" | "data" => (is_in_layer, is_in_data) = (false, false),
                    _ => {}
                },
                (Event::Eof, _) => return Err(damaged("it ends before its <map> does")),
                _ => {}
            }
        }
    }

    /// How its hexagons lie, if it has them. It refuses what is no rectangle of squares or hexagons.
    pub fn hex(&self) -> Result<Option<Hex>> {
        match (&*self.orientation, &*self.staggeraxis, &*self.staggerindex) {
            _ if self.infinite => Err(refusal(
                "this Tiled map is infinite; clear Infinite in its properties, and save it again",
            )),
            ("orthogonal" | "isometric" | "oblique", ..) => Ok(None),
            ("hexagonal", "x", "even") => Ok(Some(Hex::EvenQ)),
            ("hexagonal", "x", _) => Ok(Some(Hex::OddQ)),
            ("hexagonal", _, "even") => Ok(Some(Hex::EvenR)),
            ("hexagonal", ..) => Ok(Some(Hex::OddR)),
            (other, ..) => Err(refusal(format!(
                "this Tiled map is {}, so its rows and columns are not its neighbours; save an orthogonal, isometric or hexagonal one",
                if other == "staggered" {
                    "isometric-staggered".into()
                } else {
                    format!("{:?}", excerpt(other))
                }
            ))),
        }
    }

    /// The layers of tiles under this one, in groups or not.
    fn tile_layers(&self) -> Vec<&Self> {
        self.data.iter().map(|_| self).chain(self.layers.iter().flat_map(Self::tile_layers)).collect()
    }

    /// The symbols of the layer with this name, or of the only one.
    pub fn symbols(&self, name: Option<&str>) -> Result<Symbols> {
        let all = self.tile_layers();
        let names = listed(all.iter().map(|layer| &*layer.name));
        let chosen = Vec::from_iter(all.iter().filter(|layer| name.is_none_or(|name| layer.name == name)));
        let problem: Message = match (&chosen[..], name.map(excerpt)) {
            ([layer], _) => return layer.own_symbols(),
            _ if all.is_empty() => "this Tiled map has no layer of tiles; add one".into(),
            (_, None) => {
                message!("this Tiled map has the layers {}; choose one with {}", names, option("layer"))
            }
            ([], Some(name)) => {
                format!("this Tiled map has no layer of tiles {name:?}; it has {names}").into()
            }
            (_, Some(name)) => {
                format!("this Tiled map has several layers {name:?}; rename all but one").into()
            }
        };
        Err(refusal(problem))
    }

    fn own_symbols(&self) -> Result<Symbols> {
        // This refuses too large a layer before any of it is unpacked.
        let mut symbols = Symbols::new(self.height as usize, self.width as usize)?;
        let count = self.height as usize * self.width as usize;
        let ids = self.ids(count)?;
        if ids.len() != count {
            return Err(self.damage(format!("it has not {} x {} tiles", self.height, self.width)));
        }
        ids.iter()
            .for_each(|id| symbols.push(itoa::Buffer::new().format(i64::from(id & ID_BITS) - 1), || (0, 0)));
        Ok(symbols)
    }

    /// It stops at one more than `count`.
    fn ids(&self, count: usize) -> Result<Vec<u32>> {
        let data = self.data.as_deref().unwrap_or_default();
        if self.encoding != "base64" {
            let cells = data.split(',').map(str::trim).filter(|cell| !cell.is_empty()).take(count + 1);
            return cells
                .map(|cell| cell.parse().map_err(|_| self.damage(format!("{:?} is no tile", excerpt(cell)))))
                .collect();
        }
        let packed = BASE64_STANDARD
            .decode(String::from_iter(data.split_whitespace()))
            .map_err(|error| self.damage(error))?;
        let source: Box<dyn Read> = match &*self.compression {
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
        source.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(|error| self.damage(error))?;
        Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
    }

    fn damage(&self, problem: impl std::fmt::Display) -> Error {
        refusal(format!("the layer {:?} is damaged ({problem}); save the map again", excerpt(&self.name)))
    }
}
