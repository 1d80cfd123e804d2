//! A FlatZinc file. One that is accepted is searched a little.
#![no_main]

use std::io;
use std::time::Duration;

use statewalk::Limits;
use statewalk::csp::Method;
use statewalk::flatzinc::{Flags, FlatZinc};
use statewalk_fuzz::{accepted, source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(source) = source(bytes) else { return };
    let Some(instance) = accepted(FlatZinc::parse(&source)) else { return };
    for method in [Method::Backtracking, Method::Learning] {
        let mut flags = Flags::default();
        flags.method = Some(method);
        flags.limits = Limits::default().nodes(50).time(Duration::from_millis(50)).memory(64 << 20);
        instance.run(&flags, &mut io::sink()).unwrap();
    }
});
