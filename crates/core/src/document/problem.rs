//! What is wrong with a file: the place, the cause and a remedy.

use std::{collections::HashSet, fmt};

use unicode_width::UnicodeWidthStr;

use super::{Source, Span, limits};

/// Whether a problem stops a file from loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The file loads, but part of it has no effect or is probably a mistake.
    Warning,
    /// The file does not load.
    Error,
}

/// One problem in one file. `Display` gives the form that `glassmind check` prints.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// Whether the file still loads.
    pub severity: Severity,
    /// The file's path, or a built-in file's name.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// The cause.
    pub message: String,
    /// What to do about it.
    pub remedy: String,
    /// The bytes that it is about.
    pub span: Span,
    /// The offending line, and under it the marks that point into it.
    excerpt: Option<[String; 2]>,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let severity = if self.severity == Severity::Error { "error" } else { "warning" };
        writeln!(f, "{}:{}:{}: {severity}: {}", self.file, self.line, self.column, self.message)?;
        for line in self.excerpt.iter().flatten() {
            writeln!(f, "  | {line}")?;
        }
        write!(f, "  = {}", self.remedy)
    }
}

/// Everything found wrong in one load. `Display` gives each [`Problem`] in turn.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Problems {
    kept: Vec<Problem>,
    /// A subtree is compiled once for each use, but its problems should be told once.
    seen: HashSet<(String, Span, String)>,
    not_kept: usize,
    errors: usize,
}

impl Problems {
    /// The problems, by file and then by place.
    pub fn iter(&self) -> impl Iterator<Item = &Problem> {
        let mut sorted: Vec<_> = self.kept.iter().collect();
        sorted.sort_by_key(|problem| (&problem.file, problem.span.start));
        sorted.into_iter()
    }

    /// Whether there is neither an error nor a warning.
    pub fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }

    /// Whether anything here stops the content from loading.
    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// The first that stops the content from loading.
    pub fn first_error(&self) -> Option<&Problem> {
        self.iter().find(|problem| problem.severity == Severity::Error)
    }

    /// Grows with every error reported, repeats included, so a caller can tell whether a step added one.
    pub fn error_mark(&self) -> usize {
        self.errors
    }

    /// A way to add problems about this source.
    pub fn about<'a>(&'a mut self, source: &'a Source) -> Report<'a> {
        Report { problems: self, source, worst: Severity::Error }
    }

    /// An error about a file as a whole, such as that it cannot be read.
    pub fn about_file(&mut self, file: &str, message: impl Into<String>, remedy: impl Into<String>) {
        self.about(&Source::new(file, String::new())).error(Span::default(), message, remedy);
    }

    /// `Ok` if there is a value and no error. Warnings are dropped.
    pub fn into_result<T>(self, value: Option<T>) -> Result<T, Self> {
        match value {
            Some(value) if !self.has_errors() => Ok(value),
            _ => Err(self),
        }
    }

    /// Takes in `other`'s problems, none of them worse than `worst`.
    pub fn absorb(&mut self, other: Problems, worst: Severity) {
        self.errors += if worst == Severity::Error { other.errors } else { 0 };
        self.not_kept += other.not_kept;
        for mut problem in other.kept {
            problem.severity = problem.severity.min(worst);
            if self.seen.insert((problem.file.clone(), problem.span, problem.message.clone())) {
                self.kept.push(problem);
            }
        }
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, problem) in self.iter().enumerate() {
            write!(f, "{}{problem}", if index == 0 { "" } else { "\n" })?;
        }
        if self.not_kept > 0 {
            write!(f, "\n… and {} more problems", self.not_kept)?;
        }
        Ok(())
    }
}

/// As `Display`, since this is what `expect` shows, and a `main` that returns an error.
impl fmt::Debug for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() { f.write_str("no problems") } else { fmt::Display::fmt(self, f) }
    }
}

impl std::error::Error for Problems {}

/// Adds problems about one source.
#[derive(Debug)]
pub struct Report<'a> {
    problems: &'a mut Problems,
    /// The text that spans point into.
    pub source: &'a Source,
    worst: Severity,
}

impl Report<'_> {
    /// With [`Severity::Warning`], errors are told as warnings: for parts of a file that never run.
    pub fn at_worst(mut self, worst: Severity) -> Self {
        self.worst = worst;
        self
    }

    /// See [`Problems::error_mark`].
    pub fn error_mark(&self) -> usize {
        self.problems.error_mark()
    }

    /// Adds a problem that stops the file from loading.
    pub fn error(&mut self, span: Span, message: impl Into<String>, remedy: impl Into<String>) {
        self.add(self.worst, span, message.into(), remedy.into());
    }

    /// Adds one that does not.
    pub fn warning(&mut self, span: Span, message: impl Into<String>, remedy: impl Into<String>) {
        self.add(Severity::Warning, span, message.into(), remedy.into());
    }

    fn add(&mut self, severity: Severity, span: Span, message: String, remedy: String) {
        let problems = &mut *self.problems;
        let is_first_error = severity == Severity::Error && problems.errors == 0;
        problems.errors += usize::from(severity == Severity::Error);
        if problems.kept.len() >= limits::PROBLEMS && !is_first_error {
            problems.not_kept += 1;
            return;
        }
        if !problems.seen.insert((self.source.file.clone(), span, message.clone())) {
            return;
        }
        let place = self.source.place(span);
        let marks = " ".repeat(place.before.width()) + &"^".repeat(place.marked.width().max(1));
        let line = place.before + &place.marked + &place.after;
        problems.kept.push(Problem {
            severity,
            file: self.source.file.clone(),
            line: place.line,
            column: place.column,
            message,
            remedy,
            span,
            excerpt: (!line.trim().is_empty()).then_some([line, marks]),
        });
    }
}
