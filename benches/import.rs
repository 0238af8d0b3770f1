//! Benchmarks the release binary's map import: how long it takes, and in how much memory.
//!
//! `cargo bench --no-default-features --bench import`

mod common;

use std::io::Cursor;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{ImageFormat, RgbaImage};
use serde_json::json;

/// Returns a Universal VTT map with a grainy picture and rooms 6 squares wide, each with two doors and a
/// light.
fn map(columns: u32, rows: u32, pixels: u32) -> String {
    let grain = |x: u32, y: u32| ((x / 2 * 7919 + y / 2 * 104_729).wrapping_mul(2_654_435_761) >> 29) as u8;
    let picture =
        RgbaImage::from_fn(columns * pixels, rows * pixels, |x, y| [90 + grain(x, y), 80, 70, 255].into());
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png).unwrap();
    let corners: Vec<_> =
        (0..columns).step_by(6).flat_map(|x| (0..rows).step_by(6).map(move |y| (x, y))).collect();
    let line = |(x, y): (u32, u32), points: &[(u32, u32)]| {
        json!(points.iter().map(|it| json!({"x": x + it.0, "y": y + it.1})).collect::<Vec<_>>())
    };
    let walls: Vec<_> = corners.iter().map(|&it| line(it, &[(0, 5), (0, 0), (5, 0)])).collect();
    let doors = corners
        .iter()
        .flat_map(|&it| [[(0, 5), (0, 6)], [(5, 0), (6, 0)]].map(|ends| json!({"bounds": line(it, &ends)})));
    let lights: Vec<_> =
        corners.iter().map(|(x, y)| json!({"position": {"x": x + 2, "y": y + 2}, "range": 4})).collect();
    let (resolution, portals) = (json!({"map_size": {"x": columns, "y": rows}}), doors.collect::<Vec<_>>());
    json!({"resolution": resolution, "line_of_sight": walls, "portals": portals, "lights": lights, "image": BASE64_STANDARD.encode(png.into_inner())}).to_string()
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let [file, level] =
        ["map.uvtt", "level.ron"].map(|it| folder.path().join(it).to_string_lossy().into_owned());
    for (columns, rows, pixels) in [(48, 27, 140), (48, 27, 256), (256, 256, 64)] {
        let text = map(columns, rows, pixels);
        std::fs::write(&file, &text).unwrap();
        let ran = common::rushlight(&["import", &file, "-o", &level], Duration::from_millis(2));
        assert!(!ran.out.is_empty());
        let (megabytes, peak) = (text.len() >> 20, ran.peak_kilobytes.unwrap_or(0) >> 10);
        println!(
            "{columns}x{rows} at {pixels} pixels a square, {megabytes} MB: {:.2} s, {peak} MB at the peak",
            ran.took.as_secs_f64()
        );
    }
}
