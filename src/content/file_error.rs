//! Errors in a file, each with its line and the part of that line at fault.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, Report};

use super::source::Source;

/// The most bytes in a line that is shown as an excerpt. A whole save is one line.
const LONGEST_SHOWN: usize = 400;

/// An error in a file, with its location.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    pub file: PathBuf,
    pub line: Option<usize>,
    pub cause: String,
    /// The text of the line, and the byte range in it that is at fault.
    pub excerpt: Option<Box<(String, Range<usize>)>>,
}

impl FileError {
    /// Creates an error about a file as a whole.
    pub fn new(file: &Path, cause: impl fmt::Display) -> FileError {
        FileError { file: file.into(), line: None, cause: cause.to_string(), excerpt: None }
    }

    /// Creates an error about a byte range of a file. Only the range's first line is shown.
    pub fn at_span(source: &Source, span: Range<usize>, cause: String) -> FileError {
        let before = source.text.get(..span.start).unwrap_or_default();
        let start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let text = source.text[start..].lines().next().unwrap_or_default();
        let columns = before.len() - start..span.end.saturating_sub(start).min(text.len());
        FileError {
            line: Some(before.matches('\n').count() + 1),
            excerpt: (text.len() <= LONGEST_SHOWN && !columns.is_empty())
                .then(|| Box::new((text.into(), columns))),
            ..FileError::new(&source.path, cause)
        }
    }

    /// Creates an error about a whole line of a file, counting from 1.
    pub fn on_line(source: &Source, line: usize, cause: String) -> FileError {
        let start: usize = source.text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let text = source.text[start..].lines().next().unwrap_or_default();
        let indent = text.len() - text.trim_start().len();
        FileError {
            line: Some(line),
            ..FileError::at_span(source, start + indent..start + text.len(), cause)
        }
    }

    /// Formats the error for a terminal: `file:line: cause`, then that line with the fault underlined.
    pub fn with_excerpt(&self) -> String {
        let Some((line, (text, columns))) = self.line.zip(self.excerpt.as_deref()) else {
            return self.to_string();
        };
        // Control characters from an untrusted file must not reach the terminal.
        let printable = |it: char| if it.is_control() { " ".repeat(it.len_utf8()) } else { it.to_string() };
        let (before, text): (_, String) =
            ("\n".repeat(line.saturating_sub(1)), text.chars().map(printable).collect());
        let label = LabeledSpan::underline(before.len() + columns.start..before.len() + columns.end);
        let report =
            Report::new(MietteDiagnostic::new("").with_label(label)).with_source_code(before + &text);

        let mut drawn = String::new();
        let handler = GraphicalReportHandler::new_themed(GraphicalTheme::none()).with_context_lines(0);
        match handler.render_report(&mut drawn, report.as_ref()) {
            Ok(()) => drawn
                .lines()
                .filter(|it| it.contains(" | ") || it.contains(" : "))
                .fold(self.to_string(), |all, it| all + "\n" + it),
            Err(fmt::Error) => self.to_string(),
        }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file.display(), self.cause),
            None => write!(f, "{}: {}", self.file.display(), self.cause),
        }
    }
}
