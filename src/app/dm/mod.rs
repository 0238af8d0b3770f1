//! The DM's desk: the tabs in the log's place, the tools beside them, and the DM's hand on the board.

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

use crate::app::board::measure::{Gauge, Measure};
use crate::app::board::{MainBoard, Stage};
use crate::app::panels::file_picker::FilePicker;
use crate::app::panels::log;
use crate::app::state::{
    BoardPointer, Dialog, Layer, Notice, Output, Screen, Session, Settings, SharedMeasure, Showing, Table,
    Trouble,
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

/// What a click or a drag on the board does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum Implement {
    /// A click plays by the rules, and a drag moves a token freely.
    #[default]
    Hand,
    Gauge(Gauge),
    Ping,
    Monster(CreatureId),
}

/// What the Edit tab is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Subject {
    Creature(Id),
    /// A door or a trap.
    Thing(Id),
    Room(TileIndex),
}

#[derive(Resource, Default)]
pub struct Desk {
    tab: Tab,
    implement: Implement,
    subject: Option<Subject>,
    grip: Option<board_tools::Grip>,
    measure: Option<Measure>,
    /// The players see the measure too.
    shares_measure: bool,
    bestiary: add_tab::Page,
    call: game_tab::Call,
    browser: FilePicker,
}

impl Desk {
    /// Whether a click is for one of the DM's tools, and not for the chosen creature.
    fn has_tool(&self) -> bool {
        self.implement != Implement::Hand || self.grip.is_some()
    }

    fn inspect(&mut self, subject: Subject) {
        (self.subject, self.tab) = (Some(subject), Tab::Edit);
    }
}

/// Takes down what the DM asks for while a tab is drawn, to be done when nothing reads the game any more.
struct Clerk<'g> {
    dm: DmClient<'g>,
    edicts: Vec<DmCommand>,
    dialog: Option<Dialog>,
    /// What was wrong with something typed.
    complaint: Option<&'static str>,
}

impl Clerk<'_> {
    /// A button for an edict, greyed if the game would refuse that.
    fn button(&mut self, ui: &mut Ui, button: Button, edict: DmCommand) -> bool {
        let is_used = button.barred(self.dm.check(&edict).err()).used(ui);
        self.edicts.extend(is_used.then_some(edict));
        is_used
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Desk>()
        .add_systems(OnEnter(Screen::Play), |mut commands: Commands| {
            commands.insert_resource(Desk::default())
        })
        .add_systems(
            EguiPrimaryContextPass,
            (board_tools::work.in_set(Layer::BoardTools), (show, share).chain().in_set(Layer::DmPanel))
                .run_if(in_state(Screen::Play)),
        );
}

/// Tells play and the table what the DM has in hand.
fn share(desk: Res<Desk>, mut pointer: ResMut<BoardPointer>, mut measure: ResMut<SharedMeasure>) {
    pointer.dm_has_tool = desk.has_tool();
    measure.0 = desk.measure.filter(|_| desk.shares_measure);
}

fn show(
    mut contexts: EguiContexts,
    (stage, settings): (Single<&Stage, With<MainBoard>>, Res<Settings>),
    (mut desk, mut session): (ResMut<Desk>, ResMut<Session>),
    (mut table, mut showing, output): (ResMut<Table>, ResMut<Showing>, Res<Output>),
    (mut dialog, mut notice, mut trouble): (ResMut<Dialog>, ResMut<Notice>, ResMut<Trouble>),
) -> Result {
    let Some(dm) = session.client().dm() else { return Ok(()) };
    let (ctx, desk) = (contexts.ctx_mut()?, &mut *desk);
    let mut clerk = Clerk { dm, edicts: Vec::new(), dialog: None, complaint: None };
    let mut played = None;
    if !session.client().is_in_camp() {
        toolbar::show(ctx, desk, &mut table, &mut showing, &settings);
    }
    log::frame(ctx, &settings, session.client().is_in_camp(), |ui| {
        ui.spacing_mut().item_spacing = [3.0, 4.0].into();
        ui.horizontal(|ui| {
            let width = ((ui.available_width() - 12.0) / 5.0).floor();
            for (tab, icon, key) in TABS {
                let name = format!("{tab:?}");
                let button =
                    Button::new(icon, &name).key(Shortcut::Plain(key)).unmarked().tile("").size(width, 48.0);
                desk.tab = if button.lit(desk.tab == tab).used(ui) { tab } else { desk.tab };
            }
        });
        if desk.tab == Tab::Log {
            ui.label(aside("Click a result to overrule it."));
            clerk.dialog = log::lines(ui, &stage, dm.client).map(|entry| Dialog::Amend(entry, None));
            return;
        }
        ScrollArea::vertical().id_salt((desk.tab as u8, desk.subject)).auto_shrink(false).show(ui, |ui| {
            match desk.tab {
                Tab::Log => {}
                Tab::Edit => match desk.subject {
                    Some(Subject::Creature(id)) if let Some(form) = dm.creature(id) => {
                        played = edit_creature::show(ui, &mut clerk, &form).then_some(id)
                    }
                    Some(Subject::Thing(id)) => edit_dungeon::thing(ui, &mut clerk, id),
                    Some(Subject::Room(tile)) => edit_dungeon::room(ui, &mut clerk, tile, &mut showing),
                    _ => {
                        _ = ui.label(aside("Right-click a creature, a door, a trap or a room to change it."))
                    }
                },
                Tab::Add => add_tab::show(ui, dm, desk),
                Tab::Game => game_tab::show(ui, &mut clerk, &mut desk.call),
                Tab::Table => table_tab::show(ui, &mut table, &output, &mut showing, &mut desk.browser),
            }
        });
    });
    let Clerk { edicts, dialog: next, complaint, .. } = clerk;
    complaint.into_iter().for_each(|complaint| notice.post(complaint));
    edicts.into_iter().for_each(|edict| notice.unless(session.submit_now(Command::Dm(edict))));
    played.into_iter().for_each(|id| session.selection.choose(Some(id)));
    next.into_iter().for_each(|next| *dialog = next);
    if let Some(picture) = desk.browser.show(ctx).and_then(|path| trouble.unless(table_tab::picture(&path))) {
        *showing = picture;
    }
    Ok(())
}
