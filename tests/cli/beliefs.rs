//! The battle as one unit believes it.
