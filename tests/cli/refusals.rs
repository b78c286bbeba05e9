//! Wrong calls and limits: one message that names the cause, and nothing lost.

use crate::sandbox::Sandbox;

#[test]
fn wrong_calls_exit_with_2_and_failures_with_1() {
    let sandbox = Sandbox::new();
    sandbox.write("m.txt", "..#");
    sandbox.ok("build --map m.txt --piece grid4 -o t.twk");
    let cases = [
        ("build", 2, "give one of -n or --map or --graph"),
        ("build -n 0", 2, "start at 1"),
        ("build -n 9..5", 2, "write 5..9"),
        ("build -n 5 --piece kinght", 2, "did you mean knight?"),
        ("build --map m.txt", 2, "--map needs --piece or --moves"),
        ("build -n 5 --terrain numbers", 2, "--terrain needs --map"),
        ("build -n 5,6 -o one.twk", 2, "give -o a folder"),
        ("build -n 5 --shard 3/2", 2, "I runs from 1 to K"),
        ("build --map none.txt --piece king", 1, "none.txt does not exist"),
        ("build -n 5 -o m.txt", 1, "a file stands where a folder is needed"),
        ("query t.twk 0,0", 2, "two squares"),
        ("query t.twk 0,0 zero", 2, "a chess square such as e2"),
        ("query t.twk 0,0 0,2", 2, "is a wall"),
        ("query -n 5..6 0,0 0,1", 2, "a single size"),
        ("query none.twk 0,0 0,1", 1, "make it with `tablewalk build`"),
        ("query m.txt 0,0 0,1", 1, "m.txt: not a tablewalk table"),
        ("query t.twk -n 5 0,0 0,1", 2, "not both"),
        ("query -n 8 0 0 4 2", 2, "as in 6,6"),
        ("build -n 5 -o t.npy", 2, "tablewalk export"),
        ("stats t.twk -n 5", 2, "not both"),
        ("stats --moves 0,1 --wrap both -n 1x3 --format bfile", 2, "square boards"),
        ("show t.twk -o x.jpg", 2, ".svg or .png"),
        ("export t.twk -o x.h --name 2fast", 2, "not an identifier"),
        ("merge none", 1, "does not exist"),
    ];
    for (line, status, message) in cases {
        sandbox.refused(line, status, message);
    }
    assert_eq!(sandbox.list("."), ["m.txt", "t.twk"]);
}

#[test]
fn each_limit_is_named() {
    let sandbox = Sandbox::new();
    std::fs::File::create(sandbox.path("huge.map")).unwrap().set_len((256 << 20) + 1).unwrap();
    sandbox.write("wide.map", vec![b'.'; (4 << 20) + 1]);
    sandbox.write("tall.map", ".\n".repeat(1_000_100));
    sandbox.write("huge.toml", vec![b'\n'; (1 << 20) + 1]);
    sandbox.write("many.gr", "p sp 33554433 1");
    sandbox.write("dense.gr", "p sp 9 134217729");
    sandbox.write("long.txt", format!("a {}", "b".repeat(4097)));
    let cases = [
        ("-n 1x1000001", "1000000 squares along one side"),
        ("-n 8193", "67108864 squares on a board"),
        ("-n 5..99999999999", "1000000 squares along one side"),
        (&format!("-n 5 --moves '{}'", "1,2 ".repeat(256)), "255 moves"),
        ("-n 5 --moves 0,1@1e17", "16 digits"),
        ("-n 5 --decimals 10", "write 0 to 9"),
        ("--graph many.gr", "33554432 nodes"),
        ("--graph dense.gr", "134217728 edges"),
        ("--graph long.txt", "4096 bytes in the name of a node"),
        ("-n 5 --moves '0,1 1,0@1e15'", "2^54"),
        ("-n 5 --threads 1025", "1024 threads"),
        ("-n 5 --shard 1/10001", "10000 shards"),
        ("--piece king --map huge.map", "268435456 bytes in a map file"),
        ("--piece king --map wide.map", "4194304 bytes in a line"),
        ("--piece king --map tall.map", "1000000 squares along one side"),
        ("-n 5 --piece huge.toml", "1048576 bytes in a piece file"),
    ];
    for (flags, limit) in cases {
        let outcome = sandbox.feed(&format!("build {flags}"), "");
        assert!(
            matches!(outcome.status, Some(1 | 2)) && outcome.stderr.contains(limit),
            "{limit}: {}",
            outcome.stderr
        );
    }
    assert_eq!(sandbox.ok("query --piece grid4 -n 1x1000000 0,0 0,999999 --distance-only"), "999999\n");
}

#[test]
fn no_output_overwrites_an_input() {
    let sandbox = Sandbox::new();
    sandbox.ok("build -n 5 -o t.twk");
    let table = sandbox.read("t.twk");
    for name in ["m.twk", "m.svg", "m.html", "m.csv"] {
        sandbox.write(name, "...");
    }
    sandbox.write("goals.squares.npy", "0,0");
    let lines = [
        "build --map m.twk --piece king -o ./m.twk --force",
        "show --map m.svg --piece king -o m.svg",
        "report --map m.html --piece king -o m.html",
        "stats --map m.csv --piece king -o m.csv",
        "report . -o t.twk",
        "export t.twk --format csv -o t.twk",
        "export t.twk --to-file goals.squares.npy -o goals.npy",
    ];
    for line in lines {
        sandbox.refused(line, 2, "would destroy the input");
    }
    sandbox.refused("report -n 5 -o t.twk", 2, "is a table");
    assert_eq!(
        (sandbox.read("t.twk"), sandbox.text("m.twk"), sandbox.list(".").len()),
        (table, "...".into(), 6)
    );
}
