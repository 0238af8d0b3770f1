//! Generates seeded random rulesets and commands of every kind, sensible or not.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::random_rules;
use crate::content::{Ability, CheckOrSave, DoorKind, HeroDef, Rest, Role, ShoveKind, Side, TileIndex};
use crate::engine::character::gear;
use crate::engine::combat::{actions, attack, objects};
use crate::engine::commands::{
    Amendment, Answer, CampaignCommand, Care, Command, DmCommand, Interaction, ItemAction, RestPlan, Target,
};
use crate::engine::dm::commands;
use crate::engine::dungeon::items;
use crate::engine::game::Game;
use crate::engine::query::powers;
use crate::engine::questions::{AnswerKind, Question, SquareChoice};
use crate::engine::ruleset::Ruleset;
use crate::engine::state::{
    BasicAction, Creature, Door, DoorState, Readied, Roller, Seats, WorldExt, campaign,
};
use crate::grid::{Feet, Square};
use crate::{ai, rules};

/// A seeded source of random commands, rulesets and choices.
pub struct RandomCommands {
    rng: ChaCha8Rng,
    /// A fixed ruleset to use in place of random ones.
    rules: Option<Ruleset>,
}

impl RandomCommands {
    pub fn new(seed: u64) -> RandomCommands {
        RandomCommands { rng: ChaCha8Rng::seed_from_u64(seed), rules: None }
    }

    /// Fixes the ruleset, if one is given.
    pub fn under(self, rules: Option<Ruleset>) -> RandomCommands {
        RandomCommands { rules, ..self }
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.rng.random_range(0..limit)
    }

    pub fn pick<T: Clone>(&mut self, options: impl IntoIterator<Item = T>) -> Option<T> {
        options.into_iter().collect::<Vec<_>>().choose(&mut self.rng).cloned()
    }

    /// Returns the fixed ruleset or else a random legal one, from a few rules up to all that go together.
    pub fn rules(&mut self) -> Ruleset {
        let (mut ruleset, sixths) = (Ruleset::default(), 1 + self.below(6));
        rules::catalogue()
            .iter()
            .filter(|_| self.below(6) < sixths)
            .for_each(|rule| _ = rules::toggle(&mut ruleset, rule, true));
        for place in 0..self.below(6).saturating_sub(2) {
            rules::toggle(&mut ruleset, random_rules::any_rule(self, place), true);
        }
        self.rules.clone().unwrap_or(ruleset)
    }

    pub fn near(&mut self, square: Square, steps: i32) -> Square {
        self.pick(square.around(steps)).unwrap_or(square)
    }

    /// Returns the next few commands: mostly what the computer would do, so that the game makes progress.
    pub fn commands(&mut self, game: &Game) -> Vec<Command> {
        match game.question() {
            Some(question) => vec![Command::Answer(self.answer(question))],
            None if game.seats().has_dm() && self.below(3) == 0 => {
                self.dm_command(game).into_iter().collect()
            }
            None if self.below(3) > 0 => ai::suggestion(game.world()),
            None => self.command(game).into_iter().collect(),
        }
    }

    /// Returns a random answer to a question, which is sometimes an invalid one.
    fn answer(&mut self, question: &Question) -> Answer {
        match &question.answers {
            AnswerKind::Option(options, _) => Answer::Option(self.below(options.len() + 1)),
            AnswerKind::Square(SquareChoice { squares, suggested, .. }) => {
                let beside = self.near(*suggested, 2);
                Answer::Square(self.pick(squares.iter().copied().chain([beside])).unwrap_or(beside))
            }
            AnswerKind::Faces(_) if self.below(3) == 0 => Answer::Roll,
            AnswerKind::Faces(_) if self.below(8) == 0 => Answer::Edge(self.below(2) == 0),
            AnswerKind::Faces(_) if self.below(8) == 0 => {
                Answer::MoreDice(crate::content::Dice::new(1, 4), self.below(2) == 0)
            }
            AnswerKind::Faces(dice) => {
                Answer::Faces(dice.each().map(|sides| self.below(sides as usize + 1) as u32).collect())
            }
        }
    }

    fn dm_command(&mut self, game: &Game) -> Option<Command> {
        let world = game.world();
        let (anyone, near) = (self.pick(world.creatures())?, self.pick(world.present())?);
        let who = if self.below(2) == 0 { anyone.id } else { near.id };
        let (at, tile, small) = (self.near(near.space.at, 3), TileIndex(self.below(5)), self.below(5));
        let door = self.pick(world.with_component::<Door>().map(|it| it.0)).unwrap_or(who);
        let real_dice = [Roller::Heroes, Roller::Monsters, Roller::Dungeon]
            .into_iter()
            .filter(|_| self.below(3) == 0)
            .collect();
        Some(Command::Dm(match self.below(38) {
            28.. => self.improvisation(game, near)?,
            24 | 25 => DmCommand::Give(who, self.pick(world.content().items.keys().cloned())?),
            0 | 1 => DmCommand::Place(who, at),
            2 | 3 => DmCommand::Add {
                base: self.pick(world.content().creatures.keys().cloned())?,
                at,
                hidden: small < 2,
            },
            4 => self.pick([DmCommand::Remove(who), DmCommand::Rename(who, "Goblin 2".into())])?,
            5 => self.pick([DmCommand::Hide(who), DmCommand::Reveal(who)])?,
            6 | 7 => DmCommand::HitPoints(who, 20 * small as u16),
            8 => DmCommand::Condition(who, self.pick(world.content().conditions.keys().cloned())?, small > 0),
            9 => self.pick([
                DmCommand::Exhaustion(who, 2 * small as u8),
                DmCommand::Height(who, Feet(5 * small as i32)),
            ])?,
            10 => self.pick([
                DmCommand::Initiative(who, 5 * small as i16),
                DmCommand::GiveTurn(who),
                DmCommand::RollAhead,
            ])?,
            11 => DmCommand::Door(
                door,
                self.pick([DoorKind::Locked, DoorKind::Secret])?,
                self.pick([DoorState::Shut, DoorState::Open])?,
            ),
            12 => self.pick([
                DmCommand::Lay(tile),
                DmCommand::TakeBack(tile),
                DmCommand::Event(5 * small as u8),
            ])?,
            13 => self.pick([DmCommand::StartFight, DmCommand::EndFight, DmCommand::PlayOn])?,
            14 => DmCommand::Call {
                who: vec![who],
                trial: CheckOrSave::Save(Ability::Dex),
                dc: Some(10),
                secret: small < 2,
            },
            16 | 17 => {
                DmCommand::Invoke(who, self.pick(commands::rule_actions(near).into_iter().map(|it| it.id))?)
            }
            15 => DmCommand::Seats(Seats { real_dice, ..game.seats().clone() }),
            _ => DmCommand::Overrule(self.command(game)?.into()),
        }))
    }

    /// Returns an amendment to a recent journal entry, which may be an entry that cannot be amended.
    pub fn amendment(&mut self, game: &Game) -> Option<Command> {
        let (entry, figure) = (game.journal().len().checked_sub(1 + self.below(12))?, self.below(25) as u16);
        Some(Command::Amend {
            entry,
            to: self.pick([Amendment::Success(figure < 12), Amendment::Figure(figure)])?,
        })
    }

    /// Returns a random command for gear, a rest, the town or travel.
    fn downtime_command(&mut self, who: Creature, other: Creature) -> Option<Command> {
        let (by, world) = (who.id, who.world);
        let item = self.pick(
            who.gear()
                .map(|it| it.0)
                .chain(items::within_reach(who).into_iter().map(|it| it.0))
                .chain([other.id]),
        )?;
        let region = campaign::region(world).map(|it| &it.campaign);
        Some(match self.below(if region.is_some() { 14 } else { 5 }) {
            0..=3 => {
                let offers = gear::card(who, item).offers.into_iter().map(|it| ItemAction::Special(it.id));
                Command::Item {
                    by,
                    item,
                    deed: self.pick(offers.chain([
                        ItemAction::Give(other.id),
                        ItemAction::Drop,
                        ItemAction::Take,
                        ItemAction::Stow,
                        ItemAction::Ready,
                    ]))?,
                }
            }
            4 => Command::RestBy(RestPlan {
                kind: self.pick([Rest::Short, Rest::Long])?,
                hit_dice: [(other.id, self.below(20) as u8)].into(),
                care: vec![Care { healer: by, patient: other.id, helper: self.pick([None, Some(item)])? }],
            }),
            5 => Command::Retreat,
            6 => Command::Campaign(CampaignCommand::Role(other.id, self.pick(Role::ALL)?)),
            7 => Command::Campaign(CampaignCommand::Buy(by, self.pick(region?.town.stock.clone())?)),
            8 => Command::Campaign(
                self.pick([CampaignCommand::Sell { by, item }, CampaignCommand::Rations(9)])?,
            ),
            9 => Command::Campaign(CampaignCommand::Heal(by, self.pick(region?.town.healing.clone())?.0)),
            10 => Command::Campaign(CampaignCommand::Replace(
                by,
                HeroDef::clone(self.pick(world.content().heroes.values())?).into(),
            )),
            11 => Command::Campaign(CampaignCommand::Enter),
            _ => Command::Campaign(CampaignCommand::Travel(
                self.pick(region?.routes.iter().flat_map(|it| [&it.from, &it.to]))?.clone(),
            )),
        })
    }

    fn command(&mut self, game: &Game) -> Option<Command> {
        let world = game.world();
        let (anyone, other) = (self.pick(world.side(Side::Party))?, self.pick(world.present())?);
        let who = world.fight().filter(|_| self.below(5) > 0).map_or(anyone, |it| world.creature(it.current));
        let (by, target, step) = (who.id, other.id, self.near(who.space.at, 1));
        let path = vec![step, self.near(step, 1)];
        let aim = self.pick([
            Target::Myself,
            Target::Creatures(vec![target]),
            Target::Square(other.space.at),
            Target::Ring(other.space.at),
        ])?;
        if self.below(if campaign::is_in_camp(world) { 2 } else { 6 }) == 0 {
            return self.downtime_command(who, other);
        }
        Some(match self.below(20) {
            0 | 1 => Command::walk(by, path),
            2 => Command::Move { by, path, height: Some(who.space.z + Feet(5 * self.below(5) as i32 - 10)) },
            3 | 4 => Command::Jump { by, to: self.near(who.space.at, 3) },
            5 => Command::Climb { by, to: step },
            6 | 16 => {
                let declared = attack::declarations(who)
                    .into_iter()
                    .map(|it| it.id)
                    .filter(|_| self.below(3) == 0)
                    .collect();
                Command::Attack { by, target, with: self.below(3), declared }
            }
            17 => {
                let basic = Readied::Basic(self.pick(BasicAction::ALL)?);
                let power = self.pick(powers::known(who).map(|it| Readied::Power(it.def.id.clone())));
                let with = self.pick(power.into_iter().chain([
                    Readied::Attack(0),
                    Readied::Attack(9),
                    Readied::Move,
                    basic,
                ]))?;
                let at = self.pick(objects::wall_squares(world).chain([other.space.at, step]))?;
                self.pick([
                    Command::AttackObject { by, at, with: 0 },
                    Command::Escape { by },
                    Command::LetGo { by },
                    Command::Hide { by },
                    Command::Ready { by, with },
                ])?
            }
            7 => Command::Shove {
                by,
                target,
                way: self.pick([ShoveKind::Away, ShoveKind::Prone, ShoveKind::Grapple])?,
            },
            8..=10 => {
                let power = self.pick(powers::known(who).map(|it| it.def.id.clone()))?;
                Command::Use { by, power, target: aim, slot: self.pick([None, None, Some(2), Some(200)])? }
            }
            11 | 18 | 19 => Command::taking(by, &self.pick(actions::offers(who))?),
            12 => {
                let thing = self.pick(world.with_component::<Door>().map(|it| it.0).chain([target]))?;
                Command::Handle {
                    by,
                    thing,
                    how: self.pick([Interaction::Open, Interaction::Close, Interaction::Smash])?,
                }
            }
            13 => self.pick([Command::Help { by, target }, Command::Stabilise { by, target }])?,
            14 => self.pick([Command::Dash { by }, Command::Dodge { by }, Command::DropProne { by }])?,
            _ => self.pick([Command::Search { by }, Command::Rest(Rest::Short), Command::EndTurn])?,
        })
    }
}
