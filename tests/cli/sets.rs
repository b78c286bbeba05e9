//! Questions about several squares, and squares named by their symbols.

use crate::sandbox::Sandbox;

#[test]
fn sources_by_goals_are_the_same_from_a_table_searches_or_a_table_in_memory() {
    let sandbox = Sandbox::new();
    sandbox.ok("build -n 12 -o t.twk");
    sandbox.write("few.txt", "0,0\n4,2\n");
    sandbox.write("many.txt", "0,0\n4,2\n".repeat(3));
    for (source, list, times) in [("t.twk", "few", 1), ("-n 12", "few", 1), ("-n 12", "many", 3)] {
        let outcome = sandbox
            .feed(&format!("export {source} --from-file {list}.txt --to 4,2 --to 0,1 --format csv -o -"), "");
        assert_eq!(outcome.stdout, "2,\n0,\n".repeat(times), "{}", outcome.stderr);
    }
    let closing = sandbox.feed("export t.twk --from 0,0 --to 0,1 --dtype f32 -o m.npy", "").stderr;
    assert!(closing.contains("1 x 1 of f32, [source][goal], with inf for no path"), "{closing}");
    assert!(sandbox.read("m.npy").ends_with(&f32::INFINITY.to_le_bytes()));
    assert_eq!(sandbox.list("."), ["few.txt", "m.goals.npy", "m.npy", "m.squares.npy", "many.txt", "t.twk"]);
}

#[test]
fn show_draws_the_nearest_of_several() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.ok("show --moves 0,1 -n 1x6 --to 0,1 --to 0,4"), "1 0 2 1 0 -\n");
    assert_eq!(sandbox.ok("show --moves 0,1 -n 1x6 --from 0,1 --from 0,4"), "- 0 1 2 0 1\n");
    assert!(
        sandbox
            .feed("show --piece grid4 -n 1x9 --from 0,3 --to 0,8 --to 0,1", "")
            .stderr
            .contains("from 0,3 to 0,1: distance 2")
    );
}

#[test]
fn a_table_follows_its_markers_when_they_move() {
    let sandbox = Sandbox::new();
    for (map, answer) in [("S.G\nAA.", "2 R R\n"), ("G.S\nAA.", "2 L L\n")] {
        sandbox.write("m.txt", map);
        sandbox.ok("build --map m.txt --piece grid4 -o t.twk");
        assert_eq!(sandbox.feed("query t.twk --batch -", "S G").stdout, answer);
    }
    assert_eq!(sandbox.feed("query t.twk --batch -", "0 0 S").stdout, "2 R R\n");
    sandbox.refused("query t.twk A G", 2, "does not stand exactly once on the map");
}
