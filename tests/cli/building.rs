//! What `build` writes, keeps and replaces.

use crate::sandbox::Sandbox;

#[test]
fn a_range_resumes_and_says_what_it_did() {
    let sandbox = Sandbox::new();
    sandbox.ok("build -n 5..6");
    let said = sandbox.feed("build -n 5..7", "").stderr;
    assert!(
        said.contains("kept 2 tables") && said.contains("red-knight-7.twk: ") && said.contains("pairs/s"),
        "{said}"
    );
    let suggestion = said.lines().last().unwrap().strip_prefix("try: tablewalk ").unwrap();
    assert_eq!(sandbox.ok(&shlex::split(suggestion).unwrap().join(" ")), "2\nLR LR\n");
    assert!(sandbox.feed("build -n 5..7 --force", "").stderr.contains("wrote 3 tables"));
}

#[test]
fn a_damaged_table_or_an_edited_map_is_rebuilt() {
    let sandbox = Sandbox::new();
    for (map, distance) in [("...\n...", "2\n"), (".#.\n...", "4\n")] {
        sandbox.write("m.txt", map);
        sandbox.ok("build --map m.txt --piece grid4");
        assert_eq!(sandbox.ok("query tables/m-grid4.twk 0,0 0,2 --distance-only"), distance);
    }
    let good = sandbox.read("tables/m-grid4.twk");
    for damaged in [good[..good.len() - 1].to_vec(), [&good[..good.len() - 9], &[255; 9]].concat()] {
        sandbox.write("tables/m-grid4.twk", damaged);
        sandbox.refused("verify tables", 1, "damaged");
        sandbox.ok("build --map m.txt --piece grid4");
        assert_eq!(sandbox.read("tables/m-grid4.twk"), good);
    }
}

#[test]
fn other_files_and_newer_tables_need_force() {
    let sandbox = Sandbox::new();
    sandbox.ok("build -n 5 -o t.twk");
    let good = sandbox.read("t.twk");
    for (bytes, cause) in [
        (b"my notes".to_vec(), "not a tablewalk table"),
        ([&good[..8], &[9], &good[9..]].concat(), "newer format"),
    ] {
        sandbox.write("t.twk", &bytes);
        sandbox.refused("build -n 5 -o t.twk", 1, cause);
        assert_eq!(sandbox.read("t.twk"), bytes);
        sandbox.ok("build -n 5 -o t.twk --force");
        assert_eq!(sandbox.read("t.twk"), good);
    }
}

#[test]
fn different_rules_get_different_names() {
    let sandbox = Sandbox::new();
    for rules in [
        "--piece king",
        "--piece king --wrap both",
        "--piece king --cut-corners never",
        "--moves 0,1",
        "--moves 1,0",
        "--piece leaper:1,2",
    ] {
        sandbox.ok(&format!("build -n 3x4 {rules}"));
    }
    // Scripts rely on these, tags included.
    assert_eq!(
        sandbox.list("tables"),
        [
            "king-3x4-33a7fae8.twk",
            "king-3x4-6be9b991.twk",
            "king-3x4.twk",
            "leaper-1-2-3x4.twk",
            "moves-3x4-84424d41.twk",
            "moves-3x4-fc252549.twk"
        ]
    );
}

#[test]
fn a_failed_build_leaves_the_old_table() {
    let sandbox = Sandbox::new();
    sandbox.ok("build -n 5 -o t.twk");
    let old = sandbox.read("t.twk");
    sandbox.refused(
        "build -n 4 --moves '-1,0@1 1,0@-2' -o t.twk",
        1,
        "negative total cost: 0,0 -> 1,0 -> 0,0",
    );
    sandbox.refused("build -n 4 --piece octile --algorithm bfs -o t.twk", 2, "same positive cost");
    sandbox.refused("build -n 51 --algorithm floyd-warshall -o t.twk", 2, "2500 open squares");
    assert_eq!((sandbox.list("."), sandbox.read("t.twk")), (vec!["t.twk".to_owned()], old));
}

#[test]
fn two_builds_into_one_folder_both_end_well() {
    let sandbox = Sandbox::new();
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| sandbox.ok("build --piece knight -n 5..50"));
        }
    });
    assert_eq!(sandbox.ok("verify tables").lines().count(), 46);
    assert_eq!(sandbox.list("tables").len(), 46);
}

#[test]
fn a_dry_run_writes_nothing() {
    let sandbox = Sandbox::new();
    assert!(sandbox.ok("build --piece knight -n 30..40 --dry-run").starts_with("11 tables: about "));
    assert!(sandbox.list(".").is_empty());
}

#[test]
fn a_rules_file_gives_flags_that_the_line_overrides() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("site")).unwrap();
    sandbox.write("site/floor.txt", "...#\n....\n");
    sandbox.write("site/rules.toml", "\u{feff}map = 'floor.txt'\r\npiece = 'robot'\r\nTurn_Cost = 0.5\r\n");
    let distance =
        |flags| sandbox.ok(&format!("query --rules site/rules.toml {flags} --distance-only 0,0,E 1,3"));
    assert_eq!(["", "--turn-cost 2", "-n 4"].map(distance), ["5\n", "8\n", "4.5\n"]);
    sandbox.ok("build --rules site/rules.toml -o a");
    sandbox.ok("build --map site/floor.txt --piece robot --turn-cost 0.5 -o b");
    assert_eq!(sandbox.list("a"), sandbox.list("b"));
    sandbox.refused(
        "stats --rules site/rules.toml --format csv -o site/rules.toml",
        2,
        "would destroy the input",
    );
    sandbox.refused(
        "stats --rules site/rules.toml --weights w.json",
        2,
        "leave out --turn-cost or --weights",
    );
    sandbox.write("typo.toml", "size = 5\npeice = 'knight'\n");
    sandbox.refused(
        "stats --rules typo.toml",
        1,
        "typo.toml: line 2, column 1: unknown key `peice`; did you mean `piece`?",
    );
}

/// Text that happens to read like advice is the user's own, and stays as it is.
#[test]
fn a_name_is_never_taken_for_a_remedy() {
    let sandbox = Sandbox::new();
    sandbox.refused("stats -n 5 --piece 'use the piece robot'", 2, "bad piece \"use the piece robot\"");
}
