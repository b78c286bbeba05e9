//! Maps of ROS: a YAML file, and the picture that it names, read as Nav2's map server reads them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use yaml_rust2::parser::{Event, Parser};

use super::picture::{Picture, UNKNOWN_GREY};
use crate::cost::{Cost, Rounding};
use crate::error::{Error, Result, excerpt};
use crate::message::{Message, message, option};
use crate::read::Legend;
use crate::read::input::{in_file, read_bytes};
use crate::read::legend::Terrain;
use crate::read::limits::MAP_BYTES;
use crate::rules::{Board, Frame};

/// What ROS's own maps are saved with.
const FREE_THRESHOLD: f64 = 0.196;

/// Each key of the file, with its one value or its list.
pub(super) struct Ros(BTreeMap<String, Vec<String>>);

impl Ros {
    pub fn parse(text: &str) -> Result<Self> {
        crate::read::rare::needs("a ROS map", "give its walls as an array")?;
        let mut parser = Parser::new_from_str(text);
        let (mut values, mut key, mut depth) = (BTreeMap::<_, Vec<_>>::new(), None::<String>, 0);
        loop {
            let (event, at) = parser.next_token().map_err(|error| {
                let at = error.marker();
                Error::syntax(
                    at.line() as u64,
                    at.col() + 1,
                    format!("{}; a ROS map is YAML such as image: map.pgm", error.info()),
                )
            })?;
            let refuse = |problem: String| Err(Error::syntax(at.line() as u64, at.col() + 1, problem));
            match (event, &key) {
                (Event::StreamEnd, _) => return Ok(Self(values)),
                (Event::Alias(_), _) => return refuse("an alias is not read; write its value here".into()),
                (Event::MappingStart(..) | Event::SequenceStart(..), _) => depth += 1,
                (Event::Scalar(name, ..), None) if values.contains_key(&name) => {
                    return refuse(format!("{:?} is given twice; keep one", excerpt(&name)));
                }
                (Event::Scalar(name, ..), None) => key = Some(name),
                (event @ (Event::Scalar(..) | Event::MappingEnd | Event::SequenceEnd), _) => {
                    match (event, &key) {
                        (Event::Scalar(value, ..), Some(key)) => {
                            values.entry(key.clone()).or_default().push(value)
                        }
                        _ => depth -= 1,
                    }
                    key = key.filter(|_| depth > 1);
                }
                _ => {}
            }
        }
    }

    fn value(&self, key: &str) -> Option<&str> {
        if let [value] = &self.0.get(key)?[..] { Some(value) } else { None }
    }

    fn needed<T>(&self, key: &str, example: &str, parse: impl Fn(&str) -> Option<T>) -> Result<T> {
        let problem = match self.0.get(key) {
            None => format!("the ROS map has no {key}; add a line such as {key}: {example}"),
            Some(values) => {
                format!("its {key} cannot be {:?}; write one such as {example}", excerpt(&values.join(", ")))
            }
        };
        self.value(key).and_then(parse).ok_or_else(|| Error::syntax(0, 0, problem))
    }

    /// Where its picture is, if the file itself is at `path`.
    pub fn picture(&self, path: &Path) -> Result<PathBuf> {
        self.needed("image", "map.pgm", |name| Some(path.parent()?.join(name)).filter(|_| !name.is_empty()))
    }

    /// What is not free is a wall, unless the legend gives its grey a meaning.
    pub fn board(&self, path: Option<&Path>, legend: &Legend, rounding: &mut Rounding) -> Result<Board> {
        let greys = Vec::from_iter((0..=255u8).map(|grey| grey.to_string()));
        let unused = legend.unused(greys.iter().map(String::as_str));
        if let Some(symbol) = legend.rest().map(|_| "*").or(unused.first().copied()) {
            let problem =
                "a ROS map's symbols are its greys, from 0 to 255; write 205=1 to open unknown space";
            return Err(Error::invalid("terrain", symbol, problem));
        }
        let share = |text: &str| text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
        let free: f64 = if self.0.contains_key("free_thresh") {
            self.needed("free_thresh", "0.196", share)?
        } else {
            FREE_THRESHOLD
        };
        // What is unknown is a wall too, so this one only has to be sound.
        self.needed("occupied_thresh", "0.65", share)?;
        let is_negated = self.needed("negate", "0", |text| match &*text.to_lowercase() {
            "0" | "false" => Some(false),
            "1" | "true" => Some(true),
            _ => None,
        })?;
        let known =
            |text: &str| ["trinary", "scale", "raw"].into_iter().find(|mode| text.eq_ignore_ascii_case(mode));
        let mode = if self.0.contains_key("mode") {
            self.needed("mode", "trinary, scale or raw", known)?
        } else {
            "trinary"
        };
        let is_free = |grey: u8| match mode {
            // A raw grey is its own occupancy.
            "raw" => grey == 0,
            // Many files have a threshold that would make what was never seen free.
            "trinary" if grey == UNKNOWN_GREY => false,
            _ => f64::from(if is_negated { grey } else { 255 - grey }) / 255.0 <= free,
        };
        let meaning = |grey: u8| {
            legend.meaning(&grey.to_string(), rounding).unwrap_or(if is_free(grey) {
                Terrain::FLOOR
            } else {
                Terrain::Wall
            })
        };
        let terrains: Vec<Terrain> = (0..=255).map(meaning).collect();
        let no_folder =
            || Error::syntax(0, 0, "a ROS map names a picture beside it; read the map by its path");
        let file = self.picture(path.ok_or_else(no_folder)?)?;
        // What is transparent is unknown.
        let mut is_seen = Vec::new();
        let picture = read_bytes(&file, MAP_BYTES).and_then(|bytes| {
            Picture::parse(&bytes, |pixel| {
                is_seen.push(pixel.opacity == 255);
                pixel.luma() as u8
            })
        });
        let Picture { rows, cols, greys, .. } = picture.map_err(in_file(&file))?;
        Board::of_terrain(rows, cols, |at| {
            if is_seen[at] { terrains[usize::from(greys[at])] } else { Terrain::Wall }
        })
    }

    /// Where a picture of so many rows lies.
    pub fn frame(&self, rows: u32) -> Result<Frame> {
        let side = self.needed("resolution", "0.05", |text| {
            Rounding::default().cost(text).ok().filter(|&side| side > Cost::ZERO)
        })?;
        let numbers = self
            .0
            .get("origin")
            .into_iter()
            .flatten()
            .map(|text| text.parse().ok().filter(|number: &f64| number.is_finite()));
        let Some(&[x, y, yaw]) = numbers.collect::<Option<Vec<f64>>>().as_deref() else {
            return Err(Error::syntax(
                0,
                0,
                "the ROS map needs its origin as x, y and yaw, such as origin: [0.0, 0.0, 0.0]",
            ));
        };
        Ok(Frame { side, height: f64::from(rows) * side.to_f64(), x, y, yaw })
    }

    pub fn scale_note(&self) -> Message {
        let said = |key| self.0.get(key).map_or("not given".into(), |values| excerpt(&values.join(", ")));
        message!(
            "distances are in pixels, and row 0 is at the top; {} uses the map's resolution, which is {}, and its origin, which is {}",
            option("metres"),
            said("resolution"),
            said("origin")
        )
    }
}
