//! The window. It sends commands to a [`Host`](crate::host::Host), shows what a
//! [`Client`](crate::client::Client) answers, and decides nothing.
//!
//! Each group of modules below imports only from the groups before it.

mod ui;

mod board;

mod state;

mod panels;

// The screens do not import each other.
mod campaign;
mod dm;
mod editor;
mod lab;
mod menus;
mod play;
mod table;

mod shell;

pub use shell::run;
pub use state::{EditorRequest, Launch};
