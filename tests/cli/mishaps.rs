//! A full disk, a closed pipe, Ctrl-C and input past a limit.
