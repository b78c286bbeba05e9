//! Things for people to look at: text, terminal pictures, SVG, PNG and HTML.

mod bins;
pub mod chart;
mod colour;
pub mod describe;
pub mod diagram;
mod distribution;
pub mod formulas;
pub mod heat;
pub mod measure;
mod picture;
pub mod report;
pub mod subject;
pub mod summary;
mod svg;
pub mod text;

pub use distribution::Distribution;
pub use picture::Picture;
