//! Graphs, through the commands.

use crate::sandbox::Sandbox;

fn metro() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("metro.csv", "from,to,minutes\nHarbour,Old Town,2.5\nOld Town,=Zoo <b>,4\nDepot,Yard,1\n");
    sandbox.ok("build --graph metro.csv --both-ways -o t.twk");
    sandbox
}

#[test]
fn names_stay_text_in_every_output() {
    let sandbox = metro();
    for source in ["t.twk", "--graph metro.csv --both-ways"] {
        assert_eq!(
            sandbox.ok(&format!("query {source} Harbour '=Zoo <b>'")),
            "6.5\n\"Old Town\" \"=Zoo <b>\"\n"
        );
        let batch = |format: &str| {
            let lines = "target,source\nHarbour,=Zoo <b>\nYard,Harbour\n";
            sandbox.feed(&format!("query {source} --batch - --format {format}"), lines).stdout
        };
        assert_eq!(
            batch("csv"),
            "from,to,distance,nodes\n'=Zoo <b>,Harbour,6.5,\"\"\"Old Town\"\" Harbour\"\nHarbour,Yard,,\n"
        );
        assert!(
            batch("jsonl")
                .ends_with("{\"from\":\"Harbour\",\"to\":\"Yard\",\"distance\":null,\"nodes\":null}\n")
        );
        assert_eq!(
            sandbox.ok(&format!("show {source} --to Harbour")),
            "Harbour 0\n\"Old Town\" 2.5\n\"=Zoo <b>\" 6.5\nDepot -\nYard -\n"
        );
        assert!(sandbox.ok(&format!("stats {source}")).contains("6.5 (from Harbour to =Zoo <b>)"));
        assert!(
            sandbox
                .ok(&format!("stats {source} --format json"))
                .contains("\"rows\":null,\"cols\":null,\"squares\":5")
        );
        assert!(!sandbox.ok(&format!("report {source} -o -")).contains("<b>"));
        sandbox.refused(&format!("query {source} harbor Yard"), 2, "did you mean \"Harbour\"?");
    }
    sandbox.refused("show t.twk -o t.svg", 2, "a graph has no board");
    assert!(sandbox.ok("info t.twk").starts_with("graph         metro\nnodes         5\nedges         6\n"));
}

#[test]
fn exports_name_their_nodes() {
    let sandbox = metro();
    sandbox.ok("export t.twk -o m.npy");
    assert_eq!(sandbox.text("m.nodes.txt"), "Harbour\nOld Town\n=Zoo <b>\nDepot\nYard\n");
    sandbox.write("goals.txt", "node\nOld Town\nYard\n");
    assert_eq!(sandbox.ok("export t.twk --from Harbour --to-file goals.txt --format csv -o -"), "2.5,\n");
    assert_eq!(sandbox.ok("export t.twk --from Harbour --what next-move --format csv -o -"), ",1,1,,\n");
    assert_eq!(sandbox.ok("export t.twk --from Harbour --what parent --format csv -o -"), ",0,1,,\n");
    sandbox.ok("export t.twk --from Harbour --to Yard -o metro.h");
    sandbox.write("use.c", "#include \"metro.h\"\nint main(void) { return metro_distance_nodes[metro_distance_goals[0]][0] != 'Y'; }");
    assert!(sandbox.program("cc", "-std=c99 use.c -o use").status().unwrap().success());
    assert!(sandbox.program(sandbox.path("use").to_str().unwrap(), "").status().unwrap().success());
}
