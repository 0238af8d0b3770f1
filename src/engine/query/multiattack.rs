//! A monster's Multiattack, where its stat block lists the routines (sets of attacks) that it can make.

use crate::content::{Routine, same_name};
use crate::engine::state::Creature;

/// Whether each named attack or power can fill a different part of a routine. `taken` is a bit mask of the
/// filled parts.
fn fits(names: &[&str], parts: &[String], taken: u8) -> bool {
    let Some((name, rest)) = names.split_first() else { return true };
    let is_open =
        |place: &usize| taken >> place & 1 == 0 && parts[*place].split('|').any(|it| same_name(it, name));
    (0..parts.len().min(8)).filter(is_open).any(|place| fits(rest, parts, taken | 1 << place))
}

/// Returns how many parts are left of the longest routine that includes the attacks `done` and then `next`.
pub fn left_after(who: Creature, done: &[String], next: &str) -> Option<u8> {
    let names: Vec<&str> = done.iter().map(String::as_str).chain([next]).collect();
    let open = who.sheet.routines.iter().filter(|it| it.when.as_ref().is_none_or(|is| who.meets(is, None)));
    let is_late =
        |it: &Routine| it.leads && !done.is_empty() && it.of.first().is_some_and(|it| same_name(it, next));
    open.filter(|it| !is_late(it) && fits(&names, &it.of, 0))
        .map(|it| (it.of.len() - names.len()) as u8)
        .max()
}
