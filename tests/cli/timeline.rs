//! The timeline and the story in the window.
