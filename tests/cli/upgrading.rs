//! Tables of the older format.

use crate::sandbox::Sandbox;

const BUILD: &str = "build --piece knight -n 3,18";

/// Puts what `BUILD` once wrote into the folder `tables`.
fn with_older_tables() -> Sandbox {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("tables")).unwrap();
    sandbox.write("tables/knight-3.twk", include_bytes!("../released/v1/knight.twk"));
    sandbox.write("tables/knight-18.twk", include_bytes!("../released/v1/pages.twk"));
    sandbox
}

fn version(sandbox: &Sandbox, name: &str) -> u8 {
    sandbox.read(name)[8]
}

#[test]
fn an_older_table_is_kept_until_it_is_upgraded_to_what_a_build_writes() {
    let sandbox = with_older_tables();
    let said = sandbox.feed(BUILD, "").stderr;
    assert!(said.contains("kept 2 tables") && said.contains("tablewalk upgrade tables"), "{said}");
    assert_eq!(version(&sandbox, "tables/knight-3.twk"), 1);

    assert!(
        sandbox.feed("upgrade tables", "").stderr.replace('\\', "/").contains("upgraded tables/knight-3.twk")
    );
    assert!(sandbox.feed("upgrade tables", "").stderr.contains("already in format 2"));
    sandbox.ok(&format!("{BUILD} -o plain"));
    assert!(sandbox.read("tables/knight-3.twk") == sandbox.read("plain/knight-3.twk"));
}

#[test]
fn a_table_that_cannot_be_upgraded_is_left_as_it_is_and_the_others_are_done() {
    let sandbox = with_older_tables();
    let mut damaged = sandbox.read("tables/knight-18.twk");
    damaged[20_000] ^= 1;
    sandbox.write("tables/knight-18.twk", &damaged);
    sandbox.refused("upgrade tables", 1, "knight-18.twk: the table is damaged");
    assert!(sandbox.read("tables/knight-18.twk") == damaged);
    assert_eq!(version(&sandbox, "tables/knight-3.twk"), 2);
}

#[test]
fn a_part_of_the_older_format_is_named_and_is_made_again() {
    let sandbox = Sandbox::new();
    sandbox.write("k.twk.part-1-of-2", include_bytes!("../released/v1/knight.twk.part-1-of-2"));
    sandbox.ok("build --piece knight -n 3 -o k.twk --shard 2/2");
    sandbox.refused("merge .", 1, "is in format 1, which is no longer written");
    sandbox.ok("build --piece knight -n 3 -o k.twk --shard 1/2");
    sandbox.ok("merge .");
    assert_eq!(version(&sandbox, "k.twk"), 2);
}
