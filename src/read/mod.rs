//! Reading what users describe from files as people save them. A [`Description`] names it all.

mod array;
mod built_in;
mod change_files;
pub mod column_names;
mod costs;
mod description;
mod edge_file;
mod graph;
mod input;
mod legend;
mod limits;
mod loader;
mod locator;
mod map;
mod meaning;
mod nested;
mod notes;
mod npy;
mod pairs;
mod piece_file;
pub mod rows;
mod sizes;
mod toml_file;

pub use description::Description;
pub use graph::{Choice, Columns, GraphFormat};
pub use input::Input;
pub use legend::Legend;
pub use loader::Loader;
use locator::Locator;
pub use map::Map;
pub use notes::Notes;
pub use pairs::{Form, Pair, Pairs};
pub use rows::Encoding;
pub use sizes::parse_sizes;
