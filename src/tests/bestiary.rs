//! Checks that the built-in content covers as much as the manual says.

use serde_json::Value;

use crate::content::{
    Challenge, Content, CreatureDef, DamageKind, Effect, Outcome, PowerDef, Source, Tag, embedded,
};
use crate::grid::{Feet, Size};

pub(super) fn monsters(content: &Content) -> impl Iterator<Item = &CreatureDef> {
    content.creatures.values().filter(|def| def.class.is_none() && !def.unlisted).map(|def| &**def)
}

pub(super) fn effects(def: &CreatureDef) -> impl Iterator<Item = &Effect> {
    def.traits.iter().flat_map(|it| &it.effects)
}

#[test]
fn every_built_in_file_passes_check_and_every_entry_can_be_read() {
    let content = embedded::content();
    let folder = embedded::ASSETS.get_dir("content").unwrap();
    let files = folder.files().chain(folder.dirs().flat_map(|it| it.files()));
    let mut wrong = Vec::new();
    for file in files {
        let source = Source::new(file.path(), file.contents_utf8().unwrap());
        wrong.extend(content.clone().with_source(&source).err());
        wrong.extend(crate::lab::slips(&source, &content));
    }
    assert!(wrong.is_empty(), "{}", wrong.iter().map(|it| format!("{it}\n")).collect::<String>());
    assert_eq!(content.creatures.keys().count(), content.creatures.values().count());
}

#[test]
fn there_are_300_monsters_of_every_sort_from_challenge_0_to_30() {
    let content = embedded::content();
    assert!(monsters(&content).count() >= 300);
    let challenges = || monsters(&content).map(CreatureDef::challenge);
    assert_eq!([challenges().min(), challenges().max()], [0, 30].map(|it| Some(Challenge::whole(it))));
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
    let content = embedded::content();
    let heroes: Vec<_> = content.heroes.keys().map(|id| content.sheet(id, Some(11)).unwrap()).collect();
    let is_known =
        |def: &PowerDef| def.spell.is_some() && heroes.iter().any(|hero| hero.powers.contains(&def.id));
    assert!(content.powers.values().filter(|def| is_known(def)).count() >= 45);
    for kind in DamageKind::ALL {
        let deals = |outcome: &Outcome| matches!(outcome, Outcome::Damage(_, own) if *own == kind);
        let lingers = |effect: &Effect| matches!(effect, Effect::DamageOnFailedSave(_, own) if *own == kind);
        let at_once = content.powers.values().flat_map(|def| &def.outcomes).any(deals);
        assert!(
            at_once || content.conditions.values().flat_map(|def| &def.effects).any(lingers),
            "nothing deals {kind}"
        );
    }
}

#[test]
fn every_ready_made_hero_can_be_played_at_levels_1_to_20_and_grows_at_each() {
    let content = embedded::content();
    for id in content.heroes.keys() {
        let hit_points: Vec<u16> = (1..=20).map(|level| content.sheet(id, Some(level)).unwrap().hp).collect();
        assert!(hit_points.is_sorted_by(|a, b| a < b), "{id}: {hit_points:?}");
        assert!(content.sheet(id, Some(21)).is_err());
    }
}

#[test]
fn the_srds_37_weapons_12_suits_of_armour_and_its_shield_are_there() {
    let content = embedded::content();
    let plain = || content.items.values().filter(|item| !item.name.starts_with('+') && item.rarity.is_none());
    assert_eq!(plain().filter(|item| item.weapon.as_ref().is_some_and(|it| it.like.is_none())).count(), 37);
    assert_eq!(plain().filter(|item| item.armour.is_some()).count(), 12);
    assert!(plain().any(|item| item.shield == Some(2)));
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Returns an entry's name, without what the SRD adds in brackets.
fn name(entry: &Value) -> String {
    entry["name"].as_str().unwrap().split(" (").next().unwrap().to_lowercase()
}

/// Returns a message for each SRD trait or action that the stat block does not even name.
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
        (name == "multiattack" && (def.multiattack > 1 || !def.routines.is_empty()))
            || own.iter().any(|own| name.split(' ').all(|word| own.to_lowercase().contains(word)))
    };
    let listed = ["special_abilities", "actions", "reactions", "legendary_actions"]
        .into_iter()
        .flat_map(|key| list(&srd[key]));
    listed.map(name).filter(|name| !is_named(name)).map(|name| format!("{name} is dropped")).collect()
}

#[test]
#[ignore = "needs ../shared/samples"]
fn every_monster_names_every_trait_and_action_of_the_srd() {
    // 5e-database gives only the names here. Its numbers are not all the SRD's.
    let sample = std::fs::read_to_string("../shared/samples/5e-SRD-Monsters.json").unwrap();
    let (sample, content): (Vec<Value>, _) = (serde_json::from_str(&sample).unwrap(), embedded::content());
    let mut wrong = Vec::new();
    for def in monsters(&content) {
        let faults = match sample.iter().find(|it| {
            [def.id.to_string(), format!("{0}-{0}", def.id), format!("{}-hybrid", def.id)]
                .iter()
                .any(|id| it["index"] == *id)
        }) {
            Some(srd) => dropped(def, &content, srd),
            None => vec!["is not in the SRD".into()],
        };
        wrong.extend(faults.into_iter().map(|fault| format!("{}: {fault}", def.id)));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[ignore = "needs ../shared/samples"]
fn every_spell_of_the_srd_is_there_at_its_level_and_on_its_classes_lists() {
    let sample = std::fs::read_to_string("../shared/samples/5e-database/5e-SRD-Spells.json").unwrap();
    let (sample, content): (Vec<Value>, _) = (serde_json::from_str(&sample).unwrap(), embedded::content());
    assert_eq!(sample.len(), 319);
    for srd in &sample {
        let id = match srd["index"].as_str().unwrap() {
            "blindness-deafness" => "blindness",
            "protection-from-energy" => "protection-from-fire",
            id => id,
        };
        let def = &content.powers[&id.to_string().into()];
        assert_eq!(def.spell.map(u64::from), srd["level"].as_u64(), "{id}");
        assert!(content.classes.values().any(|it| it.choices.spells.contains(&def.id)), "{id} is on no list");
    }
}
