//! Changed tables: answers for other rules, from a table's and a little searching.
//!
//! Any change adds some steps or makes them cheaper, and takes others away or makes them dearer. The search's overlay finds
//! both sets by comparing the steps near each changed square.
//!
//! - **Adding is cheap.** A path leaves the table's steps at an **exit**, where an added step starts, and comes
//!   back at an **entry**. So the table's distances to exits and from entries give an **estimate** (`ports`). It is
//!   never too high, and is exact unless a step is taken away or the piece has headings.
//! - **A path that keeps to the estimate is the answer**, and is pieced together from stored paths (`follow`).
//! - **Otherwise** the estimate guides a search (`detour`).
//! - **A field** is the table's, with only the states that changed worked out again (`mend`).
//!
//! Estimates take time to prepare, which grows as the cube of the ports. `edited` turns to them only once plain searches have cost
//! as much. Slides, negative costs and very many changes always get plain searches.

mod detour;
mod edited;
mod follow;
mod mend;
mod ports;

pub(in crate::table) use edited::Edited;
