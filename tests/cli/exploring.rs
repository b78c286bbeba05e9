//! `stats`, `show` and `report`.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

fn stats(sandbox: &Sandbox, what: &str) -> Value {
    serde_json::from_str(&sandbox.ok(&format!("stats {what} --format json"))).unwrap()
}

#[test]
fn json_has_every_figure() {
    let expected = json!([{
        "piece": "knight", "rows": 8, "cols": 8, "squares": 64, "components": 1, "connected": true,
        "reachable_pairs": 4032, "unreachable_pairs": 0, "diameter": 6, "radius": 4, "mean": 11608.0 / 4032.0,
        "median": 3, "total": 11608, "wiener": 5804, "map": null, "farthest_pair": [[0, 0], [7, 7]], "centre": [1, 3],
        "histogram": [[1, 336], [2, 1080], [3, 1536], [4, 900], [5, 176], [6, 4]],
    }]);
    assert_eq!(stats(&Sandbox::new(), "--piece knight -n 8"), expected);
}

#[test]
fn stored_tables_give_the_same_figures_by_rising_size() {
    let sandbox = Sandbox::new();
    let unstored = stats(&sandbox, "-n 12,8..11");
    assert!(sandbox.list(".").is_empty());
    sandbox.ok("build -n 8..12");
    assert_eq!((stats(&sandbox, "tables"), &unstored[4]["rows"]), (unstored.clone(), &json!(12)));
}

#[test]
fn csv_and_bins_hold_exact_counts() {
    let sandbox = Sandbox::new();
    let rules = "--moves 'R:0,1@0.1 L:0,-1@0.3' -n 1x3";
    let histogram = sandbox.ok(&format!("stats {rules} --format csv --histogram"));
    assert_eq!(
        histogram,
        "piece,rows,cols,distance,pairs,map\nmoves,1,3,0.1,2,\nmoves,1,3,0.2,1,\nmoves,1,3,0.3,2,\nmoves,1,3,0.6,1,\n"
    );
    assert!(
        sandbox
            .ok(&format!("stats {rules} --format csv"))
            .contains("\nmoves,1,3,3,1,true,6,0,0.6,0.2,0.26666666666666666,0.2,1.6,,,\"R:0,1@")
    );
    let chart = sandbox.ok(&format!("stats {rules} --bin-width 0.3"));
    assert!(
        ["[0, 0.3)      3", "[0.3, 0.6)      2", "[0.6, 0.9)      1"].iter().all(|bar| chart.contains(bar)),
        "{chart}"
    );
}

#[test]
fn a_piped_map_is_plain_numbers() {
    let sandbox = Sandbox::new();
    sandbox.write("m.txt", "...#.");
    assert_eq!(sandbox.ok("show --map m.txt --moves R:0,1 --from 0,1"), "- 0 1 # -\n");
    assert_eq!(sandbox.ok("show --map m.txt --moves R:0,1 --to 0,1"), "1 0 - # -\n");
    assert_eq!(sandbox.ok("show --map m.txt --piece grid4 --eccentricity"), "2 1 2 # -\n");
}

#[test]
fn every_picture_is_drawn_even_with_no_pair_to_show() {
    let sandbox = Sandbox::new();
    sandbox.write("walls.txt", "##");
    for rules in [
        "-n 1",
        "-n 2",
        "-n 3x50",
        "--map walls.txt --piece king",
        "-n 5 --moves 0,1@-0.5",
        "-n 4 --moves 0,1@0",
    ] {
        for command in ["stats", "show"] {
            let printed = sandbox.ok(&format!("{command} {rules} -o p.svg"));
            assert!(!(printed + &sandbox.text("p.svg")).contains("NaN"), "{command} {rules}");
            sandbox.ok(&format!("{command} {rules} -o p.png"));
            assert!(sandbox.read("p.png").starts_with(b"\x89PNG"));
        }
        sandbox.ok(&format!("report {rules} -o r.html"));
    }
    sandbox.ok("stats -n 1..2 -o p.svg");
    assert!(!sandbox.text("p.svg").contains("NaN"));
}

#[test]
fn a_large_board_makes_a_small_picture() {
    let sandbox = Sandbox::new();
    sandbox.ok("show --piece knight -n 512 --from 0,0 --to 400,300 -o p.svg");
    assert!(
        sandbox.read("p.svg").len() < 100_000 && sandbox.text("p.svg").contains("distance 234, 234 moves")
    );
}

#[test]
fn names_stay_text_everywhere() {
    let sandbox = Sandbox::new();
    sandbox
        .write("p.toml", "name = \"=cmd</script><b>\\u001b[31m\"\nmoves = [{ name = '@x', leap = [0, 1] }]");
    sandbox.ok("build --piece p.toml -n 3 -o t.twk");
    for line in ["show t.twk -o out.svg", "stats t.twk -o out.svg", "report t.twk -o out.html"] {
        let printed = sandbox.ok(line);
        let written = sandbox.text(line.rsplit(' ').next().unwrap());
        assert!(
            written.contains("=cmd") && !written.contains("<b>") && !(printed + &written).contains('\x1b'),
            "{line}"
        );
    }
    assert!(!sandbox.ok("info t.twk").contains('\x1b'));
    assert!(sandbox.ok("stats t.twk --format csv").contains("\n'=cmd"));
    assert!(sandbox.ok("query t.twk 0,0 0,2 --format csv").ends_with(",'@x @x\n"));
}

#[test]
fn a_picture_has_chess_labels_and_terrain_where_they_apply() {
    let sandbox = Sandbox::new();
    sandbox.write("m.txt", ".~.\n...\n");
    let picture = |line: &str| {
        sandbox.ok(&format!("show --map m.txt --piece grid4 {line} -o p.svg"));
        ["from a2 to c2", ">c<", "costs over 1", "url(#terrain)"]
            .map(|part| sandbox.text("p.svg").contains(part))
    };
    assert_eq!(picture("--terrain ~=9 --from a2 --to c2"), [true; 4]);
    assert_eq!(picture("--terrain ~=1 --from 0,0 --to 0,2"), [false; 4]);
}

#[test]
fn a_path_of_a_million_steps_makes_a_small_picture() {
    let sandbox = Sandbox::new();
    let open = ".".repeat(1500);
    let wall = "#".repeat(1499);
    sandbox.write("snake.txt", format!("{open}\n{wall}.\n{open}\n.{wall}\n").repeat(340));
    let outcome = sandbox.feed("show --map snake.txt --piece grid4 --from 0,0 --to 1359,0 -o p.svg", "");
    let picture = sandbox.text("p.svg");
    assert!(
        outcome.status == Some(0) && picture.contains("1,020,679 moves") && picture.contains("url(#path)")
    );
    assert!(picture.len() < 2_000_000);
}

#[test]
fn a_range_is_all_that_is_within_a_limit() {
    let sandbox = Sandbox::new();
    sandbox.write("row.txt", "..#...\n......\n");
    sandbox.ok("build --map row.txt --piece grid4 -o t.twk");
    for source in ["t.twk --from", "t.twk --to", "--map row.txt --piece grid4 --from"] {
        let shown = sandbox.ok(&format!("show {source} 0,0 --within 2"));
        assert_eq!(shown.split_whitespace().collect::<String>(), "01#---12----");
    }
    sandbox.ok("show t.twk --from 0,0 --within 2 -o range.svg");
    assert!(sandbox.text("range.svg").contains("out of reach"));
    sandbox.refused("show t.twk --within 2", 2, "give --from or --to");
}
