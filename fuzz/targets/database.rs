//! Pattern database files, as they come and with a checksum that fits.
#![no_main]

use std::fs;

use statewalk::heuristics::{Abstraction, PatternDatabase};
use statewalk_fuzz::file;
use twox_hash::XxHash64;

struct Entries(usize);

impl Abstraction<usize> for Entries {
    fn identity(&self) -> String {
        "entries".into()
    }

    fn size(&self) -> usize {
        self.0
    }

    fn index(&self, state: &usize) -> usize {
        *state
    }
}

/// The magic, the version, the identity's length and the identity.
const HEADER_BYTES: usize = 16 + 4 + 4 + "entries".len();

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let size = bytes.len().saturating_sub(HEADER_BYTES);
    let signed = [bytes, &XxHash64::oneshot(0, bytes).to_le_bytes()].concat();
    for (bytes, size) in [(bytes, size.saturating_sub(8)), (&signed, size), (&signed, usize::MAX)] {
        let file = file(bytes);
        let Ok(database) = PatternDatabase::load(&file, Entries(size)) else { continue };
        for (state, &distance) in database.distances().iter().enumerate() {
            assert!(database.estimate::<_, u32>(&state) >= u32::from(distance));
        }
        database.save(&file).expect("the temporary folder has room");
        assert_eq!(fs::read(&file).expect("it was just saved"), bytes);
    }
});
