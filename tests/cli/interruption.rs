//! Signals, full disks, and closed pipes.

use std::fs::{self, Permissions};
use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, geteuid, kill_process};

use crate::sandbox::{BINARY, Sandbox};

/// A sandbox that holds `t.twk`, and that table's bytes.
fn with_table() -> (Sandbox, Vec<u8>) {
    let sandbox = Sandbox::new();
    sandbox.ok("build -n 9 -o t.twk");
    let table = sandbox.read("t.twk");
    (sandbox, table)
}

/// A long build of `t.twk`, once it has begun to write. It starts with the `ignored` signals ignored.
fn build_under_way(sandbox: &Sandbox, ignored: &str) -> Child {
    // The tests themselves may have been started with some ignored.
    let line = format!(
        "--default-signal --ignore-signal={ignored} '{BINARY}' build --piece knight -n 260 --algorithm bfs -o t.twk"
    );
    let mut child = sandbox.program("env", &line).stderr(Stdio::null()).spawn().unwrap();
    let has_written =
        |name: &String| name != "t.twk" && sandbox.path(name).metadata().is_ok_and(|file| file.len() > 0);
    while !sandbox.list(".").iter().any(has_written) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    child
}

#[test]
fn a_signal_cleans_up_and_then_kills() {
    let (sandbox, old) = with_table();
    for (ignored, signals) in [
        ("USR1", &[Signal::INT][..]),
        ("HUP", &[Signal::HUP, Signal::TERM]),
        ("INT", &[Signal::INT, Signal::TERM]),
    ] {
        let mut child = build_under_way(&sandbox, ignored);
        signals.iter().for_each(|&signal| kill_process(Pid::from_child(&child), signal).unwrap());
        assert_eq!(child.wait().unwrap().signal(), signals.last().map(|signal| signal.as_raw()));
        assert!(sandbox.list(".") == ["t.twk"] && sandbox.read("t.twk") == old);
    }
}

#[test]
fn the_next_build_clears_what_a_kill_left_but_not_work_in_progress() {
    let (sandbox, old) = with_table();
    let mut child = build_under_way(&sandbox, "USR1");
    sandbox.ok("build -n 9 -o t.twk");
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(sandbox.list(".").len() == 2 && sandbox.read("t.twk") == old);
    sandbox.ok("build -n 9 -o t.twk");
    assert_eq!(sandbox.list("."), ["t.twk"]);
}

#[test]
fn a_full_disk_leaves_the_old_files() {
    let (sandbox, old) = with_table();
    sandbox.write("d.npy", "old");
    sandbox.write("older.twk", include_bytes!("../released/v1/pages.twk"));
    let older = sandbox.read("older.twk");
    for line in ["build --piece knight -n 60 -o t.twk", "export t.twk -o d.npy", "upgrade older.twk"] {
        let outcome = sandbox.under_limit("-f 4", line);
        assert!(outcome.status == Some(1) && outcome.stderr.contains("too large"), "{}", outcome.stderr);
    }
    assert!(
        sandbox.list(".") == ["d.npy", "older.twk", "t.twk"]
            && sandbox.read("older.twk") == older
            && sandbox.read("t.twk") == old
            && sandbox.text("d.npy") == "old"
    );
}

#[test]
fn a_read_only_folder_is_left_as_it_was() {
    let (sandbox, old) = with_table();
    // Permissions do not bind root, so root runs a copy as nobody. A child makes the copy:
    // another test's fork could hold a file open that this process was writing.
    assert!(sandbox.program("cp", "").args([BINARY, "copy"]).status().unwrap().success());
    let mut command = sandbox.program(sandbox.path("copy").to_str().unwrap(), "build -n 10 -o t.twk");
    if geteuid().is_root() {
        command.uid(65534);
    }
    fs::set_permissions(sandbox.path("."), Permissions::from_mode(0o555)).unwrap();
    let outcome = Sandbox::finish(command, "");
    fs::set_permissions(sandbox.path("."), Permissions::from_mode(0o755)).unwrap();
    assert!(
        outcome.status == Some(1) && outcome.stderr.contains("change the permissions"),
        "{}",
        outcome.stderr
    );
    assert!(sandbox.list(".") == ["copy", "t.twk"] && sandbox.read("t.twk") == old);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (sandbox, _) = with_table();
    sandbox.write("q.txt", "0 0 4 2\n".repeat(100));
    for line in [
        "query t.twk --batch q.txt",
        "export t.twk --format csv -o -",
        "stats t.twk",
        "show t.twk",
        "pieces",
        "verify t.twk t.twk",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox.command(line).stdout(writer).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{line}");
    }
}

#[test]
fn a_build_too_large_for_the_disk_is_refused_before_the_work() {
    let sandbox = Sandbox::new();
    let refusal = tablewalk::internal::check_disk(&sandbox.path("new/t.twk"), u64::MAX, "").unwrap_err();
    assert!(matches!(refusal, tablewalk::Error::NoRoom { resource: "disk", .. }));
    // Each range of strips takes about five terabytes.
    let ranges = 2 + fs4::available_space(sandbox.path(".")).unwrap() / (1 << 41);
    let sizes = Vec::from_iter((200..200 + ranges).map(|rows| format!("{rows}x200..1200"))).join(",");
    sandbox.refused(&format!("build --piece leaper:7,12 --threads 1 -n {sizes}"), 1, "B of disk");
    sandbox.refused("export --piece knight -n 2500 --dtype f64 -o d.npy", 1, "TB of disk");
    assert!(sandbox.list(".").is_empty());
}

#[test]
fn a_batch_runs_in_constant_memory() {
    let (sandbox, _) = with_table();
    let (mut child, mut questions, mut answers) = sandbox.converse("query t.twk --batch -");
    let mut peak_after = |rounds: usize| {
        for _ in 0..rounds {
            questions.write_all("0 0 4 2\n".repeat(500).as_bytes()).unwrap();
            answers.read_exact(&mut [0; 500 * "2 LR LR\n".len()]).unwrap();
        }
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        peak.trim_end_matches("kB").trim().parse::<u64>().unwrap()
    };
    let (early, late) = (peak_after(10), peak_after(2000));
    assert!(late < early + 1000, "{early} kB grew to {late} kB over 8 MB of questions");
    drop(questions);
    assert!(child.wait().unwrap().success());
}
