//! A free Intelligence check can show a monster's armour class, its defences or its whole stat block.

use std::collections::BTreeMap;

use bevy::prelude::{Component, InMut, Query, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{CreatureId, CreatureKind, RuleId, Skill, Tag};
use crate::engine::events::{Viewer, WriteJournal, message};
use crate::engine::hooks::{Knowledge, MonsterKnowledge, OfferTaken, Offers};
use crate::engine::plans::{D20Test, Offer};
use crate::engine::query::budget;
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::{Creature, Creatures, Planner, Priority, QueryById, WorldExt};
use crate::engine::text::log_lines;
use crate::engine::view::viewer;

pub static RULE: Rule = Rule {
    id: RuleId::of("knowledge-checks"),
    name: "Knowledge checks",
    topic: RuleTopic::Mind,
    sets: &[RuleSource::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "A free Intelligence check can show a monster's armour class, its defences or its whole stat block.",
    clauses: &["Heroes can make knowledge checks."],
    rulings: &[
        "Once per hero and kind of monster, a free Intelligence check against {dc} + half its challenge shows its type and armour class.",
        "By {step} more, it shows its defences; by another {step}, its whole stat block.",
        "Arcana is for aberrations, constructs, dragons and elementals; History for giants and humanoids; Religion for celestials, fiends and the undead; Nature for the rest.",
        "The check is made on the hero's own turn, and the whole party shares what it shows. Half a challenge is rounded down.",
    ],
    settings: settings::<Settings>,
    fields: &[
        setting!(dc, "The DC, before half the monster's challenge"),
        setting!(step, "By how much more each further thing is known"),
    ],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    dc: u8,
    step: u8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { dc: 10, step: 5 }
    }
}

const RECALL: Tag = Tag::of("recall");

/// What a hero has recalled about each kind of monster that it has made a knowledge check for.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct RecalledLore(BTreeMap<CreatureId, Knowledge>);

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .save_component::<RecalledLore>("recalled")
        .add_read_only_system(Priority::Normal, offer)
        .add_read_only_system(Priority::Normal, share)
        .add_system(Priority::Normal, recall);
}

fn test(who: Creature, monster: Creature) -> D20Test {
    let skill = match monster.sheet.kind {
        CreatureKind::Aberration
        | CreatureKind::Construct
        | CreatureKind::Dragon
        | CreatureKind::Elemental => Skill::Arcana,
        CreatureKind::Giant | CreatureKind::Humanoid => Skill::History,
        CreatureKind::Celestial | CreatureKind::Fiend | CreatureKind::Undead => Skill::Religion,
        CreatureKind::Beast
        | CreatureKind::Fey
        | CreatureKind::Monstrosity
        | CreatureKind::Ooze
        | CreatureKind::Plant => Skill::Nature,
    };
    D20Test::skill(who, skill)
        .against(i32::from(who.world.resource::<Settings>().dc) + monster.sheet.challenge().floor() / 2)
}

fn offer(InMut(Offers { who, list }): InMut<Offers>, planner: Planner, recalled: QueryById<RecalledLore>) {
    let who = planner.get(*who);
    let is_new = |it: Creature| recalled.get(who.id).is_none_or(|tried| !tried.0.contains_key(&it.sheet.id));
    for monster in who.enemies().filter(|&it| who.is_character() && it.is_known_to(who.side()) && is_new(it))
    {
        let (test, text) =
            (test(who, monster), "Think what you know of this kind of monster, for no action.");
        list.push(Offer {
            target: Some(monster.id),
            odds: format!("{}: {}", test.label, test.chance()),
            worth: i32::from(viewer::knowledge(monster, Viewer::Party) < Knowledge::Defences),
            ..Offer::new(RECALL, "Recall", text, budget::can_act(who))
        });
    }
}

fn share(mut lore: InMut<MonsterKnowledge>, creatures: Creatures, recalled: Query<&RecalledLore>) {
    let kind = &creatures.get(lore.about).sheet.id;
    lore.depth =
        recalled.iter().filter_map(|tried| tried.0.get(kind).copied()).fold(lore.depth, Knowledge::max);
}

fn recall(InMut(&mut OfferTaken { who, ref action, target }): InMut<OfferTaken>, world: &mut World) {
    let Some(target) = target.filter(|_| *action == RECALL) else { return };
    let roll = test(world.creature(who), world.creature(target)).roll(world);
    let (monster, step) = (world.creature(target), i32::from(world.resource::<Settings>().step));
    let depth = match roll.total - roll.needs.unwrap_or(0) {
        _ if !roll.success => Knowledge::Looks,
        over if over >= 2 * step => Knowledge::Everything,
        over if over >= step => Knowledge::Defences,
        _ => Knowledge::Armour,
    };
    let kind = format!("{:?}, armour class {}", monster.sheet.kind, monster.sheet.ac);
    let defences = Some(log_lines::defences(monster).join(". "))
        .filter(|it| !it.is_empty())
        .unwrap_or("No defences".into());
    let text = match depth {
        Knowledge::Looks => message!("nothing", "{who} recalls nothing of {other}."),
        Knowledge::Armour => message!("armour", "{who} knows of {other}: {kind}.", kind),
        Knowledge::Defences => {
            message!("defences", "{who} knows of {other}: {kind}. {defences}.", kind, defences)
        }
        Knowledge::Everything => message!(
            "everything",
            "{who} knows all about {other}: {kind}. {defences}. The rest is on its sheet.",
            kind,
            defences
        ),
    };
    let id = monster.sheet.id.clone();
    let mut tried = world.remove_component::<RecalledLore>(who).unwrap_or_default();
    tried.0.insert(id, depth);
    world.insert_component(who, tried);
    world.explain_of_two(&RULE, who, target, text);
}
