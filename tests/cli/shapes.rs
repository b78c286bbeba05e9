//! Hexagons and floors, through each command.

use crate::sandbox::Sandbox;

fn site() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("ground.txt", "S.B\n.#.\n");
    sandbox.write("upstairs.txt", "G~B\n##.\n");
    sandbox.write("lift.txt", "0,1,2 1,1,2 5\n");
    sandbox.write(
        "site.toml",
        "map = ['ground.txt', 'upstairs.txt']\npiece = 'grid4'\nterrain = '~=2'\nedges = 'lift.txt'\n",
    );
    let built = sandbox.feed("build --rules site.toml -o t.twk", "");
    assert!(
        built.stderr.contains("try: tablewalk query t.twk 0,0,0 ") && !built.stderr.contains("note"),
        "{}",
        built.stderr
    );
    sandbox
}

#[test]
fn a_square_has_its_floor_in_every_question_and_answer() {
    let sandbox = site();
    assert_eq!(sandbox.ok("query t.twk S G"), "12\nR R D to:1,1,2 U L L\n");
    assert_eq!(sandbox.ok("query t.twk --xy 0,2,1 1,2,0"), "6\nto:1,2,1 U\n");
    assert_eq!(sandbox.ok("query t.twk --open 1,1,1 --close 1,0,2 S G --distance-only"), "12\n");
    let batch =
        |format, lines| sandbox.feed(&format!("query t.twk --batch - --format {format}"), lines).stdout;
    assert_eq!(
        batch("csv", "to_row,to_col,to_floor,from_floor,from_row,from_col\n1,2,1,0,1,2\n"),
        "from_floor,from_row,from_col,to_floor,to_row,to_col,distance,moves\n0,1,2,1,1,2,5,\"to:1,1,2\"\n"
    );
    assert!(batch("jsonl", "0 1 2 1 1 2").contains("\"squares\":[[0,1,2],[1,1,2]]"));
    assert_eq!(
        batch("text", "0 0 0 0 0 1\n0 0 0 1\n").lines().map(|line| &line[..3]).collect::<Vec<_>>(),
        ["1 R", "err"]
    );
    sandbox.refused("query t.twk S 1,1,0", 2, "floor 1, row 1, column 0 is a wall");
    sandbox.refused("query t.twk S 0,2,0", 2, "off the board");
    sandbox.refused("query t.twk S 0,2", 2, "a floor, a row and a column");
    sandbox.refused("query t.twk S B", 2, "exactly once");
}

#[test]
fn floors_are_described_shown_and_exported() {
    let sandbox = site();
    assert!(sandbox.ok("info t.twk").contains("2 floors x 2 rows x 3 columns"));
    assert_eq!(sandbox.ok("show t.twk --from 0,1,2"), "3 2 1\n4 # 0\n\n9 8 6\n# # 5\n");
    assert!(sandbox.ok("stats t.twk --format json").contains("\"farthest_pair\":[[0,1,0],[1,0,0]]"));
    assert!(sandbox.ok("stats t.twk --format csv").ends_with(",2\n"));
    sandbox.ok("export t.twk --to 1,0,0 --what next-move -o t.h");
    let header = sandbox.text("t.h");
    assert!(
        header.contains("[1][2][2][3] = {")
            && header.contains("{1, 0, 0}")
            && header.contains("\"to:1,1,2\""),
        "{header}"
    );
    sandbox.ok("show t.twk --from S --to G -o t.svg");
    assert!(sandbox.text("t.svg").contains(">floor 1<"));
    sandbox.write("site.json", "[[[0, 1], [0, 0]], [[0, 0], [1, 0]]]");
    assert_eq!(sandbox.ok("query --map site.json --piece grid6 0,0,0 1,0,1"), "2\nA R\n");
    sandbox.write("small.txt", "..\n");
    sandbox.refused(
        "stats --map ground.txt --map small.txt --piece king",
        2,
        "it is 1 x 2, and floor 0 is 2 x 3",
    );
}

#[test]
fn hexagons_are_named_drawn_and_built_in_shards() {
    let sandbox = Sandbox::new();
    sandbox.ok("build -n 30 --hex odd-q");
    assert_eq!(sandbox.list("tables"), ["hex-30-odd-q.twk"]);
    for shard in ["1/2", "2/2"] {
        sandbox.ok(&format!("build -n 30 --hex odd-q --shard {shard} -o parts"));
    }
    sandbox.ok("merge parts");
    assert_eq!(sandbox.read("parts/hex-30-odd-q.twk"), sandbox.read("tables/hex-30-odd-q.twk"));
    sandbox.ok("show tables/hex-30-odd-q.twk -o t.svg");
    assert_eq!(sandbox.text("t.svg").matches("<polygon").count(), 900);
}

#[test]
fn a_picture_does_not_replace_the_one_that_a_ros_map_names() {
    let sandbox = Sandbox::new();
    sandbox.write("site.png", "P2 2 1 255 254 254\n");
    sandbox.write(
        "site.yaml",
        "image: site.png\nresolution: 1\nnegate: 0\nfree_thresh: 0.2\noccupied_thresh: 0.6\n",
    );
    assert_ne!(sandbox.feed("show --map site.yaml --piece king -o site.png", "").status, Some(0));
    assert_eq!(sandbox.ok("query --map site.yaml --piece king 0,0 0,1"), "1\nR\n");
}
