//! `query`, `solve`, and scenarios.

use std::io::{BufRead, BufReader, Write};

use crate::sandbox::Sandbox;

fn with_table() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok("build -n 7 -o t.twk");
    sandbox
}

#[test]
fn the_judge_gets_its_answers_with_and_without_tables() {
    let sandbox = Sandbox::new();
    for _ in 0..2 {
        let answers = sandbox.feed("solve", "7\n6 6 0 1\n6\r\n5 1 0 5 7 0\n3 4 3 5 2 2 2 2").stdout;
        assert_eq!(answers, "4\nUL UL UL L\nImpossible\n2\nLR LL\n0\n\n");
        sandbox.ok("build -n 5..7");
    }
    sandbox.ok("build --piece king -n 7 -o tables/red-knight-7.twk");
    let outcome = sandbox.feed("solve", "7 6 6 0 1 7 1");
    assert_eq!((outcome.status, &*outcome.stdout), (Some(1), "4\nUL UL UL L\n"));
    assert!(outcome.stderr.contains("other rules") && outcome.stderr.contains("case 2 has 2 numbers"));
}

#[test]
fn every_format_keeps_a_bad_line_in_its_place() {
    let expected = [
        ("text", "2 LR LL\nerror: line 2: BAD\nImpossible\n0\n"),
        (
            "csv",
            "from_row,from_col,to_row,to_col,distance,moves\n0,3,4,3,2,LR LL\nerror,\"line 2: BAD\",,,,\n5,1,0,5,,\n1,1,1,1,0,\n",
        ),
        (
            "jsonl",
            r#"{"from":[0,3],"to":[4,3],"distance":2,"moves":["LR","LL"],"squares":[[0,3],[2,4],[4,3]]}
{"error":"BAD","line":2}
{"from":[5,1],"to":[0,5],"distance":null,"moves":null,"squares":null}
{"from":[1,1],"to":[1,1],"distance":0,"moves":[],"squares":[[1,1]]}
"#,
        ),
    ];
    let bad = "row 9, column 0 is off the board, which has 7 rows and 7 columns, counted from 0";
    for source in ["t.twk", "-n 7"] {
        for (format, answers) in expected {
            let outcome = with_table().feed(
                &format!("query {source} --batch - --format {format}"),
                "0 3 4 3\n0 0 9 0\n5 1 0 5\n1 1 1 1\n",
            );
            assert_eq!((outcome.status, outcome.stdout), (Some(1), answers.replace("BAD", bad)));
            assert!(outcome.stderr.starts_with("line 2: "));
        }
    }
}

#[test]
fn xy_swaps_what_is_read_and_printed() {
    let printed = with_table().ok("query t.twk --xy 3,0 4,2 --format jsonl");
    assert_eq!(
        printed,
        "{\"from\":[3,0],\"to\":[4,2],\"distance\":1,\"moves\":[\"LR\"],\"squares\":[[3,0],[4,2]]}\n"
    );
}

#[test]
fn questions_are_read_as_people_save_them() {
    let sandbox = with_table();
    let texts = [
        "6,6,0,1",
        "6,6 0,1 # the judge's sample\n",
        "# mine\n\n(6, 6) (0, 1)  \n",
        "[6, 6] -> [0, 1]\n",
        "from_row;from_col;to_row;to_col\r\n6;6;0;1\r\n;;;\r\n",
        "\u{feff}Questions for 2026\nr1\tc1\tr2\tc2\n6\t6\t0\t1\r",
        "\"6\",\"6\",\"0\",\"1\"\n",
        "6.0,6.0,0.0,1.0\n",
        "from,to\nG1,b7\n",
        "g1b7",
        "g1-b7",
        "version 1\n0\tmy maps/x.map\t7\t7\t6\t6\t1\t0\t4\n",
    ];
    let utf16: Vec<u8> = "\u{feff}6 6 0 1\r\n".encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in texts.map(str::as_bytes).into_iter().chain([&*utf16]) {
        let outcome = sandbox.feed("query t.twk --batch -", bytes);
        assert_eq!(
            (outcome.status, &*outcome.stdout),
            (Some(0), "4 UL UL UL L\n"),
            "{:?}",
            String::from_utf8_lossy(bytes)
        );
    }
}

#[test]
fn a_line_that_might_be_a_question_is_never_dropped() {
    let sandbox = with_table();
    let lines = [
        "6 6 0",
        "6 6 0 l",
        "six 6 0 1",
        "6 6 0 1 2",
        "6.5 6 0 1",
        "-1 6 0 1",
        "g1 to",
        "g1 z9",
        "6,,6,0,1",
        "#N/A,6,0,1",
        "#REF!,#REF!,#REF!,#REF!",
        "0 x.map 8 8 6 6 1 0 4",
    ];
    for line in lines {
        let outcome = sandbox.feed("query t.twk --batch -", format!("{line}\n6 6 0 1\n"));
        assert!(
            outcome.stdout.starts_with("error: line 1: ") && outcome.stdout.ends_with("\n4 UL UL UL L\n"),
            "{line}"
        );
    }
    assert!(sandbox.feed("query t.twk --batch -", "6 6 0 1\nsome words\n").stdout.contains("error: line 2"));
}

#[test]
fn a_header_says_which_column_is_which() {
    let sandbox = with_table();
    let cases = [
        ("col,row,col,row", "6,6,1,0"),
        ("startCol;startRow;endCol;endRow", "6;6;1;0"),
        ("to_row to_col from_row from_col", "0 1 6 6"),
        ("row1,row2,col1,col2", "6,0,6,1"),
        (",from_row,from_col,to_row,to_col,note", "0,6,6,0,1,\"urgent, really\""),
        ("id\tgoal\tstart", "q7\t(0, 1)\t(6, 6)"),
        ("x1,y1,y2,x2", "6,6,0,1"),
    ];
    for (header, row) in cases {
        assert_eq!(
            sandbox.feed("query t.twk --batch -", format!("{header}\n{row}\n")).stdout,
            "4 UL UL UL L\n",
            "{header}"
        );
    }
    let short = sandbox.feed("query t.twk --batch -", "id,from_row,from_col,to_row,to_col\n6,6,0,1\n");
    assert!(short.stdout.starts_with("error: line 2"), "{}", short.stdout);
    assert!(sandbox.feed("query t.twk --batch -", "0,1,2,3\n").stderr.contains("pandas' default header"));
}

#[test]
fn each_answer_arrives_before_the_next_question() {
    let sandbox = with_table();
    let (mut child, mut questions, answers) = sandbox.converse("query t.twk --batch -");
    let mut answers = BufReader::new(answers).lines();
    for ending in ["\n", "\r\n", "\r", "\n# a comment\n"] {
        write!(questions, "0 3 4 3{ending}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), "2 LR LL");
    }
    drop(questions);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_scenario_counts_rows_and_explains_a_difference() {
    let sandbox = Sandbox::new();
    sandbox.write("m.txt", "...\n..#");
    sandbox.write("m.scen", "version 1.0\n0 m.map 3 2 0 0 1 1 1.41\n0 m.map 3 2 2 1 0 0 2.41\n\n");
    sandbox.ok("build --map m.txt --piece octile -o octile.twk");
    assert!(sandbox.ok("verify octile.twk --scen m.scen").contains("1 agree, 0 differ, 1 skipped"));
    sandbox.ok("build --map m.txt --piece grid4 -o grid4.twk");
    sandbox.refused("verify grid4.twk --scen m.scen", 1, "always octile");
    sandbox.write("m.scen", "version 1\n0 m.map 3 2 0 0 1 1 1.42\n");
    sandbox.refused("verify octile.twk --scen m.scen", 1, "another version of the map");
    sandbox.write("m.scen", "version 1\n0 m.map 2 3 0 0 1 1 1.41\n");
    sandbox.refused("verify octile.twk --scen m.scen", 1, "for a board 2 wide and 3 high");
}

#[test]
fn scenarios_are_read_as_published() {
    let sandbox = Sandbox::new();
    sandbox.write("m.txt", "..#.\n");
    sandbox.ok("build --map m.txt --piece octile -o t.twk");
    let rows = [
        "version 1\n0\tlevel 2\t4\t1\t0\t0\t1\t0\t1\n0\tlevel 2\t4\t1\t0\t0\t3\t0\t0\n",
        "0\tlevel 2.map\t0\t0\t1\t0\t1\n0\tlevel 2.map\t0\t0\t3\t0\t0\n",
        "0 level.map 0 0 1 0 1.00\n0 level.map 0 0 3 0 0\n",
    ];
    for text in rows {
        sandbox.write("s.scen", text);
        assert!(sandbox.ok("verify t.twk --scen s.scen").contains("2 agree, 0 differ"), "{text}");
    }
    let outcome = sandbox.feed("query t.twk --batch -", "0 one.map 0 0 1 0 1\n0 two.map 1 0 0 0 1\n");
    assert!(outcome.stdout == "1 R\n1 L\n" && outcome.stderr.contains("two.map"));
}
