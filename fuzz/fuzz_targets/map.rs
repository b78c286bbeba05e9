//! Maps as text, code, arrays, pictures, Tiled, LDtk and ROS, with each kind of legend.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for legend in ["", "numbers,0=wall", "space=2,~=0.5,|=wall,mud=-1", "2..9=water,*=wall"] {
        drop(tablewalk::Map::from_reader(bytes, &legend.parse().unwrap()));
    }
    for (layers, legend) in
        [(["Walls", "Ground"], "collides=wall,mud=only:R@2,*=1"), (["Hall", "Hall"], "stone=wall,*=1")]
    {
        let mut loader = tablewalk::Loader::new().layer(layers[0]).layer(layers[1]);
        drop(loader.parse_map(bytes, &legend.parse().unwrap()));
    }
});
