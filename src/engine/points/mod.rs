//! The hooks: every point at which a house rule can have its say.

mod advisers;
mod reactors;

pub use advisers::*;
pub use reactors::*;
