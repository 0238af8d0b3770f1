//! The sentence for each [`Note`].

use crate::content::{Rest, ShoveKind};
use crate::engine::events::Note;
use crate::engine::state::{Seconds, Stance, clock};

/// Returns a note's sentence. `{who}` and `{other}` stand for its creatures, whose names a viewer may not
/// know.
pub fn sentence(note: &Note) -> String {
    match note {
        Note::Rule(message) => super::messages::sentence(message),
        Note::Written(words) => words.clone(),
        Note::Earned { gold } => format!("The party has earned {gold}."),
        Note::FoundFood { free } => format!("A hero who knows the wild finds food for {free}."),
        Note::AteRations { eaten, left } => {
            format!("The party eats {eaten} of its rations, and has {left} left.")
        }
        Note::WentHungry => "{who} has had nothing to eat.".into(),
        Note::LegAhead { days, land } => {
            format!("Ahead: {} of {} country.", clock::days((*days).into()), land.name())
        }
        Note::MetThreat { is_surprised } => {
            if *is_surprised { "The scout has seen them first." } else { "Something bars the way." }.into()
        }
        Note::WentAstray => "The party ends up somewhere else.".into(),
        Note::Arrived => "The party arrives.".into(),
        Note::ArrivedAt { place } => format!("The party comes to {place}."),
        Note::BoughtPoints { name, price } => format!("{{who}} buys {name} for {price}."),
        Note::Sold { item, worth } => format!("{{who}} sells {item} for {worth}."),
        Note::BoughtRations { count, price } => format!("The party buys {count} rations for {price}."),
        Note::PaidForSpell { price, spell } => format!("The party pays {price} for {spell} on {{who}}."),
        Note::Buried => "{who} is buried.".into(),
        Note::JoinedParty => "{who} joins the party.".into(),
        Note::Attuned { item } => format!("{{who}} attunes to: {item}."),
        Note::FoundItem { item, has_room } => {
            format!("{{who}} {}: {item}.", if *has_room { "takes" } else { "has no room for" })
        }
        Note::GainedLevel { level } => format!("{{who}} rises to level {level}."),
        Note::GatheredShots { found, shot } => format!("{{who}} gathers {found} of {shot} shots."),
        Note::ClauseApplied { name } => format!("{{who}}: {name}."),
        Note::ClausesCut { names } => {
            let names: Vec<&str> = names.iter().map(|it| &**it).collect();
            format!("These keep setting each other off, and stop here: {}.", names.join(", "))
        }
        Note::RollChanged { name, total, success } => {
            let result = success.map_or("", |it| if it { ", a success" } else { ", a failure" });
            format!("{name}: {{who}}'s roll is now {total}{result}.")
        }
        Note::InitiativeSet { total } => format!("{{who}}'s initiative is {total}."),
        Note::ShieldBroken => "{who}'s shield is destroyed.".into(),
        Note::RestLength { minutes } => format!("It will take {}.", clock::span(Seconds(minutes * 60))),
        Note::Defended { faces, turned } => {
            format!("{{who}} rolls {faces:?} to defend, which counts as {turned:?} for the attack.")
        }
        Note::Dashed => "{who} dashes.".into(),
        Note::Distracted => "{who} distracts {other}.".into(),
        Note::ShookAwake => "{who} shakes {other} awake.".into(),
        Note::Helped => "{who} helps {other}.".into(),
        Note::Tended => "{who} tends {other}.".into(),
        Note::Shoved { way } => {
            if *way == ShoveKind::Grapple { "{who} grabs at {other}." } else { "{who} shoves {other}." }
                .into()
        }
        Note::SureCritical { why } => format!("The hit on {{who}} is critical: {why}."),
        Note::ChainCut => "One effect has set off another too often, and the rest come to nothing.".into(),
        Note::ImmuneToCondition { id } => format!("{{who}} cannot be {id}."),
        Note::Exhausted { level } => format!("{{who}} is at level {level} of exhaustion."),
        Note::EatenAway { name } => format!("{{who}}'s {name} is eaten away."),
        Note::Corroded { name, corroded } => format!("{{who}}'s {name} corrodes, and is at -{corroded}."),
        Note::RerolledOne => "{who} is lucky, and rolls a 1 again.".into(),

        Note::KnockedOut => "{who} is knocked out.".into(),
        Note::DeathSaves { passed, failed } => {
            format!("{{who}} has passed {passed} and failed {failed} of three death saves.")
        }
        Note::TookUpArms => "{who} takes up arms again.".into(),
        Note::TendedInjury { name } => format!("{{who}} tends {{other}}: {name}."),
        Note::NursedInjury { name } => format!("{{who}} spends an hour on {{other}}: {name}."),
        Note::LostHead { left } => format!("{{who}} loses a head, and has {left} left."),
        Note::GrewHeads { grown, alive } => format!("{{who}} grows {grown} heads, and has {alive}."),

        Note::CannotBeHealed { why } => format!("{{who}} cannot be healed: {why}."),
        Note::NoTemporaryHitPoints => "{who} cannot gain temporary hit points.".into(),
        Note::TemporaryHitPoints { amount } => format!("{{who}} gains {amount} temporary hit points."),
        Note::Drained { amount } => format!("{{who}}'s maximum hit points fall by {amount}."),
        Note::TriedToFree => "{who} tries to free {other}.".into(),
        Note::TriedToEscape => "{who} tries to get free.".into(),
        Note::LostBothEyes => "{who} is blind in both eyes.".into(),

        Note::ObjectDamaged { name, amount, left } => {
            format!("The {name} takes {amount} damage, and {}.", object_state(*left))
        }
        Note::BondDamaged { name, amount, left } => {
            format!("The {name} on {{who}} takes {amount} damage, and {}.", object_state(*left))
        }
        Note::OpportunityAttack => "{who} gets an opportunity attack on {other}.".into(),
        Note::MissedAfterAll => "The attack on {who} misses after all.".into(),
        Note::SavedAfterAll => "{who} makes the save after all.".into(),
        Note::Countered { spell } => format!("{{who}}'s {spell} is countered."),
        Note::Readied { name } => format!("{{who}} holds ready: {name}."),
        Note::ReleasedReadied => "{who} was ready for {other}.".into(),
        Note::PickedUp { weapon } => format!("{{who}} picks up: {}.", weapon.as_ref().replace('-', " ")),
        Note::DidNotRegenerate => "{who}'s wounds do not close.".into(),

        Note::DmSetExhaustion { level } => format!("The DM sets {{who}}'s exhaustion to {level}."),
        Note::DmSetInitiative { total } => format!("The DM sets {{who}}'s initiative to {total}."),
        Note::DmAdded => "The DM adds {who}.".into(),
        Note::DmRemoved => "The DM removes {who}.".into(),
        Note::DmHid => "The DM hides {who}.".into(),
        Note::DmSetHitPoints { hp } => format!("The DM sets {{who}}'s hit points to {hp}."),
        Note::DmOverruled => "The DM overrules the rules.".into(),
        Note::DmSet { what, value } => format!("The DM changes {{who}}. {what}: {value}."),
        Note::ChangedStance { stance: Stance::Ally } => "{who} sides with the party.".into(),
        Note::ChangedStance { stance: Stance::Neutral } => "{who} takes no side.".into(),
        Note::ChangedStance { stance: Stance::Foe } => "{who} turns against the party.".into(),
        Note::Marked { name } => format!("{{who}}: {name}."),
        Note::MarkerEnded { name } => format!("{{who}}: {name} ends."),
        Note::RanInto { what } => format!("{{who}} runs into something unseen: {what}."),
        Note::GoalMet => "The party has done what it came for.".into(),
        Note::DoorBroken { damage } => format!("The door takes {damage} damage and breaks."),
        Note::DoorDamaged { damage } => format!("The door takes {damage} damage."),
        Note::LostEachOther => "The two sides have lost each other.".into(),
        Note::DisarmedTrap => "{who} disarms the trap.".into(),
        Note::FailedToDisarm => "{who} gets nowhere with the trap.".into(),
        Note::FailedToOpen { is_chest } => {
            format!("The {} holds against {{who}}.", if *is_chest { "chest" } else { "door" })
        }
        Note::ShutDoor => "{who} shuts the door.".into(),
        Note::Opened { is_chest } => {
            format!("{{who}} opens the {}.", if *is_chest { "chest" } else { "door" })
        }
        Note::Gave { name } => format!("{{who}} gives {{other}}: {name}."),
        Note::Dropped { name } => format!("{{who}} drops: {name}."),
        Note::Took { item } => format!("{{who}} takes: {item}."),
        Note::Stowed { name, is_stowed } => {
            format!("{{who}} {}: {name}.", if *is_stowed { "packs away" } else { "gets out" })
        }
        Note::ReadInscription { language } => format!("{{who}} reads an inscription in {language}."),
        Note::CannotReadInscription { language } => {
            format!("{{who}} finds an inscription in {language}, which nobody can read.")
        }
        Note::SetOffTrap { trap } => format!("{{who}} sets off a trap: {trap}!"),
        Note::FoundNothing => "{who} finds nothing.".into(),
        Note::CountingRounds => "A hero is dying, so time is counted in rounds.".into(),
        Note::RulesChanged => "The rules have changed.".into(),
        Note::SpentTimeCasting { minutes, spell } => {
            format!("{{who}} spends {} on {spell}.", clock::span(Seconds::minutes(*minutes)))
        }
        Note::StillCasting { spell, left } => {
            format!("{{who}} works on {spell}, which takes {left} more of its actions, one a turn.")
        }
        Note::LeftToTheDm { text } => {
            format!("The board does not change, and a DM rules on the rest. {text}")
        }
        Note::PaidForComponent { gold } => format!("{{who}} pays {gold} for the component."),
        Note::TookForm { form } => format!("{{who}} takes a new form: {form}."),
        Note::CopiedScroll { scroll, is_copied: true } => {
            format!("{{who}} copies the {scroll} into the book.")
        }
        Note::CopiedScroll { scroll, .. } => format!("{{who}} fails to copy the {scroll}, and it is spoilt."),
        Note::RaisedUndead => "{who} raises the body of {other}.".into(),
        Note::Retargeted => "{who} becomes the target instead.".into(),
        Note::TeleportFailed => "{who} fails to teleport.".into(),
        Note::StoredSpell { spell } => format!("{{who}} stores {spell}."),
        Note::Sensed { kind, distance } => format!("{{who}} senses something {distance} away: {kind}."),
        Note::Split => "{who} splits in two.".into(),
        Note::Unlocked => "{who} undoes a lock by magic.".into(),
        Note::Locked => "{who} locks a door by magic.".into(),
        Note::PreparedSpells => "{who} prepares spells.".into(),
        Note::StoppedConcentrating => "{who} stops concentrating.".into(),
        Note::LastsUntilSave { dc, ability } => {
            format!("It lasts until {{who}} makes a DC {dc} {} save.", ability.name())
        }
        Note::Blocked { power } => format!("{power} does nothing to {{who}}."),
        Note::SculptedAround { spell } => format!("{spell} is shaped round {{who}}."),
        Note::UsedPrepaid { power } => format!("{{who}} uses {power}."),
        Note::TookJob { job } => format!("The party takes a job: {job}."),
        Note::UsedPower { power, is_spell, slot, is_legendary, .. } => {
            used_power(power, *is_spell, *slot, *is_legendary)
        }
        Note::ScrollFailed { name } => format!("{name} fades from the scroll, too hard for {{who}} to cast."),
        Note::SpellDelayed { name } => format!("{{who}} has to finish {name} with the next turn's action."),
        Note::RecoveredSlots { levels } => recovered_slots(levels),
        Note::WallWouldEnclose { spell } => format!("{spell} would shut {{who}} in."),
        Note::BrokeFree => "{who} breaks free, and turns on {other}.".into(),
        Note::Vanished => "{who} vanishes.".into(),
        Note::ZoneEnded { spell } => format!("{{who}}'s {spell} ends."),
        Note::BrokeLayer { spell } => format!("{{who}} breaks a layer of the {spell}."),
        Note::ZonePermanent { spell } => format!("{spell} is now permanent."),
        Note::FireSpread => "The fire catches, and burns its way through.".into(),
        Note::CaughtInZone { spell } => format!("{{who}} is caught in the area of {spell}."),
        Note::Fell { height } => format!("{{who}} falls {height}."),
        Note::Pushed { distance } => format!("{{who}} is pushed {distance}."),
        Note::Flung { distance } => format!("{{who}} is flung {distance}."),
        Note::FoundHider => "{who} finds {other}.".into(),
        Note::Mounted => "{who} mounts {other}.".into(),
        Note::Dismounted => "{who} dismounts.".into(),
        Note::FellOffMount => "{who} falls off the mount.".into(),
        Note::Jumped => "{who} jumps.".into(),
        Note::StoppedShort => "{who} is stopped short.".into(),
        Note::RestBegan { kind } => format!(
            "The party settles down for a {} rest.",
            if *kind == Rest::Long { "long" } else { "short" }
        ),
        Note::RestSpoilt => "The rest is spoilt.".into(),
        Note::RestWasted { why } => format!("{{who}} gains nothing from it. {why}"),
    }
}

fn object_state(hit_points: u16) -> String {
    if hit_points == 0 { "is destroyed".into() } else { format!("has {hit_points} left") }
}

fn used_power(name: &str, is_spell: bool, raised_to: Option<u8>, is_legendary: bool) -> String {
    let how = match raised_to {
        Some(slot) => format!(" at level {slot}"),
        None if is_legendary => " as a legendary action".into(),
        None => String::new(),
    };
    format!("{{who}} {} {name}{how}.", if is_spell { "casts" } else { "uses" })
}

fn recovered_slots(levels: &[usize]) -> String {
    let slots: Vec<String> = levels.iter().map(|level| format!("level {level}")).collect();
    let list = if slots.is_empty() { "nothing".into() } else { slots.join(", ") };
    format!("{{who}} recovers spent magic: {list}.")
}
