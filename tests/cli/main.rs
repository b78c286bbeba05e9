//! The command, run as users run it.

mod building;
mod changing;
mod defaults;
#[cfg(unix)]
mod docs;
mod exploring;
mod exporting;
mod graphs;
mod help;
#[cfg(target_os = "linux")]
mod interruption;
mod measuring;
mod places;
mod querying;
mod refusals;
mod robots;
mod sandbox;
mod sets;
mod shapes;
mod sharding;
#[cfg(target_os = "linux")]
mod system;
mod upgrading;
