//! A Cargo feature can only add, and `tablewalk` without default features already builds tables.
//! So this package compiles the same source with a flag that takes the building out.

fn main() {
    println!("cargo::rustc-cfg=read_only");
    println!("cargo::rerun-if-changed=build.rs");
}
