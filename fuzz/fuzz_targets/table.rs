//! The table reader, on raw bytes and behind its checksums.
#![no_main]

#[path = "../../tests/common/forge.rs"]
mod forge;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    drop(tablewalk::AnyTable::from_bytes(bytes.to_vec()));
    let mut sealed = bytes.to_vec();
    forge::seal(&mut sealed);
    if let Ok(table) = tablewalk::AnyTable::from_bytes(sealed) {
        forge::failures_of(&table);
    }
});
