//! Distances or moves as plain arrays for other programs: NumPy, CSV, C and Rust.

mod array;
mod c;
mod cells;
mod csv;
mod element;
mod move_list;
mod npy;
mod options;
mod range;
mod rust;
mod source_code;
mod stream;

pub use options::{Float, Format, Options, What};
pub use stream::Export;
