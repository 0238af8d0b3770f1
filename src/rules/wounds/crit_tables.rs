//! A critical hit that is confirmed by a second 20 brings a setback, by its type of damage.

use bevy::prelude::{InMut, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{
    Ability, Cure, DamageKind, Dice, Effect, Frame, InjuryDef, Outcome, RuleId, Table, Tag,
};
use crate::engine::combat::{damage, injuries, tables};
use crate::engine::dice::{RollPurpose, throw};
use crate::engine::events::{DamageStep, WriteJournal, message};
use crate::engine::hooks::{BeforeDamage, RuleTriggered};
use crate::engine::plans::D20Test;
use crate::engine::questions::ChoiceOption;
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Applies, Rule, RuleBuilder, RuleSource, RuleTopic, only_if, setting};
use crate::engine::state::{Priority, WorldExt};

pub static RULE: Rule = Rule {
    id: RuleId::of("crit-tables"),
    name: "Critical hit tables",
    topic: RuleTopic::Wounds,
    sets: &[RuleSource::ForgottenLands],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "A critical hit that is confirmed by {confirms_on} or more on a second d20 brings a setback, by its type of damage.",
    clauses: &[
        "After a critical hit that damages a living creature with anatomy, roll another d20. A roll of {confirms_on} or more brings a setback from the table of the damage type.",
        "Force and poison have no table. With mixed damage the DM picks the table.",
        "Two natural 1s on a save against damage {on_saves?do the same|do so only under a setting}.",
        "A side is left on an odd roll and right on an even one. The DM may narrow the part.",
        "A setback lasts until cured. A fading -5 shrinks by 1 with each short rest.",
        "Medicine cures some: each check takes an hour, five a day at most, with disadvantage on oneself. Healing then takes 1d4 days.",
    ],
    rulings: &[
        "Lesser Restoration cures deafness, and Greater Restoration whatever Lesser does.",
        "The table is rolled again where the creature lacks the part. Constructs and the undead are not living.",
        "The hours of Medicine are those of a rest, and a long rest shrinks a fading penalty as a short one does.",
        "A weapon is in the right hand and a shield in the left. Spell attacks take the right; Athletics, Medicine, Sleight of Hand and thieves' tools take both.",
        "A creature whose eyes are both lost or blind is blinded.",
        "Any rest is slow warming for frostbite, if it begins within the hour.",
    ],
    settings: settings::<Settings>,
    fields: &[
        setting!(confirms_on, "This or more on the second d20 brings a setback"),
        setting!(on_saves, "So do two natural 1s on a save against damage"),
        setting!(bleed_out_dc, "The save against bleeding out, and the checks and death saves after it"),
        setting!(bleed_out, "What one who makes that save loses each turn, and the magic that stops it"),
        setting!(piercing, "The table for piercing damage"),
        setting!(bludgeoning, "The table for bludgeoning damage"),
        setting!(slashing, "The table for slashing damage"),
        setting!(fire, "The table for fire damage"),
        setting!(lightning, "The table for lightning damage"),
        setting!(psychic, "The table for psychic damage"),
        setting!(cold, "The table for cold damage"),
        setting!(thunder, "The table for thunder damage"),
        setting!(radiant, "The table for radiant damage"),
        setting!(acid, "The table for acid damage"),
        setting!(necrotic, "The table for necrotic damage"),
    ],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    confirms_on: u8,
    on_saves: bool,
    bleed_out_dc: u8,
    bleed_out: u8,
    piercing: Table,
    bludgeoning: Table,
    slashing: Table,
    fire: Table,
    lightning: Table,
    psychic: Table,
    cold: Table,
    thunder: Table,
    radiant: Table,
    acid: Table,
    necrotic: Table,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            confirms_on: 20,
            on_saves: false,
            bleed_out_dc: 15,
            bleed_out: 10,
            piercing: Table::of("crit-piercing"),
            bludgeoning: Table::of("crit-bludgeoning"),
            slashing: Table::of("crit-slashing"),
            fire: Table::of("crit-fire"),
            lightning: Table::of("crit-fire"),
            psychic: Table::of("crit-psychic"),
            cold: Table::of("crit-cold"),
            thunder: Table::of("crit-thunder"),
            radiant: Table::of("crit-radiant"),
            acid: Table::of("crit-acid"),
            necrotic: Table::of("crit-necrotic"),
        }
    }
}

/// The rule trigger that makes a creature bleed out.
pub const BLEED_OUT: Tag = Tag::of("bleed-out");

/// The outcome in a table row that maximises the hit's damage of the table's type.
const MAXIMISE: Tag = Tag::of("maximise");

impl Settings {
    fn table(&self, kind: DamageKind) -> Option<&Table> {
        Some(match kind {
            DamageKind::Piercing => &self.piercing,
            DamageKind::Bludgeoning => &self.bludgeoning,
            DamageKind::Slashing => &self.slashing,
            DamageKind::Fire => &self.fire,
            DamageKind::Lightning => &self.lightning,
            DamageKind::Psychic => &self.psychic,
            DamageKind::Cold => &self.cold,
            DamageKind::Thunder => &self.thunder,
            DamageKind::Radiant => &self.radiant,
            DamageKind::Acid => &self.acid,
            DamageKind::Necrotic => &self.necrotic,
            DamageKind::Force | DamageKind::Poison => return None,
        })
    }
}

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>().add_system(Priority::Normal, confirm).add_system(Priority::Normal, bleed_out);
}

fn confirm(InMut(BeforeDamage { blow, sequels }): InMut<BeforeDamage>, world: &mut World) -> Applies {
    only_if(blow.critical || blow.botched, "the hit is critical, or the save a natural 1")?;
    let (who, victim, settings) = (blow.target, world.creature(blow.target), world.resource::<Settings>());
    let wounds = damage::after_defences(victim, &blow.wounds);
    let kinds: Vec<_> = wounds
        .iter()
        .filter(|it| it.amount > 0 && settings.table(it.kind).is_some())
        .map(|it| it.kind)
        .collect();
    let has_anatomy =
        victim.sheet.is_living() && victim.sheet.frame() != Frame::Shapeless && !victim.is_dead();
    only_if(blow.critical || settings.on_saves, "the hit is critical")?;
    only_if(!kinds.is_empty(), "the target takes damage of a type that has a table")?;
    only_if(has_anatomy, "the target is a living creature with a shape")?;
    let needs = i32::from(settings.confirms_on);
    let prompt = message!("which-table", "Which table is rolled for {who}?").about(who);
    let roller = if blow.critical { blow.from.map(|it| it.0) } else { Some(who) };
    let face = throw::roll_and_record(
        world,
        Some(&RULE),
        roller,
        RollPurpose::Confirm,
        &Dice::new(1, 20),
        "rolling a second d20",
    );
    only_if(if blow.critical { face >= needs } else { face <= 1 }, "a second d20 confirms it")?;
    let kind = kinds[throw::dm_picks(
        world,
        &RULE,
        prompt,
        ChoiceOption::numbered(kinds.iter().map(|it| format!("{it:?}"))),
    )];
    let table = world.resource::<Settings>().table(kind).cloned().unwrap_or_default();
    let row = tables::roll_fitting_row(world, &RULE, who, "setback", &table)
        .ok_or("a row of the table fits the target")?;
    let is_maximised = row.then.contains(&Outcome::Rule(MAXIMISE));
    for wound in blow.wounds.iter_mut().filter(|it| is_maximised && it.kind == kind) {
        wound.amount = wound.amount.max(wound.most);
        wound.working.0.push(DamageStep::Changed(RULE.reason("maximised")));
    }
    sequels.push((&RULE, row));
    Ok(())
}

fn bleed_out(InMut(&mut RuleTriggered { ref what, who, .. }): InMut<RuleTriggered>, world: &mut World) {
    if *what != BLEED_OUT || !world.creature(who).sheet.has_blood() {
        return;
    }
    let &Settings { bleed_out_dc: dc, bleed_out: loss, .. } = world.resource();
    let mut test = D20Test::save(world.creature(who), Ability::Con).against(dc);
    test.is_serious = true;
    if !test.roll(world).success {
        world.explain(&RULE, who, message!("collapses-from-loss", "{who} collapses from loss of blood."));
        let effects = Some(vec![Effect::DeathSaveDc(dc), Effect::FirstAidDc(dc)]);
        injuries::inflict(world, Some(&RULE.id), who, InjuryDef { effects, ..InjuryDef::of("bled-out") }, 0);
        damage::lose(world, who, &Dice::flat(world.creature(who).hp()), 0, "bleeding out");
    } else if world.creature(who).hp() > 0 {
        let bleed = InjuryDef::bleed(
            Dice::flat(loss.into()),
            vec![Cure::FirstAid(dc), Cure::Magic(loss), Cure::Dropping],
        );
        injuries::inflict(world, Some(&RULE.id), who, bleed, 0);
    }
}
