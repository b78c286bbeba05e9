//! Changes to a table, from flags and files.

use crate::sandbox::Sandbox;

fn with_rooms() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("rooms.txt", ".#.\n.#.\n...\n");
    sandbox.ok("build --map rooms.txt --piece grid4 -o t.twk");
    sandbox
}

#[test]
fn a_file_of_changes_is_read_as_people_save_it() {
    let sandbox = with_rooms();
    for (text, flags) in [
        ("0,1 2\n2,1 wall\n", ""),
        ("\u{feff}row;col;cost\r\n0;1;2\r\n2;1;inf\r\n", ""),
        ("cost,col,row\n2,1,0\nWALL,1,2\n", ""),
        ("# today\nb3 wall\nb3 2\nb1 wall\n", ""),
        ("1,0 2\n1,2 wall\n", "--xy"),
    ] {
        sandbox.write("c.txt", text);
        assert_eq!(
            sandbox.ok(&format!("query t.twk --changes c.txt {flags} a1 c1")),
            "7\nU U R R D D\n",
            "{text}"
        );
    }
    for (text, message) in [
        ("0,1\n", "no change"),
        ("0,1 shut\n", "wall or open"),
        ("0,0 1\n5,5 wall\n", "line 2"),
        ("door wall\n0,0 1\n", "line 1"),
    ] {
        sandbox.write("c.txt", text);
        sandbox.refused("query t.twk --changes c.txt 0,0 0,2", 1, message);
    }
    sandbox.refused("query t.twk --open 0,1 --close b3 0,0 0,2", 2, "both --close and --open");
}

#[test]
fn a_robot_on_a_closed_square_does_not_fail_the_batch_or_the_export() {
    let sandbox = with_rooms();
    let answered = sandbox.feed("query t.twk --close 2,1 --batch -", "2,1 0,0\n0,0 2,0\n");
    assert_eq!((answered.status, &*answered.stdout), (Some(0), "Impossible\n2 D D\n"));
    let exported = sandbox
        .ok("export t.twk --close 2,1 --from 2,1 --from 0,0 --to 2,0 --to 2,1 --dtype f32 --format csv -o -");
    assert_eq!(exported, sandbox.ok("export t.twk --close 2,1 --close 2,2 --from 2,2 --from 0,0 --to 2,0 --to 0,2 --dtype f32 --format csv -o -"));
    assert_eq!(exported.matches('2').count(), 1);
}

#[test]
fn building_from_a_table_gives_the_bytes_of_building_the_changed_map() {
    let sandbox = with_rooms();
    sandbox.write("links.txt", "0,1 2,2 1.5\n");
    sandbox.ok("build --from t.twk --open 0,1 --close 2,1 --edges links.txt --both-ways -o changed.twk");
    sandbox.write("rooms.txt", "...\n.#.\n.#.\n");
    sandbox.ok("build --map rooms.txt --piece grid4 --edges links.txt --both-ways -o rebuilt.twk");
    assert!(sandbox.read("changed.twk") == sandbox.read("rebuilt.twk"));
    sandbox.refused("build --from t.twk --close 0,0 -o t.twk", 2, "would destroy the input");
    sandbox.refused("build -n 4 --close 0,0", 2, "name the new table");
    sandbox.refused("query t.twk --edges links.txt --weight none 0,0 2,2", 2, "a board's edges");
}

#[test]
fn a_graphs_edges_and_nodes_change_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write("g.csv", "a,Old Town,1\nOld Town,c,1\na,c,5\n");
    sandbox.ok("build --graph g.csv --one-way -o g.twk");
    sandbox.write("works.csv", "from,to,minutes\nOld Town,c,inf\na,c,4\n");
    sandbox.write("shut.csv", "node,state\nOld Town,wall\n");
    let distance = |flags: &str| sandbox.ok(&format!("query g.twk {flags} --distance-only a c"));
    assert_eq!(
        ["--edges works.csv", "--changes shut.csv", "--close 'Old Town'"].map(distance),
        ["4\n", "5\n", "5\n"]
    );
    sandbox.refused("stats --piece king --map works.csv", 1, "give it as --graph");
    sandbox.write("works.csv", "a,Old Twon,2\n");
    sandbox.refused("query g.twk --edges works.csv a c", 2, "did you mean \"Old Town\"");
}
