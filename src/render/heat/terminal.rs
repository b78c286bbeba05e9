//! A heat map that fits a terminal: numbers where there is room, and blocks of colour where not.

use std::collections::HashMap;

use tablewalk::Square;

use super::screen::{Colours, Screen};
use super::{HeatMap, Shade};
use crate::render::colour::{self, Rgb};
use crate::render::text::{printable, shortened};

/// The title, the legend, the caption and the next prompt.
const OTHER_LINES: u32 = 6;
/// Without colour, from near to far.
const RAMP: &[char] = &['0', '1', '2', '3', '4', '5', '6', '7', '8', '9'];
const LEGEND_STEPS: u32 = 16;

pub fn terminal(map: &HeatMap, screen: Screen) -> String {
    let lines = screen.lines.saturating_sub(OTHER_LINES).max(4);
    let columns = screen.columns.max(8);
    let fits = map.rows + u32::from(map.is_algebraic) <= lines
        && margin(map) + map.cols as usize * (map.widest_label() + 1) < columns as usize;
    let (picture, block) = match (fits, screen.colours) {
        (true, _) => (numbers(map, screen), None),
        // A character is twice as high as wide: it holds two square blocks, or one of double height.
        (false, Colours::None) => {
            let size = block_size(map, 2 * lines, columns);
            (digits(map, (2 * size.0, size.1)), Some((2 * size.0, size.1)))
        }
        (false, _) => {
            let size = block_size(map, 2 * lines, columns);
            (half_blocks(map, screen, size), Some(size))
        }
    };
    let scale = block
        .filter(|&size| size != (1, 1))
        .map(|(rows, cols)| format!("Each mark stands for {rows} x {cols} squares."));
    let heading = shortened(&printable(&map.title), columns as usize);
    let notes =
        [Some(map.caption.clone()).filter(|caption| !caption.is_empty()), scale].into_iter().flatten();
    format!(
        "{heading}\n{picture}{}\n{}",
        legend(map, screen, fits),
        notes.map(|line| line + "\n").collect::<String>()
    )
}

/// The least square block that brings the board within this many.
fn block_size(map: &HeatMap, rows: u32, cols: u32) -> (u32, u32) {
    let side = map.rows.div_ceil(rows).max(map.cols.div_ceil(cols));
    (side.min(map.rows), side.min(map.cols))
}

/// The mark of each block that the path or its ends lie in.
fn marked(map: &HeatMap, size: (u32, u32)) -> HashMap<(u32, u32), char> {
    let plain = map.path.squares.iter().chain(&map.starts).chain(&map.goals).map(|&square| (square, '*'));
    let turns = map.path.turns.iter().map(|&square| (square, '+'));
    let marks = plain.chain(turns).chain(map.path.link_ends().flatten().map(|square| (square, '@')));
    marks.map(|(Square { row, col }, mark)| ((row / size.0, col / size.1), mark)).collect()
}

fn colour_of(mark: char) -> Rgb {
    match mark {
        '+' => colour::TURN,
        '@' => colour::LINK,
        _ => colour::PATH,
    }
}

fn grid(rows: u32, cols: u32, mark: impl Fn(u32, u32) -> String) -> String {
    (0..rows)
        .map(|row| (0..cols).map(|col| mark(row, col)).collect::<String>().trim_end().to_owned() + "\n")
        .collect()
}

fn numbers(map: &HeatMap, screen: Screen) -> String {
    let width = map.widest_label();
    let on_path = marked(map, (1, 1));
    // A roomier square is nearer to square.
    let pad = if margin(map) + map.cols as usize * (width + 2) <= screen.columns as usize { " " } else { "" };
    let is_dear = |square| map.terrain.as_ref().is_some_and(|terrain| terrain.is_dear(square));
    let margin = margin(map);
    let label = |square: Square, axis: usize| map.axis_labels(square)[axis].clone();
    let files = grid(map.is_algebraic.into(), map.cols, |row, col| {
        format!(
            "{:indent$}{pad}{:>width$} ",
            "",
            label(Square { row, col }, 1),
            indent = if col == 0 { margin } else { 0 }
        )
    });
    let rows = grid(map.rows, map.cols, |row, col| {
        let square = Square { row, col };
        let mark = on_path.get(&(row, col)).copied();
        let rank = if col == 0 && map.is_algebraic {
            format!("{:<margin$}", label(square, 0))
        } else {
            String::new()
        };
        let text = format!(
            "{pad}{:>width$}{}",
            map.label(row, col),
            mark.unwrap_or(if is_dear(square) { '~' } else { ' ' })
        );
        let paper = mark.map_or_else(|| map.shade(row, col, (1, 1)).colour(), colour_of);
        rank + &screen.paint(&text, colour::ink_on(paper), Some(paper))
    });
    rows + &files
}

/// The room for the ranks.
fn margin(map: &HeatMap) -> usize {
    if map.is_algebraic { map.rows.to_string().len() + 1 } else { 0 }
}

fn half_blocks(map: &HeatMap, screen: Screen, size: (u32, u32)) -> String {
    let rows = map.rows.div_ceil(size.0);
    let on_path = marked(map, size);
    let colour = |row, col| -> Rgb {
        on_path.get(&(row, col)).map_or_else(|| map.shade(row, col, size).colour(), |&mark| colour_of(mark))
    };
    grid(rows.div_ceil(2), map.cols.div_ceil(size.1), |line, col| {
        screen.paint("▀", colour(2 * line, col), (2 * line + 1 < rows).then(|| colour(2 * line + 1, col)))
    })
}

fn digits(map: &HeatMap, size: (u32, u32)) -> String {
    let on_path = marked(map, size);
    grid(map.rows.div_ceil(size.0), map.cols.div_ceil(size.1), |row, col| match map.shade(row, col, size) {
        _ if let Some(&mark) = on_path.get(&(row, col)) => mark.into(),
        Shade::Wall => "#".into(),
        Shade::Unreachable => "-".into(),
        Shade::Share(share) => RAMP[((share * RAMP.len() as f64) as usize).min(RAMP.len() - 1)].into(),
    })
}

fn legend(map: &HeatMap, screen: Screen, has_numbers: bool) -> String {
    let mut keys = Vec::new();
    if let Some((least, most)) = map.range {
        let step =
            |step: u32| screen.paint("█", colour::heat(f64::from(step) / f64::from(LEGEND_STEPS - 1)), None);
        keys.push(match (screen.colours, has_numbers) {
            _ if least == most => format!("all {least}"),
            (Colours::None, true) => format!("from {least} to {most}"),
            (Colours::None, false) => format!("0 to 9: tenths of the way from {least} to {most}"),
            _ => format!("{least} {} {most}", (0..LEGEND_STEPS).map(step).collect::<String>()),
        });
    }
    let mut key = |is_shown: bool, symbol: &str, paper: Rgb, name: &str| {
        let symbol = if has_numbers || screen.colours == Colours::None { symbol } else { " " };
        keys.extend(
            is_shown.then(|| format!("{} {name}", screen.paint(symbol, colour::ink_on(paper), Some(paper)))),
        );
    };
    key(map.has_walls, "#", colour::WALL, "wall");
    key(map.has_unreachable, "-", colour::UNREACHABLE, map.unreachable_key());
    key(has_numbers && map.terrain.is_some(), "~", colour::UNREACHABLE, "dearer terrain");
    let name = if !map.path.squares.is_empty() {
        "path"
    } else if !map.starts.is_empty() {
        "start"
    } else {
        "goal"
    };
    key(map.starts.len() + map.goals.len() > 0, "*", colour::PATH, name);
    key(!map.path.turns.is_empty(), "+", colour::TURN, "turn");
    key(!map.path.links.is_empty(), "@", colour::LINK, "link");
    keys.join("   ")
}

#[cfg(test)]
mod tests {
    use tablewalk::{Board, Piece, Rules, Search};

    use super::*;

    fn knight_map(side: u32) -> HeatMap {
        let search =
            Search::new(Rules::new(Board::open(side, side).unwrap(), Piece::named("knight").unwrap()))
                .unwrap();
        let mut map = HeatMap::new(search.rules().board(), &search.distances_from((0, 0)).unwrap());
        (map.title, map.starts) = ("title".into(), vec![(0, 0).into()]);
        map
    }

    #[test]
    fn a_small_board_shows_its_numbers_without_colour() {
        let shown = terminal(&knight_map(3), Screen { columns: 80, lines: 24, colours: Colours::None });
        assert_eq!(shown, "title\n 0* 3  2\n 3  -  1\n 2  1  4\nfrom 0 to 4   - unreachable   * start\n");
    }

    #[test]
    fn files_ranks_and_terrain_are_shown() {
        let board = Board::from_fn(2, 3, |at| Some(if at == (0, 1).into() { 5 } else { 1 }.into())).unwrap();
        let search = Search::new(Rules::new(board, Piece::named("grid4").unwrap())).unwrap();
        let mut map = HeatMap::new(search.rules().board(), &search.distances_from((0, 0)).unwrap());
        map.is_algebraic = true;
        let shown = terminal(&map, Screen { columns: 80, lines: 24, colours: Colours::None });
        assert_eq!(shown, "\n2  0  5~ 4\n1  1  2  3\n   a  b  c\nfrom 0 to 5   ~ dearer terrain\n");
    }

    #[test]
    fn turns_and_links_have_marks_of_their_own() {
        let rules = Rules::new(Board::open(2, 4).unwrap(), Piece::named("robot").unwrap());
        let search = Search::new(rules.with_edges([((0, 1), (1, 3), Some(1.into()))]).unwrap()).unwrap();
        let route = search.route((0, 0, tablewalk::Heading::North), (1, 3)).unwrap().unwrap();
        let mut map = HeatMap::new(search.rules().board(), &search.distances_from(route.start).unwrap());
        map.path = crate::render::heat::Trace::new(route.start.square, &route.steps);
        let shown = terminal(&map, Screen { columns: 80, lines: 24, colours: Colours::None });
        assert_eq!(shown, "\n 0+ 2@ 3  4\n 3  4  5  3@\nfrom 0 to 5   + turn   @ link\n");
    }

    #[test]
    fn a_large_board_is_scaled_to_the_window() {
        for colours in [Colours::None, Colours::Indexed, Colours::True] {
            let shown = terminal(&knight_map(300), Screen { columns: 60, lines: 20, colours });
            let visible = |line: &str| {
                line.split('\x1b')
                    .enumerate()
                    .map(|(index, part)| {
                        (if index == 0 { part } else { part.split_once('m').unwrap().1 }).chars().count()
                    })
                    .sum::<usize>()
            };
            assert!(
                (10..20).contains(&shown.lines().count()) && shown.lines().all(|line| visible(line) <= 60)
            );
            assert_eq!(shown.contains('\x1b'), colours != Colours::None);
        }
    }
}
