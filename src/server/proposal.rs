//! Deeds that wait for others. A seat commands only its own hero, so whatever moves the party or spends its time needs every player who is there.

use std::collections::BTreeSet;

use super::choices::TurnKey;
use super::intent::Deed;
use crate::client::Client;
use crate::engine::commands::{CampaignCommand as InTown, Command, DmCommand, Refusal, RestPlan, Verdict};
use crate::engine::plans::BoardMark;
use crate::engine::questions::Respondent;
use crate::engine::state::Id;
use crate::host::{Host, UndoDirection};

pub struct Proposal {
    /// The hero whose player has proposed it.
    pub by: Id,
    pub words: String,
    pub deed: Deed,
    /// The heroes whose players have agreed, or `None` if the deed is the proposer's own affair.
    pub agreed: Option<BTreeSet<Id>>,
    pub needs_the_dm: bool,
    /// The turn in which it was proposed, and with which it lapses.
    pub turn: TurnKey,
}

impl Proposal {
    /// What the deed would look like on the board.
    pub fn marks(&self) -> &[BoardMark] {
        if let Deed::Plan(plan) = &self.deed { &plan.preview.marks } else { &[] }
    }

    pub fn rest(&self) -> Option<&RestPlan> {
        if let Some(Command::RestBy(plan)) = self.deed.command() { Some(plan) } else { None }
    }
}

/// Whether a command is for a hero's player alone to give.
fn is_own_command(client: Client, hero: Id, command: &Command) -> bool {
    let is_own = |who: Id| client.master_of(who) == Some(hero);
    match *command {
        Command::Answer(_) => {
            client.question().is_some_and(|it| matches!(it.seat, Respondent::Player(who) if is_own(who)))
        }
        Command::Dm(DmCommand::Call { ref who, .. }) => who.iter().copied().all(is_own),
        Command::EndTurn => client.whose_turn().is_some_and(is_own),
        Command::Campaign(
            InTown::Buy(who, _)
            | InTown::Sell { by: who, .. }
            | InTown::Heal(who, _)
            | InTown::Replace(who, _),
        ) => is_own(who),
        Command::Campaign(InTown::Rise(who, _) | InTown::Prepare(who, _) | InTown::Role(who, _)) => {
            is_own(who)
        }
        Command::Campaign(InTown::Rations(_) | InTown::TakeJob(_) | InTown::FinishJob(_)) => true,
        _ => command.actor().is_some_and(is_own),
    }
}

impl Deed {
    /// Whether the deed is for a hero's player alone to decide.
    pub fn is_up_to(&self, hero: Id, client: Client) -> bool {
        let Deed::Plan(plan) = self else { return false };
        plan.march.iter().all(|it| it.lone_hero().and_then(|who| client.master_of(who)) == Some(hero))
            && plan.commands.iter().all(|it| is_own_command(client, hero, it))
    }

    /// Whether the deed moves a creature or has it act, which a DM may want to approve.
    pub fn is_a_move(&self) -> bool {
        matches!(self, Deed::Plan(plan) if plan.march.is_some() || plan.commands.iter().any(|it| it.actor().is_some()))
    }

    pub fn carry_out(self, host: &mut Host) -> Verdict {
        match (self.command().cloned(), self) {
            (Some(answer @ Command::Answer(_)), _) => host.submit_now(&answer, None),
            _ if !host.awaits_command() => Err(Refusal::UnderWay),
            // A move is queued, so that it is made a square at a time.
            (None | Some(Command::Move { .. }), Deed::Plan(plan)) => {
                host.queue(*plan, None);
                Ok(())
            }
            (Some(command), _) => host.submit_now(&command, None),
            (None, Deed::Undo) => {
                host.go(UndoDirection::Back, &mut None);
                Ok(())
            }
        }
    }
}
