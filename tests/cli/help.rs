//! Help, and completions.

use crate::sandbox::Sandbox;

#[test]
fn every_help_has_examples_and_every_shell_has_completions() {
    let sandbox = Sandbox::new();
    let commands = [
        "",
        "build",
        "query",
        "solve",
        "info",
        "pieces",
        "verify",
        "stats",
        "measures",
        "show",
        "report",
        "export",
        "merge",
        "upgrade",
        "completions",
    ];
    for command in commands {
        assert!(sandbox.ok(&format!("{command} --help")).contains("Examples:\n"), "{command}");
    }
    for shell in ["bash", "zsh", "fish"] {
        assert!(sandbox.ok(&format!("completions {shell}")).contains("xiangqi-horse"), "{shell}");
    }
}
