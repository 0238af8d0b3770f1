//! Fuzz tests on good files with a few random changes. Each file must be rejected with a reason, or be
//! playable.

use proptest::prelude::*;

use super::cases;
use crate::content::{Dice, Rows, Source, embedded};
use crate::engine::dungeon::GameSetup;
use crate::engine::game::Game;
use crate::soak::RandomCommands;
use crate::{import, lab};

const NUMBERS: [&str; 16] = [
    "0",
    "1",
    "2",
    "-1",
    "5",
    "127",
    "255",
    "401",
    "1000",
    "32765",
    "65535",
    "2147483647",
    "-2147483648",
    "4294967295",
    "0.5",
    "1e308",
];

const SIGNS: [&str; 16] = ["#", ".", "+", "O", "X", "~", " ", "d", "-", "(", "]", "\"", "é", "𝔡", "null", ""];

/// Returns the text with a few numbers made extreme, characters changed, or lines dropped or doubled.
fn mangled(text: &str, random_commands: &mut RandomCommands) -> String {
    let mut text = text.to_string();
    for _ in 0..=random_commands.below(3) {
        let Some((at, sign)) = random_commands.pick(text.char_indices()) else { break };
        let line =
            text[..at].rfind('\n').unwrap_or(0)..text[at..].find('\n').map_or(text.len(), |it| at + it);
        let (part, new) = match random_commands.below(8) {
            0 => (line.clone(), text[line].repeat(2 * random_commands.below(2))),
            1 | 2 => (at..at + sign.len_utf8(), SIGNS[random_commands.below(SIGNS.len())].into()),
            _ => {
                let start = random_commands
                    .pick(text.match_indices(|it: char| it.is_ascii_digit()).map(|it| it.0))
                    .unwrap_or(at);
                let end =
                    text[start..].find(|it: char| !it.is_ascii_digit()).map_or(text.len(), |it| start + it);
                (start..end, NUMBERS[random_commands.below(NUMBERS.len())].into())
            }
        };
        text.replace_range(part, &new);
    }
    text
}

fn play_a_little(mut game: Game) {
    let mut auto_game = lab::AutoGame::new(&game);
    for _ in 0..60 {
        auto_game.step(&mut game);
        assert_eq!(crate::soak::broken_invariant(&game), None);
    }
}

/// Imports a mangled file, and asserts that any result passes `check`.
fn imported(text: &str, seed: u64) -> Option<Source> {
    let (folder, content) = (tempfile::tempdir().unwrap(), embedded::content());
    let [from, to] = ["from.json", "to.ron"].map(|it| folder.path().join(it));
    let text = mangled(text, &mut RandomCommands::new(seed));
    std::fs::write(&from, &text).unwrap();
    import::read(&from, &content).ok()?.write(&to).unwrap();
    let source = Source::read(&to).unwrap();
    assert_eq!(lab::check_file(&source, &content).err(), None, "{text}");
    Some(source)
}

proptest! {
    #![proptest_config(cases(3000))]

    #[test]
    fn dice_that_are_read_are_written_to_read_the_same(text in "[0-9dD +−-]{0,12}|([0-9]{0,4}d[0-9]{1,4}[+]){0,3}[0-9]{1,11}|.{0,6}") {
        if let Ok(dice) = text.parse::<Dice>() {
            prop_assert!(dice.least() <= dice.most() && dice.each().count() <= 1000);
            prop_assert_eq!(dice.to_string().parse(), Ok(dice));
        }
    }

    #[test]
fn amounts_that_are_read_are_written_to_read_the_same(text in "([0-9]{1,5}|d6|level|target\\.|hp|min\\(|half\\(|[-+*/(), ]){0,9}|.{0,6}") {
    if let Ok(amount) = text.parse::<crate::content::language::Amount>() {
        let again: crate::content::language::Amount = crate::content::parse_ron(&ron::to_string(&amount).unwrap()).unwrap();
        prop_assert_eq!(again.expression, amount.expression);
    }
}

#[test]
fn rows_that_are_read_are_written_to_read_the_same(typed in prop::collection::vec("[#.~=OoX+ \t]{0,8}|.{0,2}", 0..5)) {
        if let Ok(rows) = Rows::read(&typed) {
            prop_assert_eq!(rows.map().height() as usize, typed.len());
            prop_assert_eq!(Rows::read(&rows.written()), Ok(rows));
        }
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn a_mangled_level_is_refused_or_plays(seed: u64) {
        let mut random_commands = RandomCommands::new(seed);
        let level = random_commands.pick(embedded::levels()).unwrap();
        let source = Source::new("level", mangled(&level.text, &mut random_commands));
        let start = |it: lab::Opened| it.start(GameSetup { rules: it.rules.clone(), ..GameSetup::default() });
        match lab::read_adventure(&source, &embedded::content()).and_then(start) {
            Ok(game) => play_a_little(game),
            Err(error) => prop_assert!(error.line.is_some(), "{error}"),
        }
    }

    #[test]
fn a_mangled_rule_is_refused_or_plays(seed: u64) {
    let mut random_commands = RandomCommands::new(seed);
    let id = &random_commands.pick(embedded::rule_files()).unwrap().id;
    let text = mangled(&embedded::asset("rules", id.as_ref()).unwrap().text, &mut random_commands);
    match crate::rules::from_file(&Source::new("rule", text)) {
        Ok(rules) => {
            let scenario = embedded::asset("demos", id.as_ref()).unwrap().parse().unwrap();
            play_a_little(Game::scenario(&scenario, embedded::content(), rules, Default::default()).unwrap());
        }
        Err(error) => prop_assert!(error.line.is_some(), "{error}"),
    }
}

#[test]
fn a_mangled_map_is_refused_or_plays(seed: u64) {
        if let Some(source) = imported(include_str!("../../tests/fixtures/tavern.dd2vtt"), seed) {
            let opened = lab::read_adventure(&source, &embedded::content()).unwrap();
            play_a_little(opened.start(GameSetup::default()).unwrap());
        }
    }

    #[test]
    fn a_mangled_stat_block_dungeon_or_character_is_refused_or_passes_check(seed: u64) {
        imported(include_str!("../../tests/fixtures/marsh-witch.md"), seed);
        imported(include_str!("../../tests/fixtures/marsh-sites.json"), seed);
        imported(include_str!("../../tests/fixtures/one-page.json"), seed);
        imported(include_str!("../../tests/fixtures/foundry-wizard.json"), seed);
    }

    #[test]
    fn a_mangled_monster_is_refused_or_fights(seed: u64) {
        if let Some(source) = imported(include_str!("../../tests/fixtures/bog-eel.json"), seed) {
            let (own, mut random_commands) = (embedded::content(), RandomCommands::new(seed));
            let content = own.clone().with_source(&source).unwrap();
            for base in content.creatures.keys().filter(|it| !own.creatures.contains_key(*it)) {
                let creatures = format!(r#"(id: "eel", base: {:?}, side: Foes, at: (0, 0)), (id: "ana", base: "fighter", side: Party, at: (2, 0))"#, base.as_ref());
                let scenario = Source::new("fight", format!(r#"(map: ["...."], creatures: [{creatures}])"#)).parse().unwrap();
                play_a_little(Game::scenario(&scenario, content.clone(), random_commands.rules(), Default::default()).unwrap());
            }
        }
    }
}
