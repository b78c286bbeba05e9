//! Edge lists as programs and people save them, and what is said about those that cannot be read.

use tablewalk::{AnyTable, Builder, Cost, EdgeList, Error, Loader, Place, Table};

/// The edges as `FROM>TO:COST`, and the notes.
fn read(text: &str) -> Result<(String, String), String> {
    let mut loader = Loader::new();
    let graph = loader.parse_graph(text.as_bytes()).map_err(|error| error.to_string())?;
    let name = |node| graph.node_name(node).unwrap();
    let edges: Vec<String> =
        graph.edges().map(|(from, to, cost)| format!("{}>{}:{cost}", name(from), name(to))).collect();
    Ok((edges.join(" "), loader.take_notes().join("\n")))
}

#[test]
fn every_way_of_saving_edges_gives_the_same_graph() {
    let texts = [
        "1 2 2.5\n2 10\n",
        "# FromNodeId\tToNodeId\n% more\n1\t2\t2.5\r\n\r\n2\t10\t1\r\n",
        "1 2 {'weight': 2.5, 'line': 'red'}\n2 10 {}\n",
        "1 2 {'weight': np.float64(2.5)}\n2 10 {'weight': 1}\n",
        "source,target,weight\n1,2,2.5\n2,10,1.0\n",
        ",source,target,weight\n0,1,2,2.5\n1,2,10,1\n",
        "Road network\n\"Length (m)\";\"Dest\";\"Name\";\"Origin\"\n2.5;2;High St;1\n1;10;\"Low; St\";2\n;;;\n",
        "Details,,Values\nfrom,to,minutes\n1,2,2.5\n2,10,1\n",
        "sep=;\na;b;km\n1;2;2.5\n2;10;1\n",
        "u,v,key,osmid,length\n1,2,0,\"[7, 8]\",2.5\n2,10,0,9,1\n",
        "[(1, 2, 2.5),\n (2, 10, 1)]\n",
        "1 -> 2 2.5 # the bridge\n2 -> 10\n10 1 inf\n",
        "c a comment\na 2 10 1\na 1 2 9\na 1 2 2.5\na 1 1 0\n",
        "p sp 10 2\na 1 2 2.5\nc between\na 2 10 1\n",
    ];
    for text in texts {
        assert_eq!(read(text).map(|(edges, _)| edges).as_deref(), Ok("1>2:2.5 2>10:1"), "{text:?}");
    }
    assert_eq!(read("c a 1\na c 2\n").unwrap(), ("c>a:1 a>c:2".into(), String::new()));
    assert_eq!(read("from to\nb a\n(0, 1) 'a b'\n").unwrap().0, "b>a:1 (0, 1)>a b:1");
}

#[test]
fn what_might_be_misread_gets_a_note() {
    let cases = [
        ("a b\nb c\n", "no edge has its reverse"),
        ("0,1,2\n5,6,7\n", "pandas' default header"),
        ("3 2\n1 2 5\n2 3 5\n", "the counts of nodes and edges"),
        ("from,to,line,colour\na,b,U1,red\n", "and cost 1"),
        ("a b {'length': 4}\n", "no 'weight', so they cost 1"),
        ("p sp 3 2\na 1 2 5\n", "declares 2 edges, but the file has 1"),
    ];
    for (text, note) in cases {
        assert!(read(text).unwrap().1.contains(note), "{text:?}");
    }
}

#[test]
fn a_bad_row_names_its_line() {
    let cases = [
        ("1 2 1\n2 3 x\n", "line 2, column 1: bad cost \"x\""),
        ("1 2 x\n2 3 1\n", "line 1, column 1: bad cost \"x\""),
        ("a b 1\nc\n", "line 2, column 1: \"c\" is not an edge: it needs a start and an end"),
        (
            "a b 1\nNew York Boston 4\n",
            "line 2, column 1: \"New York Boston 4\" is not an edge: it has more than",
        ),
        ("a b 2,5\nb c 1,5\n", "line 1, column 1: bad cost \"2,5\""),
        ("from,to,cost\na,b,\n", "line 2, column 1: \"a,b,\" is not an edge: its cost is empty"),
        ("a,b,1\nb,,1\n", "line 2"),
        ("a,b,nan\n", "NaN is no cost"),
        ("p sp 2 1\na 0 1 1\n", "line 2, column 1: the p line declares nodes 1 to 2"),
        ("%%MatrixMarket matrix\n3 3 1\n1 2 1\n", "this is a Matrix Market file"),
        ("# nothing\n", "there is no edge"),
    ];
    for (text, message) in cases {
        assert!(read(text).is_err_and(|error| error.contains(message)), "{text:?}: {:?}", read(text));
    }
}

#[test]
fn nodes_are_found_by_name_in_a_table() {
    let names =
        |graph: &EdgeList| Vec::from_iter((0..graph.nodes()).map(|node| graph.node_name(node).unwrap()));
    let numeric = EdgeList::from_names([("10", "-3", Cost::ONE), ("9", "10", Cost::ONE)]).unwrap();
    assert_eq!(names(&numeric), ["-3", "9", "10"]);
    let many = (0..500).map(|index| (format!("ü{}", index * 7 % 500), format!("ü{index}"), Cost::ONE));
    for graph in
        [numeric, EdgeList::from_names(many).unwrap(), EdgeList::from_names([("8", "7", Cost::ONE)]).unwrap()]
    {
        let table = Builder::new().to_any_table(&graph.clone().into()).unwrap();
        for (node, name) in (0..).zip(names(&graph)) {
            assert_eq!((name.goal_in(&table).unwrap(), table.name(node).unwrap()), (node, name));
        }
        assert!(
            matches!("6".goal_in(&table), Err(Error::Invalid { .. })) && table.name(graph.nodes()).is_err()
        );
        assert!(matches!(Table::from_bytes(table.as_bytes().to_vec()), Err(Error::NotABoard)));
    }
    let cycle = EdgeList::from_names([("a", "b", Cost::ONE), ("b", "a", (-2).into())]).unwrap();
    let built: Result<AnyTable, _> = Builder::new().to_any_table(&cycle.into());
    assert!(built.unwrap_err().to_string().contains("a -> b -> a"));
}

#[test]
fn names_that_differ_only_in_case_are_noted() {
    assert!(
        read("Market Bridge\nBridge MARKET\n").unwrap().1.contains("\"Market\" and \"MARKET\" as two nodes")
    );
    assert_eq!(read("a A\nA a\n").unwrap().1, "");
}
