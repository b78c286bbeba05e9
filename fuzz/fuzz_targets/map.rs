//! Maps as text, code, arrays, pictures, Tiled and ROS, with each kind of legend.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for legend in ["", "numbers,0=wall", "space=2,~=0.5,|=wall,mud=-1", "2..9=water,*=wall"] {
        drop(tablewalk::Map::from_reader(bytes, &legend.parse().unwrap()));
    }
});
