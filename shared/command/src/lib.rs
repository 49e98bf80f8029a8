//! The ARES chain of command: beliefs, messages and each rank's decisions.
