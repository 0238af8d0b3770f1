//! One page's WebSocket. It is sent only the latest frame, so a slow page falls behind alone and nothing piles up for it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::ws::{Message, WebSocket};
use serde_json::{Map, Value};
use tokio::sync::watch;
use tokio::time::{interval, timeout};

use super::guard::Debt;
use super::invitation::Role;
use super::network::Inbox;
use super::protocol::{Frame, Request};
use super::room::{Event, VisitorId};

/// The time between signs of life. A page that gives none for two of these is dropped.
const HEARTBEAT: Duration = Duration::from_secs(8);

/// Returns the fields of a frame that differ from those `sent` before, as JSON.
pub fn changes(frame: &Frame, sent: &mut Map<String, Value>) -> String {
    let Ok(Value::Object(now)) = serde_json::to_value(frame) else { return "{}".into() };
    let before = std::mem::replace(sent, now);
    let changed: std::collections::BTreeMap<_, _> =
        sent.iter().filter(|(name, value)| before.get(*name) != Some(value)).collect();
    serde_json::to_string(&changed).unwrap_or_default()
}

/// Passes messages both ways, until the page leaves, breaks a limit or stops answering.
async fn relay(
    socket: &mut WebSocket,
    visitor: VisitorId,
    mut frames: watch::Receiver<Arc<Frame>>,
    inbox: &Inbox,
) -> Option<()> {
    let (mut sent, mut beats, mut heard, mut rate) =
        (Map::new(), interval(HEARTBEAT), Instant::now(), Debt::none(Instant::now()));
    beats.reset();
    loop {
        let messages = tokio::select! {
            changed = frames.changed() => {
                changed.ok()?;
                let frame = frames.borrow_and_update().clone();
                vec![Message::text(changes(&frame, &mut sent))]
            }
            _ = beats.tick() => {
                (heard.elapsed() < 2 * HEARTBEAT + Duration::from_secs(1)).then_some(())?;
                // A page's script cannot see a ping, so it gets an empty change too.
                vec![Message::Ping(Default::default()), Message::text("{}")]
            }
            message = socket.recv() => {
                heard = Instant::now();
                match message?.ok().filter(|_| rate.allows_message(heard))? {
                    Message::Text(text) => inbox.post(Event::Asked(visitor, Request::read(&text)?)),
                    Message::Ping(_) | Message::Pong(_) => {}
                    Message::Binary(_) | Message::Close(_) => return None,
                }
                Vec::new()
            }
        };
        for message in messages {
            timeout(2 * HEARTBEAT, socket.send(message)).await.ok()?.ok()?;
        }
    }
}

pub async fn run(mut socket: WebSocket, role: Role, inbox: &Inbox) {
    let Ok(visitor) = getrandom::u64().map(VisitorId) else { return };
    let (outbox, frames) = watch::channel(Arc::default());
    inbox.post(Event::Arrived(visitor, role, outbox));
    relay(&mut socket, visitor, frames, inbox).await;
    inbox.post(Event::Left(visitor));
}
