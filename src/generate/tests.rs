use std::collections::BTreeSet;

use super::plan::Mark;
use super::*;
use crate::content::{DoorKind, Goal, Layout, embedded};
use crate::grid::{Feet, Field, Fill, Square};

fn made(recipe: Recipe) -> (Level, Layout) {
    let content = embedded::content();
    let level = recipe.dungeon(&content).unwrap_or_else(|fault| panic!("{recipe:?}: {fault}"));
    let layout = level.lay_out().unwrap();
    assert_eq!(level.problems(&layout, &content), [], "{recipe:?}");
    (level, layout)
}

/// Returns the squares that can be reached with no jump, climb or secret door.
fn on_foot(level: &Level, layout: &Layout) -> BTreeSet<Square> {
    let (map, is_secret) =
        (&layout.map, |at| level.doors.iter().any(|it| it.at == at && it.kind == DoorKind::Secret));
    let ways = |from: Square| {
        let is_a_step = |&to: &Square| {
            let (here, there) = (map.cell(from), map.cell(to));
            there.fill != Fill::Wall
                && !there.is_pit()
                && !is_secret(to)
                && (here.floor - there.floor).abs() <= Feet(5)
        };
        from.sides().into_iter().filter(is_a_step).map(|it| (it, 1)).collect()
    };
    let field = Field::spread(map, &level.start, ways, |_, _| false);
    map.squares().filter(|&it| field.at(it).is_some()).collect()
}

#[test]
fn every_drawn_room_can_be_crossed_on_foot_and_has_what_its_role_needs() {
    for chamber in ThemeName::ALL.iter().flat_map(|it| &it.theme().unwrap().rooms) {
        let (plan, name) = (&chamber.plan, &chamber.names[0]);
        let marked = |mark| plan.signs().filter(move |it| it.1.mark == Some(mark)).map(|it| it.0);
        let is_way = |at: Square| plan.at(at).filter(|it| it.is_floor() || it.mark == Some(Mark::Doorway));
        let steps = |&from: &Square| {
            from.sides().into_iter().filter(move |&to| {
                is_way(from).zip(is_way(to)).is_some_and(|(a, b)| (a.floor - b.floor).abs() <= Feet(5))
            })
        };
        let reached = pathfinding::prelude::bfs_reach(marked(Mark::Doorway).next().unwrap(), steps).count();
        assert_eq!(reached, plan.signs().filter(|it| is_way(it.0).is_some()).count(), "{name}");
        assert_eq!(marked(Mark::Start).count(), usize::from(chamber.role == Role::Entrance), "{name}");
        assert_eq!(marked(Mark::Chief).count(), usize::from(chamber.role == Role::Lair), "{name}");
        assert!(
            marked(Mark::Chest).count() > 0 || !matches!(chamber.role, Role::Lair | Role::Vault),
            "{name}"
        );
    }
}

#[test]
fn every_monster_and_the_goal_can_be_reached_on_foot() {
    for seed in 0..120 {
        let recipe = Recipe {
            seed,
            party_level: (1 + seed % 20) as u8,
            heroes: (1 + seed % 6) as u8,
            ..Recipe::default()
        };
        let (level, layout) = made(recipe);
        let relic =
            level.chests.iter().filter(|it| matches!(&level.goal, Goal::Fetch(id) if it.items.contains(id)));
        let reached = on_foot(&level, &layout);
        assert!(
            level
                .monsters
                .iter()
                .map(|it| it.at)
                .chain(relic.map(|it| it.at))
                .all(|it| reached.contains(&it)),
            "seed {seed}"
        );
    }
}

#[test]
fn a_dungeon_has_the_rooms_asked_for_a_set_piece_a_loop_and_a_secret() {
    for (name, count) in ThemeName::ALL.into_iter().flat_map(|it| [3, 4, 6, 60].map(|count| (it, count))) {
        let room_graph =
            room_graph::RoomGraph::dig(name.theme().unwrap(), count, &mut DungeonRng::new(7, 0)).unwrap();
        let roles = || room_graph.rooms.iter().map(|it| it.role());
        assert_eq!(roles().filter(|it| it.is_main()).count(), count);
        assert!(roles().any(|it| Role::SET_PIECES.contains(&it)) && roles().any(|it| it == Role::Vault));
        assert!(
            room_graph.links.len() >= room_graph.rooms.len(),
            "a tree has one link fewer than it has rooms"
        );
    }
}

#[test]
fn a_recipe_gives_one_dungeon_and_the_party_changes_only_what_is_in_it() {
    let of = |seed, party_level| made(Recipe { seed, party_level, ..Recipe::default() }).0;
    assert_eq!(of(5, 3), of(5, 3));
    assert_ne!(of(5, 3).map, of(6, 3).map);
    assert_eq!(of(5, 3).map, of(5, 9).map);
}

#[test]
fn a_stronger_or_a_bigger_party_meets_more() {
    let content = embedded::content();
    let experience = |party_level, heroes| -> u32 {
        let levels = (0..8).map(|seed| made(Recipe { seed, party_level, heroes, ..Recipe::default() }).0);
        levels.flat_map(|it| it.monsters).map(|it| content.creatures[&it.base].challenge().experience()).sum()
    };
    assert!([1, 3, 5, 8, 11, 15, 20].map(|level| experience(level, 4)).is_sorted());
    assert!([2, 4, 6].map(|heroes| experience(5, heroes)).is_sorted());
}
