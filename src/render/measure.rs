//! One of the measures, as a value to show on each square.

use anyhow::{Result, bail};
use tablewalk::{Column, Cost, Measures};

/// Each name, and its title.
const KNOWN: [(&str, &str); 7] = [
    ("closeness", "Closeness"),
    ("harmonic", "Harmonic centrality"),
    ("total", "Total distance"),
    ("reached", "Others reached"),
    ("eccentricity", "Eccentricity"),
    ("component", "Component"),
    ("betweenness", "Betweenness"),
];

#[derive(Clone)]
pub struct Measure {
    name: String,
    pub limit: Option<Cost>,
}

impl Measure {
    pub fn named(name: &str) -> Result<Self> {
        let name = name.to_lowercase();
        let limit = name.strip_prefix("within_").map(str::parse::<Cost>).transpose()?;
        if limit.is_none() && !KNOWN.iter().any(|&(known, _)| known == name) {
            bail!("write one of {}, or a count such as within_6", KNOWN.map(|(known, _)| known).join(", "));
        }
        Ok(Self { name: limit.map_or(name, |limit| format!("within_{limit}")), limit })
    }

    pub fn eccentricity() -> Self {
        Self { name: "eccentricity".into(), limit: None }
    }

    pub fn is_betweenness(&self) -> bool {
        self.name == "betweenness"
    }

    /// Whether a small pocket's values are of another order than the rest.
    pub fn is_skewed_by_pockets(&self) -> bool {
        self.name != "component"
    }

    pub fn title(&self) -> String {
        let known = KNOWN.iter().find(|&&(known, _)| known == self.name);
        known.map_or_else(|| format!("Others {}", self.name.replace('_', " ")), |&(_, title)| title.into())
    }

    /// `None` for a wall. What is neither a whole number nor a distance keeps six figures.
    pub fn by_goal(&self, measures: &Measures) -> Vec<Option<Cost>> {
        let values = match measures.columns().into_iter().find(|(name, _)| *name == self.name) {
            Some((_, Column::Costs(costs))) => costs.iter().copied().map(Some).collect(),
            Some((_, column)) => column.to_f64().into_iter().map(rounded).collect(),
            None => Vec::new(),
        };
        let mut by_goal = vec![None; measures.numbering.goals() as usize];
        measures.goals.iter().zip(values).for_each(|(&goal, value)| by_goal[goal as usize] = value);
        by_goal
    }
}

/// Whether a component of this size helps to set the scale of colours. A pocket would flatten it.
pub fn is_main(size: usize, largest: usize) -> bool {
    2 * size >= largest
}

/// To six figures.
pub fn rounded(value: f64) -> Option<Cost> {
    let parts = 10u64.pow((5.0 - value.abs().log10().floor()).clamp(0.0, 18.0) as u32);
    Cost::from_fraction((value * parts as f64).round() as i64, parts).ok()
}
