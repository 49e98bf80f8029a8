//! What is wrong with a game file, where, and how to mend it.

use std::{collections::BTreeMap, fmt, sync::Arc};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::{
    NodePath,
    document::{Source, Span},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// Doubtful, but the battle can be fought.
    Warning,
    Error,
}

/// A place in a file. Both numbers count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// One mistake or doubt.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Problem {
    pub severity: Severity,
    pub message: String,
    /// A way to mend it.
    pub help: String,
    /// The element at fault.
    pub path: NodePath,
    /// Where it stood in the file as read; none for what has been set since.
    pub position: Option<Position>,
    span: Option<Span>,
}

impl Problem {
    pub(crate) fn error(message: impl Into<String>, help: impl Into<String>) -> Problem {
        let (message, help) = (message.into(), help.into());
        Problem {
            severity: Severity::Error,
            message,
            help,
            path: NodePath::default(),
            position: None,
            span: None,
        }
    }

    pub(crate) fn spanning(self, span: Option<Span>) -> Problem {
        Problem { span, ..self }
    }
}

/// Every problem of one file, in the file's order. It prints as a report with source lines, in which
/// many that are alike are only counted.
#[derive(Clone, Debug, Default)]
pub struct Problems {
    list: Vec<Problem>,
    source: Option<Arc<Source>>,
}

impl Problems {
    pub(crate) fn new(mut list: Vec<Problem>, source: Option<&Arc<Source>>) -> Problems {
        for problem in &mut list {
            problem.position =
                source.zip(problem.span).map(|(source, span)| source.position(span.range().start));
        }
        list.sort_by(|a, b| (&a.path, a.position).cmp(&(&b.path, b.position)));
        Problems { list, source: source.cloned() }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Problem> {
        self.list.iter()
    }

    pub(crate) fn only(&self, is_kept: impl Fn(&Problem) -> bool) -> Problems {
        Problems {
            list: self.list.iter().filter(|problem| is_kept(problem)).cloned().collect(),
            source: self.source.clone(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.list.iter().filter(|problem| problem.severity == severity).count()
    }

    fn render(&self, problem: &Problem) -> String {
        let severity = if problem.severity == Severity::Error { "error" } else { "warning" };
        let heading = match (&self.source, problem.position) {
            (Some(source), Some(Position { line, column })) => {
                format!("{}:{line}:{column}: {severity}", source.name)
            }
            (Some(source), None) => format!("{}: {severity}", source.name),
            (None, _) => severity.to_owned(),
        };
        let snippet =
            self.source.as_ref().zip(problem.span.zip(problem.position)).map(|(source, (span, position))| {
                let (line, marked) = source.excerpt(span);
                Snippet::source(line)
                    .line_start(position.line)
                    .annotation(AnnotationKind::Primary.span(marked))
            });
        let title = Level::ERROR.with_name(heading).primary_title(&problem.message);
        Renderer::plain()
            .term_width(200)
            .render(&[title.elements(snippet).element(Level::HELP.message(&problem.help))])
    }
}

/// A report shows this many problems that are alike, and counts the rest.
const MOST_ALIKE: usize = 20;
/// It shows this many errors in all, and as many warnings.
const MOST_SHOWN: usize = 200;

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut alike: BTreeMap<String, usize> = BTreeMap::new();
        let (mut paragraphs, mut shown, mut left_out) = (Vec::new(), [0; 2], [0; 2]);
        for problem in &self.list {
            let (earlier, severity) =
                (alike.entry(pattern(&problem.message)).or_default(), problem.severity as usize);
            if *earlier < MOST_ALIKE && shown[severity] < MOST_SHOWN {
                *earlier += 1;
                shown[severity] += 1;
                paragraphs.push(self.render(problem));
            } else {
                left_out[severity] += 1;
            }
        }
        for (severity, noun) in [(Severity::Error, "error"), (Severity::Warning, "warning")] {
            match left_out[severity as usize] {
                0 => {}
                1 => paragraphs.push(format!("1 more {noun} is not shown.")),
                count => paragraphs.push(format!("{count} more {noun}s are not shown.")),
            }
        }
        f.write_str(&paragraphs.join("\n\n"))
    }
}

/// A message without its numbers and what it quotes. Problems with the same pattern are alike.
fn pattern(message: &str) -> String {
    message
        .split(['`', '"'])
        .step_by(2)
        .flat_map(str::chars)
        .filter(|letter| !letter.is_ascii_digit())
        .collect()
}

impl std::error::Error for Problems {}

/// Advice for a name that is none of the `known` ones.
pub(crate) fn suggestion(wrong: &str, known: &[&str]) -> Option<String> {
    /// More names than this are not worth reading through.
    const LISTED: usize = 30;
    /// Below this likeness the nearest name is no misspelling.
    const ALIKE: f64 = 0.7;
    let wrong = brief(wrong).to_lowercase();
    let rated = known.iter().map(|name| (strsim::jaro_winkler(&wrong, &brief(name).to_lowercase()), name));
    let (likeness, nearest) = rated.min_by(|a, b| b.0.total_cmp(&a.0))?;
    Some(match (likeness >= ALIKE, known.len()) {
        (true, 2..=LISTED) => format!("did you mean `{nearest}`? The choices are: {}", known.join(", ")),
        (true, _) => format!("did you mean `{nearest}`?"),
        (false, 1) => format!("the only choice is `{nearest}`"),
        (false, 2..=LISTED) => format!("the nearest is `{nearest}`; the choices are: {}", known.join(", ")),
        (false, _) => format!("the nearest of the {} choices is `{nearest}`", known.len()),
    })
}

/// The start of a user's text, short enough to quote.
pub(crate) fn brief(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
