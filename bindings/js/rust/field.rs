//! A field, and a list of all the shortest paths.

use tablewalk::{AnyField, Questions};
use wasm_bindgen::prelude::*;

use crate::{Result, or_infinity, zeros};

/// It keeps its table, which knows the names of squares.
#[wasm_bindgen]
pub struct FieldCore(pub(crate) AnyField, pub(crate) Questions);

#[wasm_bindgen]
impl FieldCore {
    pub fn find(&self, name: &str, _is_start: bool) -> Result<u32> {
        Ok(self.1.find_start(name)?)
    }

    pub fn distance(&self, start: u32) -> f64 {
        or_infinity(self.0.distance(start))
    }

    /// By state.
    pub fn distances(&self) -> Result<Vec<f64>> {
        let mut all = zeros(self.0.numbering().states().into())?;
        self.0.distances_into(&mut all)?;
        Ok(all)
    }

    pub fn nearest(&self, start: u32) -> Result<i32> {
        Ok(self.0.nearest(start)?.map_or(-1, |index| index as i32))
    }

    pub fn next(&self, start: u32) -> Result<u32> {
        let mut next = [0];
        self.0.next_into(&[start], &mut next)?;
        Ok(next[0])
    }
}

#[wasm_bindgen]
pub struct Paths(pub(crate) tablewalk::Paths);

#[wasm_bindgen]
impl Paths {
    /// The next one's states.
    pub fn take(&mut self) -> Option<Vec<u32>> {
        self.0.next().map(|route| route.states().collect())
    }
}
