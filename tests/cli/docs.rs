//! The `console` examples of the manual are run, and print what they show. `[..]` matches anything.

use std::fs;
use std::path::Path;

use crate::sandbox::{BINARY, Sandbox};

/// Each command of a page, and the lines under it.
fn examples(page: &str) -> Vec<(&str, Vec<&str>)> {
    let mut examples: Vec<(&str, Vec<&str>)> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|&line| line != "```") {
            match line.strip_prefix("$ ") {
                Some(command) => examples.push((command, Vec::new())),
                None => examples.last_mut().unwrap().1.push(line),
            }
        }
    }
    examples
}

fn is_progress(line: &str) -> bool {
    line.trim_start().split_once('%').is_some_and(|(percent, _)| percent.parse::<u8>().is_ok())
}

#[test]
fn the_manuals_examples_print_what_they_show() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let path =
        format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut count = 0;
    for page in pages.chain([root.join("README.md")]) {
        // Each page starts in a fresh folder that has the checkout's sample files.
        let sandbox = Sandbox::new();
        for folder in ["data", "examples"] {
            std::os::unix::fs::symlink(root.join(folder), sandbox.path(folder)).unwrap();
        }
        for (command, lines) in examples(&fs::read_to_string(&page).unwrap()) {
            let mut shell = sandbox.program("sh", "-c");
            shell.arg(format!("exec 2>&1; {command}")).env("PATH", &path);
            // A slow machine adds lines of progress.
            let printed = Sandbox::finish(shell, "").stdout;
            let printed: Vec<&str> = printed.lines().filter(|line| !is_progress(line)).collect();
            snapbox::assert_data_eq!(printed.join("\n"), lines.join("\n"));
            count += 1;
        }
    }
    assert!(count > 30);
}
