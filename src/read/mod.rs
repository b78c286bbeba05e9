//! Reading what users describe from files as people save them.

mod array;
mod built_in;
mod cells;
mod column_names;
mod costs;
mod decode;
mod edge_file;
mod graph;
mod legend;
pub(crate) mod limits;
mod lines;
mod loader;
mod locator;
mod map;
mod npy;
mod numbers;
mod piece_file;
mod questions;
mod sizes;

use array::CostArray;
use cells::Divider;
use decode::decoded;
pub use legend::Legend;
use lines::{Line, Lines};
pub use loader::Loader;
use locator::Locator;
pub use map::Map;
pub use numbers::Numbers;
pub use questions::{Entry, NamedQuestions, Question, Questions, Scenario};
pub use sizes::parse_sizes;
