//! An empty folder to run commands in.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

/// The command, or a script that runs it under an emulator.
pub const BINARY: &str = match option_env!("TABLEWALK_UNDER_TEST") {
    Some(script) => script,
    None => env!("CARGO_BIN_EXE_tablewalk"),
};

pub struct Sandbox(tempfile::TempDir);

pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The names in a folder, hidden ones included, in order.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `line` is split at spaces, except between single quotes.
    pub fn program(&self, program: &str, line: &str) -> Command {
        let parts = line.split('\'').enumerate();
        let words =
            parts.flat_map(
                |(index, part)| if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() },
            );
        let mut command = Command::new(program);
        command.args(words).current_dir(self.0.path());
        command
    }

    pub fn command(&self, line: &str) -> Command {
        self.program(BINARY, line)
    }

    /// A script in which `$0` is the binary.
    #[cfg(target_os = "linux")]
    pub fn shell(&self, script: &str) -> Command {
        let mut shell = self.program("sh", "-c");
        shell.args([script, BINARY]);
        shell
    }

    #[cfg(target_os = "linux")]
    pub fn under_limit(&self, limit: &str, line: &str) -> Outcome {
        Self::finish(self.shell(&format!("ulimit {limit}; exec \"$0\" {line}")), "")
    }

    /// A running command, with pipes to its input and from its output.
    pub fn converse(&self, line: &str) -> (Child, ChildStdin, ChildStdout) {
        let mut child = self.command(line).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let input = child.stdin.take().unwrap();
        let output = child.stdout.take().unwrap();
        (child, input, output)
    }

    pub fn finish(command: Command, input: impl AsRef<[u8]>) -> Outcome {
        let output = assert_cmd::Command::from_std(command).write_stdin(input.as_ref()).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Outcome { status: output.status.code(), stdout, stderr }
    }

    pub fn feed(&self, line: &str, input: impl AsRef<[u8]>) -> Outcome {
        Self::finish(self.command(line), input)
    }

    /// What a command that must succeed prints.
    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        let outcome = self.feed(line, "");
        assert_eq!(outcome.status, Some(0), "{line}: {}", outcome.stderr);
        outcome.stdout
    }

    #[track_caller]
    pub fn refused(&self, line: &str, status: i32, message: &str) {
        let outcome = self.feed(line, "");
        assert!(
            outcome.status == Some(status) && outcome.stderr.contains(message),
            "{line}: {:?} {}",
            outcome.status,
            outcome.stderr
        );
    }
}
