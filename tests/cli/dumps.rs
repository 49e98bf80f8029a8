//! Going on from a dump, `diff`, and the web page.
