//! Attacks, powers and items in words, for sheets, cards and buttons.

use crate::content::language::english;
use crate::content::{Armour, AttackDef, Cost, Harm, ItemDef, Outcome, PowerDef, Property};
use crate::engine::state::{Seconds, clock};
use crate::grid::Feet;

fn outcomes_in_words(outcomes: &[Outcome]) -> String {
    let one = |outcome: &Outcome| match outcome {
        Outcome::Damage(dice, kind) => Some(format!("{dice} {kind}")),
        Outcome::Apply(id, _) | Outcome::Hold(id, _) | Outcome::Stack(id, ..) => {
            Some(id.as_ref().replace('-', " "))
        }
        Outcome::Push(distance) => Some(format!("pushed {distance}")),
        Outcome::CorrodeArmour => Some("armour corroded".into()),
        Outcome::Drain => Some("drained".into()),
        Outcome::If(_, then) | Outcome::IfUser(_, then, _) => {
            Some(format!("perhaps {}", outcomes_in_words(then)))
        }
        Outcome::FailedBy(margin, then) => {
            Some(format!("{} if it fails by {margin}", outcomes_in_words(then)))
        }
        _ => None,
    };
    outcomes.iter().filter_map(one).collect::<Vec<_>>().join(" and ")
}

fn harm_in_words(harm: &Harm) -> String {
    let save = harm.save.map(|(ability, dc)| format!("DC {dc} {} save or ", ability.name()));
    save.unwrap_or_default() + &outcomes_in_words(&harm.outcomes)
}

/// A weapon's property, to be added to a list.
fn property_in_words(property: &Property) -> String {
    match property {
        Property::Sole => ", takes the whole action".into(),
        Property::TwoHanded => ", two-handed".into(),
        Property::LeftHand => ", in the left hand".into(),
        other => format!(", {other:?}").to_lowercase(),
    }
}

/// An attack, in a line.
pub fn attack_in_words(attack: &AttackDef) -> String {
    let reach = attack
        .range
        .map_or(format!("reach {}", attack.reach), |(near, far)| format!("range {}/{far}", near.0));
    let mut words = format!("{:+} to hit, {reach}, {} {}", attack.to_hit, attack.damage, attack.kind);
    words.extend(attack.plus.iter().map(|(dice, kind)| format!(" and {dice} {kind}")));
    let shown = attack
        .properties
        .iter()
        .filter(|it| !matches!(it, Property::Natural | Property::Paired | Property::Unlisted));
    words.extend(shown.map(property_in_words));
    words.extend(attack.barred.iter().map(|why| format!("; unusable: {why}")));
    words.extend(attack.rider.iter().map(|harm| format!("; then {}", harm_in_words(harm))));
    words.extend(
        attack.charge.iter().map(|(run, harm)| format!("; after a {run} run, {}", harm_in_words(harm))),
    );
    words
}

/// What a power takes, in a line.
pub fn price_in_words(power: &PowerDef) -> String {
    let cost = match power.cost {
        Cost::Action => power.casting_minutes.map_or("Action".into(), |it| clock::span(Seconds::minutes(it))),
        Cost::BonusAction => "Bonus action".into(),
        Cost::Reaction => "Reaction".into(),
        Cost::Free => "No action".into(),
        Cost::Legendary(1) => "Legendary action".into(),
        Cost::Legendary(count) => format!("{count} legendary actions"),
    };
    let level = power.spell.map(|level| if level == 0 { "cantrip".into() } else { format!("level {level}") });
    let uses = power.uses.map(|(count, rest)| format!("{count} per {rest:?} rest").to_lowercase());
    let recharge = power.recharge.map(|face| format!("recharges on {face} or more"));
    let range = (power.range > Feet::ZERO).then(|| power.range.to_string());
    let (dc, concentration) =
        (power.dc.map(|dc| format!("DC {dc}")), power.concentration.then(|| "concentration".into()));
    let costs =
        (!power.costs.is_empty()).then(|| english::each_of("Price", &power.costs).replace(['“', '”'], ""));
    let material = power.material.map(|(gold, is_used_up)| {
        format!("a component of {gold}{}", if is_used_up { " each time" } else { "" })
    });
    let (ritual, story) = (
        power.ritual.then(|| "ritual".into()),
        power.story.then(|| "story only: it needs a DM to rule on it".into()),
    );
    [Some(cost), level, costs, uses, recharge, range, dc, concentration, ritual, material, story]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(", ")
}

/// What an item does as a weapon, as armour or as a shield, a line for each.
pub fn item_in_words(def: &ItemDef) -> Vec<String> {
    let weapon = def.weapon.as_ref().map(|it| {
        let range = it.range.or(it.thrown).map(|(near, far)| format!(", range {}/{far}", near.0));
        let properties: String = it.properties.iter().map(property_in_words).collect();
        let class = if it.martial { "Martial" } else { "Simple" };
        format!("{class} weapon: {} {}{}{properties}.", it.damage, it.kind, range.unwrap_or_default())
    });
    let armour = def.armour.as_ref().map(|it| {
        let dexterity = match it.weight {
            Armour::Heavy => "",
            Armour::Medium => " + Dexterity, up to 2",
            Armour::Light | Armour::Unarmoured => " + Dexterity",
        };
        let strength =
            if it.strength > 0 { format!(" Needs Strength {}.", it.strength) } else { String::new() };
        format!("{:?} armour: class {}{dexterity}.{strength}", it.weight, it.ac)
    });
    let piece = def.piece.as_ref().map(|it| {
        format!(
            "A {} piece, which takes the rule of piecemeal armour.",
            format!("{:?}", it.weight).to_lowercase()
        )
    });
    let shield = def.shield.map(|more| format!("+{more} armour class."));
    [weapon, armour, piece, shield].into_iter().flatten().collect()
}
