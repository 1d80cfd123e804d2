//! Whether `heap_bytes` covers the memory that states own.
//!
//! A library cannot watch the allocator, but it can watch `Hash`, which passes strings and slices
//! of integers by reference. One that lies outside the state, and at another address in its clone,
//! is owned; an `Rc` or a reference has the same address in both. Other lists are hashed by value,
//! so only the name of the state's type can prove that they are owned.

use std::any::type_name;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::{mem, ptr};

use super::Fault;
use super::space::Space;
use super::verdict::counted;
use crate::problem::Cost;
use crate::search::{Budget, Stop};

/// The first this many states are looked at, and as many spread over the rest.
const SAMPLE: usize = 200;
const REMEDY: &str = "memory limits will not hold (see `with_heap_bytes`)";

impl<S: Clone + Eq + Hash, C: Cost> Space<'_, S, C> {
    pub(super) fn check_heap_bytes(&mut self, budget: &Budget) -> Result<(), Stop> {
        if !mem::needs_drop::<S>() {
            return Ok(());
        }
        let is_declared = self.states.iter().any(|state| self.problem.heap_bytes(state) > 0);
        self.verdict.list_if(is_declared, "heap_bytes");
        let (count, mut has_list) = (self.states.len(), false);
        for id in (0..count.min(SAMPLE)).chain((SAMPLE..count).step_by(count / SAMPLE + 1)) {
            budget.poll()?;
            let (state, copy) = (&*self.states[id], S::clone(&self.states[id]));
            let inline = ptr::from_ref(state).addr();
            let hashes = [state, &copy, &copy, state].map(Recorder::of);
            let owned = owned_bytes(&hashes, &(inline..inline + size_of::<S>()));
            let declared = self.problem.heap_bytes(state);
            has_list |= hashes[0].has_list && !is_declared;
            let amount = if owned > declared {
                format!("at least {} of heap memory", counted(owned as u64, "byte"))
            } else if has_list && names_a_collection(type_name::<S>()) {
                "heap memory".into()
            } else {
                continue;
            };
            self.note(Fault::HeapBytes, id, &|space| {
                let state = space.name(id);
                format!("{state} owns {amount}, but `heap_bytes` is {declared}; {REMEDY}")
            });
            return Ok(());
        }
        self.verdict.coverage.doubts_heap_bytes = has_list;
        Ok(())
    }
}

/// The bytes that a state is proved to own, from hashing it, its clone twice, and it again. The
/// repeats rule out a temporary buffer, whose address may change from call to call.
fn owned_bytes([state, copy, copy_again, again]: &[Recorder; 4], inline: &Range<usize>) -> usize {
    if state.slices != again.slices || copy.slices != copy_again.slices {
        return 0;
    }
    let pairs = state.slices.iter().zip(&copy.slices);
    let owned = pairs.filter(|(own, copied)| own != copied && !inline.contains(&own.start));
    let mut owned: Vec<_> = owned.map(|(own, _)| own).collect();
    owned.sort_unstable_by_key(|slice| slice.start);
    // Memory that is hashed twice counts once.
    let (mut total, mut counted_to) = (0, 0);
    for slice in owned {
        total += slice.end.saturating_sub(slice.start.max(counted_to));
        counted_to = counted_to.max(slice.end);
    }
    total
}

/// Whether the type of this name holds a standard collection, and nothing that could share it.
fn names_a_collection(name: &str) -> bool {
    const COLLECTIONS: [&str; 5] = ["Vec", "VecDeque", "BTreeSet", "BTreeMap", "Box"];
    let generics = name.split_inclusive('<').filter_map(|part| part.strip_suffix('<'));
    let mut has_collection = false;
    for path in generics.filter_map(|part| part.rsplit([' ', '(', '[']).next()) {
        match (path.split("::").next(), path.rsplit("::").next()) {
            (Some("alloc"), Some(last)) if COLLECTIONS.contains(&last) => has_collection = true,
            (Some("core"), Some("Option")) | (Some("statewalk"), Some("Stage")) => {}
            _ => return false,
        }
    }
    has_collection && !name.contains(['&', '*'])
}

/// A hasher that notes where its input lies.
#[derive(Default)]
struct Recorder {
    /// The addresses of what was passed by reference.
    slices: Vec<Range<usize>>,
    /// Whether something that may be a length was followed by a value.
    has_list: bool,
    is_after_length: bool,
}

impl Recorder {
    fn of(state: &impl Hash) -> Self {
        let mut recorder = Self::default();
        state.hash(&mut recorder);
        recorder
    }

    fn value(&mut self) {
        self.has_list |= mem::take(&mut self.is_after_length);
    }
}

/// The other signed integers forward to the unsigned ones.
impl Hasher for Recorder {
    fn finish(&self) -> u64 {
        0
    }
    fn write(&mut self, bytes: &[u8]) {
        let start = bytes.as_ptr().addr();
        self.slices.push(start..start + bytes.len());
        self.is_after_length = false;
    }
    fn write_usize(&mut self, length: usize) {
        self.value();
        self.is_after_length = length > 0;
    }
    fn write_isize(&mut self, _: isize) {
        self.value();
    }
    fn write_u8(&mut self, _: u8) {
        self.value();
    }
    fn write_u16(&mut self, _: u16) {
        self.value();
    }
    fn write_u32(&mut self, _: u32) {
        self.value();
    }
    fn write_u64(&mut self, _: u64) {
        self.value();
    }
    fn write_u128(&mut self, _: u128) {
        self.value();
    }
}
