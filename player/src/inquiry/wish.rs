use ares_model::{Setting, Turn};
use ares_trace::{Link, Pattern};

/// What the user has asked for in a panel, for the window to do.
#[derive(Clone, Debug, PartialEq)]
pub enum Wish {
    Follow(Link),
    GoTo(Turn),
    Break(Vec<Pattern>),
    /// As fast as can be, until a breakpoint.
    Hurry,
    Set(Setting),
    Switch(usize),
}
