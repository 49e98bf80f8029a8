//! The true world of an ARES battle: the turn, combat and dumps.
