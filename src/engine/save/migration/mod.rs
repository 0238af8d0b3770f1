//! Brings a save of an earlier version up to date, one version at a time.

mod from_1;
mod from_2;
mod from_3;
mod from_4;
mod from_5;
mod from_6;
mod paths;

use serde_json::{Result, Value};

use super::format::{SaveFile, VERSION};

/// Parses the text of a save of the given version, migrating it if it is older.
pub fn read(text: &str, version: u32) -> Result<SaveFile> {
    if version == VERSION {
        return serde_json::from_str(text);
    }
    let mut save: Value = serde_json::from_str(text)?;
    // The step from 2 runs first, as it reads the names of powers that the step from 1 removes. The two
    // change different parts.
    if version <= 2 {
        from_2::migrate(&mut save)?;
    }
    if version == 1 {
        from_1::migrate(text, &mut save)?;
    }
    if version <= 3 {
        from_3::migrate(&mut save);
    }
    if version <= 4 {
        from_4::migrate(&mut save);
    }
    if version <= 5 {
        from_5::migrate(&mut save);
    }
    from_6::migrate(&mut save);
    serde_json::from_value(save)
}
