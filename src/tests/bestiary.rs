//! The content is as wide as the manual says, and the monsters' numbers are the SRD's.

use serde_json::Value;

use crate::content::*;
use crate::grid::{Feet, Size};

fn monsters(content: &Content) -> impl Iterator<Item = &CreatureDef> {
    content.creatures.values().filter(|def| def.class.is_none()).map(|def| &**def)
}

fn effects(def: &CreatureDef) -> impl Iterator<Item = &Effect> {
    def.traits.iter().flat_map(|it| &it.effects)
}

#[test]
fn there_are_60_monsters_of_every_sort_from_challenge_0_to_13() {
    let content = embedded::content().unwrap();
    assert!(monsters(&content).count() >= 60);
    let challenges = || monsters(&content).map(CreatureDef::challenge);
    assert_eq!([challenges().min(), challenges().max()], [0, 13].map(|it| Some(Challenge::whole(it))));
    assert!(
        monsters(&content).any(|def| def.size == Size::Huge && def.fly > Feet::ZERO && def.legendary > 0)
    );
    let tags = ["bloodless", "horrifying", "fated"].map(|tag| Effect::Tag(Tag::of(tag)));
    for wanted in
        tags.into_iter().chain([Effect::Hovers, Effect::Diffuse, Effect::Rating(Tag::of("heads"), 5)])
    {
        assert!(monsters(&content).flat_map(effects).any(|it| *it == wanted), "no monster has {wanted:?}");
    }
}

#[test]
fn there_are_45_spells_that_a_hero_can_cast_and_every_damage_type_occurs() {
    let content = embedded::content().unwrap();
    let heroes: Vec<_> = content.heroes.keys().map(|id| content.sheet(id, Some(11)).unwrap()).collect();
    let is_known =
        |def: &PowerDef| def.spell.is_some() && heroes.iter().any(|hero| hero.powers.contains(&def.id));
    assert!(content.powers.values().filter(|def| is_known(def)).count() >= 45);
    for kind in DamageKind::ALL {
        let deals = |outcome: &Outcome| matches!(outcome, Outcome::Damage(_, own) if *own == kind);
        assert!(content.powers.values().flat_map(|def| &def.outcomes).any(deals), "nothing deals {kind}");
    }
}

#[test]
fn every_ready_made_hero_can_be_played_at_levels_1_to_11_and_grows_at_each() {
    let content = embedded::content().unwrap();
    for id in content.heroes.keys() {
        let hit_points: Vec<u16> = (1..=11).map(|level| content.sheet(id, Some(level)).unwrap().hp).collect();
        assert!(hit_points.is_sorted_by(|a, b| a < b), "{id}: {hit_points:?}");
        assert!(content.sheet(id, Some(12)).is_err());
    }
}

#[test]
fn the_srds_37_weapons_12_suits_of_armour_and_its_shield_are_there() {
    let content = embedded::content().unwrap();
    let plain = || content.items.values().filter(|item| !item.name.starts_with('+'));
    assert_eq!(plain().filter(|item| item.weapon.as_ref().is_some_and(|it| it.like.is_none())).count(), 37);
    assert_eq!(plain().filter(|item| item.armour.is_some()).count(), 12);
    assert!(plain().any(|item| item.shield == Some(2)));
}

/// The number that a value is, or that its text starts with.
fn number(value: &Value) -> i64 {
    value.as_i64().or_else(|| value.as_str()?.split(' ').next()?.parse().ok()).unwrap_or(0)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A name, without what the SRD adds in brackets.
fn name(entry: &Value) -> String {
    entry["name"].as_str().unwrap().split(" (").next().unwrap().to_lowercase()
}

fn figures(def: &CreatureDef, srd: &Value) -> Vec<String> {
    let rating = srd["challenge_rating"].as_f64().unwrap();
    let challenge =
        if rating > 0.0 && rating < 1.0 { format!("1/{}", 1.0 / rating) } else { rating.to_string() };
    let mut pairs = vec![
        ("size", format!("{:?}", def.size), srd["size"].as_str().unwrap().into()),
        ("challenge", def.challenge().to_string(), challenge),
    ];
    let numbers = [
        ("hit points", i32::from(def.hp), &srd["hit_points"]),
        ("armour class", def.ac.into(), &srd["armor_class"][0]["value"]),
        ("speed", def.speed.0, &srd["speed"]["walk"]),
        ("flying speed", def.fly.0, &srd["speed"]["fly"]),
        ("darkvision", def.darkvision.0, &srd["senses"]["darkvision"]),
    ];
    let scores = Ability::ALL.map(|it| (it.name(), def.abilities.score(it), &srd[it.name().to_lowercase()]));
    pairs.extend(
        numbers
            .into_iter()
            .chain(scores)
            .map(|(what, ours, theirs)| (what, ours.to_string(), number(theirs).to_string())),
    );
    let differing = pairs.into_iter().filter(|it| it.1 != it.2);
    differing.map(|(what, ours, theirs)| format!("{what} is {ours}, not {theirs}")).collect()
}

fn defences(def: &CreatureDef, srd: &Value) -> Vec<String> {
    let mut wrong = Vec::new();
    for kind in DamageKind::ALL {
        let lists = [
            ("damage_resistances", Effect::Resists(kind)),
            ("damage_immunities", Effect::Immune(kind)),
            ("damage_vulnerabilities", Effect::Vulnerable(kind)),
        ];
        for (key, effect) in lists {
            let is_listed = list(&srd[key]).contains(&kind.to_string().into());
            wrong.extend(
                (is_listed != effects(def).any(|it| *it == effect)).then(|| format!("{effect:?} differs")),
            );
        }
    }
    wrong
}

fn attacks(def: &CreatureDef, srd: &Value) -> Vec<String> {
    let is_wrong = |attack: &&AttackDef| {
        let own = attack.name.trim_start_matches("thrown ").split(" (").next().unwrap();
        let Some(action) = list(&srd["actions"]).iter().find(|it| name(it) == own) else { return true };
        // The prose has the dice of every way to make the attack.
        let prose = action["desc"].as_str().unwrap().replace(' ', "");
        let dice = [&attack.damage].into_iter().chain(attack.plus.iter().map(|it| &it.0));
        !prose.contains(&format!("{:+}tohit", attack.to_hit))
            || !dice.filter(|it| it.most() > 0).all(|it| prose.contains(&it.to_string()))
    };
    def.attacks.iter().filter(is_wrong).map(|attack| format!("{} differs", attack.name)).collect()
}

/// Whatever the SRD lists that the stat block does not so much as name.
fn dropped(def: &CreatureDef, content: &Content, srd: &Value) -> Vec<String> {
    let powers = def.powers.iter().map(|id| &content.powers[id].name);
    let own: Vec<_> = def
        .traits
        .iter()
        .map(|it| &it.name)
        .chain(def.attacks.iter().map(|it| &it.name))
        .chain(powers)
        .collect();
    let is_named = |name: &String| {
        (name == "multiattack" && def.multiattack > 1)
            || own.iter().any(|own| own.to_lowercase().contains(name.as_str()))
    };
    let listed = ["special_abilities", "actions", "reactions", "legendary_actions"]
        .into_iter()
        .flat_map(|key| list(&srd[key]));
    listed.map(name).filter(|name| !is_named(name)).map(|name| format!("{name} is dropped")).collect()
}

#[test]
#[ignore = "needs ../shared/samples"]
fn every_monster_has_the_numbers_and_names_every_trait_of_the_srd() {
    let sample = std::fs::read_to_string("../shared/samples/5e-SRD-Monsters.json").unwrap();
    let (sample, content): (Vec<Value>, _) =
        (serde_json::from_str(&sample).unwrap(), embedded::content().unwrap());
    let mut wrong = Vec::new();
    for def in monsters(&content) {
        let faults = match sample
            .iter()
            .find(|it| it["index"] == def.id.as_ref() || it["index"] == format!("{0}-{0}", def.id))
        {
            Some(srd) => {
                [figures(def, srd), defences(def, srd), attacks(def, srd), dropped(def, &content, srd)]
                    .concat()
            }
            None => vec!["is not in the SRD".into()],
        };
        wrong.extend(faults.into_iter().map(|fault| format!("{}: {fault}", def.id)));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
