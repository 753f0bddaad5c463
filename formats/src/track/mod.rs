//! Readers for track files made elsewhere.
