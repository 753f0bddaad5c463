use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

/// A hash of `value`'s content that is the same on every platform and in every run.
pub fn key_of<T: Serialize + ?Sized>(value: &T) -> u64 {
    xxh3_64(&postcard::to_stdvec(value).expect("keyed types are plain data of known length"))
}
