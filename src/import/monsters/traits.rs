//! Converts a monster's defences, movement modes, special traits and spells.

use std::sync::LazyLock;

use super::entry::{Entry, Feature, Proficiency, Spellcasting};
use super::{MonsterConversion, Played, length, prose};
use crate::content::{
    Ability, Basic, ConditionId, DamageKind, Effect, Is, PowerDef, PowerId, Property, Rolls, Skill, Tag,
    When, embedded, same_name,
};
use crate::grid::Feet;

/// The traits that have no figures of their own: a name, words that the usual text has, and the effects.
static PLAIN_TRAITS: LazyLock<Vec<(String, String, Vec<Effect>)>> =
    LazyLock::new(|| embedded::asset("import", "traits").and_then(|it| it.parse().ok()).unwrap_or_default());

/// Returns the effects of a common trait, and whether they implement all of it.
fn known(name: &str, text: &str) -> Option<(Vec<Effect>, bool)> {
    let resilient =
        |ids: &[&'static str]| ids.iter().map(|it| Effect::Resilient(ConditionId::of(it))).collect();
    let damage = prose::damages(text).into_iter().next();
    let extra = |when| Some((vec![Effect::ExtraDamage(damage.clone()?.0, when)], true));
    if let Some((.., effects)) =
        PLAIN_TRAITS.iter().find(|it| it.0 == name.replace('’', "'") && text.contains(&it.1))
    {
        return Some((effects.clone(), true));
    }
    Some(match name {
        "standing leap" | "running leap" => {
            (vec![Effect::LongJump(prose::feet(prose::after(text, "up to ")?), name == "running leap")], true)
        }
        "magic resistance" => (vec![Effect::MagicResistance], true),
        "magic weapons" | "angelic weapons" | "hellish weapons" => (vec![Effect::MagicWeapons], true),
        "pack tactics" => (vec![Effect::PackTactics], true),
        "spider climb" => (vec![Effect::Climbs], true),
        "flyby" | "agile" => (vec![Effect::Elusive], true),
        "evasion" => (vec![Effect::Evasion], true),
        "undead fortitude" => (vec![Effect::Undying], true),
        "aggressive" => (vec![Effect::AsBonusAction(Basic::Dash), Effect::Charges], true),
        "nimble escape" => ([Basic::Disengage, Basic::Hide].map(Effect::AsBonusAction).into(), true),
        "cunning action" => {
            ([Basic::Dash, Basic::Disengage, Basic::Hide].map(Effect::AsBonusAction).into(), true)
        }
        "shadow stealth" => (vec![Effect::AsBonusAction(Basic::Hide)], false),
        "brave" => (resilient(&["frightened"]), true),

        "dark devotion" => (resilient(&["charmed", "frightened"]), true),
        "swarm" => {
            let formless =
                [Effect::Diffuse, Effect::SharesSpaces, Effect::ImmuneTo(ConditionId::of("squeezing"))];
            (
                formless
                    .into_iter()
                    .chain([Effect::Dwindles, Effect::NoHealing, Effect::NoTemporaryHitPoints])
                    .collect(),
                true,
            )
        }
        "air form" | "water form" => (
            vec![Effect::Diffuse, Effect::EntersSpaces, Effect::ImmuneTo(ConditionId::of("squeezing"))],
            true,
        ),
        "amorphous" => (vec![Effect::ImmuneTo(ConditionId::of("squeezing"))], true),
        "sunlight sensitivity" | "sunlight weakness" => {
            let rolls = if text.contains("saving throws") {
                &[Rolls::Attacks, Rolls::Checks, Rolls::Saves][..]
            } else {
                &[Rolls::Attacks, Rolls::Sight]
            };
            let in_the_sun = |&it: &Rolls| {
                Effect::OnRoll(Is::User(Is::InSunlight.into()), Effect::Disadvantage(it).into())
            };
            (rolls.iter().map(in_the_sun).collect(), true)
        }
        "brute" | "heated weapons" if text.contains("included in the attack") => {
            (vec![Effect::Tag(Tag::of("included"))], true)
        }
        "sneak attack" => return extra(When::Sneaking),
        "martial advantage" => return extra(When::AllyBeside),
        "surprise attack" => (vec![Effect::DamageAgainst(Is::CaughtOut, damage?.0)], true),
        "heated body" | "corrosive form" | "fire form" => {
            (vec![damage.map(|(dice, kind)| Effect::Thorns(dice, kind))?], name == "heated body")
        }
        "illumination" => (vec![Effect::Light(prose::feet(prose::number(text)?))], true),
        "regeneration" => {
            let stoppers = DamageKind::ALL.into_iter().filter(|it| text.contains(&it.to_string())).collect();
            let regains = Effect::Regenerates(prose::after(text, "regains ")?.try_into().ok()?, stoppers);
            let from_zero = text.contains("dies only").then_some(Effect::RegeneratesFromZero);
            ([regains].into_iter().chain(from_zero).collect(), !text.contains("sunlight"))
        }
        _ if name.starts_with("keen ") => {
            let senses = [
                (text.contains("sight"), Rolls::Sight),
                (text.contains("hearing") || text.contains("smell"), Rolls::Hearing),
            ]
            .into_iter()
            .filter(|it| it.0);
            let effects: Vec<Effect> = senses.map(|it| Effect::Advantage(it.1)).collect();
            (Some(effects).filter(|it| !it.is_empty())?, true)
        }
        _ if text.contains("starts its turn within") && !text.contains("eyes") => {
            let reading = prose::harm(text);
            (
                vec![Effect::Aura(prose::feet(prose::after(text, "within ")?), reading.harm?.into())],
                reading.is_whole,
            )
        }
        _ => return None,
    })
}

impl MonsterConversion<'_> {
    /// Gives the proficiencies that come nearest to the printed saving throws and skills, and a bonus for any difference.
    pub(super) fn bonuses(&mut self, entry: &Entry) {
        let (proficient, mut effects) = (self.def.proficiency(), Vec::new());
        for Proficiency { value, proficiency } in entry.proficiencies.iter().take(super::MOST_FEATURES) {
            let (what, which) = proficiency.name.split_once(':').unwrap_or_default();
            let is_save = what.eq_ignore_ascii_case("saving throw");
            let above = |ability| value.clamp(&-99, &99) - self.def.abilities.modifier(ability);
            let (rolls, left) =
                if let Some(ability) = prose::first_named(which, &Ability::ALL).filter(|_| is_save) {
                    let (above, times) = (above(ability), (above(ability) / proficient).clamp(0, 1));
                    self.def.saves.extend((times > 0).then_some(ability));
                    (Rolls::Save(ability), above - times * proficient)
                } else if let Some(skill) = prose::first_named(which, &Skill::ALL) {
                    let (above, times) =
                        (above(skill.ability()), (above(skill.ability()) / proficient).clamp(0, 2));
                    self.def.skills.extend([skill].repeat(times as usize));
                    (Rolls::Skill(skill), above - times * proficient)
                } else {
                    continue;
                };
            effects.extend((left != 0).then_some(Effect::Bonus(rolls, left as i8)));
        }
        if !effects.is_empty() {
            self.grant(
                "Printed bonuses",
                "Some saving throws or skills differ from what proficiency gives.",
                effects,
            );
        }
    }

    pub(super) fn body(&mut self, entry: &Entry) {
        self.defences("Resistance", &entry.damage_resistances, Effect::Resists, Some(Effect::ResistsMundane));
        self.defences("Immunity", &entry.damage_immunities, Effect::Immune, Some(Effect::ImmuneToMundane));
        self.defences("Vulnerability", &entry.damage_vulnerabilities, Effect::Vulnerable, None);
        let id = |name: &str| ConditionId::from(name.to_lowercase().replace("exhaustion", "exhaustion-1"));
        let (known, unknown): (Vec<&str>, Vec<&str>) = entry
            .condition_immunities
            .iter()
            .map(|it| it.name.as_str())
            .partition(|it| self.content.conditions.contains_key(&id(it)));
        if !known.is_empty() {
            self.grant(
                "Condition immunities",
                &known.join(", "),
                known.iter().map(|it| Effect::ImmuneTo(id(it))).collect(),
            );
        }
        unknown.into_iter().for_each(|it| self.note(&format!("Immunity to {it}"), "", Played::Not));

        for (name, has, effect) in [
            (
                "Climber",
                entry.speed.contains_key("climb"),
                Effect::ClimbSpeed(length(entry.speed.get("climb"))),
            ),
            ("Hover", entry.speed.get("hover").is_some_and(|it| it != false), Effect::Hovers),
            (
                "Blind beyond its blindsight",
                entry.senses.get("blindsight").is_some_and(|it| it.to_string().contains("blind beyond")),
                Effect::Blind,
            ),
            (
                "Truesight",
                entry.senses.contains_key("truesight"),
                Effect::Truesight(length(entry.senses.get("truesight"))),
            ),
            (
                "Tremorsense",
                entry.senses.contains_key("tremorsense"),
                Effect::Tremorsense(length(entry.senses.get("tremorsense"))),
            ),
            ("Swimmer", entry.speed.contains_key("swim"), Effect::SwimSpeed(length(entry.speed.get("swim")))),
        ] {
            has.then(|| self.grant(name, "", vec![effect]));
        }
        let burrows = length(entry.speed.get("burrow"));
        if burrows > Feet::ZERO {
            self.grant(
                "Burrower",
                "",
                vec![Effect::BurrowSpeed(burrows), Effect::Grants(PowerId::of("tunnel"))],
            );
        }
    }

    fn defences(
        &mut self,
        name: &str,
        list: &[String],
        against: fn(DamageKind) -> Effect,
        mundane: Option<Effect>,
    ) {
        let (mut words, mut effects) = (Vec::new(), Vec::new());
        for text in list {
            let plain = DamageKind::ALL.into_iter().find(|it| same_name(&it.to_string(), text)).map(against);
            let effect = plain.or(mundane.clone().filter(|_| text.to_lowercase().contains("nonmagical")));
            let played = effect.as_ref().map_or(Played::Not, |_| Played::wholly_if(!text.contains('(')));
            let metals = [("silvered", Property::Silvered), ("adamantine", Property::Adamantine)];
            effects.extend(
                metals
                    .into_iter()
                    .filter(|it| effect.is_some() && text.contains(it.0))
                    .map(|it| Effect::HurtBy(it.1)),
            );
            self.note(&format!("{name} to {text}"), "", played);
            words.extend(effect.is_some().then_some(text.as_str()));
            effects.extend(effect);
        }
        if !effects.is_empty() {
            self.grant(name, &words.join("; "), effects);
        }
    }

    pub(super) fn special(&mut self, feature: &Feature) {
        let (name, text) = (feature.title().to_lowercase(), prose::plain(&feature.desc));
        let resistance = self
            .content
            .powers
            .get(&PowerId::of("legendary-resistance"))
            .filter(|_| name == "legendary resistance");
        let played = if let Some(casting) = &feature.spellcasting {
            self.spells(feature, casting)
        } else if let Some(model) = resistance {
            self.learn(PowerDef { uses: feature.power().uses.or(model.uses), ..PowerDef::clone(model) });
            Played::Wholly
        } else if let Some((effects, is_whole)) = known(&name, &text) {
            self.grant(feature.title(), if is_whole { &feature.desc } else { "" }, effects);
            Played::wholly_if(is_whole)
        } else {
            self.charge(&text).unwrap_or(Played::Not)
        };
        self.note(&feature.name, &feature.desc, played);
    }

    /// Converts a trait such as Charge or Pounce, which adds damage to an attack or knocks the target prone.
    fn charge(&mut self, text: &str) -> Option<Played> {
        let run = prose::feet(prose::after(text, "moves at least ")?);
        let (blow, reading) = (text.split("saving throw").next()?, prose::harm(text));
        let attack = self.def.attacks.iter_mut().find(|it| blow.contains(it.name.trim_end_matches('s')))?;
        attack.charge_dice = prose::damages(blow).into_iter().next().map(|it| it.0);
        let harm = reading.harm.unwrap_or_default();
        attack.charge = (attack.charge_dice.is_some() || !harm.outcomes.is_empty()).then_some((run, harm));
        attack.charge.as_ref().map(|_| Played::wholly_if(reading.is_whole))
    }

    fn spells(&mut self, feature: &Feature, casting: &Spellcasting) -> Played {
        self.def.casting =
            prose::first_named(&casting.ability.name, &Ability::ALL).unwrap_or(self.def.casting);
        if let Some(&highest) = casting.slots.keys().next_back() {
            self.def.slots =
                (1..=highest.min(9)).map(|level| casting.slots.get(&level).copied().unwrap_or(0)).collect();
        }
        let mut missing = Vec::new();
        for spell in casting.spells.iter().take(super::MOST_FEATURES) {
            let id = PowerId::from(spell.name.split('/').next().unwrap_or_default().to_string());
            match (self.content.powers.get(&id).filter(|it| it.spell.is_some()), &spell.usage) {
                (None, _) => missing.push(spell.name.as_str()),
                // A spell that needs no slot becomes a power of the monster's own.
                (Some(def), Some(usage)) if def.spell != Some(0) => {
                    self.learn(usage.limiting(PowerDef {
                        innate: true,
                        dc: casting.dc,
                        ..PowerDef::clone(def)
                    }));
                }
                _ if self.def.powers.contains(&id) => {}
                _ => self.def.powers.push(id),
            }
        }
        if missing.len() == casting.spells.len() {
            return Played::Not;
        }
        let level = casting.level.map_or(Effect::Tag(Tag::of("included")), Effect::CasterLevel);
        self.grant(feature.title(), &feature.desc, vec![level]);
        missing
            .into_iter()
            .for_each(|name| self.note(name, "A spell that the game does not have.", Played::Not));
        Played::Wholly
    }
}
