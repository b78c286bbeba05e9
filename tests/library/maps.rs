//! Maps as people save them, and what is said about those that cannot be read.

use proptest::prelude::*;
use tablewalk::{Error, Map};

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
        ("115\n903", "numbers", "1 1 5/9 0 3"),
        ("10, 2.5\n-1, 7", "numbers, -1.0=wall", "10 2.5/# 7"),
        ("010", "0=wall,1=1", "# 1 #"),
        ("####\n#  #\n#", "space=2", "# # # #/# 2 2 #/# 2 2 2"),
        ("   \n # \n   \n", "space=1", "1 1 1/1 # 1/1 1 1"),
        ("1.5,\n2.5,", "numbers", "1.5/2.5"),
        ("115,\n903,", "numbers", "1 1 5/9 0 3"),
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
        ("010\n020", "", "line 2, column 2: the number 2 has no meaning yet; use the legend 'numbers'"),
        ("0,,1,0\n0,0,1,0", "", "line 1, column 3: this cell is empty"),
        (",1,0\n,0,0", "", "line 1, column 1: this cell is empty"),
        ("1,5;2,5\n3,5;4,5", "numbers", "line 1, column 2: commas and"),
        (
            "####\n#  #\n####",
            "",
            "line 2, column 2: unknown symbol \" \"; say what it is with the legend 'space=1'",
        ),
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
        ("[[0,0,1],[0,1,0]]", "", "line 1, column 10: another row starts here"),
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
    assert!(notes("..S", "s=5").contains("\"s\" of the legend is not on the map"));
    assert!(notes("0,1,2\n1,1,1", "numbers").contains("numbers the columns"));
    assert!(notes("1.5\n2.5", "numbers").contains("each character as a square"));
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn no_text_makes_the_reader_panic(text in "([.#01 ,;\"é\\[\n\n]|2 2|type octile\n|height 2\n|width 2\n|map\n){0,14}", legend in "(numbers|space=1|é=2|)") {
        if let Err(error) = read(&text, &legend) {
            prop_assert!(matches!(error, Error::Syntax { .. } | Error::Limit { .. }), "{}", error);
        }
    }
}
