//! States as records: by their keys, or else by their dense index.

use super::record::Record;
use crate::problem::{DenseIndex, Encode, SearchProblem, StateKey};

pub(super) enum Codec<K, I> {
    Key(K),
    Index(I),
}

/// A key comes first, for it may merge more than an index does.
#[inline(always)]
pub(super) fn codec_of<P: SearchProblem>(
    problem: &P,
) -> Option<Codec<impl StateKey<P::State>, impl DenseIndex<P::State>>> {
    problem.state_key().map(Codec::Key).or_else(|| problem.dense_index().map(Codec::Index))
}

impl<K, I> Codec<K, I> {
    #[inline(always)]
    pub(super) fn record<S, R: Record>(&self, state: &S, scratch: &mut Vec<u8>) -> R
    where
        K: StateKey<S>,
        I: DenseIndex<S>,
    {
        match self {
            Self::Key(key) => {
                scratch.clear();
                key.key(state).encode(scratch);
                R::from_key(&scratch[..K::Key::SIZE.unwrap_or(scratch.len())])
            }
            Self::Index(index) => R::from_key(&(index.index(state) as u64).to_le_bytes()),
        }
    }

    #[inline(always)]
    pub(super) fn state<S>(&self, record: &impl Record) -> Option<S>
    where
        K: StateKey<S>,
        I: DenseIndex<S>,
    {
        record.with_key(|mut bytes| match self {
            Self::Key(key) => key.state_of(&Encode::decode(&mut bytes)),
            Self::Index(index) => {
                let number = usize::try_from(u64::decode(&mut bytes)).ok();
                index.state_at(number.filter(|&number| number < index.size())?)
            }
        })
    }

    /// What its records are, as part of a folder's identity.
    pub(super) fn describe<S>(&self) -> String
    where
        K: StateKey<S>,
        I: DenseIndex<S>,
    {
        match (self, K::Key::SIZE) {
            (Self::Key(_), Some(size)) => format!("keys of {size} bytes"),
            (Self::Key(_), None) => "keys of any length".into(),
            (Self::Index(index), _) => format!("numbers below {}", index.size()),
        }
    }
}
