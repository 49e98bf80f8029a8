//! Batches of ARES battles, and their statistics.
