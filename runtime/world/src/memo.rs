use nohash_hasher::IntMap;

/// Results by the hash of their inputs. It keeps what the last build used, so its size follows the level's.
pub(crate) struct Memo<T> {
    /// Each result, and whether the build under way has used it.
    ///
    /// A drag looks up every piece on every frame, which a tree is too slow for. Nothing reads the entries in order.
    entries: IntMap<u64, (T, bool)>,
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self { entries: IntMap::default() }
    }
}

impl<T: Clone> Memo<T> {
    pub fn get_or_make(&mut self, key: u64, make: impl FnOnce() -> T) -> T {
        let (result, used) = self.entries.entry(key).or_insert_with(|| (make(), true));
        *used = true;
        result.clone()
    }

    /// Ends a build, and drops the results that it didn't ask for.
    pub fn sweep(&mut self) {
        self.entries.retain(|_, (_, used)| std::mem::take(used));
    }
}

/// Hashes figures by their bits. It is for keys made on every frame, where `key_of` would be too slow.
pub(crate) fn key_of_bits<const COUNT: usize>(words: [u64; COUNT]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(words.map(u64::to_le_bytes).as_flattened())
}
