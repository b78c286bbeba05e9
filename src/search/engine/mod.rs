//! The tile engine: the searches to all of a tile's targets at once, a lane each.
//!
//! For leaps, `bases` orders the nodes by their distance to the nearest target, and `sweep` visits
//! them in that order. A visit works on the ids of its neighbours' patterns, through `memo`, so
//! the vector code in `kernels` runs only for a neighbourhood not seen before. `finish` then
//! derives the parents. Slides take another road, in `rays`.

mod bases;
mod costs;
mod finish;
mod kernels;
mod memo;
mod rays;
mod recall;
mod sweep;
mod sweeper;
mod word;

pub(super) use costs::StepCosts;
pub(super) use rays::{Rays, fill_by_rays};
pub(super) use sweeper::Sweeper;
