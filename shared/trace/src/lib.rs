//! The past of an ARES battle: rewinding it, and asking why.
