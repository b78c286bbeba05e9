//! The built-in pieces, and pieces that users write.

use tablewalk::{Corners, Move, Piece};

fn names(piece: &str) -> String {
    Piece::named(piece).unwrap().moves().iter().map(Move::name).collect::<Vec<_>>().join(" ")
}

#[test]
fn built_in_moves_go_clockwise_from_straight_up() {
    assert_eq!(names("red-knight"), "UL UR R LR LL L");
    assert_eq!(names("knight"), "U2R1 U1R2 D1R2 D2R1 D2L1 D1L2 U1L2 U2L1");
    assert_eq!(names("xiangqi-horse"), names("knight"));
    assert_eq!(names("fiveleaper"), "U5 U4R3 U3R4 R5 D3R4 D4R3 D5 D4L3 D3L4 L5 U3L4 U4L3");
    assert_eq!(names("leaper:2,2"), "U2R2 D2R2 D2L2 U2L2");
    for piece in ["king", "grid8", "octile", "Queen"] {
        assert_eq!(names(piece), "U UR R DR D DL L UL");
    }
    assert!(Piece::built_in_names().all(|name| Piece::named(name).unwrap().name() == name));
}

#[test]
fn a_mistyped_piece_suggests_the_nearest() {
    for (typed, meant) in [("kinght", "knight"), ("redknight", "red-knight"), ("octil", "octile")] {
        assert!(Piece::named(typed).unwrap_err().to_string().contains(&format!("did you mean {meant}?")));
    }
}

#[test]
fn a_piece_file_is_read_as_people_save_it() {
    let moves =
        [Move::slide(-1, 0).named("up").costing("0.1".parse().unwrap()), Move::leap(2, 0).blocked_by(1, 0)];
    let expected = Piece::new("p", moves).unwrap().with_corners(Corners::OneSide);
    let clean = "name = 'p'\ncut-corners = 'one-side'\nmoves = [\n\
                 { name = 'up', slide = [-1, 0], cost = 0.1 },\n{ leap = [2, 0], blocked-by = [[1, 0]] },\n]\n";
    let as_tables = "Name = 'p'\nCut_Corners = 'One-Side'\n[[Moves]]\nname = 'up'\nSLIDE = [-1.0, 0.0]\ncost = '0.1'\n\
                     [[Moves]]\nleap = [2, 0]\nblocked_by = [[1, 0]]";
    for text in [
        clean,
        &format!("\u{feff}{}", clean.replace('\n', "  \r\n\r\n")),
        &clean.replace('\n', "\r"),
        as_tables,
    ] {
        assert_eq!(Piece::from_toml(text).unwrap(), expected, "{text:?}");
    }
}

#[test]
fn a_piece_file_that_cannot_be_read_names_the_place_and_the_fix() {
    let cases = [
        ("\n\nmoves = [{ leep = [1, 2] }]", "line 3, column 12: unknown key `leep`; did you mean `leap`?"),
        ("moves = [\n  { leap = [1, 2, 3, 4] }]", "line 2, column 3: an offset is two whole numbers"),
        ("moves = [{ cost = 2 }]", "line 1, column 10: give each move either leap"),
        ("moves = [{ leap = [0, 0] }]", "it goes nowhere"),
        ("moves = [{ leap = [0, 1], cost = nan }]", "NaN is no cost"),
        ("moves = [{ leap = [-99999999999, 1], every-direction = true }]", "over the limit"),
        ("cut-corners = 'maybe'\nmoves = [{ leap = [0, 1] }]", "line 1, column 15: bad rule for corners"),
        ("moves = []", "it has no moves"),
        ("", "missing field `moves`"),
    ];
    for (text, expected) in cases {
        let message = Piece::from_toml(text).unwrap_err().to_string();
        assert!(message.contains(expected), "{text:?}: {message}");
    }
}

#[test]
fn bad_move_lists_and_leapers_are_refused() {
    for list in [
        "",
        "1",
        "a b:1,2",
        "1,2@",
        "1,2@nan",
        "0,0",
        "0,99999999999999999999",
        "-2147483648,0",
        "\x07:1,2",
        &"1,2 ".repeat(256),
    ] {
        assert!(Piece::from_moves(list).is_err(), "{list:?}");
    }
    for name in ["leaper:0,0", "leaper:1", "leaper:-1,2", "leaper:2147483647,2147483647"] {
        assert!(Piece::named(name).is_err(), "{name}");
    }
}

#[test]
fn every_list_of_moves_is_read_back() {
    let others = ["grid26", "betza:nNfR"].map(|name| Piece::named(name).unwrap());
    let forklift = Piece::read(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/forklift.toml")).unwrap();
    let built_in = Piece::built_in_names().map(|name| Piece::named(name).unwrap());
    for piece in built_in.chain(others).chain([forklift]) {
        let again = Piece::from_moves(&piece.move_list()).unwrap();
        assert_eq!((again.moves(), again.has_headings()), (piece.moves(), piece.has_headings()));
    }
    assert!(
        ["1,0**", "1,0!", "1,0!1", "1,0^", "1,0^3", "1,0*^1"]
            .iter()
            .all(|list| Piece::from_moves(list).is_err())
    );
}
