//! The rule language, in which house rules, traits, conditions and items say "when, if, then".
//!
//! This folder holds the language's words, and checks and describes what is written in them.
//! `engine::clauses` plays it. To add a word, add it to its list here and give it a meaning there: the
//! checks, the Lab's menus and the manual's reference page all follow from the list.

mod amount;
mod amount_text;
pub mod check;
mod clause;
mod condition_worth;
mod effect;
pub mod english;
mod fact;
pub mod reference;
mod requirement;
mod rule_check;
mod rule_file;
mod trigger;

pub use amount::{Amount, Expression, Operator, Owner, Quantity};
pub use clause::{Clause, ClauseOffer, OfferTarget, Price, Who};
pub use effect::{ContestRoll, RuleEffect};
pub use fact::Fact;
pub use requirement::Requirement;
pub use rule_file::{CounterDef, CounterHolder, RuleFile, RuleTopic, SettingDef, SettingValue};
pub use trigger::RuleTrigger;

/// Defines a list of the language's words. Each word has its phrase in English, in which `{0}` is its first
/// argument and `{it}` the creature that it is about, and then its [`Fact`]s.
macro_rules! words {
    ($(#[$meta:meta])* pub enum $name:ident {
        $($(#[$doc:meta])* $word:ident $(($($part:ty),+))? = $phrase:literal $([$($fact:ident),+])?,)*
    }) => {
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        $(#[$meta])*
        pub enum $name {$(
            #[schemars(title = $phrase, extend("facts" = [$($(super::Fact::$fact),+)?]))]
            $(#[$doc])*
            $word $(($($part),+))?,
        )*}
    };
}
use words;
