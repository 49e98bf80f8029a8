//! The text that a document was read from, for pointing at mistakes.

use std::{ops::Range, sync::OnceLock};

use crate::Position;

/// Bytes of a [`Source`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Span {
        Span { start: range.start as u32, end: range.end as u32 }
    }
}

/// A file may be one line of many megabytes, so places are noted this often within lines too.
const LANDMARK_BYTES: usize = 512;
/// How much of a long line is shown on each side of a mistake.
const CONTEXT_BYTES: usize = 300;

#[derive(Debug)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
    landmarks: OnceLock<Vec<(usize, Position)>>,
}

impl Source {
    pub fn new(name: &str, text: String) -> Source {
        Source { name: name.to_owned(), text, landmarks: OnceLock::new() }
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let landmarks = self.landmarks.get_or_init(|| {
            let mut landmarks = vec![(0, Position { line: 1, column: 1 })];
            for end in (LANDMARK_BYTES..self.text.len()).step_by(LANDMARK_BYTES) {
                let end = self.text.floor_char_boundary(end);
                landmarks.push((end, self.walk(landmarks[landmarks.len() - 1], end)));
            }
            landmarks
        });
        self.walk(landmarks[landmarks.partition_point(|&(at, _)| at <= offset) - 1], offset)
    }

    fn walk(&self, (start, from): (usize, Position), end: usize) -> Position {
        let passed = &self.text[start..end];
        match passed.rsplit_once('\n') {
            Some((lines, rest)) => Position {
                line: from.line + 1 + lines.bytes().filter(|&byte| byte == b'\n').count(),
                column: 1 + rest.chars().count(),
            },
            None => Position { line: from.line, column: from.column + passed.chars().count() },
        }
    }

    /// The line on which a span starts, cut short if it is very long, and the span's part of it.
    pub fn excerpt(&self, span: Span) -> (&str, Range<usize>) {
        let floor = |offset| self.text.floor_char_boundary(offset);
        let start = floor(span.range().start);
        let before = &self.text[floor(start.saturating_sub(CONTEXT_BYTES))..start];
        let after = &self.text[start..floor(start + CONTEXT_BYTES)];
        let before = before.rsplit('\n').next().unwrap_or_default().len();
        let after = after.split('\n').next().unwrap_or_default().len();
        let marked = floor(span.range().end).clamp(start, start + after) - start;
        (&self.text[start - before..start + after], before..before + marked)
    }
}
