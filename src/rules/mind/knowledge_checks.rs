//! A free Intelligence check can show a monster's armour class, its defences or its whole stat block.

use crate::content::{CreatureId, CreatureKind};
use crate::rules::prelude::*;
use std::collections::BTreeMap;

pub static RULE: Rule = Rule {
    id: RuleId::of("knowledge-checks"),
    name: "Knowledge checks",
    topic: Topic::Mind,
    sets: &[Set::Lynx],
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
    glosses: &[
        ("dc", "The DC, before half the monster's challenge"),
        ("step", "By how much more each further thing is known"),
    ],
    plugin,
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

/// What a hero has made of each kind of monster that it has thought about.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Recalled(BTreeMap<CreatureId, Depth>);

fn plugin(plug: &mut Plug) {
    plug.settings::<Settings>()
        .keeps::<Recalled>("recalled")
        .advises(Order::Normal, offer)
        .advises(Order::Normal, share)
        .on(Order::Normal, recall);
}

fn test(who: Creature, monster: Creature) -> Test {
    use CreatureKind::*;
    let skill = match monster.sheet.kind {
        Aberration | Construct | Dragon | Elemental => Skill::Arcana,
        Giant | Humanoid => Skill::History,
        Celestial | Fiend | Undead => Skill::Religion,
        Beast | Fey | Monstrosity | Ooze | Plant => Skill::Nature,
    };
    Test::skill(who, skill)
        .against(i32::from(who.world.resource::<Settings>().dc) + monster.sheet.challenge().floor() / 2)
}

fn offer(InMut(Offers { who, list }): InMut<Offers>, world: &World) {
    let who = world.creature(*who);
    let is_new =
        |it: Creature| world.part::<Recalled>(who.id).is_none_or(|tried| !tried.0.contains_key(&it.sheet.id));
    for monster in who.enemies().filter(|&it| who.is_character() && it.is_known_to(who.side()) && is_new(it))
    {
        let (test, text) =
            (test(who, monster), "Think what you know of this kind of monster, for no action.");
        list.push(Offer {
            target: Some(monster.id),
            odds: format!("{}: {}", test.label, test.chance()),
            worth: i32::from(view::lore(monster, view::Viewer::Party) < Depth::Defences),
            ..Offer::new(RECALL, "Recall", text, budget::can_act(who))
        });
    }
}

fn share(mut lore: InMut<Lore>, world: &World) {
    let kind = &world.creature(lore.about).sheet.id;
    lore.depth = world
        .all::<Recalled>()
        .filter_map(|(_, tried)| tried.0.get(kind).copied())
        .fold(lore.depth, Depth::max);
}

fn recall(InMut(&mut Perform { who, ref action, target }): InMut<Perform>, world: &mut World) {
    let Some(target) = target.filter(|_| *action == RECALL) else { return };
    let roll = test(world.creature(who), world.creature(target)).roll(world);
    let (monster, step) = (world.creature(target), i32::from(world.resource::<Settings>().step));
    let depth = match roll.total - roll.needs.unwrap_or(0) {
        _ if !roll.success => Depth::Looks,
        over if over >= 2 * step => Depth::Everything,
        over if over >= step => Depth::Defences,
        _ => Depth::Armour,
    };
    let kind = format!("{:?}, armour class {}", monster.sheet.kind, monster.sheet.ac);
    let defences = Some(describe::defences(monster).join(". "))
        .filter(|it| !it.is_empty())
        .unwrap_or("No defences".into());
    let text = match depth {
        Depth::Looks => "{who} recalls nothing of {other}.".into(),
        Depth::Armour => format!("{{who}} knows of {{other}}: {kind}."),
        Depth::Defences => format!("{{who}} knows of {{other}}: {kind}. {defences}."),
        Depth::Everything => {
            format!("{{who}} knows all about {{other}}: {kind}. {defences}. The rest is on its sheet.")
        }
    };
    let id = monster.sheet.id.clone();
    let mut tried = world.take::<Recalled>(who).unwrap_or_default();
    tried.0.insert(id, depth);
    world.put(who, tried);
    world.explain_of_two(&RULE, who, target, text);
}
