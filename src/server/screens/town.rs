//! A campaign between its dungeons: the town, the market and the road.

use super::{Screen, sheet};
use crate::client::{CampaignView, PersonView, SiteKind};
use crate::content::{Rest, SiteId};
use crate::engine::commands::{CampaignCommand, Command};
use crate::engine::state::Id;
use crate::server::choices::Dialog;
use crate::server::intent::Intent;
use crate::server::protocol::{Block, Button, Ink, Panel};

pub fn purse(campaign: &CampaignView) -> Block {
    Block::text(format!("The party has {} and {} rations.", campaign.gold, campaign.rations), Ink::Brass)
}

impl Screen<'_> {
    fn in_town(&self, label: &str, command: CampaignCommand) -> Button {
        self.command(label, Command::Campaign(command))
    }

    fn person(&self, person: PersonView) -> Vec<Block> {
        let jobs = person.jobs.into_iter().map(|job| {
            let button = job.next.map(|(label, command)| self.in_town(label, command));
            Block::entry(format!("⚑ {}", job.name), job.reward, format!("{}\n{}", job.text, job.task), button)
        });
        [Block::entry(person.name, person.about, person.says, [])].into_iter().chain(jobs).collect()
    }

    fn healers(&self, hero: Id) -> Vec<Block> {
        let Some(patient) = self.client.patients().into_iter().flatten().find(|it| it.id == hero) else {
            return Vec::new();
        };
        let offers: Vec<Button> = patient
            .spells
            .into_iter()
            .chain(patient.recruits)
            .map(|(label, it)| self.in_town(&label, it))
            .collect();
        if offers.is_empty() {
            Vec::new()
        } else {
            vec![
                Block::heading("The healers"),
                Block::text(patient.state, Ink::Faded),
                Block::buttons(offers),
            ]
        }
    }

    /// The ways on from where the party is: in, down, or along a road.
    fn ways(&self, campaign: &CampaignView) -> Vec<Block> {
        if let Some(run) = self.client.descent() {
            let waiting = self.client.next_to_level_up().map(|_| "There are levels to gain first.");
            let down = self.client.descend().map(|it| {
                self.command(&format!("Down to floor {}", run.floors_won + 1), it).refused(waiting).lit(true)
            });
            return vec![Block::text(format!("Score {}", run.score), Ink::Brass), Block::buttons(down)];
        }
        let rests = [("Short rest", Rest::Short), ("Rest a day", Rest::Long)]
            .map(|(label, kind)| self.button(label, Intent::PlanRest(self.client.suggested_rest(kind))));
        let first = match campaign.here.kind {
            SiteKind::Town => self.opening("Market", Dialog::Market),
            kind => self.in_town("Go in", CampaignCommand::Enter).lit(kind == SiteKind::Dungeon),
        };
        let mut blocks = vec![
            purse(campaign),
            Block::buttons([first].into_iter().chain(rests)),
            Block::heading("Set out for"),
        ];
        for site in campaign.sites.iter().filter(|it| it.id != campaign.here.id) {
            let next = self
                .client
                .way_to(&site.id)
                .into_iter()
                .nth(1)
                .map(|it| self.opening("Go", Dialog::Road(it)));
            blocks.push(Block::entry(
                &site.name,
                if site.kind == SiteKind::WonDungeon { "Won" } else { "" },
                &site.about,
                next,
            ));
        }
        blocks.extend(
            (campaign.here.kind == SiteKind::Town)
                .then(|| Block::buttons([self.button("Hear of a random dungeon", Intent::Rumour)])),
        );
        blocks
    }

    pub(super) fn town(&self) -> Option<Panel> {
        let (campaign, hero) = (self.client.campaign().filter(|_| self.client.is_in_camp())?, self.hero()?);
        let mut blocks =
            vec![Block::heading(&campaign.here.name), Block::text(&campaign.here.about, Ink::Cream)];
        blocks.extend(self.growth(hero));
        blocks.extend(self.ways(&campaign));
        blocks.extend(self.healers(hero));
        if !self.client.status().is_in_town {
            blocks.splice(2..2, [Block::heading("On the way")].into_iter().chain(self.news(8)));
        }
        let people: Vec<Block> = self.client.people().into_iter().flat_map(|it| self.person(it)).collect();
        blocks.extend((!people.is_empty()).then(|| Block::heading("People")).into_iter().chain(people));
        Some(Panel::new(if self.client.status().is_in_town { "Town" } else { "Camp" }, blocks))
    }

    pub(super) fn market(&self) -> Option<Panel> {
        let hero = self.hero()?;
        let market = self.client.market(hero).filter(|_| self.client.is_in_camp())?;
        let food = market.food.map(|(label, it)| self.in_town(&format!("Food: {label}"), it));
        let mut blocks = vec![
            purse(&self.client.campaign()?),
            Block::text("To sell something, open it under Gear.", Ink::Faded),
            Block::buttons(food),
        ];
        for shelf in market.shelves.into_iter().filter(|it| !it.items.is_empty()) {
            blocks.push(Block::heading(shelf.name));
            for (id, card) in shelf.items {
                let (advice, carried) = self.client.buying_advice(hero, &id)?;
                let text = advice.into_iter().chain([sheet::item_text(&card)]).collect::<Vec<_>>().join("\n");
                blocks.push(Block::entry(
                    card.name,
                    format!("{} · {carried}", card.facts.first()?),
                    text,
                    [self.in_town("Buy", CampaignCommand::Buy(hero, id))],
                ));
            }
        }
        blocks.push(Block::buttons([self.closing("Close")]));
        Some(Panel::new(format!("The market: {}", self.client.campaign()?.gold), blocks))
    }

    pub(super) fn road(&self, to: &SiteId) -> Option<Panel> {
        let (road, hero) = (self.client.road(to).filter(|_| self.client.is_in_camp())?, self.hero()?);
        let food = format!(
            "It takes {} rations if all goes well, and the party has {}.",
            road.rations_needed, road.rations
        );
        let mut blocks = vec![
            Block::text(&road.country, Ink::Cream),
            Block::text(food, if road.rations_needed > road.rations { Ink::Bad } else { Ink::Cream }),
        ];
        for traveller in &road.travellers {
            blocks.push(Block::text(format!("{}: {:?}", traveller.name, traveller.role), Ink::Faded));
            for option in traveller.options.iter().filter(|_| traveller.id == hero) {
                let taking = self
                    .in_town("Take", CampaignCommand::Role(hero, option.role))
                    .lit(option.role == traveller.role);
                blocks.push(Block::entry(
                    format!("{:?}", option.role),
                    format!("{:+}", option.bonus),
                    &option.text,
                    [taking],
                ));
            }
        }
        let going =
            self.in_town(&format!("Set out for {}", road.destination), CampaignCommand::Travel(to.clone()));
        blocks.push(Block::buttons([self.closing("Cancel"), going.lit(true)]));
        Some(Panel::new(format!("The road to {}", road.destination), blocks))
    }
}
