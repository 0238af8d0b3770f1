//! The shape of the code, as `docs/architecture.md` gives it.

use std::collections::BTreeSet;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{ExprMethodCall, ItemMod, ItemUse, UseTree};

use crate::{listed, rushlight};

/// Each module with its children, in the order in which they may import. Children joined by `+` may import each
/// other, and those joined by `|` may not.
const LAYERS: [(&str, &str); 3] = [
    ("", "grid content engine rules generate ai lab import soak client host server app cli"),
    (
        "engine",
        "state commands ruleset events snapshot questions dice plans hooks query character \
         combat+movement+magic+dungeon+clauses rest campaign dm text view game save",
    ),
    ("app", "ui board state panels play|dm|table|campaign|lab|editor|menus shell"),
];

/// A source file without its tests.
#[derive(Default)]
struct File {
    name: String,
    text: String,
    module: Vec<String>,
    /// Each import and each path in the code, from the root of this crate or of another.
    paths: BTreeSet<String>,
    methods: BTreeSet<String>,
}

impl File {
    fn add(&mut self, segments: &[String]) {
        let ups = segments.iter().take_while(|it| *it == "super").count();
        let base = if ups > 0 { &self.module[..self.module.len() - ups] } else { &[] };
        self.paths.insert([base, &segments[ups..]].concat().join("::"));
    }

    fn add_imports(&mut self, before: &[String], tree: &UseTree) {
        let with = |name: String| [before, &[name]].concat();
        match tree {
            UseTree::Path(it) => self.add_imports(&with(it.ident.to_string()), &it.tree),
            UseTree::Group(it) => it.items.iter().for_each(|it| self.add_imports(before, it)),
            UseTree::Name(it) => self.add(&with(it.ident.to_string())),
            UseTree::Rename(it) => self.add(&with(it.ident.to_string())),
            UseTree::Glob(_) => self.add(&with("*".into())),
        }
    }
}

impl Visit<'_> for File {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_imports(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.add(&path.segments.iter().map(|it| it.ident.to_string()).collect::<Vec<_>>());
        visit::visit_path(self, path);
    }

    fn visit_expr_method_call(&mut self, call: &ExprMethodCall) {
        self.methods.insert(call.method.to_string());
        visit::visit_expr_method_call(self, call);
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        if item.ident != "tests" {
            visit::visit_item_mod(self, item);
        }
    }
}

fn sources(folder: &str) -> Vec<File> {
    let read = |name: String| {
        if name.ends_with("tests") || name.ends_with("tests.rs") {
            return Vec::new();
        } else if Path::new(&name).is_dir() {
            return sources(&name);
        }
        let Some(module) = name.replacen("src", "crate", 1).strip_suffix(".rs").map(String::from) else {
            return Vec::new();
        };
        let text = std::fs::read_to_string(&name).unwrap();
        let module = module.split(['/', '\\']).filter(|it| *it != "mod").map(String::from).collect();
        let mut file = File { name, module, ..File::default() };
        file.visit_file(&syn::parse_file(&text).unwrap());
        file.text = text.split("mod tests {").next().unwrap().into();
        vec![file]
    };
    listed(folder).into_iter().flat_map(read).collect()
}

/// Fails with every path in a folder that is forbidden to the file that has it.
#[track_caller]
fn forbid(folder: &str, is_forbidden: impl Fn(&File, &str) -> bool) {
    let files = sources(folder);
    assert!(files.iter().any(|it| it.paths.iter().any(|it| it.starts_with("crate::"))));
    let pairs = files.iter().flat_map(|file| file.paths.iter().map(move |path| (file, path)));
    let found: Vec<_> = pairs.filter(|it| is_forbidden(it.0, it.1)).map(|it| (&it.0.name, it.1)).collect();
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_folder_imports_only_from_those_before_it() {
    for (parent, order) in LAYERS {
        let prefix = format!("crate::{parent}::").replace("::::", "::");
        let child = |path: &str| Some(path.strip_prefix(&prefix)?.split("::").next()?.to_string());
        let layer =
            |name: &str| order.split(' ').enumerate().find(|it| it.1.split(['+', '|']).any(|it| it == name));
        forbid(
            Path::new("src").join(parent).to_str().unwrap().trim_end_matches(['/', '\\']),
            |file, path| {
                let own = child(&file.module.join("::")).filter(|it| it != "lib" && it != "main");
                let Some((own, other)) = own.zip(child(path)).filter(|(own, other)| own != other) else {
                    return false;
                };
                let (place, group) = layer(&own).unwrap_or_else(|| panic!("{own} has no place in {order}"));
                layer(&other).is_none_or(|it| it.0 > place || (it.0 == place && group.contains('|')))
            },
        );
    }
}

#[test]
fn only_a_prelude_is_imported_whole() {
    forbid("src", |_, path| path.ends_with('*') && !path.ends_with("prelude::*"));
}

#[test]
fn the_window_and_the_server_read_a_game_only_through_its_client() {
    let rules = "hooks query character combat movement magic dungeon rest campaign dm game::dispatch";
    let world = "state::WorldExt state::Creature state::GameState state::campaign events::JournalEntry";
    for folder in ["src/app", "src/server"] {
        forbid(folder, |_, path| {
            let is_under = |name: &str| format!("{path}::").starts_with(&format!("crate::engine::{name}::"));
            path.starts_with("crate::ai") || rules.split(' ').chain(world.split(' ')).any(is_under)
        });
        for File { name, methods, .. } in sources(folder) {
            assert!(!methods.contains("world") && !methods.contains("journal"), "{name}");
        }
    }
}

#[test]
fn the_widgets_know_no_game() {
    forbid("src/app/ui", |_, path| {
        path.starts_with("crate::")
            && !["crate::app::ui", "crate::content::embedded"].iter().any(|it| path.starts_with(it))
    });
}

#[test]
fn no_house_rule_is_named_by_the_engine_the_computer_or_the_client() {
    let rules = rushlight(["rules", "--json"]).json();
    for File { name, text, .. } in
        ["src/engine", "src/ai", "src/client", "src/host"].into_iter().flat_map(sources)
    {
        for id in rules.as_array().unwrap().iter().map(|rule| rule["id"].to_string()) {
            assert!(!text.contains(&id), "{name} names {id}");
        }
    }
}

#[test]
fn a_read_only_rule_system_declares_what_it_reads() {
    let takes_world = |it: &str| it.contains("InMut<") && it.contains("&World");
    for File { name, text, .. } in sources("src/rules") {
        let mut signatures = text.split("fn ").filter_map(|it| it.split(" {\n").next());
        assert!(!signatures.any(takes_world), "{name}");
    }
}

#[test]
fn a_house_rule_spells_out_every_name_that_it_puts_in_a_save() {
    let has = |attributes: &[syn::Attribute], word: &str| {
        attributes
            .iter()
            .any(|it| it.meta.require_list().is_ok_and(|it| it.tokens.to_string().contains(word)))
    };
    let mut count = 0;
    for File { name, text, .. } in sources("src/rules") {
        let items = syn::parse_file(&std::fs::read_to_string(&name).unwrap()).unwrap().items;
        let is_saved = |attributes: &[syn::Attribute], id: &syn::Ident| {
            has(attributes, "Serialize")
                && (has(attributes, "Component") || text.contains(&format!("(Vec<{id}>);")))
        };
        for item in items {
            let named: Vec<Vec<syn::Attribute>> = match item {
                syn::Item::Struct(it) if is_saved(&it.attrs, &it.ident) => {
                    it.fields.into_iter().filter(|it| it.ident.is_some()).map(|it| it.attrs).collect()
                }
                syn::Item::Enum(it) if is_saved(&it.attrs, &it.ident) => {
                    it.variants.into_iter().map(|it| it.attrs).collect()
                }
                _ => continue,
            };
            count += named.len();
            assert!(named.iter().all(|it| has(it, "rename")), "{name}");
        }
    }
    assert!(count > 10);
}
