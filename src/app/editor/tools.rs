//! The editor's tools, and what each does with a click or a drag on the board.

use std::collections::BTreeSet;

use bevy_egui::egui::Pos2;

use super::document::{Document, LevelAnalysis};
use super::map_edit::{Edge, MapEdit};
use crate::app::board::gesture::{Gesture, nearest_edge, square_at};
use crate::content::{
    Ability, ChestDef, CreatureId, DamageKind, Dice, DoorKind, Fault, Goal, Ground, Harm, Height,
    Inscription, ItemId, Lamp, Level, MonsterDef, Outcome, Tag, TrapDef,
};
use crate::grid::{Feet, Footprint, Square, Thin};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Select,
    Room,
    Corridor,
    Ground,
    Wall,
    Height,
    Door,
    Monster,
    Trap,
    Chest,
    Light,
    Prop,
    Writing,
    Start,
    Goal,
    /// The tool that aligns the grid to the level's picture.
    Align,
}

/// The selected tool, and the settings of every tool.
pub struct Toolbox {
    pub tool: Tool,
    pub ground: Ground,
    /// Whether ground is painted along the pointer's path, and not in rectangles.
    pub is_freehand: bool,
    pub corridor_doors: bool,
    /// The kind of thin wall to draw, or `None` to erase thin walls.
    pub thin: Option<Thin>,
    pub floor: Option<Feet>,
    pub ceiling: Option<Feet>,
    pub door: DoorKind,
    pub monster: CreatureId,
    pub prop: Tag,
    /// How many of the picture's squares a drag to align the grid runs across.
    pub span: u16,
}

impl Default for Toolbox {
    fn default() -> Toolbox {
        Toolbox {
            tool: Tool::Select,
            ground: Ground::Floor,
            is_freehand: true,
            corridor_doors: true,
            thin: Some(Thin::Wall),
            floor: Some(Feet(5)),
            ceiling: None,
            door: DoorKind::Plain,
            monster: CreatureId::of("goblin"),
            prop: Tag::of("barrel"),
            span: 5,
        }
    }
}

/// Returns the squares that a level's monster stands on.
pub fn footprint(monster: &MonsterDef, analysis: &LevelAnalysis) -> Footprint {
    Footprint {
        at: monster.at,
        span: analysis.content.creatures.get(&monster.base).map_or(1, |it| it.size.span()),
    }
}

/// Returns the index in the level's list of the monster on a square.
pub fn monster_at(level: &Level, analysis: &LevelAnalysis, square: Square) -> Option<usize> {
    level.monsters.iter().rposition(|it| footprint(it, analysis).squares().any(|it| it == square))
}

/// Sets the party's starting squares to free squares round `at`.
pub fn gather_party(level: &mut Level, analysis: &LevelAnalysis, at: Square) {
    let is_free = |it: Square| monster_at(level, analysis, it).is_none();
    level.start = analysis.layout.free_squares_near(at, level.party.len(), is_free);
}

/// Makes defeating a monster the level's goal, and names the monster if it has no name.
pub fn make_goal_monster(level: &mut Level, analysis: &LevelAnalysis, monster: usize) {
    let own = &mut level.monsters[monster];
    let usual = analysis.content.creatures.get(&own.base).map_or("Chief", |it| &it.name);
    level.goal = Goal::Defeat(own.name.get_or_insert_with(|| format!("The {usual}")).clone());
}

/// Returns the default harm of a new trap or event.
pub fn usual_harm() -> Harm {
    Harm {
        save: Some((Ability::Dex, 12)),
        outcomes: vec![Outcome::Damage(Dice::new(1, 6), DamageKind::Piercing)],
        ..Harm::default()
    }
}

/// Returns the default item of a new chest or event.
pub fn usual_item() -> ItemId {
    ItemId::of("potion-of-healing")
}

impl Toolbox {
    /// Returns the edge on which the Door tool would place a thin door, if the point is near one between open
    /// squares.
    pub fn thin_door(&self, point: Pos2, analysis: &LevelAnalysis) -> Option<Edge> {
        let (edge @ (a, b), distance) = nearest_edge(point);
        let map = &analysis.layout.map;
        (self.tool == Tool::Door && distance < 0.3 && map.is_open(a) && map.is_open(b)).then_some(edge)
    }

    /// Returns the squares that a click or drag would change.
    pub fn reach(&self, gesture: &Gesture, analysis: &LevelAnalysis) -> BTreeSet<Square> {
        let at = square_at(gesture.to);
        match self.tool {
            Tool::Ground if self.is_freehand => gesture.trail.clone(),
            Tool::Room | Tool::Ground | Tool::Height => gesture.block().squares().collect(),
            Tool::Corridor => gesture.elbow().into_iter().collect(),
            Tool::Monster => {
                footprint(&MonsterDef::new(self.monster.clone(), at), analysis).squares().collect()
            }
            _ => [at].into(),
        }
    }

    fn place(&self, level: &mut Level, analysis: &LevelAnalysis, at: Square) -> Result<(), &'static str> {
        let (monster, chest) = (monster_at(level, analysis, at), level.chests.iter().find(|it| it.at == at));
        match self.tool {
            _ if !analysis.layout.map.is_open(at) => return Err("that goes on an open square"),
            Tool::Monster if monster.is_none() => {
                level.monsters.push(MonsterDef::new(self.monster.clone(), at))
            }
            Tool::Trap if level.traps.iter().all(|it| it.at != at) => {
                level.traps.push(TrapDef { name: "Dart".into(), at, dc: 13, harm: usual_harm() })
            }
            Tool::Chest if chest.is_none() => {
                level.chests.push(ChestDef { at, items: vec![usual_item()], locked: None })
            }
            Tool::Light if level.lights.iter().all(|it| it.at != at) => level.lights.push(Lamp::at(at)),
            Tool::Writing if level.inscriptions.iter().all(|it| it.at != at) => {
                level.inscriptions.push(Inscription { at, language: None, text: "Turn back.".into() })
            }
            Tool::Prop => {
                level.props.retain(|it| it.1 != at);
                level.props.push((self.prop.clone(), at));
            }
            Tool::Start => gather_party(level, analysis, at),
            Tool::Goal => match (monster, chest.and_then(|it| it.items.first())) {
                (Some(monster), _) => make_goal_monster(level, analysis, monster),
                (None, Some(item)) => level.goal = Goal::Fetch(item.clone()),
                (None, None) => level.goal = Goal::Reach(at),
            },
            _ => {}
        }
        Ok(())
    }

    /// Applies the selected tool to a click or drag, and returns how far that has shifted every square.
    pub fn apply(&self, gesture: &Gesture, document: &mut Document) -> Result<Square, String> {
        let (at, block, analysis) = (square_at(gesture.to), gesture.block(), &document.analysis);
        let (reach, thin_door) = (self.reach(gesture, analysis), self.thin_door(gesture.to, analysis));
        let change = |edit: &mut MapEdit| -> Result<(), Fault> {
            match self.tool {
                Tool::Room => edit.room(block)?,
                Tool::Corridor => edit.corridor(&gesture.elbow(), self.corridor_doors)?,
                Tool::Ground => _ = edit.paint(&reach, self.ground)?,
                Tool::Wall => edit.set_thin_walls(&gesture.edges(), self.thin),
                Tool::Height => edit.set_height(Height {
                    from: block.min,
                    to: block.max,
                    floor: self.floor,
                    ceiling: self.ceiling,
                }),
                _ => edit.place_door(at, thin_door.map(|it| it.1), self.door)?,
            }
            Ok(())
        };
        if let Tool::Room | Tool::Corridor | Tool::Ground | Tool::Wall | Tool::Height | Tool::Door = self.tool
        {
            return document.build(change);
        }
        let mut level = document.level().clone();
        self.place(&mut level, analysis, at)?;
        document.change(level, None).map(|()| Square::default())
    }
}
