//! Recording, rewinding and replaying runs.
