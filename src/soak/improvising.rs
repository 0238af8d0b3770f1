//! Random commands of a DM who improvises: drawings, templates, markers, sides and other maps.

use super::random_commands::RandomCommands;
use crate::content::{Colour, DoorDef, DoorKind, Ground, Harm, Level, Look};
use crate::engine::commands::DmCommand;
use crate::engine::dm::{maps, stats};
use crate::engine::game::Game;
use crate::engine::state::{
    Creature, Drawing, Drawings, EdgeKind, Figure, KeptTemplate, PEN_STEPS, Seconds, Stance, WorldExt,
};
use crate::grid::{Feet, Shape, Space, Square, Template};

impl RandomCommands {
    fn effect(&mut self, game: &Game) -> Option<Harm> {
        let phrase = self.pick([
            "dex 14 2d10 radiant half",
            "9 fire",
            "con 12 poisoned 2 rounds",
            "heal 2d4",
            "str 11 1d6 cold prone",
        ])?;
        Harm::from_phrase(phrase, game.world().content()).ok()
    }

    /// Returns a figure near a square. It may not fit the map.
    pub fn figure(&mut self, game: &Game, near: Square) -> Option<Figure> {
        let (at, small) = (self.near(near, 3), self.below(3) as i32 + 1);
        let (beside, squares) = (self.pick(at.sides())?, Square::rectangle(at, self.near(at, 2)).collect());
        Some(match self.below(11) {
            0 => Figure::Pen(
                [at, beside].map(|it| (it.x as i16 * PEN_STEPS, it.y as i16 * PEN_STEPS)).into(),
                Colour([255; 3]),
            ),
            1 => Figure::Label(at, "Here be rats".into()),
            2 => Figure::Edges(
                vec![[at, beside]],
                self.pick([EdgeKind::Wall, EdgeKind::Window, EdgeKind::Gap])?,
            ),
            3 => Figure::Door(DoorDef {
                to: (small > 1).then_some(beside),
                kind: self.pick([DoorKind::Plain, DoorKind::Secret])?,
                ..DoorDef::plain(at)
            }),
            4 | 5 => Figure::Ground(
                squares,
                self.pick([Ground::Wall, Ground::Floor, Ground::Rubble, Ground::DeepWater])?,
            ),
            6 => Figure::Pit(squares, Feet(10 * small)),
            7 => Figure::Height(squares, Feet(15 * small - 25)),
            8 => Figure::Light(at, Feet(10 * small)),
            9 => Figure::Fog(squares, small > 1),
            _ => {
                let shape =
                    self.pick([Shape::Sphere, Shape::Cone, Shape::Line, Shape::Cube])?(Feet(5 * small));
                let [from, aim] = [at, beside].map(|it| Space::cube(it, game.world().map().cell(it).floor));
                Figure::Template(KeptTemplate {
                    name: "Moonbeam".into(),
                    template: Template { shape, from, aim },
                    effect: self.effect(game),
                    lingers: small > 1,
                })
            }
        })
    }

    /// Returns a command about a creature, the ground near it, or another map.
    pub fn improvisation(&mut self, game: &Game, who: Creature) -> Option<DmCommand> {
        let (world, is_secret) = (game.world(), self.below(3) == 0);
        let drawn = self.pick(world.resource::<Drawings>().0.clone());
        let map = self.pick(maps::of(world).others.keys().copied());
        Some(match self.below(16) {
            0..=4 => DmCommand::Draw(Drawing { figure: self.figure(game, who.space.at)?, is_secret }),
            5 => drawn.map(|(id, it)| DmCommand::Redraw(id, Drawing { is_secret: !it.is_secret, ..it }))?,
            6 => self.pick([DmCommand::Erase, DmCommand::SetOff])?(drawn?.0),
            7 => DmCommand::Stance(who.id, self.pick([Stance::Ally, Stance::Neutral, Stance::Foe])?),
            8 => DmCommand::Set(who.id, self.pick(stats::of(who))?.stat, 7 * self.below(4) as u16),
            9 => DmCommand::Affect(
                world.present().map(|it| it.id).take(self.below(4) + 1).collect(),
                self.effect(game)?,
            ),
            10 => DmCommand::Mark {
                who: who.id,
                name: "Cursed".into(),
                lasts: self.pick([None, Some(Seconds::ROUND)])?,
                secret: is_secret,
            },
            11 => {
                let levels = crate::content::embedded::levels();
                let level = if is_secret {
                    self.pick(levels)?.parse().ok()?
                } else {
                    Level::blank_grid("Field", (12, 8), Look::Grass)
                };
                DmCommand::AddMap(level.into())
            }
            12 => self.pick([DmCommand::GoTo, DmCommand::GoTo, DmCommand::RemoveMap])?(map?),
            13 => {
                let def = self
                    .pick(world.content().creatures.keys().cloned())
                    .and_then(|id| world.content().creatures.get(&id).cloned())?;
                DmCommand::Spawn {
                    def,
                    at: self.near(who.space.at, 3),
                    stance: self.pick([Stance::Ally, Stance::Neutral])?,
                    hidden: is_secret,
                }
            }
            _ => {
                let other = game.showing(map?)?;
                let there = self.pick(other.world().creatures()).unwrap_or(who);
                DmCommand::OnMap(map?, self.improvisation(&other, there)?.into())
            }
        })
    }
}
