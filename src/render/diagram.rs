//! A piece's moves, drawn on a few squares and listed.

use tablewalk::Piece;

use super::text::{aligned, printable};

const SLIDE_HOPS: i32 = 3;
/// A piece with a longer leap, or with one between floors, is only listed.
const MAX_REACH: i32 = 12;

pub fn of(piece: &Piece) -> String {
    let mut rows =
        vec![["", "move", "floors", "rows", "cols", "turn", "cost", "blocked by"].map(String::from).to_vec()];
    let mut landings = Vec::new();
    let mut blockers = Vec::new();
    for (index, each) in piece.moves().iter().enumerate() {
        let (down, right) = each.offset();
        let hops = if each.slides() { SLIDE_HOPS } else { 1 };
        landings
            .extend((1..=hops).filter(|_| each.climb() == 0).map(|hop| ((down * hop, right * hop), index)));
        blockers.extend(each.blockers());
        let name = printable(each.name()) + if each.slides() { " (slides)" } else { "" };
        let blocked: Vec<String> =
            each.blockers().iter().map(|(down, right)| format!("{down},{right}")).collect();
        let [index, floors, down, right, turn] =
            [index as i32, each.climb(), down, right, each.turn()].map(|number| number.to_string());
        rows.push(vec![index, name, floors, down, right, turn, each.cost().as_written(), blocked.join(" ")]);
    }
    if blockers.is_empty() {
        rows.iter_mut().for_each(|row| row.truncate(7));
    }
    if !piece.has_headings() {
        rows.iter_mut().for_each(|row| drop(row.remove(5)));
    }
    if !piece.climbs() {
        rows.iter_mut().for_each(|row| drop(row.remove(2)));
    }
    let marked = landings.iter().map(|&(at, _)| at).chain(blockers.iter().copied());
    let reach = marked.map(|(down, right): (i32, i32)| down.abs().max(right.abs())).max().unwrap_or(0);
    if reach > MAX_REACH || piece.climbs() {
        return aligned(&rows, 2);
    }
    let symbol = |at: (i32, i32)| match landings.iter().find(|(landing, _)| *landing == at) {
        _ if at == (0, 0) => "@".into(),
        Some((_, index)) => index.to_string(),
        None if blockers.contains(&at) => "x".into(),
        None => ".".into(),
    };
    let board: Vec<Vec<String>> =
        (-reach..=reach).map(|down| (-reach..=reach).map(|right| symbol((down, right))).collect()).collect();
    let key = if blockers.is_empty() { "" } else { "; a wall on x blocks it" };
    let (facing, turns) = match piece.has_headings() {
        true => (", facing north", ", then makes its quarter turns clockwise"),
        false => ("", ""),
    };
    format!(
        "{}\nFrom @{facing}, each move lands on its number{turns}{key}.\n\n{}",
        aligned(&board, 0),
        aligned(&rows, 2)
    )
}
