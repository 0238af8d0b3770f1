//! The tags in content that the house rules look for, listed so that a misspelt tag can be reported.

/// The known names for a `Tag` or `Rating` effect of a trait, an item or a condition.
pub const OF_EFFECTS: [&str; 44] = [
    "hide",
    "metal",
    "stone",
    "bloodless",
    "buried",
    "crutch",
    "deaths-door",
    "electrical",
    "fated",
    "heads",
    "healers-kit",
    "horrifying",
    "included",
    "initiative-score",
    "magic-flight",
    "makeshift",
    "parts",
    "stamina",
    "tactical-wit",
    "wanderer",
    "reads-any-scroll",
    "uses-any-item",
    "all-languages",
    "needs-no-food",
    "warning",
    "copies-rituals",
    "favours-aquatic",
    "favours-arctic",
    "favours-coast",
    "favours-desert",
    "favours-forest",
    "favours-grassland",
    "favours-hill",
    "favours-mountain",
    "favours-swamp",
    "favours-underdark", "savant-abjuration", "savant-conjuration", "savant-divination", "savant-enchantment", "savant-evocation", "savant-illusion", "savant-necromancy", "savant-transmutation",
];

/// The known names for the outcome `Rule`.
pub const OF_OUTCOMES: [&str; 10] = [
    "bleed-out",
    "fear",
    "fortune",
    "harm-weapon",
    "horror",
    "injury",
    "inspiration",
    "mark",
    "maximise",
    "misfortune",
];

/// The pools that a power's `fuel` can be paid from.
pub const OF_FUEL: [&str; 1] = ["stamina"];

/// The options that a script can `Choose`, besides the names of powers and creatures.
pub const OF_CHOICES: [&str; 19] = [
    "Allow it",
    "Choose it",
    "Dragoon attack",
    "Exempt it",
    "Forbid it",
    "Glide",
    "Keep the reaction",
    "Let them try",
    "No",
    "No check",
    "Opportunity attack",
    "Roll for it",
    "Spend a fate point",
    "Spend inspiration",
    "Succeed at a cost",
    "Throw",
    "Trade a hit die",
    "With disadvantage",
    "Without",
];
