//! Projects and levels of the LDtk editor. A square's symbol is its value in an IntGrid layer.

use std::path::Path;

use serde::Deserialize;

use super::{Level, beside, chosen, name_symbol, overlaid, refusal};
use crate::error::{Result, excerpt};
use crate::read::map::floors::Sheet;
use crate::read::map::symbols::{Defaults, Symbols};
use crate::read::{Legend, Loader};

/// A project, a world or a level. A project has levels, or worlds of them.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Part {
    identifier: String,
    defs: Definitions,
    worlds: Vec<Part>,
    levels: Vec<Part>,
    layer_instances: Option<Vec<Layer>>,
    /// The file that holds a level, where each is saved apart.
    external_rel_path: Option<String>,
}

impl Part {
    /// All that may be a level, itself last.
    fn into_levels(mut self) -> impl Iterator<Item = Self> {
        let in_worlds = std::mem::take(&mut self.worlds).into_iter().flat_map(|world| world.levels);
        in_worlds.chain(std::mem::take(&mut self.levels)).chain([self])
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Definitions {
    layers: Vec<Definition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Definition {
    identifier: String,
    int_grid_values: Vec<Value>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Value {
    value: i64,
    identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Layer {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cHei")]
    rows: u32,
    #[serde(rename = "__cWid")]
    cols: u32,
    #[serde(rename = "__pxTotalOffsetX")]
    right: i64,
    #[serde(rename = "__pxTotalOffsetY")]
    down: i64,
    #[serde(rename = "intGridCsv")]
    values: Vec<i32>,
}

fn parse(text: &str) -> Result<Part> {
    serde_json::from_str(text).map_err(|error| {
        refusal(format!("the LDtk file is damaged ({}); save it again", excerpt(&error.to_string())))
    })
}

/// The files of the levels that a project saves apart.
pub(in crate::read::map) fn files(text: &str) -> Result<Vec<String>> {
    Ok(parse(text)?.into_levels().filter_map(|level| level.external_rel_path).collect())
}

pub(in crate::read::map) fn read(
    text: &str,
    path: Option<&Path>,
    legend: &Legend,
    loader: &mut Loader,
) -> Result<Sheet> {
    let mut project = parse(text)?;
    let definitions = std::mem::take(&mut project.defs.layers);
    let (mut names, mut layers) = (Vec::new(), Vec::new());
    for (number, level) in project.into_levels().enumerate() {
        let own = match (level.layer_instances, &level.external_rel_path) {
            (None, Some(file)) => beside(path, file, parse)?.layer_instances,
            (own, _) => own,
        };
        for layer in own.into_iter().flatten().filter(|layer| layer.kind == "IntGrid") {
            names.push(format!("{}/{}", level.identifier, layer.name));
            layers.push((number, layer));
        }
    }
    let fits = |name: &str, given: &str| name == given || name.split('/').any(|part| part == given);
    let chosen = Vec::from_iter(chosen(&names, names.len(), loader, fits)?.into_iter().map(|at| &layers[at]));
    let grid = |(level, layer): &(usize, Layer)| (*level, layer.rows, layer.cols, layer.right, layer.down);
    if chosen.iter().any(|layer| grid(layer) != grid(chosen[0])) {
        return Err(refusal(
            "these layers do not lie on each other; choose layers of one level, with one grid and one offset",
        ));
    }

    let (mut sheets, mut level) = (Vec::new(), Level::default());
    for (_, layer) in &chosen {
        let mut symbols = Symbols::new(layer.rows as usize, layer.cols as usize)?;
        if layer.values.len() != layer.rows as usize * layer.cols as usize {
            return Err(refusal(format!(
                "the layer {:?} has not {} x {} values; save it again",
                excerpt(&layer.name),
                layer.rows,
                layer.cols
            )));
        }
        layer.values.iter().for_each(|&value| symbols.push(itoa::Buffer::new().format(value), || (0, 0)));
        let own = definitions.iter().filter(|definition| definition.identifier == layer.name);
        for Value { value, identifier } in own.flat_map(|definition| &definition.int_grid_values) {
            name_symbol(&mut symbols, value.to_string(), identifier.as_slice(), legend, &mut loader.rounding);
            level.words.extend(identifier.clone());
        }
        sheets.push(symbols.board(Defaults::Numbers, legend, &mut loader.rounding, &mut loader.notes)?);
    }
    overlaid(sheets, (chosen[0].1.rows, chosen[0].1.cols), &[], level)
}
