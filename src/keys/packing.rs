//! Small numbers side by side in one word.

/// Puts `values` into an unsigned integer, `bits` bits each, the first lowest.
///
/// The number of values is not kept, so lists that differ only by zeros at their end share a word.
///
/// ```
/// assert_eq!(statewalk::keys::pack::<u16>([1_u8, 2, 3], 4), 0x321);
/// ```
///
/// # Panics
/// If `bits` is 64 or more, or a value or the whole does not fit. Cutting it short would merge
/// different states.
#[inline]
#[track_caller]
pub fn pack<W: TryFrom<u128>>(values: impl IntoIterator<Item: TryInto<u64>>, bits: u32) -> W {
    assert!(bits < 64, "a packed value has fewer than 64 bits");
    let (mut word, mut used, mut all) = (0_u128, 0_u32, 0_u64);
    for value in values {
        let value = value.try_into().unwrap_or(u64::MAX);
        // Shifts of 128 bits are slow, so only a key of that width makes them.
        word |= if size_of::<W>() <= 8 {
            value.wrapping_shl(used).into()
        } else {
            u128::from(value).wrapping_shl(used)
        };
        (used, all) = (used.saturating_add(bits), all | value);
    }
    assert!(all >> bits == 0, "a value to pack does not fit {bits} bits");
    let word = W::try_from(word).ok().filter(|_| used as usize <= 8 * size_of::<W>());
    word.unwrap_or_else(|| panic!("{used} bits do not fit a `{}`", std::any::type_name::<W>()))
}

/// The values that [`pack`] put into `word`, followed by zeros without end.
///
/// ```
/// assert!(statewalk::keys::unpack(0x321_u16, 4).take(3).eq([1, 2, 3]));
/// ```
///
/// # Panics
/// If `bits` is 64 or more.
#[inline]
pub fn unpack(word: impl Into<u128>, bits: u32) -> impl Iterator<Item = u64> {
    assert!(bits < 64, "a packed value has fewer than 64 bits");
    let mut word = word.into();
    std::iter::repeat_with(move || {
        let value = word as u64 & ((1 << bits) - 1);
        word >>= bits;
        value
    })
}
