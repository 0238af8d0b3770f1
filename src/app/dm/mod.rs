//! The DM panel: the tabs that replace the log, the toolbar beside them, and the DM's mouse tools on the
//! board.

mod add_tab;
mod additions;
mod board_tools;
mod brushes;
pub mod dialogs;
mod draw_tab;
mod edit_creature;
mod edit_dungeon;
mod edit_group;
mod edit_template;
mod forecast;
mod game_tab;
mod maps_tab;
mod room_notes;
mod table_tab;
mod toolbar;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Key, ScrollArea, Ui};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use egui_phosphor::fill as icon;

use crate::app::board::measure::{Measure, MeasureKind};
use crate::app::board::{Animator, MainBoard};
use crate::app::panels::file_picker::FilePicker;
use crate::app::panels::{edges, log};
use crate::app::state::{
    BoardPointer, Dialog, Layer, Notice, Opener, Output, Screen, Session, Settings, SharedMeasure, Showing,
    Table,
};
use crate::app::ui::keys::Shortcut;
use crate::app::ui::widgets::{Button, aside};
use crate::client::DmClient;
use crate::content::{CreatureDef, TileIndex};
use crate::engine::commands::{Command, DmCommand};
use crate::engine::events::Viewer;
use crate::engine::state::{Id, MapId};
use crate::host::LevelKey;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Log,
    Edit,
    Add,
    Game,
    Table,
    Draw,
    Maps,
}

const TABS: [(Tab, &str, Key); 7] = [
    (Tab::Log, icon::SCROLL, Key::F3),
    (Tab::Edit, icon::PENCIL_SIMPLE, Key::F4),
    (Tab::Add, icon::SKULL, Key::F5),
    (Tab::Game, icon::DICE_FIVE, Key::F6),
    (Tab::Table, icon::MONITOR, Key::F7),
    (Tab::Draw, icon::PAINT_BRUSH, Key::F10),
    (Tab::Maps, icon::MAP_TRIFOLD, Key::F11),
];

/// The DM's selected tool, which decides what a click or a drag on the board does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum DmTool {
    /// A click plays by the rules, and a drag moves a token freely.
    #[default]
    Pointer,
    Select,
    Measure(MeasureKind),
    Ping,
    Place(Arc<CreatureDef>),
    Draw(brushes::Brush),
}

/// What the Edit tab shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum EditTarget {
    Creature(Id),
    /// The creatures that are selected.
    Group,
    /// A door or a trap.
    Thing(Id),
    Room(TileIndex),
    /// A template on the map or, with `None`, the one that has just been dragged out.
    Template(Option<Id>),
}

/// The state of the DM panel: its open tab, the selected tool and its forms.
#[derive(Resource, Default)]
pub struct DmPanel {
    tab: Tab,
    tool: DmTool,
    edit_target: Option<EditTarget>,
    selected: Vec<Id>,
    drag: Option<board_tools::Drag>,
    measure: Option<Measure>,
    /// Whether the players' table shows the ruler or template too.
    shares_measure: bool,
    /// Whether Shift is held, with which the pointer selects.
    is_shifted: bool,
    /// Whether the panel has something new to show, and so opens if it is folded away.
    wants_to_open: bool,
    /// Whether the board shows a map other than the table's.
    is_preparing: bool,
    /// The map that the forms and the selection are about.
    map: Option<LevelKey>,
    bestiary: add_tab::Page,
    call: game_tab::RollRequest,
    drawing: brushes::Settings,
    template: edit_template::Form,
    maps: maps_tab::Page,
    forecaster: forecast::Forecaster,
    notes: room_notes::RoomNotes,
    file_picker: FilePicker,
}

impl DmPanel {
    /// Whether a click is for one of the DM's tools, and not for the chosen creature.
    fn has_tool(&self) -> bool {
        self.tool != DmTool::Pointer || self.drag.is_some()
    }

    fn inspect(&mut self, edit_target: EditTarget) {
        (self.edit_target, self.tab, self.wants_to_open) = (Some(edit_target), Tab::Edit, true);
        if edit_target != EditTarget::Group {
            self.selected.clear();
        }
    }

    fn put_tool_down(&mut self) {
        (self.tool, self.measure, self.drag) = (DmTool::Pointer, None, None);
    }
}

/// What follows once the DM's commands have been carried out.
#[derive(Clone, Copy)]
enum Sequel {
    /// The DM's screen turns to a map.
    Prepare(Option<MapId>),
    /// The template that has just been kept is shown in the Edit tab, and set off if this is `true`.
    TakeUpTemplate(bool),
    /// Clicks play this creature.
    Play(Id),
}

/// The DM's requests, collected while a tab is drawn and carried out once the game is no longer borrowed.
struct PendingChanges<'g> {
    dm: DmClient<'g>,
    commands: Vec<DmCommand>,
    sequel: Option<Sequel>,
    dialog: Option<Dialog>,
    /// The error message for invalid typed input.
    input_error: Option<String>,
}

impl PendingChanges<'_> {
    /// Shows a button for a DM command, disabled if the game would refuse it. Returns whether it was pressed.
    fn button(&mut self, ui: &mut Ui, button: Button, command: DmCommand) -> bool {
        let is_used = button.disabled(self.dm.check(&command).err()).used(ui);
        self.commands.extend(is_used.then_some(command));
        is_used
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<DmPanel>()
        .add_systems(OnEnter(Screen::Play), |mut commands: Commands| {
            commands.insert_resource(DmPanel::default())
        })
        .add_systems(
            EguiPrimaryContextPass,
            (
                board_tools::apply_tools.in_set(Layer::BoardTools),
                (additions::take_in, show, share).chain().in_set(Layer::DmPanel),
            )
                .run_if(in_state(Screen::Play)),
        );
}

/// Tells the board's pointer whether a DM tool is active, and the players' table which measure to show.
fn share(
    panel: Res<DmPanel>,
    session: Res<Session>,
    mut pointer: ResMut<BoardPointer>,
    mut measure: ResMut<SharedMeasure>,
) {
    pointer.dm_has_tool = panel.has_tool() || panel.is_shifted;
    measure.0 = panel.measure.filter(|_| panel.shares_measure && session.host.prepared().is_none());
}

fn tabs(ui: &mut Ui, panel: &mut DmPanel) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        let width = ((ui.available_width() - 6.0) / TABS.len() as f32).floor();
        for (tab, icon, key) in TABS {
            let name = format!("{tab:?}");
            if Button::new(icon, &name)
                .key(Shortcut::Plain(key))
                .unmarked()
                .tile("")
                .size(width, 48.0)
                .lit(panel.tab == tab)
                .used(ui)
            {
                panel.tab = tab;
                // A brush or a monster in hand belongs to its tab, and would catch out a click made from another.
                matches!(panel.tool, DmTool::Draw(_) | DmTool::Place(_)).then(|| panel.put_tool_down());
            }
        }
    });
}

fn edit_tab(
    ui: &mut Ui,
    pending: &mut PendingChanges,
    panel: &mut DmPanel,
    (session, animator): (&Session, &Animator),
    showing: &mut Showing,
) {
    match panel.edit_target {
        Some(EditTarget::Creature(id)) if let Some(form) = pending.dm.creature(id) => edit_creature::show(ui, pending, &form, &animator.view),
        Some(EditTarget::Group) if !panel.selected.is_empty() => edit_group::show(ui, pending, &panel.selected),
        Some(EditTarget::Thing(id)) => edit_dungeon::thing(ui, pending, id),
        Some(EditTarget::Room(tile)) => {
            edit_dungeon::room(ui, pending, tile, showing);
            panel.forecaster.show(ui, session, pending.dm.encounter(Some(tile)));
        }
        Some(EditTarget::Template(id)) if let Some(kept) = edit_template::find(pending.dm, id, panel, &animator.view) => {
            edit_template::show(ui, pending, (id, kept), &mut panel.template)
        }
        _ => _ = ui.label(aside("Right-click a creature, a door, a trap, a template or a room to change it. Hold Shift, and click or drag, to select several creatures.")),
    }
}

/// Carries out the DM's commands, and then their sequel unless one was refused.
fn carry_out(
    commands: Vec<DmCommand>,
    sequel: Option<Sequel>,
    panel: &mut DmPanel,
    session: &mut Session,
    notice: &mut Notice,
) {
    let verdict = commands.into_iter().try_for_each(|command| session.submit_now(Command::Dm(command)));
    match sequel.filter(|_| verdict.is_ok()) {
        Some(Sequel::Prepare(map)) => session.host.prepare(map),
        Some(Sequel::Play(who)) => session.selection.choose(Some(who)),
        Some(Sequel::TakeUpTemplate(is_set_off)) => {
            let id = session.client().dm().and_then(DmClient::newest_drawing);
            panel.put_tool_down();
            panel.inspect(EditTarget::Template(id));
            return carry_out(
                id.filter(|_| is_set_off).map(DmCommand::SetOff).into_iter().collect(),
                None,
                panel,
                session,
                notice,
            );
        }
        None => {}
    }
    verdict.is_err().then(|| notice.show_refusal(verdict));
}

fn show(
    mut contexts: EguiContexts,
    (animator, mut settings): (Single<&Animator, With<MainBoard>>, ResMut<Settings>),
    (mut panel, mut session): (ResMut<DmPanel>, ResMut<Session>),
    (mut table, mut showing, output): (ResMut<Table>, ResMut<Showing>, Res<Output>),
    (mut dialog, mut notice, mut opener): (ResMut<Dialog>, ResMut<Notice>, Opener),
) -> Result {
    let Some(dm) = session.client().dm() else { return Ok(()) };
    let (ctx, panel) = (contexts.ctx_mut()?, &mut *panel);
    let map = session.host.level_key(Viewer::Dm);
    if panel.map.replace(map.clone()) != Some(map) {
        (panel.edit_target, panel.selected, panel.measure) = (None, Vec::new(), None);
        panel.notes = room_notes::RoomNotes::new(dm);
    }
    panel.is_preparing = session.host.prepared().is_some();
    panel.is_shifted = ctx.input(|it| it.modifiers.shift) && !ctx.text_edit_focused();
    let is_folded = !edges::is_log_open(&settings, dm.client) && !ctx.text_edit_focused();
    let asked_for = TABS.iter().find(|it| is_folded && Shortcut::Plain(it.2).pressed(ctx)).map(|it| it.0);
    if (std::mem::take(&mut panel.wants_to_open) || asked_for.is_some()) && is_folded {
        panel.tab = asked_for.unwrap_or(panel.tab);
        edges::toggle_log(&mut settings, dm.client);
    }

    let mut pending =
        PendingChanges { dm, commands: Vec::new(), sequel: None, dialog: None, input_error: None };
    if !dm.client.is_in_camp() {
        toolbar::show(ctx, panel, &mut table, &mut showing, edges::right_edge(&settings, dm.client));
        panel.notes.show(ctx, dm, &animator);
    }
    maps_tab::banner(ctx, &mut pending, &session, &notice);
    log::frame(ctx, &settings, dm.client, |ui| {
        ui.spacing_mut().item_spacing = [3.0, 4.0].into();
        tabs(ui, panel);
        if panel.tab == Tab::Log {
            ui.label(aside("Click a result to overrule it."));
            pending.dialog = log::lines(ui, &animator, dm.client).map(|entry| Dialog::Amend(entry, None));
            return;
        }
        ScrollArea::vertical().id_salt((panel.tab as u8, panel.edit_target)).auto_shrink(false).show(
            ui,
            |ui| match panel.tab {
                Tab::Log => {}
                Tab::Edit => edit_tab(ui, &mut pending, panel, (&session, &animator), &mut showing),
                Tab::Add => add_tab::show(ui, dm, panel),
                Tab::Game if session.host.prepared().is_some() => {
                    panel.forecaster.show(ui, &session, dm.encounter(None))
                }
                Tab::Game => game_tab::show(ui, &mut pending, &mut panel.call, |ui| {
                    panel.forecaster.show(ui, &session, dm.encounter(None))
                }),
                Tab::Table => table_tab::show(ui, &mut table, &output, &mut showing, &mut panel.file_picker),
                Tab::Draw => draw_tab::show(ui, &mut pending, panel, &animator.view),
                Tab::Maps => maps_tab::show(ui, &mut pending, &session, &mut panel.maps, &mut opener),
            },
        );
    });
    let PendingChanges { commands, sequel, dialog: next, input_error, .. } = pending;
    input_error.into_iter().for_each(|input_error| notice.post(input_error));
    carry_out(commands, sequel, panel, &mut session, &mut notice);
    next.into_iter().for_each(|next| *dialog = next);
    if let Some(picture) =
        panel.file_picker.show(ctx).and_then(|path| opener.file_errors.ok_or_show(table_tab::picture(&path)))
    {
        *showing = picture;
    }
    panel.maps.file_picker.show(ctx).into_iter().for_each(|path| opener.add_to_game(&path));
    Ok(())
}
