//! The journal as a seat's board animates it.

use serde::Serialize;

use super::Client;
use crate::content::{DamageKind, School, TileIndex};
use crate::engine::events::{DiceRoll, GameEvent, JournalEntry, Label, MoveKind, Note, Viewer};
use crate::engine::query::explored;
use crate::engine::state::conditions::DEAD;
use crate::engine::state::{Ending, Id, WorldExt};
use crate::engine::text::{Callout, Line, log_lines};
use crate::grid::{Block, Feet, Space, Square};

/// Something for a board to animate. It carries no number that the viewer may not know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum BoardEvent {
    /// A creature goes to a space that is `height` above the floor.
    Moved {
        who: Id,
        from: Space,
        to: Space,
        height: Feet,
        manner: MoveKind,
        /// The movement that the creature has spent on it, in a fight.
        cost: Feet,
    },
    /// A creature casts a spell, or uses a feature or an item.
    Used {
        who: Id,
        name: Label,
        school: Option<School>,
    },
    /// An attack sets out.
    Aimed {
        who: Id,
        target: Id,
        ranged: bool,
        kind: DamageKind,
    },
    AttackRolled {
        target: Id,
        is_hit: bool,
        is_critical: bool,
    },
    /// A check, a saving throw or initiative. It has no `success` unless it had a DC.
    CheckRolled {
        who: Id,
        label: Label,
        total: i32,
        success: Option<bool>,
    },
    /// A creature rolls dice other than a d20.
    CreatureRolled,
    /// The dungeon's own dice are rolled, for all to see.
    DungeonRolled {
        what: Label,
        roll: DiceRoll,
        is_uneventful: bool,
    },
    /// A power or a trap goes off over some squares.
    Covered {
        squares: Vec<Square>,
        kind: Option<DamageKind>,
    },
    /// `hp` is what is left, if the viewer knows that.
    Damaged {
        who: Id,
        amount: i32,
        /// The type of most of the damage, or `None` for a loss of hit points that is not damage.
        kind: Option<DamageKind>,
        hp: Option<i32>,
    },
    Healed {
        who: Id,
        amount: i32,
        hp: Option<i32>,
    },
    Died(Id),
    GainedCondition {
        who: Id,
        name: String,
        is_harmful: bool,
    },
    Appeared(Id),
    Found {
        who: Id,
        what: String,
    },
    /// `corners` are those of the rectangle round the tile.
    TileLaid {
        tile: TileIndex,
        /// Whether something is stirring there, so that the room's text is still to come.
        is_stirring: bool,
        corners: Vec<Square>,
    },
    FoundItem(Id),
    FightBegan,
    FightEnded,
    Proclaimed(String),
    TurnBegan {
        who: Id,
        is_hero: bool,
    },
    GameEnded(Ending),
}

/// One entry of the journal, as a seat learns of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SeatEvent {
    pub on_board: Option<BoardEvent>,
    pub line: Option<Line>,
    /// The roll to call out on the players' table.
    pub roll: Option<Callout>,
}

impl Client<'_> {
    /// How many entries the journal has.
    pub fn event_count(self) -> usize {
        self.game.journal().len()
    }

    /// The journal's entry at an index, unless it is kept from the viewer.
    pub fn event(self, index: usize) -> Option<SeatEvent> {
        let entry = self.game.journal().get(index).filter(|it| self.viewer.witnesses(it))?;
        Some(SeatEvent {
            on_board: self.on_board(index, entry),
            line: self.line(index),
            roll: log_lines::callout(self.world(), entry),
        })
    }

    fn on_board(self, index: usize, entry: &JournalEntry) -> Option<BoardEvent> {
        let world = self.world();
        let known = |who: Id, hp: i32| (!self.viewer.is_party() || self.hero(who).is_some()).then_some(hp);
        Some(match entry.what {
            GameEvent::Moved { who, from, to, manner, cost } => {
                let is_leap = manner == MoveKind::Jump && self.is_fighting();
                let cost = if is_leap { world.metric().distance(from, to) } else { cost };
                BoardEvent::Moved {
                    who,
                    from,
                    to,
                    height: to.z - world.map().floor(to.footprint()),
                    manner,
                    cost,
                }
            }
            GameEvent::Note { who: Some(who), note: Note::UsedPower { ref power, school, .. }, .. } => {
                BoardEvent::Used { who, name: power.clone(), school }
            }
            GameEvent::Note { who: Some(who), note: Note::FoundItem { .. }, .. } => {
                BoardEvent::FoundItem(who)
            }
            GameEvent::Aimed { who, target, ranged, kind } => BoardEvent::Aimed { who, target, ranged, kind },
            GameEvent::Rolled(ref roll) => match roll.against {
                Some(target) => {
                    BoardEvent::AttackRolled { target, is_hit: roll.success, is_critical: roll.critical }
                }
                None => BoardEvent::CheckRolled {
                    who: roll.who,
                    label: roll.label.clone(),
                    total: roll.total,
                    success: roll.needs.map(|_| roll.success),
                },
            },
            GameEvent::Threw { who: Some(_), .. } => BoardEvent::CreatureRolled,
            GameEvent::Threw { who: None, ref what, ref thrown } => BoardEvent::DungeonRolled {
                what: what.clone(),
                roll: thrown.clone(),
                is_uneventful: self.is_uneventful(index),
            },
            GameEvent::Covered { ref squares, kind } => {
                let is_known = |it: &Square| self.viewer == Viewer::Dm || explored::is_explored(world, *it);
                BoardEvent::Covered { squares: squares.iter().copied().filter(is_known).collect(), kind }
            }
            GameEvent::Damaged { who, ref wounds, hp } => BoardEvent::Damaged {
                who,
                amount: wounds.iter().map(|it| it.amount).sum(),
                kind: wounds.iter().filter(|it| !it.is_loss).max_by_key(|it| it.amount).map(|it| it.kind),
                hp: known(who, hp),
            },
            GameEvent::Healed { who, amount, hp, .. } => {
                BoardEvent::Healed { who, amount, hp: known(who, hp) }
            }
            GameEvent::Gained { who, ref condition, .. } if *condition == DEAD => BoardEvent::Died(who),
            GameEvent::Gained { who, ref condition, .. } => {
                let def = world.content().conditions.get(condition).filter(|it| it.icon.is_some())?;
                BoardEvent::GainedCondition { who, name: def.name.clone(), is_harmful: def.worth < 0 }
            }
            GameEvent::Appeared { who } => BoardEvent::Appeared(who),
            GameEvent::Found { who, ref what } => BoardEvent::Found { who, what: what.clone() },
            GameEvent::TileLaid(tile) | GameEvent::Threshold(tile) => {
                let block = world.layout().tiles.get(tile.0).and_then(|it| Block::around(it.iter().copied()));
                BoardEvent::TileLaid {
                    tile,
                    is_stirring: matches!(entry.what, GameEvent::Threshold(_)),
                    corners: block.into_iter().flat_map(|it| [it.min, it.max]).collect(),
                }
            }
            GameEvent::FightBegan => BoardEvent::FightBegan,
            GameEvent::FightEnded => BoardEvent::FightEnded,
            GameEvent::Proclaimed(ref text) => BoardEvent::Proclaimed(text.clone()),
            GameEvent::TurnBegan(who) => BoardEvent::TurnBegan { who, is_hero: self.hero(who).is_some() },
            GameEvent::Ended(ending) => BoardEvent::GameEnded(ending),
            GameEvent::Lost { .. }
            | GameEvent::RoundBegan(_)
            | GameEvent::ExplorationTurnBegan(_)
            | GameEvent::Chapter(_)
            | GameEvent::Described(_)
            | GameEvent::Uneventful
            | GameEvent::Note { .. } => return None,
        })
    }
}
