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
    if cfg!(unix) {
        sandbox.write("use.c", "#include \"metro.h\"\nint main(void) { return metro_distance_nodes[metro_distance_goals[0]][0] != 'Y'; }");
        assert!(sandbox.program("cc", "-std=c99 use.c -o use").status().unwrap().success());
        assert!(sandbox.program(sandbox.path("use").to_str().unwrap(), "").status().unwrap().success());
    }
}

#[test]
fn a_batch_is_read_as_its_graph_was() {
    let sandbox = Sandbox::new();
    sandbox.write("g.csv", b"K\xF6ln,#1,2\n#1,\"two\nlines\",3\n");
    sandbox.refused("build --graph g.csv --one-way -o t.twk", 1, "--encoding latin1");
    sandbox.ok("build --graph g.csv --one-way --encoding latin1 -o t.twk");
    let batch = b"note,from,to\n# a remark\nx,K\xF6ln,#1\ny,#1,\"two\nlines\"\n";
    let answered = sandbox.feed("query t.twk --encoding latin1 --batch - --distance-only", batch);
    assert_eq!(answered.stdout, "2\n3\n");
    assert!(answered.stderr.contains("passed over \"note\""));
    let refused = sandbox.feed("query t.twk --batch - --distance-only", batch);
    assert!((refused.stdout + &refused.stderr).contains("--encoding"));
    assert!(sandbox.feed("query t.twk --batch -", "1 2 3 4\n").stdout.starts_with("error: line 1"));
    let titled = sandbox
        .feed("query t.twk --batch - --distance-only", "sep=,\nTrips,\nOur trips,\nto,from\n#1,#1\n#2,#1\n");
    assert!(
        titled.stdout.starts_with("error: line 2") && titled.stdout.ends_with("\n0\n"),
        "{}",
        titled.stdout
    );
    assert!(titled.stderr.contains("line 3 as a title") && titled.stderr.contains("line 6 as a comment"));
}

#[test]
fn a_matrix_is_exported_with_its_names_and_read_back() {
    let sandbox = metro();
    let chosen =
        sandbox.ok("export t.twk --labels --from Harbour --to Yard --to '=Zoo <b>' --format csv -o -");
    assert_eq!(chosen, ",Yard,'=Zoo <b>\nHarbour,,6.5\n");
    sandbox.ok("export t.twk --labels -o matrix.csv");
    assert_eq!(sandbox.ok("query --graph matrix.csv 'Old Town' Harbour"), "2.5\nHarbour\n");
    sandbox.refused("export t.twk --labels -o matrix.npy", 2, "leave out --labels");
}

#[test]
fn a_header_names_what_it_passes_over_and_an_empty_cost_is_refused() {
    let sandbox = Sandbox::new();
    let batch = "start_row,start_col,yaw,goal_row,goal_col,goal_heading\n0,0,90,3,3,N\n";
    let outcome = sandbox.feed("query --piece robot -n 8 --batch -", batch);
    assert!(outcome.stderr.contains("passed over \"yaw\", \"goal_heading\""), "{}", outcome.stderr);
    let numbered = "start_row,start_col,orientation,goal_row,goal_col\n0,0,2,3,3\n0,0,E,3,3\n0,0,3,3\n";
    assert_eq!(
        sandbox.feed("query --piece robot -n 8 --batch - --distance-only", numbered).stdout,
        "8\n7\n7\n"
    );
    for edges in ["from_row,from_col,to_row,to_col,cost\n0,0,4,4,\n", "0,0,1,1,2\n0,0,4,4,\n"] {
        sandbox.write("e.csv", edges);
        sandbox.refused("query -n 5 --piece grid4 --edges e.csv 0,0 4,4", 1, "its cost is empty");
    }
}
