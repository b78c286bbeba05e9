//! Writing an export out, a block of rows at a time.

use std::fmt;
use std::io::Write;
use std::path::Path;

use super::array::Array;
use super::element::Element;
use super::options::{Format, Options, What};
use super::source_code::{self, Syntax};
use super::{c, csv, npy, rust};
use crate::build::in_order;
use crate::error::{Error, Result};

use crate::rules::AnyRules;
use crate::table::Questions;

/// Rows are made in blocks of about this size: many rows a tile, and still within a cache.
const BLOCK_BYTES: usize = 2 << 20;

/// An array that is ready to be written. It streams, on rayon's current thread pool, in little memory.
///
/// ```
/// use tablewalk::export::{Export, Format, Options};
/// use tablewalk::{Board, Builder, Piece, Rules};
///
/// let table = Builder::new().to_table(&Rules::new(Board::open(2, 3)?, Piece::named("grid4")?))?;
/// let (mut options, mut csv) = (Options::default(), Vec::new());
/// (options.format, options.goals) = (Format::Csv, vec![0]);
/// Export::new(table.as_any(), &options)?.write(&mut csv, |_, _| {})?;
/// assert_eq!(csv, b"0,1,2\n1,2,3\n");
/// # Ok::<(), tablewalk::Error>(())
/// ```
pub struct Export<'a> {
    array: Array<'a>,
    format: Format,
    /// The prefix of identifiers in source code.
    name: String,
    /// The names of a CSV's rows, and of its columns.
    labels: Option<[Vec<String>; 2]>,
}

#[derive(Default)]
struct Block {
    cells: Vec<u8>,
    text: Vec<u8>,
}

impl<'a> Export<'a> {
    /// Takes the values from a table, or else from a search or two for each first index, which beats building a table
    /// if those are few.
    pub fn new(answerer: &'a Questions, options: &Options) -> Result<Self> {
        let is_part = |symbol: char| symbol.is_ascii_alphanumeric() || symbol == '_';
        options.check(answerer.numbering())?;
        let array = Array::new(answerer, options)?;
        let of_nodes = || {
            let columns =
                array.listed_goals().unwrap_or_else(|| (0..array.cells.numbering.goals()).collect());
            [array.names(array.cells.firsts.iter().copied()), array.names(columns)]
        };
        let labels = options
            .names
            .clone()
            .filter(|_| options.format == Format::Csv)
            .or_else(|| options.labels.then(of_nodes));
        let own_name = match &*array.rules {
            AnyRules::Board(rules) => rules.piece().name(),
            AnyRules::Graph(graph) => graph.name(),
        };
        // C reserves names that start with underscores, which is all that another script would leave.
        let own_name = Some(own_name.replace(|symbol| !is_part(symbol), "_"))
            .filter(|name| name.starts_with(|first: char| first.is_ascii_alphabetic()));
        Ok(Self {
            name: options.name.clone().or(own_name).unwrap_or("table".into()),
            array,
            format: options.format,
            labels,
        })
    }

    /// The length of each axis.
    pub fn shape(&self) -> &[usize] {
        &self.array.shape
    }

    /// The size of the output: all but the header for `.npy`, and on the high side for text.
    pub fn expected_bytes(&self) -> u64 {
        let in_source =
            |syntax: &Syntax| self.array.widest_value.max((syntax.sentinel)(self.array.element).len()) + 1;
        let per_cell = match self.format {
            Format::Npy => self.array.element.bytes(),
            Format::Csv => self.array.widest_value + 1,
            Format::C => in_source(&c::SYNTAX),
            Format::Rust => in_source(&rust::SYNTAX),
        };
        self.array.count().saturating_mul(per_cell as u64)
    }

    /// Small files that go beside a `.npy`, each with its extension. They tell what the indices and the moves mean.
    pub fn companions(&self) -> Vec<(&'static str, Vec<u8>)> {
        if self.format == Format::Npy { npy::companions(&self.array) } else { Vec::new() }
    }

    /// Streams the export out, calling `progress` with the cells done and in all. Returns its length.
    pub fn write(
        &self,
        sink: &mut (dyn Write + Send),
        mut progress: impl FnMut(u64, u64) + Send,
    ) -> Result<u64> {
        self.stream(sink, &mut progress)
    }

    fn stream(
        &self,
        sink: &mut (dyn Write + Send),
        progress: &mut (dyn FnMut(u64, u64) + Send),
    ) -> Result<u64> {
        let array = &self.array;
        let failed = Error::io("write", Path::new("the export"));
        let (head, tail) = match self.format {
            Format::Npy => (npy::header(array.element, &array.shape), ""),
            Format::Csv if let Some([_, columns]) = &self.labels => (csv::header(array, columns), ""),
            Format::Csv => (Vec::new(), ""),
            Format::C => (c::head(array, &self.name).into_bytes(), c::TAIL),
            Format::Rust => (rust::head(array, &self.name).into_bytes(), rust::TAIL),
        };
        sink.write_all(&head).map_err(&failed)?;
        let mut written = (head.len() + tail.len()) as u64;
        let mut cells_done = 0;
        let per_block = (BLOCK_BYTES / (array.cells.in_a_slice * array.element.bytes())).max(1);
        let make = |(): &mut (), index: usize, block: &mut Block| {
            let rows = index * per_block..array.shape[0].min((index + 1) * per_block);
            let named = self.labels.as_ref().map_or(&[][..], |[names, _]| &names[rows.clone()]);
            array.fill(rows, &mut block.cells)?;
            block.text.clear();
            match self.format {
                Format::Npy => {}
                Format::Csv => csv::write(array, &block.cells, named, &mut block.text),
                Format::C => source_code::write(array, &block.cells, &c::SYNTAX, &mut block.text),
                Format::Rust => source_code::write(array, &block.cells, &rust::SYNTAX, &mut block.text),
            }
            Ok::<(), Error>(())
        };
        in_order(
            (array.shape[0].div_ceil(per_block), 4),
            || (),
            make,
            |block| {
                let bytes = if self.format == Format::Npy { &block.cells } else { &block.text };
                sink.write_all(bytes).map_err(&failed)?;
                written += bytes.len() as u64;
                cells_done += (block.cells.len() / array.element.bytes()) as u64;
                progress(cells_done, array.count());
                Ok(())
            },
        )?;
        sink.write_all(tail.as_bytes()).and_then(|()| sink.flush()).map_err(&failed)?;
        Ok(written)
    }
}

/// The shape, the type and the sentinel: `64 x 64 of u8, [from][to], with 255 for no path`.
impl fmt::Display for Export<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let array = &self.array;
        let element = self.array.element;
        let shape = Vec::from_iter(array.shape.iter().map(usize::to_string)).join(" x ");
        let sentinel = match element {
            _ if self.format == Format::Csv => "an empty cell".into(),
            Element::Float(_) => "inf".into(),
            _ => element.sentinel().to_string(),
        };
        let missing = if array.cells.what == What::Distance { "path" } else { "move" };
        write!(
            out,
            "{shape} of {}, {}, with {sentinel} for no {missing}",
            element.name(),
            array.index_order()
        )
    }
}

impl fmt::Debug for Export<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Export({self})")
    }
}
