//! Writing a level so that it diffs well: a line for each row and each entry, with defaults left out.

use std::path::Path;

use serde::Serialize;

use super::ron_text::to_lines;
use super::{FileError, Level, Pack, Source, to_ron, write_source};

impl Level {
    /// Returns the text of the level's file.
    pub fn to_text(&self) -> Result<String, ron::Error> {
        #[derive(Serialize)]
        struct Own {
            content: Pack,
        }
        let mut level = self.clone();
        level.picture.iter_mut().for_each(|it| it.found = None);
        let own = Own { content: std::mem::take(&mut level.content) };
        let text = to_ron("Level", &level)?;
        if own.content == Pack::default() {
            return Ok(text);
        }
        // The level's own definitions are nested one deeper than its lists, and get a line each too.
        Ok(format!(
            "{}{}\n",
            text.trim_end().trim_end_matches(')'),
            to_lines(&own, 3)?.trim_start_matches("(\n")
        ))
    }

    /// Writes the level's file to `path`.
    pub fn write(&self, path: &Path) -> Result<(), FileError> {
        write_source(path, &self.to_text().map_err(|error| FileError::new(path, error))?)
    }
}

impl Source {
    /// Whether the source is a level with comments, which overwriting it would lose.
    pub fn has_comments(&self) -> bool {
        // Comment markers can also be in the level's strings, and those survive a rewrite.
        let marks = |text: &str| text.matches("//").count() + text.matches("/*").count();
        let written = self.parse::<Level>().ok().and_then(|it| it.to_text().ok());
        marks(&self.text) > written.as_deref().map_or(0, marks)
    }
}
