//! The Lab's screen, which shows what a rule does and measures it. The Lab's pages share one [`Setup`].

mod compare;

mod gallery;
mod heat_board;
mod measure;
mod plots;
mod replay_player;
mod report;
mod rule_files;
mod rule_settings;
mod rulesets;
mod sandbox;
mod setup;
mod viewport;
mod workshop;

use bevy::prelude::*;
use bevy_egui::egui::{Align, Color32, Key, Layout, Ui};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use egui_phosphor::fill as icon;
use setup::Setup;

use crate::app::panels::key_page;
use crate::app::state::{Layer, Motion, Opener, Playtest, Screen, Session, Settings, Table};
use crate::app::ui::keys::Shortcut;
use crate::app::ui::widgets::{Button, styled};
use crate::app::ui::{art, keys, layout, theme};
use crate::content::SideTactics;
use crate::engine::game::Game;
use crate::engine::ruleset::Rule;
use crate::lab::Subject;
use crate::lab::sim::Variant;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Gallery,
    Compare,
    Sandbox,
    Measure,
    Rulesets,
    Rules,
}

const TABS: [(Tab, &str, &str, Key); 6] = [
    (Tab::Gallery, icon::BOOK_OPEN, "Gallery", Key::F2),
    (Tab::Compare, icon::COLUMNS, "Side by side", Key::F3),
    (Tab::Sandbox, icon::PAINT_BRUSH, "Sandbox", Key::F4),
    (Tab::Measure, icon::CHART_BAR, "Measure", Key::F5),
    (Tab::Rulesets, icon::SLIDERS, "Rulesets", Key::F6),
    (Tab::Rules, icon::PENCIL_SIMPLE, "Rules", Key::F7),
];

/// A page's request to go to another page, or to leave for a playtest.
enum Navigation {
    Turn(Tab),
    /// Watch the run with a given seed, under one ruleset or two.
    Watch(Box<Subject>, Vec<Variant>, u64, Option<SideTactics>),
    /// Open the settings of one of the first ruleset's rules.
    Adjust(&'static Rule),
    /// Open a rule file's rule on the Rules page.
    Write(&'static Rule),
    /// Continue a game as a playtest.
    Play(Box<Game>),
}

/// The context that a Lab page is drawn with in one frame.
struct PageContext<'f, 'w> {
    opener: &'f mut Opener<'w>,
    /// The frame's delta time in seconds: scaled by the animation speed, and unscaled.
    seconds: (f32, f32),
    /// Whether anything will look different in the next frame.
    is_moving: bool,
    navigation: Option<Navigation>,
}

/// The Lab's state, which lasts for as long as the program runs.
#[derive(Resource, Default)]
struct Lab {
    tab: Tab,
    setup: Option<Setup>,
    gallery: gallery::Page,
    compare: compare::Page,
    sandbox: sandbox::Page,
    measure: measure::Page,
    rulesets: rulesets::Page,
    workshop: workshop::Page,
    rule_files: rule_files::Watcher,
    /// The real game that is suspended while the Lab is open, and whether its table window was open.
    left: Option<(Session, bool)>,
    /// Whether the Lab was opened from the editor, and so returns to it.
    has_editor: bool,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Lab>()
        .add_systems(OnTransition { exited: Screen::Play, entered: Screen::Lab }, set_the_game_aside)
        .add_systems(OnEnter(Screen::Title), |mut lab: ResMut<Lab>| {
            (lab.left, lab.has_editor) = (None, false)
        })
        .add_systems(OnExit(Screen::Lab), |mut motion: ResMut<Motion>| motion.0 = false)
        .add_systems(EguiPrimaryContextPass, show.in_set(Layer::Panels).run_if(in_state(Screen::Lab)));
}

fn set_the_game_aside(world: &mut World) {
    let has_table = world.resource::<Table>().open;
    if let Some(session) = world.remove_resource::<Session>().filter(|it| it.playtest.is_none()) {
        world.resource_mut::<Lab>().left = Some((session, has_table));
    }
}

/// Draws the Lab's title and tabs, and returns whether the user is leaving.
fn head(ui: &mut Ui, tab: &mut Tab, way_out: &str) -> bool {
    ui.label(styled("The Lab ", theme::display(24.0), theme::BRASS));
    for (it, icon, name, key) in TABS {
        *tab = if Button::new(icon, name).key(Shortcut::Plain(key)).size(136.0, 32.0).lit(*tab == it).used(ui)
        {
            it
        } else {
            *tab
        };
    }

    let corner = |ui: &mut Ui| {
        let leaves = Button::new(icon::DOOR_OPEN, way_out).key(keys::CANCEL).size(150.0, 32.0).used(ui);
        key_page::button(ui);
        leaves
    };
    ui.with_layout(Layout::right_to_left(Align::Center), corner).inner
}

fn show(
    mut contexts: EguiContexts,
    (mut lab, mut opener, mut commands): (ResMut<Lab>, Opener, Commands),
    (time, settings, mut motion): (Res<Time>, Res<Settings>, ResMut<Motion>),
) -> Result {
    let (ctx, lab) = (contexts.ctx_mut()?, &mut *lab);
    let seconds = (time.delta_secs() * settings.speed.rate(), time.delta_secs());
    let mut frame = PageContext { opener: &mut opener, seconds, is_moving: false, navigation: None };
    let Some(setup) = setup::take_requests(&mut lab.setup, &mut lab.tab, &mut frame) else {
        opener.screen.set(Screen::Title);
        return Ok(());
    };
    if std::mem::take(&mut frame.opener.launch.wants_rating) {
        (lab.tab, lab.has_editor) = (Tab::Measure, true);
        lab.measure.rate(setup);
    }
    art::backdrop(ctx, Color32::from_gray(70));
    let ui = &mut layout::whole(ctx, "lab");
    let (top, mut rest) = layout::cut_top(ctx.content_rect().shrink(layout::GAP), 46.0);
    lab.rule_files.update(setup);
    if matches!(lab.tab, Tab::Compare | Tab::Sandbox | Tab::Measure)
        || (lab.tab == Tab::Rules && lab.workshop.uses_the_setup())
    {
        let bar;
        (bar, rest) = layout::cut_top(rest, 42.0);
        layout::bar(ui, "bench", bar, |ui| setup.bar(ui, matches!(lab.tab, Tab::Compare | Tab::Measure)));
    }
    let rest = lab.rule_files.bar(ui, rest, setup);
    match lab.tab {
        Tab::Gallery => lab.gallery.show(ui, rest, setup, &mut frame),
        Tab::Compare => lab.compare.show(ui, rest, setup, &mut frame),
        Tab::Sandbox => lab.sandbox.show(ui, rest, setup, &mut frame),
        Tab::Measure => lab.measure.show(ui, rest, setup, &mut frame),
        Tab::Rulesets => lab.rulesets.show(ui, rest, setup, &mut frame),
        Tab::Rules => lab.workshop.show(ui, rest, setup, &lab.rule_files.files, &mut frame),
    }
    setup.dialog(ctx, &mut frame);
    // The top bar is drawn last, so that Esc cancels whatever a page is doing before it leaves the Lab.
    let before = lab.tab;
    let (way_out, beyond) = match lab.left {
        Some(_) => ("Back to the game", Screen::Play),
        None if lab.has_editor => ("Back to the editor", Screen::Editor),
        None => ("Title screen", Screen::Title),
    };
    let leaves = layout::bar(ui, "head", top, |ui| head(ui, &mut lab.tab, way_out));
    motion.0 = frame.is_moving || frame.navigation.is_some() || before != lab.tab;

    let is_adjusting = matches!(frame.navigation, Some(Navigation::Adjust(_)));
    match frame.navigation {
        Some(Navigation::Turn(tab)) => lab.tab = tab,
        Some(Navigation::Watch(subject, variants, seed, tactics)) => {
            lab.compare.watch(setup, *subject, variants, seed, tactics);
            lab.tab = Tab::Compare;
        }
        Some(Navigation::Adjust(rule)) => {
            lab.rulesets.turn_to(rule);
            lab.tab = Tab::Rulesets;
        }
        Some(Navigation::Write(rule)) => {
            lab.workshop.open(rule, &lab.rule_files.files);
            lab.tab = Tab::Rules;
        }
        Some(Navigation::Play(game)) => {
            opener.playtest(*game, Playtest::Lab);
        }
        None if leaves => {
            let left = lab.left.take();
            opener.screen.set(beyond);
            opener.launch.table = left.as_ref().map(|it| it.1);
            left.into_iter().for_each(|(session, _)| commands.insert_resource(session));
        }
        None => {}
    }
    if lab.tab == Tab::Rulesets && before != Tab::Rulesets && !is_adjusting {
        setup.restore_edited(false);
    }
    Ok(())
}
