//! Plays the sounds, if there is an audio device.

use std::num::NonZero;

use bevy::prelude::*;
use rodio::buffer::SamplesBuffer;
use rodio::{DeviceSinkBuilder, Source};

use super::{Listener, synth};
use crate::app::board::{Animator, MainBoard};
use crate::app::state::{Phase, Session, Settings};

pub fn plugin(app: &mut App) {
    let Ok(mut sink) = DeviceSinkBuilder::open_default_sink() else { return };
    sink.log_on_drop(false);
    let (mixer, mut nth, mut heeded) = (sink.mixer().clone(), 0, None::<(Entity, Listener)>);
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
            let sound = SamplesBuffer::new(NonZero::<u16>::MIN, synth::RATE, synth::samples(cue, nth));
            mixer.add(sound.amplify(settings.volume.share().min(1.0).powi(2)));
        }
    };
    app.insert_non_send(sink).add_systems(Update, play.in_set(Phase::Show));
}
