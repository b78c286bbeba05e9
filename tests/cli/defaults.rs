//! With default settings an answer is right, or an error names what must be said.

use crate::sandbox::Sandbox;

/// Each case is a file, with `|` for a line break; the rest of a command; and its distance, or a part of its error.
fn assert_each(flags: &str, cases: &[(&str, &str, Result<&str, &str>)]) {
    let sandbox = Sandbox::new();
    for &(file, rest, expected) in cases {
        sandbox.write("f", file.replace('|', "\n"));
        let outcome = sandbox.feed(&format!("query --distance-only {flags} {rest}"), "");
        match expected {
            Ok(distance) => assert_eq!(outcome.stdout.trim(), distance, "{file}: {}", outcome.stderr),
            Err(cause) => assert!(
                outcome.stdout.is_empty() && outcome.stderr.contains(cause),
                "{file}: {}",
                outcome.stderr
            ),
        }
    }
}

#[test]
fn a_graphs_direction_and_cost_are_never_guessed() {
    assert_each(
        "--graph f",
        &[
            ("from,to,km|A,B,2|B,C,3", "C A", Err("--both-ways or --one-way")),
            ("from,to,km|A,B,2|B,C,3", "--one-way C A", Ok("Impossible")),
            (",A,B,C|A,0,2,|B,,0,3|C,,,0", "C A", Err("--one-way")),
            ("A,B,2|B,A,3", "B A", Ok("3")),
            ("from,to,lanes|a,b,4", "--one-way a b", Err("--weight")),
            ("from,to,lanes|a,b,4", "--one-way --weight none a b", Ok("1")),
            ("a b {'length': 4}|b c {'length': 2}", "--one-way a c", Ok("6")),
            ("graph theory {}|theory b {}", "--one-way graph b", Ok("2")),
            ("# image: a.png|# resolution: 0.05|a b 2", "--one-way a b", Ok("2")),
            ("a b {'lanes': 4}|b c {'lanes': 2}", "--one-way a c", Err("--weight")),
            ("a,b,7|b,c", "--one-way a c", Err("line 2")),
            ("4 3|1 2|1 3|1 4", "--one-way 4 3", Err("counts")),
            ("4 3|1 2|1 3|1 4", "--one-way --graph-format edges 4 3", Ok("1")),
            ("0,1,9|1,0,2|9,2,0", "0 2", Err("matrix")),
            (",North,South|Ann,37,185|Bo,31,187|Cy,7,20", "--one-way Ann Bo", Err("matrix")),
            (",a,b,c|a,0,4,-1|b,4,0,5|c,-1,5,0", "a c", Err("no edge")),
            ("a;b;1.250|b;c;2.500", "--one-way a c", Err("thousands")),
            ("p sp 3 3|a 1 3 9|a 1 2 1", "1 3", Err("declares 3")),
            (
                "%%MatrixMarket matrix coordinate real symmetric|%MatrixMarket of a town|2 2 1|2 1 5",
                "1 2",
                Ok("5"),
            ),
            ("NAME: two|DIMENSION: 2|EDGE_WEIGHT_TYPE: EUC_2D", "1 2", Err("TSPLIB")),
        ],
    );
}

#[test]
fn graphml_finds_its_costs_wherever_they_are() {
    let file = |keys: &str, edge: &str| {
        format!(
            "<graphml>{keys}<graph edgedefault='undirected'><edge source='a' target='b'{edge}</edge></graph></graphml>"
        )
    };
    let cases = [
        (file("", " weight='5'>"), Ok("5")),
        (file("", "><data key='weight'>5</data>"), Ok("5")),
        (file("<key id='w' for='node' attr.name='length'/>", "><data key='w'>70</data>"), Ok("70")),
        (
            file(
                "<key id='x' attr.name='Weight'/><key id='y' attr.name='weight'/>",
                "><data key='x'>9</data><data key='y'>5</data>",
            ),
            Ok("5"),
        ),
        (file("", " isDirected='true'>"), Ok("Impossible")),
        (file("", " cost='4'><graph><edge source='c' target='d' cost='8'/></graph>"), Ok("4")),
        (file("", " year='1999'>"), Err("--weight")),
        (file("", " cost='4'/><edge source='b' target='c'>"), Err("no \"cost\"")),
    ];
    assert_each(
        "--graph f",
        &Vec::from_iter(cases.iter().map(|(file, expected)| (&**file, "b a", *expected))),
    );
    let sandbox = Sandbox::new();
    sandbox.write("f", b"<?xml version='1.0' encoding='ISO-8859-1'?><graphml><graph edgedefault='directed'><edge source='a' target='\xe9'/></graph></graphml>");
    assert_eq!(sandbox.ok("query --graph f a é"), "1\né\n");
}

#[test]
fn small_costs_and_fractions_are_kept() {
    assert_each(
        "--graph f --one-way",
        &[
            ("a b 0.00000012345|b c 0.00000012345|a c 0.0000002", "a c", Ok("0.0000002")),
            ("a b 1e-12|b c 5", "a b", Ok("0.000001")),
            ("a b 1/3|b c 2/3", "a c", Ok("1")),
        ],
    );
}

#[test]
fn a_search_counts_paths_whatever_one_edge_costs() {
    let sandbox = Sandbox::new();
    let free = String::from_iter((0..1100).map(|at| format!("x{at} y{at} 0\n")));
    sandbox.write("f", format!("a b 9000000000000000\n{free}"));
    assert_eq!(sandbox.ok("query --graph f --one-way a b --count"), "1\n");
}

#[test]
fn a_maps_doubtful_symbols_need_a_word() {
    let raster = "ncols 3|nrows 2|cellsize 30|NODATA_value 255|1 255 1 2|2 2";
    assert_each(
        "--map f --piece grid4",
        &[
            ("1,0,1|1,1,1", "--terrain numbers 0,0 0,2", Err("0=wall")),
            ("1,0,1|1,1,1", "--terrain numbers,0=wall 0,0 0,2", Ok("4")),
            ("2,-1,2|2,2,2", "--terrain numbers 0,0 0,2", Err("-1=wall")),
            ("2,-1,2|2,2,2", "--terrain signed 0,0 0,2", Ok("1")),
            ("#####|#.@.#|#####", "1,1 1,3", Err("@=1")),
            (raster, "0,0 0,2", Ok("7")),
            ("ncols 3|nrows 2|1 1 1", "0,0 0,2", Err("declares 2 x 3")),
            ("ncols 2|nrows 2|inf 1 1 1", "0,1 1,0", Ok("2")),
            ("# image: a.png|# resolution: 0.05|...|...", "0,0 0,2", Ok("2")),
            ("#.,.#|#####", "--terrain T=2,,=3 0,1 0,3", Ok("4")),
            ("#####|#.,.#", "--terrain ,=3 1,1 1,3", Ok("4")),
            ("...|...", "--hex odd-r 0,0 0,2", Err("--piece hex")),
        ],
    );
}

#[test]
fn x_is_the_column_and_no_edge_is_ignored() {
    assert_each(
        "-n 3 --edges f",
        &[
            ("from_x,from_y,to_x,to_y,cost|0,0,1,0,inf", "--piece grid4 0,0 0,1", Ok("3")),
            ("0,0 1,0 inf", "--piece grid4 --xy 0,0 1,0", Ok("3")),
            ("from_row,from_col,to_row,to_col,lanes|0,0,2,2,3", "--piece grid4 0,0 2,2", Err("`cost`")),
            ("0,0 0,1 9", "--piece rook 0,0 0,1", Err("slide")),
        ],
    );
    assert_eq!(
        Sandbox::new().feed("query -n 7 --batch -", "x1,y1,x2,y2\n6,6,1,0\n").stdout,
        "4 UL UL UL L\n"
    );
}

#[test]
fn unknown_space_is_a_wall_whatever_the_threshold() {
    let sandbox = Sandbox::new();
    sandbox.write("site.pgm", "P2 3 1 255 254 205 254");
    for (threshold, flags, expected) in
        [("free_thresh: 0.25", "", "Impossible\n"), ("", "", "Impossible\n"), ("", "--terrain 205=1", "2\n")]
    {
        sandbox.write(
            "site.yaml",
            format!("image: site.pgm\nresolution: 0.05\nnegate: 0\noccupied_thresh: 0.65\n{threshold}"),
        );
        assert_eq!(
            sandbox
                .feed(&format!("query --map site.yaml --piece grid4 {flags} --distance-only 0,0 0,2"), "")
                .stdout,
            expected
        );
    }
    for legend in ["'*=2'", "unknown=2"] {
        sandbox.refused(
            &format!("query --map site.yaml --piece grid4 --terrain {legend} 0,0 0,2"),
            2,
            "205=1",
        );
    }
}

#[test]
fn a_grid_in_json_may_be_one_long_line() {
    let sandbox = Sandbox::new();
    sandbox.write("wide.json", format!("[[0, 0],{}[0, 1]]", " ".repeat(5 << 20)));
    assert_eq!(sandbox.ok("query --map wide.json --piece grid4 1,0 0,1"), "2\nU R\n");
}

#[test]
fn a_distance_is_within_what_it_prints_as() {
    let sandbox = Sandbox::new();
    assert!(sandbox.ok("show --piece octile -n 3 --from 0,0 --within 2.828427").contains("2.828427\n"));
    for limit in ["2.828427", "2.8284271"] {
        let rows = sandbox.ok(&format!("measures --piece octile -n 3 --within {limit}"));
        assert!(rows.lines().nth(1).unwrap().ends_with(",8"), "{limit}");
    }
}

#[test]
fn every_command_reads_edges_column_first_under_xy() {
    let sandbox = Sandbox::new();
    sandbox.write("e.txt", "0,0 1,0 5\n");
    let rules = "-n 1x2 --piece grid4 --edges e.txt --xy";
    sandbox.ok(&format!("build {rules} -o t.twk"));
    assert_eq!(sandbox.ok("query t.twk 0,0 0,1"), "5\nR\n");
    assert!(sandbox.ok(&format!("stats {rules} --format json")).contains("\"diameter\":5,"));
}

#[test]
fn no_output_overwrites_a_file_that_a_level_names() {
    let sandbox = Sandbox::new();
    let tiled = r#"{"orientation":"orthogonal","width":2,"height":1,"tilewidth":8,"tileheight":8,
        "tilesets":[{"firstgid":1,"source":"part.json"}],"layers":[{"type":"tilelayer","name":"a","width":2,"height":1,"data":[1,1]}]}"#;
    let ldtk = r#"{"levels":[{"identifier":"a","layerInstances":null,"externalRelPath":"part.json"}]}"#;
    let layer = r#"{"layerInstances":[{"__type":"IntGrid","__cHei":1,"__cWid":2,"intGridCsv":[0,0]}]}"#;
    for (level, part) in [(tiled, r#"{"name":"tiles"}"#), (ldtk, layer)] {
        sandbox.write("level", level);
        sandbox.write("part.json", part);
        let measures = "measures --map level --piece grid4 --terrain '*=1' -o";
        sandbox.ok(&format!("{measures} other.json"));
        assert_ne!(sandbox.feed(&format!("{measures} part.json"), "").status, Some(0));
        assert_eq!(sandbox.text("part.json"), part);
    }
}
