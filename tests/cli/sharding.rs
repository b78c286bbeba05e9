//! Shards, and joining their parts.

use std::fs;

use crate::sandbox::Sandbox;

const BUILD: &str = "build --piece camel -n 1,3,30 -o parts";

fn shard(sandbox: &Sandbox, share: &str) -> String {
    let outcome = sandbox.feed(&format!("{BUILD} --shard {share}"), "");
    assert_eq!(outcome.status, Some(0));
    outcome.stderr
}

fn assert_equal_to_a_plain_build(sandbox: &Sandbox) {
    sandbox.ok(&BUILD.replace("parts", "plain"));
    assert_eq!(sandbox.list("parts"), sandbox.list("plain"));
    for name in sandbox.list("plain") {
        assert!(sandbox.read(&format!("parts/{name}")) == sandbox.read(&format!("plain/{name}")), "{name}");
    }
}

#[test]
fn merged_parts_equal_a_plain_build_and_every_retry_does_nothing() {
    let sandbox = Sandbox::new();
    for share in ["3/3", "1/3", "2/3"] {
        assert!(shard(&sandbox, share).contains("wrote 3 parts"));
    }
    let sizes = [1, 2, 3].map(|index| sandbox.read(&format!("parts/camel-30.twk.part-{index}-of-3")).len());
    assert!(4 * sizes.iter().max().unwrap() < 5 * sizes.iter().min().unwrap(), "{sizes:?}");
    assert!(!shard(&sandbox, "2/3").contains("wrote"));
    sandbox.refused("query parts/camel-30.twk.part-1-of-3 0,0 1,3", 1, "join the parts");

    let leftover = sandbox.read("parts/camel-30.twk.part-2-of-3");
    sandbox.ok("merge parts");
    assert!(!shard(&sandbox, "2/3").contains("wrote"));
    // As if the merge had been killed while removing the parts.
    sandbox.write("parts/camel-30.twk.part-2-of-3", leftover);
    sandbox.ok("merge parts");
    sandbox.ok("merge parts");
    assert_equal_to_a_plain_build(&sandbox);
}

#[test]
fn a_faulty_part_is_named_with_a_command_that_mends_it() {
    let part = |index| format!("parts/camel-30.twk.part-{index}-of-3");
    for fault in [
        "is missing",
        "is damaged",
        "is damaged: it does not start",
        "is a duplicate of part 1",
        "is foreign",
    ] {
        let sandbox = Sandbox::new();
        for share in ["1/3", "2/3", "3/3"] {
            shard(&sandbox, share);
        }
        let good = sandbox.read(&part(2));
        match fault {
            "is missing" => fs::remove_file(sandbox.path(&part(2))).unwrap(),
            "is damaged" => sandbox.write(&part(2), [&good[..9000], b"oops", &good[9004..]].concat()),
            "is foreign" => drop(sandbox.ok("build --piece zebra -n 30 -o parts/camel-30.twk --shard 2/3")),
            "is a duplicate of part 1" => sandbox.write(&part(2), sandbox.read(&part(1))),
            _ => sandbox.write(&part(2), ""),
        }
        let outcome = sandbox.feed("merge parts", "");
        assert!(
            outcome.status == Some(1) && outcome.stderr.contains(&format!("part-2-of-3 {fault}")),
            "{}",
            outcome.stderr
        );
        assert!(
            sandbox.path(&part(1)).exists() && sandbox.path(&part(2)).exists() == (fault != "is missing")
        );
        sandbox.ok(outcome.stderr.lines().find_map(|line| line.split_once("it with: tablewalk ")).unwrap().1);
        sandbox.ok("merge parts");
        assert_equal_to_a_plain_build(&sandbox);
    }
}

#[test]
fn parts_of_two_different_splits_are_not_mixed() {
    let sandbox = Sandbox::new();
    for share in ["1/2", "2/2", "1/3"] {
        shard(&sandbox, share);
    }
    sandbox.refused("merge parts", 1, "camel-30.twk.part-1-of-3 is foreign: it is one of 3 parts, not of 2");
    assert_eq!(sandbox.list("parts").len(), 9);
}

#[test]
fn the_part_in_another_layout_is_the_foreign_one() {
    let sandbox = Sandbox::new();
    for (share, layout) in [(1, "full"), (2, "compact"), (3, "compact")] {
        sandbox.ok(&format!("build --piece king -n 12 -o parts --layout {layout} --shard {share}/3"));
    }
    let stderr = sandbox.feed("merge parts", "").stderr;
    assert!(stderr.contains("part-1-of-3 is foreign") && !stderr.contains("part-2-of-3"), "{stderr}");
}
