//! Reading what users describe from files as people save them. A [`Description`] names it all.

mod array;
mod betza;
mod boards;
mod built_in;
mod change_files;
mod choice;
mod column_names;
mod costs;
mod description;
mod edge_file;
mod errors;
mod graph;
mod input;
mod kind;
mod legend;
mod limits;
mod list;
mod loader;
mod locator;
mod map;
mod meaning;
mod nested;
mod notes;
mod npy;

mod piece_file;
mod places;
mod rare;
mod rows;
mod sizes;
mod toml_file;
mod xml;

pub use choice::GraphFormat;
pub use description::Description;
pub use graph::Columns;
pub use input::Input;
pub use legend::Legend;
pub use list::{Entry, Form, List, Numbers};
pub use loader::Loader;
use locator::Locator;
pub use map::Map;
pub use notes::Notes;
pub use places::Places;
pub use rows::{Encoding, Lines};
