//! Evaluates the `Is` predicates that content uses to test a creature.

use super::{corpses, grapples, languages, light};
use crate::content::{Alignment, Armour, Effect, Is, Light, Look, Tag};
use crate::engine::state::conditions::{DEAFENED, SURPRISED};
use crate::engine::state::{Creature, Id, TurnBudget};
use crate::grid::{Cell, Feet, Square};

impl Creature<'_> {
    /// Whether a predicate is true of the creature, as seen by `user`. If `user` is `None`, the creature is
    /// its own user.
    pub fn meets(self, is: &Is, user: Option<Creature>) -> bool {
        self.meets_from(is, user.unwrap_or(self), None)
    }

    /// Whether a predicate is true of the creature, for an effect of a condition that `source` gave.
    pub fn meets_from(self, is: &Is, user: Creature, source: Option<Id>) -> bool {
        let is_first_round = || self.game_state.fight().filter(|fight| fight.round == 1);
        match is {
            Is::Kind(kind) => self.sheet.kind == *kind,
            Is::Ancestry(id) => self.sheet.ancestry.as_ref() == Some(id),
            Is::Tagged(tag) => self.is_tagged(tag.clone()),
            Is::Has(id) => self.has(id),
            Is::HasFromUser(id) => self
                .active_conditions()
                .iter()
                .any(|it| it.source == Some(user.id) && self.game_state.content().implies(&it.id, id)),
            Is::AtMost(size) => self.sheet.size <= *size,
            Is::ImmuneTo(kind) => self.is(&Effect::Immune(*kind)),
            Is::Evil => self.sheet.effective_alignment() == Alignment::Evil,
            Is::Good => self.sheet.effective_alignment() == Alignment::Good,
            Is::ScoreAtMost(ability, most) => self.score(*ability) <= (*most).into(),
            Is::ChallengeAtMost(most) => self.sheet.challenge() <= *most,
            Is::HitPointsAtMost(most) => self.hp() <= (*most).into(),
            Is::InWater => self.is_in_water(),
            Is::NearCorpse(range, minutes) => !corpses::near(self, *range, *minutes).is_empty(),
            Is::Swims => self.status.swim_speed > Feet::ZERO,
            Is::OnSnow => {
                let tile = light::tile_at(self.game_state, self.space.at);
                matches!(tile.map_or(self.game_state.level().look, |it| it.look), Look::Snow | Look::Ice)
            }
            Is::BesideWall => {
                let map = self.game_state.map();
                let is_wall = |at: Square, next: Square| {
                    (!map.is_open(next) && (map.index(next).is_some() || !self.game_state.is_open_air()))
                        || map.is_barred(at, next)
                        || map.cell(next).floor > self.space.z
                };
                self.space
                    .footprint()
                    .squares()
                    .any(|at| at.sides().into_iter().any(|next| is_wall(at, next)))
            }
            Is::Myself => self.id == user.id,
            Is::ImmuneToCondition(id) => self.is(&Effect::ImmuneTo(id.clone())),
            Is::InFight => self.game_state.fight().is_some(),
            Is::Armoured => self.sheet.armour != Armour::Unarmoured,
            Is::InMetal => {
                let is_hide =
                    self.sheet.worn.iter().any(|it| it.as_ref() == "hide") || self.is_tagged(Tag::of("hide"));
                (self.sheet.armour >= Armour::Medium && !is_hide) || self.is_tagged(Tag::of("metal"))
            }
            Is::Down => self.hp() == 0,
            Is::Airborne => self.is_airborne(),
            Is::InShadow => light::light_on(self.game_state, self.space) < Light::Bright,
            Is::InSunlight => light::is_sunlit(self.game_state, self.space),
            Is::InRunningWater => {
                let flows = |at| {
                    self.game_state.map().cell(at).terrain.is_water()
                        && light::tile_at(self.game_state, at).is_some_and(|tile| tile.running_water)
                };
                self.drop() == Feet::ZERO && self.space.footprint().squares().any(flows)
            }
            Is::Outdoors => {
                self.game_state.map().cell(self.space.at).ceiling >= Cell::SKY
                    || light::tile_at(self.game_state, self.space.at).is_some_and(|tile| tile.sunlit)
            }
            Is::HasHeads(count) => self.heads() >= Some(*count),
            Is::UnderstandsUser => languages::understands(self, user),
            Is::Unhurried => self.budget().moved * 2 <= self.speed(),
            Is::YetToAct => is_first_round().is_some_and(|fight| !fight.acted.contains(&self.id)),
            Is::CaughtOut => {
                self.has(&SURPRISED) || (is_first_round().is_some() && self.budget().was_surprised)
            }
            Is::Hearing => !self.has(&DEAFENED),
            Is::Holding => grapples::victims(self).next().is_some(),
            Is::Holds(count) => grapples::victims(self).count() >= usize::from(*count),
            Is::Fresh => {
                let TurnBudget { moved, turn, .. } = self.budget();
                moved.0 == 0 && turn.actions_taken == 0 && turn.attacks_made == 0 && !turn.bonus_taken
            }
            Is::Ally => self.side() == user.side(),
            Is::Source => source == Some(self.id),
            Is::InClearLine => self.game_state.has_line(user.space, self.space),
            Is::SeesUser => self.sees(user),
            Is::SeenByUser => user.sees(self),
            Is::SensesUser => self.senses(user.space) || self.sees_truly(user.space),
            Is::User(inner) => user.meets_from(inner, self, source),
            Is::Not(inner) => !self.meets_from(inner, user, source),
            Is::Any(all) => all.iter().any(|it| self.meets_from(it, user, source)),
            Is::All(all) => all.iter().all(|it| self.meets_from(it, user, source)),
        }
    }
}
