//! Tables of the older format.

use crate::sandbox::Sandbox;

const BUILD: &str = "build --piece knight -n 20,30";

fn version(sandbox: &Sandbox, name: &str) -> u8 {
    sandbox.read(name)[8]
}

#[test]
fn an_older_table_is_kept_until_it_is_upgraded_to_what_a_build_writes() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{BUILD} --format-version 1"));
    let said = sandbox.feed(BUILD, "").stderr;
    assert!(said.contains("kept 2 tables") && said.contains("tablewalk upgrade tables"), "{said}");
    assert_eq!(version(&sandbox, "tables/knight-30.twk"), 1);

    assert!(
        sandbox
            .feed("upgrade tables", "")
            .stderr
            .replace('\\', "/")
            .contains("upgraded tables/knight-30.twk")
    );
    assert!(sandbox.feed("upgrade tables", "").stderr.contains("already in format 2"));
    sandbox.ok(&format!("{BUILD} -o plain"));
    assert!(sandbox.read("tables/knight-30.twk") == sandbox.read("plain/knight-30.twk"));

    sandbox.ok(&format!("{BUILD} --format-version 1"));
    assert_eq!(version(&sandbox, "tables/knight-30.twk"), 1);
    sandbox.refused(&format!("{BUILD} --format-version 3"), 2, "1..=2");
}

#[test]
fn a_table_that_cannot_be_upgraded_is_left_as_it_is_and_the_others_are_done() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{BUILD} --format-version 1"));
    let mut damaged = sandbox.read("tables/knight-20.twk");
    damaged[20_000] ^= 1;
    sandbox.write("tables/knight-20.twk", &damaged);
    sandbox.refused("upgrade tables", 1, "knight-20.twk: the table is damaged");
    assert!(sandbox.read("tables/knight-20.twk") == damaged);
    assert_eq!(version(&sandbox, "tables/knight-30.twk"), 2);
}

#[test]
fn parts_of_the_older_format_merge_but_not_with_newer_ones() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{BUILD} --format-version 1 --shard 1/2"));
    sandbox.ok(&format!("{BUILD} --shard 2/2"));
    sandbox.refused("merge tables", 1, "is foreign");
    sandbox.ok(&format!("{BUILD} --format-version 1 --shard 2/2"));
    sandbox.ok("merge tables");
    sandbox.ok(&format!("{BUILD} --format-version 1 -o plain"));
    assert!(sandbox.read("tables/knight-30.twk") == sandbox.read("plain/knight-30.twk"));
}
