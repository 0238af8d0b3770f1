//! Runs the game under Xvfb, and drives it with `xdotool`. The driver finds widgets by the game's landmarks.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::Scratch;

/// The timeout, long enough for a slow machine that draws without a GPU. Only a failing test waits it out.
const PATIENCE: Duration = Duration::from_secs(60);

/// The lock that runs window tests one at a time, since software rendering takes every core.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

pub type Pixel = [i32; 2];
/// The window position of each named widget, as the game writes it to the `RUSHLIGHT_LANDMARKS` file.
pub type Landmarks = BTreeMap<String, Pixel>;

/// A child process that is killed when its test ends.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// The test driver: an Xvfb display, a temporary player's folder, and the game that runs in them.
pub struct Driver {
    game: Option<Process>,
    _server: Process,
    display: String,
    /// The player's folder.
    pub home: Scratch,
    /// The display scaling that the game is started with.
    pub scaling: f32,
    _turn: MutexGuard<'static, ()>,
}

impl Driver {
    /// Starts an Xvfb screen with room for two windows side by side.
    pub fn new() -> Driver {
        let turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-screen", "0", "2560x720x24", "-nolisten", "tcp", "-noreset"]);
        let mut server = Process(server.stdout(Stdio::piped()).spawn().expect("these tests need Xvfb"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let home = Scratch::new();
        home.file("settings.ron", "(speed: Instant)");
        Driver { game: None, _server: server, display: format!(":{number}"), home, scaling: 1.0, _turn: turn }
    }

    /// Starts the game, after killing any that is running.
    pub fn start(&mut self, args: &[&str]) {
        self.game = None;
        let mut game = self.command(env!("CARGO_BIN_EXE_rushlight"));
        game.args(args).env("RUSHLIGHT_HOME", self.home.path(""));
        game.env("RUSHLIGHT_LANDMARKS", self.home.file("landmarks.json", "{}"));
        game.env("WINIT_X11_SCALE_FACTOR", self.scaling.to_string());
        game.env("HOME", self.home.path(""));
        self.game = Some(Process(game.spawn().unwrap()));
        self.until("the first frame", |seen| (!seen.is_empty()).then_some(()));
        self.settle();
        self.xdotool("search --name ^Rushlight$ windowmove 0 0 windowfocus");
    }

    /// Returns the game's exit status, if it has exited.
    pub fn exit(&mut self) -> Option<ExitStatus> {
        self.game.as_mut()?.0.try_wait().unwrap()
    }

    /// Returns the landmarks, or `None` if the game is writing them at this moment.
    pub fn read_landmarks(&self) -> Option<Landmarks> {
        serde_json::from_slice(&std::fs::read(self.home.path("landmarks.json")).unwrap()).ok()
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
            .env("XDG_RUNTIME_DIR", self.home.path(""));
        command
    }

    pub fn xdotool(&self, words: &str) {
        let status =
            self.command("xdotool").args(words.split(' ')).status().expect("these tests need xdotool");
        assert!(status.success(), "xdotool {words}");
    }

    /// Waits until `find` returns a value from the landmarks, and returns that value.
    #[track_caller]
    pub fn until<T>(&self, what: &str, find: impl Fn(&Landmarks) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            let text = std::fs::read_to_string(self.home.path("landmarks.json")).unwrap();
            if let Some(found) = serde_json::from_str(&text).ok().and_then(|seen| find(&seen)) {
                return found;
            }
            assert!(start.elapsed() < PATIENCE, "waited in vain for {what}; the window has {text}");
            sleep(Duration::from_millis(30));
        }
    }

    /// Waits for the landmark with a name, and returns its position.
    #[track_caller]
    pub fn find(&self, name: &str) -> Pixel {
        self.until(name, |seen| seen.get(name).copied())
    }

    /// Waits until the game has drawn a few more frames, and so has handled all input so far.
    pub fn settle(&self) {
        let frame = |seen: &Landmarks| seen.get("frame").map(|it| it[0]);
        let now = self.until("a frame", frame);
        self.until("more frames", |seen| frame(seen).filter(|&it| it >= now + 4));
    }

    pub fn click_at(&self, [x, y]: Pixel) {
        self.xdotool(&format!("mousemove {x} {y}"));
        self.settle();
        self.xdotool("click 1");
        self.settle();
    }

    #[track_caller]
    pub fn click(&self, name: &str) {
        self.find(name);
        // A panel settles into its position in the frame after it opens.
        self.settle();
        self.click_at(self.find(name));
    }

    /// Returns the position of a square of the board, once the game is ready for a click.
    #[track_caller]
    fn square(&self, [x, y]: [i32; 2]) -> Pixel {
        let corners = |seen: &Landmarks| Some((*seen.get("square 0 0")?, *seen.get("square 1 1")?));
        let ([left, top], [next, _]) = self.until("the board", corners);
        [left + x * (next - left), top + y * (next - left)]
    }

    #[track_caller]
    pub fn click_square(&self, x: i32, y: i32) {
        self.click_at(self.square([x, y]));
    }

    #[track_caller]
    pub fn point_at(&self, square: [i32; 2]) {
        let [x, y] = self.square(square);
        self.xdotool(&format!("mousemove {x} {y}"));
        self.settle();
    }

    /// Drags from one square to another.
    #[track_caller]
    pub fn drag(&self, from: [i32; 2], to: [i32; 2]) {
        for (square, words) in [(from, "mousedown 1"), (to, "mouseup 1")] {
            self.point_at(square);
            self.xdotool(words);
            self.settle();
        }
    }

    pub fn key(&self, key: &str) {
        // Each key of a chord gets a frame of its own, as it would when a person types it.
        for (way, parts) in
            [("keydown", key.split('+').collect::<Vec<_>>()), ("keyup", key.rsplit('+').collect())]
        {
            for part in parts {
                self.xdotool(&format!("{way} {part}"));
                self.settle();
            }
        }
    }

    /// Types some text. A trailing newline presses Enter.
    pub fn write(&self, text: &str) {
        assert!(
            self.command("xdotool")
                .args(["type", "--", text.trim_end_matches('\n')])
                .status()
                .unwrap()
                .success()
        );
        self.settle();
        if text.ends_with('\n') {
            self.key("Return");
        }
    }

    /// Types a path in the file dialog, once that has opened.
    pub fn pick_file(&self, path: &str) {
        self.find("File dialog");
        ["ctrl+l", "ctrl+a"].into_iter().for_each(|key| self.key(key));
        self.write(&format!("{path}\n"));
    }

    /// Puts the table's window to the right of the DM's, and on top.
    pub fn place_table(&self) {
        let search = ["search", "--sync", "--name", "^Rushlight table$"];
        let place = ["windowsize", "1280", "720", "windowmove", "1280", "0", "windowraise"];
        self.settle();
        assert!(self.command("xdotool").args(search).args(place).status().unwrap().success());
        self.xdotool("search --name ^Rushlight$ windowfocus");
    }

    /// Plugs in a monitor of 1280x720, with its left edge at `x`.
    #[cfg(target_os = "linux")]
    pub fn plug_in(&self, name: &str, x: i16) {
        use x11rb::connection::Connection;
        use x11rb::protocol::{randr, xproto};

        let (server, screen) = x11rb::connect(Some(&self.display)).unwrap();
        let root = server.setup().roots[screen].root;
        let name = xproto::intern_atom(&server, false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let outputs = randr::get_screen_resources(&server, root).unwrap().reply().unwrap().outputs;
        let monitor = randr::MonitorInfo {
            name,
            primary: x == 0,
            x,
            width: 1280,
            height: 720,
            outputs: if x == 0 { outputs } else { Vec::new() },
            ..Default::default()
        };
        randr::set_monitor(&server, root, monitor).unwrap().check().unwrap();
    }

    /// Returns a screenshot of the table window, once nothing in it is moving.
    pub fn table(&self) -> image::RgbImage {
        (0..3).for_each(|_| self.settle());
        self.find("at rest");
        self.settle();
        let shot =
            self.command("import").args(["-window", "root", "-crop", "1280x720+1280+0", "png24:-"]).output();
        image::load_from_memory(&shot.expect("these tests need ImageMagick").stdout).unwrap().into_rgb8()
    }

    /// Returns the autosave, parsed as JSON.
    pub fn autosave(&self) -> serde_json::Value {
        // A frame's landmarks are written before its autosave.
        self.settle();
        serde_json::from_slice(&std::fs::read(self.home.path("saves/autosave.json")).unwrap()).unwrap()
    }
}
