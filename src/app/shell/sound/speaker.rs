//! Plays the sounds, if there is an audio device.

use bevy::prelude::*;

use super::mixer::Mixer;
use super::{Listener, device, synth};
use crate::app::board::{Animator, MainBoard};
use crate::app::state::{Phase, Session, Settings};

pub fn plugin(app: &mut App) {
    let mixer = Mixer::default();
    let Some(sink) = device::open(mixer.clone()) else { return };
    mixer.set_ambience(Vec::new());
    let (mut nth, mut heeded) = (0, None::<(Entity, Listener)>);
    let play = move |boards: Query<(Entity, &Animator, Has<MainBoard>)>,
                     session: Res<Session>,
                     settings: Res<Settings>| {
        // The players hear the DM's speakers too, so the table's board is the one to follow.
        let Some((board, animator, _)) = boards.iter().min_by_key(|it| it.2) else { return };
        heeded.take_if(|it| it.0 != board);
        let cues = heeded
            .get_or_insert_with(|| (board, Listener::new(animator)))
            .1
            .listen(animator, session.host.client_for(animator.viewer));
        for cue in cues.into_iter().filter(|_| !settings.mute && !session.is_skipping) {
            nth += 1;
            mixer.set_volume(settings.volume.share().min(1.0).powi(2));
            mixer.play(synth::samples(cue, nth));
        }
    };
    app.insert_non_send(sink).add_systems(Update, play.in_set(Phase::Show));
}
