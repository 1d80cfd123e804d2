//! SEND + MORE = MONEY, where each letter is a different digit.
#![allow(clippy::many_single_char_names, reason = "the letters are the puzzle")]

use statewalk::csp::{Model, ModelError, Strength};

fn main() -> Result<(), ModelError> {
    let mut builder = Model::builder();
    let [s, m] = [(); 2].map(|()| builder.int(1..=9));
    let [e, n, d, o, r, y] = [(); 6].map(|()| builder.int(0..=9));
    builder.all_different(&[s, e, n, d, m, o, r, y], Strength::Value);

    let words = [(1, &[s, e, n, d][..]), (1, &[m, o, r, e]), (-1, &[m, o, n, e, y])];
    let terms = words.iter().flat_map(|&(sign, word)| {
        word.iter().rev().zip(0..).map(move |(&digit, place)| (sign * 10_i64.pow(place), digit))
    });
    builder.linear(terms, 0..=0);

    let solution = builder.build()?.solve().expect("the sum can be done");
    let [send, more, money] = words
        .map(|(_, word)| word.iter().fold(0, |number, &digit| 10 * number + solution.min(digit)));
    println!("{send} + {more} = {money}");
    Ok(())
}
