//! Opens the system's audio output. Each `open` returns a value that keeps the sound playing, or `None` if there is no device.

use super::mixer::Mixer;
use super::synth::RATE;

#[cfg(target_os = "linux")]
pub fn open(mut mixer: Mixer) -> Option<impl Sized> {
    use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
    use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
    use pulseaudio::{AsPlaybackSource, Client};

    // The server's own buffer is two seconds long, and a blow would be heard that late.
    let sixty_milliseconds = RATE.get() * 60 / 1000 * size_of::<f32>() as u32;
    let params = PlaybackStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: 1, sample_rate: RATE.get() },
        channel_map: ChannelMap::mono(),
        buffer_attr: BufferAttr { target_length: sixty_milliseconds, ..BufferAttr::default() },
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        ..PlaybackStreamParams::default()
    };
    let fill = move |bytes: &mut [u8]| {
        let (slots, _) = bytes.as_chunks_mut();
        slots.iter_mut().zip(&mut mixer).for_each(|(slot, sample)| *slot = sample.to_le_bytes());
        size_of_val(slots)
    };
    let client = Client::from_env(c"Rushlight").ok()?;
    let stream =
        bevy::tasks::block_on(client.create_playback_stream(params, fill.as_playback_source())).ok()?;
    Some((client, stream))
}

#[cfg(not(target_os = "linux"))]
pub fn open(mixer: Mixer) -> Option<impl Sized> {
    let mut sink = rodio::DeviceSinkBuilder::open_default_sink().ok()?;
    sink.log_on_drop(false);
    sink.mixer().add(mixer);
    Some(sink)
}

#[cfg(not(target_os = "linux"))]
impl rodio::Source for Mixer {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> rodio::ChannelCount {
        rodio::ChannelCount::MIN
    }

    fn sample_rate(&self) -> rodio::SampleRate {
        RATE
    }

    fn total_duration(&self) -> Option<std::time::Duration> {
        None
    }
}
