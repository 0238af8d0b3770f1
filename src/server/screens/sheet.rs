//! A hero's sheet, wounds and gear, and the tab of odds and ends.

use super::Screen;
use crate::client::{Entry, ItemPile, ItemView};
use crate::content::{Ability, CheckOrSave, Skill};
use crate::engine::commands::{Command, DmCommand};
use crate::engine::state::{Habit, Id, Seat};
use crate::host::UndoDirection;
use crate::server::intent::{Deed, Intent};
use crate::server::protocol::{Block, Button, Ink, Panel};

/// The most characters of an entry's text that are shown beside its name, with no need to unfold it.
const AT_A_GLANCE: usize = 70;

pub fn entry(Entry { name, text }: Entry) -> Block {
    match () {
        () if name.is_empty() => Block::text(text, Ink::Cream),
        () if let (first, rest) = text.split_once('\n').unwrap_or((&text, ""))
            && first.chars().count() <= AT_A_GLANCE =>
        {
            Block::entry(name, first, rest, [])
        }
        () => Block::entry(name, "", text, []),
    }
}

pub fn item_text(card: &ItemView) -> String {
    let parts = card.rules.iter().chain([&card.story]).chain(&card.facts).filter(|it| !it.is_empty());
    parts.map(String::as_str).collect::<Vec<_>>().join("\n")
}

impl Screen<'_> {
    pub(super) fn sheet(&self) -> Option<Panel> {
        let who = self.choices.selection.creature?;
        let sheet = self.client.sheet(who)?;
        let figures =
            sheet.figures.into_iter().map(|it| [it.name, it.number, it.caption, it.explanation]).collect();
        let mut blocks = vec![Block::text(sheet.summary, Ink::Faded), Block::Figures { figures }];
        blocks.extend(self.rolls(who).into_iter().flatten());
        blocks.extend(self.growth(who));
        let injuries = sheet
            .wounds
            .injuries
            .into_iter()
            .map(|it| Block::entry(it.name, "", format!("{}\nCure: {}", it.cost, it.cure), []));
        let wounds: Vec<Block> = injuries
            .chain(sheet.wounds.exhaustion.map(|it| entry(Entry { name: "Exhaustion".into(), text: it })))
            .collect();
        blocks.extend((!wounds.is_empty()).then(|| Block::heading("Wounds")).into_iter().chain(wounds));
        for section in sheet.columns.into_iter().flatten() {
            blocks.push(Block::heading(section.title));
            blocks.extend(section.entries.into_iter().map(entry));
        }
        Some(Panel::new("Sheet", blocks))
    }

    /// The checks and saving throws that a player can roll when a DM calls for one.
    fn rolls(&self, who: Id) -> Option<[Block; 2]> {
        (self.client.seats().has_dm() || !self.has_board()).then_some(())?;
        let roll = |label: String, trial| {
            self.deed(
                &label,
                &label,
                Command::Dm(DmCommand::Call { who: vec![who], trial, dc: None, secret: false }),
            )
        };
        let checks =
            Ability::ALL.map(CheckOrSave::Check).into_iter().chain(Skill::ALL.map(CheckOrSave::Skill));
        let saves = Ability::ALL.map(|it| roll(format!("{it:?}"), CheckOrSave::Save(it)));
        Some([
            Block::entry("Roll a check", "", "", checks.map(|it| roll(it.to_string(), it))),
            Block::entry("Roll a saving throw", "", "", saves),
        ])
    }

    fn pile(&self, by: Id, pile: &ItemPile) -> Option<Block> {
        let item = *pile.items.last()?;
        let offers = self.client.item_offers(by, item).into_iter().map(|it| {
            let button = self.deed(&it.name, format!("{} ({})", it.name, pile.card.name), it.command);
            Button { refusal: it.verdict.err().map(|it| it.to_string()).or(button.refusal), ..button }
        });
        let aside = if pile.items.len() > 1 {
            format!("×{} {}", pile.items.len(), pile.card.state)
        } else {
            pile.card.state.into()
        };
        Some(Block::entry(&pile.card.name, aside, item_text(&pile.card), offers))
    }

    pub(super) fn gear(&self) -> Option<Panel> {
        let (hero, mut blocks) = (self.hero()?, Vec::new());
        let gear = self.client.gear(hero)?;
        for (heading, piles) in [("Within reach", &gear.within_reach), ("Carried", &gear.carried)]
            .into_iter()
            .filter(|it| !it.1.is_empty())
        {
            blocks.push(Block::heading(heading));
            blocks.extend(piles.iter().filter_map(|it| self.pile(hero, it)));
        }
        blocks.push(Block::text(
            format!("Load: {} of {} {}", gear.load.carried, gear.load.capacity, gear.load.unit),
            Ink::Faded,
        ));
        blocks.splice(0..0, self.client.campaign().map(|it| super::town::purse(&it)));
        Some(Panel::new("Gear", blocks))
    }

    fn habits(&self) -> Vec<Block> {
        let (seats, mut blocks) = (self.client.seats(), Vec::new());
        // Only the answers that have been settled are listed, since each question itself offers Always and Never.
        for topic in self
            .client
            .habit_topics()
            .into_iter()
            .filter(|it| seats.habits.get(&it.id).is_some_and(|it| *it != Habit::Ask))
        {
            let mut changed = seats.clone();
            let was = changed.habits.remove(&topic.id).unwrap_or_default();
            let button = self.deed(
                "Ask again",
                format!("Ask about {} again", topic.name),
                Command::Dm(DmCommand::Seats(changed)),
            );
            blocks.push(Block::entry(
                &*topic.name,
                format!("{was:?}"),
                "This goes for everyone at the table.",
                [button],
            ));
        }
        blocks
    }

    pub(super) fn more(&self) -> Panel {
        let (client, status) = (self.client, self.client.status());
        let mut blocks = vec![Block::heading(status.title)];
        blocks.extend(
            status
                .quest
                .into_iter()
                .chain(client.open_jobs())
                .map(|it| Block::text(format!("⚑ {it}"), Ink::Brass)),
        );
        blocks.push(Block::entry(
            "House rules",
            client.rule_names().len().to_string(),
            client.rule_names().join("\n"),
            [],
        ));
        if let Some(player) = self.player() {
            let text = "Moving the whole party, ending its turn, resting and travelling wait until every player agrees. With this on, you agree without being asked.";
            let switch = self
                .button(if player.goes_along { "On" } else { "Off" }, Intent::GoAlong(!player.goes_along))
                .lit(player.goes_along);
            blocks.push(Block::entry("Go along with the party", "", text, [switch]));
        }
        let kept = self.player().into_iter().flat_map(|it| it.notes.iter().take(it.notes_read));
        blocks.extend(kept.map(|it| Block::text(format!("From the DM: {it}"), Ink::Cream)));
        blocks.extend(self.habits());
        let mut buttons = Vec::new();
        if let Some(hero) = self.hero() {
            let (label, seat) = match client.is_left_to_the_computer(hero) {
                true => (format!("Take {} back", self.name_of(hero)), Seat::Person),
                false => (format!("Let the computer play {}", self.name_of(hero)), Seat::Computer),
            };
            buttons.push(self.button(label, Intent::HandOver(hero, seat)));
        }
        // A DM's own steps are among those that would be undone, so with a DM only the window can undo.
        if !client.seats().has_dm() {
            buttons
                .push(self.deed("Undo", "Undo the last step", Deed::Undo).refused(
                    (!self.host.can_go(UndoDirection::Back)).then_some("There is nothing to undo."),
                ));
        }
        buttons.extend(self.player().map(|_| self.button("Leave this seat", Intent::Leave)));
        blocks.push(Block::buttons(buttons));
        Panel::new("More", blocks)
    }

    /// The notes and pictures that the DM has sent this player.
    pub(super) fn notes(&self) -> Option<Panel> {
        let player = self.player()?;
        let pictures = self
            .room
            .handouts
            .get(&player.hero)
            .into_iter()
            .flatten()
            .map(|it| Block::Picture { address: self.common.pictures.address(it.clone()) });
        let mut blocks: Vec<Block> = player
            .notes
            .iter()
            .skip(player.notes_read)
            .map(|it| Block::text(it, Ink::Cream))
            .chain(pictures)
            .collect();
        (!blocks.is_empty()).then_some(())?;
        blocks.push(Block::buttons([self.button("Put away", Intent::PutNotesAway).lit(true)]));
        Some(Panel::new("From the DM, for you alone", blocks))
    }
}
