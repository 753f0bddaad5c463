//! The pseudo-3D arcade racer, and its traffic.
