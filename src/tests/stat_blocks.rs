//! Checks every built-in monster against its stat block in the text of SRD 5.1.

use super::bestiary::{effects, monsters};
use crate::content::{Ability, AttackDef, CreatureDef, DamageKind, Effect, Property, embedded};

/// Returns text in lower case with no whitespace, since the SRD's text breaks its words and lines anywhere.
fn squeezed(text: &str) -> String {
    let kept = text.chars().filter(|it| !it.is_whitespace()).collect::<String>().to_lowercase();
    kept.replace("--", "-").replace('−', "-").replace('’', "'")
}

/// The squeezed lines of one stat block, from its size to the next monster's name.
struct Block<'t>(&'t [String]);

impl Block<'_> {
    fn of<'t>(lines: &'t [String], name: &str) -> Option<Block<'t>> {
        let is_head = |at: usize| lines.get(at + 2).is_some_and(|it| it.starts_with("armorclass"));
        let name = squeezed(name);
        let first = (0..lines.len())
            .find(|&at| lines[at] == name && is_head(at))
            // The text runs one heading, "Blue Dragon", into the name that follows it.
            .or_else(|| (0..lines.len()).find(|&at| lines[at].ends_with(&name) && is_head(at)))?;
        let next = (first + 1..lines.len()).find(|&at| is_head(at)).unwrap_or(lines.len());
        Some(Block(&lines[first + 1..next]))
    }

    /// Returns the text after a label, searching the lines down to the challenge rating.
    fn field(&self, label: &str) -> &str {
        let last = self.0.iter().position(|it| it.starts_with("challenge")).unwrap();
        // The druid's "Hit Points" is broken over two lines.
        let mut lines = self.0[..=last].iter();
        lines
            .find_map(|it| {
                it.strip_prefix(label).or(it.strip_prefix("points").filter(|_| label == "hitpoints"))
            })
            .unwrap_or("")
    }

    fn scores(&self) -> Vec<i32> {
        let heading = self.0.iter().position(|it| it.starts_with("strdex")).unwrap();
        self.0[heading + 1].split(')').take(6).map(|it| number_after(it, "")).collect()
    }
}

/// Returns the number after `words`, or 0 if they are not there.
fn number_after(text: &str, words: &str) -> i32 {
    let Some((_, rest)) = text.split_once(words) else { return 0 };
    rest.chars()
        .take_while(|it| it.is_ascii_digit() || "+-".contains(*it))
        .collect::<String>()
        .parse()
        .unwrap_or(0)
}

fn figures(def: &CreatureDef, srd: &Block) -> Vec<String> {
    let (speeds, senses) = (srd.field("speed"), srd.field("senses"));
    let feet = |read: fn(&Effect) -> i32| effects(def).map(read).max().unwrap_or(0);
    let mut numbers = vec![
        ("hit points", i32::from(def.hp), number_after(srd.field("hitpoints"), "")),
        ("armour class", def.ac.into(), number_after(srd.field("armorclass"), "")),
        ("speed", def.speed.0, number_after(speeds, "")),
        ("flying speed", def.fly.0, number_after(speeds, "fly")),
        (
            "swimming speed",
            feet(|it| if let Effect::SwimSpeed(feet) = it { feet.0 } else { 0 }),
            number_after(speeds, "swim"),
        ),
        (
            "burrowing speed",
            feet(|it| if let Effect::BurrowSpeed(feet) = it { feet.0 } else { 0 }),
            number_after(speeds, "burrow"),
        ),
        (
            "truesight",
            feet(|it| if let Effect::Truesight(feet) = it { feet.0 } else { 0 }),
            number_after(senses, "truesight"),
        ),
        (
            "tremorsense",
            feet(|it| if let Effect::Tremorsense(feet) = it { feet.0 } else { 0 }),
            number_after(senses, "tremorsense"),
        ),
        // A sense that only one form has is in that form's stat block.
        (
            "darkvision",
            def.darkvision.0,
            if senses.contains("formonly") { 0 } else { number_after(senses, "darkvision") },
        ),
        ("blindsight", def.blindsight.0, number_after(senses, "blindsight")),
    ];
    numbers.extend(
        Ability::ALL
            .into_iter()
            .zip(srd.scores())
            .map(|(it, score)| (it.name(), def.abilities.score(it), score)),
    );
    let differing = numbers.into_iter().filter(|it| it.1 != it.2);
    let mut wrong: Vec<_> =
        differing.map(|(what, ours, theirs)| format!("{what} is {ours}, not {theirs}")).collect();
    let mut claims = vec![
        ("size".to_string(), srd.0[0].starts_with(&squeezed(&format!("{:?}", def.size)))),
        ("challenge".into(), srd.field("challenge").starts_with(&format!("{}(", def.challenge()))),
        ("hovering".into(), speeds.contains("hover") == effects(def).any(|it| *it == Effect::Hovers)),
    ];
    claims.extend(Ability::ALL.map(|it| {
        let is_listed = srd.field("savingthrows").contains(&squeezed(&format!("{it:?}")));
        (format!("the {it:?} save"), is_listed == def.saves.contains(&it))
    }));
    wrong.extend(claims.into_iter().filter(|it| !it.1).map(|it| format!("{} differs", it.0)));
    wrong
}

fn defences(def: &CreatureDef, srd: &Block) -> Vec<String> {
    const MUNDANE: &str = "bludgeoning,piercing,andslashingfromnonmagical";
    let [resisted, immune, vulnerable] =
        ["damageresistances", "damageimmunities", "damagevulnerabilities"].map(|it| srd.field(it));
    let lists = |field: &str, kind: DamageKind| field.replace(MUNDANE, "").contains(&kind.to_string());
    let mut claims = vec![
        (Effect::ResistsMundane, resisted.contains(MUNDANE)),
        (Effect::ImmuneToMundane, immune.contains(MUNDANE)),
        (Effect::HurtBy(Property::Silvered), [resisted, immune].concat().contains("silver")),
        (Effect::HurtBy(Property::Adamantine), [resisted, immune].concat().contains("adamantine")),
    ];
    for kind in DamageKind::ALL {
        claims.push((Effect::Resists(kind), lists(resisted, kind)));
        claims.push((Effect::Immune(kind), lists(immune, kind)));
        claims.push((Effect::Vulnerable(kind), lists(vulnerable, kind)));
    }
    let conditions = "blinded charmed deafened exhaustion-1 frightened grappled paralyzed petrified poisoned prone restrained stunned unconscious";
    claims.extend(conditions.split(' ').map(|id| {
        (
            Effect::ImmuneTo(id.to_string().into()),
            srd.field("conditionimmunities").contains(id.trim_end_matches("-1")),
        )
    }));
    let differing =
        claims.into_iter().filter(|(effect, is_listed)| *is_listed != effects(def).any(|it| it == effect));
    differing.map(|it| format!("{:?} differs", it.0)).collect()
}

fn attacks(def: &CreatureDef, srd: &Block) -> Vec<String> {
    let text = srd.0.concat();
    let is_right = |attack: &AttackDef| {
        let name = squeezed(attack.name.trim_start_matches("thrown ").split(" (").next().unwrap());
        let mut entries = text.match_indices(&name).map(|(at, _)| &text[at + name.len()..]);
        let is_attack = |rest: &&str| {
            let rest = rest.strip_prefix('(').and_then(|it| it.split_once(')')).map_or(*rest, |it| it.1);
            rest.starts_with(".melee") || rest.starts_with(".ranged")
        };
        let Some(entry) = entries.find(is_attack) else { return false };
        // An entry ends where the next attack's begins.
        let entry = entry.split("attack:").nth(1).unwrap();
        let dice =
            [(&attack.damage, attack.kind)].into_iter().chain(attack.plus.iter().map(|it| (&it.0, it.1)));
        let distance = match attack.range {
            Some((near, far)) if near == far => format!("{}ft", near.0),
            Some((near, far)) => format!("{}/{}ft", near.0, far.0),
            None if entry.contains("reach0") => "reach0".into(),
            None => format!("reach{}ft", attack.reach.0),
        };
        entry.starts_with(&format!("{:+}tohit", attack.to_hit))
            && entry.replace("ft./", "/").contains(&distance)
            && dice
                .filter(|it| it.0.most() > 0)
                .all(|(dice, kind)| entry.replace(')', "").contains(&format!("{dice}{kind}")))
    };
    def.attacks.iter().filter(|it| !is_right(it)).map(|attack| format!("{} differs", attack.name)).collect()
}

#[test]
#[ignore = "needs ../shared/samples"]
fn every_monster_has_the_numbers_of_the_srds_text() {
    let text = std::fs::read_to_string("../shared/samples/SRD-5.1.txt").unwrap();
    let lines: Vec<String> = text.lines().map(squeezed).filter(|it| !it.is_empty()).collect();
    let (content, mut wrong) = (embedded::content(), Vec::new());
    for def in monsters(&content) {
        let faults = match Block::of(&lines, &def.name) {
            Some(srd) => [figures(def, &srd), defences(def, &srd), attacks(def, &srd)].concat(),
            None => vec!["is not in the SRD".into()],
        };
        wrong.extend(faults.into_iter().map(|fault| format!("{}: {fault}", def.id)));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
