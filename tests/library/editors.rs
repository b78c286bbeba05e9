//! Maps of Tiled and ROS.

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
        (tmx("orientation=\"orthogonal\" infinite=\"1\"", "<data><chunk/></data>"), "infinite"),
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
