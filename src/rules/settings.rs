//! Reads and changes a rule's settings a field at a time, for editors, sweeps and handouts. Values stay RON
//! text, since only the rule knows their types.

use crate::content::{Fields, Row, parse_ron, suggest};
use crate::engine::ruleset::{Rule, Ruleset, SettingField, SettingKind};

/// A single setting of a rule, with its current and default values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    pub field: &'static str,
    pub help: &'static str,
    /// The current value, as RON text.
    pub value: String,
    pub usual: String,
    pub kind: SettingKind,
    /// The rows of the value, if the setting is a table.
    pub rows: Option<Vec<Row>>,
}

impl Setting {
    /// Whether the value differs from the rulebook's default.
    pub fn is_changed(&self) -> bool {
        self.value != self.usual
    }
}

/// Returns a RON value without its `Some(...)` or quotes, for display.
pub fn plain(value: &str) -> &str {
    let bare = value.strip_prefix("Some(").and_then(|it| it.strip_suffix(')')).unwrap_or(value);
    bare.trim_matches('"')
}

/// Returns every setting of a rule, with its value in a ruleset.
pub fn settings(ruleset: &Ruleset, rule: &Rule) -> Vec<Setting> {
    let fields = |ruleset: &Ruleset| parse_ron::<Fields>(&ruleset.settings_of(rule)).unwrap_or_default().0;
    let setting = |((field, value), (_, usual)): ((String, String), (String, String))| {
        let &SettingField { name, kind, help } = rule.fields.iter().find(|it| it.name == field)?;
        let rows = (kind == SettingKind::Table).then(|| parse_ron(&value).ok()).flatten();
        Some(Setting { field: name, help, kind, rows, value, usual })
    };
    fields(ruleset).into_iter().zip(fields(&Ruleset::default())).filter_map(setting).collect()
}

/// Returns some settings as a RON struct, as written in a ruleset file.
pub fn as_ron<'s>(settings: impl IntoIterator<Item = &'s Setting>) -> String {
    let fields: Vec<_> = settings.into_iter().map(|it| format!("{}: {}", it.field, it.value)).collect();
    format!("({})", fields.join(", "))
}

/// Changes one setting to what a person has typed. Dice need no quotes.
pub fn set(ruleset: &mut Ruleset, rule: &Rule, field: &str, typed: &str) -> Result<(), String> {
    let (mut all, field) = (settings(ruleset, rule), field.trim().to_lowercase().replace('-', "_"));
    let Some(setting) = all.iter_mut().find(|it| it.field == field) else {
        let known: Vec<_> = rule.fields.iter().map(|it| it.name).collect();
        let hint = match suggest(&field, &known) {
            _ if known.is_empty() => "; it has none".into(),
            none if none.is_empty() => format!("; it has {}", known.join(", ")),
            hint => hint,
        };
        return Err(format!("{} has no setting \"{field}\"{hint}", rule.id));
    };
    setting.value = match setting.kind {
        SettingKind::Dice | SettingKind::Text => format!("{:?}", plain(typed.trim())),
        _ => typed.trim().into(),
    };
    let in_full = rule.full_settings(&as_ron(&all))?;
    ruleset.settings.insert(rule.id.clone(), in_full);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::{as_ron, set, settings};
    use crate::engine::ruleset::{Ruleset, SettingKind};
    use crate::rules::catalogue;
    use crate::rules::combat::knockback;

    #[test]
    fn a_setting_has_the_kind_of_its_rust_type() {
        let kind = |field| knockback::RULE.fields.iter().find(|it| it.name == field).unwrap().kind;
        assert_eq!(kind("impact"), SettingKind::Dice);
        assert_eq!(kind("save_dc"), SettingKind::Number { least: 0, most: 255 });
    }

    #[test]
    fn every_field_of_a_rules_settings_is_declared() {
        for rule in catalogue() {
            let all = settings(&Ruleset::default(), rule);
            assert_eq!((as_ron(&all), all.len()), (Ruleset::default().settings_of(rule), rule.fields.len()));
        }
    }

    #[test]
    fn a_value_that_does_not_fit_changes_nothing() {
        let (mut ruleset, rule) = (Ruleset::default(), &knockback::RULE);
        assert_eq!(set(&mut ruleset, rule, "Impact", " 2D8 "), Ok(()));
        for (field, typed) in
            [("save_dc", "300"), ("impact", "lots"), ("save_dc", "1, bonus: 2"), ("dc", "3")]
        {
            assert!(set(&mut ruleset, rule, field, typed).is_err(), "{field}: {typed}");
        }
        assert_eq!(
            as_ron(settings(&ruleset, rule).iter().filter(|it| it.is_changed())),
            r#"(impact: "2d8")"#
        );
    }
}
