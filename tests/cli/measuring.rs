//! Measures, components, formulas and counts of paths.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

#[test]
fn measures_are_written_as_csv_and_json_with_names_as_text() {
    let sandbox = Sandbox::new();
    sandbox.write("g.csv", "from,to,km\n=A,\"B, \"\"old\"\"\",0.5\n");
    let header = "node,component,reached,total,eccentricity,closeness,harmonic,within_0.5\n";
    let rows = "'=A,0,1,0.5,0.5,2,2,1\n\"B, \"\"old\"\"\",0,0,0,0,0,0,0\n";
    assert_eq!(
        sandbox.ok("measures --graph g.csv --one-way --within 0.50 --within 0.5"),
        format!("{header}{rows}")
    );
    sandbox.ok("measures --graph g.csv --one-way -o m.json");
    let read: Value = serde_json::from_str(&sandbox.text("m.json")).unwrap();
    assert_eq!(
        [&read[0]["node"], &read[0]["closeness"], &read[1]["node"]],
        [&json!("=A"), &json!(2), &json!("B, \"old\"")]
    );
    assert!(
        sandbox
            .ok("measures -n 2x1x3 --piece grid6 --xy --close 0,0,0")
            .starts_with("floor,x,y,component,reached,total,eccentricity,closeness,harmonic\n0,1,0,0,4,6,2,")
    );
    assert_eq!(sandbox.ok("show -n 1x3 --piece grid4 --measure closeness"), "0.666667        1 0.666667\n");
    assert_eq!(sandbox.ok("show -n 1x3 --piece grid4 --measure within_1"), "1 2 1\n");
    sandbox.refused("show -n 3 --measure pagerank", 2, "closeness");
}

#[test]
fn strips_have_their_growing_side_as_n() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.ok("stats --piece grid4 -n 3x1..4 --format bfile"), "1 2\n2 3\n3 4\n4 5\n");
    let both = sandbox.ok("stats --piece grid4 --piece king -n 3x1..9 --fit");
    assert!(
        both.contains("grid4, 3 x n, for n >= 1, checked up to 9, is\n  n + 1\n")
            && both.contains("n >= 3, checked up to 9, is\n  n - 1\n"),
        "{both}"
    );
    sandbox.refused("stats --piece king -n 4..40:2 --fit", 2, "a board for each n");
    sandbox.refused("query --piece king --piece rook -n 4 0,0 1,1", 2, "one --piece");
}

#[test]
fn components_are_counted_from_tables_too() {
    let sandbox = Sandbox::new();
    sandbox.ok("build --piece bishop -n 3..9");
    assert!(sandbox.ok("stats tables --fit").contains("try --component largest"));
    let fit: Value =
        serde_json::from_str(&sandbox.ok("stats tables --component largest --fit --format json")).unwrap();
    assert_eq!([&fit["period"], &fit["polynomials"]], [&json!(1), &json!([["2"]])]);
    let rows = sandbox.ok("stats tables/bishop-3.twk --component each --format csv");
    assert!(
        Vec::from_iter(rows.lines().map(|row| row.rsplit(',').next().unwrap())) == ["component", "0", "1"],
        "{rows}"
    );
}

#[test]
fn paths_are_counted_in_batches_and_listed_as_they_are_found() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.feed("query --piece bishop -n 4 --count --batch -", "0,0 0,0\n0,0 0,1\n1,0 1,2\n").stdout,
        "1\n0\n2\n"
    );
    let (mut child, _, output) = sandbox.converse("query --piece grid4 -n 99 --all 0,0 98,98");
    let first = std::io::BufRead::lines(std::io::BufReader::new(output)).next().unwrap().unwrap();
    assert!(first.starts_with("R R") && first.ends_with("D D"));
    child.wait().unwrap();
}
