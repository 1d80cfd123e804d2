//! The zebra puzzle: five houses in a row, fourteen clues. Who drinks water, and who owns the zebra?

use std::error::Error;

use statewalk::Limits;
use statewalk::csp::{Model, Strength, Uniqueness};

fn main() -> Result<(), Box<dyn Error>> {
    // Each variable is the number of the house that has that thing.
    let mut builder = Model::builder();
    let mut one_each = || {
        let things = [(); 5].map(|()| builder.int(1..=5));
        builder.all_different(&things, Strength::Places);
        things
    };
    let people @ [english, spanish, ukrainian, norwegian, japanese] = one_each();
    let [red, green, ivory, yellow, blue] = one_each();
    let [dog, snails, fox, horse, zebra] = one_each();
    let [coffee, tea, milk, juice, water] = one_each();
    let [chess, tennis, golf, darts, bridge] = one_each();

    let (first, middle) = (builder.constant(1), builder.constant(3));
    let homes = [(english, red), (spanish, dog), (coffee, green), (ukrainian, tea), (milk, middle)];
    let games = [(chess, snails), (tennis, yellow), (darts, juice), (japanese, bridge)];
    for (a, b) in homes.into_iter().chain(games).chain([(norwegian, first)]) {
        builder.equal(a, b);
    }
    builder.equal_offset(green, ivory, 1);
    for (a, b) in [(golf, fox), (tennis, horse), (norwegian, blue)] {
        builder.relation(a, b, |a, b| (a - b).abs() == 1);
    }

    let Uniqueness::Unique(houses) = builder.build()?.uniqueness(&Limits::default())? else {
        return Err("the clues do not settle it".into());
    };
    let names = ["Englishman", "Spaniard", "Ukrainian", "Norwegian", "Japanese"];
    for (name, person) in names.into_iter().zip(people) {
        for (thing, deed) in [(water, "drinks water"), (zebra, "owns the zebra")] {
            if houses.value(person) == houses.value(thing) {
                println!("The {name} {deed}.");
            }
        }
    }
    Ok(())
}
