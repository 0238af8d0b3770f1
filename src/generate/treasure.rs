//! Places the chests and the key to the lair, and sets the goal.

use super::plan::Mark;
use super::room_graph::RoomGraph;
use super::{DungeonRng, Recipe, Role, Theme};
use crate::content::{ChestDef, DoorDef, DoorKind, Goal, ItemId, Level};

static KEY: ItemId = ItemId::of("iron-key");

/// The treasure table for a range of party levels.
struct TreasureTable {
    potion: &'static str,
    valuables: &'static [&'static str],
    supplies: &'static [&'static str],
    prizes: &'static [&'static str],
}

/// The treasure tables for levels 1 to 4, 5 to 8, and 9 and up.
const HOARDS: [TreasureTable; 3] = [
    TreasureTable {
        potion: "potion-of-healing",
        valuables: &["purse-of-silver", "amber-beads"],
        supplies: &[
            "torch",
            "alchemists-fire",
            "mending-salve",
            "inkcap-tonic",
            "potion-of-climbing",
            "healers-kit",
        ],
        prizes: &[
            "glow-pebble",
            "shortsword-1",
            "moth-cloak",
            "carters-ring",
            "hare-boots",
            "spark-rod",
            "lucky-coin",
        ],
    },
    TreasureTable {
        potion: "potion-of-greater-healing",
        valuables: &["amber-beads", "garnet-brooch", "gold-torc"],
        supplies: &[
            "blasting-flask",
            "mending-salve",
            "potion-of-warmth",
            "scroll-of-fly",
            "scroll-of-fireball",
        ],
        prizes: &[
            "longsword-1",
            "shield-1",
            "sword-of-warning",
            "wand-of-sleet",
            "prayer-beads",
            "studded-leather-1",
            "pearl-of-power",
        ],
    },
    TreasureTable {
        potion: "potion-of-superior-healing",
        valuables: &["gold-torc", "star-sapphire"],
        supplies: &[
            "scroll-of-fireball",
            "scroll-of-revivify",
            "blasting-flask",
            "potion-of-greater-healing",
        ],
        prizes: &[
            "storm-hammer",
            "plate-1",
            "vigil-amulet",
            "night-needle",
            "staff-of-embers",
            "ring-of-sidling",
            "owl-quill",
        ],
    },
];

fn hoard(recipe: &Recipe) -> &'static TreasureTable {
    &HOARDS[usize::from((recipe.level() - 1) / 4).min(HOARDS.len() - 1)]
}

/// Returns the potion of healing that suits the party's level.
pub fn potion(recipe: &Recipe) -> ItemId {
    ItemId::of(hoard(recipe).potion)
}

/// Fills the level's chests, sets its goal, and sometimes locks the lair.
pub fn stock(
    level: &mut Level,
    room_graph: &RoomGraph,
    theme: &Theme,
    recipe: &Recipe,
    chief: &str,
    lot: &mut DungeonRng,
) {
    let (hoard, fetches) = (hoard(recipe), lot.percent(35) && recipe.has_relic);
    let (mut prizes, mut hiding_places) = (lot.shuffled(hoard.prizes).into_iter().cycle(), Vec::new());
    level.goal = Goal::Defeat(chief.into());
    level.quest = format!("Find {chief}, and make an end of it.");
    for (room, tile) in room_graph.rooms.iter().zip(&level.tiles) {
        let (role, places) = (room.role(), lot.shuffled(room.marked(Mark::Chest)));
        let is_rich = matches!(role, Role::Vault | Role::Lair);
        let count = if role == Role::Vault {
            2
        } else {
            usize::from(is_rich || (role != Role::Entrance && lot.percent(55)))
        };
        for (place, &at) in places.iter().enumerate().take(count) {
            let kinds = if is_rich || lot.percent(50) { hoard.valuables } else { hoard.supplies };
            let second = lot.any(kinds);
            let prize = prizes.next().filter(|_| is_rich && place == 0).copied();
            let mut items: Vec<_> = [hoard.potion, second].into_iter().chain(prize).map(ItemId::of).collect();
            if role == Role::Lair && fetches {
                items.insert(0, theme.relic.clone());
                level.goal = Goal::Fetch(theme.relic.clone());
                level.quest = format!(
                    "Take back the {} that {chief} keeps in {}.",
                    theme.relic.as_ref().rsplit('-').next().unwrap_or_default(),
                    tile.name
                );
            } else if role.is_main() && role != Role::Lair {
                hiding_places.push(level.chests.len());
            }
            level.chests.push(ChestDef { at, items, locked: None });
        }
    }
    if let Some(&chest) = lot.pick(&hiding_places).filter(|_| !theme.winding && lot.percent(50)) {
        level.chests[chest].items.push(KEY.clone());
        lock_the_lair(level, room_graph);
    }
}

fn lock_the_lair(level: &mut Level, room_graph: &RoomGraph) {
    let lairs = (0..room_graph.rooms.len()).filter(|&it| room_graph.rooms[it].role() == Role::Lair);
    for at in lairs.flat_map(|it| room_graph.doorways(it)) {
        if level.doors.iter().all(|it| it.at != at) {
            level.doors.push(DoorDef {
                kind: DoorKind::Locked,
                dc: 15,
                key: Some(KEY.clone()),
                ..DoorDef::plain(at)
            });
        }
    }
}
