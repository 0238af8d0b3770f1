//! Tests of the room, with pages that need no socket.

use std::sync::Arc;

use proptest::prelude::*;
use serde_json::{Map, Value};
use tokio::sync::watch;
use ts_rs::TS;

use super::invitation::Setting;
use super::protocol::{self, Block, Button, Frame, Request};
use super::room::{Event, VisitorId};
use super::{Invitation, Management, Role, Room, TableSetup, socket};
use crate::content::{Source, embedded};
use crate::engine::commands::{Command, DmCommand};
use crate::engine::events::Viewer;
use crate::engine::game::Game;
use crate::engine::state::{Dm, Seat, Seats, WorldExt};
use crate::host::{Animation, Host};
use crate::soak::RandomCommands;
use crate::tests::{cases, delve, named, scenario};

/// A game with a room, and the pages that are open on it.
struct Evening {
    host: Host,
    room: Room,
    pages: Vec<watch::Receiver<Arc<Frame>>>,
}

fn buttons(blocks: &[Block]) -> Vec<(String, Button)> {
    let own = |block: &Block| match block {
        Block::Entry { name, buttons, .. } => {
            buttons.iter().map(|it| (format!("{} {name}", it.label), it.clone())).collect()
        }
        Block::Buttons { buttons } => buttons.iter().map(|it| (it.label.clone(), it.clone())).collect(),
        _ => Vec::new(),
    };
    blocks.iter().flat_map(own).collect()
}

impl Evening {
    fn new(game: Game) -> Evening {
        Evening { host: Host::new(game), room: Room::new(Invitation::new().unwrap()), pages: Vec::new() }
    }

    /// Hands the room an event, and plays on until a person is wanted.
    fn tell(&mut self, event: Event) {
        self.room.handle(&mut self.host, event);
        self.settle();
    }

    fn settle(&mut self) {
        self.room.settle(&mut self.host);
        (0..2000)
            .take_while(|_| {
                self.host.advance(Animation::Still, false);
                self.host.is_under_way()
            })
            .for_each(drop);
        self.room.refresh(&self.host);
    }

    fn ask(&mut self, page: usize, request: Request) {
        self.tell(Event::Asked(VisitorId(page as u64 * 1000), request));
    }

    fn open(&mut self, role: Role, token: Option<String>) -> usize {
        let ((outbox, frames), page) = (watch::channel(Arc::default()), self.pages.len());
        self.pages.push(frames);
        self.tell(Event::Arrived(VisitorId(page as u64 * 1000), role, outbox));
        self.ask(page, Request::Hello { token, is_own: true });
        page
    }

    fn join(&mut self, hero: &str) -> usize {
        let page = self.open(Role::Player, None);
        self.press(page, &format!("Play {hero}"));
        page
    }

    fn frame(&self, page: usize) -> Arc<Frame> {
        self.pages[page].borrow().clone()
    }

    /// Returns every button of a page that can be pressed, each under its label and the name of its entry.
    fn buttons(&self, page: usize) -> Vec<(String, Button)> {
        let frame = self.frame(page);
        let panels = frame
            .dialog
            .iter()
            .map(|it| &it.blocks)
            .chain([&frame.dock])
            .chain(frame.tabs.iter().map(|it| &it.blocks));
        let bar = frame.main.iter().chain(&frame.quick).map(|it| (it.label.clone(), it.clone()));
        panels.flat_map(|it| buttons(it)).chain(bar).filter(|it| it.1.refusal.is_none()).collect()
    }

    #[track_caller]
    fn pressing(&self, page: usize, label: &str, text: &str) -> Request {
        let all = self.buttons(page);
        let found = all.iter().find(|it| it.0.starts_with(label));
        let button = found
            .unwrap_or_else(|| panic!("no {label} among {:?}", Vec::from_iter(all.iter().map(|it| &it.0))));
        Request::Press { view: self.frame(page).view, button: button.1.press, text: text.into() }
    }

    #[track_caller]
    fn press(&mut self, page: usize, label: &str) {
        self.ask(page, self.pressing(page, label, ""));
    }

    fn point(&mut self, page: usize, x: i32, y: i32) {
        self.ask(page, Request::Point { x: x as f32 + 0.5, y: y as f32 + 0.5 });
    }

    fn place(&self, name: &str) -> (i32, i32) {
        let at = named(self.host.game(), name).space.at;
        (at.x, at.y)
    }
}

/// Returns all that phones, a host's page and a TV are sent of a game, with pictures, hints and the answers to taps. Each phone's secret token is left out.
pub fn bytes_sent(game: Game) -> Vec<String> {
    let mut evening = Evening::new(game);
    evening.room.invitation = serde_json::from_str(
        r#"{"address": "127.0.0.1:1", "codes": ["a", "b", "c"], "players": [], "settings": []}"#,
    )
    .unwrap();
    for (hero, name) in evening.host.client().heroes() {
        evening.room.invitation.players.push(super::invitation::Player {
            token: name.clone(),
            hero,
            name,
            goes_along: false,
            notes: Vec::new(),
            notes_read: 0,
        });
    }
    let seats = evening
        .room
        .invitation
        .players
        .iter()
        .map(|it| (Role::Player, Some(it.token.clone())))
        .collect::<Vec<_>>();
    for (place, (role, token)) in
        (0..).zip(seats.into_iter().chain([(Role::Player, None), (Role::Table, None), (Role::Host, None)]))
    {
        let (outbox, frames) = watch::channel(Arc::default());
        evening.pages.push(frames);
        evening.room.handle(&mut evening.host, Event::Arrived(VisitorId(place), role, outbox));
        evening.room.handle(
            &mut evening.host,
            Event::Asked(VisitorId(place), Request::Hello { token, is_own: true }),
        );
    }
    evening.room.refresh(&evening.host);
    let mut sent: Vec<String> =
        evening.pages.iter().map(|it| socket::changes(&it.borrow(), &mut Map::new())).collect();
    // A hint, and a tap on each foe, are answered from the computer's judgement and from the odds.
    let board = evening.host.client_for(Viewer::Party).board();
    let foes = board.tokens.iter().filter(|it| !it.exact).take(3).map(|it| it.space.at);
    let taps = Vec::from_iter(foes.map(|at| Request::Point { x: at.x as f32 + 0.5, y: at.y as f32 + 0.5 }));
    for page in 0..evening.room.invitation.players.len() {
        let has_hint = evening.buttons(page).iter().any(|it| it.0 == "Hint");
        for request in has_hint.then(|| evening.pressing(page, "Hint", "")).into_iter().chain(taps.clone()) {
            evening.room.handle(&mut evening.host, Event::Asked(VisitorId(page as u64), request));
            evening.room.refresh(&evening.host);
            sent.push(socket::changes(&evening.frame(page), &mut Map::new()));
        }
    }
    let keys: Vec<String> = sent
        .iter()
        .flat_map(|it| it.split("\"picture/").skip(1))
        .filter_map(|it| Some(it.split('"').next()?.into()))
        .collect();
    let keys = std::collections::BTreeSet::from_iter(keys);
    sent.extend(
        keys.iter().map(|it| format!("{:?}", evening.room.pictures.store().get(it).unwrap().jpeg().unwrap())),
    );
    sent
}

/// Returns a fight in which it is Ana's turn, and then Bo's. Each hit on the orc takes 1 of its 50 hit points.
fn skirmish() -> Evening {
    let sword = r#"attacks: [(name: "sword", to_hit: 99, damage: "1")]"#;
    let mut game = scenario(
        Seat::Computer,
        &format!(
            r#"map: [".......", "......."], order: ["ana", "bo", "orc"], dice: {{"attack": [10, 10, 10]}}, creatures: [
            (id: "ana", side: Party, at: (0, 0), multiattack: 2, {sword}), (id: "bo", side: Party, at: (5, 1)), (id: "orc", side: Foes, at: (1, 0))]"#
        ),
    );
    game.reseat(Seats { party: Seat::Person, ..Default::default() });
    Evening::new(game)
}

fn corridor() -> Evening {
    let level = r#"Level(rules: [], map: ["........", "........"], party: ["fighter", "wizard"], start: [(0, 0), (0, 1)], goal: Reach((7, 1)))"#;
    Evening::new(delve(&Source::new("corridor", level), None, 0, Seat::Computer))
}

#[test]
fn the_pages_types_are_those_of_the_server() {
    use protocol::{
        Ground, HeroBar, Ink, LogLine, Panel, Roll, SecondTap, Shape, Slot, Stamp, Status, TableScreen, Token,
    };
    macro_rules! declared {
        ($($type:ty),*) => { [$(format!("export {}\n", <$type>::decl(&Default::default()))),*].join("\n") };
    }
    let types = declared!(
        Request,
        Frame,
        SecondTap,
        HeroBar,
        Status,
        Ground,
        Stamp,
        Token,
        Ink,
        Shape,
        Slot,
        Roll,
        LogLine,
        Button,
        Panel,
        Block,
        TableScreen
    );
    let written = format!(
        "// Made from src/server/protocol.rs by `RUSHLIGHT_WRITE_TYPES=1 cargo test the_pages_types`.\n\n{types}"
    );
    let written: String = written.lines().map(|it| format!("{}\n", it.trim_end())).collect();
    if std::env::var_os("RUSHLIGHT_WRITE_TYPES").is_some() {
        std::fs::write("assets/page/protocol.d.ts", &written).unwrap();
    }
    assert!(
        std::fs::read_to_string("assets/page/protocol.d.ts").unwrap().lines().eq(written.lines()),
        "{}",
        written.lines().next().unwrap()
    );
}

#[test]
fn a_tap_that_is_sent_twice_or_on_a_stale_view_acts_once_at_most() {
    let mut evening = skirmish();
    let ana = evening.join("ana");
    evening.point(ana, 1, 0);
    let attack = evening.pressing(ana, "Do it", "");
    assert_eq!(named(evening.host.game(), "orc").hp(), 50, "the first tap only previews");
    [&attack, &attack].into_iter().for_each(|it| evening.ask(ana, it.clone()));
    evening.point(ana, 1, 0);
    evening.ask(ana, attack.clone());
    let again = evening.open(Role::Player, evening.frame(ana).token.clone());
    evening.ask(again, attack);
    assert_eq!(named(evening.host.game(), "orc").hp(), 49);
    evening.press(again, "Do it");
    assert_eq!(named(evening.host.game(), "orc").hp(), 48);
}

#[test]
fn no_button_of_a_seat_or_a_tv_does_anything_on_another_heros_turn() {
    for button in 0..60 {
        let mut evening = skirmish();
        let [_, bo, tv] = [evening.join("ana"), evening.join("bo"), evening.open(Role::Table, None)];
        for page in [bo, tv] {
            evening.point(page, 1, 0);
            evening.ask(page, Request::Press { view: evening.frame(page).view, button, text: "1".into() });
        }
        assert!(
            named(evening.host.game(), "ana").has_turn() && named(evening.host.game(), "orc").hp() == 50,
            "button {button}"
        );
    }
}

#[test]
fn the_party_moves_as_one_only_when_every_player_who_is_there_agrees() {
    let mut evening = corridor();
    let [(_, fighter), (_, wizard)] = <[_; 2]>::try_from(evening.host.client().heroes()).unwrap();
    let [leader, other] = [evening.join(&fighter), evening.join(&wizard)];
    evening.point(leader, 2, 0);
    evening.press(leader, "Do it");
    assert_eq!([evening.place(&fighter), evening.place(&wizard)], [(2, 0), (0, 1)]);
    evening.press(leader, "Lead the party");
    evening.point(leader, 4, 0);
    evening.press(leader, "Do it");
    assert_eq!(evening.place(&fighter), (2, 0));
    evening.press(other, "Agree");
    assert_eq!((evening.place(&fighter), evening.place(&wizard).0), ((4, 0), 3));
    evening.point(leader, 5, 0);
    evening.press(leader, "Do it");
    evening.tell(Event::Left(VisitorId(1000)));
    assert_eq!(evening.place(&fighter), (5, 0), "a sleeping phone holds nobody up");
}

#[test]
fn the_host_approves_moves_answers_for_others_and_manages_seats() {
    let mut evening = skirmish();
    let [ana, host] = [evening.join("ana"), evening.open(Role::Host, None)];
    ["Off Approve moves first", "Off Real dice", "Off Lock the seats"]
        .into_iter()
        .for_each(|it| evening.press(host, it));
    evening.point(ana, 1, 0);
    evening.press(ana, "Do it");
    assert!(evening.host.game().question().is_none());
    evening.press(host, "Allow");
    assert!(evening.frame(ana).status.as_ref().unwrap().is_yours);
    evening.ask(ana, evening.pressing(ana, "Take these", "1"));
    evening.point(host, 1, 0);
    evening.press(host, "Do it");
    evening.ask(host, evening.pressing(host, "Take these", "12"));
    assert_eq!(named(evening.host.game(), "orc").hp(), 49, "a natural 1 misses, and the 12 hits");

    let latecomer = evening.open(Role::Player, None);
    assert_eq!(evening.buttons(latecomer).len(), 0);
    evening.press(host, "Move to bo");
    assert_eq!(evening.frame(ana).hero.as_ref().unwrap().name, "bo");
    let token = evening.frame(ana).token.clone();
    evening.press(host, "Remove bo");
    let returned = evening.open(Role::Player, token);
    assert!([ana, returned].iter().all(|&it| evening.frame(it).hero.is_none()));
}

#[test]
fn a_note_goes_to_one_player_and_a_tv_in_blackout_is_sent_no_board() {
    let mut evening = skirmish();
    let pages = [evening.join("ana"), evening.join("bo"), evening.open(Role::Table, None)];
    evening.room.send_note(named(evening.host.game(), "bo").id, "<b>Ana is a spy</b>");
    evening.room.set_table(TableSetup { is_black: true, ..TableSetup::default() });
    evening.room.manage(&mut evening.host, Management::Switch(Setting::SheetsOnly)).unwrap();
    evening.settle();
    assert_eq!(
        pages.map(|it| format!("{:?}", evening.frame(it)).contains("<b>Ana is a spy</b>")),
        [false, true, false]
    );
    assert!(
        pages.iter().all(|&it| evening.frame(it).ground.is_none() && evening.frame(it).tokens.is_empty())
    );
}

#[test]
fn a_secret_of_the_dms_sends_a_page_nothing_at_all() {
    let mut evening = corridor();
    let seats = Seats { dm: Dm::Asked, ..evening.host.game().seats().clone() };
    evening.host.submit_now(&Command::Dm(DmCommand::Seats(seats)), None).unwrap();
    let page = evening.join("");
    evening.pages[page].mark_unchanged();
    let wolf = DmCommand::Add {
        base: crate::content::CreatureId::of("wolf"),
        at: crate::grid::Square::new(2, 0),
        hidden: true,
    };
    evening.host.submit_now(&Command::Dm(wolf), None).unwrap();
    evening.settle();
    assert!(!evening.pages[page].has_changed().unwrap());
}

#[test]
fn the_unexplored_part_of_a_maps_picture_is_not_sent() {
    let folder = tempfile::tempdir().unwrap();
    let level = r#"Level(map: ["...#....", "...+....", "...#...."], party: ["fighter"], start: [(0, 1)], goal: Reach((7, 1)), doors: [(at: (3, 1))],
        tiles: [(name: "Hall", from: (0, 0), to: (2, 2)), (name: "Lair", from: (4, 0), to: (7, 2))], picture: (file: "NAME", square: 33.3))"#;
    // The hall and its door end at 133 pixels.
    let sent = |name: &str, hall: u8, lair: u8| {
        image::GrayImage::from_fn(267, 100, |x, _| [if x < 133 { hall } else { lair }].into())
            .save(folder.path().join(name))
            .unwrap();
        bytes_sent(delve(
            &Source::new(folder.path().join("level.ron"), level.replace("NAME", name)),
            None,
            0,
            Seat::Computer,
        ))
    };
    let first = sent("a.png", 100, 0);
    assert!(first == sent("b.png", 100, 255), "the lair shows");
    assert!(first != sent("c.png", 200, 0), "the hall does not show");
}

#[test]
fn a_player_shops_and_sets_out_from_a_phone() {
    let mut evening = Evening::new(delve(&embedded::campaigns()[0], None, 1, Seat::Computer));
    let (page, hero) = (evening.join(""), evening.host.game().world().heroes()[0]);
    let carried = |it: &Evening| it.host.game().world().creature(hero).carried().len();
    let before = carried(&evening);
    ["Market", "Buy Torch", "Buy Torch", "Close"].into_iter().for_each(|it| evening.press(page, it));
    assert_eq!(carried(&evening), before + 2);
    ["Go ", "Set out"].into_iter().for_each(|it| evening.press(page, it));
    assert!(!evening.host.client().status().is_in_town);
}

#[test]
fn a_player_spends_her_own_hit_dice_from_a_phone() {
    let mut evening = corridor();
    let (page, hero) = (evening.join(""), evening.host.game().world().heroes()[0]);
    evening.host.submit_now(&Command::Dm(DmCommand::HitPoints(hero, 1)), None).unwrap();
    evening.settle();
    ["Pick Short rest", "0", "Rest"].into_iter().for_each(|it| evening.press(page, it));
    assert_eq!(
        (
            evening.host.game().world().creature(hero).hp(),
            evening.host.game().world().progress().clock.0 >= 3600
        ),
        (1, true)
    );
    ["Pick Short rest", "1", "Rest"].into_iter().for_each(|it| evening.press(page, it));
    assert!(evening.host.game().world().creature(hero).hp() > 1);
}

#[test]
fn a_player_gains_a_level_from_a_phone() {
    let mut game = crate::tests::campaign::valley(0);
    crate::tests::campaign::win(&mut game, "first");
    game.submit(&Command::Retreat).unwrap();
    let mut evening = Evening::new(game);
    let page = evening.join("Maren");
    ["Rise to level", "Rise"].into_iter().for_each(|it| evening.press(page, it));
    assert_eq!(["Maren", "Odda"].map(|it| named(evening.host.game(), it).sheet.level), [2, 1]);
}

#[test]
fn in_a_dms_game_a_level_waits_for_the_dm_and_a_player_rolls_her_own_checks() {
    let mut evening = corridor();
    let seats = Seats { dm: Dm::Asked, ..evening.host.game().seats().clone() };
    evening.host.submit_now(&Command::Dm(DmCommand::Seats(seats)), None).unwrap();
    let [page, host] = [evening.join("Maren"), evening.open(Role::Host, None)];
    ["Ask the DM for level 4", "Rise"].into_iter().for_each(|it| evening.press(page, it));
    assert_eq!(named(evening.host.game(), "Maren").sheet.level, 3);
    evening.press(host, "Allow");
    assert_eq!(named(evening.host.game(), "Maren").sheet.level, 4);
    evening.press(page, "Stealth");
    assert!(evening.frame(page).log.last().unwrap().text.contains("Stealth"));
}

#[test]
fn a_second_tap_is_for_one_of_two_creatures_in_a_square() {
    let mut game = scenario(
        Seat::Computer,
        r#"map: ["....."], order: ["ana"], creatures: [(id: "ana", side: Party, at: (0, 0), base: "scout"),
        (id: "rat", side: Foes, at: (3, 0)), (id: "bat", side: Foes, at: (3, 0), altitude: 10, base: "giant-bat", size: Small)]"#,
    );
    game.reseat(Seats { party: Seat::Person, ..Seats::default() });
    let mut evening = Evening::new(game);
    let page = evening.join("ana");
    let areas = [0.2, 0.8].map(|y| {
        evening.ask(page, Request::Point { x: 3.5, y });
        evening.frame(page).second_tap.as_ref().map(|it| (it.from[1], it.to[1]))
    });
    assert_eq!(areas, [Some((0.0, 0.5)), Some((0.5, 1.0))]);
}

proptest! {
    #![proptest_config(cases(6))]

    #[test]
    fn any_taps_and_any_damaged_messages_leave_every_page_with_a_frame(seed: u64) {
        let mut random = RandomCommands::new(seed);
        let source = random.pick(embedded::levels().into_iter().take(3).chain(embedded::campaigns())).unwrap();
        let mut evening = Evening::new(delve(&source, None, seed, Seat::Computer));
        let pages = [evening.join(""), evening.join(""), evening.open(Role::Host, None), evening.open(Role::Table, None)];
        for _ in 0..150 {
            let page = random.pick(pages).unwrap();
            let frame = evening.frame(page);
            let near = random.pick(frame.tokens.iter()).map_or([0.0; 2], |it| it.at).map(|it| it + random.below(5) as f32 - 2.0);
            let button = frame.second_tap.as_ref().map(|it| it.press).or(random.pick(evening.buttons(page)).map(|it| it.1.press)).unwrap_or(0);
            let mut message = match random.below(3) {
                0 => serde_json::json!({"type": "point", "x": near[0], "y": near[1]}),
                _ => serde_json::json!({"type": "press", "view": frame.view, "button": button, "text": "3"}),
            };
            if random.below(5) == 0 {
                let odd: [Value; 7] = [1e30.into(), (-1e30).into(), (-1).into(), u32::MAX.into(), "\0 99999999999".into(), "size".into(), Value::Null];
                message[random.pick(["x", "y", "button", "text", "type"]).unwrap()] = random.pick(odd).unwrap();
            }
            let mut bytes = message.to_string().into_bytes();
            if random.below(10) == 0 {
                let place = random.below(bytes.len() as _) as usize;
                bytes[place] = random.below(256) as u8;
            }
            Request::read(&String::from_utf8_lossy(&bytes)).into_iter().for_each(|it| evening.ask(page, it));
            prop_assert!(pages.iter().all(|&it| !evening.frame(it).title.is_empty()));
        }
    }
}
