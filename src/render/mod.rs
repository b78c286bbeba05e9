//! Things for people to look at: text, terminal pictures, SVG, PNG and HTML.

mod bins;
pub mod chart;
mod colour;
pub mod describe;
pub mod diagram;
pub mod heat;
pub mod json;
mod picture;
pub mod report;
pub mod summary;
mod svg;
pub mod text;

pub use picture::Picture;

/// One board's figures, and what they are about.
pub struct Distribution {
    pub subject: describe::Subject,
    pub stats: tablewalk::Stats,
}
