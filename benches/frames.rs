//! Benchmarks how soon the title screen appears, and each level's frame time while animating, against that of
//! a bare tilemap. The benchmark needs a display.
//!
//! `cargo bench --profile dev --bench frames`

use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;

/// The time allowed for shaders to compile.
const WARM_UP: Duration = Duration::from_secs(3);
/// The time over which frames are counted.
const COUNTED: Duration = Duration::from_secs(8);
const TRIES: usize = 3;
const LEVELS: [&str; 6] = ["mill", "cellars", "hollow", "barrow", "deepworks", "rimefast"];

/// Runs a 1280x720 window that is filled by a 128x128 tilemap, and counts its frames as the game does.
fn bare_tilemap() {
    let set_up = |mut commands: Commands, mut images: ResMut<Assets<Image>>| {
        commands.spawn((Camera2d, Msaa::Off));
        let (size, side, tilemap) = (TilemapSize::new(128, 128), 50, commands.spawn_empty().id());
        let (mut storage, mut image) = (TileStorage::empty(size), Image::default());
        image.resize(bevy::render::render_resource::Extent3d { width: side, height: side, ..default() });
        image.data.iter_mut().for_each(|it| it.fill(u8::MAX));
        fill_tilemap(TileTextureIndex(0), size, TilemapId(tilemap), &mut commands, &mut storage);
        let (texture, tile_size) =
            (TilemapTexture::Single(images.add(image)), TilemapTileSize::new(side as f32, side as f32));
        let (grid_size, anchor) = (tile_size.into(), TilemapAnchor::Center);
        commands.entity(tilemap).insert(TilemapBundle {
            size,
            storage,
            texture,
            tile_size,
            grid_size,
            anchor,
            ..default()
        });
    };
    let count = |mut frame: Local<u32>| {
        *frame += 1;
        std::fs::write(
            std::env::var_os("RUSHLIGHT_LANDMARKS").unwrap(),
            format!(r#"{{"frame": [{}, 0]}}"#, *frame),
        )
        .unwrap();
    };
    App::new()
        .add_plugins((DefaultPlugins, TilemapPlugin))
        .insert_resource(bevy::winit::WinitSettings::continuous())
        .add_systems(Startup, set_up)
        .add_systems(Update, count)
        .run();
}

/// Waits for a frame numbered above `least`, and returns its number.
fn frame_after(landmarks: &Path, least: u64) -> u64 {
    let read = || {
        serde_json::from_slice::<serde_json::Value>(&std::fs::read(landmarks).ok()?).ok()?["frame"][0]
            .as_u64()
    };
    std::iter::repeat_with(|| sleep(Duration::from_millis(5)))
        .take(4000)
        .find_map(|()| read().filter(|&it| it > least))
        .expect("the window draws no frames")
}

/// Runs a program with a temporary `RUSHLIGHT_HOME`, and returns the time that `how` measures.
fn measure(program: &Path, args: &[&str], how: impl FnOnce(&Path) -> Duration) -> Duration {
    let home = tempfile::tempdir().unwrap();
    let (landmarks, mut command) = (home.path().join("landmarks.json"), Command::new(program));
    command.args(args).env("RUSHLIGHT_HOME", home.path()).env("RUSHLIGHT_LANDMARKS", &landmarks);
    let mut child = command.stderr(Stdio::null()).spawn().unwrap();
    let figure = how(&landmarks);
    child.kill().and_then(|()| child.wait()).unwrap();
    figure
}

fn frame_time(landmarks: &Path) -> Duration {
    sleep(WARM_UP);
    let (first, start) = (frame_after(landmarks, 0), Instant::now());
    sleep(COUNTED);
    let frames = frame_after(landmarks, first) - first;
    start.elapsed() / frames as u32
}

/// Returns the time until the fifth frame, by which a window has compiled its shaders and drawn.
fn time_to_show(landmarks: &Path) -> Duration {
    let start = Instant::now();
    frame_after(landmarks, 4);
    start.elapsed()
}

fn median<T: Ord + Copy>(figure: impl Fn() -> T) -> T {
    let mut all = [(); TRIES].map(|()| figure());
    all.sort();
    all[TRIES / 2]
}

fn main() {
    if std::env::args().any(|it| it == "bare") {
        return bare_tilemap();
    }
    let (own, game) = (std::env::current_exe().unwrap(), Path::new(env!("CARGO_BIN_EXE_rushlight")));
    println!("the title screen is up in {:.2?}", median(|| measure(game, &[], time_to_show)));
    for level in LEVELS {
        // The bare tilemap and the game alternate, so that they meet the same load on the machine.
        let (percent, playing, bare) = median(|| {
            let bare = measure(&own, &["bare"], frame_time);
            let playing = measure(game, &["play", level, "--seed", "1", "--watch"], frame_time);
            (100 * playing.as_micros() / bare.as_micros(), playing, bare)
        });
        println!("a frame of {level}: {playing:.1?}, {percent}% of the {bare:.1?} of a bare tilemap");
    }
}
