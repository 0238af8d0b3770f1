//! A long rest gives back only a quarter of a hero's hit dice.

use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: RuleId::of("slow-hit-dice"),
    name: "Slow hit dice",
    topic: Topic::Rest,
    sets: &[Set::ForgottenLands],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "A long rest gives back only {percent}% of a hero's hit dice.",
    clauses: &["A long rest gives back {percent}% of a hero's hit dice."],
    rulings: &["Rounded down, at least one."],
    settings: settings::<Settings>,
    glosses: &[("percent", "The percentage of hit dice that comes back")],
    plugin,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    percent: u8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { percent: 25 }
    }
}

fn plugin(plug: &mut Plug) {
    plug.settings::<Settings>().on(Order::Normal, stint);
}

fn stint(InMut(rest): InMut<Recovering>, world: &mut World) {
    let hero = world.creature(rest.who);
    let share = u16::from(hero.sheet.level) * u16::from(world.resource::<Settings>().percent) / 100;
    rest.hit_dice = share.clamp(1, 255) as u8;
    if let regained @ 1.. = rest.hit_dice.min(hero.own::<Spent>().hit_dice) {
        world.explain(&RULE, rest.who, format!("{{who}} gets back {regained} of the spent hit dice."));
    }
}
