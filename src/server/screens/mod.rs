//! Makes each page's frame from what the party's client says.

mod actions;
mod aiming;
pub mod board;
mod dock;
mod levels;
mod lobby;
mod rest;
mod sheet;
mod town;

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use super::choices::{Choices, Dialog, TurnKey};
use super::intent::{Deed, Intent};
use super::invitation::{Player, Setting};
use super::pictures::Pictures;
use super::protocol::{Block, Button, Frame, HeroBar, Ink, LogLine, Panel, Roll};
use super::room::Room;
use crate::client::{Client, pool_amount};
use crate::engine::commands::{Command, Refusal};
use crate::engine::events::Viewer;
use crate::engine::state::{Id, Stance};
use crate::engine::text::{Line, Tone};
use crate::engine::view::View;
use crate::host::{Host, Pause};

/// How many of the log's last lines a phone is sent.
const LOG_LINES: usize = 80;

pub fn turn_key(client: Client) -> TurnKey {
    let board = client.board();
    (board.round, board.current, client.status().exploring)
}

/// What every page with the same viewer is shown alike.
pub struct Common<'g> {
    pub client: Client<'g>,
    pub view: View,
    pub pictures: &'g Pictures,
    turn: TurnKey,
    with_board: OnceCell<Frame>,
    log: OnceCell<Arc<Vec<LogLine>>>,
}

impl<'g> Common<'g> {
    pub fn new(host: &'g Host, viewer: Viewer, pictures: &'g Pictures) -> Common<'g> {
        let client = host.client_for(viewer);
        let view = client.board();
        let turn = (view.round, view.current, client.status().exploring);
        Common { client, view, pictures, turn, with_board: OnceCell::new(), log: OnceCell::new() }
    }

    /// Returns a frame with the title and the turn order, and with the board if that is wanted and there is one.
    pub fn frame(&self, wants_board: bool) -> Frame {
        let bare = || Frame {
            title: self.client.status().title,
            order: board::order(self).into(),
            ..Frame::default()
        };
        if wants_board && !self.client.is_in_camp() {
            self.with_board.get_or_init(|| board::add_to(bare(), self)).clone()
        } else {
            bare()
        }
    }

    pub fn last_roll(&self) -> Option<Roll> {
        let roll = self.client.last_roll().filter(|it| self.client.may_keep_showing(it))?;
        let faces = roll.faces.iter().take(8).map(i32::to_string).collect::<Vec<_>>().join(", ");
        let parts = roll
            .result
            .map(|it| it.0.to_string())
            .into_iter()
            .chain((!faces.is_empty()).then(|| format!("rolled {faces}")));
        let ink = roll.result.map_or(Ink::Cream, |it| if it.1 { Ink::Good } else { Ink::Bad });
        Some(Roll {
            title: roll.title,
            total: roll.total,
            result: parts.collect::<Vec<_>>().join(" · "),
            ink,
        })
    }

    fn log(&self) -> Arc<Vec<LogLine>> {
        let line = |Line { text, working, tone, .. }| {
            let ink = match tone {
                Tone::Plain | Tone::Story => Ink::Cream,
                Tone::Quiet => Ink::Faded,
                Tone::Good => Ink::Good,
                Tone::Bad => Ink::Bad,
                Tone::Heading | Tone::Turn => Ink::Brass,
            };
            LogLine { text, working, ink }
        };
        self.log
            .get_or_init(|| Arc::new(self.client.recent_log(LOG_LINES).into_iter().map(line).collect()))
            .clone()
    }
}

/// Who a page is for.
#[derive(Clone, Copy)]
pub enum Standing<'r> {
    /// Somebody who has yet to pick a hero, with the token of a seat that another of their tabs has open.
    Stranger(Option<&'r str>),
    Player(&'r Player),
    /// The host, who may play any hero.
    Host,
}

impl Standing<'_> {
    /// Whether the page may play a creature.
    fn owns(self, client: Client, who: Id) -> bool {
        client.master_of(who).is_some_and(|master| match self {
            Standing::Stranger(_) => false,
            Standing::Player(player) => player.hero == master,
            Standing::Host => true,
        })
    }
}

/// A frame in the making, with what each of its buttons stands for.
pub struct Screen<'s> {
    host: &'s Host,
    room: &'s Room,
    common: &'s Common<'s>,
    client: Client<'s>,
    standing: Standing<'s>,
    choices: &'s Choices,
    intents: RefCell<Vec<Intent>>,
}

/// Picks the page's own creature whose turn it is or that is being closed on, or else its hero.
fn follow(choices: &mut Choices, host: &Host, common: &Common, standing: Standing) {
    let is_own = |who: &Id| standing.owns(common.client, *who);
    let closed_on = if let Some(Pause::Closing { hero, .. }) = host.pause() { Some(hero) } else { None };
    let own = match standing {
        Standing::Player(player) => Some(player.hero),
        _ => common.client.chosen(&choices.selection).or(common.client.heroes().first().map(|it| it.0)),
    };
    let is_new_turn = std::mem::replace(&mut choices.turn, common.turn.clone()) != common.turn;
    let wanted =
        closed_on.filter(is_own).or(common.client.whose_turn().filter(|it| is_new_turn && is_own(it)));
    let wanted = wanted.or(choices.selection.creature.filter(|it| !is_new_turn && is_own(it))).or(own);
    if is_new_turn || wanted != choices.selection.creature {
        choices.selection.choose(wanted);
        choices.aimed = None;
        choices.notice.take_if(|_| is_new_turn);
    }
}

impl<'s> Screen<'s> {
    /// Brings a page's choices up to date, and returns its frame with the meaning of each button.
    pub fn frame(
        host: &'s Host,
        room: &'s Room,
        common: &'s Common<'s>,
        standing: Standing<'s>,
        choices: &mut Choices,
    ) -> (Frame, Vec<Intent>) {
        if !matches!(standing, Standing::Stranger(_)) {
            follow(choices, host, common, standing);
        }
        let screen = Screen {
            host,
            room,
            common,
            client: common.client,
            standing,
            choices,
            intents: RefCell::default(),
        };
        let frame = match standing {
            Standing::Stranger(spare) => Frame {
                title: common.client.status().title,
                dialog: Some(screen.pick_a_hero(spare)),
                ..Frame::default()
            },
            _ => screen.playing(),
        };
        (frame, screen.intents.into_inner())
    }

    fn playing(&self) -> Frame {
        let mut frame = self.common.frame(self.has_board());
        // The tabs come first, so that their buttons keep their numbers and need not be sent again.
        frame.tabs = [self.town(), self.sheet(), self.gear(), Some(self.more()), self.seats()]
            .into_iter()
            .flatten()
            .collect();
        self.add_actions(&mut frame);
        self.add_dock(&mut frame);
        Frame {
            token: self.player().map(|it| it.token.clone()),
            hero: self.hero_bar(),
            log: self.common.log(),
            dialog: self.dialog(),
            ..frame
        }
    }

    fn dialog(&self) -> Option<Panel> {
        let form = || match self.choices.dialog.as_ref()? {
            Dialog::LevelUp(chosen) => self.level_up(chosen),
            Dialog::Prepare(prepared) => self.preparing(prepared),
            Dialog::AimedStrike(choice) => self.aimed_strike(*choice),
            Dialog::Road(to) => self.road(to),
            Dialog::Market => self.market(),
        };
        let mut panel = self
            .question_for_us()
            .is_none()
            .then(|| self.notes().or_else(|| self.rest()).or_else(form))??;
        panel.blocks.splice(0..0, self.notice());
        Some(panel)
    }

    /// The last few lines of the log that matter, for a page that has no board to show them on.
    fn news(&self, count: usize) -> Vec<Block> {
        let log = self.common.log();
        let telling = Vec::from_iter(log.iter().filter(|it| it.ink != Ink::Faded));
        telling[telling.len().saturating_sub(count)..]
            .iter()
            .map(|it| Block::text(&it.text, it.ink))
            .collect()
    }

    fn notice(&self) -> Option<Block> {
        self.choices.notice.as_ref().map(|it| Block::text(it, Ink::Bad))
    }

    fn hero_bar(&self) -> Option<HeroBar> {
        let who = self.choices.selection.creature?;
        let (token, card) = (self.common.view.token(who)?, self.client.hero_card(who)?);
        let mut left = Vec::from_iter(
            card.death_saves.map(|(passed, failed)| (format!("Death saves ✓{passed} ✗{failed}"), true)),
        );
        left.extend((card.injuries > 0).then(|| (format!("⚠ Injuries {}", card.injuries), true)));
        left.extend((card.exhaustion > 0).then(|| (format!("⚠ Exhaustion {}", card.exhaustion), true)));
        if let Some(turn) = self
            .client
            .turn(&self.choices.selection)
            .filter(|_| self.acting().is_some() && self.client.is_fighting())
        {
            left.push((turn.movement_left.to_string(), turn.movement_left.0 > 0));
            let parts = [("Action", turn.action), ("Bonus", turn.bonus_action), ("Reaction", turn.reaction)];
            left.extend(parts.map(|(name, verdict)| (name.into(), verdict.is_ok())));
        } else {
            left.push((format!("AC {}", card.armour_class), true));
            left.push((card.movement_left.to_string(), card.movement_left.0 > 0));
        }
        left.extend(card.pools.iter().map(|it| (format!("{} {}", it.name, pool_amount(it)), it.left > 0)));
        let face = self.common.pictures.face(&token.face, Stance::Ally);
        Some(HeroBar { name: token.name.to_string(), face, hp: token.health.into(), left })
    }

    fn player(&self) -> Option<&'s Player> {
        if let Standing::Player(player) = self.standing { Some(player) } else { None }
    }

    /// The hero whose sheet and gear the page shows.
    fn hero(&self) -> Option<Id> {
        self.client.master_of(self.choices.selection.creature?)
    }

    /// The creature that the page's taps are for, unless it is dead or the computer plays it.
    fn acting(&self) -> Option<Id> {
        self.client.chosen(&self.choices.selection).filter(|it| Some(*it) == self.choices.selection.creature)
    }

    fn has_board(&self) -> bool {
        self.player().is_none() || !self.room.invitation.has(Setting::SheetsOnly)
    }

    fn name_of(&self, who: Id) -> String {
        self.common.view.token(who).map_or("Something".into(), |it| it.name.to_string())
    }

    fn button(&self, label: impl Into<String>, intent: Intent) -> Button {
        let mut intents = self.intents.borrow_mut();
        intents.push(intent);
        Button { press: intents.len() as u32 - 1, label: label.into(), ..Button::default() }
    }

    /// Returns the button for a deed, disabled while the game is busy. `words` tell the other players what it is.
    fn deed(&self, label: &str, words: impl Into<String>, deed: impl Into<Deed>) -> Button {
        self.button(label, Intent::Do(words.into(), deed.into()))
            .refused((!self.host.awaits_command()).then_some(Refusal::UnderWay))
    }

    /// Returns the button for a command, disabled if the game would refuse it.
    fn command(&self, label: &str, command: Command) -> Button {
        let refusal = self.client.check(&command).err();
        let button = self.deed(label, label, command);
        Button { refusal: refusal.map(|it| it.to_string()).or(button.refusal), ..button }
    }

    fn opening(&self, label: &str, dialog: Dialog) -> Button {
        self.button(label, Intent::Open(Some(dialog)))
    }

    fn closing(&self, label: &str) -> Button {
        self.button(label, Intent::Open(None))
    }
}
