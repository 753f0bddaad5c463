//! The crate as others use it.

mod builtin;
mod custom;
