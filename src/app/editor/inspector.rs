//! The forms for all that is in one square, and for its tile.

use bevy_egui::egui::Ui;
use egui_phosphor::fill as icon;

use super::document::LevelAnalysis;
use super::forms::{CAPTION, PROPS};
use super::{events, forms, tools};
use crate::app::ui::widgets::{Button, aside};
use crate::app::ui::{fields, widgets};
use crate::content::words::capitalised;
use crate::content::{
    ChestDef, Colour, Content, DoorDef, DoorKind, Goal, Ground, Inscription, LANGUAGES, Lamp, Level, Light,
    Look, MonsterDef, Rows, Tag, TileDef, TrapDef, same_name,
};
use crate::grid::Square;

fn named(tags: &[&'static str]) -> Vec<(Tag, String)> {
    tags.iter().map(|it| (Tag::of(it), capitalised(it))).collect()
}

fn monster(ui: &mut Ui, monster: &mut MonsterDef, goal: &mut Goal, content: &Content) {
    fields::captioned(ui, "Kind", CAPTION, |ui| {
        forms::creature(ui, "Kind of monster", &mut monster.base, 190.0, content)
    });
    let mut name = monster.name.clone().unwrap_or_default();
    let is_goal = matches!(goal, Goal::Defeat(chief) if same_name(chief, &name));
    forms::line(ui, "Name", "Its own name", &mut name);
    let name = Some(name).filter(|it| !it.is_empty());
    if is_goal && name != monster.name {
        *goal = Goal::Defeat(name.clone().unwrap_or_default());
    }
    monster.name = name;
    let usual = content.creatures.get(&monster.base).map_or(1, |it| it.hp);
    forms::optional(ui, "Its own hit points", &mut monster.hp, usual, |ui, hp| {
        _ = fields::number(ui, "Hit points", hp, 1..=u16::MAX)
    });
    fields::captioned(ui, "Altitude", CAPTION, |ui| forms::feet(ui, "Altitude", &mut monster.altitude, 0));
    ui.horizontal(|ui| {
        fields::switch(ui, "In ambush", &mut monster.ambush)
            .on_hover_text("If its whole room lies in ambush, their Stealth may surprise the heroes. Otherwise it alone stays unseen until it strikes.");
        fields::switch(ui, "Unwary", &mut monster.unwary)
            .on_hover_text("It is surprised when its fight begins.");
fields::switch(ui, "Hidden", &mut monster.hidden).on_hover_text("It stays hidden until the DM reveals it or it attacks. With no DM, it lies in ambush.");
    });
}

fn door(ui: &mut Ui, door: &mut DoorDef, content: &Content) {
    door.kind = fields::choice(ui, &door.kind, &forms::DOORS).unwrap_or(door.kind);
    ui.horizontal(|ui| {
        forms::figure(ui, "Hit points", "The door's hit points", &mut door.hp, 1..=u16::MAX);
        if door.kind != DoorKind::Plain {
            forms::figure(ui, "DC", "The door's DC", &mut door.dc, 1..=40);
        }
    });
    if door.kind == DoorKind::Locked || door.key.is_some() {
        forms::optional(ui, "Key", &mut door.key, crate::content::ItemId::of("iron-key"), |ui, key| {
            forms::item(ui, "The key", &forms::item_name(key, content), 190.0, content)
                .into_iter()
                .for_each(|it| *key = it);
        });
    }
}

fn trap(ui: &mut Ui, trap: &mut TrapDef, content: &Content) {
    forms::line(ui, "Name", "The trap's name", &mut trap.name);
    fields::captioned(ui, "DC to find", CAPTION, |ui| {
        fields::number(ui, "The trap's DC", &mut trap.dc, 1..=40)
    });
    events::harm(ui, &mut trap.harm, content);
}

fn chest(ui: &mut Ui, chest: &mut ChestDef, content: &Content) {
    forms::each(ui, "items", &mut chest.items, |ui, item| {
        let name = forms::item_name(item, content);
        ui.horizontal(|ui| (forms::remover(ui, &name), ui.label(widgets::shortened(&name, 34))).0).inner
    });
    chest.items.extend(forms::item(ui, "Add an item", "Add an item", 190.0, content));
    forms::optional(ui, "Locked", &mut chest.locked, 13, |ui, dc| {
        forms::figure(ui, "DC", "The lock's DC", dc, 1..=40)
    });
}

fn lamp(ui: &mut Ui, lamp: &mut Lamp) {
    fields::captioned(ui, "Bright for", CAPTION, |ui| {
        forms::feet(ui, "Bright for", &mut lamp.bright, 0);
        let shown = lamp.prop.as_ref().map_or("Its picture".into(), |it| capitalised(it.as_ref()));
        lamp.prop =
            forms::pick(ui, "The light's picture", &shown, 120.0, || named(&PROPS)).or(lamp.prop.take());
    });
    forms::optional(ui, "Coloured", &mut lamp.colour, Colour([120, 170, 255]), |ui, it| {
        _ = ui.color_edit_button_srgb(&mut it.0)
    });
}

fn writing(ui: &mut Ui, writing: &mut Inscription) {
    forms::prose(ui, "What it says", &mut writing.text, 2);
    fields::captioned(ui, "Language", CAPTION, |ui| {
        let shown = writing.language.as_ref().map_or("Common".into(), |it| capitalised(it.as_ref()));
        writing.language =
            forms::pick(ui, "Language", &shown, 150.0, || named(&LANGUAGES)).or(writing.language.take());
    });
}

fn tile(ui: &mut Ui, tile: &mut TileDef, content: &Content) {
    forms::line(ui, "Name", "The tile's name", &mut tile.name);
    forms::prose(ui, "What is read out as it is laid", &mut tile.text, 3);
    forms::prose(ui, "Notes for the DM", &mut tile.notes, 2);
    forms::prose(ui, "A tip for new players", &mut tile.hint, 1);
    fields::captioned(ui, "Look, light", CAPTION, |ui| {
        forms::keyword(ui, "Look", &mut tile.look, &Look::ALL, 90.0);
        forms::keyword(ui, "Lighting", &mut tile.light, &[Light::Dark, Light::Dim, Light::Bright], 90.0);
    });
    for (name, feet, least) in [
        ("Floor at", &mut tile.floor, -500),
        ("Ceiling", &mut tile.ceiling, 5),
        ("Pits' depth", &mut tile.pits, 5),
    ] {
        fields::captioned(ui, name, CAPTION, |ui| forms::feet(ui, &format!("Tile: {name}"), feet, least));
    }
    fields::switch(ui, "Safe for a long rest", &mut tile.secure);
    fields::switch(ui, "In sunlight", &mut tile.sunlit);
    fields::switch(ui, "Its water runs", &mut tile.running_water);
    events::event_actions(ui, "As it is laid…", &mut tile.then, content);
}

/// Draws a form for each element of `list` that is in the square, and removes any whose remove button is
/// used.
fn section<T>(
    ui: &mut Ui,
    title: &str,
    list: &mut Vec<T>,
    is_here: impl Fn(&T) -> bool,
    mut form: impl FnMut(&mut Ui, &mut T),
) {
    let mut place = 0;
    list.retain_mut(|it| {
        place += 1;
        !is_here(it) || !ui.push_id((title, place), |ui| (forms::head(ui, title), form(ui, it)).0).inner
    });
}

/// Draws the forms for a square's doors. Returns whether to remove a door that fills the square.
fn doors(ui: &mut Ui, level: &mut Level, at: Square, content: &Content) -> bool {
    section(
        ui,
        "Thin door",
        &mut level.doors,
        |it| it.to.is_some_and(|to| to == at || it.at == at),
        |ui, it| door(ui, it, content),
    );
    if !Rows::read(&level.map).is_ok_and(|it| it.at(at) == Ground::Door) {
        return false;
    }
    // A plain door is only a character in the map's rows, and needs no entry in `doors`.
    let listed = level.doors.iter().position(|it| (it.at, it.to) == (at, None));
    let (is_removed, mut own) =
        (forms::head(ui, "Door"), listed.map_or(DoorDef::plain(at), |it| level.doors[it].clone()));
    door(ui, &mut own, content);
    match listed {
        Some(place) => level.doors[place] = own,
        None => level.doors.extend(Some(own).filter(|it| *it != DoorDef::plain(at))),
    }
    is_removed
}

/// Draws the Square page. Returns whether to remove a door that fills the square.
pub fn page(ui: &mut Ui, level: &mut Level, analysis: &LevelAnalysis, at: Square) -> bool {
    let (content, map) = (&*analysis.content, &analysis.layout.map);
    let cell = map.cell(at);
    ui.label(aside(match cell.ceiling - cell.ground {
        _ if !map.is_open(at) => format!("Square {at}"),
        _ if level.tiles.is_empty() => format!("Square {at}: floor at {}", cell.floor),
        headroom => format!("Square {at}: floor at {}, headroom {headroom}", cell.floor),
    }));
    if let Some(place) = tools::monster_at(level, analysis, at) {
        let is_removed = forms::head(ui, "Monster");
        ui.push_id(place, |ui| monster(ui, &mut level.monsters[place], &mut level.goal, content));
        if Button::new(icon::PENCIL_SIMPLE, "Change its stat block").size(0.0, 26.0).used(ui) {
            super::own_monsters::ask(ui, super::own_monsters::Request::Change(place));
        }
        if Button::new(icon::FLAG_PENNANT, "Make beating it the goal").size(0.0, 26.0).used(ui) {
            tools::make_goal_monster(level, analysis, place);
        }
        is_removed.then(|| level.monsters.remove(place));
    }
    let loses_door = doors(ui, level, at, content);
    section(ui, "Trap", &mut level.traps, |it| it.at == at, |ui, it| trap(ui, it, content));
    section(ui, "Chest", &mut level.chests, |it| it.at == at, |ui, it| chest(ui, it, content));
    section(ui, "Light", &mut level.lights, |it| it.at == at, lamp);
    section(ui, "Inscription", &mut level.inscriptions, |it| it.at == at, writing);
    section(
        ui,
        "Prop",
        &mut level.props,
        |it| it.1 == at,
        |ui, (name, _)| {
            forms::pick(ui, "The prop", &capitalised(name.as_ref()), 150.0, || named(&PROPS))
                .into_iter()
                .for_each(|it| *name = it);
        },
    );
    if let Some((place, own)) =
        analysis.layout.tile_at(at).and_then(|it| Some((it.0, level.tiles.get_mut(it.0)?)))
    {
        ui.separator();
        widgets::heading(ui, "Its tile");
        ui.push_id(("tile", place), |ui| tile(ui, own, content));
    }
    loses_door
}
