//! A hash of anything that serialises, the same in every process and on every platform.

use serde::Serialize;
use xxhash_rust::xxh3::Xxh3Default;

/// Data comes a few bytes at a time, and is far quicker to hash in blocks.
const BLOCK: usize = 512;

struct Hasher {
    state: Xxh3Default,
    block: [u8; BLOCK],
    filled: usize,
}

impl Hasher {
    fn flush(&mut self) {
        self.state.update(&self.block[..std::mem::take(&mut self.filled)]);
    }
}

impl postcard::ser_flavors::Flavor for Hasher {
    type Output = u64;

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        if let Some(room) = self.block.get_mut(self.filled..self.filled + bytes.len()) {
            room.copy_from_slice(bytes);
            self.filled += bytes.len();
        } else {
            self.flush();
            self.state.update(bytes);
        }
        Ok(())
    }

    fn finalize(mut self) -> postcard::Result<u64> {
        self.flush();
        Ok(self.state.digest())
    }
}

/// The hash of a value's data.
pub fn of(value: &(impl Serialize + ?Sized)) -> u64 {
    let hasher = Hasher { state: Xxh3Default::new(), block: [0; BLOCK], filled: 0 };
    postcard::serialize_with_flavor(value, hasher).expect("state has only sequences of known length")
}

/// How many bytes the hash reads.
pub fn size_of_data(value: &(impl Serialize + ?Sized)) -> usize {
    postcard::serialize_with_flavor(value, postcard::ser_flavors::Size::default()).unwrap_or(0)
}
