//! What only the DM may ask of a game.

use bevy::prelude::World;
use serde::Serialize;

use super::Client;
use crate::ai;
use crate::content::{
    ConditionDef, ConditionId, Content, CreatureDef, DoorKind, EventDef, Face, Gold, Side, TileIndex,
};
use crate::engine::combat::initiative;
use crate::engine::commands::{Amendment, Command, DmCommand, Verdict};
use crate::engine::dice::{DiceRng, RollPurpose};
use crate::engine::dm::stats::{self, Settable};
use crate::engine::dm::{commands, creatures};
use crate::engine::events::{GameEvent, Viewer};
use crate::engine::plans::DmAction;
use crate::engine::state::{
    Door, DoorState, Fog, Id, Seat, Seats, Stance, Trap, TrapState, WorldExt, campaign,
};
use crate::engine::text::{Line, log_lines};
use crate::grid::{Feet, Metric, Square};

/// A [`Client`] whose viewer is the DM.
#[derive(Clone, Copy)]
pub struct DmClient<'g> {
    pub client: Client<'g>,
}

/// What the DM can change about a creature.
#[derive(Clone, Debug, Serialize)]
pub struct CreatureForm {
    pub id: Id,
    pub name: String,
    pub stance: Stance,
    pub face: Face,
    /// What a hero is, or what the party knows of a monster.
    pub standing: String,
    pub hp: i32,
    pub max_hp: i32,
    pub height: Feet,
    pub initiative: Option<i32>,
    pub exhaustion: u8,
    pub fatal_exhaustion: u8,
    pub seat: Seat,
    pub is_present: bool,
    pub is_hidden: bool,
    pub conditions: Vec<ConditionId>,
    pub rule_actions: Vec<DmAction>,
    pub stats: Vec<Settable>,
    pub is_character: bool,
}

/// What the DM can change about a door or a trap.
#[derive(Clone, Debug, Serialize)]
pub enum FixtureForm {
    Door { kind: DoorKind, state: DoorState, about: String },
    Trap { name: String, state: TrapState, about: String },
}

/// What the DM can read and change about a room.
#[derive(Clone, Debug, Serialize)]
pub struct RoomForm {
    pub name: String,
    pub text: String,
    pub is_laid: bool,
    pub note: String,
}

/// A result in the log that the DM could overrule.
#[derive(Clone, Debug, Serialize)]
pub struct ResultForm {
    pub line: Line,
    /// For a roll that hit or missed, succeeded or failed: what to call the opposite, and its amendment.
    pub opposite: Option<(&'static str, Amendment)>,
}

impl<'g> Client<'g> {
    /// The DM's access, if the viewer is the DM.
    pub fn dm(self) -> Option<DmClient<'g>> {
        (self.viewer == Viewer::Dm).then_some(DmClient { client: self })
    }
}

impl<'g> DmClient<'g> {
    fn world(self) -> &'g World {
        self.client.world()
    }

    /// Whether a command of the DM's is allowed now.
    pub fn check(self, command: &DmCommand) -> Verdict {
        self.client.check(&Command::Dm(command.clone()))
    }

    /// Every definition in the game, such as its monsters and items.
    pub fn content(self) -> &'g Content {
        self.world().content()
    }

    /// The monsters that can be added.
    pub fn bestiary(self) -> Vec<&'g CreatureDef> {
        let is_monster =
            |def: &&CreatureDef| def.class.is_none() && !self.world().level().party.contains(&def.id);
        self.content().creatures.values().map(|def| &**def).filter(is_monster).collect()
    }

    /// The conditions that the DM can give and end.
    pub fn settable_conditions(self) -> Vec<&'g ConditionDef> {
        self.content()
            .conditions
            .values()
            .map(|def| &**def)
            .filter(|def| creatures::is_settable(def))
            .collect()
    }

    /// The creatures on the board, each with its name and side.
    pub fn present(self) -> Vec<(Id, &'g str, Side)> {
        self.world().present().map(|it| (it.id, &**it.name(), it.side())).collect()
    }

    /// The seats with one player for every monster.
    pub fn seats_with_monsters(self, seat: Seat) -> Seats {
        let mut seats = Seats { foes: seat, ..self.client.seats().clone() };
        seats.exceptions.retain(|&id, _| self.client.hero(id).is_some());
        seats
    }

    /// The party's gold and rations, in a campaign.
    pub fn purse(self) -> Option<(Gold, u32)> {
        let state = campaign::of(self.world());
        campaign::region(self.world()).map(|_| (state.gold, state.rations))
    }

    /// The level's table of unexpected events.
    pub fn events(self) -> &'g [EventDef] {
        &self.world().level().events
    }

    /// How diagonals are measured.
    pub fn metric(self) -> Metric {
        self.world().metric()
    }

    pub fn tile_at(self, square: Square) -> Option<TileIndex> {
        self.world().layout().tile_at(square)
    }

    pub fn creature(self, id: Id) -> Option<CreatureForm> {
        self.client.seen(id).map(|who| CreatureForm {
            id,
            name: who.name().to_string(),
            stance: who.stance(),
            face: who.sheet.face(),
            stats: stats::of(who),
            is_character: who.is_character(),
            standing: String::from(if who.is_dead() {
                "Dead. Hit points bring it back."
            } else if who.is_hero() {
                &who.sheet.about
            } else if who.is_hidden() {
                "Hidden, until you reveal it or it attacks."
            } else if !who.is_present() {
                "Waiting for the party to come upon it."
            } else if who.is_known_to(Side::Party) {
                "In the party's sight."
            } else {
                "Out of the party's sight."
            }),
            hp: who.hp(),
            max_hp: who.max_hp(),
            height: who.drop(),
            initiative: initiative::of(who),
            exhaustion: who.health().exhaustion,
            fatal_exhaustion: who.fatal_exhaustion(),
            seat: self.client.seats().of(who),
            is_present: who.is_present(),
            is_hidden: who.is_hidden(),
            conditions: who.active_conditions().iter().map(|it| it.id.clone()).collect(),
            rule_actions: commands::rule_actions(who),
        })
    }

    pub fn fixture(self, id: Id) -> Option<FixtureForm> {
        if let Some(Door { def, door_state, .. }) = self.world().component(id) {
            let key = def.key.as_ref().and_then(|key| self.content().items.get(key));
            let key = key.map(|key| format!(" Its key: {}.", key.name)).unwrap_or_default();
            let about = format!("DC {} to force, pick or find. {} hit points.{key}", def.dc, def.hp);
            return Some(FixtureForm::Door { kind: def.kind, state: *door_state, about });
        }
        let Trap { def, state } = self.world().component(id)?;
        let save = def.harm.save.map(|(ability, dc)| format!(" DC {dc} {} save.", ability.name()));
        let about = format!("A trap. DC {} to find or disarm.{}", def.dc, save.unwrap_or_default());
        Some(FixtureForm::Trap { name: def.name.clone(), state: *state, about })
    }

    pub fn room(self, tile: TileIndex) -> Option<RoomForm> {
        self.world().level().tiles.get(tile.0).map(|def| RoomForm {
            name: def.name.clone(),
            text: def.text.clone(),
            is_laid: self.world().resource::<Fog>().is_laid(tile),
            note: commands::note(self.world(), tile).into(),
        })
    }

    /// The result in the journal's entry at an index.
    pub fn result(self, entry: usize) -> Option<ResultForm> {
        let entry = self.client.game.journal().get(entry)?;
        let opposite = match &entry.what {
            GameEvent::Rolled(roll) if roll.needs.is_some() => {
                let name = match (roll.against, roll.success) {
                    (Some(_), false) => "Make it a hit",
                    (Some(_), true) => "Make it a miss",
                    (None, false) => "Make it succeed",
                    (None, true) => "Make it fail",
                };
                Some((name, Amendment::Success(!roll.success)))
            }
            _ => None,
        };
        Some(ResultForm { line: log_lines::line(self.world(), entry, Viewer::Dm)?, opposite })
    }

    /// The faces that have been set to come up next, by the name of the kind of roll.
    pub fn forced_dice(self) -> Vec<(&'static str, Vec<u32>)> {
        let forced = &self.world().resource::<DiceRng>().forced;
        let waiting = |(name, purpose): &(&'static str, RollPurpose)| {
            Some((*name, forced.get(purpose).filter(|it| !it.is_empty())?.iter().copied().collect()))
        };
        RollPurpose::NAMED.iter().filter_map(waiting).collect()
    }

    /// What the computer would do next, whoever's turn it is.
    pub fn computers_commands(self) -> Vec<Command> {
        ai::suggestion(self.world())
    }
}
