//! The one description of rules. The command's flags, a rules file, Python's keywords and C's calls all fill it in.
//!
//! A new option is a line here, and its effect in `meaning`.

use std::io::Read;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::input::{Input, is_piece_file, read_bytes};
use super::limits::{LIST_BYTES, MAP_BYTES, PIECE_BYTES, RULES_BYTES};
use super::toml_file::Setting;
use super::{Encoding, GraphFormat, map, toml_file};
use crate::cost::Cost;
use crate::error::{Error, Result, nearest};
use crate::limits::Limit;
use crate::rules::{Corners, Hex, Layout, Wrap};

/// Each option has its help, its key, its field, and how its flag is parsed.
macro_rules! options {
    ($($(#[doc = $help:literal])+ $key:literal $field:ident: $kind:ty = ($($flag:tt)*),)*) => {
        /// Rules as users give them: the command's flags, and the keys of a rules file.
        ///
        /// ```
        /// use tablewalk::Description;
        ///
        /// let mut robots = Description::from_toml("size = '8..10'\npiece = 'robot'")?;
        /// robots.set("turn-cost", "0.5")?;
        /// assert_eq!(robots.rules(|note| println!("{note}"))?.len(), 3);
        /// # Ok::<(), tablewalk::Error>(())
        /// ```
        #[derive(Clone, Debug, Default, PartialEq, Deserialize)]
        #[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        #[allow(rustdoc::broken_intra_doc_links, reason = "the help has brackets")]
        pub struct Description {
            $(
                $(#[doc = $help])+
                #[serde(rename = $key, deserialize_with = "toml_file::parsed")]
                #[cfg_attr(feature = "cli", arg(long = $key, $($flag)*))]
                pub $field: Option<$kind>,
            )*
            /// Whether the squares of `edges` have their columns first.
            #[doc(hidden)]
            #[serde(skip)]
            #[cfg_attr(feature = "cli", arg(long, help = "Squares are X,Y, column first: in questions, answers, changes and edges"))]
            pub xy: bool,
            /// Whether a graph that is given as edges was undirected, and has each edge's reverse already.
            #[doc(hidden)]
            #[serde(skip)]
            #[cfg_attr(feature = "cli", arg(skip))]
            pub is_undirected: bool,
            /// Floats among its arrays that stand for fractions.
            #[doc(hidden)]
            #[serde(skip)]
            #[cfg_attr(feature = "cli", arg(skip))]
            pub fractions: Vec<Cost>,
        }

        impl Description {
            /// The keys of the options that are set.
            #[doc(hidden)]
            pub fn given(&self) -> impl Iterator<Item = &'static str> {
                [$(self.$field.as_ref().map(|_| $key)),*].into_iter().flatten()
            }

            /// Sets an option by its key, to a value as its flag would be given it.
            pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
                let set = match &*key.replace('_', "-") {
                    $($key => Setting::of_text(value).map(|value| self.$field = Some(value)),)*
                    other => Err(match nearest(other, [$($key),*].into_iter()) {
                        Some(known) => format!("there is no such option; did you mean `{known}`?"),
                        None => format!("the options are {}", [$($key),*].join(", ")),
                    }),
                };
                set.map_err(|problem| Error::invalid("option", key, problem))
            }

            fn or(self, other: Self) -> Self {
                Self {
                    $($field: self.$field.or(other.$field),)*
                    xy: self.xy || other.xy,
                    is_undirected: self.is_undirected || other.is_undirected,
                    fractions: [self.fractions, other.fractions].concat(),
                }
            }
        }
    };
}

options! {
    /// Open boards: 8, 8x12 (rows x columns), 3x8x12 (with floors), 5..200, 10..100:10, 3x4..20, or a comma list
    "size" size: String = (short = 'n', value_name = "SIZES"),
    /// Make each size a cube, with as many floors as rows
    "cube" cube: bool = (num_args = 0, default_missing_value = "true"),
    /// A board from a text, number, picture, Moving AI, Tiled, LDtk, ROS or ESRI map; repeat it for floors; - is standard input
    "map" map: Vec<Input> = (value_name = "FILE"),
    /// A layer of a Tiled map, or LEVEL/LAYER of LDtk; repeat it to lay several over each other
    "layer" layer: Vec<String> = (value_name = "NAME"),
    /// Make distances and --radius metres, by the scale of a ROS map or an ESRI raster; columns x and y are then points
    "metres" metres: bool = (alias = "meters", num_args = 0, default_missing_value = "true"),
    /// Make the squares hexagons, with these rows (r) pushed right or columns (q) pushed down
    "hex" hex: Hex = (value_name = "LAYOUT", ignore_case = true, value_parser = one_of::<Hex>()),
    /// A built-in piece, leaper:A,B, betza:NOTATION, or a .toml file; build, stats and report take several [default: red-knight with -n, hex on hexagons]
    "piece" piece: Vec<Input> = (),
    /// Moves in priority order, each [NAME:][FLOORS,]ROWS,COLS[@COST]
    "moves" moves: String = (value_name = "LIST", allow_hyphen_values = true),
    /// The piece covers so many squares of the map, and stands on the top left one
    "footprint" footprint: String = (value_name = "ROWSxCOLS"),
    /// The piece covers each square of the map within R of its own
    "radius" radius: f64 = (value_name = "R", allow_hyphen_values = true),
    /// Then make each K x K squares of the map into one, which is a wall if any of them is
    "cell" cell: u32 = (value_name = "K"),
    /// When a diagonal step may pass a wall's corner [default: the piece's rule]
    "cut-corners" cut_corners: Corners = (value_name = "WHEN", ignore_case = true, value_parser = one_of::<Corners>()),
    /// Join opposite edges of the board
    "wrap" wrap: Wrap = (value_name = "EDGES", ignore_case = true, value_parser = one_of::<Wrap>()),
    /// The cost of entering each symbol of the map: '.=1,S=5,T=wall,>=only:R', or numbers (above 0) or signed
    "terrain" terrain: String = (value_name = "LEGEND", allow_hyphen_values = true),
    /// What a turn on the spot costs, for a piece with headings
    "turn-cost" turn_cost: String = (value_name = "COST", allow_hyphen_values = true),
    /// A cost for each step, by the square that it leaves: .w, .npy or JSON
    "weights" weights: Input = (value_name = "FILE"),
    /// Changed steps and links: two squares and a cost a line
    "edges" edges: Input = (value_name = "FILE"),
    /// A graph in place of a board and a piece: edges, a matrix, DIMACS, Matrix Market or GraphML
    "graph" graph: Input = (value_name = "FILE"),
    /// The graph's columns, by name or by number from 1; with no COST, each edge costs 1
    "columns" columns: String = (value_name = "FROM,TO[,COST]"),
    /// Only the graph's column or key of costs; with none, each edge costs 1
    "weight" weight: String = (value_name = "NAME"),
    /// The graph's format [default: as its content says]
    "graph-format" graph_format: GraphFormat = (value_name = "FORMAT", ignore_case = true, value_parser = one_of::<GraphFormat>()),
    /// Let each edge of --edges or --graph go both ways
    "both-ways" both_ways: bool = (num_args = 0, default_missing_value = "true"),
    /// Let each edge go only from its first end to its second
    "one-way" one_way: bool = (num_args = 0, default_missing_value = "true"),
    /// Round every cost to N decimals [default: up to 9 are kept, and more become 6]
    "decimals" decimals: u32 = (value_name = "N"),
    /// How a table is stored; compact suits large maps, terrain and roads [default: auto]
    "layout" layout: Layout = (value_name = "LAYOUT", ignore_case = true, value_parser = one_of::<Layout>()),
    /// The encoding of all text that is read, such as latin1 or windows-1251 [default: UTF-8, or as its mark says]
    "encoding" encoding: Encoding = (value_name = "LABEL"),
}

#[cfg(feature = "cli")]
fn one_of<T: std::str::FromStr<Err = Error> + strum::VariantNames + Clone + Send + Sync + 'static>()
-> impl clap::builder::TypedValueParser<Value = T> {
    clap::builder::TypedValueParser::try_map(clap::builder::PossibleValuesParser::new(T::VARIANTS), |word| {
        word.parse()
    })
}

impl Description {
    /// Reads the text of a rules file.
    pub fn from_toml(source: &str) -> Result<Self> {
        toml_file::parse(source, "a rules file is TOML such as: piece = \"knight\"")
    }

    /// Reads a rules file. The paths in it are relative to it.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let mut read = Input::Path(path.into())
            .parse(RULES_BYTES, |bytes, _| Self::from_toml(&toml_file::source(bytes, None)?))?;
        for (input, _) in read.files_mut() {
            if let (Input::Path(file), Some(folder)) = (input, path.parent())
                && *file != *"-"
            {
                *file = folder.join(&file);
            }
        }
        Ok(read)
    }

    /// Sets an option that takes a file.
    pub fn set_input(&mut self, key: &str, input: Input) -> Result<()> {
        match key {
            "piece" => self.piece = Some(vec![input]),
            "map" => self.map = Some(vec![input]),
            "weights" => self.weights = Some(input),
            "edges" => self.edges = Some(input),
            "graph" => self.graph = Some(input),
            _ => return Err(Error::invalid("option", key, "it takes no file and no array")),
        }
        Ok(())
    }

    /// These options, and those of `base` that they do not replace. Any board replaces a board, and any piece a piece.
    #[must_use]
    pub fn over(self, mut base: Self) -> Self {
        if self.size.is_some() || self.map.is_some() || self.graph.is_some() {
            (base.size, base.map, base.graph) = (None, None, None);
        }
        if self.piece.is_some() || self.moves.is_some() {
            (base.piece, base.moves) = (None, None);
        }
        if self.both_ways.is_some() || self.one_way.is_some() {
            (base.both_ways, base.one_way) = (None, None);
        }
        self.or(base)
    }

    /// The files that it names.
    #[doc(hidden)]
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let pieces = self.piece.iter().flatten().filter_map(Input::path).filter(|path| is_piece_file(path));
        let others = [&self.weights, &self.edges, &self.graph].into_iter().flatten();
        self.map.iter().flatten().chain(others).filter_map(Input::path).chain(pieces)
    }

    /// The files that its maps name, such as pictures and tilesets, which are read as well.
    #[doc(hidden)]
    pub fn files_of_maps(&self) -> Vec<PathBuf> {
        let maps = self.map.iter().flatten().filter_map(Input::path).filter(|path| path.is_file());
        maps.filter_map(|path| map::files_named(&read_bytes(path, MAP_BYTES).ok()?, path, self.encoding))
            .flatten()
            .collect()
    }

    /// Reads each file now, so that the description no longer needs it. With `stdin`, that is the file `-`.
    #[doc(hidden)]
    pub fn hold_files(&mut self, mut stdin: Option<&mut dyn Read>) -> Result<()> {
        for (input, limit) in self.files_mut() {
            input.hold(limit, stdin.as_mut().map(|stdin| &mut **stdin as &mut dyn Read))?;
        }
        Ok(())
    }

    fn files_mut(&mut self) -> impl Iterator<Item = (&mut Input, Limit)> {
        let Self { piece, map, weights, edges, graph, .. } = self;
        let pieces = piece.iter_mut().flatten().filter(|piece| piece.path().is_some_and(is_piece_file));
        let lists = [weights, edges, graph].into_iter().flatten();
        (pieces.map(|piece| (piece, PIECE_BYTES)))
            .chain(map.iter_mut().flatten().map(|map| (map, MAP_BYTES)))
            .chain(lists.map(|list| (list, LIST_BYTES)))
    }
}
