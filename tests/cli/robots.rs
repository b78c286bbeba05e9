//! Headings, weights and edges, through the commands.

use crate::sandbox::Sandbox;

/// A `.npy` file with this header and these bytes.
fn npy(kind: &str, order: &str, shape: &str, data: impl IntoIterator<Item = u8>) -> Vec<u8> {
    let header = format!("{{'descr': '{kind}', 'fortran_order': {order}, 'shape': ({shape}), }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), &Vec::from_iter(data)]
        .concat()
}

#[test]
fn poses_are_read_and_printed_in_every_format() {
    let sandbox = Sandbox::new();
    sandbox.ok("build --piece robot -n 3 -o t.twk");
    let batch =
        |flags: &str, lines: &str| sandbox.feed(&format!("query t.twk --batch - {flags}"), lines).stdout;
    assert_eq!(
        batch("", "0,0,n 0,1\n0 0 E 0 1\n(0, 0, 'South') (0, 1)\na3 W b3\n0,0 0,1\n"),
        "2 CW F\n1 F\n2 CCW F\n3 CW CW F\n1 F\n"
    );
    assert_eq!(
        batch("--format csv", "0,0 1,0\n"),
        "from_row,from_col,to_row,to_col,distance,moves,from_heading\n0,0,1,0,1,F,S\n"
    );
    assert_eq!(
        batch("--format jsonl", "0,0,N 0,1\n"),
        "{\"from\":[0,0],\"to\":[0,1],\"distance\":2,\"moves\":[\"CW\",\"F\"],\"squares\":[[0,0],[0,0],[0,1]],\"headings\":[\"N\",\"E\",\"E\"]}\n"
    );
    assert_eq!(batch("", "goal_row,goal_col,heading,start_row,start_col\n0,1,N,0,0\n"), "2 CW F\n");
    assert!(batch("", "0,0,E 2,2,S\n").contains("line 1: bad heading \"S\": only the start"));
    assert!(
        sandbox
            .feed("query -n 3 --batch -", "0,0,E 2,1\n")
            .stdout
            .contains("line 1: bad heading \"E\": this piece has none")
    );
    assert_eq!(
        sandbox.ok("export t.twk --to 0,0 --format csv -o -").lines().next(),
        Some("0,0,0,0,3,2,1,2,4,3,2,3")
    );
    assert_eq!(sandbox.ok("show t.twk --to 0,0"), "0 1 2\n1 3 4\n2 4 5\n");
}

#[test]
fn every_form_of_weights_gives_the_same_table() {
    let sandbox = Sandbox::new();
    // Two squares side by side: 2.5 to go east, and no way back.
    let by_move = [1.0, 2.5, 1.0, 1.0, 1.0, 1.0, 1.0, f64::INFINITY];
    let column_major = [0, 4, 1, 5, 2, 6, 3, 7].map(|index| by_move[index] as f32);
    let files: [Vec<u8>; 6] = [
        "[2.5,1,1,1,1, 1,1,null,1,1]".into(),
        "[[[2.5000000000000004, 1, 1, 1, 1],\r\n  [1, 1, Infinity, 1, 1]]]".into(),
        "\u{feff}[[[1, 2.5, 1, 1], [1, 1, 1, \"inf\"]]]".encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "[[[1. 2.5 1. 1.]\n  [1. 1. 1. inf]]]".into(),
        npy("<f8", "False", "1, 2, 4", by_move.iter().flat_map(|cost| cost.to_le_bytes())),
        npy(">f4", "True", "1, 2, 4", column_major.iter().flat_map(|cost| cost.to_be_bytes())),
    ];
    for file in files {
        sandbox.write("w", &file);
        let outcome = sandbox.feed("export -n 1x2 --piece grid4 --weights w --format csv -o -", "");
        assert_eq!(outcome.stdout, "0,2.5\n,0\n", "{}", outcome.stderr);
        assert_eq!(
            outcome.stderr.contains("rounded costs to 6 decimals; the largest change is 4.0e-16"),
            file.starts_with(b"[[[2.50")
        );
    }
}

#[test]
fn bad_weights_and_edges_name_their_place_and_their_fix() {
    let sandbox = Sandbox::new();
    sandbox.write("m.txt", "..\n.#\n");
    let nan = npy(
        "<f4",
        "False",
        "2, 2, 4",
        (0..16).flat_map(|index| if index == 9 { f32::NAN } else { 1.0 }.to_le_bytes()),
    );
    let cases: [(&str, Vec<u8>, &str); _] = [
        (
            "grid4 --weights",
            "[1, 1]".into(),
            "\"(2,)\": expected (2, 2, 4), for the rows, columns and moves; or (20,)",
        ),
        (
            "grid4 --weights",
            "[1,\n NaN]".into(),
            "line 2, column 2: bad cost \"NaN\": NaN is no cost; write a number, or inf",
        ),
        ("grid4 --weights", nan, "at [1, 0, 1]"),
        ("grid4 --weights", npy("<f8", "False", "40000000, 40000000, 4", [0; 8]), "but 8 bytes follow"),
        ("grid4 --weights", npy("<f8", "False", "4000000000, 4000000000, 4", [0; 8]), "header is damaged"),
        ("grid4 --weights", npy("|O", "False", "1,", [0; 8]), "astype(float)"),
        ("grid4 --weights", "[[1, 2], [3]]".into(), "this list has 1 items, but an earlier one has 2"),
        ("grid4 --weights", "[1, 2,".into(), "ends before its list does"),
        ("grid4 --weights", "[".repeat(100_000).into(), "nest every value as deeply"),
        ("p.toml --weights", format!("{:?}", [1; 20]).into(), "use entry costs, or give its moves costs"),
        ("rook --weights", "[1]".into(), "a slide takes no weights"),
        ("knight --weights", format!("{:?}", [1; 20]).into(), "give an array of shape (rows, cols, moves)"),
        ("grid4 --edges", "0,0 0,1\n0,0 1,1 4\n".into(), "line 2, column 1: row 1, column 1 is a wall"),
        ("grid4 --edges", "# stairs\n0,0 5,1\n".into(), "line 2, column 1: row 5, column 1 is off the board"),
        ("grid4 --edges", "0,0 0,1 nan\n".into(), "line 1, column 1: bad cost \"nan\""),
        (
            "robot --edges",
            "0,0,E 1,0\n".into(),
            "line 1, column 1: an edge joins squares, whatever the heading",
        ),
    ];
    sandbox.write("p.toml", "headings = 4\nmoves = [{ leap = [-2, 1], turn = 1 }]");
    for (flags, file, message) in cases {
        sandbox.write("f", file);
        let outcome = sandbox.feed(&format!("build --map m.txt --piece {flags} f"), "");
        assert!(
            matches!(outcome.status, Some(1 | 2)) && outcome.stderr.contains(message),
            "{message}: {}",
            outcome.stderr
        );
    }
    sandbox.write("p.toml", "moves = [\n{ leap = [0, 0], turn = 1 }]");
    sandbox.refused(
        "pieces p.toml",
        1,
        "line 2, column 1: bad move \"CW\": it turns, but the piece has no heading",
    );
    for (flags, why) in [
        ("-n 2 --piece robot --turn-cost 2 --weights f", "weights give turns their costs too"),
        ("-n 2 --piece king --turn-cost 2", "no turn on the spot"),
        ("-n 2 --both-ways", "--both-ways needs --edges or --graph"),
        ("-n 2,3 --piece grid4 --weights f", "one board"),
        ("--graph f --wrap both", "leave out --wrap or --graph"),
    ] {
        sandbox.refused(&format!("build {flags}"), 2, why);
    }
    assert_eq!(sandbox.list("."), ["f", "m.txt", "p.toml"]);
}

#[test]
fn links_are_walked_exported_and_drawn() {
    let sandbox = Sandbox::new();
    sandbox.write("m.txt", "A.U\n###\nD.B\n");
    sandbox.write("e.csv", "cost,to,from\n5,D,U\n");
    sandbox.ok("build --map m.txt --terrain U=1,D=1 --piece robot --edges e.csv --both-ways -o t.twk");
    assert_eq!(sandbox.ok("query t.twk A,E B"), "9\nF F to:2,0 F F\n");
    assert_eq!(sandbox.ok("query t.twk --xy B A"), "9\nF F to:2,0 F F\n");
    assert_eq!(sandbox.ok("export t.twk --from U --to B --what next-move --format csv -o -"), "3,2,1,1\n");
    assert!(sandbox.feed("show t.twk --from A,N --to B", "").stderr.contains("6 moves, 1 turn, 1 link"));
    sandbox.ok("show t.twk --from A,N --to B -o p.svg");
    assert!(
        [">turn<", ">link<", "stroke-dasharray=\"6 4\""]
            .iter()
            .all(|mark| sandbox.text("p.svg").contains(mark))
    );
    assert!(sandbox.ok("info t.twk").contains("3 rows x 3 columns, with edges"));
}

#[test]
fn tables_for_other_weights_get_other_names_and_shards_join() {
    let sandbox = Sandbox::new();
    for slow in [2, 3] {
        sandbox.write("lanes.w", format!("{:?}", [1, 1, slow, 1, 1].repeat(900)));
        sandbox.ok("build -n 30 --piece robot --weights lanes.w");
    }
    for shard in ["1/2", "2/2"] {
        sandbox.ok(&format!("build -n 30 --piece robot --weights lanes.w --shard {shard} -o parts"));
    }
    sandbox.ok("merge parts");
    let names = sandbox.list("tables");
    let merged = &sandbox.list("parts")[0];
    assert!(
        names.len() == 2
            && sandbox.read(&format!("tables/{merged}")) == sandbox.read(&format!("parts/{merged}"))
    );
}
