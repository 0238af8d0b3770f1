//! Attacks on a surprised creature have advantage{critical?, and the first hit is critical|}.

use crate::engine::conditions::SURPRISED;
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: RuleId::of("surprise-attack"),
    name: "Surprise attacks",
    topic: Topic::Combat,
    sets: &[Set::Legacy],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "Attacks on a surprised creature have advantage{critical?, and the first hit is critical|}.",
    clauses: &[
        "Attacks on a surprised creature have advantage.",
        "The first of them that hits is {critical?a critical hit|an ordinary hit}.",
        "It cannot move or act on its first turn, nor react until that turn ends.",
    ],
    rulings: &["Surprise ends with that turn.", "Spell attacks count too."],
    settings: settings::<Settings>,
    glosses: &[("critical", "The first hit is a critical hit")],
    plugin,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    critical: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { critical: true }
    }
}

/// A surprised creature that has taken its one critical hit.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
struct Jolted;

fn plugin(plug: &mut Plug) {
    plug.settings::<Settings>()
        .keeps::<Jolted>("jolted")
        .advises(Order::Early, aim)
        .on(Order::Early, note_hit)
        .on(Order::Normal, forget);
}

fn aim(InMut(Aiming { attack, .. }): InMut<Aiming>, world: &World, settings: Res<Settings>) {
    if world.creature(attack.target).has(&SURPRISED) {
        attack.test.advantage.push(RULE.reason("surprise"));
        if settings.critical && world.part::<Jolted>(attack.target).is_none() {
            attack.sure_critical = Some(RULE.reason("surprise"));
        }
    }
}

fn note_hit(done: InMut<Attacked>, world: &mut World) {
    if done.taken.is_some() && world.creature(done.attack.target).has(&SURPRISED) {
        world.put(done.attack.target, Jolted);
    }
}

fn forget(_: InMut<Noticing>, world: &mut World) {
    let recovered = world.present().filter(|it| world.part::<Jolted>(it.id).is_some() && !it.has(&SURPRISED));
    recovered.map(|it| it.id).collect::<Vec<_>>().into_iter().for_each(|who| _ = world.take::<Jolted>(who));
}
