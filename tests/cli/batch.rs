//! `batch` and `summary`.
