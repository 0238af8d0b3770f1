//! The base game. A [`Game`](game::Game) takes [`Command`](commands::Command)s and writes a journal. House
//! rules join in through [`hooks`], and nothing here names a house rule.

pub mod campaign;
pub mod character;
pub mod clauses;
pub mod combat;
pub mod commands;
pub mod dice;
pub mod dm;
pub mod dungeon;
pub mod events;
pub mod game;
pub mod hooks;
pub mod magic;
pub mod movement;
pub mod plans;
pub mod query;
pub mod questions;
pub mod rest;
pub mod ruleset;
mod save;
mod snapshot;
pub mod state;
pub mod text;
pub mod view;
