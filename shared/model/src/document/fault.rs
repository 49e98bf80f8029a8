//! What is said about a text that gives no document.

use std::ops::Range;

use encoding_rs::Encoding;
use quick_xml::{
    Error,
    errors::{IllFormedError::*, SyntaxError::*},
    events::Event,
};

use crate::{Problem, problem::brief};

pub(super) type Fault = Box<Problem>;

pub(super) const HOW_IT_STARTS: &str = "a game file is XML that starts with <ares version=\"1\">";
pub(super) const HOW_TAGS_GO: &str = "write tags as <name attribute=\"value\"/> with straight quotes";
pub(super) const HOW_VALUES_GO: &str =
    "close each value with a quote and each tag with >, and write < as &lt;";

pub(super) fn new(range: Range<usize>, message: impl Into<String>, help: impl Into<String>) -> Fault {
    Box::new(Problem::error(message, help).spanning(Some(range.into())))
}

pub(super) fn broken(at: usize, detail: &str, help: &str) -> Fault {
    new(at..at + 1, format!("the XML is broken: {detail}"), help)
}

pub(super) fn stray_character(text: &str, at: usize, help: &str) -> Fault {
    let at = text.floor_char_boundary(at);
    broken(at, &format!("{:?} cannot stand here", text[at..].chars().next().unwrap_or_default()), help)
}

pub(super) fn bad_reference(at: usize) -> Fault {
    broken(at, "this & starts nothing that XML knows", "write & as &amp;")
}

pub(super) fn cut_off(text: &str) -> Fault {
    let end = text.trim_end().len();
    let help = "it seems to be cut off: close every element that is open, ending with </ares>";
    new(end.saturating_sub(1)..end, "the file ends too soon", help)
}

/// For a text with bytes that are not valid in the `encoding` in which it was read.
pub(super) fn undecodable(text: &str, encoding: &'static Encoding) -> Fault {
    if let Ok(Event::Decl(declaration)) = quick_xml::Reader::from_str(text).read_event()
        && let Some(Ok(name)) = declaration.encoding()
        && Encoding::for_label_no_replacement(name.as_bytes()).is_none()
    {
        let at = text.find(&*name).unwrap_or(0);
        let help =
            "save the file as UTF-8 and say so here, or give the encoding's usual name, such as windows-1252";
        return new(at..at + name.len(), format!("the encoding `{}` is not known", brief(&name)), help);
    }
    let at = text.find('\u{fffd}').unwrap_or(0);
    let help = "save the file as UTF-8, or name its encoding in the first line, \
                such as <?xml version=\"1.0\" encoding=\"windows-1252\"?>";
    new(at..at + 3, format!("this is not {} text", encoding.name()), help)
}

pub(super) fn wrong_root(name: &str, at: usize) -> Fault {
    let range = at..at + 1 + name.len();
    if name == "ares-dump" {
        let help = "the Player opens a dump, from its start screen or as `ares-player FILE`, as do its `run`, `shot`, `why`, `check` and `diff`; \
                    the <ares> element inside it is its game file";
        return new(range, "this is a dump, and not a game file", help);
    }
    new(range, format!("this is not a game file: its root is <{}>", brief(name)), HOW_IT_STARTS)
}

/// The reader's error in the markup that starts `at`.
pub(super) fn of_reader(text: &str, at: usize, error: &Error) -> Fault {
    let rest = &text[text.floor_char_boundary(at)..];
    match error {
        _ if !rest.contains('>') => cut_off(text),
        Error::Syntax(UnclosedComment | UnclosedCData | UnclosedPI) if !rest.contains("</ares>") => {
            cut_off(text)
        }
        Error::Syntax(UnclosedSingleQuotedAttributeValue | UnclosedDoubleQuotedAttributeValue) => {
            broken(at, "a quote in this tag has no partner", HOW_VALUES_GO)
        }
        Error::Syntax(UnclosedComment) => broken(at, "this comment never ends", "write it as <!-- … -->"),
        Error::IllFormed(MismatchedEndTag { expected, found }) => broken(
            at,
            &format!("</{}> comes while <{}> is still open", brief(found), brief(expected)),
            "close each element before the one around it; one with nothing inside ends in />",
        ),
        Error::IllFormed(UnmatchedEndTag(name)) => {
            broken(at, &format!("</{}> closes nothing", brief(name)), "write nothing after </ares>")
        }
        Error::IllFormed(DoubleHyphenInComment) => {
            broken(at, "this comment holds --", "a comment cannot hold --, and ends in -->")
        }
        Error::IllFormed(UnclosedReference) => bad_reference(at),
        _ => broken(at, "this is no tag", HOW_TAGS_GO),
    }
}
