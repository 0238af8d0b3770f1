//! Changes to a level's map: its squares, what stands between them, and which tile each belongs to.

use std::collections::BTreeSet;

use crate::content::{
    DoorDef, DoorKind, Fault, Goal, Ground, Height, LONGEST_SIDE, Layout, Level, Light, Rows, TileDef,
};
use crate::grid::{Block, Square, Thin};
use crate::import::rooms::{Part, connected_regions};

/// Two squares that share a side.
pub type Edge = (Square, Square);

/// Returns an edge with its squares in reading order, so that equal edges compare equal.
pub fn ordered((a, b): Edge) -> Edge {
    if (a.y, a.x) <= (b.y, b.x) { (a, b) } else { (b, a) }
}

/// Returns the square of each monster, object and starting hero, and of the goal.
pub fn things(level: &mut Level) -> impl Iterator<Item = &mut Square> {
    let goal = if let Goal::Reach(square) = &mut level.goal { Some(square) } else { None };
    (level.monsters.iter_mut().map(|it| &mut it.at))
        .chain(level.traps.iter_mut().map(|it| &mut it.at))
        .chain(level.chests.iter_mut().map(|it| &mut it.at))
        .chain(level.lights.iter_mut().map(|it| &mut it.at))
        .chain(level.inscriptions.iter_mut().map(|it| &mut it.at))
        .chain(level.props.iter_mut().map(|it| &mut it.1))
        .chain(&mut level.start)
        .chain(goal)
}

/// Shifts everything that is placed on the map by `by`, but not the map's rows.
pub fn shift(level: &mut Level, by: Square) {
    let doors = level.doors.iter_mut().flat_map(|it| [&mut it.at].into_iter().chain(&mut it.to));
    let edges = level.walls.iter_mut().chain(&mut level.windows).flat_map(|it| [&mut it.0, &mut it.1]);
    let heights = level.heights.iter_mut().flat_map(|it| [&mut it.from, &mut it.to]);
    doors.chain(edges).chain(heights).for_each(|it| *it = *it + by);
    things(level).for_each(|it| *it = *it + by);
    for tile in &mut level.tiles {
        (tile.from, tile.to) = (tile.from + by, tile.to + by);
        tile.also.iter_mut().for_each(|it| *it = it.moved(by));
    }
}

/// A level that is being edited, with its map rows parsed and each tile expanded to a set of squares.
pub struct MapEdit {
    pub level: Level,
    pub rows: Rows,
    /// The squares of each tile after the edit, and before it.
    tiles: Vec<(Part, Part)>,
    /// How far everything has shifted, to make room at the top and left of the map.
    pub shifted: Square,
}

impl MapEdit {
    pub fn open(level: &Level, layout: &Layout) -> Result<MapEdit, Fault> {
        let mut tiles = vec![Part::new(); level.tiles.len()];
        layout
            .map
            .squares()
            .for_each(|it| layout.tile_at(it).into_iter().for_each(|tile| _ = tiles[tile.0].insert(it)));
        let tiles = tiles.into_iter().map(|it| (it.clone(), it)).collect();
        Ok(MapEdit { level: level.clone(), rows: Rows::read(&level.map)?, tiles, shifted: Square::default() })
    }

    /// Grows the map to hold a block with a wall round it, unless a picture fixes the map's size. Returns how
    /// far that has shifted everything.
    pub fn make_room(&mut self, block: Block) -> Result<Square, Fault> {
        let old = self.rows.block();
        if self.level.picture.is_some() || old.with(block) == old {
            return Ok(Square::default());
        }
        let whole = old.with(block.grown(1));
        if whole.size().0.max(whole.size().1) > LONGEST_SIDE {
            return Err(Fault::new(format!("a map has at most {LONGEST_SIDE} squares a side")));
        }
        let by = Square::default() - whole.min;
        self.rows = Rows::new(whole.size(), |it| self.rows.at(it - by));
        shift(&mut self.level, by);
        for part in self.tiles.iter_mut().flat_map(|it| [&mut it.0, &mut it.1]) {
            *part = part.iter().map(|&it| it + by).collect();
        }
        self.shifted = self.shifted + by;
        Ok(by)
    }

    /// Crops the map to a size, or pads it with floor.
    pub fn resize(&mut self, size: (i32, i32)) {
        let old = self.rows.block();
        self.rows = Rows::new(size, |it| if old.contains(it) { self.rows.at(it) } else { Ground::Floor });
        let new = self.rows.block();
        self.clear_edges(|it| !new.contains(it));
        self.level.heights =
            std::mem::take(&mut self.level.heights).into_iter().filter_map(|it| it.within(new)).collect();
        // Every tile's rectangles are recomputed, since they may reach further than its squares.
        self.tiles.iter_mut().for_each(|it| it.1.clear());
        things(&mut self.level).for_each(|it| *it = Square::new(it.x.min(new.max.x), it.y.min(new.max.y)));
    }

    /// Removes the doors, thin walls and windows that touch a square for which `is_cleared` is true.
    pub fn clear_edges(&mut self, is_cleared: impl Fn(Square) -> bool) {
        self.level.doors.retain(|it| !it.place().squares().into_iter().any(&is_cleared));
        [&mut self.level.walls, &mut self.level.windows]
            .into_iter()
            .for_each(|it| it.retain(|&(a, b)| !is_cleared(a) && !is_cleared(b)));
    }

    /// Sets the ground of some squares, and returns them as shifted. The map grows to hold any ground but
    /// wall.
    pub fn paint(&mut self, squares: &Part, ground: Ground) -> Result<Part, Fault> {
        let reach = Block::around(squares.iter().copied()).filter(|_| ground != Ground::Wall);
        let by = reach.map_or(Ok(Square::default()), |it| self.make_room(it))?;
        let squares: Part =
            squares.iter().map(|&it| it + by).filter(|&it| self.rows.block().contains(it)).collect();
        squares.iter().for_each(|&it| self.rows.set(it, ground));
        let rows = &self.rows;
        self.level.doors.retain(|door| match door.to {
            None => rows.at(door.at) == Ground::Door,
            Some(to) => ground.is_open() || !(squares.contains(&door.at) || squares.contains(&to)),
        });
        Ok(squares)
    }

    /// Returns the squares of a tile.
    pub fn squares_of(&self, tile: usize) -> &Part {
        &self.tiles[tile].0
    }

    /// Makes a new tile of some squares, taking them from other tiles. A name that is in use gets a number.
    pub fn claim(&mut self, tile: TileDef, squares: Part) {
        self.tiles.iter_mut().for_each(|it| it.0.retain(|it| !squares.contains(it)));
        let is_free = |name: &String| {
            self.level.tiles.iter().zip(&self.tiles).all(|(it, part)| it.name != *name || part.0.is_empty())
        };
        let stem = tile.name.trim_end_matches(|it: char| it.is_ascii_digit()).trim_end();
        let name = [tile.name.clone()]
            .into_iter()
            .chain((2..).map(|number| format!("{stem} {number}")))
            .find(is_free);
        self.level.tiles.push(TileDef { name: name.unwrap_or_default(), ..tile });
        self.tiles.push((squares, Part::new()));
    }

    /// Removes a block's squares from their tiles.
    pub fn release(&mut self, block: Block) {
        self.tiles.iter_mut().for_each(|it| it.0.retain(|&it| !block.contains(it)));
    }

    /// Returns a new tile with the look of the level's last tile.
    fn fresh(&self, name: &str) -> TileDef {
        let (look, light) =
            self.level.tiles.last().map_or((self.level.look, Light::Dark), |it| (it.look, it.light));
        TileDef {
            look,
            light: if self.level.picture.is_some() { light } else { Light::Dark },
            ..TileDef::named(format!("{name} 1"))
        }
    }

    /// Digs out a rectangle as a new tile. If the level has a picture, the walls in the rectangle stay.
    pub fn room(&mut self, block: Block) -> Result<(), Fault> {
        let block = block.moved(self.make_room(block)?);
        let rock = block
            .squares()
            .filter(|&it| self.rows.at(it) == Ground::Wall && self.level.picture.is_none())
            .collect();
        self.paint(&rock, Ground::Floor)?;
        self.claim(self.fresh("Room"), block.squares().collect());
        Ok(())
    }

    /// Digs a corridor along a path as a new tile, with a door wherever it breaks through if `has_doors`.
    pub fn corridor(&mut self, path: &[Square], has_doors: bool) -> Result<(), Fault> {
        let by =
            Block::around(path.iter().copied()).map_or(Ok(Square::default()), |it| self.make_room(it))?;
        let rock: Part =
            path.iter().map(|&it| it + by).filter(|&it| self.rows.at(it) == Ground::Wall).collect();
        let is_open = |it: Square| self.rows.at(it).is_open() || rock.contains(&it);
        let is_doorway = |it: &Square| {
            let [across, along] =
                [Square::new(1, 0), Square::new(0, 1)].map(|way| [*it - way, *it + way].map(is_open));
            let breaks_through = it.sides().into_iter().any(|it| self.rows.at(it).is_open());
            has_doors
                && breaks_through
                && ([across, along] == [[true; 2], [false; 2]] || [along, across] == [[true; 2], [false; 2]])
        };
        let mut doors = Part::new();
        for square in rock.iter().copied().filter(is_doorway) {
            doors.extend(square.sides().iter().all(|it| !doors.contains(it)).then_some(square));
        }
        self.paint(&rock, Ground::Floor)?;
        self.paint(&doors, Ground::Door)?;
        self.claim(self.fresh("Corridor"), rock);
        Ok(())
    }

    /// Puts thin walls or windows on some edges, or clears the edges if `thin` is `None`.
    pub fn set_thin_walls(&mut self, edges: &[Edge], thin: Option<Thin>) {
        let is_inside = |it: &Edge| self.rows.block().contains(it.0) && self.rows.block().contains(it.1);
        let edges: BTreeSet<Edge> = edges.iter().copied().filter(is_inside).map(ordered).collect();
        // A post stands on the corner between two diagonal squares, and is removed with any edge that ends
        // there.
        let is_post = |&(a, b): &Edge| {
            let (c, d) = (Square::new(a.x, b.y), Square::new(b.x, a.y));
            a.x != b.x
                && a.y != b.y
                && [(a, c), (a, d), (b, c), (b, d)].into_iter().any(|it| edges.contains(&ordered(it)))
        };
        for list in [&mut self.level.walls, &mut self.level.windows] {
            list.retain(|it| !edges.contains(&ordered(*it)) && !is_post(it));
        }
        self.level.doors.retain(|it| it.to.is_none_or(|to| !edges.contains(&ordered((it.at, to)))));
        match thin {
            Some(Thin::Wall) => self.level.walls.extend(edges),
            Some(Thin::Window) => self.level.windows.extend(edges),
            None => {}
        }
    }

    /// Places a door in the square `at` or, given `to`, a thin door between the two squares.
    pub fn place_door(&mut self, at: Square, to: Option<Square>, kind: DoorKind) -> Result<(), Fault> {
        if !self.rows.block().contains(at) {
            return Err(Fault::new("a door goes on the map"));
        }
        match to {
            Some(to) => self.set_thin_walls(&[(at, to)], None),
            None => _ = self.paint(&[at].into(), Ground::Door)?,
        }
        self.level.doors.retain(|it| (it.at, it.to) != (at, to));
        self.level.doors.extend((to.is_some() || kind != DoorKind::Plain).then_some(DoorDef {
            to,
            kind,
            ..DoorDef::plain(at)
        }));
        Ok(())
    }

    /// Sets the floor or ceiling height of a block. With neither, the block reverts to its tiles' heights.
    pub fn set_height(&mut self, height: Height) {
        let Some(new) = height.within(self.rows.block()) else { return };
        let (block, is_reset) = (new.block(), new.floor.is_none() && new.ceiling.is_none());
        let is_undone = |old: &Height| {
            is_reset
                || (old.floor.is_some() <= new.floor.is_some()
                    && old.ceiling.is_some() <= new.ceiling.is_some())
        };
        let outside = |old: Height| match old.block().within(block).filter(|_| is_undone(&old)) {
            Some(_) => {
                let left = old.block().squares().filter(|&it| !block.contains(it)).collect();
                Block::cover(&left, |_| false).into_iter().filter_map(|it| old.clone().within(it)).collect()
            }
            None => vec![old],
        };
        self.level.heights = std::mem::take(&mut self.level.heights).into_iter().flat_map(outside).collect();
        self.level.heights.extend((!is_reset).then_some(new));
    }

    /// Adds each square that has no tile to an adjacent tile, or else to a new one.
    fn assign_stray_squares(&mut self) {
        let rows = self.rows.clone();
        let is_part = |it: Square| rows.at(it).is_open() || rows.at(it) == Ground::Obstacle;
        self.tiles.iter_mut().for_each(|it| it.0.retain(|&it| is_part(it)));
        let owned: Part = self.tiles.iter().flat_map(|it| &it.0).copied().collect();
        let strays = rows.block().squares().filter(|&it| is_part(it) && !owned.contains(&it)).collect();
        for part in connected_regions(strays, |it| it.sides()) {
            let rim: Part = part.iter().flat_map(|it| it.sides()).filter(|it| owned.contains(it)).collect();
            match self
                .tiles
                .iter_mut()
                .map(|it| (it.0.intersection(&rim).count(), it))
                .filter(|it| it.0 > 0)
                .max_by_key(|it| it.0)
            {
                Some((_, tile)) => tile.0.extend(part),
                None => self.claim(self.fresh("Room"), part),
            }
        }
    }

    /// Finishes the edit, and returns the level. Only the tiles that have changed get new rectangles.
    pub fn close(mut self) -> Level {
        // A level with no tiles is a single outdoor area, and stays so.
        if !self.level.tiles.is_empty() {
            self.assign_stray_squares();
        }
        let (rows, mut earlier, mut tiles) = (&self.rows, Part::new(), Vec::new());
        for (tile, (now, was)) in std::mem::take(&mut self.level.tiles).into_iter().zip(self.tiles) {
            let is_spare =
                |it: Square| matches!(rows.at(it), Ground::Wall | Ground::Door) || earlier.contains(&it);
            let still_fits = || {
                now == was
                    && tile.blocks().flat_map(Block::squares).all(|it| is_spare(it) || now.contains(&it))
            };
            if now.iter().any(|&it| rows.at(it).is_open()) {
                tiles.extend(if still_fits() { Some(tile) } else { tile.over(Block::cover(&now, is_spare)) });
            }
            earlier.extend(now);
        }
        Level { tiles, map: rows.written(), ..self.level }
    }
}
