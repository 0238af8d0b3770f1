//! The name of the icon for each item, attack and power. A screen has a picture for each name.

use crate::content::{
    AttackDef, Content, DamageKind, ItemDef, Outcome, PowerDef, Property, Tag, ZoneMaterial,
};

pub(super) fn of_item(item: &ItemDef) -> Tag {
    item.icon.clone().unwrap_or(Tag::of(match &item.weapon {
        _ if item.shield.is_some() => "shield",
        _ if item.armour.is_some() || item.piece.is_some() => "armour",
        Some(it) if it.range.is_some() => "crosshair",
        Some(it) if it.kind == DamageKind::Bludgeoning => "hammer",
        Some(_) => "sword",
        None => "backpack",
    }))
}

pub(super) fn of_attack(attack: &AttackDef) -> Tag {
    Tag::of(match attack.kind {
        _ if attack.range.is_some() => "crosshair",
        _ if attack.is(Property::Natural) => "fist",
        DamageKind::Bludgeoning => "hammer",
        _ => "sword",
    })
}

/// Returns the names of the pictures that might show an attack: its own, and then each word of it, for such as a flaming longsword.
pub(super) fn pictures_of_attack(attack: &AttackDef) -> Vec<Tag> {
    let name = attack.name.trim_start_matches("thrown ");
    [name.to_string().into()].into_iter().chain(name.split(' ').map(|it| it.to_string().into())).collect()
}

/// A power's icon goes by the first thing that the power does.
pub(super) fn of_power(content: &Content, power: &PowerDef) -> Tag {
    Tag::of(match power.outcomes.first() {
        Some(Outcome::Damage(_, DamageKind::Fire)) => "fire",
        Some(Outcome::Damage(_, DamageKind::Cold)) => "snowflake",
        Some(Outcome::Damage(_, DamageKind::Radiant)) => "sun",
        Some(Outcome::Damage(_, DamageKind::Thunder | DamageKind::Lightning)) => "storm",
        Some(Outcome::Damage(_, DamageKind::Acid | DamageKind::Poison)) => "drop",
        Some(Outcome::Damage(_, DamageKind::Necrotic)) => "skull",
        Some(Outcome::Damage(..)) => "star",
        Some(Outcome::Strike(_)) => "sword",
        Some(Outcome::Summon(_)) => "paw",
        Some(Outcome::Bolster(_)) => "shield",
        Some(Outcome::Dispel) => "prohibit",
        Some(Outcome::Heal(_) | Outcome::HealWithAbility(_) | Outcome::ShareHealing(_)) => "heart",
        Some(Outcome::Cure(_) | Outcome::Stabilise | Outcome::Revive(_) | Outcome::Restore) => "first-aid",
        Some(Outcome::ExtraAction) => "lightning",
        Some(Outcome::Teleport | Outcome::Push(_)) => "wind",
        Some(Outcome::Apply(id, _) | Outcome::Hold(id, _)) => {
            return content.conditions.get(id).and_then(|it| it.icon.clone()).unwrap_or(Tag::of("sparkle"));
        }
        Some(_) => "sparkle",
        None => match power.zone.as_ref().map(|zone| zone.of) {
            Some(ZoneMaterial::Stone) => "wall",
            Some(ZoneMaterial::Light) => "sun",
            Some(ZoneMaterial::Darkness) => "moon",
            Some(ZoneMaterial::Fog) => "cloud",
            _ => "sparkle",
        },
    })
}
