//! Keys in a form that sorts, and packs small once sorted.

use smallvec::SmallVec;

use crate::queries::layers::varint;

/// The bytes of one key. The default is the least.
pub(super) trait Record: Ord + Clone + Default + 'static {
    /// Whether it may own memory.
    const MAY_SPILL: bool;

    fn from_key(key: &[u8]) -> Self;

    /// Calls `read` with the key, which zeros may follow.
    fn with_key<T>(&self, read: impl FnOnce(&[u8]) -> T) -> T;

    fn heap_bytes(&self) -> usize;

    /// Appends what sets it apart from `last`, which is no greater.
    fn write_after(&self, last: &Self, bytes: &mut Vec<u8>);

    /// Becomes the record after itself, unless `bytes` hold none.
    fn read_next(&mut self, bytes: &mut &[u8]) -> Option<()>;
}

/// A key of up to eight bytes, as a little-endian number. It is stored as the gap from the last.
impl Record for u64 {
    const MAY_SPILL: bool = false;

    #[inline(always)]
    fn from_key(key: &[u8]) -> Self {
        let mut bytes = [0; 8];
        bytes[..key.len()].copy_from_slice(key);
        Self::from_le_bytes(bytes)
    }

    #[inline(always)]
    fn with_key<T>(&self, read: impl FnOnce(&[u8]) -> T) -> T {
        read(&self.to_le_bytes())
    }

    #[inline(always)]
    fn heap_bytes(&self) -> usize {
        0
    }

    #[inline(always)]
    fn write_after(&self, last: &Self, bytes: &mut Vec<u8>) {
        varint::write(self - last, bytes);
    }

    #[inline(always)]
    fn read_next(&mut self, bytes: &mut &[u8]) -> Option<()> {
        *self = self.checked_add(varint::read(bytes)?)?;
        Some(())
    }
}

/// Any other key. It is stored as the length that it shares with the last, and the rest.
pub(super) type Bytes = SmallVec<[u8; 16]>;

impl Record for Bytes {
    const MAY_SPILL: bool = true;

    #[inline]
    fn from_key(key: &[u8]) -> Self {
        Self::from_slice(key)
    }

    #[inline]
    fn with_key<T>(&self, read: impl FnOnce(&[u8]) -> T) -> T {
        read(self)
    }

    #[inline]
    fn heap_bytes(&self) -> usize {
        if self.spilled() { self.capacity() } else { 0 }
    }

    #[inline]
    fn write_after(&self, last: &Self, bytes: &mut Vec<u8>) {
        let shared = self.iter().zip(last).take_while(|(ours, theirs)| ours == theirs).count();
        varint::write(shared as u64, bytes);
        varint::write((self.len() - shared) as u64, bytes);
        bytes.extend_from_slice(&self[shared..]);
    }

    #[inline]
    fn read_next(&mut self, bytes: &mut &[u8]) -> Option<()> {
        let (shared, own) = (varint::read(bytes)?, varint::read(bytes)?);
        self.truncate(shared as usize);
        self.extend_from_slice(bytes.split_off(..own as usize)?);
        Some(())
    }
}
