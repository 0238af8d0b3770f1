use bevy_egui::egui::pos2;

use super::clipboard::{Clipboard, Selection};
use super::document::{Document, blank};
use super::tools::{Tool, Toolbox};
use super::{clipboard, events, picture_grid, playtest};
use crate::app::board::gesture::Gesture;
use crate::content::{Backdrop, DoorKind, Goal, Ground, Level, Side, Source, embedded};
use crate::engine::state::WorldExt;
use crate::grid::{Block, Feet, Square, Thin};

fn document() -> Document {
    Document::new(blank(), embedded::content()).unwrap()
}

fn sq(x: i32, y: i32) -> Square {
    Square::new(x, y)
}

fn gesture(from: (f32, f32), to: (f32, f32)) -> Gesture {
    let mut gesture = Gesture::at(pos2(from.0, from.1));
    gesture.go(pos2(to.0, to.1));
    gesture
}

fn drag(document: &mut Document, toolbox: Toolbox, from: (i32, i32), to: (i32, i32)) -> Square {
    let middle = |(x, y): (i32, i32)| (x as f32 + 0.5, y as f32 + 0.5);
    toolbox.apply(&gesture(middle(from), middle(to)), document).unwrap()
}

fn with(tool: Tool) -> Toolbox {
    Toolbox { tool, ..Toolbox::default() }
}

/// Returns a level with an entrance, and a corridor to a room with a goblin.
fn two_rooms() -> Document {
    let mut document = document();
    drag(&mut document, with(Tool::Room), (10, 2), (12, 4));
    drag(&mut document, with(Tool::Corridor), (4, 3), (11, 3));
    drag(&mut document, with(Tool::Monster), (12, 3), (12, 3));
    document
}

fn causes(document: &Document) -> Vec<&str> {
    document.analysis.problems.iter().map(|it| it.fault.cause.as_str()).collect()
}

fn names(level: &Level) -> Vec<&str> {
    level.tiles.iter().map(|it| it.name.as_str()).collect()
}

#[test]
fn a_room_is_unreachable_until_a_corridor_with_doors_is_dragged_to_it() {
    let mut apart = document();
    drag(&mut apart, with(Tool::Room), (10, 2), (12, 4));
    assert!(causes(&apart).contains(&"no way leads from the start to Room 1"));
    let joined = two_rooms();
    assert_eq!(joined.level().map[3], "#.....+..+...#");
    assert_eq!(names(joined.level()), ["Entrance", "Room 1", "Corridor 1"]);
    assert_eq!(causes(&joined), [""; 0]);
}

#[test]
fn drawing_above_and_to_the_left_moves_everything_and_undo_moves_it_back() {
    let mut document = two_rooms();
    let before = document.level().clone();
    assert_eq!(drag(&mut document, with(Tool::Room), (-4, -2), (-2, 2)), sq(5, 3));
    assert_eq!((document.level().monsters[0].at, document.level().start[0]), (sq(17, 6), sq(8, 6)));
    let after = document.level().clone();
    document.go(true).unwrap();
    assert_eq!(*document.level(), before);
    document.go(false).unwrap();
    assert_eq!(*document.level(), after);
}

#[test]
fn painted_floor_joins_the_tile_beside_it_and_a_tile_that_is_filled_in_goes() {
    let mut document = two_rooms();
    drag(&mut document, with(Tool::Ground), (11, 5), (11, 8));
    assert_eq!(document.analysis.layout.tile_at(sq(11, 8)), document.analysis.layout.tile_at(sq(11, 3)));
    drag(&mut document, Toolbox { ground: Ground::Wall, ..with(Tool::Ground) }, (6, 3), (9, 3));
    assert_eq!(names(document.level()), ["Entrance", "Room 1"]);
    assert!(causes(&document).contains(&"the goal needs (12, 3), and no way leads there"));
}

#[test]
fn a_thin_wall_is_dragged_along_corners_and_takes_a_thin_door() {
    let mut document = document();
    with(Tool::Wall).apply(&gesture((4.1, 0.9), (3.9, 6.0)), &mut document).unwrap();
    assert!((1..=5).all(|y| document.analysis.layout.map.thin(sq(3, y), sq(4, y)) == Some(Thin::Wall)));
    Toolbox { door: DoorKind::Secret, ..with(Tool::Door) }
        .apply(&gesture((3.9, 2.5), (3.9, 2.5)), &mut document)
        .unwrap();
    let (level, door) = (document.level(), &document.level().doors[0]);
    assert_eq!(
        (level.walls.len(), door.at, door.to, door.kind),
        (4, sq(3, 2), Some(sq(4, 2)), DoorKind::Secret)
    );
}

#[test]
fn a_huge_monster_has_no_room_to_squeeze_under_a_low_beam_until_that_is_taken_back() {
    let mut document = document();
    drag(&mut document, with(Tool::Room), (6, 1), (10, 5));
    let giant = Toolbox { monster: crate::content::CreatureId::of("hill-giant"), ..with(Tool::Monster) };
    drag(&mut document, giant, (7, 2), (7, 2));
    assert_eq!(causes(&document), [""; 0]);
    drag(
        &mut document,
        Toolbox { floor: None, ceiling: Some(Feet(5)), ..with(Tool::Height) },
        (8, 1),
        (8, 5),
    );
    assert!(causes(&document)[0].contains("does not fit"));
    drag(&mut document, Toolbox { floor: None, ..with(Tool::Height) }, (6, 1), (10, 5));
    assert_eq!(causes(&document), [""; 0]);
}

#[test]
fn a_room_is_copied_moved_and_deleted_with_all_that_is_in_it() {
    let mut document = two_rooms();
    let selection = Selection { block: Block::new(sq(10, 2), sq(12, 4)), has_ground: true };
    let clip = Clipboard { selection, from: document.edit().unwrap() };
    let monsters = |document: &Document| document.level().monsters.iter().map(|it| it.at).collect::<Vec<_>>();
    document.build(|edit| clip.paste(edit, sq(0, 5))).unwrap();
    assert_eq!((monsters(&document), names(document.level())[3]), (vec![sq(12, 3), sq(12, 8)], "Room 2"));
    let clip = Clipboard { selection, from: document.edit().unwrap() };
    document.build(|edit| clip.carry(edit, sq(5, 0))).unwrap();
    assert_eq!(
        (monsters(&document)[0], document.level().map[3].as_str()),
        (sq(17, 3), "#.....+..+#####...#")
    );
    assert!(names(document.level()).contains(&"Room 1"));
    document
        .build(|edit| {
            clipboard::delete(edit, Selection { block: selection.block.moved(sq(0, 5)), ..selection })
        })
        .unwrap();
    assert_eq!((monsters(&document), document.level().tiles.len()), (vec![sq(17, 3)], 3));
}

#[test]
fn every_shipped_level_is_kept_whole_through_a_change_and_a_save() {
    let folder = tempfile::tempdir().unwrap();
    for source in embedded::levels() {
        let (original, path): (Level, _) = (source.parse().unwrap(), folder.path().join(&source.path));
        let mut document = Document::new(original.clone(), embedded::content()).unwrap();
        document.build(|_| Ok(())).unwrap();
        document.save(&path).unwrap();
        let saved: Level = Source::read(&path).unwrap().parse().unwrap();
        assert_eq!(Level { map: original.map.clone(), ..saved }, original);
        assert_eq!(document.analysis.layout.map, original.lay_out().unwrap().map);
    }
}

#[test]
fn one_more_monster_is_one_more_line_of_the_file() {
    let mut document = two_rooms();
    let before = document.level().to_text().unwrap();
    drag(&mut document, with(Tool::Monster), (11, 2), (11, 2));
    let after = document.level().to_text().unwrap();
    let new: Vec<_> = after.lines().filter(|it| !before.contains(it)).map(str::trim).collect();
    assert_eq!(
        (new, after.lines().count() - before.lines().count()),
        (vec![r#"(base: "goblin", at: (11, 2)),"#], 1)
    );
}

#[test]
fn a_file_that_changes_is_read_again_unless_it_is_broken_and_its_comments_are_warned_of() {
    let (folder, mut document) = (tempfile::tempdir().unwrap(), two_rooms());
    let path = folder.path().join("own.ron");
    document.save(&path).unwrap();
    assert_eq!((document.overwrite_warning(&path), document.watch()), (None, false));
    let text = std::fs::read_to_string(&path).unwrap();
    let retype = |text: String, second: u64| {
        std::fs::write(&path, text).unwrap();
        let file = std::fs::File::options().write(true).open(&path).unwrap();
        file.set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(second)).unwrap();
    };
    retype(format!("// Mine\n{}", text.replace("A new dungeon", "Typed")), 1);
    assert!(
        document.watch()
            && !document.is_changed()
            && document.overwrite_warning(&path).unwrap().contains("comments")
    );
    retype(text.replace("name: \"A new dungeon\"", "name: Oops"), 2);
    assert!(!document.watch());
    assert_eq!(
        (document.level().name.as_str(), document.unreadable.as_ref().unwrap().line),
        ("Typed", Some(3))
    );
}

#[test]
fn unsaved_work_is_recovered_until_it_is_saved() {
    let (folder, mut document) = (tempfile::tempdir().unwrap(), two_rooms());
    let (kept, content) = (folder.path().join("kept.ron"), embedded::content());
    document.keep(&kept).unwrap();
    let recovered = Document::recover(&kept, content.clone()).unwrap().unwrap();
    assert!(recovered.level() == document.level() && recovered.is_changed());
    document.save(&folder.path().join("own.ron")).unwrap();
    document.keep(&kept).unwrap();
    assert!(Document::recover(&kept, content).unwrap().is_none());
}

#[test]
fn a_playtest_starts_at_the_cursor_even_with_no_goal_yet() {
    let game = playtest::game(&document(), Some(sq(5, 5)), 0).unwrap();
    assert_eq!(game.world().side(Side::Party).next().unwrap().space.at, sq(5, 5));
    assert_eq!(game.world().level().goal, Goal::Reach(sq(1, 1)));
}

#[test]
fn a_new_event_takes_a_gap_or_else_half_of_the_widest_entry() {
    let mut events = blank().events;
    events.remove(1);
    events::add(&mut events);
    events::add(&mut events);
    assert_eq!(events.iter().map(|it| it.on).collect::<Vec<_>>(), [(2, 10), (11, 15), (16, 20), (21, 24)]);
    // The rolls 11 to 15 are 10 + 11 + 12 + 11 + 10 of the 144 ways that 2d12 can fall.
    assert_eq!(events[1].ways(), 54);
}

#[test]
fn a_drag_across_a_pictures_own_squares_gives_its_grid() {
    let guess =
        Backdrop { file: "map.png".into(), square: 100.0.into(), origin: Default::default(), found: None };
    // The drag spans five squares of 60 pixels, from a corner at (130, 170).
    let found = picture_grid::aligned(&guess, &gesture((1.3, 1.7), (4.3, 1.72)), 5);
    assert_eq!((found.square, found.origin), (60.0.into(), (10.0.into(), (-10.0).into())));
    let level = picture_grid::regridded(&document(), found, (610, 230)).unwrap();
    assert_eq!((level.map[0].len(), level.map.len()), (10, 4));
    assert!(level.lay_out().is_ok());
}

#[test]
fn a_saved_level_carries_what_it_takes_from_the_players_own_packs() {
    let pack = r#"Pack(
        conditions: [(id: "dizzy", name: "Dizzy", text: "x")],
        creatures: [(id: "spare", name: "Spare"), (id: "goblin", name: "Our goblin",
            attacks: [(name: "club", damage: "1", rider: (outcomes: [Apply("dizzy", Lasting)]))])])"#;
    let (ours, folder) = (embedded::content(), tempfile::tempdir().unwrap());
    let (mut document, path) = (two_rooms(), folder.path().join("own.ron"));
    document.rebase(ours.clone().with_source(&Source::new("pack", pack)).unwrap()).unwrap();
    document.save(&path).unwrap();
    let alone = crate::lab::read_adventure(&Source::read(&path).unwrap(), &ours).unwrap();
    assert_eq!(alone.content.creatures[&crate::content::CreatureId::of("goblin")].name, "Our goblin");
    assert_eq!((alone.level.content.creatures.len(), alone.level.content.conditions.len()), (1, 1));
}
