//! A table, a changed one or a search, asked by numbers.

use tablewalk::{AnyRoute, AnyStep, AnyTable, Builder, Cost, Loader, Questions};
use wasm_bindgen::prelude::*;

use crate::field::{FieldCore, Paths};
use crate::{Result, Thrown, edges_of, figures, or_infinity, with_options, zeros};

#[wasm_bindgen]
pub struct Core {
    table: Questions,
    notes: Vec<String>,
}

impl Core {
    pub fn new(table: impl Into<Questions>, notes: Vec<String>) -> Self {
        Self { table: table.into(), notes }
    }

    fn route(&self, start: u32, goal: u32, is_straight: bool) -> Result<Option<AnyRoute>> {
        Ok(if is_straight {
            self.table.straight(start, goal)?.map(|found| found.route)
        } else {
            self.table.route(start, goal)?
        })
    }

    /// A graph's moves go by the nodes that they lead to.
    fn move_names(&self, steps: impl IntoIterator<Item = AnyStep>) -> Result<Vec<String>> {
        let name = |step: AnyStep| match self.table.piece() {
            Some(piece) => Ok(self.table.numbering().step(piece, step).to_string()),
            None => Ok(self.table.name(step.to)?),
        };
        steps.into_iter().map(name).collect()
    }
}

/// Each number, and then its distance.
fn with_distances(found: impl IntoIterator<Item = (u32, Cost)>) -> Vec<f64> {
    found.into_iter().flat_map(|(number, distance)| [number.into(), distance.to_f64()]).collect()
}

#[wasm_bindgen]
impl Core {
    pub fn open(bytes: Vec<u8>) -> Result<Core> {
        Ok(Self::new(AnyTable::from_bytes(bytes)?, Vec::new()))
    }

    pub fn build(&self, layout: &str) -> Result<Core> {
        Ok(Self::new(Builder::new().layout(layout.parse()?).to_any_table(&*self.table.rules()?)?, Vec::new()))
    }

    /// A site's cost is infinity to close it, and NaN to open it as it was.
    pub fn changed(
        &self,
        sites: &[u32],
        costs: &[f64],
        ends: &[u32],
        edge_costs: &[f64],
        both_ways: Option<bool>,
    ) -> Result<Core> {
        let sites = Vec::from_iter(sites.iter().copied().zip(costs.iter().copied()));
        let mut loader = Loader::new();
        let changes = loader.numbered_changes(&sites, &edges_of(ends, edge_costs), both_ways)?;
        Ok(Self::new(self.table.changed(&changes)?, loader.take_notes().iter().map(with_options).collect()))
    }

    /// What numbers the squares that a change can close, open or price.
    #[wasm_bindgen(js_name = ofTheMap)]
    pub fn of_the_map(&self) -> Result<Core> {
        Ok(Self::new(self.table.map()?, Vec::new()))
    }

    pub fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }

    /// Empty for a graph.
    pub fn shape(&self) -> Vec<u32> {
        self.table.numbering().size().map(|_| self.table.numbering().sides()).unwrap_or_default()
    }

    pub fn headings(&self) -> u32 {
        self.table.numbering().headings()
    }

    pub fn info(&self) -> String {
        figures::info(&self.table).to_string()
    }

    #[wasm_bindgen(js_name = toBytes)]
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let bytes = Some(self.table.as_bytes()).filter(|_| self.table.is_stored());
        let bytes = bytes
            .ok_or_else(|| Thrown("a search or a changed table stores nothing; call `build` first".into()))?;
        let mut copy = tablewalk::internal::filled(bytes.len() as u64, 0, "free some other tables")?;
        copy.copy_from_slice(bytes);
        Ok(copy)
    }

    pub fn verify(&self) -> Result<()> {
        Ok(self.table.verify()?)
    }

    pub fn find(&self, name: &str, is_start: bool) -> Result<u32> {
        Ok(if is_start { self.table.find_start(name) } else { self.table.find(name) }?)
    }

    pub fn names(&self) -> Result<Vec<String>> {
        (0..self.table.numbering().goals()).map(|node| Ok(self.table.name(node)?)).collect()
    }

    #[wasm_bindgen(js_name = openGoals)]
    pub fn open_goals(&self) -> Result<Vec<u32>> {
        Ok(self.table.open_goals()?)
    }

    #[wasm_bindgen(js_name = entryCosts)]
    pub fn entry_costs(&self) -> Result<Vec<f64>> {
        let (rules, numbering) = (self.table.rules()?, self.table.numbering());
        let board = rules.as_board().ok_or(tablewalk::Error::NotABoard)?.board();
        let mut costs = zeros(numbering.goals().into())?;
        (0..).zip(&mut costs).for_each(|(goal, cost)| {
            *cost = or_infinity(numbering.square(goal).and_then(|at| board.entry_cost(at)))
        });
        Ok(costs)
    }

    #[wasm_bindgen(js_name = squareAt)]
    pub fn square_at(&self, x: f64, y: f64) -> Result<u32> {
        Ok(self.table.numbering().goal(self.table.square_at(x, y)?)?)
    }

    #[wasm_bindgen(js_name = pointOf)]
    pub fn point_of(&self, goal: u32) -> Result<Vec<f64>> {
        let (x, y) = self.table.point_of(self.table.numbering().square(goal).unwrap_or_default())?;
        Ok(vec![x, y])
    }

    pub fn distance(&self, start: u32, goal: u32) -> Result<f64> {
        Ok(or_infinity(self.table.distance(start, goal)?))
    }

    pub fn path(&self, start: u32, goal: u32, is_straight: bool) -> Result<Option<Vec<u32>>> {
        Ok(self.route(start, goal, is_straight)?.map(|route| route.states().collect()))
    }

    pub fn moves(&self, start: u32, goal: u32, is_straight: bool) -> Result<Option<Vec<String>>> {
        self.route(start, goal, is_straight)?.map(|route| self.move_names(route.steps)).transpose()
    }

    pub fn waypoints(&self, start: u32, goal: u32) -> Result<Option<Vec<u32>>> {
        Ok(self.table.straight(start, goal)?.map(|found| found.waypoints))
    }

    pub fn closest(&self, start: u32, goal: u32) -> Result<u32> {
        Ok(self.table.closest(start, goal)?)
    }

    #[wasm_bindgen(js_name = nextMove)]
    pub fn next_move(&self, start: u32, goal: u32) -> Result<Option<String>> {
        Ok(self.move_names(self.table.next_move(start, goal)?)?.pop())
    }

    #[wasm_bindgen(js_name = bestMoves)]
    pub fn best_moves(&self, start: u32, goal: u32) -> Result<Vec<String>> {
        self.move_names(self.table.best_moves(start, goal)?)
    }

    /// As JSON: each move's name, its end and its cost.
    #[wasm_bindgen(js_name = movesFrom)]
    pub fn moves_from(&self, start: u32) -> Result<String> {
        let moves = self.table.moves_from(start)?;
        let named = self.move_names(moves.iter().map(|&(step, _)| step))?.into_iter().zip(moves);
        Ok(serde_json::Value::from_iter(
            named.map(|(name, (step, cost))| serde_json::json!([name, step.to, cost.to_f64()])),
        )
        .to_string())
    }

    pub fn next(&self, start: u32, goal: u32) -> Result<u32> {
        let mut next = [0];
        self.table.next_into(&[start], &[goal], &mut next)?;
        Ok(next[0])
    }

    #[wasm_bindgen(js_name = countPaths)]
    pub fn count_paths(&self, start: u32, goal: u32) -> Result<String> {
        Ok(self.table.count_paths(start, goal)?.to_string())
    }

    pub fn paths(&self, start: u32, goal: u32) -> Result<Paths> {
        Ok(Paths(self.table.paths(start, goal)?))
    }

    pub fn field(&self, goals: &[u32], values: Option<Vec<f64>>) -> Result<FieldCore> {
        let field = match values {
            Some(values) => self.table.field_with_values(goals, &values),
            None => self.table.field(goals),
        };
        Ok(FieldCore(field?, self.table.clone()))
    }

    pub fn within(&self, start: u32, limit: f64, blocked: &[u32]) -> Result<Vec<f64>> {
        Ok(with_distances(self.table.within_blocked(start, limit, blocked)?))
    }

    pub fn nearest(&self, one: u32, many: &[u32], k: usize, is_from_one: bool) -> Result<Vec<f64>> {
        let found = if is_from_one {
            self.table.nearest_goals(one, many, k)
        } else {
            self.table.nearest_starts(many, one, k)
        };
        Ok(with_distances(found?.into_iter().map(|(index, distance)| (index as u32, distance))))
    }

    #[wasm_bindgen(js_name = distancesFrom)]
    pub fn distances_from(&self, start: u32) -> Result<Vec<f64>> {
        let mut all = zeros(self.table.numbering().goals().into())?;
        self.table.distances_from_into(start, &mut all)?;
        Ok(all)
    }

    pub fn matrix(&self, starts: &[u32], goals: &[u32]) -> Result<Vec<f64>> {
        let mut all = zeros(starts.len() as u64 * goals.len() as u64)?;
        self.table.matrix_into(starts, goals, &mut all)?;
        Ok(all)
    }

    pub fn stats(&self, start: Option<u32>) -> Result<String> {
        Ok(figures::stats(&start.map_or_else(|| self.table.stats(), |start| self.table.stats_from(start))?)
            .to_string())
    }

    pub fn measures(
        &self,
        within: &[f64],
        weights: Option<Vec<f64>>,
        has_betweenness: bool,
        sample: Option<u32>,
    ) -> Result<String> {
        let (builder, weights) = (Builder::new(), weights.as_deref());
        let limits =
            within.iter().map(|&limit| Cost::try_from(limit)).collect::<tablewalk::Result<Vec<_>>>()?;
        let mut measures = match weights {
            Some(weights) => builder.weighted_measures_of(&self.table, &limits, weights),
            None => builder.measures_of(&self.table, &limits),
        }?;
        if has_betweenness {
            measures.add_betweenness(&builder.betweenness(&*self.table.rules()?, weights, sample)?);
        }
        Ok(figures::measures(&measures).to_string())
    }
}
