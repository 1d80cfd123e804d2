//! `statewalk mines`: the common verbs on positions, and one file for each verb of its own.
//!
//! `options` reads what several verbs share, and `board` draws for them.

mod analyze;
mod autoplay;
mod board;
mod generate;
mod narration;
mod number;
mod options;
mod play;

use std::rc::Rc;

use crate::cli::{AnyInstance, Arg, Call, Failure, Instance, Instances, Puzzle, Verb};
use crate::compare::{Narration, Picture};
use crate::components::Counter;
use crate::csp::{Domains, Model};
use crate::puzzles::mines::{Layouts, Position};
use crate::{Budget, Limits, Stop};

/// The name under which counting by components stands where an engine's would.
const COUNTER: &str = "components";

pub(super) struct Mines;

impl Puzzle for Mines {
    fn name(&self) -> &'static str {
        "mines"
    }

    fn about(&self) -> &'static str {
        "Minesweeper: number a field, solve or analyze a position, or play"
    }

    fn arguments(&self) -> Vec<Arg> {
        options::position_arguments()
    }

    fn example(&self) -> &'static str {
        "position.txt --mines 99"
    }

    #[inline]
    fn read(&self, call: &Call) -> Result<Instances, Failure> {
        let positions = options::positions(call)?;
        let spare = Budget::new(&call.limits()).spare();
        let needs = positions.iter().map(|(_, position)| position.size().working_bytes());
        let largest = needs.filter(|&bytes| bytes <= spare).max().unwrap_or(0);
        // The model counts layouts within the steps of a search, in memory of its own.
        let is_searched = call.verb() != "count" || call.has("engine");
        let for_counting = if is_searched { (spare - largest) / 2 } else { 0 };
        call.reserve(largest + for_counting);
        let limits = call.limits().memory(for_counting);
        Ok(Instances::lazy(positions, move |(name, position)| {
            Ok(if position.size().working_bytes() <= largest {
                instance(&position, &limits).named(name).into()
            } else {
                AnyInstance::interrupted(name, Stop::Memory)
            })
        }))
    }

    #[inline]
    fn verbs(&self) -> Vec<Verb> {
        vec![number::verb(), analyze::verb(), generate::verb(), play::verb(), autoplay::verb()]
    }
}

#[inline]
fn instance(position: &Position, limits: &Limits) -> Instance<Model> {
    let layouts = Rc::new(Layouts::new(position, limits));
    let [for_write, for_draw, for_count, for_picture] =
        std::array::from_fn(|_| Rc::clone(&layouts));
    Instance::constraint(layouts.model().clone(), move |_, state| for_write.write(state))
        .draw(move |_, solution| board::layout(&for_draw, solution.goal()))
        .counter(COUNTER, move |_, limits, stats| {
            let mut counter = Counter::new(limits.clone());
            let count = for_count.position().count(&mut counter);
            *stats = counter.stats();
            Ok(count?)
        })
        .picture(move |_| picture(Rc::clone(&for_picture)))
}

#[inline]
fn picture(layouts: Rc<Layouts>) -> Picture<'static, Domains> {
    let size = layouts.position().size();
    let narration =
        (size.area() <= Narration::MAX_CELLS).then(|| narration::narration(layouts.position()));
    let picture = Picture::cells(size.width(), size.height(), move |state| {
        let contents =
            |cell| narration::contents(layouts.position()[cell], layouts.is_mine(state, cell));
        size.cells().map(contents).collect()
    });
    narration.into_iter().fold(picture, Picture::narrated)
}
