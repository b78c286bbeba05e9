//! Maps of Tiled, LDtk and ROS.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use tablewalk::{Board, Hex, Legend, Loader, Map, Result};

/// `#` for a wall, and `/` between rows.
fn drawn(board: &Board) -> String {
    let row = |row| {
        String::from_iter(
            (0..board.cols()).map(|col| if board.entry_cost((row, col)).is_some() { '.' } else { '#' }),
        )
    };
    Vec::from_iter((0..board.rows()).map(row)).join("/")
}

fn tmx(map: &str, data: &str) -> String {
    format!(
        "<?xml version=\"1.0\"?>\n<map {map} width=\"3\" height=\"2\"><tileset firstgid=\"1\"><tile id=\"4\"/></tileset>\
         <objectgroup name=\"Doors\"/><group><layer name=\"Walls &amp; trees\" width=\"3\" height=\"2\">{data}</layer></group></map>"
    )
}

fn tiled(text: &str) -> Result<Board> {
    Ok(Map::parse(text, &"-1=1,4=wall".parse()?)?.board)
}

fn zlib(bytes: &[u8]) -> String {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    BASE64_STANDARD.encode(packer.finish().unwrap())
}

const FLAT: &str = "orientation=\"orthogonal\"";
const CSV: &str = "<data encoding=\"csv\">\r\n0,2684354565,0,\r\n0,0,5\r\n</data>";

#[test]
fn every_encoding_of_a_layer_gives_the_same_board() {
    let bytes = [0, 5 | 0xA000_0000, 0, 0, 0, 5u32].map(u32::to_le_bytes).concat();
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(&bytes).unwrap();
    let packed = [
        ("", BASE64_STANDARD.encode(&bytes)),
        ("zlib", zlib(&bytes)),
        ("gzip", BASE64_STANDARD.encode(gzip.finish().unwrap())),
    ];
    let json = |rest: &str| {
        format!(
            r#"{{"orientation":"isometric","layers":[{{"name":"Doors"}},{{"layers":[{{"width":3,"height":2,{rest}}}]}}]}}"#
        )
    };
    let tags = r#"<data><tile/><tile gid="5"/><tile/><tile/><tile/><tile gid="5"/></data>"#;
    let mut files =
        vec![tmx(FLAT, CSV), tmx(FLAT, tags), format!("\u{feff}{}", json("\"data\": [0, 5, 0,\n0, 0, 5]"))];
    for (kind, data) in packed {
        files.push(tmx(
            FLAT,
            &format!("<data encoding=\"base64\" compression=\"{kind}\">\n  {data}\n </data>"),
        ));
        files.push(json(&format!(
            r#""encoding":"base64","compression":"{kind}","data":"{}""#,
            data.replace('/', "\\/")
        )));
    }
    for file in files {
        assert_eq!(drawn(&tiled(&file).unwrap()), ".#./..#", "{file}");
    }
    let hexagons = tmx(r#"orientation="hexagonal" staggeraxis="x" staggerindex="even""#, CSV);
    assert_eq!(tiled(&hexagons).unwrap().hex(), Some(Hex::EvenQ));
}

#[test]
fn a_tiled_map_that_cannot_be_read_says_why() {
    let bomb = format!("<data encoding=\"base64\" compression=\"zlib\">{}</data>", zlib(&vec![0; 1 << 24]));
    for (file, cause) in [
        (tmx("orientation=\"staggered\"", CSV), "isometric-staggered"),
        (tmx("orientation=\"orthogonal\" infinite=\"1\"", "<data/>"), "infinite"),
        (tmx(FLAT, "<data encoding=\"base64\" compression=\"zstd\">AAAA</data>"), "zstd"),
        (tmx(FLAT, &bomb), "2 x 3 tiles"),
        (tmx(FLAT, &bomb).replace("width=\"3\" height=\"2\"", "width=\"90000\" height=\"90000\""), "limit"),
        (tmx(FLAT, CSV).replace("</map>", ""), "damaged"),
    ] {
        assert!(tiled(&file).unwrap_err().to_string().contains(cause), "{cause}");
    }
    let unnamed = Map::parse(&tmx(FLAT, CSV), &Legend::default()).unwrap_err().to_string();
    assert!(unnamed.contains("-1 on 4, 4 on 2") && unnamed.contains("-1=1,4=wall"), "{unnamed}");
    let other = Loader::new().layer("Ground").parse_map(tmx(FLAT, CSV).as_bytes(), &Legend::default());
    assert!(other.unwrap_err().to_string().contains("it has \"Walls & trees\""));
}

#[test]
fn a_ros_map_is_read_by_its_thresholds() {
    let folder = tempfile::tempdir().unwrap();
    let header = "P7\nWIDTH 5\nHEIGHT 1\nDEPTH 2\nMAXVAL 255\nTUPLTYPE GRAYSCALE_ALPHA\nENDHDR\n";
    let pixels = [254, 255, 205, 255, 100, 255, 0, 255, 254, 0];
    std::fs::write(folder.path().join("my site.pam"), [header.as_bytes(), &pixels].concat()).unwrap();
    let read = |settings: &str| {
        let yaml = format!(
            "# A map\r\nimage: 'my site.pam'\nresolution: 0.05\norigin:\n  - -7.1\n  - 2\n  - 0\noccupied_thresh: 0.65\n{settings}"
        );
        std::fs::write(folder.path().join("site.yaml"), yaml).unwrap();
        Map::read(folder.path().join("site.yaml"), &Legend::default())
    };
    for (settings, expected) in [
        ("negate: 0\nfree_thresh: 0.196", ".####"),
        ("negate: 0", ".####"),
        ("negate: false\nfree_thresh: 0.25\nmode: scale", "..###"),
        ("negate: 1\nfree_thresh: 0.5", "##..#"),
        ("negate: 0\nfree_thresh: 0.25\nmode: raw", "###.#"),
    ] {
        let map = read(settings).unwrap();
        assert_eq!(drawn(&map.board), expected, "{settings}");
        assert!(map.notes[0].contains("0.05") && map.notes[0].contains("-7.1, 2, 0"));
    }
    for (settings, cause) in [
        ("negate: 0\nfree_thresh: 0,25", "\"0,25\""),
        ("negate: &no 0\nfree_thresh: *no", "alias"),
        ("negate: 0\nnegate: 1", "twice"),
    ] {
        assert!(read(settings).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

/// A map of 4 x 6 tiles of 10 pixels, with these parts.
fn level(attributes: &str, parts: &str) -> String {
    format!(r#"<map {FLAT} {attributes} width="6" height="4" tilewidth="10" tileheight="10">{parts}</map>"#)
}

fn layers(file: &str, names: &[&str], legend: &str) -> Result<Board> {
    let mut loader = names.iter().fold(Loader::new(), |loader, name| loader.layer(name));
    loader.parse_map(file.as_bytes(), &legend.parse()?)
}

#[test]
fn an_object_walls_the_squares_whose_centres_it_covers() {
    for (object, expected) in [
        (r#"<object x="12" y="0" width="20" height="14"/>"#, ".##.../....../....../......"),
        (r#"<object x="20" y="0" width="30" height="10" rotation="90"/>"#, ".#..../.#..../.#..../......"),
        (r#"<object x="0" y="0" width="40" height="40"><ellipse/></object>"#, ".##.../####../####../.##..."),
        (r#"<object x="30" y="0"><polygon points="0,0 31,0 0,31"/></object>"#, "...###/...##./...#../......"),
        (r#"<object gid="1" x="10" y="40" width="20" height="10"/>"#, "....../....../....../.##..."),
        (r#"<object x="5" y="5"><point/></object>"#, "....../....../....../......"),
    ] {
        let file =
            level("", &format!(r#"<tileset firstgid="1"/><objectgroup name="Walls">{object}</objectgroup>"#));
        assert_eq!(drawn(&layers(&file, &["Walls"], "").unwrap()), expected, "{object}");
    }
    let json = r#"{"orientation":"orthogonal","width":3,"height":1,"tilewidth":10,"tileheight":10,"layers":
        [{"type":"objectgroup","name":"Walls","offsetx":10,"objects":[{"x":0,"y":0,"width":10,"height":10,"ellipse":true}]}]}"#;
    assert_eq!(drawn(&layers(json, &["Walls"], "").unwrap()), ".#.");
    let fence = level(
        "",
        r#"<objectgroup name="Walls"><object id="7"><polyline points="0,0 30,0"/></object></objectgroup>"#,
    );
    assert!(layers(&fence, &["Walls"], "").unwrap_err().to_string().contains("7 is an open line"));
}

#[test]
fn layers_lie_over_each_other_and_tiles_go_by_their_properties() {
    let flag = |value| {
        format!(r#"<properties><property name="collides" type="bool" value="{value}"/></properties>"#)
    };
    let tiles = format!(
        r#"<tile id="0">{}</tile><tile id="1">{}</tile><tile id="2" type="mud"/>"#,
        flag(true),
        flag(false)
    );
    let layer = |name, more, ids| {
        format!(
            r#"<layer name="{name}" {more} width="4" height="1"><data encoding="csv">{ids}</data></layer>"#
        )
    };
    let both = layer("Ground", "", "1,2,3,2") + &layer("Trees", r#"offsetx="10""#, "0,0,1,0");
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("set.tsx"), format!("<tileset>{tiles}</tileset>")).unwrap();
    for tileset in [
        format!(r#"<tileset firstgid="1">{tiles}</tileset>"#),
        r#"<tileset firstgid="1" source="set.tsx"/>"#.into(),
    ] {
        let path = folder.path().join("level.tmx");
        std::fs::write(&path, level("", &(tileset + &both))).unwrap();
        let read =
            |legend: &str| Loader::new().layer("Ground").layer("Trees").map(&path, &legend.parse().unwrap());
        let board = read("collides=wall,mud=3,*=1").unwrap();
        assert_eq!((&*drawn(&board), board.entry_cost((0, 2))), ("#..#", Some(3.into())));
        assert!(read("colides=wall,*=1").unwrap_err().to_string().contains("\"collides\""));
    }
}

#[test]
fn an_infinite_map_is_cropped_to_its_chunks() {
    let chunk = |x, y, ids| format!(r#"<chunk x="{x}" y="{y}" width="2" height="1">{ids}</chunk>"#);
    let data = format!(
        r#"<layer name="A"><data encoding="csv">{}{}</data></layer>"#,
        chunk(-2, -1, "5,0"),
        chunk(0, 0, "0,5")
    );
    let map = Map::parse(&level(r#"infinite="1""#, &data), &"-1=1,4=wall".parse().unwrap()).unwrap();
    assert!(drawn(&map.board) == "#.../...#" && map.notes[0].contains("x -2, y -1"));
    let far = level(r#"infinite="1""#, &data.replace("-2", "-2000000000"));
    assert!(tiled(&far).unwrap_err().to_string().contains("limit"));
}

#[test]
fn ldtk_gives_an_int_grid() {
    let project = include_str!("../../fuzz/seeds/map/rooms.ldtk");
    assert_eq!(drawn(&layers(project, &["Hall/Walls"], "0=1,1=wall,2=4").unwrap()), ".#./...");
    assert_eq!(drawn(&layers(project, &["Cellar"], "stone=wall,*=1").unwrap()), "#.");
    assert!(layers(project, &[], "").unwrap_err().to_string().contains("Cellar/Walls"));
    let vast = project.replace("\"__cWid\": 3", "\"__cWid\": 900000000");
    assert!(layers(&vast, &["Hall"], "*=1").unwrap_err().to_string().contains("limit"));
}
