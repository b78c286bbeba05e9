//! The C library. cbindgen makes `include/tablewalk.h` from these items and their comments.
//!
//! A pointer to one value arrives as an `Option` of a reference, which has the same representation.
#![allow(clippy::missing_safety_doc, reason = "one contract for all pointers opens the header")]

mod arrays;
mod changes;
mod errors;
mod field;
mod goal;
mod names;
mod pointers;
mod questions;
mod rules;
mod table;
mod threads;

pub use questions::TW_ANY_HEADING;

#[cfg(test)]
mod tests {
    #[test]
    fn the_header_is_up_to_date() {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
        let builder = cbindgen::Builder::new().with_config(cbindgen::Config::from_root_or_default(folder));
        let mut header = Vec::new();
        builder.with_src(folder.join("src/lib.rs")).generate().unwrap().write(&mut header);
        snapbox::assert_data_eq!(
            String::from_utf8(header).unwrap(),
            snapbox::file!["../include/tablewalk.h"].raw()
        );
    }
}
