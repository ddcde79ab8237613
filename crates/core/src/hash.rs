//! A hash of anything that serialises, the same in every process and on every platform.

use serde::Serialize;
use xxhash_rust::xxh3::Xxh3Default;

struct Hasher(Xxh3Default);

impl postcard::ser_flavors::Flavor for Hasher {
    type Output = u64;

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.0.update(bytes);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<u64> {
        Ok(self.0.digest())
    }
}

/// The hash of a value's data.
pub fn of(value: &(impl Serialize + ?Sized)) -> u64 {
    postcard::serialize_with_flavor(value, Hasher(Xxh3Default::new()))
        .expect("state has only sequences of known length")
}

/// How many bytes the hash reads.
pub fn size_of_data(value: &(impl Serialize + ?Sized)) -> usize {
    postcard::serialize_with_flavor(value, postcard::ser_flavors::Size::default()).unwrap_or(0)
}
