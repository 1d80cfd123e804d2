//! Counts the numbers from 1 to N that lack the digit 1, without listing them.
//!
//! Writing a number digit by digit, padded with zeros to the length of N, is a path. All such
//! paths are equally long, so counting the cheapest ones counts the numbers. They pass through at
//! most three states for each digit.
//!
//! ```text
//! cargo run --example count_numbers -- 15 25 1000000000000000000
//! ```

use std::process::ExitCode;

use statewalk::Count;
use statewalk::prelude::*;

/// All that the digits written so far mean for the rest.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Prefix {
    length: usize,
    /// They are N's own, so the next may not pass N's next.
    follows_limit: bool,
    is_zero: bool,
}

struct WithoutOnes {
    /// The digits of N.
    limit: Vec<u8>,
}

impl SearchProblem for WithoutOnes {
    type State = Prefix;
    /// A digit. Two digits that lead to the same state still make two paths.
    type Action = u8;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Prefix> {
        [Prefix { length: 0, follows_limit: true, is_zero: true }]
    }

    fn successors(&self, prefix: &Prefix) -> impl IntoIterator<Item = (u8, Prefix)> {
        let digits = match self.limit.get(prefix.length) {
            None => 0..0,
            Some(&most) if prefix.follows_limit => 0..most + 1,
            Some(_) => 0..10,
        };
        digits.filter(|&digit| digit != 1).map(move |digit| {
            let follows_limit = prefix.follows_limit && digit == self.limit[prefix.length];
            let is_zero = prefix.is_zero && digit == 0;
            (digit, Prefix { length: prefix.length + 1, follows_limit, is_zero })
        })
    }

    fn is_goal(&self, prefix: &Prefix) -> bool {
        prefix.length == self.limit.len() && !prefix.is_zero
    }
}

fn count(limit: u128) -> Count {
    let limit = limit.to_string().bytes().map(|digit| digit - b'0').collect();
    Query::new(&WithoutOnes { limit }).count_cheapest().count
}

fn main() -> ExitCode {
    let mut limits: Vec<String> = std::env::args().skip(1).collect();
    if limits.is_empty() {
        limits = ["15", "25", "1000000000000000000"].map(String::from).into();
    }
    for text in limits {
        let Ok(limit) = text.parse() else {
            eprintln!("error: {text:?} is not a whole number from 0 to {}", u128::MAX);
            return ExitCode::from(2);
        };
        println!("{limit}: {}", count(limit));
    }
    ExitCode::SUCCESS
}

#[test]
fn agrees_with_brute_force() {
    let mut expected = 0;
    for limit in 0..2500 {
        expected += u64::from(limit > 0 && !limit.to_string().contains('1'));
        assert_eq!(count(limit).to_u64(), Some(expected), "up to {limit}");
    }
}

#[test]
fn counts_what_cannot_be_listed() {
    assert_eq!([15, 25].map(count), [8, 13].map(Count::from));
    // Nine choices for each of 18 digits, less the number zero.
    assert_eq!(count(10_u128.pow(18)), Count::from(9_u64.pow(18) - 1));
}
