//! A jump is a roll on a table.

use bevy::prelude::{Component, InMut, Res, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{Ability, ConditionId, Cure, DamageKind, Dice, InjuryDef, Rest, RuleId, Skill};
use crate::engine::combat::{conditions, damage, injuries, spending};
use crate::engine::dice::Chance;
use crate::engine::events::{MoveKind, WriteJournal, message};
use crate::engine::hooks::{JumpOdds, Jumping, StepCost, TurnStart};
use crate::engine::movement::{falling, jump, planning};
use crate::engine::plans::{D20Kind, D20Test, Damage, JumpPlan};
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::conditions::HANGING;
use crate::engine::state::{
    ActiveCondition, Creature, Creatures, Id, Planner, Priority, QueryById, Until, WorldExt,
};
use crate::grid::{Feet, Map, Space};

pub static RULE: Rule = Rule {
    id: RuleId::of("jumping"),
    name: "The jumping table",
    topic: RuleTopic::Movement,
    sets: &[RuleSource::Overworld],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "A jump over one or two squares is a Strength roll on a table of mishaps.",
    clauses: &[
        "To jump one square, roll d20 + Strength modifier, + proficiency with Athletics or Acrobatics. Two squares: add {two_squares}.",
        "A run-up of 10 ft gives advantage. Landing in difficult terrain takes a DC {landing_dc} Acrobatics check, or prone.",
        "Falls short (below every total that follows): prone in the square that was to be cleared, which is a fall if it is a pit.",
        "Hangs (from {table@Hangs}): over a pit, hangs from the edge and can climb out next turn for all its movement. Otherwise as Sprains.",
        "Sprains (from {table@Sprains}): lands prone with a sprained ankle, and speed -10 ft until a long rest.",
        "Bruises (from {table@Bruises}): lands prone and takes {bruise} bludgeoning, which cannot bring it to 0 hit points.",
        "Slides (from {table@Slides}): lands prone and slides one more square the same way.",
        "Balks (from {table@Balks}): it stays where it is, and its movement ends.",
        "Stops (from {table@Stops}): lands, and its movement ends.",
        "Lands (from {table@Lands}): lands and carries on.",
        "Soars (from {table@Soars}): lands, and has advantage on jumps next turn.",
    ],
    rulings: &[
        "A jump is straight, costs the whole way from take-off to landing, and clears no more than two squares.",
        "The run-up is the last 10 ft moved this turn, in the jump's direction.",
        "Falling short over two squares it drops in the first. It hangs from the far edge.",
        "A slide stops at a wall or creature, and can end in a pit.",
        "A creature jumps only on its own turn. When its movement ends, none is left for moving off turn either.",
        "One that lands prone anyway makes no check for difficult terrain.",
    ],
    settings: settings::<Settings>,
    fields: &[
        setting!(table, "Each result's lowest total; below them all, a jump falls short"),
        setting!(two_squares, "Added to a jump over two squares"),
        setting!(landing_dc, "The Acrobatics check on landing in difficult terrain"),
        setting!(bruise, "The damage of a hard landing"),
    ],
    plugin,
    file: None,
};

/// A result on the jumping table.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Row {
    Short,
    Hangs,
    Sprains,
    Bruises,
    Slides,
    Balks,
    Stops,
    Lands,
    Soars,
}

impl Row {
    fn text(self) -> &'static str {
        match self {
            Row::Short => "falls short",
            Row::Hangs => "hangs from the far edge",
            Row::Sprains => "lands prone and sprains an ankle",
            Row::Bruises => "lands prone and is bruised",
            Row::Slides => "lands prone and slides on",
            Row::Balks => "balks",
            Row::Stops => "lands and can go no further",
            Row::Lands => "lands and carries on",
            Row::Soars => "lands sure-footed",
        }
    }
}

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    table: Vec<(i8, Row)>,
    two_squares: i8,
    landing_dc: u8,
    bruise: Dice,
}

impl Default for Settings {
    fn default() -> Settings {
        let table = vec![
            (2, Row::Hangs),
            (3, Row::Sprains),
            (4, Row::Bruises),
            (5, Row::Slides),
            (6, Row::Balks),
            (7, Row::Stops),
            (11, Row::Lands),
            (19, Row::Soars),
        ];
        Settings { table, two_squares: -10, landing_dc: jump::LANDING_DC, bruise: Dice::new(1, 4) }
    }
}

impl Settings {
    fn result(&self, total: i32, over_pit: bool) -> Row {
        let row = self.table.iter().filter(|row| i32::from(row.0) <= total).max_by_key(|row| row.0);
        match row.map_or(Row::Short, |row| row.1) {
            Row::Hangs if !over_pit => Row::Sprains,
            result => result,
        }
    }
}

/// A jump's effect on the jumper's next turn.
#[derive(Component, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum JumpAftermath {
    /// Climbing out takes all the jumper's movement.
    #[serde(rename = "Clinging")]
    Clinging,
    /// The jumper has advantage on jumps next turn.
    #[serde(rename = "Springy")]
    Springy,
}

static SURE_FOOTED: ConditionId = ConditionId::of("sure-footed");

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .save_component::<JumpAftermath>("aftermath")
        .add_read_only_system(Priority::Normal, odds)
        .add_system(Priority::Normal, roll)
        .add_system(Priority::Normal, next_turn);
    rule.while_anyone_has([&HANGING]).add_read_only_system(Priority::Normal, climb_out);
}

fn test(who: Creature, settings: &Settings, leap: JumpPlan) -> D20Test {
    let is_trained =
        [Skill::Athletics, Skill::Acrobatics].iter().any(|skill| who.sheet.skills.contains(skill));
    let training = if is_trained { who.sheet.proficiency() } else { 0 };
    let mut test = D20Test::new(
        who,
        D20Kind::Jump,
        "jump",
        &[("Strength", who.modifier(Ability::Str)), ("proficiency", training)],
    );
    if leap.gap > 1 {
        test.add(settings.two_squares.into(), RULE.reason("two squares"));
    }
    test.advantage.extend(leap.run_up.then(|| RULE.reason("run-up")));
    test
}

/// Returns the space where a jumper hangs from the edge: the last square of the gap that is a pit.
fn handhold(map: &Map, leap: JumpPlan) -> Option<Space> {
    let is_pit = |space: &Space| space.z - map.floor(space.footprint()) >= planning::LEDGE;
    let space = (1..=leap.gap).rev().map(|steps| leap.over(steps)).find(is_pit)?;
    Some(Space { z: space.z - Feet::SQUARE, ..space })
}

fn odds(mut odds: InMut<JumpOdds>, planner: Planner, settings: Res<Settings>) {
    odds.verdict =
        if odds.leap.gap > 2 { RULE.refuse("A jump clears no more than two squares.") } else { Ok(()) };
    let who = planner.get(odds.leap.who);
    let (test, over_pit) =
        (test(who, &settings, odds.leap), handhold(planner.game().map(), odds.leap).is_some());
    let chance_of =
        |results: &[Row]| test.chance_that(|_, total| results.contains(&settings.result(total, over_pit)));
    odds.across = chance_of(&[Row::Short, Row::Hangs, Row::Balks]).not();
    let rows = [
        Row::Soars,
        Row::Lands,
        Row::Stops,
        Row::Balks,
        Row::Slides,
        Row::Bruises,
        Row::Sprains,
        Row::Hangs,
        Row::Short,
    ]
    .map(|it| (it.text(), chance_of(&[it])));
    odds.results = rows.into_iter().filter(|row| row.1 > Chance(0)).collect();
}

fn roll(mut jumping: InMut<Jumping>, world: &mut World) {
    jumping.settled = true;
    let (leap, who, settings) = (jumping.leap, jumping.leap.who, world.resource::<Settings>().clone());
    let edge = handhold(world.map(), leap);
    let result = settings
        .result(test(world.creature(leap.who), world.resource(), leap).roll(world).total, edge.is_some());
    world.explain(&RULE, who, message!("result", "{who} {text}.", text = result.text()));
    if matches!(result, Row::Hangs | Row::Balks | Row::Stops) {
        spending::halt(world, who);
    }
    match result {
        Row::Balks => {}
        Row::Hangs => {
            falling::carry(world, who, edge.unwrap_or(leap.to), MoveKind::Jump);
            conditions::give(world, who, &HANGING);
            world.insert_component(who, JumpAftermath::Clinging);
        }
        Row::Stops | Row::Lands | Row::Soars => jump::land(world, leap, settings.landing_dc),
        Row::Short => sprawl(world, who, Space { z: leap.to.z, ..leap.over(1) }),
        Row::Sprains | Row::Bruises | Row::Slides => sprawl(world, who, leap.to),
    }
    match result {
        Row::Sprains => {
            let (text, cures) = (Some("Speed -10 ft.".into()), Some(vec![Cure::Rest(Rest::Long)]));
            injuries::inflict(
                world,
                Some(&RULE.id),
                who,
                InjuryDef { text, cures, ..InjuryDef::of("sprained-ankle") },
                0,
            )
        }
        Row::Bruises => {
            let wound =
                damage::roll(world, Some(who), &settings.bruise, DamageKind::Bludgeoning, "hard landing");
            damage::deal(world, Damage { spares: true, ..Damage::new(who, vec![wound]) });
        }
        Row::Slides if world.creature(who).space == leap.to => {
            let slide = falling::trajectory(world.creature(who), leap.way, Feet::SQUARE, |_| true);
            falling::place(world, who, slide.to, MoveKind::Thrown);
        }
        Row::Soars => world.insert_component(who, JumpAftermath::Springy),
        _ => {}
    }
}

fn sprawl(world: &mut World, who: Id, at: Space) {
    falling::place(world, who, at, MoveKind::Jump);
    conditions::knock_prone(world, who);
}

fn next_turn(InMut(&mut TurnStart(who)): InMut<TurnStart>, world: &mut World) {
    let clings = world.creature(who).has(&HANGING) && world.component(who) == Some(&JumpAftermath::Clinging);
    if !clings && world.remove_component(who) == Some(JumpAftermath::Springy) {
        conditions::add(world, who, ActiveCondition::new(&SURE_FOOTED, Until::TurnEnds(who)));
    }
}

fn climb_out(mut step: InMut<StepCost>, creatures: Creatures, aftermath: QueryById<JumpAftermath>) {
    if aftermath.get(step.who) == Some(&JumpAftermath::Clinging) && step.to.z > step.from.z {
        let who = creatures.get(step.who);
        if who.has(&HANGING) && step.from == who.space {
            step.cost = step.cost.max(who.walking_speed());
            step.verdict =
                if who.has_turn() { Ok(()) } else { RULE.refuse("They climb out on their own turn.") };
        }
    }
}
