//! The odds of an attack on each part of an enemy's body.

use serde::{Deserialize, Serialize};

use super::{ClickPlan, Client, Pointing, Selection, Tool, wounds};
use crate::ai::clicks;
use crate::content::words::capitalised;
use crate::content::{Part, Spot};
use crate::engine::combat::attack;
use crate::engine::commands::Refusal;
use crate::engine::query::budget;
use crate::engine::state::Id;

/// The target and the weapon of an aimed strike. Until they are picked, they are the nearest and the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct AimChoice {
    pub target: Option<Id>,
    pub weapon: Option<usize>,
}

/// An attack on one part of the body.
#[derive(Clone, Debug, Serialize)]
pub struct SpotView {
    pub spot: Spot,
    pub name: &'static str,
    pub text: String,
    pub plan: Result<ClickPlan, Refusal>,
}

#[derive(Clone, Debug, Serialize)]
pub struct AimedStrikeView {
    pub target: Id,
    /// The enemies that could be the target, the nearest first, each with its name.
    pub enemies: Vec<(Id, String)>,
    pub weapon: usize,
    pub weapons: Vec<(usize, String)>,
    /// The parts of its body that the target has lost.
    pub missing: Vec<Part>,
    pub spots: Vec<SpotView>,
}

impl Client<'_> {
    /// The chosen creature's aimed strikes, unless it knows of no enemy.
    pub fn aimed_strike(self, selection: &Selection, choice: AimChoice) -> Option<AimedStrikeView> {
        let who = self.chosen_creature(selection)?;
        let mut enemies: Vec<_> =
            who.enemies().filter(|it| it.is_known_to(who.side()) && !it.is_down()).collect();
        enemies.sort_by_key(|&it| who.distance_to(it));
        let target = *enemies.iter().find(|it| Some(it.id) == choice.target).or(enemies.first())?;
        let plan = |weapon: usize, spot: Spot| {
            let at = Pointing { square: target.space.at, creature: Some(target.id), thing: None };
            clicks::plan_click(
                who,
                &Tool::Weapon(weapon),
                &[&selection.declared[..], &[spot.tag()]].concat(),
                at,
                false,
            )
        };
        let weapons =
            (0..who.sheet.attacks.len()).filter(|&it| budget::attack_payment(who, Some(it)).is_ok());
        let weapon =
            choice.weapon.or_else(|| weapons.clone().find(|&it| plan(it, Spot::Torso).is_ok())).unwrap_or(0);
        let declarations = attack::declarations(who);
        let spot_view = |spot: Spot| {
            let declaration = declarations.iter().find(|it| it.id == spot.tag())?;
            Some(SpotView {
                spot,
                name: declaration.name,
                text: declaration.text.clone(),
                plan: plan(weapon, spot),
            })
        };
        Some(AimedStrikeView {
            target: target.id,
            enemies: enemies.iter().map(|it| (it.id, it.name().to_string())).collect(),
            weapon,
            weapons: weapons.map(|it| (it, capitalised(&who.sheet.attacks[it].name))).collect(),
            missing: wounds::missing_parts(target),
            spots: Spot::ALL.into_iter().filter_map(spot_view).collect(),
        })
    }
}
