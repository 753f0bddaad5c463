mod elevation;
mod merging;
mod packs;
mod sharing;
