//! `rushlight serve`

use std::io::Write;
use std::net::{Ipv4Addr, SocketAddr};

use serde_json::json;

use super::game_args::GameArgs;
use super::{Failure, GlobalChoices};
use crate::content::home;
use crate::host::Host;
use crate::server::unattended::Unattended;
use crate::server::{Invitation, Role, addresses};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Where to listen. Port 0 picks a free one, and the address 0.0.0.0 lets in every device on the network [default: 127.0.0.1:0]
    #[arg(long, value_name = "ADDRESS:PORT")]
    listen: Option<SocketAddr>,
    /// Prints the addresses as one line of JSON
    #[arg(long)]
    json: bool,
}

/// Prints a QR code, light on dark, with two rows of modules to a line.
fn print_code(out: &mut impl Write, text: &str) -> std::io::Result<()> {
    let rows = addresses::qr_code(text);
    let is_dark = |x: usize, y: usize| {
        rows.get(y.wrapping_sub(2)).and_then(|it| it.as_bytes().get(x.wrapping_sub(2))) == Some(&b'#')
    };
    let glyph = |x, y| [['█', '▀'], ['▄', ' ']][usize::from(is_dark(x, y))][usize::from(is_dark(x, y + 1))];
    let side = rows.len() + 4;
    (0..side)
        .step_by(2)
        .try_for_each(|y| writeln!(out, "{}", (0..side).map(|x| glyph(x, y)).collect::<String>()))
}

pub fn run(args: &Args, chosen: &GlobalChoices, out: &mut impl Write) -> Result<(), Failure> {
    let (game, is_continued) = args.game.open(chosen, false, false)?;
    let (host, address) = (Host::new(game), args.listen.unwrap_or((Ipv4Addr::LOCALHOST, 0).into()));
    let save = home::free_path("saves", &format!("Served {}", host.name()), "json");
    let started = Invitation::to(&host, is_continued).and_then(|it| Unattended::start(host, it, address));
    let mut served = started
        .map_err(|cause| Failure::Message(format!("Rushlight cannot listen at {address}: {cause}")))?;
    served.turn(&save)?;
    let invitation = &served.server.room.invitation;
    let [join, table, host] = [Role::Player, Role::Table, Role::Host].map(|it| invitation.url(it));
    if args.json {
        writeln!(out, "{}", json!({ "join": join, "table": table, "host": host, "save": save }))?;
    } else {
        print_code(out, &join)?;
        writeln!(
            out,
            "Players: {join}\nA TV:    {table}\nHost:    {host}\nSaved after every command as {}",
            save.display()
        )?;
    }
    out.flush()?;
    if invitation.address.ip().is_loopback() && !args.json {
        eprintln!(
            "Only this machine can connect. To let phones in, add --listen 0.0.0.0:{}",
            addresses::USUAL_PORT
        );
    }
    let mut last_error = None;
    loop {
        served.wait();
        // The game goes on if the disk is full, and says so once.
        let error = served.turn(&save).err().map(|it| it.to_string());
        error.iter().filter(|_| error != last_error).for_each(|it| eprintln!("{it}"));
        last_error = error.or(last_error);
    }
}
