//! Runs `rushlight serve` on loopback, and talks to it as a page does. The server's benchmark uses this too.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

fn split(url: &str) -> (&str, &str) {
    url.strip_prefix("http://").unwrap().split_once('/').unwrap()
}

fn connect(address: &str) -> TcpStream {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    stream.set_nodelay(true).unwrap();
    stream
}

/// A running server, which is killed when this is dropped.
pub struct Served {
    pub process: Child,
    /// The first line that it printed.
    pub said: Value,
}

impl Served {
    pub fn start(home: &Path, args: &[&str]) -> Served {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rushlight"));
        command.arg("serve").args(args).arg("--json").env("RUSHLIGHT_HOME", home).stdout(Stdio::piped());
        let mut process = command.spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Served { process, said: serde_json::from_str(&line).unwrap() }
    }

    /// Returns the `ADDRESS:PORT` and the code of `join`, `table` or `host`.
    pub fn address(&self, role: &str) -> (&str, &str) {
        split(self.said[role].as_str().unwrap())
    }

    pub fn connect(&self) -> TcpStream {
        connect(self.address("join").0)
    }

    /// Returns the status and the whole of the answer to a GET. `headers` are lines, and may replace `Host`.
    pub fn get(&self, path: &str, headers: &str) -> (u16, Vec<u8>) {
        let host = if headers.contains("Host:") {
            String::new()
        } else {
            format!("Host: {}\r\n", self.address("join").0)
        };
        let (mut stream, mut answer) = (self.connect(), Vec::new());
        write!(stream, "GET {path} HTTP/1.1\r\n{host}{headers}Connection: close\r\n\r\n").unwrap();
        stream.read_to_end(&mut answer).unwrap();
        (String::from_utf8_lossy(&answer[9..12]).parse().unwrap(), answer)
    }

    pub fn open(&self, role: &str, token: &Value) -> Page {
        Page::open(self.said[role].as_str().unwrap(), token)
    }

    /// Opens a page, and picks the first free hero.
    pub fn join(&self) -> Page {
        let mut page = self.open("join", &Value::Null);
        page.press("Play");
        page
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// One page's socket, and the frame that its messages add up to.
pub struct Page {
    pub socket: WebSocket<TcpStream>,
    pub frame: Value,
}

/// Returns the number of the first button with a label.
fn button(within: &Value, label: &str) -> Option<Value> {
    match within {
        Value::Object(_) if within["label"] == label => within.get("press").cloned(),
        Value::Object(fields) => fields.values().find_map(|it| button(it, label)),
        Value::Array(items) => items.iter().find_map(|it| button(it, label)),
        _ => None,
    }
}

impl Page {
    /// Opens a page, which brings a seat's token or `null`.
    pub fn open(url: &str, token: &Value) -> Page {
        let (address, code) = split(url);
        let (socket, _) =
            tungstenite::client(format!("ws://{address}/{code}/socket"), connect(address)).unwrap();
        let mut page = Page { socket, frame: json!({}) };
        page.ask(json!({"type": "hello", "token": token, "isOwn": true}));
        page
    }

    /// Reads up to the next view. Returns `None` if the server has closed the socket.
    pub fn read(&mut self) -> Option<()> {
        loop {
            let Message::Text(text) = self.socket.read().ok()? else { continue };
            let changed: serde_json::Map<String, Value> = serde_json::from_str(&text).unwrap();
            if !changed.is_empty() {
                self.frame.as_object_mut().unwrap().extend(changed);
                return Some(());
            }
        }
    }

    #[track_caller]
    pub fn wait_for(&mut self, is_there: impl Fn(&Value) -> bool) {
        while !is_there(&self.frame) {
            self.read().expect("a frame");
        }
    }

    pub fn send(&mut self, request: Value) {
        self.socket.send(Message::text(request.to_string())).unwrap();
    }

    pub fn ask(&mut self, request: Value) {
        self.send(request);
        self.read().unwrap();
    }

    /// Returns the request that presses a button, once there is one with that label.
    pub fn pressing(&mut self, label: &str) -> Value {
        self.wait_for(|it| button(it, label).is_some());
        json!({"type": "press", "view": self.frame["view"], "button": button(&self.frame, label), "text": ""})
    }

    pub fn press(&mut self, label: &str) {
        let request = self.pressing(label);
        self.ask(request);
    }

    /// Taps a square once, and returns the request of a second tap.
    pub fn aim(&mut self, [x, y]: [i32; 2]) -> Value {
        self.send(json!({"type": "point", "x": f64::from(x) + 0.5, "y": f64::from(y) + 0.5}));
        self.wait_for(|it| it["secondTap"]["from"] == json!([x, y].map(f64::from)));
        self.pressing("Do it")
    }

    /// Reads on until a creature's token is on a square.
    #[track_caller]
    pub fn wait_for_token(&mut self, name: &Value, square: [i32; 2]) {
        let is_it =
            |it: &Value| it["name"] == *name && it["at"] == json!(square.map(|it| f64::from(it) + 0.5));
        self.wait_for(|it| it["tokens"].as_array().is_some_and(|it| it.iter().any(is_it)));
    }
}
