//! The DM panel: the tabs that replace the log, the toolbar beside them, and the DM's mouse tools on the
//! board.

mod add_tab;
mod board_tools;
pub mod dialogs;
mod edit_creature;
mod edit_dungeon;
mod game_tab;
mod table_tab;
mod toolbar;

use bevy::prelude::{
    App, Commands, IntoScheduleConfigs, OnEnter, Res, ResMut, Resource, Result, Single, With, in_state,
};
use bevy_egui::egui::{Key, ScrollArea, Ui};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use egui_phosphor::fill as icon;

use crate::app::board::measure::{Measure, MeasureKind};
use crate::app::board::{Animator, MainBoard};
use crate::app::panels::file_picker::FilePicker;
use crate::app::panels::log;
use crate::app::state::{
    BoardPointer, Dialog, FileErrors, Layer, Notice, Output, Screen, Session, Settings, SharedMeasure,
    Showing, Table,
};
use crate::app::ui::keys::Shortcut;
use crate::app::ui::widgets::{Button, aside};
use crate::client::DmClient;
use crate::content::{CreatureId, TileIndex};
use crate::engine::commands::{Command, DmCommand};
use crate::engine::state::Id;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Log,
    Edit,
    Add,
    Game,
    Table,
}

const TABS: [(Tab, &str, Key); 5] = [
    (Tab::Log, icon::SCROLL, Key::F3),
    (Tab::Edit, icon::PENCIL_SIMPLE, Key::F4),
    (Tab::Add, icon::SKULL, Key::F5),
    (Tab::Game, icon::DICE_FIVE, Key::F6),
    (Tab::Table, icon::MONITOR, Key::F7),
];

/// The DM's selected tool, which decides what a click or a drag on the board does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum DmTool {
    /// A click plays by the rules, and a drag moves a token freely.
    #[default]
    Pointer,
    Measure(MeasureKind),
    Ping,
    Monster(CreatureId),
}

/// The creature, fixture or room that the Edit tab shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum EditTarget {
    Creature(Id),
    /// A door or a trap.
    Thing(Id),
    Room(TileIndex),
}

/// The state of the DM panel: its open tab, the selected tool and its forms.
#[derive(Resource, Default)]
pub struct DmPanel {
    tab: Tab,
    tool: DmTool,
    edit_target: Option<EditTarget>,
    drag: Option<board_tools::Drag>,
    measure: Option<Measure>,
    /// Whether the players' table shows the ruler or template too.
    shares_measure: bool,
    bestiary: add_tab::Page,
    call: game_tab::RollRequest,
    file_picker: FilePicker,
}

impl DmPanel {
    /// Whether a click is for one of the DM's tools, and not for the chosen creature.
    fn has_tool(&self) -> bool {
        self.tool != DmTool::Pointer || self.drag.is_some()
    }

    fn inspect(&mut self, edit_target: EditTarget) {
        (self.edit_target, self.tab) = (Some(edit_target), Tab::Edit);
    }
}

/// The DM's requests, collected while a tab is drawn and carried out once the game is no longer borrowed.
struct PendingChanges<'g> {
    dm: DmClient<'g>,
    commands: Vec<DmCommand>,
    dialog: Option<Dialog>,
    /// The error message for invalid typed input.
    input_error: Option<&'static str>,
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
                (show, share).chain().in_set(Layer::DmPanel),
            )
                .run_if(in_state(Screen::Play)),
        );
}

/// Tells the board's pointer whether a DM tool is active, and the players' table which measure to show.
fn share(panel: Res<DmPanel>, mut pointer: ResMut<BoardPointer>, mut measure: ResMut<SharedMeasure>) {
    pointer.dm_has_tool = panel.has_tool();
    measure.0 = panel.measure.filter(|_| panel.shares_measure);
}

fn show(
    mut contexts: EguiContexts,
    (animator, settings): (Single<&Animator, With<MainBoard>>, Res<Settings>),
    (mut panel, mut session): (ResMut<DmPanel>, ResMut<Session>),
    (mut table, mut showing, output): (ResMut<Table>, ResMut<Showing>, Res<Output>),
    (mut dialog, mut notice, mut file_errors): (ResMut<Dialog>, ResMut<Notice>, ResMut<FileErrors>),
) -> Result {
    let Some(dm) = session.client().dm() else { return Ok(()) };
    let (ctx, panel) = (contexts.ctx_mut()?, &mut *panel);
    let mut pending = PendingChanges { dm, commands: Vec::new(), dialog: None, input_error: None };
    let mut played = None;
    if !session.client().is_in_camp() {
        toolbar::show(
            ctx,
            panel,
            &mut table,
            &mut showing,
            crate::app::panels::edges::right_edge(&settings, session.client()),
        );
    }
    log::frame(ctx, &settings, session.client(), |ui| {
        ui.spacing_mut().item_spacing = [3.0, 4.0].into();
        ui.horizontal(|ui| {
            let width = ((ui.available_width() - 12.0) / 5.0).floor();
            for (tab, icon, key) in TABS {
                let name = format!("{tab:?}");
                let button =
                    Button::new(icon, &name).key(Shortcut::Plain(key)).unmarked().tile("").size(width, 48.0);
                panel.tab = if button.lit(panel.tab == tab).used(ui) { tab } else { panel.tab };
            }
        });
        if panel.tab == Tab::Log {
            ui.label(aside("Click a result to overrule it."));
            pending.dialog = log::lines(ui, &animator, dm.client).map(|entry| Dialog::Amend(entry, None));
            return;
        }
        ScrollArea::vertical().id_salt((panel.tab as u8, panel.edit_target)).auto_shrink(false).show(
            ui,
            |ui| match panel.tab {
                Tab::Log => {}
                Tab::Edit => match panel.edit_target {
                    Some(EditTarget::Creature(id)) if let Some(form) = dm.creature(id) => {
                        played = edit_creature::show(ui, &mut pending, &form).then_some(id)
                    }
                    Some(EditTarget::Thing(id)) => edit_dungeon::thing(ui, &mut pending, id),
                    Some(EditTarget::Room(tile)) => edit_dungeon::room(ui, &mut pending, tile, &mut showing),
                    _ => {
                        _ = ui.label(aside("Right-click a creature, a door, a trap or a room to change it."))
                    }
                },
                Tab::Add => add_tab::show(ui, dm, panel),
                Tab::Game => game_tab::show(ui, &mut pending, &mut panel.call),
                Tab::Table => table_tab::show(ui, &mut table, &output, &mut showing, &mut panel.file_picker),
            },
        );
    });
    let PendingChanges { commands, dialog: next, input_error, .. } = pending;
    input_error.into_iter().for_each(|input_error| notice.post(input_error));
    commands.into_iter().for_each(|command| notice.show_refusal(session.submit_now(Command::Dm(command))));
    played.into_iter().for_each(|id| session.selection.choose(Some(id)));
    next.into_iter().for_each(|next| *dialog = next);
    if let Some(picture) =
        panel.file_picker.show(ctx).and_then(|path| file_errors.ok_or_show(table_tab::picture(&path)))
    {
        *showing = picture;
    }
    Ok(())
}
