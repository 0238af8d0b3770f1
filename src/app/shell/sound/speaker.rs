//! Plays the sounds, if there is an audio device.

use bevy::prelude::*;

use super::mixer::Mixer;
use super::{Listener, ambience, device, synth};
use crate::app::board::{Animator, MainBoard};
use crate::app::state::{Phase, Screen, Session, Settings};
use crate::content::Look;
use crate::grid::Square;

#[derive(Resource)]
struct Speaker {
    mixer: Mixer,
    /// The board that is being listened to.
    heeded: Option<(Entity, Listener)>,
    /// The look whose ambience is playing.
    look: Option<Look>,
    /// The number of sounds played, which varies the next.
    played: u64,
}

pub fn plugin(app: &mut App) {
    let mixer = Mixer::default();
    let Some(output) = device::open(mixer.clone()) else { return };
    app.insert_non_send(output)
        .insert_resource(Speaker { mixer, heeded: None, look: None, played: 0 })
        .add_systems(Update, play.in_set(Phase::Show))
        .add_systems(OnExit(Screen::Play), |mut speaker: ResMut<Speaker>| speaker.set_look(None));
}

impl Speaker {
    fn set_look(&mut self, look: Option<Look>) {
        if std::mem::replace(&mut self.look, look) != look {
            self.mixer.set_ambience(look.map(ambience::samples).unwrap_or_default());
        }
    }
}

fn play(
    mut speaker: ResMut<Speaker>,
    boards: Query<(Entity, &Animator, Has<MainBoard>)>,
    (session, settings): (Res<Session>, Res<Settings>),
) {
    // The players hear the DM's speakers too, so the table's board is the one to follow.
    let Some((board, animator, _)) = boards.iter().min_by_key(|it| it.2) else { return };
    let client = session.host.client_for(animator.viewer);
    speaker.mixer.set_volume(if settings.mute { 0.0 } else { settings.volume.share().min(1.0).powi(2) });
    let room = animator.view.square_view(Square::new(animator.focus().x as i32, animator.focus().y as i32));
    let look = room.map(|it| it.look).or(speaker.look);
    speaker.set_look(look.filter(|_| !settings.no_ambience && !client.is_in_camp()));
    speaker.heeded.take_if(|it| it.0 != board);
    let cues =
        speaker.heeded.get_or_insert_with(|| (board, Listener::new(animator))).1.listen(animator, client);
    for cue in cues.into_iter().filter(|_| !session.is_skipping) {
        speaker.played += 1;
        speaker.mixer.play(synth::samples(cue, speaker.played));
    }
}
