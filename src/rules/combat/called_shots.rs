//! For 2 stamina or disadvantage, a hit deals its maximum damage.

use bevy::prelude::{InMut, Res, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{Dice, Rest, RuleId, Tag};
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::{BeforeAttack, DamageDice, Declarations, PlanAttack};
use crate::engine::plans::Declaration;
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Applies, Rule, RuleBuilder, RuleSource, RuleTopic, only_if, setting};
use crate::engine::state::{Creatures, Priority};
use crate::rules::resources::stamina_points as stamina;
use crate::rules::resources::stamina_points::Stamina;

pub static RULE: Rule = Rule {
    id: RuleId::of("called-shots"),
    name: "Called shots",
    topic: RuleTopic::Combat,
    sets: &[RuleSource::ForgottenLands],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "For {stamina} stamina or disadvantage, a hit deals its maximum damage.",
    clauses: &[
        "Before a weapon or unarmed attack roll, a hero may pay {stamina} stamina or take disadvantage.",
        "On a hit every damage die counts as its maximum, critical and extra dice too.",
        "Not allowed if the roll has disadvantage already.",
    ],
    rulings: &[
        "What bars it is disadvantage left after advantage has cancelled its share.",
        "Paying takes `stamina-points`, and the stamina is spent on a miss too.",
        "Only an attack on the hero's own turn can be called.",
    ],
    settings: settings::<Settings>,
    fields: &[setting!(stamina, "The stamina that a called shot costs")],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    stamina: u8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { stamina: 2 }
    }
}

/// The declaration of a called shot that costs stamina.
pub const FOR_STAMINA: Tag = Tag::of("called-stamina");

/// The declaration of a called shot that takes disadvantage.
pub const FOR_DISADVANTAGE: Tag = Tag::of("called-disadvantage");

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .add_read_only_system(Priority::Normal, offer)
        .add_read_only_system(Priority::Late, aim)
        .add_read_only_system(Priority::Late, maximise)
        .add_system(Priority::Normal, pay);
}

fn is_called(declared: &[Tag]) -> bool {
    declared.contains(&FOR_STAMINA) || declared.contains(&FOR_DISADVANTAGE)
}

fn offer(
    InMut(Declarations { who, list }): InMut<Declarations>,
    creatures: Creatures,
    stamina: Stamina,
    settings: Res<Settings>,
) {
    let who = creatures.get(*who);
    let text = |price: &str| format!("For {price}, a hit deals its maximum damage.");
    if let Some((_, left)) = stamina.of(who).filter(|_| who.is_character()) {
        let verdict = RULE.require(left >= settings.stamina.into(), "They lack the stamina.");
        let text = text(&format!("{} stamina", settings.stamina));
        list.push(Declaration { id: FOR_STAMINA, name: "Called shot", text, verdict });
    }
    if who.is_character() {
        list.push(Declaration {
            id: FOR_DISADVANTAGE,
            name: "Risky called shot",
            text: text("disadvantage"),
            verdict: Ok(()),
        });
    }
}

fn aim(InMut(PlanAttack { attack, verdict }): InMut<PlanAttack>, settings: Res<Settings>) -> Applies {
    let [pays, risks] = [FOR_STAMINA, FOR_DISADVANTAGE].map(|way| attack.declared().contains(&way));
    only_if(pays || risks, "the shot is called")?;
    if pays && risks {
        *verdict = RULE.refuse("A shot is called in one way or the other.");
    } else if attack.test.edge() < 0 {
        *verdict = RULE.refuse("A shot cannot be called when the roll has disadvantage already.");
    } else if pays {
        attack.price += i32::from(settings.stamina);
        attack.notes.push(format!("Called shot: {} stamina", settings.stamina));
    } else {
        attack.test.disadvantage.push(RULE.reason("called shot"));
    }
    Ok(())
}

fn maximise(InMut(hit): InMut<DamageDice>) {
    if is_called(&hit.declared) && hit.dice.each().next().is_some() {
        hit.notes = vec![RULE.reason("every die at its maximum")];
        (hit.dice, hit.critical) = (Dice::flat(hit.all().most()), None);
    }
}

fn pay(InMut(BeforeAttack(attack)): InMut<BeforeAttack>, world: &mut World) {
    if is_called(attack.declared()) {
        world.explain(&RULE, attack.test.who, message!("calls-shot", "{who} calls the shot."));
    }
    if attack.declared().contains(&FOR_STAMINA) {
        stamina::spend(world, attack.test.who, world.resource::<Settings>().stamina.into(), Rest::Short);
    }
}
