//! The library names each remedy in its own terms. This gives the flag or the command for it.

const IN_OUR_TERMS: [(&str, &str); 13] = [
    ("use the legend 'numbers'", "pass --terrain numbers"),
    ("the legend '", "--terrain '"),
    ("read it as a graph", "pass it with --graph"),
    ("give it as the weights", "pass it with --weights"),
    ("give it as the piece", "pass it with --piece"),
    ("read them both ways", "add --both-ways"),
    ("build one first", "make one with `tablewalk build`"),
    ("merge the parts first", "join the parts with `tablewalk merge`"),
    ("or force the build", "or replace it with --force"),
    ("use the algorithm `auto`", "use --algorithm auto"),
    ("or fewer decimals", "or fewer decimals, with --decimals"),
    ("use the piece robot", "use --piece robot"),
    ("use version 2", "leave out --format-version"),
];

pub fn with_flags(message: &str) -> String {
    IN_OUR_TERMS.iter().fold(message.into(), |message, (remedy, ours)| message.replace(remedy, ours))
}
