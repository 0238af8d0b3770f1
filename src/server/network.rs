//! The HTTP side of the server, on a thread of its own: the page, the art, pictures and the way in to a socket.

use std::io;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use axum::extract::{Path, Request as HttpRequest, State, WebSocketUpgrade};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::oneshot;

use super::guard::{self, Places, WrongCodes};
use super::invitation::{Codes, Role};
use super::pictures::PictureStore;
use super::protocol::LONGEST_REQUEST;
use super::room::Event;
use super::socket;
use crate::content::embedded::ASSETS;

/// The most pages that may be connected at once.
const MOST_SOCKETS: usize = 64;

/// The most plain HTTP connections at once. More could use up the files that saving needs.
const MOST_CONNECTIONS: usize = 160;

/// How long a connection may take to send a request's headers.
const PATIENCE: Duration = Duration::from_secs(10);

/// The page may load only from the server, and no other page may frame it.
const POLICY: &str =
    "default-src 'self'; connect-src 'self' ws:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// The events that wait for the game's thread, and the way to wake it.
pub struct Inbox {
    events: Mutex<Vec<Event>>,
    wake: Box<dyn Fn() + Send + Sync>,
}

impl Inbox {
    pub fn post(&self, event: Event) {
        self.events.lock().unwrap_or_else(PoisonError::into_inner).push(event);
        (self.wake)();
    }
}

struct Shared {
    codes: Codes,
    wrong_codes: WrongCodes,
    sockets: Places,
    pictures: PictureStore,
    inbox: Arc<Inbox>,
}

/// The network's thread, which ends when this is dropped.
pub struct Network {
    inbox: Arc<Inbox>,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Network {
    pub fn start(
        listener: std::net::TcpListener,
        codes: Codes,
        pictures: PictureStore,
        wake: Box<dyn Fn() + Send + Sync>,
    ) -> io::Result<Network> {
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().max_blocking_threads(1).build()?;
        listener.set_nonblocking(true)?;
        let listener = runtime.block_on(async { TcpListener::from_std(listener) })?;
        let inbox = Arc::new(Inbox { events: Mutex::default(), wake });
        let shared = Shared {
            codes,
            wrong_codes: WrongCodes::default(),
            sockets: Places::new(MOST_SOCKETS),
            pictures,
            inbox: inbox.clone(),
        };
        let (stop, stopped) = oneshot::channel();
        let thread = std::thread::Builder::new().name("players' server".into()).spawn(move || {
            runtime.spawn(accept(listener, routes(shared)));
            _ = runtime.block_on(stopped);
        })?;
        Ok(Network { inbox, running: Some((stop, thread)) })
    }

    pub fn take_events(&self) -> Vec<Event> {
        std::mem::take(&mut self.inbox.events.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Drop for Network {
    fn drop(&mut self) {
        // The port has to be free before another server is started on it.
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            _ = thread.join();
        }
    }
}

/// Serves each connection. Axum's own loop has no limit on their number, or on how slow they may be.
async fn accept(listener: TcpListener, routes: Router) {
    let places = Places::new(MOST_CONNECTIONS);
    loop {
        let Ok((stream, sender)) = listener.accept().await else {
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let Some(place) = places.take(sender.ip()) else { continue };
        _ = stream.set_nodelay(true);
        let service = TowerToHyperService::new(routes.clone().layer(Extension(sender.ip())));
        tokio::spawn(async move {
            let mut http = http1::Builder::new();
            _ = http
                .timer(TokioTimer::new())
                .header_read_timeout(PATIENCE)
                .serve_connection(TokioIo::new(stream), service)
                .with_upgrades()
                .await;
            drop(place);
        });
    }
}

fn routes(shared: Shared) -> Router {
    Router::new()
        .route("/", get(async || file("page/index.html")))
        .route("/favicon.ico", get(async || file("art/emblems/hero.svg")))
        .route("/page/{name}", get(async |Path(name): Path<String>| file(&format!("page/{name}"))))
        .route("/art/{*name}", get(async |Path(name): Path<String>| file(&format!("art/{name}"))))
        .route("/{code}", get(page))
        .route("/{code}/socket", get(upgrade))
        .route("/{code}/picture/{key}", get(picture))
        .layer(middleware::from_fn(keep_to_this_site))
        .with_state(Arc::new(shared))
}

async fn keep_to_this_site(request: HttpRequest, next: Next) -> Response {
    if guard::is_from_elsewhere(request.headers()) {
        return (
            StatusCode::FORBIDDEN,
            "Rushlight answers only its own page, at the address that the host shows.",
        )
            .into_response();
    }
    let mut response = next.run(request).await;
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// Returns one of the files that are built in.
fn file(path: &str) -> Response {
    let (kind, keeping) = match path.rsplit('.').next() {
        Some("html") => ("text/html; charset=utf-8", "no-store"),
        Some("js") => ("text/javascript; charset=utf-8", "no-cache"),
        Some("css") => ("text/css; charset=utf-8", "no-cache"),
        Some("svg") => ("image/svg+xml", "max-age=3600"),
        _ => return StatusCode::NOT_FOUND.into_response(),
    };
    let found = ASSETS
        .get_file(path)
        .map(|it| ([(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, keeping)], it.contents()));
    found.ok_or(StatusCode::NOT_FOUND).into_response()
}

/// Why a code is not taken.
type Turned = (StatusCode, &'static str);

async fn admit(shared: &Shared, sender: IpAddr, code: &str) -> Result<Role, Turned> {
    let role = shared.codes.role_of(code);
    if !shared.wrong_codes.allow(sender, role.is_some(), Instant::now()) {
        return Err((StatusCode::TOO_MANY_REQUESTS, "Too many wrong codes. Try again in a few seconds."));
    }
    if role.is_none() {
        tokio::time::sleep(guard::WRONG_CODE).await;
    }
    role.ok_or((
        StatusCode::FORBIDDEN,
        "That is not this game's code. Check the address, or ask the host for it.",
    ))
}

async fn page(
    State(shared): State<Arc<Shared>>,
    Extension(sender): Extension<IpAddr>,
    Path(code): Path<String>,
) -> Result<Response, Turned> {
    admit(&shared, sender, &code).await.map(|_| file("page/index.html"))
}

async fn upgrade(
    State(shared): State<Arc<Shared>>,
    Extension(sender): Extension<IpAddr>,
    Path(code): Path<String>,
    asked: WebSocketUpgrade,
) -> Result<Response, Turned> {
    let role = admit(&shared, sender, &code).await?;
    let place =
        shared.sockets.take(sender).ok_or((StatusCode::SERVICE_UNAVAILABLE, "Too many pages are open."))?;
    let limited = asked
        .max_message_size(LONGEST_REQUEST)
        .max_frame_size(LONGEST_REQUEST)
        .read_buffer_size(LONGEST_REQUEST);
    Ok(limited.on_upgrade(async move |it| {
        socket::run(it, role, &shared.inbox).await;
        drop(place);
    }))
}

async fn picture(
    State(shared): State<Arc<Shared>>,
    Extension(sender): Extension<IpAddr>,
    Path((code, key)): Path<(String, String)>,
) -> Result<Response, Turned> {
    admit(&shared, sender, &code).await?;
    let missing = (StatusCode::NOT_FOUND, "There is no such picture.");
    let picture = shared.pictures.get(&key).ok_or(missing)?;
    let bytes = tokio::task::spawn_blocking(move || picture.jpeg()).await.ok().flatten().ok_or(missing)?;
    Ok(([(header::CONTENT_TYPE, "image/jpeg"), (header::CACHE_CONTROL, "no-store")], bytes).into_response())
}
