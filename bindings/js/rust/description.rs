//! Filling in a description of rules, and making a table or a search of it.

use tablewalk::{AnyRules, AnySearch, Builder, Input};
use wasm_bindgen::prelude::*;

use crate::table::Core;
use crate::{Result, Thrown, edges_of, with_options};

#[wasm_bindgen]
#[derive(Default)]
pub struct Description(tablewalk::Description);

#[wasm_bindgen]
impl Description {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        Ok(self.0.set(key, value)?)
    }

    #[wasm_bindgen(js_name = setLayers)]
    pub fn set_layers(&mut self, layers: Vec<String>) {
        self.0.layer = Some(layers);
    }

    /// A second map is the next floor.
    #[wasm_bindgen(js_name = addFile)]
    pub fn add_file(&mut self, key: &str, name: String, bytes: Vec<u8>) -> Result<()> {
        let file = Input::Bytes { path: name.into(), bytes };
        match &mut self.0.map {
            Some(floors) if key == "map" => floors.push(file),
            _ => self.0.set_input(key, file)?,
        }
        Ok(())
    }

    #[wasm_bindgen(js_name = setArray)]
    pub fn set_array(&mut self, key: &str, shape: Vec<usize>, values: Vec<f64>) -> Result<()> {
        Ok(self.0.set_input(key, Input::Array { shape, values })?)
    }

    /// Each edge has a floor, a row and a column for each end. Without floors, those are -1.
    #[wasm_bindgen(js_name = setSteps)]
    pub fn set_steps(&mut self, ends: &[i32], costs: &[f64]) {
        let square = |end: &[i32]| (u32::try_from(end[0]).ok(), (end[1] as u32, end[2] as u32).into());
        let steps =
            ends.chunks_exact(6).zip(costs).map(|(ends, &cost)| ([square(ends), square(&ends[3..])], cost));
        self.0.edges = Some(Input::Steps(steps.collect()));
    }

    #[wasm_bindgen(js_name = setGraph)]
    pub fn set_graph(&mut self, names: Vec<String>, ends: &[u32], costs: &[f64]) {
        let edges = edges_of(ends, costs);
        self.0.graph = Some(Input::Graph { nodes: names.len() as u32, edges, names: Some(names) });
    }

    pub fn build(&self) -> Result<Core> {
        let (rules, notes) = self.rules()?;
        Ok(Core::new(Builder::new().layout(self.0.layout.unwrap_or_default()).to_any_table(&rules)?, notes))
    }

    pub fn search(&self) -> Result<Core> {
        let (rules, notes) = self.rules()?;
        Ok(Core::new(AnySearch::new(rules)?, notes))
    }

    fn rules(&self) -> Result<(AnyRules, Vec<String>)> {
        let mut notes = Vec::new();
        let all = self.0.rules(|note| notes.push(with_options(&note)))?;
        let [rules] =
            all.try_into().map_err(|_| Thrown("a table is of one board; give `n` one size".into()))?;
        Ok((rules, notes))
    }
}
