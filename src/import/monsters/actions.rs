//! Converts a monster's attacks, other actions, legendary actions and reactions.

use serde_json::Value;

use super::entry::{Entry, Feature};
use super::{ConditionDef, MonsterConversion, Played, prose};
use crate::content::{
    Aim, AttackDef, ConditionId, Cost, DamageKind, Dice, Duration, Effect, ItemId, Outcome, PowerDef,
    PowerId, Property, Resolve, Rest, Rolls, Routine, Targets, Trigger, same_name,
};
use crate::grid::Feet;

/// Returns the dice and damage type of an entry of `damage`, or of its first option if it is a choice.
fn damage(entry: &Value) -> Option<(Dice, DamageKind)> {
    let entry = entry["from"]["options"].get(0).unwrap_or(entry);
    let kind = prose::first_named(entry["damage_type"]["name"].as_str()?, &DamageKind::ALL)?;
    Some((entry["damage_dice"].as_str()?.parse().ok()?, kind))
}

impl MonsterConversion<'_> {
    pub(super) fn actions(&mut self, entry: &Entry) {
        let (multiattacks, actions): (Vec<_>, Vec<_>) =
            entry.actions.iter().partition(|it| same_name(it.title(), "multiattack"));
        for action in actions {
            let played = match action.attack_bonus {
                Some(to_hit) => self.attack(action, to_hit),
                None if action.options.is_null() => {
                    self.power(action, action.power()).map_or(Played::Not, |it| it.1)
                }
                None => self.choice(action),
            };
            self.note(&action.name, &action.desc, played);
        }
        for action in multiattacks {
            let played = self.multiattack(action);
            self.note(&action.name, &action.desc, played);
        }
        for action in &entry.legendary_actions {
            let played = self.legendary(action);
            self.def.legendary = if played == Played::Not { self.def.legendary } else { 3 };
            self.note(&action.name, &action.desc, played);
        }
        for action in &entry.reactions {
            let played = self.parry(action).unwrap_or(Played::Not);
            self.note(&action.name, &action.desc, played);
        }
    }

    fn attack(&mut self, action: &Feature, to_hit: i8) -> Played {
        let text = prose::plain(&action.desc);
        let (head, hit) = text.split_once("hit:").unwrap_or((&text, ""));
        let (blow, reading) = (hit.split('.').next().unwrap_or_default(), prose::harm(hit));
        let blow = blow.split("saving throw").next().unwrap_or_default();
        let mut damages = action.damage.iter().filter(|it| it["dc"].is_null()).filter_map(damage);
        let first = damages
            .next()
            .filter(|_| hit.is_empty() || blow.contains("damage"))
            .or_else(|| prose::damages(blow).into_iter().next());
        let Some((dice, kind)) =
            first.or(reading.harm.as_ref().map(|_| (Dice::flat(0), DamageKind::Bludgeoning)))
        else {
            return Played::Not;
        };
        let listed: Vec<_> = damages.filter(|_| hit.is_empty() || blow.contains("plus")).collect();
        let written = blow.split_once("plus").map(|it| prose::damages(it.1)).unwrap_or_default();
        let is_made = self.content.items.contains_key(&ItemId::from(action.title().to_string()));
        let attack = AttackDef {
            name: action.title().to_lowercase(),
            to_hit,
            damage: dice,
            kind,
            reach: prose::after(head, "reach ")
                .map_or(Feet::SQUARE, prose::feet)
                .max(if head.contains("swarm's space") { Feet::ZERO } else { Feet::SQUARE }),
            properties: if head.contains("spell attack") {
                Some(Property::Magical)
            } else {
                (!is_made).then_some(Property::Natural)
            }
            .into_iter()
            .collect(),
            plus: if listed.is_empty() { written } else { listed },
            rider: reading.harm,
            ..AttackDef::default()
        };
        let range = prose::after(head, "range ")
            .map(|near| [near, prose::after(head, "/").unwrap_or(near)].map(prose::feet).into());
        match range {
            Some(_) if head.contains("melee") => {
                let thrown = AttackDef {
                    name: format!("thrown {}", attack.name),
                    range,
                    properties: [Property::Thrown].into_iter().collect(),
                    ..attack.clone()
                };
                self.def.attacks.extend([attack, thrown]);
            }
            _ => self.def.attacks.push(AttackDef { range, ..attack }),
        }
        let has_a_catch = blow.contains(") damage")
            || blow.contains(" if ")
                && !blow.contains("two hands")
                && !blow.contains("half of its hit points");
        Played::wholly_if(
            reading.is_whole && !has_a_catch && action.usage.is_none() && !action.name.contains('('),
        )
    }

    /// Converts an action that calls for a saving throw into a power.
    fn power(&mut self, action: &Feature, power: PowerDef) -> Option<(PowerId, Played)> {
        let text = prose::plain(&action.desc);
        let reading = prose::harm(&text);
        let ((aim, range), harm) = (prose::aim(text.split("saving throw").next()?)?, reading.harm?);
        let (ability, dc) = harm.save?;
        // A dragon uses Frightful Presence as part of its Multiattack, and no creature is frightened by it
        // twice.
        let is_free = same_name(action.title(), "frightful presence");
        let id = self.learn(PowerDef {
            aim,
            range,
            dc: Some(dc),
            cost: if is_free { Cost::Free } else { power.cost },
            uses: power.uses.or(is_free.then_some((1, Rest::Short))),
            targets: if text.contains("choice") || aim == Aim::Creatures(1) {
                Targets::Enemies
            } else {
                Targets::Anyone
            },
            resolve: if harm.half { Resolve::SaveForHalf(ability) } else { Resolve::Save(ability) },
            outcomes: harm.outcomes,
            magical: harm.magical,
            sight: Some(text.contains("can see") && !text.contains("that can see")),
            ..power
        });
        Some((id, Played::wholly_if(reading.is_whole || is_free)))
    }

    /// Converts a choice of actions that share their uses, each on a line that starts with its name.
    fn choice(&mut self, action: &Feature) -> Played {
        let mut first = None;
        for (name, desc) in action.desc.lines().skip(1).filter_map(|it| it.split_once(". ")).take(10) {
            let own = Feature {
                name: name.into(),
                desc: desc.into(),
                usage: action.usage.clone().filter(|_| first.is_none()),
                ..Feature::default()
            };
            let learnt = self.power(&own, PowerDef { shares: first.clone(), ..own.power() });
            self.note(name, desc, learnt.as_ref().map_or(Played::Not, |it| it.1));
            first = first.or(learnt.map(|it| it.0));
        }
        if first.is_some() { Played::Wholly } else { Played::Not }
    }

    fn multiattack(&mut self, action: &Feature) -> Played {
        let options = action.action_options["from"]["options"].as_array().into_iter().flatten();
        let routines = options
            .map(|it| it["items"].as_array().map_or(std::slice::from_ref(it), Vec::as_slice))
            .chain([&action.actions[..]]);
        let (mut is_whole, mut most, mut ways) = (true, 0, Vec::new());
        for routine in routines {
            let (mut total, mut of) = (0_u8, Vec::new());
            for part in routine {
                let name =
                    part["action_name"].as_str().unwrap_or_default().split('(').next().unwrap_or_default();
                let count = part["count"].to_string().trim_matches('"').parse::<u8>().ok();
                let attacks: Vec<_> =
                    self.def.attacks.iter_mut().filter(|it| same_name(it.weapon(), name)).collect();
                is_whole &= count.is_some() && (!attacks.is_empty() || same_name(name, "frightful presence"));
                let count = if attacks.is_empty() { 0 } else { count.unwrap_or(2) };
                let names: Vec<&str> = attacks.iter().map(|it| it.name.as_str()).collect();
                of.extend(std::iter::repeat_n(names.join("|"), count.min(9).into()));
                attacks.into_iter().for_each(|it| it.most = it.most.max(Some(count)));
                total = total.saturating_add(count);
            }
            most = most.max(total);
            ways.extend((!of.is_empty()).then_some(Routine { of, ..Default::default() }));
        }
        if most < 2 {
            self.def.attacks.iter_mut().for_each(|it| it.most = None);
            return Played::Not;
        }
        self.def.multiattack = most;
        // A Multiattack with only one routine is fully described by each attack's `most`.
        if ways.len() > 1 && ways.iter().all(|it| it.of.len() <= 8) {
            self.def.routines = ways;
        }
        self.def
            .attacks
            .iter_mut()
            .filter(|it| it.most.is_none())
            .for_each(|it| it.properties.push(Property::Loading));
        Played::wholly_if(is_whole)
    }

    fn legendary(&mut self, action: &Feature) -> Played {
        let cost = Cost::Legendary(
            prose::after(&action.name.to_lowercase(), "costs ").map_or(1, |it| it.min(3) as u8),
        );
        let (text, power) = (prose::plain(&action.desc), PowerDef { cost, ..action.power() });
        let detect = self
            .content
            .powers
            .get(&PowerId::of("legendary-detect"))
            .filter(|_| text.ends_with("makes a wisdom (perception) check."));
        if let Some(model) = detect {
            self.learn(PowerDef { cost, ..PowerDef::clone(model) });
            return Played::Wholly;
        }
        if let Some((_, played)) = self.power(action, power.clone()) {
            return played;
        }
        let Some(attack) =
            self.def.attacks.iter().find(|it| text.contains(" makes ") && text.contains(&it.name))
        else {
            return Played::Not;
        };
        let (range, outcomes) =
            (attack.range.map_or(attack.reach, |it| it.0), vec![Outcome::Strike(attack.name.clone())]);
        self.learn(PowerDef { range, aim: Aim::Creatures(1), outcomes, ..power });
        Played::wholly_if(!text.contains(" or ") && !text.contains(" and "))
    }

    fn parry(&mut self, action: &Feature) -> Option<Played> {
        let text = prose::plain(&action.desc);
        let bonus =
            prose::after(&text, "adds ").filter(|_| text.contains("to its ac against one melee attack"))?;
        let id: ConditionId = super::unused(&format!("{} parrying", self.def.id), |id| {
            self.conditions.iter().any(|it| it.id == *id)
        });
        let model = self.content.conditions.get(&ConditionId::of("parrying-2"))?;
        self.conditions.push(ConditionDef {
            id: id.clone(),
            text: format!("+{bonus} armour class against one attack."),
            effects: vec![
                Effect::ArmourClass(bonus.try_into().ok()?),
                Effect::SpentBy(Rolls::AttacksAgainst),
            ],
            ..ConditionDef::clone(model)
        });
        let outcomes = vec![Outcome::Apply(id, Duration::UsersNextTurn)];
        self.learn(PowerDef {
            cost: Cost::Reaction,
            trigger: Some(Trigger::MeleeHit),
            targets: Targets::Allies,
            outcomes,
            ..action.power()
        });
        Some(Played::Wholly)
    }
}
