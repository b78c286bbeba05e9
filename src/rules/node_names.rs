//! The spellings that name one node.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::cost::Cost;
use crate::text::might_be_thousands;

/// A name in Unicode's composed form, in which names are compared.
pub(crate) fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() || is_nfc(name) { name.into() } else { name.nfc().collect() }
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
        false => vec![composed(name), name.nfd().collect()],
    };
    std::iter::once(name.into()).chain(std::iter::once_with(others).flatten())
}
