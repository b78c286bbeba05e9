//! Living with limits, links, streams, clusters and other copies of the command.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::sandbox::{BINARY, Sandbox};

#[test]
fn a_stream_by_its_name_is_added_to() {
    let sandbox = Sandbox::new();
    sandbox.ok("build --piece grid4 -n 1x2 -o t.twk");
    symlink("/dev/stdout", sandbox.path("out.twk")).unwrap();
    let export = "\"$0\" export t.twk --to 0,0 --format csv -o";
    let script = format!(
        "{{ echo a; {export} /dev/stdout; echo b; }} > log; {export} /dev/fd/3 3>> log; \"$0\" build -n 5 --force -o out.twk >> log"
    );
    assert!(Sandbox::finish(sandbox.shell(&script), "").stderr.contains("it is an open stream"));
    assert_eq!(sandbox.text("log"), "a\n0,1\nb\n0,1\n");
}

#[test]
fn links_and_modes_survive() {
    let sandbox = Sandbox::new();
    for (link, target) in [("a.twk", "b.twk"), ("b.twk", "store/t.twk"), ("loop.csv", "loop.csv")] {
        symlink(target, sandbox.path(link)).unwrap();
    }
    sandbox.ok("build -n 5 -o a.twk");
    fs::set_permissions(sandbox.path("store/t.twk"), Permissions::from_mode(0o600)).unwrap();
    sandbox.ok("build -n 6 -o a.twk");
    assert!(sandbox.ok("info store/t.twk").contains("6 rows") && sandbox.path("b.twk").is_symlink());
    assert_eq!(sandbox.path("a.twk").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    sandbox.refused("export a.twk -o loop.csv", 1, "circle");
}

#[test]
fn work_fits_in_memory_or_is_refused_by_name() {
    let sandbox = Sandbox::new();
    let mut random = fastrand::Rng::with_seed(1);
    let mut row = || Vec::from_iter((0..90).map(|_| random.u32(1..1_000_000).to_string())).join(",");
    sandbox.write("costs.csv", Vec::from_iter((0..90).map(|_| row())).join("\n"));
    let varied = "--map costs.csv --terrain numbers --piece grid4 --threads 2";
    let refused = [
        (1000, "build --threads 1 --piece knight -n 8000", "GB of memory, and"),
        (200, "build --piece knight -n 1..1500 --dry-run --threads 2", "of memory"),
        (100, "build --piece knight -n 300 --threads 16", "memory"),
        (400, &format!("stats {varied}"), "memory"),
    ];
    for (megabytes, line, message) in refused {
        let outcome = sandbox.under_limit(&format!("-v {}", megabytes * 1000), line);
        assert!(outcome.status == Some(1) && outcome.stderr.contains(message), "{line}: {}", outcome.stderr);
    }
    assert!(!sandbox.path("tables").exists() || sandbox.list("tables").is_empty());
    let outcome = sandbox.under_limit("-v 600000", &format!("show {varied} --eccentricity"));
    assert_eq!(outcome.stdout.split_whitespace().count(), 90 * 90, "{}", outcome.stderr);
}

/// Quadratic, each would pass the limit on processor time many times over.
#[test]
fn work_grows_only_as_the_job_does() {
    let sandbox = Sandbox::new();
    sandbox.write("specks.txt", format!("{}\n{}\n", ".#".repeat(300), "#.".repeat(300)).repeat(300));
    let cases = [
        ("query --piece rook -n 1x900000 --wrap both 0,0 0,899999", "1\nR899999\n"),
        ("export --piece rook -n 1x900000 --from 0,0 --what parent -o p.npy", ""),
        ("export --piece rook -n 1x900000 --to 0,0 --what next-move -o m.npy", ""),
        ("build --map specks.txt --piece grid4 -o t.twk", ""),
        ("verify --deep t.twk", "t.twk: whole, and agrees with a textbook search to 180,000 squares\n"),
    ];
    for (line, printed) in cases {
        let outcome = sandbox.under_limit("-t 100", line);
        assert_eq!((outcome.status, &*outcome.stdout), (Some(0), printed), "{line}: {}", outcome.stderr);
    }
}

#[test]
fn merges_at_once_all_succeed() {
    let sandbox = Sandbox::new();
    for shard in ["1/2", "2/2"] {
        sandbox.ok(&format!("build --piece knight -n 5..40 --shard {shard}"));
    }
    let merges = [(); 3].map(|()| sandbox.command("merge tables").spawn().unwrap());
    assert!(merges.map(|mut merge| merge.wait().unwrap().success()) == [true; 3]);
    assert_eq!(sandbox.ok("verify tables").lines().count(), sandbox.list("tables").len());
}

#[test]
fn the_environment_cannot_ask_for_too_many_threads() {
    let sandbox = Sandbox::new();
    let outcome = Sandbox::finish(sandbox.shell("RAYON_NUM_THREADS=5000 \"$0\" build -n 5"), "");
    assert!(outcome.stderr.contains("RAYON_NUM_THREADS: over the limit of 1024"), "{}", outcome.stderr);
}

/// A stand-in for sbatch runs each job at once, and refuses what a default cluster would.
#[test]
fn the_slurm_script_builds_more_shards_than_an_array_has_tasks() {
    let sandbox = Sandbox::new();
    let sbatch = r#"#!/bin/sh
        tasks=1
        while [ "$1" != /dev/stdin ]; do case $1 in --array) tasks=${2#1-};; --mem) memory=$2;; esac; shift; done
        shift && cat > job && [ -n "$memory" ] && [ "$tasks" -le 1000 ] || exit 1
        for id in $(seq "$tasks"); do SLURM_ARRAY_TASK_ID=$id SLURM_CPUS_PER_TASK=1 sh job "$@" || exit; done
        echo 7"#;
    sandbox.write("source", sbatch);
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/slurm.sh");
    let line =
        format!("install source sbatch && PATH=.:$PATH TABLEWALK='{BINARY}' sh '{script}' 1003 parts -n 9");
    assert!(Sandbox::finish(sandbox.shell(&line), "").stdout.starts_with("shards: job 7"));
    sandbox.ok("build -n 9");
    assert_eq!(sandbox.read("parts/red-knight-9.twk"), sandbox.read("tables/red-knight-9.twk"));
}

#[test]
fn two_exported_headers_do_not_hide_each_other() {
    let sandbox = Sandbox::new();
    sandbox.write("конь.toml", "moves = [{ leap = [0, 1] }]");
    let header = |rules: &str| sandbox.ok(&format!("export {rules} --format c -o -"));
    let guard =
        |rules: &str| header(rules).lines().find(|line| line.starts_with("#ifndef")).unwrap().to_owned();
    assert_ne!(guard("--piece knight -n 4"), guard("--piece knight -n 5"));
    assert!(!header("--piece конь.toml -n 2").contains(" __"));
}

#[test]
fn what_would_surprise_is_said() {
    let sandbox = Sandbox::new();
    let notes = |line| sandbox.feed(line, "").stderr;
    assert!(notes("stats --piece octile -n 2..4 --format bfile --metric wiener").contains("OEIS"));
    assert!(notes("stats --piece knight -n 4..12:4 --format bfile --metric wiener").contains("OEIS"));
    assert!(notes("query -n 8 a1 b2").contains("red-knight"));
    assert!(!notes("query --piece a\u{202e}b\u{2066} -n 8 a1 b2").contains(['\u{202e}', '\u{2066}']));
}

/// So would each of these.
#[test]
fn free_and_negative_costs_and_unknown_names_do_not_stall() {
    let sandbox = Sandbox::new();
    let mut nodes = Vec::from_iter(0..100_000);
    fastrand::Rng::with_seed(1).shuffle(&mut nodes);
    let chain: String = nodes.array_windows().map(|[from, to]| format!("{from} {to} -1\n")).collect();
    let (first, last) = (nodes[0], nodes[99_999]);
    sandbox.write("chain.txt", &chain);
    sandbox.write("ring.txt", format!("{chain}{last} {first} 5\n"));
    sandbox.write("free.toml", "moves = [{ slide = [0, 1], cost = 0 }, { slide = [0, -1] }]");
    let limited = |line: &str| sandbox.under_limit("-t 20", line);
    assert_eq!(
        limited(&format!("query --graph chain.txt --one-way --distance-only {first} {last}")).stdout,
        "-99999\n"
    );
    let cycle = limited("query --graph ring.txt --one-way 0 1").stderr;
    assert!(cycle.contains("100000 steps in all") && cycle.len() < 500, "{cycle}");
    for wrap in ["none", "both"] {
        assert_eq!(
            limited(&format!(
                "query --piece free.toml -n 1x200000 --wrap {wrap} --distance-only 0,0 0,199999"
            ))
            .stdout,
            "0\n"
        );
    }
    sandbox.write("pairs.txt", String::from_iter((0..50_000).map(|at| format!("a{at} b{at}\n"))));
    sandbox.write("asked.txt", String::from_iter((0..5000).map(|at| format!("a{at}x b1\n"))) + "a1 b1\n");
    let answers = limited("query --graph pairs.txt --one-way --batch asked.txt").stdout;
    assert!(answers.lines().next().unwrap().contains("did you mean") && answers.ends_with("does\n1 b1\n"));
}

#[test]
fn a_small_build_fits_under_any_roomy_limit_and_its_hint_runs() {
    let sandbox = Sandbox::new();
    let built = sandbox.under_limit("-v 150000", "build --piece knight -n 200 --threads 1 --output=-a.twk");
    sandbox.ok(built.stderr.split_once("try: tablewalk").expect("a hint").1);
}
