//! Random games for a soak test to start from.

use std::sync::Arc;

use super::random_commands::RandomCommands;
use crate::content::{Content, CreatureDef, FileError, HIGHEST_LEVEL, Scenario, Source, embedded};
use crate::engine::dungeon::GameSetup;
use crate::engine::game::Game;
use crate::engine::state::Seat;
use crate::generate::Recipe;
use crate::lab;

const HALL: [&str; 8] = [
    ".........#....",
    "..............",
    "....~.........",
    "..O.~....+....",
    "..O...........",
    "..............",
    "....#.........",
    ".........#....",
];

/// Whether a stat block is a thing that a spell leaves, such as a jar or an image. As a foe it would only make a stalemate.
fn is_fixture(def: &CreatureDef) -> bool {
    def.unlisted && def.attacks.is_empty()
}

/// Returns a fight of ready-made heroes against monsters, in a hall with a ledge, a pit and a door. The
/// heroes, their level, the monsters and the rules are random.
pub fn any_fight(
    random_commands: &mut RandomCommands,
    content: &Arc<Content>,
    seat: Seat,
) -> Result<Game, FileError> {
    let (level, seed, mut creatures) =
        (1 + random_commands.below(HIGHEST_LEVEL.into()), random_commands.below(1 << 30), String::new());
    for (place, at) in [(3, 2), (1, 1), (3, 5), (1, 6)].into_iter().enumerate() {
        let base = random_commands.pick(content.heroes.keys()).map_or("", AsRef::as_ref);
        // Every other hero has a random item and a random power too, so that all of the content is played.
        let sheet =
            content.sheet(&base.to_string().into(), Some(level as u8)).ok().filter(|_| place % 2 == 1);
        let more = sheet.map_or(String::new(), |sheet| {
            let gear: Vec<&str> = sheet
                .gear
                .iter()
                .chain(random_commands.pick(content.items.keys()))
                .map(AsRef::as_ref)
                .collect();
            let spell = random_commands
                .pick(content.powers.values().filter(|it| it.spell.is_some()))
                .map(|it| &it.id);
            let powers: Vec<&str> = sheet.powers.iter().chain(spell).map(AsRef::as_ref).collect();
            format!(", gear: {gear:?}, powers: {powers:?}")
        });
        creatures += &format!(
            r#"(id: "hero {place}", side: Party, at: {at:?}, base: {base:?}, level: {level}{more}),"#
        );
    }
    for (place, at) in
        [(5, 0), (5, 4), (10, 0), (10, 4)].into_iter().take(1 + random_commands.below(4)).enumerate()
    {
        let base = random_commands
            .pick(content.creatures.values().filter(|it| it.class.is_none() && !is_fixture(it)))
            .map_or("", |it| it.id.as_ref());
        creatures += &format!(r#"(id: "foe {place}", side: Foes, at: {at:?}, base: {base:?}),"#);
    }
    let ledge = "[(from: (0, 0), to: (1, 1), floor: 15)]";
    let source = Source::new(
        "hall",
        format!("Scenario(seed: {seed}, map: {HALL:?}, heights: {ledge}, creatures: [{creatures}])"),
    );
    Game::scenario(&source.parse::<Scenario>()?, content.clone(), random_commands.rules(), seat)
        .map_err(|it| source.blame(it))
}

/// Returns a built-in or generated dungeon, or occasionally a campaign, under random rules.
pub fn any_delve(random_commands: &mut RandomCommands, content: &Arc<Content>) -> Result<Game, FileError> {
    let seed = random_commands.below(1 << 30) as u64;
    let own = match random_commands.below(40) {
        0 => random_commands.pick(embedded::campaigns()),
        1..20 => random_commands.pick(embedded::levels()),
        _ => None,
    };
    let opened = match own {
        Some(source) => lab::read_adventure(&source, content)?,
        None => {
            let (source, party_level) =
                (Source::new("random dungeon", ""), 1 + random_commands.below(11) as u8);
            let level = Recipe { seed, party_level, ..Recipe::default() }.dungeon(content);
            lab::open_level(level.map_err(|it| source.blame(it))?, &source, content)?
        }
    };
    opened.start(GameSetup { rules: random_commands.rules(), seed, ..GameSetup::default() })
}
