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
/// Columns between floors.
const GAP: u32 = 3;

/// The mark of each block that the path or its ends lie in.
type Marks = HashMap<(u32, u32), char>;

pub fn terminal(map: &HeatMap, screen: Screen) -> String {
    let lines = screen.lines.saturating_sub(OTHER_LINES).max(4);
    let columns = screen.columns.max(8);
    let (floors, width) = (map.floors.unwrap_or(1), map.widest_label());
    let link_ends = Vec::from_iter(map.path.link_ends().flatten());
    // As many floors side by side as still show their numbers, or else as make a square.
    let needed = (margin(map)
        + map.cols as usize * (width + 1)
        + if map.hex.is_some() { width + 1 } else { 0 }) as u32;
    let room = |across: u32| {
        let lines = (lines / floors.div_ceil(across)).saturating_sub(map.floors.is_some().into()).max(1);
        Screen { columns: ((columns + GAP) / across).saturating_sub(GAP).max(1), lines, ..screen }
    };
    let across = ((columns + GAP) / (needed + 1 + GAP)).clamp(1, floors);
    let lines_a_row = if map.hex.is_some_and(|hex| !hex.pushes_rows()) { 2 } else { 1 };
    let fits = lines_a_row * map.rows + u32::from(map.is_algebraic) <= room(across).lines
        && needed < room(across).columns;
    let across = if fits { across } else { f64::from(floors).sqrt().ceil() as u32 };
    let room = room(across);
    // A character is twice as high as wide: it holds two square blocks, or one of double height.
    let size = block_size(map, 2 * room.lines, room.columns);
    let block = (!fits).then_some(if screen.colours == Colours::None { (2 * size.0, size.1) } else { size });
    let panel = |(number, floor): (u32, HeatMap)| {
        let ends = link_ends.iter().filter(|end| end.row / map.rows == number);
        let marks = marked(
            &floor,
            ends.map(|&end| Square { row: end.row % map.rows, ..end }),
            block.unwrap_or((1, 1)),
        );
        let picture = match (block, screen.colours) {
            (None, _) => numbers(&floor, &marks, width, room),
            (Some(size), Colours::None) => digits(&floor, &marks, size),
            (Some(size), _) => half_blocks(&floor, &marks, screen, size),
        };
        if floor.title.is_empty() { picture } else { format!("{}\n{picture}", floor.title) }
    };
    let panels = Vec::from_iter((0..).zip(map.each_floor()).map(panel));
    let picture: String = panels.chunks(across as usize).map(side_by_side).collect();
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

/// Pictures of equal height.
fn side_by_side(panels: &[String]) -> String {
    let width =
        panels.iter().flat_map(|panel| panel.lines()).map(visible_width).max().unwrap_or(0) + GAP as usize;
    let mut lines = vec![String::new(); panels[0].lines().count()];
    for panel in panels {
        for (line, part) in lines.iter_mut().zip(panel.lines()) {
            *line += &format!("{part}{:1$}", "", width - visible_width(part));
        }
    }
    lines.iter().map(|line| line.trim_end().to_owned() + "\n").collect()
}

/// Without the codes for colours.
fn visible_width(line: &str) -> usize {
    let mut parts = line.split('\x1b');
    let first = parts.next().into_iter();
    first.chain(parts.filter_map(|part| Some(part.split_once('m')?.1))).map(|text| text.chars().count()).sum()
}

fn marked(map: &HeatMap, link_ends: impl Iterator<Item = Square>, size: (u32, u32)) -> Marks {
    let plain = map.path.squares.iter().chain(&map.starts).chain(&map.goals).map(|&square| (square, '*'));
    let turns = map.path.turns.iter().map(|&square| (square, '+'));
    let marks = plain.chain(turns).chain(link_ends.map(|square| (square, '@')));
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

fn numbers(map: &HeatMap, on_path: &Marks, width: usize, screen: Screen) -> String {
    // A roomier square is nearer to square.
    let pad = if margin(map) + (map.cols as usize + usize::from(map.hex.is_some())) * (width + 2)
        <= screen.columns as usize
    {
        " "
    } else {
        ""
    };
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
    // A pushed row starts half a square in, and a pushed column stands on a line of its own.
    let pushed_columns = map.hex.filter(|hex| !hex.pushes_rows());
    let (lines_a_row, room) = (1 + u32::from(pushed_columns.is_some()), pad.len() + width + 1);
    let rows = grid(map.rows * lines_a_row, map.cols, |line, col| {
        let row = line / lines_a_row;
        let square = Square { row, col };
        let mark = on_path.get(&(row, col)).copied();
        let rank = if col == 0 && map.is_algebraic {
            format!("{:<margin$}", label(square, 0))
        } else {
            String::new()
        };
        if pushed_columns.is_some_and(|hex| hex.pushes(col) != (line % 2 == 1)) {
            return rank + &" ".repeat(room);
        }
        let is_pushed = col == 0 && map.hex.is_some_and(|hex| hex.pushes_rows() && hex.pushes(row));
        let rank = rank + &" ".repeat(if is_pushed { room / 2 } else { 0 });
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

fn half_blocks(map: &HeatMap, on_path: &Marks, screen: Screen, size: (u32, u32)) -> String {
    let rows = map.rows.div_ceil(size.0);
    let colour = |row, col| -> Rgb {
        on_path.get(&(row, col)).map_or_else(|| map.shade(row, col, size).colour(), |&mark| colour_of(mark))
    };
    grid(rows.div_ceil(2), map.cols.div_ceil(size.1), |line, col| {
        screen.paint("▀", colour(2 * line, col), (2 * line + 1 < rows).then(|| colour(2 * line + 1, col)))
    })
}

fn digits(map: &HeatMap, on_path: &Marks, size: (u32, u32)) -> String {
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
        let (is_flat, [below, above]) = (least == most, map.beyond());
        let (least, most) = (format!("{below}{least}"), format!("{above}{most}"));
        keys.push(match (screen.colours, has_numbers) {
            _ if is_flat => format!("all {least}"),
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
        let mut map = HeatMap::new(search.rules().unwrap().board(), &search.distances_from((0, 0)).unwrap());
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
        let mut map = HeatMap::new(search.rules().unwrap().board(), &search.distances_from((0, 0)).unwrap());
        map.is_algebraic = true;
        let shown = terminal(&map, Screen { columns: 80, lines: 24, colours: Colours::None });
        assert_eq!(shown, "\n2  0  5~ 4\n1  1  2  3\n   a  b  c\nfrom 0 to 5   ~ dearer terrain\n");
    }

    #[test]
    fn turns_and_links_have_marks_of_their_own() {
        let rules = Rules::new(Board::open(2, 4).unwrap(), Piece::named("robot").unwrap());
        let search = Search::new(rules.with_edges([((0, 1), (1, 3), Some(1.into()))]).unwrap()).unwrap();
        let route = search.route((0, 0, tablewalk::Heading::North), (1, 3)).unwrap().unwrap();
        let mut map =
            HeatMap::new(search.rules().unwrap().board(), &search.distances_from(route.start).unwrap());
        map.path = crate::render::heat::Trace::new(route.start.square, &route.steps);
        let shown = terminal(&map, Screen { columns: 80, lines: 24, colours: Colours::None });
        assert_eq!(shown, "\n 0+ 2@ 3  4\n 3  4  5  3@\nfrom 0 to 5   + turn   @ link\n");
    }

    #[test]
    fn hexagons_are_staggered_and_floors_stand_side_by_side() {
        let shown = |board: Board, piece| {
            let search = Search::new(Rules::new(board, piece)).unwrap();
            let map = HeatMap::new(search.rules().unwrap().board(), &search.distances_from((0, 0)).unwrap());
            terminal(&map, Screen { columns: 80, lines: 24, colours: Colours::None })
        };
        let hexagons =
            |layout: tablewalk::Hex| shown(Board::open(2, 3).unwrap().with_hex(layout), layout.piece());
        assert_eq!(hexagons(tablewalk::Hex::OddR), "\n 0  1  2\n  1  2  3\nfrom 0 to 3\n");
        assert_eq!(hexagons(tablewalk::Hex::OddQ), "\n 0     2\n    1\n 1     2\n    2\nfrom 0 to 2\n");
        let floors =
            shown(Board::open(4, 3).unwrap().with_floors(2).unwrap(), Piece::named("grid6").unwrap());
        assert_eq!(floors, "\nfloor 0    floor 1\n 0  1  2    1  2  3\n 1  2  3    2  3  4\nfrom 0 to 4\n");
    }

    #[test]
    fn a_large_board_is_scaled_to_the_window() {
        for colours in [Colours::None, Colours::Indexed, Colours::True] {
            let shown = terminal(&knight_map(300), Screen { columns: 60, lines: 20, colours });
            assert!(
                (10..20).contains(&shown.lines().count())
                    && shown.lines().all(|line| visible_width(line) <= 60)
            );
            assert_eq!(shown.contains('\x1b'), colours != Colours::None);
        }
    }
}
