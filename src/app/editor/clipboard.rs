//! Copying, moving and deleting a part of a level.

use super::map_edit;
use super::map_edit::MapEdit;
use crate::content::{Fault, Ground, Height, Level};
use crate::grid::{Block, Square};

/// A selected rectangle of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selection {
    pub block: Block,
    /// Whether the selection includes floors, walls, doors and tiles, as well as what stands on them.
    pub has_ground: bool,
}

impl Selection {
    pub fn square(square: Square) -> Selection {
        Selection { block: Block::new(square, square), has_ground: false }
    }
}

fn keep_things(level: &mut Level, is_kept: impl Fn(Square) -> bool) {
    level.monsters.retain(|it| is_kept(it.at));
    level.traps.retain(|it| is_kept(it.at));
    level.chests.retain(|it| is_kept(it.at));
    level.lights.retain(|it| is_kept(it.at));
    level.inscriptions.retain(|it| is_kept(it.at));
    level.props.retain(|it| is_kept(it.1));
}

/// Turns a block to rock, and removes its doors, thin walls and heights.
fn fill_in(edit: &mut MapEdit, block: Block) -> Result<(), Fault> {
    edit.paint(&block.squares().collect(), Ground::Wall)?;
    edit.release(block);
    edit.clear_edges(|it| block.contains(it));
    edit.set_height(Height { from: block.min, to: block.max, floor: None, ceiling: None });
    Ok(())
}

pub fn delete(edit: &mut MapEdit, Selection { block, has_ground }: Selection) -> Result<(), Fault> {
    keep_things(&mut edit.level, |it| !block.contains(it));
    if has_ground { fill_in(edit, block) } else { Ok(()) }
}

/// A copied selection, with the level that it was copied from.
pub struct Clipboard {
    pub selection: Selection,
    pub from: MapEdit,
}

impl Clipboard {
    /// Returns the source level, shifted by `by` so that the selection lies at its destination.
    fn moved(&self, by: Square) -> Level {
        let mut level = self.from.level.clone();
        map_edit::shift(&mut level, by);
        level
    }

    fn lay_ground(&self, edit: &mut MapEdit, by: Square) -> Result<(), Fault> {
        let Some(block) = self.selection.block.moved(by).within(edit.rows.block()) else { return Ok(()) };
        fill_in(edit, block)?;
        block.squares().for_each(|it| edit.rows.set(it, self.from.rows.at(it - by)));
        let (source, whole) = (self.moved(by), edit.rows.block());
        for (place, tile) in source.tiles.into_iter().enumerate() {
            let squares: std::collections::BTreeSet<_> = self
                .from
                .squares_of(place)
                .iter()
                .map(|&it| it + by)
                .filter(|&it| block.contains(it))
                .collect();
            if !squares.is_empty() {
                edit.claim(tile, squares);
            }
        }
        let comes = |ends: [Square; 2]| {
            ends.iter().any(|&it| block.contains(it)) && ends.iter().all(|&it| whole.contains(it))
        };
        let level = &mut edit.level;
        level.heights.extend(source.heights.into_iter().filter_map(|it| it.within(block)));
        level.doors.extend(source.doors.into_iter().filter(|it| comes(it.place().squares())));
        level.walls.extend(source.walls.into_iter().filter(|it| comes([it.0, it.1])));
        level.windows.extend(source.windows.into_iter().filter(|it| comes([it.0, it.1])));
        Ok(())
    }

    /// Grows the map to hold the selection at the offset `by`, and returns how far the map's squares have
    /// shifted.
    fn make_room(&self, edit: &mut MapEdit, by: Square) -> Result<Square, Fault> {
        if self.selection.has_ground {
            edit.make_room(self.selection.block.moved(by))
        } else {
            Ok(Square::default())
        }
    }

    /// Pastes a copy of the selection at the offset `by` from the original.
    pub fn paste(&self, edit: &mut MapEdit, by: Square) -> Result<(), Fault> {
        let by = by + self.make_room(edit, by)?;
        if self.selection.has_ground {
            self.lay_ground(edit, by)?;
        }
        let (mut source, level, whole) = (self.moved(by), &mut edit.level, edit.rows.block());
        keep_things(&mut source, |it| self.selection.block.contains(it - by) && whole.contains(it));
        level.monsters.append(&mut source.monsters);
        level.traps.append(&mut source.traps);
        level.chests.append(&mut source.chests);
        level.lights.append(&mut source.lights);
        level.inscriptions.append(&mut source.inscriptions);
        level.props.append(&mut source.props);
        Ok(())
    }

    /// Moves the original selection by `by`. Monsters and objects keep their order in the file's lists.
    pub fn carry(&self, edit: &mut MapEdit, by: Square) -> Result<(), Fault> {
        let shifted = self.make_room(edit, by)?;
        let block = self.selection.block.moved(shifted);
        if self.selection.has_ground {
            fill_in(edit, block)?;
            self.lay_ground(edit, by + shifted)?;
        }
        let whole = edit.rows.block();
        for square in map_edit::things(&mut edit.level).filter(|it| block.contains(**it)) {
            *square = Some(*square + by)
                .filter(|&it| whole.contains(it))
                .ok_or_else(|| Fault::new("that is off the map"))?;
        }
        Ok(())
    }
}
