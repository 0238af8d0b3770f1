//! The dialog that invites players' phones and a TV, and the card on which the host allows what they propose.

use std::net::{IpAddr, SocketAddr};

use bevy_egui::egui::{Align2, Color32, Context, Key, Rect, ScrollArea, Sense, Ui, Vec2, vec2};
use egui_phosphor::fill as icon;

use crate::app::panels::file_picker::{FileKind, FilePicker};
use crate::app::panels::pick::pick;
use crate::app::state::{Dialog, FileErrors, Hosting, Session};
use crate::app::ui::keys::{self, Shortcut};
use crate::app::ui::widgets::{self, Button, aside, styled};
use crate::app::ui::{fields, landmarks, theme};
use crate::content::{FileError, picture};
use crate::engine::events::Viewer;
use crate::engine::state::Id;
use crate::server::{Management, Picture, Role, Room, addresses};

const LEFT: f32 = 330.0;
const RIGHT: f32 = 480.0;

/// What has been entered in the dialog.
#[derive(Default)]
pub struct Form {
    note: String,
    /// The hero whose player a picture is being picked for.
    picture_for: Option<Id>,
    file_picker: FilePicker,
    /// What has just been done.
    news: String,
}

fn qr_code(ui: &mut Ui, text: &str) {
    let (rows, margin) = (addresses::qr_code(text), 3.0);
    let module = (250.0 / (rows.len() as f32 + 2.0 * margin)).floor();
    let (rect, _) =
        ui.allocate_exact_size(Vec2::splat(module * (rows.len() as f32 + 2.0 * margin)), Sense::hover());
    let mut mesh = bevy_egui::egui::Mesh::default();
    mesh.add_colored_rect(rect, Color32::WHITE);
    for (y, row) in rows.iter().enumerate() {
        for (x, _) in row.match_indices('#') {
            let corner = rect.min.round() + module * vec2(x as f32 + margin, y as f32 + margin);
            mesh.add_colored_rect(Rect::from_min_size(corner, Vec2::splat(module)), Color32::BLACK);
        }
    }
    ui.painter().add(mesh);
}

/// Shows the addresses, and returns another of the machine's own if one is picked.
fn show_addresses(ui: &mut Ui, room: &Room) -> Option<IpAddr> {
    qr_code(ui, &room.invitation.url(Role::Player));
    for (role, name) in
        [(Role::Player, "Players scan the code, or type"), (Role::Table, "On a TV's browser, type")]
    {
        let url = room.invitation.url(role);
        ui.label(aside(name));
        let shown = Button::new(icon::COPY, url.trim_start_matches("http://"))
            .size(LEFT, 32.0)
            .with_tooltip(ui, |ui| _ = ui.label("Copy it."));
        landmarks::note(ui.ctx(), format_args!("{role:?} at {url}"), shown.response.rect.center());
        shown.used.then(|| ui.ctx().copy_text(url));
    }
    let now = room.invitation.address.ip();
    let named = |it: addresses::Address| {
        let kind = if it.ip.is_loopback() {
            ", this machine only"
        } else if it.is_virtual() {
            ", a VPN or a container"
        } else {
            ""
        };
        (IpAddr::from(it.ip), format!("{} ({}{kind})", it.ip, it.interface))
    };
    fields::captioned(ui, "Network", 60.0, |ui| {
        pick(ui, "Network", &now.to_string(), LEFT - 70.0, || {
            addresses::all().into_iter().map(named).collect()
        })
    })
    .filter(|it| *it != now)
}

impl Form {
    /// Shows who plays a hero, with what the host can do about it.
    fn seat(
        &mut self,
        ui: &mut Ui,
        room: &mut Room,
        (hero, name): &(Id, String),
        heroes: &[(Id, String)],
    ) -> Option<Management> {
        let Some(player) = room.invitation.player_of(*hero) else {
            return fields::captioned(ui, &widgets::shortened(name, 12), 90.0, |ui| {
                Some(ui.label(aside("Free"))).and(None)
            });
        };
        let (who, is_there) = (widgets::shortened(player.shown_name(), 12), room.is_there(player));
        fields::captioned(ui, &widgets::shortened(name, 12), 90.0, |ui| {
            let (mark, colour) = if is_there { ("●", theme::GOOD) } else { ("○ away:", theme::FADED) };
            let label = ui.add_sized(
                [140.0, fields::ROW],
                bevy_egui::egui::Label::new(styled(format!("{mark} {who}"), theme::bold(13.5), colour))
                    .truncate(),
            );
            landmarks::note(ui.ctx(), format_args!("{who} plays {name}"), label.rect.center());
            let tool = |ui: &mut Ui, icon, what: &str, why_not: Option<&str>| {
                let shown = Button::new(icon, "")
                    .size(32.0, fields::ROW)
                    .disabled(why_not)
                    .with_tooltip(ui, |ui| _ = ui.label(what));
                landmarks::note(ui.ctx(), format_args!("{what}: {name}"), shown.response.rect.center());
                shown.used
            };
            if tool(
                ui,
                icon::NOTE,
                "Send the note",
                self.note.trim().is_empty().then_some("Type it below first."),
            ) {
                room.send_note(*hero, &std::mem::take(&mut self.note));
                self.news = format!("The note has gone to {who}.");
            }
            if tool(ui, icon::IMAGE, "Send a picture", None) {
                self.picture_for = Some(*hero);
                self.file_picker.open(FileKind::Picture);
            }
            let others = || heroes.iter().filter(|it| it.0 != *hero).cloned().collect();
            let moved = pick(ui, &format!("Move from {name}"), "Move to", 104.0, others)
                .map(|to| Management::Move(*hero, to));
            moved.or(tool(ui, icon::USER_MINUS, "Remove", None).then_some(Management::Remove(*hero)))
        })
    }

    fn seats(&mut self, ui: &mut Ui, room: &mut Room, session: &Session) -> Option<Management> {
        let (heroes, mut asked) = (session.host.client_for(Viewer::Party).heroes(), None);
        ScrollArea::vertical()
            .max_height(190.0)
            .show(ui, |ui| heroes.iter().for_each(|it| asked = self.seat(ui, room, it, &heroes).or(asked)));
        fields::text(ui, "A note for one player", &mut self.note, RIGHT - 10.0);
        ui.label(aside(&self.news));

        for ((name, text), mut is_on, management) in room.switches(session.client()) {
            asked = fields::switch(ui, name, &mut is_on)
                .on_hover_text(text)
                .changed()
                .then_some(management)
                .or(asked);
        }
        ui.label(aside(if room.first_tv().is_some() {
            "A TV is connected. The DM's Table tab frames it."
        } else {
            "No TV is connected."
        }));
        asked
    }

    fn send_picture(&mut self, ctx: &Context, room: &mut Room, file_errors: &mut FileErrors) -> Option<()> {
        let path = self.file_picker.show(ctx)?;
        let read =
            picture::read(&path).and_then(|it| Picture::handout(it).map_err(|it| FileError::new(&path, it)));
        room.send_picture(self.picture_for.take()?, file_errors.ok_or_show(read)?);
        self.news = "The picture has gone.".into();
        Some(())
    }
}

/// Shows the dialog, starting the server if there is none, and returns the next dialog once it closes.
pub fn show(
    ctx: &Context,
    form: &mut Form,
    hosting: &mut Hosting,
    session: &mut Session,
    file_errors: &mut FileErrors,
) -> Option<Dialog> {
    if hosting.server.is_none() && hosting.failure.is_none() {
        hosting.invite(&session.host, SocketAddr::new(addresses::likeliest(), 0));
    }
    // The chooser would be under the dialog.
    if let Some(server) = hosting.server.as_mut().filter(|_| form.file_picker.is_open()) {
        form.send_picture(ctx, &mut server.room, file_errors);
        return None;
    }
    let (mut other_address, mut is_stopped) = (None, false);
    let is_closed = widgets::dialog(ctx, "Invite players", LEFT + RIGHT + 20.0, |ui| {
        hosting.failure.iter().for_each(|it| _ = ui.colored_label(theme::BAD, it));
        if let Some(server) = &mut hosting.server {
            ui.horizontal_top(|ui| {
                other_address = ui
                    .allocate_ui(vec2(LEFT, 0.0), |ui| {
                        ui.vertical(|ui| show_addresses(ui, &server.room)).inner
                    })
                    .inner;
                ui.add_space(14.0);
                if let Some(management) = ui.vertical(|ui| form.seats(ui, &mut server.room, session)).inner {
                    form.news = server
                        .room
                        .manage(&mut session.host, management)
                        .err()
                        .map(|it| it.to_string())
                        .unwrap_or_default();
                }
            });
        }
        ui.add_space(8.0);
        let row = ui.horizontal(|ui| {
            let is_closed =
                Button::new("", "Back to the game").key(keys::CANCEL).size(200.0, 32.0).lit(true).used(ui);
            let stop = Button::new(icon::POWER, "Stop inviting").size(160.0, 32.0);
            is_stopped = stop
                .with_tooltip(ui, |ui| {
                    _ = ui.label("Disconnect everybody. These addresses never work again.")
                })
                .used;
            is_closed
        });
        row.inner
    });

    other_address.into_iter().for_each(|ip| hosting.invite(&session.host, SocketAddr::new(ip, 0)));
    hosting
        .server
        .take_if(|_| is_stopped)
        .into_iter()
        .for_each(|it| _ = file_errors.ok_or_show(it.room.invitation.withdraw()));
    hosting.failure.take_if(|_| is_closed || is_stopped);
    (is_closed || is_stopped).then_some(Dialog::None)
}

/// Shows what players have proposed, for the host to allow or refuse.
pub fn proposals(ctx: &Context, hosting: &mut Hosting, session: &mut Session) {
    let Some(room) = hosting.server.as_mut().map(|it| &mut it.room) else { return };
    let Some(words) = room.waiting(&session.host).into_iter().next() else { return };
    let row = |ui: &mut Ui| {
        ui.label(styled(
            format!("{} {}", icon::DEVICE_MOBILE, widgets::shortened(&words, 80)),
            theme::text(15.0),
            theme::CREAM,
        ));
        let choices = [("Allow", Key::Enter, true), ("Refuse", Key::Backspace, false)];
        choices.map(|(name, key, allows)| {
            Button::new("", name).key(Shortcut::Ctrl(key)).lit(allows).used(ui).then_some(allows)
        })
    };
    let panel = |ui: &mut Ui| {
        theme::panel().stroke((2.0, theme::BRASS)).show(ui, |ui| ui.horizontal(row).inner).inner
    };
    if let Some(allows) = widgets::float(ctx, "proposal", Align2::CENTER_TOP, vec2(0.0, 76.0), panel)
        .into_iter()
        .flatten()
        .next()
    {
        _ = room.manage(&mut session.host, Management::Decide(0, allows));
    }
}
