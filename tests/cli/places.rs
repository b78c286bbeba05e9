//! Named places, metres and traffic.

use crate::sandbox::Sandbox;

fn with_rooms() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("rooms.txt", ".#.\n.#.\n...\n");
    sandbox.ok("build --map rooms.txt --piece grid4 -o t.twk");
    sandbox
}

#[test]
fn a_file_of_places_is_read_as_people_save_it() {
    let sandbox = with_rooms();
    for text in [
        "name,row,col\nDock 1,0,0\n#2,0,2\n",
        "\u{feff}Name;X;Y\r\nDock 1;0;0\r\n\r\n#2;2;0",
        "# docks\ncol\trow\tname\n0\t0\tDock 1\n2.0\t0\t#2\n",
        "Docks of the site,,\n,,\nname,row,col\nDock 1,0,0\n#2,0,2\n",
        "name,row,col\n# Old,2,2\nDock 1,0,0\n#shut for now\n#2,0,2\n",
        "\"Dock 1\",a3\n#2,c3\n",
    ] {
        sandbox.write("p.csv", text);
        assert_eq!(
            sandbox.ok("export t.twk --places p.csv --format csv -o -").lines().nth(1),
            Some("Dock 1,0,6"),
            "{text}"
        );
        assert_eq!(
            sandbox.feed("query t.twk --places p.csv --distance-only --batch -", "Dock 1,#2\n").stdout,
            "6\n"
        );
    }
    sandbox.refused("query t.twk --places p.csv 'Dock 2' 0,0", 2, "did you mean \"Dock 1\"");
    for (text, message) in [
        ("name,row,col\nShelf,0,1\n", "\"Shelf\": it is on a wall; the nearest open square is 0,0"),
        ("name,row,col\nYard,9,2\n", "off the map; the nearest open square is 2,2"),
        ("name,row,col\nA,0,0\nA,1,0\n", "line 3"),
        ("name,row,col\nA,0,0\n#Old,2,2\n", "a place or a comment"),
        ("name,row,col\nA,0,0\n#2,,2\n", "empty cell"),
        ("name,row,col,weight\nA,0,0,1e20\nB,2,2,1\n", "would be lost"),
        ("Yard,9,2\nA,0,0\n", "line 1"),
        ("name,x,y\nA,0.5,0\n", "--metres"),
        ("name,row,col,jobs\nA,0,0,5\n", "`weight`"),
    ] {
        sandbox.write("p.csv", text);
        let outcome = sandbox.feed("measures t.twk --places p.csv", "");
        assert!(outcome.status != Some(0) && outcome.stderr.contains(message), "{}", outcome.stderr);
    }
}

#[test]
fn points_are_in_the_maps_frame() {
    let sandbox = Sandbox::new();
    sandbox.write("site.pgm", "P2 3 3 255 254 0 254 254 0 254 254 254 254\n");
    for (yaw, points) in [("0", "A,10.25,21.25\nB,11.25,21.25"), ("1.5707963", "A,8.75,20.25\nB,8.75,21.25")]
    {
        sandbox.write("site.yaml", format!("image: site.pgm\nresolution: 0.5\norigin: [10, 20, {yaw}]\nnegate: 0\noccupied_thresh: 0.65\n"));
        sandbox.write("p.csv", format!("name,x,y\n{points}\n"));
        sandbox.ok("build --map site.yaml --piece grid4 --metres -o t.twk");
        assert_eq!(sandbox.ok("query t.twk --places p.csv A B"), "3\nD D R R U U\n");
    }
    let answer = sandbox.ok("query t.twk --xy --format csv 0,1 2,0");
    assert!(answer.starts_with("from_col,from_row,to_col,to_row,"), "{answer}");
    assert_eq!(sandbox.feed("query t.twk --xy --format csv --batch -", &answer).stdout, answer);
    sandbox.refused("stats --map site.yaml --piece grid4 --metres --radius=-0.1", 2, "\"-0.1\"");
    sandbox.refused("stats --map site.yaml --piece grid4 --radius 0.3", 2, "--metres");
    sandbox.write(
        "hill.asc",
        "ncols 3\nnrows 1\nxllcorner 100\nyllcorner 0\ncellsize 30\nNODATA_value -9\n1 2 1\n",
    );
    sandbox.write("p.csv", "name,x,y\nA,110,10\nB,170,10\n");
    assert_eq!(sandbox.ok("query --map hill.asc --piece grid4 --metres --places p.csv A B"), "90\nR R\n");
}

#[test]
fn only_places_count_in_measures_and_traffic() {
    let sandbox = Sandbox::new();
    sandbox.write("p.csv", "name,row,col,weight\nA,0,0,2\nB,1,1,3\n");
    let rules = "-n 2 --piece grid4 --places p.csv";
    let rows = sandbox.ok(&format!("measures {rules} --within 1 --betweenness"));
    assert_eq!(
        Vec::from_iter(rows.lines().skip(1).take(2)),
        ["0,0,0,3,6,2,0.5,1.5,0,0", "0,1,0,5,5,1,1,5,5,6"]
    );
    assert_eq!(sandbox.ok(&format!("show {rules} --measure betweenness")), "0 6\n6 0\n");
    assert_eq!(sandbox.ok(&format!("show {rules}")), "2 1\n1 2\n");
    sandbox.refused(&format!("show {rules} --measure total --sample 2"), 2, "betweenness");
}

#[test]
fn the_distribution_from_one_square_grows_with_n() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.ok("stats --piece grid4 -n 2..4 --from a1 --metric total"), "2 4\n3 18\n4 48\n");
    assert_eq!(sandbox.ok("stats --piece king -n 3..5 --from centre --metric diameter"), "3 1\n4 2\n5 2\n");
    assert!(sandbox.ok("stats --piece robot -n 3 --from 0,0,W").contains("eccentricity       6"));
    assert!(sandbox.ok("stats --piece knight -n 4..100 --fit --metric mean").contains("89/360"));
    sandbox.refused("stats --piece king -n 2..4 --from 2,2", 2, "off the board");
}
