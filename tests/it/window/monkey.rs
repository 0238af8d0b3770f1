//! A monkey test of random clicks and keys. `RUSHLIGHT_MONKEY` sets its length in seconds (60 by default),
//! which is also the seed.

use std::time::{Duration, Instant};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::driver::Driver;

const STARTS: [&str; 6] =
    ["", "play cellars --rules house", "play long-winter", "play barrow --dm --table", "lab", "edit hollow"];
/// The keys that the monkey presses. With no slash, no dot and no Up button, it stays in its own folder.
const KEYS: &str = "a b c d e f g h i j k l m n o p r s t u v w x y z 0 1 2 3 4 5 9 9 minus plus comma space space space Return Return \
    Escape Escape Tab Tab Left Right Up Down Home End Delete BackSpace F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 eacute Cyrillic_zhe";

#[test]
#[ignore = "needs Xvfb"]
fn random_clicking_and_typing_crashes_nothing() {
    let seconds = std::env::var("RUSHLIGHT_MONKEY").map_or(60, |it| it.parse().unwrap());
    let (mut driver, mut luck, mut deeds) = (Driver::new(), ChaCha8Rng::seed_from_u64(seconds), 0);
    let keys: Vec<_> = KEYS.split_whitespace().collect();
    for start in STARTS {
        let args: Vec<_> = start.split_whitespace().collect();
        driver.start(&args);
        let end = Instant::now() + Duration::from_secs(seconds) / STARTS.len() as u32;
        while Instant::now() < end {
            let Some(seen) = driver.read_landmarks() else { continue };
            let is_barred = |name: &str| ["Up", "Quit"].contains(&name);
            let mut anywhere = || [luck.random_range(0..1280), luck.random_range(0..720)];
            let (from, [x, y]) = (anywhere(), anywhere());
            let places: Vec<_> = seen.values().copied().filter(|&[x, y]| x >= 0 && y >= 0).collect();
            let [left, top] =
                if luck.random_ratio(3, 5) { *places.choose(&mut luck).unwrap_or(&from) } else { from };
            let (key, held) = (
                keys.choose(&mut luck).unwrap(),
                ["", "", "", "", "shift+", "ctrl+"].choose(&mut luck).unwrap(),
            );
            if seen
                .iter()
                .any(|(name, at)| is_barred(name) && (at[0] - left).abs() < 200 && (at[1] - top).abs() < 20)
            {
                continue;
            }
            driver.xdotool(&match luck.random_range(0..12) {
                0..6 => format!("mousemove {left} {top} sleep 0.06 click 1"),
                6 => format!("mousemove {left} {top} sleep 0.06 click {}", luck.random_range(2..6)),
                7 => format!("mousemove {left} {top} sleep 0.06 mousedown 1 sleep 0.06 mousemove {x} {y} sleep 0.06 mouseup 1"),
                _ => format!("key {held}{key} sleep 0.04"),
            });
            deeds += 1;
            if let Some(status) = driver.exit() {
                assert!(status.success(), "`{start}` ended with {status}");
                driver.start(&args);
            }
        }
        // A game that still draws frames has not hung.
        driver.settle();
    }
    println!("{deeds} clicks and keys in {seconds} s");
}
