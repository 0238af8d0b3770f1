//! The buttons of the action bar: what the chosen creature is offered, and why not where it cannot.

mod attacks_and_powers;
mod basic;
mod house_rules;
mod usefulness;

pub use basic::Basic;
use serde::Serialize;

use super::{Client, Page, Selection, Tool};
use crate::ai::{March, MarchKind};
use crate::client::ClickPlan;
use crate::content::Tag;
use crate::engine::commands::{Command, RestPlan, Verdict};
use crate::engine::plans::Preview;
use crate::engine::view::View;

/// What pressing an action's button does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum OnPress {
    /// Waits for a click on the board.
    PickTarget(Tool),
    Send(Command),
    /// Has the party form up at a threshold.
    FormUp,
    ShowPage(Page),
    /// Opens the rest screen, with this plan to start from.
    PlanRest(RestPlan),
    /// Opens the dialog for aiming at a part of the body.
    AimStrike,
    /// Switches a declaration on or off.
    Toggle(Tag),
}

/// Where an action comes from, by which a screen gives it a key and an icon.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum ActionKind {
    Basic(Basic),
    /// One of the creature's attacks or powers, or a page of them.
    Own {
        icon: Tag,
        /// The names that a picture of its own may have, the likeliest first.
        pictures: Vec<Tag>,
    },
    /// A house rule's, with the letter that the rule would like as its key.
    Rule {
        key: Option<char>,
    },
}

/// One button of the action bar.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Action {
    pub kind: ActionKind,
    pub name: String,
    pub text: String,
    /// A word in the button's corner, such as how many uses are left.
    pub note: String,
    pub verdict: Verdict,
    pub on_press: OnPress,
    /// Whether the action is allowed and could do some good now, and so has a place on the short bar.
    pub is_useful: bool,
}

impl Action {
    /// Whether the action is the one being aimed, the page that is showing, or a declaration that is on.
    pub fn is_selected(&self, selection: &Selection) -> bool {
        match (&self.on_press, &selection.tool) {
            (OnPress::PickTarget(Tool::Power { id, .. }), Tool::Power { id: taken, .. }) => id == taken,
            (OnPress::PickTarget(tool), taken) => tool == taken,
            (OnPress::ShowPage(page), _) => *page == selection.page,
            (OnPress::Toggle(tag), _) => selection.declared.contains(tag),
            (OnPress::Send(_) | OnPress::PlanRest(_) | OnPress::FormUp | OnPress::AimStrike, _) => false,
        }
    }

    fn new(kind: ActionKind, name: &str, text: &str, verdict: Verdict, on_press: OnPress) -> Action {
        Action {
            kind,
            name: name.into(),
            text: text.into(),
            note: String::new(),
            is_useful: verdict.is_ok(),
            verdict,
            on_press,
        }
    }
}

impl Client<'_> {
    /// The chosen creature's attacks, spells, features and items on the selected page.
    pub fn own_actions(self, selection: &Selection) -> Vec<Action> {
        self.chosen_creature(selection)
            .map(|who| attacks_and_powers::page(who, selection.page))
            .unwrap_or_default()
    }

    /// The actions that every creature has, or on the Ready page those of them that can be readied.
    pub fn basic_actions(self, selection: &Selection, board: &View) -> Vec<Action> {
        match self.chosen_creature(selection) {
            Some(who) if selection.page == Page::Ready => basic::to_ready(who),
            Some(who) => basic::available(who, board),
            None => Vec::new(),
        }
    }

    /// The plan for the party to form up at a threshold.
    pub fn form_up(self, selection: &Selection) -> Option<ClickPlan> {
        let march = Some(March::new(self.chosen(selection)?, None, MarchKind::FormingUp));
        Some(ClickPlan { march, commands: Vec::new(), preview: Preview::default() })
    }

    /// The declarations and actions that the house rules in force offer.
    pub fn rule_actions(self, selection: &Selection) -> Vec<Action> {
        self.chosen_creature(selection).map(house_rules::offered).unwrap_or_default()
    }
}
