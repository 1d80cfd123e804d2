//! Keys, which stand for states in a search's tables.

use std::array;

/// Gives each state `S` a [`Key`]. States with equal keys are one state to a search, so they must
/// behave alike: both are goals or neither, and their steps lead to equal keys at equal costs.
///
/// A closure is one, and so is a pair of a closure and its inverse:
///
/// ```
/// use statewalk::StateKey;
///
/// let either_way = |&(a, b): &(u8, u8)| [a.min(b), a.max(b)];
/// assert_eq!(either_way.key(&(5, 2)), [2, 5]);
/// assert_eq!((either_way, |&[a, b]: &[u8; 2]| (a, b)).state_of(&[2, 5]), Some((2, 5)));
/// ```
pub trait StateKey<S> {
    /// The type of the keys.
    type Key: Key;

    /// The key of `state`.
    fn key(&self, state: &S) -> Self::Key;

    /// The inverse, if there is one: any state that has this key. It must be `Some` for the key of
    /// every reachable state, or for none.
    fn state_of(&self, key: &Self::Key) -> Option<S> {
        let _ = key;
        None
    }
}

impl<S, K: Key, F: Fn(&S) -> K> StateKey<S> for F {
    type Key = K;

    #[inline(always)]
    fn key(&self, state: &S) -> K {
        self(state)
    }
}

impl<S, K: Key, F: Fn(&S) -> K, I: Fn(&K) -> S> StateKey<S> for (F, I) {
    type Key = K;

    #[inline(always)]
    fn key(&self, state: &S) -> K {
        (self.0)(state)
    }

    #[inline(always)]
    fn state_of(&self, key: &K) -> Option<S> {
        Some((self.1)(key))
    }
}

/// A value that can stand for a state: an unsigned integer, a `bool`, a `String`, or an array,
/// tuple, `Vec` or boxed slice of keys. A search stores its bytes and nothing else.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a key",
    note = "a key is an unsigned integer, a `String`, or an array, tuple or `Vec` of keys",
    note = "`statewalk::keys::pack` puts small numbers into one word"
)]
pub trait Key: Encode {}

impl<K: Encode> Key for K {}

/// How a key becomes bytes. No encoding is the beginning of another of the same type, so encodings
/// can be joined and compared without their lengths.
#[expect(unnameable_types, reason = "it seals `Key`")]
pub trait Encode: Sized {
    /// The length of every encoding, if they are all the same.
    const SIZE: Option<usize>;

    /// Appends the encoding.
    fn encode(&self, bytes: &mut Vec<u8>);

    /// Takes one encoding from the front of `bytes`.
    ///
    /// # Panics
    /// If it is cut short.
    fn decode(bytes: &mut &[u8]) -> Self;

    /// Appends the encodings of `items`.
    #[inline(always)]
    fn encode_all(items: &[Self], bytes: &mut Vec<u8>) {
        for item in items {
            item.encode(bytes);
        }
    }
}

const CUT_SHORT: &str = "a key is decoded only from a whole encoding";

macro_rules! integer_key {
    ($($integer:ty)*) => {$(
        impl Encode for $integer {
            const SIZE: Option<usize> = Some(size_of::<Self>());

            #[inline(always)]
            fn encode(&self, bytes: &mut Vec<u8>) {
                bytes.extend_from_slice(&self.to_le_bytes());
            }
            #[inline(always)]
            fn decode(bytes: &mut &[u8]) -> Self {
                let (own, rest) = bytes.split_first_chunk().expect(CUT_SHORT);
                *bytes = rest;
                Self::from_le_bytes(*own)
            }
            #[inline(always)]
            fn encode_all(items: &[Self], bytes: &mut Vec<u8>) {
                bytes.extend(items.iter().flat_map(|item| item.to_le_bytes()));
            }
        }
    )*};
}

integer_key!(u8 u16 u32 u64 u128 usize);

impl Encode for bool {
    const SIZE: Option<usize> = Some(1);

    #[inline(always)]
    fn encode(&self, bytes: &mut Vec<u8>) {
        bytes.push((*self).into());
    }
    #[inline(always)]
    fn decode(bytes: &mut &[u8]) -> Self {
        u8::decode(bytes) != 0
    }
}

impl<K: Encode, const N: usize> Encode for [K; N] {
    const SIZE: Option<usize> = total_size(&[K::SIZE; N]);

    #[inline(always)]
    fn encode(&self, bytes: &mut Vec<u8>) {
        K::encode_all(self, bytes);
    }
    #[inline(always)]
    fn decode(bytes: &mut &[u8]) -> Self {
        array::from_fn(|_| K::decode(bytes))
    }
}

macro_rules! tuple_key {
    ($(($($part:ident $place:tt),+))*) => {$(
        impl<$($part: Encode),+> Encode for ($($part,)+) {
            const SIZE: Option<usize> = total_size(&[$($part::SIZE),+]);

            #[inline(always)]
            fn encode(&self, bytes: &mut Vec<u8>) {
                $(self.$place.encode(bytes);)+
            }
            #[inline(always)]
            fn decode(bytes: &mut &[u8]) -> Self {
                ($($part::decode(bytes),)+)
            }
        }
    )*};
}

tuple_key! {
    (A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5) (A 0, B 1, C 2, D 3, E 4, F 5, G 6)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7)
}

const fn total_size(parts: &[Option<usize>]) -> Option<usize> {
    let (mut total, mut place) = (0, 0);
    while place < parts.len() {
        let Some(size) = parts[place] else { return None };
        (total, place) = (total + size, place + 1);
    }
    Some(total)
}

/// A length of this or more is written as this byte and eight more.
const LONG: u8 = u8::MAX;

#[inline(always)]
fn encode_slice<K: Encode>(items: &[K], bytes: &mut Vec<u8>) {
    match u8::try_from(items.len()) {
        Ok(length) if length < LONG => length.encode(bytes),
        _ => (LONG, items.len() as u64).encode(bytes),
    }
    K::encode_all(items, bytes);
}

impl<K: Encode> Encode for Vec<K> {
    const SIZE: Option<usize> = None;

    #[inline(always)]
    fn encode(&self, bytes: &mut Vec<u8>) {
        encode_slice(self, bytes);
    }
    fn decode(bytes: &mut &[u8]) -> Self {
        let length = match u8::decode(bytes) {
            LONG => u64::decode(bytes),
            length => length.into(),
        };
        (0..length).map(|_| K::decode(bytes)).collect()
    }
}

impl<K: Encode> Encode for Box<[K]> {
    const SIZE: Option<usize> = None;

    #[inline(always)]
    fn encode(&self, bytes: &mut Vec<u8>) {
        encode_slice(self, bytes);
    }
    fn decode(bytes: &mut &[u8]) -> Self {
        Vec::decode(bytes).into()
    }
}

impl Encode for String {
    const SIZE: Option<usize> = None;

    #[inline(always)]
    fn encode(&self, bytes: &mut Vec<u8>) {
        encode_slice(self.as_bytes(), bytes);
    }
    #[inline]
    fn decode(bytes: &mut &[u8]) -> Self {
        Self::from_utf8_lossy(&Vec::decode(bytes)).into_owned()
    }
}
