//! A board with a value on each square, for a terminal, a pipe or a picture.

mod hexagons;
mod image;
mod legend;
mod screen;
mod svg;
mod terminal;
mod terrain;
mod trace;

use hexagons::Hexagons;
pub use screen::Screen;
pub use svg::svg;
use tablewalk::{Board, Cost, Hex, Square};
pub use terminal::terminal;
use terrain::Terrain;
pub use trace::Trace;

use super::colour::{self, Rgb};
use super::text::short_number;

/// No picture has more.
pub const MAX_FLOORS: u32 = 1024;

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Wall,
    Unreachable,
    Value(Cost),
}

/// A block of squares as one: the mean of its values, from 0 to 1.
#[derive(Clone, Copy, PartialEq)]
enum Shade {
    Wall,
    Unreachable,
    Share(f64),
}

impl Shade {
    fn colour(self) -> Rgb {
        match self {
            Self::Wall => colour::WALL,
            Self::Unreachable => colour::UNREACHABLE,
            Self::Share(share) => colour::heat(share),
        }
    }
}

#[derive(Default)]
pub struct HeatMap {
    /// Of one floor. The cells and the squares count rows through all of them.
    rows: u32,
    cols: u32,
    floors: Option<u32>,
    hex: Option<Hex>,
    cells: Vec<Cell>,
    /// The values at the ends of the scale of colours, if there is any.
    pub range: Option<(Cost, Cost)>,
    /// Whether some values lie below that, and above.
    is_clipped: [bool; 2],
    pub has_walls: bool,
    pub has_unreachable: bool,
    /// Whether what is too far is drawn as what has no path is.
    pub has_limit: bool,
    pub title: String,
    pub caption: String,
    pub starts: Vec<Square>,
    pub goals: Vec<Square>,
    pub path: Trace,
    /// Whether the axes are a chess board's files and ranks.
    pub is_algebraic: bool,
    terrain: Option<Terrain>,
}

impl HeatMap {
    fn unreachable_key(&self) -> &'static str {
        if self.has_limit { "out of reach" } else { "unreachable" }
    }

    /// `values` are in row-major order.
    pub fn new(board: &Board, values: &[Option<Cost>]) -> Self {
        let (rows, cols) = (board.rows(), board.cols());
        let cell = |(index, value): (u32, &Option<Cost>)| match value {
            Some(value) => Cell::Value(*value),
            None if board.entry_cost((index / cols, index % cols)).is_none() => Cell::Wall,
            None => Cell::Unreachable,
        };
        let cells: Vec<Cell> = (0..).zip(values).map(cell).collect();
        let range = values.iter().flatten().min().copied().zip(values.iter().flatten().max().copied());
        let (has_walls, has_unreachable) = (cells.contains(&Cell::Wall), cells.contains(&Cell::Unreachable));
        let terrain = Terrain::of(board);
        let (floors, hex) = (board.floors(), board.hex());
        Self { rows, cols, floors, hex, cells, range, has_walls, has_unreachable, terrain, ..Self::default() }
    }

    /// Spreads the colours over just these values, unless they are all alike.
    pub fn colour_by(&mut self, values: impl Iterator<Item = Cost> + Clone) {
        if let Some((least, most)) =
            values.clone().min().zip(values.max()).filter(|(least, most)| least < most)
            && let Some((lowest, highest)) = self.range.replace((least, most))
        {
            self.is_clipped = [lowest < least, highest > most];
        }
    }

    /// What goes before the number at each end of the scale.
    fn beyond(&self) -> [&'static str; 2] {
        [if self.is_clipped[0] { "≤ " } else { "" }, if self.is_clipped[1] { "≥ " } else { "" }]
    }

    /// Each floor as a map of its own, on the scale of the whole, and with its part of the marks.
    fn each_floor(&self) -> impl Iterator<Item = Self> {
        (0..).zip(self.cells.chunks((self.rows * self.cols) as usize)).map(|(floor, cells)| {
            let here = |Square { row, col }| {
                (row / self.rows == floor).then_some(Square { row: row % self.rows, col })
            };
            let those = |squares: &[Square]| squares.iter().copied().filter_map(here).collect();
            Self {
                floors: None,
                cells: cells.into(),
                title: self.floors.map(|_| format!("floor {floor}")).unwrap_or_default(),
                caption: String::new(),
                starts: those(&self.starts),
                goals: those(&self.goals),
                path: Trace {
                    squares: those(&self.path.squares),
                    turns: those(&self.path.turns),
                    links: Vec::new(),
                },
                terrain: self.terrain.as_ref().map(|terrain| terrain.part(here)),
                ..*self
            }
        })
    }

    fn hexagons(&self) -> Option<Hexagons> {
        self.hex.map(|layout| Hexagons { layout, rows: self.rows, cols: self.cols })
    }

    fn cell(&self, row: u32, col: u32) -> Cell {
        self.cells[row as usize * self.cols as usize + col as usize]
    }

    /// A square's value in a few characters, or its symbol.
    fn label(&self, row: u32, col: u32) -> String {
        match self.cell(row, col) {
            Cell::Wall => "#".into(),
            Cell::Unreachable => "-".into(),
            Cell::Value(value) if value.to_integer().is_some() => value.to_string(),
            Cell::Value(value) if value.to_f64().abs() >= 1.0 => format!("{:.1}", value.to_f64()),
            Cell::Value(value) => short_number(value.to_f64()).chars().take(6).collect(),
        }
    }

    fn widest_label(&self) -> usize {
        (0..self.rows * self.floors.unwrap_or(1))
            .flat_map(|row| (0..self.cols).map(move |col| self.label(row, col).len()))
            .max()
            .unwrap_or(1)
    }

    /// The block at `(row, col)`, when blocks are `size` squares high and wide.
    fn shade(&self, row: u32, col: u32, size: (u32, u32)) -> Shade {
        let mut sum = 0.0;
        let mut values = 0u32;
        let mut walls = 0u32;
        let mut squares = 0u32;
        for row in row * size.0..self.rows.min((row + 1) * size.0) {
            for col in col * size.1..self.cols.min((col + 1) * size.1) {
                squares += 1;
                match self.cell(row, col) {
                    Cell::Value(value) => (sum, values) = (sum + value.to_f64(), values + 1),
                    Cell::Wall => walls += 1,
                    Cell::Unreachable => {}
                }
            }
        }
        match self.range.map(|(least, most)| (least.to_f64(), most.to_f64())) {
            _ if 3 * walls > 2 * squares => Shade::Wall,
            Some((least, most)) if values > 0 => Shade::Share(if most > least {
                ((sum / f64::from(values) - least) / (most - least)).clamp(0.0, 1.0)
            } else {
                0.5
            }),
            _ => Shade::Unreachable,
        }
    }

    /// The labels of a row and of a column.
    fn axis_labels(&self, Square { row, col }: Square) -> [String; 2] {
        match self.is_algebraic {
            true => [(self.rows - row).to_string(), file_letters(col)],
            false => [row.to_string(), col.to_string()],
        }
    }
}

/// `a` to `z`, then `aa` and so on.
pub fn file_letters(col: u32) -> String {
    let last = char::from(b'a' + (col % 26) as u8);
    if col < 26 { last.into() } else { format!("{}{last}", file_letters(col / 26 - 1)) }
}

/// Rows of exact numbers for another program, with `#` for a wall and `-` for no path. An empty line parts floors.
pub fn plain(map: &HeatMap) -> String {
    let word = |cell: &Cell| match cell {
        Cell::Wall => "#".into(),
        Cell::Unreachable => "-".into(),
        Cell::Value(value) => value.to_string(),
    };
    let words: Vec<String> = map.cells.iter().map(word).collect();
    let width = words.iter().map(String::len).max().unwrap_or(0);
    let line =
        |row: &[String]| Vec::from_iter(row.iter().map(|word| format!("{word:>width$}"))).join(" ") + "\n";
    let floor = |words: &[String]| words.chunks(map.cols as usize).map(line).collect::<String>();
    Vec::from_iter(words.chunks((map.rows * map.cols) as usize).map(floor)).join("\n")
}
