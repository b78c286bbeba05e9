//! The command, run as users run it.

mod building;
mod docs;
mod exploring;
mod exporting;
#[cfg(unix)]
mod interruption;
mod querying;
mod refusals;
mod sandbox;
mod sharding;
mod upgrading;
