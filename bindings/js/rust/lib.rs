//! The library by numbers, for the package in `src` to give a face.

mod description;
mod field;
mod figures;
mod table;

use tablewalk::{Cost, Message};
use wasm_bindgen::prelude::*;

/// What JavaScript throws as an `Error`.
pub struct Thrown(String);

type Result<T> = std::result::Result<T, Thrown>;

impl From<tablewalk::Error> for Thrown {
    fn from(error: tablewalk::Error) -> Self {
        Self(with_options(&error.message()))
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(message): Thrown) -> Self {
        JsError::new(&message).into()
    }
}

/// What the library says, with each option in camel case.
fn with_options(message: &Message) -> String {
    message.spelled(|remedy| {
        let mut words = remedy.option.split('-');
        let first = words.next().map_or("", |word| if word == "size" { "n" } else { word });
        let name =
            words.fold(first.to_owned(), |name, word| name + &word[..1].to_ascii_uppercase() + &word[1..]);
        match remedy.value.as_deref() {
            None => format!("`{name}`"),
            Some("true") => format!("`{name}: true`"),
            Some(value) => format!("`{name}: {value:?}`"),
        }
    })
}

fn or_infinity(distance: Option<Cost>) -> f64 {
    distance.map_or(f64::INFINITY, Cost::to_f64)
}

/// From the two ends of each edge in turn.
fn edges_of(ends: &[u32], costs: &[f64]) -> Vec<(u32, u32, f64)> {
    ends.as_chunks().0.iter().zip(costs).map(|(&[from, to], &cost)| (from, to, cost)).collect()
}

/// A list of numbers, if memory holds it.
fn zeros(count: u64) -> Result<Vec<f64>> {
    Ok(tablewalk::internal::filled(count, 0.0, "ask for fewer at a time")?)
}

#[cfg(tablewalk_small)]
#[wasm_bindgen(start)]
fn start() {
    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_namespace = ["String", "prototype", "normalize"], js_name = call)]
        fn normalize(text: &str, form: &str) -> String;
    }
    tablewalk::internal::NORMALISE.get_or_init(|| normalize);
}

#[wasm_bindgen(js_name = pieceNames)]
pub fn piece_names() -> Vec<String> {
    tablewalk::Piece::built_in_names().chain(["hex"]).map(String::from).collect()
}
