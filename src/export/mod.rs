//! Tables as plain arrays for other programs, with a file for each format.

mod array;
mod c;
mod csv;
mod element;
mod move_list;
mod npy;
mod rust;
mod source_code;

use std::io::Write;

use anyhow::Result;
pub use array::{Array, Selection, What};
use clap::ValueEnum;
use source_code::Syntax;
use tablewalk::internal::in_order;

/// Rows are made in blocks of about this size: many rows a tile, and still within a cache.
const BLOCK_BYTES: usize = 2 << 20;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Npy,
    Csv,
    C,
    Rust,
}

impl Format {
    pub fn for_extension(extension: &str) -> Option<Self> {
        match extension {
            "npy" => Some(Self::Npy),
            "csv" => Some(Self::Csv),
            "h" | "hpp" => Some(Self::C),
            "rs" => Some(Self::Rust),
            _ => None,
        }
    }
}

pub struct Export<'a> {
    pub array: Array<'a>,
    pub format: Format,
    /// The prefix of identifiers in source code.
    pub name: String,
}

#[derive(Default)]
struct Block {
    cells: Vec<u8>,
    text: Vec<u8>,
}

impl Export<'_> {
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
        self.array.cells().saturating_mul(per_cell as u64)
    }

    /// Small files that go beside the main one, each with its extension.
    pub fn companions(&self) -> Vec<(&'static str, Vec<u8>)> {
        if self.format == Format::Npy { npy::companions(&self.array) } else { Vec::new() }
    }

    /// Streams the export out, calling `progress` with the cells done and in all. Returns its length.
    pub fn write(
        &self,
        sink: &mut (impl Write + Send),
        mut progress: impl FnMut(u64, u64) + Send,
    ) -> Result<u64> {
        let array = &self.array;
        let (head, tail) = match self.format {
            Format::Npy => (npy::header(array.element, &array.shape), ""),
            Format::Csv => (Vec::new(), ""),
            Format::C => (c::head(array, &self.name).into_bytes(), c::TAIL),
            Format::Rust => (rust::head(array, &self.name).into_bytes(), rust::TAIL),
        };
        sink.write_all(&head)?;
        let (mut written, mut cells_done) = ((head.len() + tail.len()) as u64, 0);
        let slice_bytes = array.slice_cells() * array.element.bytes();
        let per_block = (BLOCK_BYTES / slice_bytes).max(1);
        let make = |(): &mut (), index: usize, block: &mut Block| {
            array.fill(index * per_block..array.shape[0].min((index + 1) * per_block), &mut block.cells)?;
            block.text.clear();
            match self.format {
                Format::Npy => {}
                Format::Csv => csv::write(array, &block.cells, &mut block.text),
                Format::C => source_code::write(array, &block.cells, &c::SYNTAX, &mut block.text),
                Format::Rust => source_code::write(array, &block.cells, &rust::SYNTAX, &mut block.text),
            }
            anyhow::Ok(())
        };
        in_order(
            array.shape[0].div_ceil(per_block),
            || (),
            make,
            |block| {
                let bytes = if self.format == Format::Npy { &block.cells } else { &block.text };
                sink.write_all(bytes)?;
                written += bytes.len() as u64;
                cells_done += (block.cells.len() / array.element.bytes()) as u64;
                progress(cells_done, array.cells());
                Ok(())
            },
        )?;
        sink.write_all(tail.as_bytes())?;
        sink.flush()?;
        Ok(written)
    }
}
