//! JSON whose keys keep their order and whose numbers keep every digit.
//!
//! `serde_json` escapes the strings; its numbers would round exact decimals and large sums.

use std::fmt;

use tablewalk::{Cost, Total};

use super::text::json_string;

/// A value, already written out.
pub struct Json(String);

pub fn array(items: impl IntoIterator<Item = impl Into<Json>>) -> Json {
    Json(format!("[{}]", items.into_iter().map(|item| item.into().0).collect::<Vec<_>>().join(",")))
}

pub fn object<'a>(fields: impl IntoIterator<Item = (&'a str, Json)>) -> Json {
    let fields = fields.into_iter().map(|(key, value)| format!("{}:{value}", json_string(key)));
    Json(format!("{{{}}}", fields.collect::<Vec<_>>().join(",")))
}

macro_rules! written_as_displayed {
    ($($kind:ty),*) => {$(
        impl From<$kind> for Json {
            fn from(value: $kind) -> Self {
                Self(value.to_string())
            }
        }
    )*};
}

written_as_displayed!(bool, i32, u32, u64, f64, Cost, Total);

impl From<&str> for Json {
    fn from(text: &str) -> Self {
        Self(json_string(text))
    }
}

impl<T: Into<Json>> From<Option<T>> for Json {
    fn from(value: Option<T>) -> Self {
        value.map_or_else(|| Self("null".into()), Into::into)
    }
}

impl fmt::Display for Json {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}
