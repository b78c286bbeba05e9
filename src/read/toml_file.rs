//! TOML as people type it, for piece files and rules files.

use std::path::Path;

use serde::de::{Deserialize, DeserializeOwned, Deserializer, Error as _};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Input;
use super::choice::GraphFormat;
use super::locator::Locator;
use super::rows::{Encoding, Lines};
use crate::error::{Result, nearest};
use crate::rules::{Corners, Hex, Layout, Wrap};

/// A file's text, with the line endings that TOML knows.
pub(super) fn source(bytes: &[u8], encoding: Option<Encoding>) -> Result<String> {
    let mut lines = Lines::new(bytes, Path::new("the TOML"), encoding)?;
    let mut source = String::new();
    while let Some(line) = lines.next(&mut || {})? {
        source.extend([line.text, "\n"]);
    }
    Ok(source)
}

/// Reads it, taking `Cut_Corners` for `cut-corners`. An error ends with an `example` of such a file.
pub(super) fn parse<T: DeserializeOwned>(source: &str, example: &str) -> Result<T> {
    super::rare::needs("a TOML file", "give its keys as options")?;
    let parsed = DeTable::parse(source).and_then(|mut table| {
        normalise_keys(table.get_mut());
        T::deserialize(toml::de::Deserializer::from(table))
    });
    parsed.map_err(|error| {
        let at = source.floor_char_boundary(error.span().map_or(0, |span| span.start));
        let problem = error.message().trim_end();
        // Serde lists the known keys after the unknown one, each in backticks.
        let mut keys = problem.split('`').skip(1).step_by(2).filter(|_| problem.starts_with("unknown field"));
        let nearest = keys.next().and_then(|key| Some((key, nearest(key, keys)?)));
        let problem = nearest.map_or(format!("{problem}; {example}"), |(key, nearest)| {
            format!("unknown key `{key}`; did you mean `{nearest}`?")
        });
        Locator::new(source).error(at, problem)
    })
}

fn normalise_keys(table: &mut DeTable<'_>) {
    let written: Vec<_> = table.keys().cloned().collect();
    for key in written {
        let normal = Spanned::new(key.span(), key.get_ref().to_lowercase().replace('_', "-").into());
        // A key given in two spellings keeps both, so that the odd one is refused.
        if !table.contains_key(&normal)
            && let Some(value) = table.remove(&key)
        {
            table.insert(normal, value);
        }
    }
    for (_, value) in table.iter_mut() {
        let DeValue::Array(items) = value.get_mut() else { continue };
        for item in items.as_mut() {
            if let DeValue::Table(inner) = item.get_mut() {
                normalise_keys(inner);
            }
        }
    }
}

/// What a key can hold. Every value is read as its flag's is, so `size = 8` is `size = "8"`.
pub(super) trait Setting: Sized {
    fn of_text(text: &str) -> Result<Self, String>;

    fn of(value: toml::Value) -> Result<Self, String> {
        Self::of_text(&text_of(value)?)
    }
}

macro_rules! by_their_text {
    ($($kind:ty),*) => {$(
        impl Setting for $kind {
            fn of_text(text: &str) -> Result<Self, String> {
                text.parse::<Self>().map_err(|error| error.to_string())
            }
        }
    )*};
}

by_their_text!(String, bool, u32, f64, Input, Corners, Wrap, Hex, Layout, GraphFormat, Encoding);

/// A flag that can be repeated takes one value, or a list.
impl<T: Setting> Setting for Vec<T> {
    fn of_text(text: &str) -> Result<Self, String> {
        Ok(vec![T::of_text(text)?])
    }

    fn of(value: toml::Value) -> Result<Self, String> {
        match value {
            toml::Value::Array(values) if !values.is_empty() => values.into_iter().map(T::of).collect(),
            value => Ok(vec![T::of(value)?]),
        }
    }
}

fn text_of(value: toml::Value) -> Result<String, String> {
    Ok(match value {
        toml::Value::String(text) => text,
        toml::Value::Integer(number) => number.to_string(),
        toml::Value::Float(number) => number.to_string(),
        toml::Value::Boolean(switch) => switch.to_string(),
        _ => return Err("write this value as its flag's, in quotes".into()),
    })
}

pub(super) fn parsed<'de, D: Deserializer<'de>, T: Setting>(value: D) -> Result<Option<T>, D::Error> {
    T::of(toml::Value::deserialize(value)?).map(Some).map_err(D::Error::custom)
}
