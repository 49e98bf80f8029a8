//! The panels that ask why and go back in time.
