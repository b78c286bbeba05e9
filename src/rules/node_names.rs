//! The spellings that name one node.

use std::borrow::Cow;

use crate::cost::Cost;
use crate::text::might_be_thousands;

/// A name in Unicode's composed form, in which names are compared.
pub(crate) fn composed(name: &str) -> Cow<'_, str> {
    let other = (!name.is_ascii()).then(|| normalised(name, true)).filter(|composed| composed != name);
    other.map_or(name.into(), Cow::Owned)
}

#[cfg(not(tablewalk_small))]
fn normalised(name: &str, is_composed: bool) -> String {
    use unicode_normalization::UnicodeNormalization;
    if is_composed { name.nfc().collect() } else { name.nfd().collect() }
}

/// The JavaScript package lends its own Unicode tables, which would be 60 kB of the module.
#[cfg(tablewalk_small)]
pub static NORMALISE: std::sync::OnceLock<fn(&str, &str) -> String> = std::sync::OnceLock::new();

#[cfg(tablewalk_small)]
fn normalised(name: &str, is_composed: bool) -> String {
    NORMALISE.get().expect("the module sets it as it starts")(name, if is_composed { "NFC" } else { "NFD" })
}

/// The number that a float such as `2.0` or `2e0` is, if it is a whole one.
pub(crate) fn whole_float(name: &str) -> Option<i64> {
    let is_float = name.contains(['.', 'e', 'E']) && name.parse::<f64>().is_ok() && !might_be_thousands(name);
    is_float.then(|| name.parse::<Cost>().ok())??.to_integer()
}

/// A name, and then the other ways in which a graph might have it.
pub(crate) fn spellings(name: &str) -> impl Iterator<Item = Cow<'_, str>> {
    let others = move || match name.is_ascii() {
        true => Vec::from_iter(whole_float(name).map(|number| number.to_string().into())),
        false => vec![composed(name), normalised(name, false).into()],
    };
    std::iter::once(name.into()).chain(std::iter::once_with(others).flatten())
}
