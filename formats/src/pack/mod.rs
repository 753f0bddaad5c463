//! Level packs: their source list, and the archive that it exports to.
