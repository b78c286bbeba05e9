//! One tree for a file of Tiled, whether it is XML or JSON. The names are XML's.

use std::collections::BTreeMap;
use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde_json::value::RawValue;

use super::refusal;
use crate::error::{Error, Result, excerpt};
use crate::read::limits::{ELEMENTS, NESTING};
use crate::read::xml::{attribute, damaged};

#[derive(Clone, Default)]
pub(super) struct Element {
    pub tag: String,
    pub attributes: BTreeMap<String, String>,
    /// A layer's or a chunk's tiles, as CSV or base64.
    pub data: String,
    pub children: Vec<Self>,
}

#[derive(serde::Deserialize)]
struct Point {
    x: f64,
    y: f64,
}

impl Element {
    pub fn parse(text: &str) -> Result<Self> {
        match text.trim_start() {
            xml if xml.starts_with('<') => Self::of_xml(xml),
            json => Self::of_json("", json, 0, &mut 0),
        }
    }

    fn of_xml(text: &str) -> Result<Self> {
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        let (mut open, mut count) = (Vec::<Self>::new(), 0);
        loop {
            let holder = open.last_mut().filter(|last| matches!(&*last.tag, "data" | "chunk"));
            match (reader.read_event().map_err(damaged)?, holder) {
                (Event::Text(text), Some(holder)) => holder.data += &text.xml10_content(),
                (Event::Start(tag), Some(holder)) if tag.local_name().as_ref() == "tile" => {
                    holder.data += &format!("{},", attribute(&tag, "gid")?.unwrap_or("0".into()));
                    reader.read_to_end(tag.name()).map_err(damaged)?;
                }
                (Event::Start(tag), _) => {
                    count += 1;
                    ELEMENTS.check(count).and(NESTING.check(open.len() as u64))?;
                    open.push(Self::of_tag(&tag)?);
                }
                (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                    (Some(element), Some(parent)) => parent.children.push(element),
                    (element, _) => return Ok(element.unwrap_or_default()),
                },
                (Event::Eof, _) => return Err(damaged("it is cut short")),
                _ => {}
            }
        }
    }

    fn of_tag(tag: &BytesStart<'_>) -> Result<Self> {
        let mut element = Self { tag: tag.local_name().as_ref().into(), ..Self::default() };
        for found in tag.attributes().with_checks(false) {
            let found = found.map_err(damaged)?;
            let value = found.normalized_value(XmlVersion::Implicit1_0).map_err(damaged)?;
            element.attributes.insert(found.key.as_ref().into(), value.into());
        }
        Ok(element)
    }

    fn of_json(tag: &str, text: &str, depth: u64, count: &mut u64) -> Result<Self> {
        *count += 1;
        ELEMENTS.check(*count).and(NESTING.check(depth))?;
        let broken = |error| refusal(format!("the Tiled map is damaged ({error}); save it again"));
        let mut element = Self { tag: tag.into(), ..Self::default() };
        for (key, value) in serde_json::from_str::<BTreeMap<String, &RawValue>>(text).map_err(broken)? {
            let value = value.get();
            let plain = || serde_json::from_str(value).unwrap_or_else(|_| String::from(value));
            match &*key {
                // A list of numbers is the same as XML's CSV, once its brackets are gone.
                "data" => element.data = plain().trim_matches(['[', ']']).into(),
                "layers" | "chunks" | "objects" | "tilesets" | "tiles" | "properties"
                    if value.starts_with('[') =>
                {
                    let tag = if key == "properties" { "property" } else { key.trim_end_matches('s') };
                    for child in serde_json::from_str::<Vec<&RawValue>>(value).map_err(broken)? {
                        element.children.push(Self::of_json(tag, child.get(), depth + 1, count)?);
                    }
                }
                "object" if value.starts_with('{') => {
                    element.children.push(Self::of_json(&key, value, depth + 1, count)?)
                }
                "polygon" | "polyline" => {
                    let points: Vec<Point> = serde_json::from_str(value).map_err(broken)?;
                    let points = points.iter().map(|Point { x, y }| format!("{x},{y}"));
                    let mut attributes = BTreeMap::new();
                    attributes.insert("points".into(), Vec::from_iter(points).join(" "));
                    element.children.push(Self { tag: key, attributes, ..Self::default() });
                }
                "ellipse" | "capsule" | "point" | "text" if value != "false" => {
                    element.children.push(Self { tag: key, ..Self::default() })
                }
                _ => _ = element.attributes.insert(key, plain()),
            }
        }
        if tag == "layer"
            && element.data.is_empty()
            && element.child("chunk").is_none()
            && element.text("type") != "tilelayer"
        {
            element.tag =
                if element.child("layer").is_some() { "group" } else { element.text("type") }.into();
        }
        Ok(element)
    }

    /// An attribute, or `""`.
    pub fn text(&self, name: &str) -> &str {
        self.attributes.get(name).map_or("", |text| text)
    }

    /// An attribute that is 0 where it is left out.
    pub fn number<T: FromStr + Default>(&self, name: &str) -> Result<T> {
        let Some(text) = self.attributes.get(name) else { return Ok(T::default()) };
        let is_finite = text.parse::<f64>().is_ok_and(f64::is_finite);
        text.parse()
            .ok()
            .filter(|_| is_finite)
            .ok_or_else(|| self.damage(format!("its {name} is {:?}", excerpt(text))))
    }

    pub fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Self> + Clone {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag == tag)
    }

    pub fn damage(&self, problem: impl std::fmt::Display) -> Error {
        refusal(format!(
            "the {} {:?} is damaged ({problem}); save the map again",
            excerpt(&self.tag),
            excerpt(self.text("name"))
        ))
    }
}
