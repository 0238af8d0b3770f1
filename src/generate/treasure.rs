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

/// The treasure tables for levels 1 to 4, 5 to 8, 9 to 12, 13 to 16, and 17 to 20.
const HOARDS: [TreasureTable; 5] = [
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
            "spell-scroll-cantrip",
            "spell-scroll-1st",
            "potion-of-growth",
        ],
        prizes: &[
            "glow-pebble",
            "shortsword-1",
            "moth-cloak",
            "carters-ring",
            "hare-boots",
            "spark-rod",
            "lucky-coin",
            "bag-of-tricks-gray",
            "boots-of-elvenkind",
            "brooch-of-shielding",
            "circlet-of-blasting",
            "javelin-of-lightning",
            "mace-1",
            "wand-of-magic-missiles",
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
            "spell-scroll-3rd",
            "potion-of-giant-strength-hill",
            "potion-of-resistance-fire",
            "restorative-ointment",
            "elemental-gem-earth",
        ],
        prizes: &[
            "longsword-1",
            "shield-1",
            "sword-of-warning",
            "wand-of-sleet",
            "prayer-beads",
            "studded-leather-1",
            "pearl-of-power",
            "adamantine-armor",
            "cloak-of-protection",
            "gauntlets-of-ogre-power",
            "greataxe-1",
            "longbow-1",
            "slippers-of-spider-climbing",
            "stone-of-good-luck-luckstone",
            "wand-of-the-war-mage-1",
            "wand-of-web",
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
            "spell-scroll-4th",
            "spell-scroll-5th",
            "potion-of-heroism",
            "potion-of-giant-strength-frost",
        ],
        prizes: &[
            "storm-hammer",
            "plate-1",
            "vigil-amulet",
            "night-needle",
            "staff-of-embers",
            "ring-of-sidling",
            "owl-quill",
            "amulet-of-health",
            "boots-of-speed",
            "bracers-of-defense",
            "cloak-of-displacement",
            "flame-tongue",
            "longbow-2",
            "mace-of-disruption",
            "ring-of-protection",
            "staff-of-healing",
            "sun-blade",
            "wand-of-fireballs",
        ],
    },
    TreasureTable {
        potion: "potion-of-superior-healing",
        valuables: &["gold-torc", "star-sapphire"],
        supplies: &[
            "scroll-of-revivify",
            "spell-scroll-6th",
            "spell-scroll-7th",
            "potion-of-flying",
            "potion-of-invisibility",
            "potion-of-speed",
            "potion-of-giant-strength-fire",
            "potion-of-healing-supreme",
        ],
        prizes: &[
            "animated-shield",
            "belt-of-giant-strength-fire",
            "dancing-sword",
            "dragon-scale-mail-red",
            "greatsword-3",
            "ioun-stone-of-fortitude",
            "mantle-of-spell-resistance",
            "plate-2",
            "robe-of-stars",
            "rod-of-absorption",
            "scimitar-of-speed",
            "shortbow-3",
            "spellguard-shield",
            "staff-of-fire",
            "staff-of-frost",
            "wand-of-the-war-mage-3",
        ],
    },
    TreasureTable {
        potion: "potion-of-healing-supreme",
        valuables: &["star-sapphire"],
        supplies: &[
            "scroll-of-revivify",
            "scroll-of-regenerate",
            "spell-scroll-8th",
            "spell-scroll-9th",
            "oil-of-sharpness",
            "potion-of-speed",
            "potion-of-giant-strength-cloud",
            "potion-of-giant-strength-storm",
        ],
        prizes: &[
            "armor-of-invulnerability",
            "belt-of-giant-strength-storm",
            "defender",
            "holy-avenger",
            "horn-of-valhalla-iron",
            "ioun-stone-of-greater-absorption",
            "longbow-3",
            "luck-blade",
            "plate-3",
            "ring-of-invisibility",
            "robe-of-the-archmagi",
            "scarab-of-protection",
            "shield-3",
            "staff-of-the-magi",
            "studded-leather-3",
            "vorpal-sword",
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

/// Returns a magic item, and something to use up, that suit the party's level.
pub fn rewards(recipe: &Recipe, lot: &mut DungeonRng) -> [ItemId; 2] {
    [hoard(recipe).prizes, hoard(recipe).supplies].map(|kinds| ItemId::of(lot.any(kinds)))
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
