//! Draws frames only while something moves, to save a laptop's battery.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::{EguiContext, EguiInput, EguiPreUpdateSet, egui};

use crate::app::board::{Animator, BoardCamera, Lighting};
use crate::app::state::{Dialog, FileErrors, Motion, Notice, Screen, Session};
use crate::app::ui::landmarks;

/// How long frames continue after the last activity: enough for a tooltip to show and a dialog to fade in.
const GRACE_PERIOD: Duration = Duration::from_millis(600);

/// The minimum frames after the last activity, for a machine so slow that [`GRACE_PERIOD`] is only a frame or
/// two.
const AFTER_FRAMES: u8 = 6;

/// The interval between frames while idle, to notice a monitor being plugged in or unplugged.
const HEARTBEAT: Duration = Duration::from_secs(30);

/// The interval between idle frames in the editor, to notice that its file has been saved from elsewhere.
const EDITOR_HEARTBEAT: Duration = Duration::from_millis(500);

/// The time of the last activity, and the number of frames since.
#[derive(Resource, Default)]
struct LastActivity(Duration, u8);

pub fn plugin(app: &mut App) {
    app.init_resource::<LastActivity>()
        .init_resource::<Motion>()
        .add_systems(
            PreUpdate,
            drop_repeated_modifiers.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(
            Last,
            (
                watch_people,
                watch_the_game.run_if(
                    resource_exists::<Session>
                        .and_then(not(in_state(Screen::Lab).or_else(in_state(Screen::Editor)))),
                ),
                pace,
            )
                .chain(),
        );
}

/// Drops modifier events that change nothing. `bevy_egui` sends one in every frame, and egui requests a
/// repaint after any event.
fn drop_repeated_modifiers(mut contexts: Query<(&mut EguiContext, &mut EguiInput)>) {
    for (mut context, mut input) in &mut contexts {
        let known = egui::Event::ModifiersChanged(context.get_mut().input(|it| it.modifiers));
        input.events.retain(|event| *event != known);
    }
}

fn watch_people(
    mut events: MessageReader<WindowEvent>,
    keys: Res<ButtonInput<KeyCode>>,
    (mut last_activity, time): (ResMut<LastActivity>, Res<Time<Real>>),
) {
    // Raw mouse motion is ignored, since it arrives whichever window the mouse is over.
    let is_touched = events.read().filter(|event| !matches!(event, WindowEvent::MouseMotion(_))).count() > 0;
    if is_touched || keys.get_pressed().next().is_some() || landmarks::are_wanted() {
        *last_activity = LastActivity(time.elapsed(), 0);
    }
}

fn watch_the_game(
    boards: Query<(&Animator, &BoardCamera, &Lighting)>,
    (session, screen): (Res<Session>, Res<State<Screen>>),
    (dialog, notice, file_errors): (Res<Dialog>, Res<Notice>, Res<FileErrors>),
    mut motion: ResMut<Motion>,
) {
    let moves = |(animator, camera, lighting): (&Animator, &BoardCamera, &Lighting)| {
        !(animator.frozen
            || (animator.is_at_rest(session.client()) && camera.is_still() && lighting.is_settled))
    };
    let plays = !dialog.pauses() && file_errors.error.is_none() && session.host.is_under_way();
    motion.0 = *screen == Screen::Play && (plays || notice.is_fading() || boards.iter().any(moves));
}

fn pace(
    mut last_activity: ResMut<LastActivity>,
    (motion, time, screen): (Res<Motion>, Res<Time<Real>>, Res<State<Screen>>),
    mut settings: ResMut<WinitSettings>,
) {
    if motion.0 {
        *last_activity = LastActivity(time.elapsed(), 0);
    }
    last_activity.1 = last_activity.1.saturating_add(1);
    let is_awake = last_activity.1 <= AFTER_FRAMES || time.elapsed() < last_activity.0 + GRACE_PERIOD;
    let beat = if *screen == Screen::Editor { EDITOR_HEARTBEAT } else { HEARTBEAT };
    let mode = if is_awake { UpdateMode::Continuous } else { UpdateMode::reactive_low_power(beat) };
    (settings.focused_mode, settings.unfocused_mode) = (mode, mode);
}
