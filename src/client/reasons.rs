//! Why the computer's move is a good one, in a player's words. A reason tells nothing that the mover's side cannot see.

use crate::ai::clicks::ClickPlan;
use crate::client::LEDGE;
use crate::content::ShoveKind;
use crate::engine::commands::Command;
use crate::engine::movement::planning;
use crate::engine::plans::BoardMark;
use crate::engine::query::{Cover, cover, flanking};
use crate::engine::state::Creature;
use crate::grid::Feet;

fn enemies(who: Creature<'_>) -> impl Iterator<Item = Creature<'_>> {
    who.enemies().filter(move |it| it.is_known_to(who.side()) && !it.is_down())
}

fn counted(count: usize) -> String {
    match count {
        0 => "no enemy".into(),
        1 => "1 enemy".into(),
        _ => format!("{count} enemies"),
    }
}

/// Returns what a creature gains by standing `there`.
fn of_the_place(who: Creature, there: Creature) -> Option<String> {
    let gap = |from: Creature| enemies(who).map(|it| it.space.steps_to(from.space)).min();
    let beside = |from: Creature| enemies(who).filter(|it| it.is_beside(from)).count();
    let in_view = |from: Creature| {
        let has_clear_shot = |it: &Creature| {
            who.game_state.has_line(it.space, from.space) && cover::cover(*it, from) == Cover::None
        };
        enemies(who).filter(has_clear_shot).count()
    };
    let flanked = enemies(who)
        .find(|&it| flanking::partner(there, it).is_some() && flanking::partner(who, it).is_none());
    Some(match () {
        () if there.space == who.space => return None,
        () if let Some(enemy) = flanked => format!("That square flanks {}.", enemy.name()),
        () if beside(there) < beside(who) => {
            format!("That leaves {} within 5 ft, in place of {}.", counted(beside(there)), beside(who))
        }
        () if there.space.z >= who.space.z + LEDGE => "That gains height.".into(),
        () if gap(there) < gap(who) => "That closes the distance.".into(),
        () if in_view(there) < in_view(who) => {
            format!("That gives {} a clear shot, in place of {}.", counted(in_view(there)), in_view(who))
        }
        () if gap(there) > gap(who) => "That keeps the enemy at a distance.".into(),
        () => "That square is safer.".into(),
    })
}

/// Returns why an attack or a power is aimed as it is.
fn of_the_targets(who: Creature, targets: &[Creature]) -> String {
    let (friends, foes): (Vec<Creature>, Vec<Creature>) =
        targets.iter().partition(|it| it.side() == who.side());
    let is_hurt = |it: &Creature| 2 * it.hp() <= it.max_hp();
    match (&friends[..], &foes[..]) {
        ([], [_, _, ..]) => format!("It catches {} and no friend.", counted(foes.len())),
        ([], [foe]) if is_hurt(foe) => {
            format!("{} is badly hurt, and a fallen enemy does no more harm.", foe.name())
        }
        ([], [foe]) => {
            format!("Of the attacks in reach, this one on {} should do most for what it costs.", foe.name())
        }
        (_, []) if let Some(friend) = friends.iter().find(|it| it.hp() == 0) => {
            format!("{} is down, and needs help most.", friend.name())
        }
        (_, []) => "It should gain the side more than an attack would.".into(),
        _ => "It should cost the enemy much more than it costs the side.".into(),
    }
}

/// Returns why a creature takes an action.
fn of_the_action(who: Creature, command: &Command, caught: &[Creature]) -> Option<String> {
    let fixed = match command {
        Command::Attack { .. }
        | Command::Stabilise { .. }
        | Command::Use { .. }
        | Command::Special { .. } => return Some(of_the_targets(who, caught)),
        Command::Shove { way: ShoveKind::Grapple, .. } => "A flyer that is held falls.",
        Command::Shove { .. } | Command::Help { .. } => "It sets up more than an attack would do.",
        Command::Dash { .. } => "No enemy is in reach yet.",
        Command::Dodge { .. } => "No attack is worth as much as being hard to hit.",
        Command::Ready { .. } => "Waiting for the enemy to come gets in the first blow.",
        Command::Hide { .. } => "An unseen attacker has advantage.",
        Command::Stand { .. } => {
            "A prone creature attacks with disadvantage, and is easy to hit from close by."
        }
        Command::DropProne { .. } => {
            "Shots at a prone creature have disadvantage, and no enemy is near enough to gain by it."
        }
        Command::Disengage { .. } => "Disengaging draws no opportunity attack.",
        Command::Escape { .. } => "Being held costs more than the action does.",
        Command::AttackObject { .. } => "That is in the way.",
        _ => return None,
    };
    Some(fixed.into())
}

/// Returns the reason for a creature's plan, in a sentence or two.
pub(super) fn of(who: Creature, plan: &ClickPlan) -> String {
    let (mut there, mut caught, mut fall) = (who, Vec::new(), None);
    for mark in &plan.preview.marks {
        match *mark {
            BoardMark::Path(ref spaces, last) => there = who.as_if_at(spaces[last]),
            BoardMark::Caught(id) if caught.iter().all(|it: &Creature| it.id != id) => {
                caught.push(who.other(id))
            }
            BoardMark::Landing { who: id, fall: feet, .. } if id != who.id && feet >= LEDGE => {
                fall = Some(format!("It could send {} down {feet}.", who.other(id).name()));
            }
            _ => {}
        }
    }
    let action = || plan.commands.iter().rev().find_map(|it| of_the_action(who, it, &caught));
    let parts = Vec::from_iter(of_the_place(who, there).into_iter().chain(fall.or_else(action)));
    match &parts[..] {
        [] if planning::may_move_off_turn(who) && who.movement_left() > Feet::ZERO => {
            format!("That keeps {} for another's turn.", who.movement_left())
        }
        [] => "There is nothing better to do.".into(),
        _ => parts.join(" "),
    }
}
