//! Runs ARES battles, in a window or from the command line.
