//! Glassmind.
