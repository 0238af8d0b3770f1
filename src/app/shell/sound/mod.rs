//! Sound: effects that are played as a board animates them, over the quiet ambience of the room.

mod ambience;
#[cfg(feature = "sound")]
mod device;
#[cfg(feature = "sound")]
mod mixer;
#[cfg(feature = "sound")]
mod speaker;
mod synth;

use std::collections::BTreeMap;

#[cfg(feature = "sound")]
pub use speaker::plugin;

use crate::app::board::Animator;
use crate::client::{BoardEvent, Client};
use crate::content::{DamageKind, School};
use crate::engine::events::MoveKind;
use crate::engine::state::{DoorState, Ending, Id};
use crate::engine::view::Fixture;

/// A sound effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cue {
    Step,
    Dice,
    /// The dungeon's own dice.
    EventDie,
    Swing,
    Shot,
    Blow(DamageKind),
    Blast,
    Spell(School),
    Healing,
    Thud,
    Death,
    Door,
    Loot,
    Alarm,
    Victory,
    Defeat,
}

impl Cue {
    fn of(event: BoardEvent) -> Option<Cue> {
        Some(match event {
            BoardEvent::Moved { manner: MoveKind::Step | MoveKind::Jump, .. } => Cue::Step,
            BoardEvent::AttackRolled { .. } | BoardEvent::CheckRolled { .. } | BoardEvent::CreatureRolled => {
                Cue::Dice
            }
            BoardEvent::DungeonRolled { is_uneventful, .. } => {
                if is_uneventful {
                    Cue::Dice
                } else {
                    Cue::EventDie
                }
            }
            BoardEvent::Moved { manner: MoveKind::Thrown | MoveKind::Fall, .. } => Cue::Thud,
            BoardEvent::Aimed { ranged, .. } => {
                if ranged {
                    Cue::Shot
                } else {
                    Cue::Swing
                }
            }
            BoardEvent::Damaged { kind, .. } => Cue::Blow(kind?),
            BoardEvent::Used { school, .. } => Cue::Spell(school?),
            BoardEvent::Died(_) => Cue::Death,
            BoardEvent::FoundItem(_) => Cue::Loot,
            BoardEvent::FightBegan => Cue::Alarm,
            BoardEvent::GameEnded(Ending::Victory) | BoardEvent::FightEnded => Cue::Victory,
            BoardEvent::GameEnded(_) => Cue::Defeat,
            BoardEvent::Covered { kind: Some(_), .. } => Cue::Blast,
            BoardEvent::Healed { .. } => Cue::Healing,
            _ => return None,
        })
    }
}

/// Follows an animator and produces cues, only for what the animator's viewer knows of.
struct Listener {
    read: usize,
    doors: BTreeMap<Id, DoorState>,
}

impl Listener {
    fn new(animator: &Animator) -> Listener {
        let door = |(id, _, it): &(Id, _, Fixture)| {
            if let Fixture::Door(_, state) = it { Some((*id, *state)) } else { None }
        };
        Listener { read: animator.read, doors: animator.view.fixtures.iter().filter_map(door).collect() }
    }

    /// Returns the cues for what has been animated since the last call.
    fn listen(&mut self, animator: &Animator, client: Client) -> Vec<Cue> {
        let before = std::mem::replace(self, Listener::new(animator));

        let has_swung =
            self.doors.iter().any(|(id, state)| before.doors.get(id).is_some_and(|it| it != state));
        let seen = (before.read..self.read).filter_map(|index| client.event(index)?.on_board);
        let mut cues = Vec::new();
        seen.filter_map(Cue::of)
            .chain(has_swung.then_some(Cue::Door))
            .for_each(|it| cues.extend((!cues.contains(&it)).then_some(it)));
        cues
    }
}

#[cfg(test)]
mod tests {
    use super::{Cue, Listener};
    use crate::app::board::Animator;
    use crate::client::Client;
    use crate::engine::commands::{Command, Interaction};
    use crate::engine::events::Viewer;
    use crate::engine::state::{Door, Seat, WorldExt};
    use crate::grid::Square;
    use crate::host::Revision;
    use crate::tests::{named, scenario};

    #[test]
    fn a_step_a_door_and_a_hit_are_each_heard() {
        let mut game = scenario(
            Seat::Person,
            r#"map: ["..+", "..."], order: ["ana", "orc"], dice: {"attack": [15]}, creatures: [
            (id: "ana", side: Party, at: (0, 0), attacks: [(name: "sword", to_hit: 4, damage: "5", kind: Slashing)]),
            (id: "orc", side: Foes, at: (1, 1))]"#,
        );
        let (by, target) = (named(&game, "ana").id, named(&game, "orc").id);
        let thing = game.world().with_component::<Door>().next().unwrap().0;
        let (mut revision, mut animator) =
            (Revision::default(), Animator::new(Client::new(&game, Viewer::Party), Revision::default()));
        let mut listener = Listener::new(&animator);
        for (command, cues) in [
            (Command::walk(by, vec![Square::new(1, 0)]), &[Cue::Step][..]),
            (Command::Handle { by, thing, how: Interaction::Open }, &[Cue::Door]),
            (
                Command::Attack { by, target, with: 0, declared: Vec::new() },
                &[Cue::Swing, Cue::Dice, Cue::Blow(crate::content::DamageKind::Slashing)],
            ),
        ] {
            game.submit(&command).unwrap();
            revision.advance();
            let client = Client::new(&game, Viewer::Party);
            animator.update(client, revision, 10.0, 10.0);
            assert_eq!(listener.listen(&animator, client), cues);
        }
    }
}
