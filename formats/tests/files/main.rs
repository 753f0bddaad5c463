mod merging;
mod packs;
mod sharing;
