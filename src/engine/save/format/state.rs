//! The keys of a save's `state`, and what each holds.

use std::collections::BTreeMap;

use serde::de::Error;
use serde_json::{Result, Value};

use super::saved::Saved;
use crate::engine::snapshot::StateCopy;
use crate::engine::state::{CreatureState, Id, Identity, RuleComponents};

/// The keys of a save's `state`: those written so far, or those still to be read.
struct Keys(BTreeMap<String, Value>);

fn error(cause: String) -> serde_json::Error {
    serde_json::Error::custom(cause)
}

impl Keys {
    fn write<T: Saved>(&mut self, key: &str, value: &T) -> Result<()> {
        self.0.insert(key.into(), serde_json::to_value(value.to_file())?);
        Ok(())
    }

    /// Writes one part of each creature that has it, beside that creature's id.
    fn write_parts<T: Saved>(
        &mut self,
        key: &str,
        creatures: &[CreatureState],
        part: fn(&CreatureState) -> Option<&T>,
    ) -> Result<()> {
        let parts: Vec<_> =
            creatures.iter().filter_map(|it| Some((it.id.to_file(), part(it)?.to_file()))).collect();
        self.0.insert(key.into(), serde_json::to_value(parts)?);
        Ok(())
    }

    fn take<T>(&mut self, key: &str, read: impl FnOnce(Value) -> Result<T>) -> Result<T> {
        let json = self.0.remove(key).ok_or_else(|| error(format!("its state has no \"{key}\"")))?;
        read(json).map_err(|cause| error(format!("in \"{key}\", {cause}")))
    }

    fn read<T: Saved>(&mut self, key: &str) -> Result<T> {
        self.take(key, serde_json::from_value).map(T::from_file)
    }

    /// Reads a part that every creature has, in the order of `ids`.
    fn read_parts<T: Saved>(&mut self, key: &str, ids: &[Id]) -> Result<Vec<T>> {
        let (owners, parts): (Vec<Id>, Vec<T>) = self.read::<Vec<(Id, T)>>(key)?.into_iter().unzip();
        if owners == ids { Ok(parts) } else { Err(error(format!("\"{key}\" does not list every creature"))) }
    }

    /// Reads a part into each creature that has it.
    fn read_into<T: Saved>(
        &mut self,
        key: &str,
        creatures: &mut [CreatureState],
        set: fn(&mut CreatureState, T),
    ) -> Result<()> {
        for (id, part) in self.read::<Vec<(Id, T)>>(key)? {
            let place = creatures.binary_search_by_key(&id, |it| it.id);
            set(
                &mut creatures
                    [place.map_err(|_| error(format!("\"{key}\" lists an id that is no creature's")))?],
                part,
            );
        }
        Ok(())
    }

    fn read_creatures(&mut self, id_count: usize) -> Result<Vec<CreatureState>> {
        let (ids, identities): (Vec<Id>, Vec<Identity>) =
            self.read::<Vec<(Id, Identity)>>("identity")?.into_iter().unzip();
        if !ids.is_sorted_by(|a, b| a < b) || ids.last().is_none_or(|last| last.0 as usize >= id_count) {
            return Err(error("\"identity\" does not list the creatures by their ids".into()));
        }
        let mut creatures = Vec::new();
        let placed = self.read_parts("sheet", &ids)?.into_iter().zip(self.read_parts("body", &ids)?);
        for ((&id, identity), (stat_block, position)) in ids.iter().zip(identities).zip(placed) {
            creatures.push(CreatureState::new(id, identity, stat_block, position));
        }
        creatures.iter_mut().zip(self.read_parts("health", &ids)?).for_each(|(it, part)| it.health = part);
        creatures.iter_mut().zip(self.read_parts("trace", &ids)?).for_each(|(it, part)| it.sighting = part);
        creatures.iter_mut().zip(self.read_parts("budget", &ids)?).for_each(|(it, part)| it.budget = part);
        creatures
            .iter_mut()
            .zip(self.read_parts("conditions", &ids)?)
            .for_each(|(it, part)| it.conditions = part);
        creatures.iter_mut().zip(self.read_parts("spent", &ids)?).for_each(|(it, part)| it.spent = part);
        creatures.iter_mut().zip(self.read_parts("gear", &ids)?).for_each(|(it, part)| it.gear = part);
        self.read_into("summoned", &mut creatures, |it, by| it.summoner = Some(by))?;
        self.read_into("offstage", &mut creatures, |it, how| it.offstage = Some(how))?;
        self.read_into("gone", &mut creatures, |it, ()| it.is_removed = true)?;
        Ok(creatures)
    }
}

/// Returns a game's state in the form that a save holds.
pub fn write(state: &StateCopy) -> Result<BTreeMap<String, Value>> {
    let StateCopy {
        ids: _,
        creatures,
        progress,
        zones,
        fog,
        statistics,
        dice,
        seats,
        dm_notes,
        dm_maps,
        drawings,
        markers,
        campaign,
        counters,
        builds,
        kept_injuries,
        readied,
        ready_states,
        rolled_ahead,
        items,
        item_states,
        on_floor,
        doors,
        traps,
        chests,
        of_rules,
    } = state;
    let mut keys = Keys(BTreeMap::new());
    keys.write_parts("identity", creatures, |it| Some(&it.identity))?;
    keys.write_parts("sheet", creatures, |it| Some(&it.stat_block))?;
    keys.write_parts("body", creatures, |it| Some(&it.position))?;
    keys.write_parts("health", creatures, |it| Some(&it.health))?;
    keys.write_parts("trace", creatures, |it| Some(&it.sighting))?;
    keys.write_parts("budget", creatures, |it| Some(&it.budget))?;
    keys.write_parts("conditions", creatures, |it| Some(&it.conditions))?;
    keys.write_parts("spent", creatures, |it| Some(&it.spent))?;
    keys.write_parts("gear", creatures, |it| Some(&it.gear))?;
    keys.write_parts("summoned", creatures, |it| it.summoner.as_ref())?;
    keys.write_parts("offstage", creatures, |it| it.offstage.as_ref())?;
    keys.write_parts("gone", creatures, |it| it.is_removed.then_some(&()))?;
    keys.write("flow", progress)?;
    keys.write("zones", zones)?;
    keys.write("fog", fog)?;
    keys.write("tally", statistics)?;
    keys.write("luck", dice)?;
    keys.write("seats", seats)?;
    keys.write("notes", dm_notes)?;
    keys.write("maps", dm_maps)?;
    keys.write("drawings", drawings)?;
    keys.write("markers", markers)?;
    keys.write("journey", campaign)?;
    keys.write("counters", counters)?;
    keys.write("build", builds)?;
    keys.write("scars", kept_injuries)?;
    keys.write("readied", readied)?;
    keys.write("waiting", ready_states)?;
    keys.write("rolled-ahead", rolled_ahead)?;
    keys.write("item", items)?;
    keys.write("item-state", item_states)?;
    keys.write("lying", on_floor)?;
    keys.write("door", doors)?;
    keys.write("trap", traps)?;
    keys.write("chest", chests)?;
    for (key, copy) in of_rules {
        keys.0.insert(key.to_string(), copy.to_json()?);
    }
    Ok(keys.0)
}

/// Reads a save's state, which must have every key of the engine and of its rules, and no other.
pub fn read(state: BTreeMap<String, Value>, ids: usize, rules: &RuleComponents) -> Result<StateCopy> {
    let mut keys = Keys(state);
    let state = StateCopy {
        ids,
        creatures: keys.read_creatures(ids)?,
        progress: keys.read("flow")?,
        zones: keys.read("zones")?,
        fog: keys.read("fog")?,
        statistics: keys.read("tally")?,
        dice: keys.read("luck")?,
        seats: keys.read("seats")?,
        dm_notes: keys.read("notes")?,
        dm_maps: keys.read("maps")?,
        drawings: keys.read("drawings")?,
        markers: keys.read("markers")?,
        campaign: keys.read("journey")?,
        counters: keys.read("counters")?,
        builds: keys.read("build")?,
        kept_injuries: keys.read("scars")?,
        readied: keys.read("readied")?,
        ready_states: keys.read("waiting")?,
        rolled_ahead: keys.read("rolled-ahead")?,
        items: keys.read("item")?,
        item_states: keys.read("item-state")?,
        on_floor: keys.read("lying")?,
        doors: keys.read("door")?,
        traps: keys.read("trap")?,
        chests: keys.read("chest")?,
        of_rules: rules
            .0
            .iter()
            .map(|it| Ok((it.key.clone(), keys.take(&it.key, it.from_json)?)))
            .collect::<Result<_>>()?,
    };
    keys.0.keys().next().map_or(Ok(state), |key| Err(error(format!("its state has an unknown \"{key}\""))))
}
