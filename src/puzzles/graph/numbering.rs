//! Numbering nodes in the order in which their names appear.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct Numbering<'a> {
    names: Vec<Box<str>>,
    /// A name that fits a word is its own key, so finding it reads no text.
    short: FxHashMap<u64, u32>,
    long: FxHashMap<Cow<'a, str>, u32>,
}

impl<'a> Numbering<'a> {
    /// The number of each name. The keys are made first, to leave the look-ups a tight loop.
    pub(super) fn numbers<'n>(&mut self, names: impl Iterator<Item = &'n Cow<'a, str>>) -> Vec<u32>
    where
        'a: 'n,
    {
        let keyed: Vec<_> = names.map(|name| (packed(name), name)).collect();
        let number = |(key, name): (Option<u64>, &Cow<'a, str>)| {
            let fresh = || {
                self.names.push(name.as_ref().into());
                self.names.len() as u32 - 1
            };
            *match key {
                Some(key) => self.short.entry(key).or_insert_with(fresh),
                None => self.long.entry(name.clone()).or_insert_with(fresh),
            }
        };
        keyed.into_iter().map(number).collect()
    }

    pub(super) fn contains(&self, name: &str) -> bool {
        packed(name)
            .map_or_else(|| self.long.contains_key(name), |key| self.short.contains_key(&key))
    }

    pub(super) fn into_names(self) -> Vec<Box<str>> {
        self.names
    }
}

/// The bytes of a short name, behind as many `0xFF`s as fill a word. No text holds that byte.
#[inline]
fn packed(name: &str) -> Option<u64> {
    let word = || name.bytes().fold(u64::MAX, |word, byte| word << 8 | u64::from(byte));
    (name.len() <= size_of::<u64>()).then(word)
}
