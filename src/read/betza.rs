//! Ralph Betza's notation for fairy pieces, in Fairy-Stockfish's dialect, with forward as up.

use super::piece_file::{in_every_direction, sort_clockwise};
use crate::limits;
use crate::rules::Move;

const ATOMS: [(char, (i32, i32)); 11] = [
    ('W', (1, 0)),
    ('F', (1, 1)),
    ('D', (2, 0)),
    ('N', (2, 1)),
    ('A', (2, 2)),
    ('H', (3, 0)),
    ('C', (3, 1)),
    ('Z', (3, 2)),
    ('G', (3, 3)),
    ('L', (3, 1)),
    ('J', (3, 2)),
];

const EXAMPLE: &str =
    "write atoms of W F D N A H C L Z J G K R B Q, each after any of f b l r v s h n, as in betza:WfF";

/// The moves of each atom in turn, clockwise; or what is wrong.
pub(super) fn moves(notation: &str) -> Result<Vec<Move>, String> {
    limits::NAME_BYTES.check(notation.len() as u64).map_err(|error| error.to_string())?;
    let mut moves = Vec::new();
    let mut rest = notation;
    while moves.is_empty() || !rest.is_empty() {
        let (modifiers, tail) =
            rest.split_at(rest.find(|letter: char| !letter.is_ascii_lowercase()).unwrap_or(rest.len()));
        modifiers.chars().try_for_each(check_modifier)?;
        let letter = tail.chars().next().ok_or_else(|| format!("it ends with no atom; {EXAMPLE}"))?;
        let (atoms, rides) = match letter {
            'K' => ("WF", false),
            'R' => ("W", true),
            'B' => ("F", true),
            'Q' => ("WF", true),
            _ if ATOMS.iter().any(|&(atom, _)| atom == letter) => (&tail[..1], false),
            _ => return Err(format!("{letter:?} is no atom; {EXAMPLE}")),
        };
        let doubled = tail[1..].strip_prefix(letter);
        let tail = doubled.unwrap_or(&tail[1..]);
        rest = tail.trim_start_matches(|digit: char| digit.is_ascii_digit());
        // As in XBetza, a range of 0 has no limit.
        let range = match &tail[..tail.len() - rest.len()] {
            "" => i32::from(!rides && doubled.is_none()),
            digits => digits.parse().ok().filter(|&range| range as u64 <= limits::BLOCKERS.most).ok_or_else(
                || format!("a range is at most {}; for any distance, double the atom", limits::BLOCKERS.most),
            )?,
        };
        let mut of_letter = Vec::new();
        for (_, (long, short)) in ATOMS.into_iter().filter(|&(atom, _)| atoms.contains(atom)) {
            for leap in in_every_direction(&Move::leap(long, short)) {
                if is_chosen(modifiers, leap.offset)? {
                    of_letter.extend(along(leap.offset, range, modifiers.contains('n')));
                }
            }
        }
        sort_clockwise(&mut of_letter);
        of_letter.retain(|each| !moves.contains(each));
        moves.extend(of_letter);
    }
    // A slide's first hop is the same move as the leap of another atom.
    let slides = Vec::from_iter(
        moves.iter().filter(|each| each.slides && each.blockers.is_empty()).map(|each| each.offset),
    );
    moves.retain(|each| each.slides || !slides.contains(&each.offset));
    Ok(moves)
}

fn check_modifier(modifier: char) -> Result<(), String> {
    let (meaning, need) = match modifier {
        // With no other piece on the board, every move is one without capture, `m`.
        'f' | 'b' | 'l' | 'r' | 'v' | 's' | 'h' | 'n' | 'm' => return Ok(()),
        'c' => ("capture", "other pieces"),
        'p' => ("hop over a piece", "other pieces"),
        'g' => ("hop as a grasshopper", "other pieces"),
        'i' => ("initial move", "a history"),
        _ => return Err(format!("{modifier:?} is no modifier that is read; {EXAMPLE}")),
    };
    Err(format!("{modifier:?} ({meaning}) needs {need}, which a table has not; leave that move out"))
}

/// Whether the letters for directions take in a leap. A pair such as `fs` says which side, and then which way the
/// longer leg goes. A single letter says the second alone.
fn is_chosen(modifiers: &str, (rows, cols): (i32, i32)) -> Result<bool, String> {
    let is_vertical = |letter: u8| b"fbv".contains(&letter);
    let towards = |letter: u8| match letter {
        b'f' => rows < 0,
        b'b' => rows > 0,
        b'l' => cols < 0,
        b'r' => cols > 0,
        b'v' => rows != 0,
        _ => cols != 0,
    };
    let leads = |letter| {
        towards(letter) && (rows.abs() == cols.abs() || is_vertical(letter) == (rows.abs() > cols.abs()))
    };
    let letters = Vec::from_iter(modifiers.bytes().filter(|letter| !b"nm".contains(letter)));
    let (mut rest, mut is_chosen) = (&letters[..], letters.is_empty());
    while let [first, tail @ ..] = rest {
        let is_side = b"fblr".contains(first);
        let (takes, after) = match tail {
            // The leaps that bend to one hand, as the right one does in two up and one right.
            [hand @ (b'l' | b'r'), after @ ..] if *first == b'h' => {
                let bends_right = (rows * cols < 0) == (rows.abs() > cols.abs());
                (rows * cols == 0 || rows.abs() == cols.abs() || bends_right == (*hand == b'r'), after)
            }
            _ if *first == b'h' => {
                return Err(
                    "h follows the side whose half it takes, as in fhN, or comes before l or r".into()
                );
            }
            [b'h', after @ ..] if is_side => (towards(*first), after),
            [leg, after @ ..] if is_side && rows * cols != 0 && is_vertical(*leg) != is_vertical(*first) => {
                (towards(*first) && leads(*leg), after)
            }
            [again, after @ ..] if again == first => (leads(*first), after),
            _ => (leads(*first), tail),
        };
        (rest, is_chosen) = (after, is_chosen || takes);
    }
    Ok(is_chosen)
}

/// Up to `range` such leaps in a line, each length as a move of its own; or with 0, a slide.
fn along((rows, cols): (i32, i32), range: i32, is_lame: bool) -> impl Iterator<Item = Move> {
    // A lame leap goes straight until the rest is diagonal, as the horse and the elephant of janggi do.
    let (long, straight) = (rows.abs().max(cols.abs()), (rows.abs() - cols.abs()).abs());
    let part = move |of: i32, step: i32| {
        of.signum() * if of.abs() == long { step } else { (step - straight).max(0) }
    };
    (1..=range.max(1)).map(move |hops| {
        let passed = (1..hops * long).filter(|step| is_lame || step % long == 0);
        let at = |step: i32| {
            (step / long * rows + part(rows, step % long), step / long * cols + part(cols, step % long))
        };
        Move { blockers: passed.map(at).collect(), ..Move::new((hops * rows, hops * cols), range == 0) }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(notation: &str) -> String {
        Vec::from_iter(moves(notation).unwrap().iter().map(Move::name)).join(" ")
    }

    #[test]
    fn letters_choose_directions() {
        for (notation, expected) in [
            ("fN", "U2R1 U2L1"),
            ("ffN", "U2R1 U2L1"),
            ("fsN", "U1R2 U1L2"),
            ("fhN", "U2R1 U1R2 U1L2 U2L1"),
            ("lfN", "U2L1"),
            ("flN", "U1L2"),
            ("fbN", "U2R1 D2R1 D2L1 U2L1"),
            ("ffbsN", "U2R1 D1R2 D1L2 U2L1"),
            ("hrN", "U2R1 D1R2 D2L1 U1L2"),
            ("ffL", "U3R1 U3L1"),
            ("ffJ", "U3R2 U3L2"),
            ("fRfK", "U U1R1 U1L1"),
            ("flF", "U1L1"),
            ("flW", "U1 L1"),
            ("fsWbF", "U1 R1 L1 D1R1 D1L1"),
            ("mfK", "U1 U1R1 U1L1"),
            ("fR2bW0", "U1 U2 D"),
        ] {
            assert_eq!(names(notation), expected, "{notation}");
        }
    }

    #[test]
    fn lame_leaps_and_short_riders_are_blocked_on_their_way() {
        let blockers = |notation| moves(notation).unwrap().pop().unwrap().blockers;
        assert_eq!(blockers("nrfZ"), [(-1, 0), (-2, 1)]);
        assert_eq!(blockers("nfrA"), [(-1, 1)]);
        assert_eq!(blockers("rfN3"), [(-2, 1), (-4, 2)]);
        assert_eq!(blockers("nrfN2"), [(-1, 0), (-2, 1), (-3, 1)]);
    }

    #[test]
    fn refusals_name_their_cause() {
        for (notation, cause) in [
            ("", "no atom"),
            ("Wf", "no atom"),
            ("é", "no atom"),
            ("mfWcfF", "capture"),
            ("pR", "hop"),
            ("gQ", "grasshopper"),
            ("ifD", "history"),
            ("zB", "'z'"),
            ("hN", "fhN"),
            ("W99999999999", "range"),
        ] {
            assert!(moves(notation).unwrap_err().contains(cause), "{notation}");
        }
    }
}
