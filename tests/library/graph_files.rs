//! Edge lists as programs and people save them, and what is said about those that cannot be read.

use tablewalk::{AnyTable, Builder, Cost, Description, EdgeList, Error, Loader, Place, Table};

/// The edges as `FROM>TO:COST`, and the notes.
fn read(text: impl AsRef<[u8]>) -> Result<(String, String), String> {
    read_with("", text)
}

/// `options` are `KEY=VALUE`, between spaces.
fn read_with(options: &str, text: impl AsRef<[u8]>) -> Result<(String, String), String> {
    let mut description = Description::default();
    for (key, value) in options.split_whitespace().filter_map(|option| option.split_once('=')) {
        description.set(key, value).map_err(|error| error.to_string())?;
    }
    description.set("one-way", "true").unwrap();
    let mut loader = description.loader().map_err(|error| error.to_string())?;
    let graph = loader.parse_graph(text.as_ref()).map_err(|error| error.to_string())?;
    let name = |node| graph.node_name(node).unwrap();
    let edges: Vec<String> =
        graph.edges().map(|(from, to, cost)| format!("{}>{}:{cost}", name(from), name(to))).collect();
    Ok((edges.join(" "), Vec::from_iter(loader.take_notes().iter().map(ToString::to_string)).join("\n")))
}

/// Each case is options, a file with `/` for its line breaks, and its edges.
fn assert_edges(cases: &[(&str, &str, &str)]) {
    let wrong = Vec::from_iter(cases.iter().filter_map(|(options, text, edges)| {
        let found = read_with(options, text.replace('/', "\n")).map(|(edges, _)| edges);
        (found.as_deref() != Ok(edges)).then(|| format!("{text}: {found:?}"))
    }));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn every_way_of_saving_edges_gives_the_same_graph() {
    let texts = [
        "1 2 2.5\n2 10 1\n",
        "# FromNodeId\tToNodeId\n% more\n1\t2\t2.5\r\n\r\n2\t10\t1\r\n",
        "1 2 {'weight': 2.5, 'line': 'red'}\n2 10 {'weight': 1.0}\n",
        "1 2 {'weight': np.float64(2.5)}\n2 10 {'weight': 1}\n",
        "source,target,weight\n1,2,2.5\n2,10,1.0\n",
        ",source,target,weight\n0,1,2,2.5\n1,2,10,1\n",
        "Road network\n\"Length (m)\";\"Dest\";\"Name\";\"Origin\"\n2.5;2;High St;1\n1;10;\"Low; St\";2\n;;;\n",
        "Details,,Values\nfrom,to,minutes\n1,2,2.5\n2,10,1\n",
        "sep=;\na;b;km\n1;2;2.5\n2;10;1\n",
        "u,v,key,osmid,length\n1,2,0,\"[7, 8]\",2.5\n2,10,0,9,1\n",
        "[(1, 2, 2.5),\n (2, 10, 1)]\n",
        "1 -> 2 2.5 # the bridge\n2 -> 10 1\n10 1 inf\n",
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
fn columns_are_found_by_the_rules_or_as_chosen() {
    assert_edges(&[
        ("", "id,source,target,label/1,2,3,/2,1,2,", "1>2:1 2>3:1"),
        ("", "to,from,cost,note/b,a,4,/c,b,5,", "a>b:4 b>c:5"),
        ("", "source,target,type,id/a,b,Directed,7", "a>b:1"),
        ("", "from,to,line,km/a,b,1,4", "a>b:4"),
        ("", "from,to,departure_time,duration/a,b,800,4", "a>b:4"),
        ("", "from,to,max_weight,length/a,b,40,4", "a>b:4"),
        ("weight=flight_time", "from,to,name,flight_time/a,b,x,4", "a>b:4"),
        ("", "start_time,end_time,from,to,cost/8,9,a,b,4", "a>b:4"),
        ("", "from_name,from_id,to_id,to_name/a,1,2,b", "a>b:1"),
        ("", "link,a,b,km/7,p,q,2/8,q,r,3", "p>q:2 q>r:3"),
        ("", "a,b,length,name/p,q,2,x", "p>q:2"),
        ("", "a,b,name,length/p,q,x,2/q,r,y,3", "p>q:2 q>r:3"),
        ("", "id,friend,weight/p,q,2", "p>q:2"),
        ("", "from;to;km/A;B;2,5/B;C;2", "A>B:2.5 B>C:2"),
        ("", "Flights from London to Paris/A B 3/B C 4", "A>B:3 B>C:4"),
        ("", "Road distances in km/A B 3/B C 4", "A>B:3 B>C:4"),
        ("", "\"from\" \"to\" \"w\"/\"1\" \"a\" \"b\" 2", "a>b:2"),
        ("", "a b {'length': 4}", "a>b:4"),
        ("", "a b {'truck': {'weight': 9}, 'weight': 4}", "a>b:4"),
        ("", "a0 b0/a1 b1/a2 b2", "a0>b0:1 a1>b1:1 a2>b2:1"),
        ("", "a,b,/b,c,", "a>b:1 b>c:1"),
        ("graph-format=edges", "0,1,2/1,2,3/2,0,4", "0>1:2 1>2:3 2>0:4"),
        ("columns=A,b,km", "Roads/road,a,b,km/7,p,q,2", "p>q:2"),
        ("columns=2,3,4", "road,a,b,km/7,p,q,2", "p>q:2"),
        ("columns=2,4,5", "x;p;y;q;2/x;q;y;r;3", "p>q:2 q>r:3"),
        ("columns=source,target", "source,target,year/a,b,1999", "a>b:1"),
        ("weight=time", "target,source,length,time/b,a,900,4", "a>b:4"),
        ("weight=length", "a b {'weight': 3, 'max_length': 9, 'length': 4}", "a>b:4"),
        ("weight=none", "p sp 2 1/a 1 2 7", "1>2:1"),
    ]);
    for (options, message) in [
        ("columns=from,to,tme", "did you mean \"time\"?"),
        ("columns=1,4", "no column 4"),
        ("columns=0,1", "numbers from 1"),
        ("weight=time graph-format=matrix", "no columns to choose"),
    ] {
        assert!(read_with(options, "from,to,time\na,b,1").unwrap_err().contains(message), "{options}");
    }
}

#[test]
fn a_node_is_one_however_it_is_spelled() {
    assert_edges(&[
        ("", "from,to/a,#b/#b,#c/# a remark/#c,d/d,a", "a>#b:1 #b>#c:1 #c>d:1 d>a:1"),
        ("", "%1 y 2/x %1 1/x #2 3 # far", "%1>y:2 x>%1:1 x>#2:3"),
        ("", "u,v,w/1,2.0,2/2,3e0,3", "1>2:2 2>3:3"),
        ("", "1.1,1.10,2/007,7,3", "1.1>1.10:2 007>7:3"),
        ("", "x,\"a/b\",1/\"a/b\",y,2", "x>a\nb:1 a\nb>y:2"),
        ("", "a,Zürich,1/Zu\u{308}rich,b,2", "a>Zürich:1 Zürich>b:2"),
        ("", "a,\u{fffd},1", "a>\u{fffd}:1"),
    ]);
    for (text, asked) in
        [("a,Zu\u{308}rich", "Zürich"), ("a,Zürich", "Zu\u{308}rich"), ("1,2", "2.0"), ("1,7", "7e0")]
    {
        let graph = Loader::new().both_ways(false).parse_graph(text.as_bytes()).unwrap();
        let table = Builder::new().to_any_table(&graph.clone().into()).unwrap();
        assert_eq!((graph.find(asked).unwrap(), asked.goal_in(&table).unwrap()), (1, 1));
    }
    let latin1 = b"# Stra\xDFen\nA,B\xF6rde,2\nB\xE4rde,C,3\n";
    assert!(read(latin1).unwrap_err().contains("the encoding `latin1`"));
    assert_eq!(read_with("encoding=latin-1", latin1).unwrap().0, "A>Börde:2 Bärde>C:3");
    assert_eq!(read_with("encoding=latin1", "\u{feff}A,Börde").unwrap().0, "A>Börde:1");
    assert_eq!(read(b"# Stra\xDFen\na,b\n").unwrap().0, "a>b:1");
}

#[test]
fn a_matrix_has_a_row_for_each_start() {
    let (named, numbered, as_matrix) = ("p>q:2 q>r:3 r>p:9", "0>1:2 1>2:3 2>0:9", "graph-format=matrix");
    assert_edges(&[
        ("", ",p,q,r/p,-,2,/q,,-,3/r,9,,-", named),
        ("", "Roads/from;p;q;r/r;9;0;0/p;0;2;inf/q;0.0;0;3/;;;", named),
        ("", "\"p\" \"q\" \"r\"/\"p\" 0 2 0/\"q\" 0 0 3/\"r\" 9 0 0", named),
        ("", "\tp\tq\tr/p\t\t2\t/q\t\t\t3/r\t9\t\t", named),
        ("", "p,q,r,s/0,2,0,0/0,0,3,0/9,0,0,0/0,0,0,0", named),
        ("", ";p;q;r/p;0,0;2,0;0/q;0;0;3/r;9;0;0", named),
        ("", "\"\",\"V1\",\"V2\",\"V3\"/\"1\",0,1,0/\"2\",0,0,2/\"3\",3,0,0", "1>2:1 2>3:2 3>1:3"),
        ("", ",p,#q/# a remark/p,0,2/#q,3,0", "p>#q:2 #q>p:3"),
        ("", ",0,1,2/0,0,2,0/1,0,0,3/2,9,0,0", numbered),
        (as_matrix, "p,q,r/0,2,0/0,0,3/9,0,0", named),
        (as_matrix, "p,0,2,0/q,0,0,3/r,9,0,0", named),
        (as_matrix, "0 2 0/0 0 3/9 0 0", numbered),
        (as_matrix, "0,1,2/0,2,0/0,0,3/9,0,0", numbered),
        (as_matrix, "0,2,0,,/0,0,3,,/9,0,0,,/,,,,", numbered),
        (as_matrix, ",2,/,,3/9,,", numbered),
        (as_matrix, ",,/1,,/9,2,", "1>0:1 2>0:9 2>1:2"),
        (as_matrix, ",1,2/1,,3/2,3,", "1>2:3 2>1:3"),
    ]);
    for text in
        ["0,1,2\n1,0,2", "0,1\n1,0\n2,2\n3,3", "0 1 2\n0 3\n0", ",p,q\np,0,1\nx,1,0", ",p,p\np,0,1\np,1,0"]
    {
        assert!(read_with(as_matrix, text).is_err(), "{text}");
    }
}

#[test]
fn matrix_market_and_graphml_keep_their_directions_and_lone_nodes() {
    assert_edges(&[
        (
            "",
            "%%MatrixMarket matrix coordinate real symmetric/% x/3 3 2/2 1 2.5/3 2 0",
            "1>2:2.5 2>1:2.5 2>3:0 3>2:0",
        ),
        ("", "%%MatrixMarket matrix coordinate real hermitian/2 2 1/2 1 3", "1>2:3 2>1:3"),
        ("", "%%MatrixMarket matrix coordinate pattern general/3 3 1/3 1", "3>1:1"),
    ]);
    let roads = r#"<?xml version="1.0"?><graphml xmlns="http://graphml.graphdrawing.org/xmlns">
        <key id="d0" for="edge" attr.name="weight"><default>7</default></key><key id="d1" for="edge" attr.name="time"/>
        <graph edgedefault="undirected"><node id="lone"><data key="n"><y:edge/></data></node>
        <edge source="a" target="b &amp; c"><data key="d0">2.5</data><data key="d1"> 4 </data></edge>
        <edge source="a" target="d" directed="True"/></graph></graphml>"#;
    assert_eq!(read(roads).unwrap(), ("a>b & c:2.5 a>d:7 b & c>a:2.5".into(), String::new()));
    assert!(read_with("columns=source,target,time", roads).unwrap_err().contains("time"));
    assert!(read_with("weight=km", roads).unwrap_err().contains("they have \"weight\", \"time\""));
    assert_eq!(Loader::new().parse_graph(roads.as_bytes()).unwrap().find("lone").unwrap(), 0);
    assert!(read(format!("<graphml>{}", "<graph>".repeat(100_000))).is_err());
}

#[test]
fn what_could_be_read_two_ways_is_refused() {
    let cases = [
        ("0,1,2\n5,6,7\n", "pandas' default header"),
        ("3 2\n1 2 5\n2 3 5\n", "the counts of nodes and edges"),
        ("4 3\n1 2\n1 3\n1 4\n", "the counts of nodes and edges"),
        ("0 1 9\n1 0 2\n9 2 0\n", "edges or a matrix"),
        ("a b {'weight': 4}\nb c {}\n", "line 2"),
        ("A;B;1.250\nB;C;980\n", "thousands"),
        ("a b 2\nb c\n", "line 2"),
        ("Road network 2024\nA B 2\nB C 3\n", "or a title"),
        ("one,other\na,b\nb,c\n", "a header or a title"),
        ("p sp 3 2\na 1 2 5\n", "declares 2 edges, and has 1"),
    ];
    for (text, cause) in cases {
        assert!(read(text).is_err_and(|error| error.contains(cause)), "{text:?}: {:?}", read(text));
    }
    let few_reverses =
        (0..100).fold("1 0\n".to_owned(), |text, node| text + &format!("{node} {}\n", node + 1));
    for (text, cause) in [("a b\nb c\n", "no edge has its reverse"), (&few_reverses, "only 2 of 101 edges")] {
        assert!(Loader::new().parse_graph(text.as_bytes()).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn what_is_passed_over_gets_a_note() {
    let cases = [
        ("from,to,line,colour\na,b,U1,red\n", "and cost 1"),
        ("a,b,1\n#x,#y,2\n", "skipped line 2 as a comment"),
        ("A,Old\u{a0}Town\nOld Town,B\n", "as two nodes"),
        ("from,to,length,time\na,b,1,2\n", "cost \"length\"; passed over \"time\""),
        ("a,b,5\n#a,b,1\n", "skipped line 2 as a comment"),
        ("a,2,5\n2.0,b,1\n", "\"2\" and \"2.0\" as two nodes"),
    ];
    for (text, note) in cases {
        assert!(read(text).is_ok_and(|(_, notes)| notes.contains(note)), "{text:?}: {:?}", read(text));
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
        ("a,b,1\nb,c,\n", "line 2, column 1: this is not an edge: its cost is empty"),
        ("a;b;\nb;c;2\n", "line 1, column 1: this is not an edge: its cost is empty"),
        ("from,to,km\na,b,NA\nb,c,2\n", "line 2, column 1: bad cost \"NA\""),
        ("a,b,NA\nc,d,2\n", "line 1, column 1: bad cost \"NA\""),
        (",p,q,r\np,0,NA,1\nq,0,0,1\nr,1,0,0\n", "line 2, column 1: bad cost \"NA\""),
        (",p,q,r\np,0,1,1\nq,0,0,1\nr,1,0,0\nTotal,1,1,2\n", "but more rows"),
        (",p,q,New.York\np,0,1,1\nq,0,0,1\nNew York,1,0,0\n", "for the row \"New York\""),
        ("Old Town\tMarket\t2\nA B 3\nB C 4\n", "line 1, column 1"),
        ("a;b;1,250\n", "decimals or thousands"),
        ("a;b;1.250\nb;c;2,5\n", "decimals or thousands"),
        ("a,b,1\nb,\"c,2\nc,d,3\n", "line 2, column 1: a quote opens here"),
        ("road,a,b,km\n7,p,q,2\n8,q,r,3\n", "does not say which columns are an edge's ends"),
        ("0,1,0,0\n1,0,1,0\n0,1,0,1\n0,0,1,0\n", "this looks like a matrix"),
        ("4 5\n2 3 4\n1 3\n1 2 4\n1 3\n", "METIS"),
        ("a b c d\nb c\nc\nd\n", "adjacency list"),
        ("a: b\nb: c\n", "adjacency list"),
        ("Creator \"x\"\ngraph\n[\nnode [ id 1 ]\n]\n", "this is GML"),
        ("<?xml version='1.0'?>\n<gexf>\n", "this is GEXF"),
        ("% remark\n*Vertices 2\n1 a\n", "Pajek"),
        ("<NUMBER OF ZONES> 2\n", "TNTP"),
        ("c places\np aux sp co 1\nv 1 5 7\n", "DIMACS .co"),
        ("digraph {\na -> b\n}\n", "Graphviz"),
        ("II*\0", "TIFF"),
        ("P3\n1 1\n255\n0 0 0\n", "this is a picture"),
        ("%%MatrixMarket matrix coordinate real general\n2 3 1\n1 2 1\n", "a graph's is square"),
        ("%%MatrixMarket matrix coordinate real general\n2 2 1\n1 3 1\n", "line 3"),
        ("%%MatrixMarket matrix coordinate real general\n99999999 99999999 1\n", "over the limit"),
        ("<graphml><graph><edge source='a'/></graph></graphml>", "line 1, column 17: the XML is damaged"),
        ("<graphml><graph><edge source='a' target='b'/>", "ends before"),
        ("<graphml><graph edgedefault='both'></graph></graphml>", "write directed or undirected"),
        ("<!DOCTYPE g [<!ENTITY a 'b'>]><graphml><graph><node id='&a;'/></graph></graphml>", "damaged"),
        ("# nothing\n", "there is no edge"),
    ];
    let wrong =
        cases.iter().filter(|(text, message)| !read(text).is_err_and(|error| error.contains(message)));
    assert_eq!(Vec::from_iter(wrong.map(|(text, _)| (text, read(text)))), []);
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
