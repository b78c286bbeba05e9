//! Maps, with each kind of legend. Seed it with `data/maps`.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for legend in ["", "numbers,0=wall", "space=2,~=0.5,|=wall,mud=-1"] {
        drop(tablewalk::Map::from_reader(bytes, &legend.parse().unwrap()));
    }
});
