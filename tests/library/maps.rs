//! Maps as people save them, and what is said about those that cannot be read.

use proptest::prelude::*;
use tablewalk::{Builder, Error, Map, Piece, Rules, Table};

use crate::cases::seeded;

/// The board's rows, each square as its cost or `#`.
fn read(text: impl AsRef<[u8]>, legend: &str) -> Result<String, Error> {
    let board = Map::from_reader(text.as_ref(), &legend.parse()?)?.board;
    let square = |row, col| board.entry_cost((row, col)).map_or("#".into(), |cost| cost.to_string());
    let row = |row| (0..board.cols()).map(|col| square(row, col)).collect::<Vec<_>>().join(" ");
    Ok((0..board.rows()).map(row).collect::<Vec<_>>().join("/"))
}

#[test]
fn every_way_of_saving_a_map_gives_the_same_board() {
    let texts = [
        ".#.\n...\n",
        ".#.\r\n...",
        "\u{feff}.#.\r...\r",
        "\n.#.  \n\n...\t\n\n",
        "  .X.\n  ...\n",
        "a@b\nSeG\n",
        "\".#.\"\n\"...\"\n",
        ".#.,,\n...,,\n",
        ". # .\n. . .\n",
        "2 3\n.#.\n...\n",
        "My first maze\n.#.\n...\n",
        "010\n000\n",
        "010,,\n000,,\n",
        "2 3\n0 1 0\n0 0 0\n",
        "0,1,0\n0,0,0\n",
        "0;1;0\r\n0;0;0\r\n;;\r\n",
        "0\t1\t0\n0\t0\t0\n",
        "\"0\",\"1\",\"0\"\n\"0\",\"0\",\"0\"\n",
        "0.0, 1.0, 0.0\n0.0, 0.0, 0.0\n",
        "0.000000e+00 1.000000e+00 0.000000e+00\n0.000000e+00 0.000000e+00 0.000000e+00\n",
        "[[0, 1, 0],\n [0, 0, 0]]\n",
        "[\n[0, 1, 0],\n[0, 0, 0]\n]\n",
        "0,1,2\n0,1,0\n0,0,0\n",
        "sep=;\n0;1;0\n0;0;0\n",
        "Floor plan,,\nA,B,C\n0,1,0\n0,0,0\n",
        "[[0,1,0],[0,0,0]]",
        "[\n  [\n    0,\n    1,\n    0\n  ],\n  [\n    0,\n    0,\n    0\n  ]\n]",
        "[[false, true, false], [false, false, false]]",
        "False,True,False\nFalse,False,False\n",
        "[[0. 1. 0.]\n [0. 0. 0.]]",
        "[0, 1, 0]\n[0, 0, 0]\n",
        "[[., #, .],\n [., ., .]]",
        "{\"grid\": [[0, 1, 0], [0, 0, 0]]}",
        "import numpy as np\nmaze = np.array([\n  [0, 1, 0],  # the top\n  [0, 0, 0],\n], dtype=int)\n",
        "array([[0, 1, 0],\n       [0, 0, 0]], dtype=uint8)",
        "maze = (('.', '#', '.'), ('.', '.', '.'))",
        "maze = [[' ', '#', ' '], [' ', ' ', ' ']]",
        "maze = [\".#.\", \"...\"]",
        "// the floor\nint maze[2][3] = { /* top */ {0,1,0},\n {0,0,0} };\n",
        "int[][] maze = new int[][] {{0, 1, 0}, {0, 0, 0}};",
        "let maze = vec![vec![0, 1, 0], vec![0, 0, 0]];",
        "# floor plan\n0 1 0\n0 0 0\n",
        ",0,1,2\n0,0,1,0\n1,0,0,0\n",
        "\t0\t1\t2\n0\t0\t1\t0\n1\t0\t0\t0\n",
        "   0  1  2\n0  0  1  0\n1  0  0  0\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,0\n",
        "0\t\t1\t\t0\n0\t\t0\t\t0\n",
        "3 2\n.#.\n...\n",
        "2,3\n4\n100\n.@.\n...\n",
        "2 3\n. @ .\n. . .\n1\n0 0 0 2\n",
        "2 3\n0 1 0\n0 0 0\n1\n0 0 0 2\n",
        ".@.\n...\n0 0 1 2\n",
        "A# \n  B \n",
        "{0,1,0}, // the top\n{0,0,0}\n",
        "P1\n3 2\n0 1 0\n0 0 0\n",
        "P3 3 2 9\n9 9 9 0 0 9 9 9 9\n9 9 9 9 9 9 9 9 9\n",
        "P2 # by hand\n3 2 100\n100 80 81\n90 90 90\n",
        "type octile\nheight 2\nwidth 3\nmap\n.T.\nGSE\n",
        "Type Octile\r\nWidth 3.0\r\nHeight 2\r\nMap\r\n.w.\r\n...",
    ];
    for text in texts {
        assert_eq!(
            read(text, "").map_err(|error| error.to_string()).as_deref(),
            Ok("1 # 1/1 1 1"),
            "{text:?}"
        );
    }
    let utf16: Vec<u8> = "\u{feff}.#.\r\n...".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(utf16, "").unwrap(), "1 # 1/1 1 1");
}

#[test]
fn a_legend_gives_costs_on_top_of_the_defaults() {
    let cases = [
        (".sS#", "s=2.5", "1 2.5 1 #"),
        ("115\n903", "signed", "1 1 5/9 0 3"),
        ("10, 2.5\n-1, 7", "numbers, -1.0=wall", "10 2.5/# 7"),
        ("010", "0=wall,1=1", "# 1 #"),
        ("####\n#  #\n#", "space=2", "# # # #/# 2 2 #/# 2 2 2"),
        ("   \n # \n   \n", "space=1", "1 1 1/1 # 1/1 1 1"),
        ("1.5,\n2.5,", "numbers", "1.5/2.5"),
        ("115,\n903,", "signed", "1 1 5/9 0 3"),
        ("-1,17,5", "-1=1,*=wall", "1 # #"),
        ("0,1,17,100", "10..99=wall,17=3,*=2", "2 2 3 2"),
        ("4,10,99.0", "numbers,10..99=wall", "4 # #"),
        (".#?!", "*=2", "1 # 2 2"),
        (".*", "*=2", "1 2"),
        ("0,0,1\n1,1,0\n2,0,0", "", "1 #/# 1/1 1"),
        ("1,inf,1.33333333333333333", "numbers", "1 # 1.333333"),
        ("###\n#.  \n### \n#. \n###", "space=1", "# # #/# 1 1/# # #/# 1 1/# # #"),
        ("  ####\n  #A #\n  ## #", "", "# # # #/# 1 1 #/# # 1 #"),
        ("mud,road\nroad,road", "mud=4,road=1", "4 1/1 1"),
        ("type octile\nheight 1\nwidth 2\nmap\nWw", "W=3", "3 #"),
    ];
    for (text, legend, expected) in cases {
        assert_eq!(read(text, legend).unwrap(), expected, "{text:?}");
    }
}

#[test]
fn a_map_that_cannot_be_read_names_the_place_and_the_fix() {
    let cases = [
        ("...\n...\n..", "", "line 3, column 3: this row has 2 squares, but line 1 has 3"),
        ("...\n\n.?.", "", "line 3, column 2: unknown symbol \"?\"; say what it is with the legend '?=1'"),
        ("TTT\n...", "", "line 1, column 1: unknown symbol \"T\""),
        (
            "010\n020",
            "",
            "line 2, column 2: the number 2 has no meaning yet; if 0 is the floor, use the legend '0=1,2=wall'",
        ),
        ("5,7\n2,4", "", "use the legend 'numbers' to"),
        ("0,,1,0\n0,0,1,0", "", "line 1, column 3: this cell is empty"),
        (",1,0\n,0,0", "", "line 1, column 1: this cell is empty"),
        (
            "####\n#. #\n####",
            "",
            "line 2, column 3: unknown symbol \" \"; say what it is with the legend 'space=1'",
        ),
        ("%%%%%\n%P.o%\n%%%%%", "", "as in the legend '%=wall,P=1,o=1'"),
        (".*?", "*=2", "unknown symbol \"?\""),
        ("-1,17,-1\n-1,42,-1", "", "if -1 is the floor, use the legend '-1=1,17=wall,42=wall'"),
        ("5,7,3\n2,-1,4", "", "use the legend 'numbers,-1=wall'"),
        ("1\t\t3\n4\t5\t\n\t8\t9", "numbers", "line 1, column 3: this cell is empty"),
        ("0 0\n0 0 0", "", "this row has 3 squares"),
        ("1\t\t\u{a0}1\n1\t1", "", "line 1, column 3: this cell is empty"),
        ("3 3\n..\n...\n...", "", "line 2, column 3: this row has 2 squares, but line 1 has 3"),
        ("[[0, 1],\n [0]]", "", "line 2, column 4: this list has 1 items, but an earlier one has 2"),
        ("[[0, 1], [0,, 1]]", "", "line 1, column 13: this cell is empty"),
        ("[[0, 1],\n [0, 1", "", "ends before its list does"),
        ("[[0 0 ... 0]\n [0 0 ... 0]]", "", "cut short when it was printed"),
        ("[[[[1, 2]]]]", "", "or of floors of those"),
        ("[1.5, 2, 2.5, 1, 1]", "", "give it as the weights"),
        ("map:\n  size: [2, 2]\n  obstacles: [[1, 0], [0, 1]]\n", "", "this is YAML"),
        ("image: floor.pgm\nresolution: 0.05\n", "", "no occupied_thresh"),
        ("{\"obstacles\": [[1, 0], [0, 1]]}", "", "this JSON is not a grid"),
        ("<map width=\"2\" tilewidth=\"16\">\n1,1\n</map>", "", "Tiled"),
        ("0 1\n1 2\n2 3\n3 4\n4 5\n7 0\n", "", "give it as the graph"),
        ("P5 9000 9000 255 ", "", "over the limit"),
        ("P5 2 2 255 abc", "", "the picture is damaged"),
        ("0,1,0\n0,0,0", "9..1=wall", "lower end first"),
        ("0,1,0\n0,0,0", "1..5=wall,5..9=1", "two meanings"),
        (
            "3 3\n...\n...",
            "",
            "line 1, column 1: this line gives the size as 3 rows of 3, but 2 rows of 3 follow",
        ),
        ("2 2\n1 1\n1 1", "numbers", "line 1, column 1: this line could be the size or the first row"),
        (
            "type octile\nheight 3\nwidth 2\nmap\n..\n..",
            "",
            "line 6, column 1: the map has 2 rows, but its header says 3",
        ),
        ("type octile-corner\nheight 1\nwidth 1\nmap\n5", "", "`type octile-corner` is a different format"),
        (
            "type octile\nheight 2000000000\nwidth 2\nmap\n..",
            "",
            "over the limit of 1000000 squares along one side",
        ),
        ("[0,0,1],[0,1,0]", "", "line 1, column 9: another row starts here"),
        (",,X\n,X,", "", "cells are empty"),
        ("\n \n", "", "the map is empty"),
        ("PK\x03\x04...", "", "save it as CSV or plain text"),
    ];
    for (text, legend, expected) in cases {
        let message = read(text, legend).expect_err(text).to_string();
        assert!(message.contains(expected), "{text:?}: {message}");
    }
}

#[test]
fn whatever_is_assumed_is_noted() {
    let notes = |text| Map::parse(text, &Default::default()).unwrap().notes;
    assert!(notes(".#\n..").is_empty());
    assert!(notes("Level one\n.#\n..")[0].contains("skipped line 1"));
    assert!(notes("01\n00")[0].contains("1 as a wall"));
    let notes = |text, legend: &str| Map::parse(text, &legend.parse().unwrap()).unwrap().notes.join("; ");
    assert!(notes("01", "0=wall").starts_with("read 1 as a wall;"));
    assert!(notes("..S", "q=5").contains("\"q\" of the legend is not on the map"));
    assert_eq!(read("1,5;2,5\n3,5;4,5", "numbers").unwrap(), "1.5 2.5/3.5 4.5");
    for (text, legend, cause) in [
        ("..S", "s=5", "case-sensitive"),
        ("1.5\n2.5", "numbers", "each line could be one number"),
        ("0,1,2,3,4\n1,1,1,1,1", "signed", "line 1"),
    ] {
        assert!(read(text, legend).unwrap_err().to_string().contains(cause), "{text}");
    }
    assert!(
        read("#@.\n#..", "").unwrap_err().to_string().contains("lone @") && notes(".@.\n...", "").is_empty()
    );
    assert_eq!(read("#. \n#. ", "space=1").unwrap(), "# 1 1/# 1 1");
    assert!(notes("S  #\n#  G", "").contains("spaces as floor") && notes("S .\n# G", "").is_empty());
    assert!(notes("[[0], [0]]\nagents = []", "").contains("from line 2 on"));
    assert!(notes("type octile\nheight 1\nwidth 2\nmap\n.W", "").contains("'W=water'"));
}

#[test]
fn arrays_are_read_in_any_order_and_type() {
    let npy = |kind: &str, is_by_column: &str, shape: &str, data: &[u8]| {
        let header = format!("{{'descr': '{kind}', 'fortran_order': {is_by_column}, 'shape': {shape}}}\n");
        [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
    };
    assert_eq!(read(npy("|b1", "False", "(2, 2)", &[0, 1, 0, 0]), "").unwrap(), "1 #/1 1");
    assert_eq!(read(npy(">i2", "True", "(2, 2)", &[0, 0, 0, 1, 0, 0, 0, 0]), "").unwrap(), "1 1/# 1");
    let costs = [1.1f32, f32::INFINITY].map(f32::to_le_bytes).concat();
    assert_eq!(read(npy("<f4", "False", "(1, 2)", &costs), "numbers").unwrap(), "1.1 #");
    let refusal = |bytes| read(bytes, "").unwrap_err().to_string();
    assert_eq!(read(npy("|u1", "False", "(1, 1, 2)", &[0, 1]), "").unwrap(), "1 #");
    assert!(refusal(npy("|u1", "False", "(99999, 99999)", &[1])).contains("1 bytes follow"));
}

#[cfg(feature = "png")]
#[test]
fn a_picture_is_open_where_it_is_light() {
    let png = |colour, samples: &[u8]| {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 3, 1);
        encoder.set_color(colour);
        encoder.write_header().unwrap().write_image_data(samples).unwrap();
        bytes
    };
    let greys = png(png::ColorType::Grayscale, &[206, 205, 0]);
    assert_eq!(read(&greys, "").unwrap(), "1 # #");
    assert_eq!(read(&greys, "205=3").unwrap(), "1 3 #");
    let on_nothing = png(png::ColorType::Rgba, &[0, 0, 0, 0, 255, 0, 0, 255, 255, 255, 0, 255]);
    assert_eq!(read(on_nothing, "").unwrap(), "1 # 1");
    assert!(read(&greys[..greys.len() - 20], "").unwrap_err().to_string().contains("damaged"));
    assert_eq!(read(b"P5\n2 1\n65535\n\xFF\xFF\xCD\xCD", "").unwrap(), "1 #");
}

/// Land has the distances that it would have if water were wall, and water those with land as wall.
#[test]
fn a_legend_reaches_words_nan_and_pictures_of_any_depth() {
    assert_eq!(read("Gg, Gs^Fp, Re\nGg, Gg, Re\nXu, Gg, Gg", "Xu=wall,*=1").unwrap(), "1 1 1/1 1 1/# 1 1");
    assert_eq!(read("2,NaN\nnan,3", "numbers,NaN=wall").unwrap(), "2 #/# 3");
    let header = "{'descr': '<f8', 'fortran_order': False, 'shape': (1, 2), }\n";
    let array = [
        &b"\x93NUMPY\x01\x00"[..],
        &[header.len() as u8, 0],
        header.as_bytes(),
        &2f64.to_le_bytes(),
        &f64::NAN.to_le_bytes(),
    ];
    assert_eq!(read(array.concat(), "numbers,nan=wall").unwrap(), "2 #");
    let notes = Map::parse("P2 2 1 3\n0 3\n", &"0=wall,*=1".parse().unwrap()).unwrap().notes;
    assert!(notes[0].contains("from 0..3 to 0..255"));
    // Two pixels of 24 bits, black and white.
    let fields: [u32; 15] = [62, 0, 54, 40, 2, 1, 1 | 24 << 16, 0, 8, 0, 0, 0, 0, 0xFF00_0000, 0xFFFF];
    assert_eq!(read([&b"BM"[..], &fields.map(u32::to_le_bytes).concat()].concat(), "").unwrap(), "# 1");
}

#[test]
fn every_suggested_legend_works_when_pasted() {
    let cases = [
        ("Gg, Gs^Fp, Xu\nGg, Gg, Re\nXu, Gg, Gg", ""),
        ("\\'=\n\"?!", ""),
        (".~?\n..~", "~=3"),
        ("0,2,5\n0,0,7", "7=wall"),
        ("[['a,b', 'space'], ['1..2', '.']]", ""),
        ("1,nan\n2,3", ""),
        ("abcdefghijklmnop\nqrstuvwyz!$%&?/~", ""),
    ];
    for (text, given) in cases {
        let message = read(text, given).unwrap_err().message();
        let legends = Vec::from_iter(message.remedies().filter_map(|remedy| remedy.value.clone()));
        assert!(!legends.is_empty() && legends.iter().all(|legend| read(text, legend).is_ok()), "{message}");
    }
}

#[test]
fn water_joins_only_water() {
    let text = "..WW.\n.W.WW\nW..W.\nWW#.W\n.WWW.";
    for piece in ["octile", "king", "queen", "knight", "xiangqi-horse"] {
        let rules = |legend: &str| {
            Rules::new(
                Map::parse(text, &legend.parse().unwrap()).unwrap().board,
                Piece::named(piece).unwrap(),
            )
        };
        let [both, land, water] = ["W=water", "W=wall", "W=1,.=wall"]
            .map(|legend| Builder::new().to_table(&rules(legend)).unwrap());
        assert_eq!(both.rules().unwrap(), rules("W=water"));
        assert_ne!(
            both.info().fingerprint,
            Builder::new().to_table(&rules("W=1")).unwrap().info().fingerprint
        );
        let squares: Vec<_> = rules("W=1").board().open_squares().collect();
        for (&from, &to) in squares.iter().flat_map(|from| squares.iter().map(move |to| (from, to))) {
            let route = |table: &Table| table.route(from, to).ok().flatten().map(|route| route.to_string());
            assert_eq!(route(&both), route(&land).or(route(&water)), "{piece} from {from} to {to}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn no_text_makes_the_reader_panic(text in "([.#01 ,;\"é\\[\\]={\t\n\n]|P2 |2 2|type octile\n|height 2\n|width 2\n|map\n){0,14}", legend in "(numbers|space=1|é=2|\\*=water|)") {
        if let Err(error) = read(&text, &legend) {
            prop_assert!(matches!(error, Error::Syntax { .. } | Error::Limit { .. }), "{}", error);
        }
    }
}
