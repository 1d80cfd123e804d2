//! Numbers in LEB128: seven bits to a byte, lowest first, with the top bit set on all but the last.
//!
//! The gaps between the sorted numbers of a large layer mostly take one byte.

/// The most bytes that a number takes.
pub(super) const LONGEST: usize = 10;

#[inline(always)]
pub(super) fn write(mut number: u64, bytes: &mut Vec<u8>) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

/// Takes a number from the front of `bytes`, unless they hold none.
#[inline(always)]
pub(super) fn read(bytes: &mut &[u8]) -> Option<u64> {
    let mut number = 0;
    for place in 0..LONGEST {
        let &byte = bytes.split_off_first()?;
        number |= u64::from(byte & 0x7f) << (7 * place);
        if byte < 0x80 {
            return Some(number);
        }
    }
    None
}
