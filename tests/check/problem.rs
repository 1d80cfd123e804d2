//! The checker finds each mistake in a problem that makes it, and none in a sound one.

use std::borrow::Borrow;
use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::time::Duration;

use statewalk::check::{self, Checker, Fault};
use statewalk::{CancelToken, Cursor, DenseIndex, Limits, SearchProblem, Stop};

const SIDE: i32 = 6;
const CORNER: Spot = Spot(SIDE - 1, SIDE - 1);
const MIDDLE: Spot = Spot(2, 2);
const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Spot(i32, i32);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Flaw {
    None,
    DoubledEstimate,
    FalseDeadEnd,
    DipInEstimate,
    EstimateAtGoal,
    NegativeCost,
    NanCost,
    NanEstimate,
    ShiftingSuccessors,
    ShiftingEstimate,
    SharedIndex,
    ShortIndex,
    LowMaxStep,
    FalseTree,
    CursorStartsElsewhere,
    CursorMissesMove,
    CursorMissesGoal,
    CursorForgetsUndo,
    CursorWrongCost,
    CursorWrongEstimate,
    ReverseKeepsEnds,
    ReverseMissesStep,
    ReverseAddsStep,
    ReverseCheaper,
    ReverseDearer,
    ReverseOverestimates,
}

/// A walk across a square with every capability, and one flaw.
struct Field {
    flaw: Flaw,
    is_reverse: bool,
    calls: Cell<usize>,
}

impl Field {
    fn new(flaw: Flaw) -> Self {
        Self { flaw, is_reverse: false, calls: Cell::new(0) }
    }

    fn has(&self, flaw: Flaw) -> bool {
        self.flaw == flaw
    }

    fn ends(&self) -> [Spot; 2] {
        let is_turned = self.is_reverse && !self.has(Flaw::ReverseKeepsEnds);
        if is_turned { [CORNER, Spot(0, 0)] } else { [Spot(0, 0), CORNER] }
    }

    fn tick(&self) -> usize {
        self.calls.replace(self.calls.get() + 1)
    }
}

fn beside(spot: Spot, (right, down): (i32, i32)) -> Option<Spot> {
    Some(Spot(spot.0 + right, spot.1 + down))
        .filter(|to| (0..SIDE).contains(&to.0) && (0..SIDE).contains(&to.1))
}

impl SearchProblem for Field {
    type State = Spot;
    type Action = ();
    type Cost = f64;

    fn starts(&self) -> impl IntoIterator<Item = Spot> {
        [self.ends()[0]]
    }

    fn successors(&self, &spot: &Spot) -> impl IntoIterator<Item = ((), Spot)> {
        let mut next: Vec<_> = DIRECTIONS.iter().filter_map(|&way| beside(spot, way)).collect();
        match self.flaw {
            _ if spot != MIDDLE => {}
            Flaw::ShiftingSuccessors => next.rotate_left(self.tick() % 4),
            Flaw::ReverseMissesStep if self.is_reverse => next.truncate(3),
            Flaw::ReverseAddsStep if self.is_reverse => next.push(Spot(1, 3)),
            _ => {}
        }
        next.into_iter().map(|to| ((), to))
    }

    fn is_goal(&self, &spot: &Spot) -> bool {
        spot == self.ends()[1]
    }

    fn cost(&self, &from: &Spot, (): &(), _: &Spot) -> f64 {
        match self.flaw {
            _ if from != MIDDLE => 0.1,
            Flaw::NegativeCost => -0.1,
            Flaw::NanCost => f64::NAN,
            Flaw::ReverseCheaper if !self.is_reverse => 0.2,
            Flaw::ReverseDearer if self.is_reverse => 0.2,
            _ => 0.1,
        }
    }

    fn heuristic(&self, &spot: &Spot) -> f64 {
        let goal = self.ends()[1];
        let exact = f64::from((goal.0 - spot.0).abs() + (goal.1 - spot.1).abs()) / 10.0;
        match self.flaw {
            Flaw::DoubledEstimate => 2.0 * exact,
            Flaw::ReverseOverestimates if self.is_reverse => 2.0 * exact,
            Flaw::EstimateAtGoal => exact.max(0.05),
            _ if spot != MIDDLE => exact,
            Flaw::FalseDeadEnd => f64::INFINITY,
            Flaw::DipInEstimate => 0.0,
            Flaw::NanEstimate => f64::NAN,
            Flaw::ShiftingEstimate => exact - 1e-6 * self.tick() as f64,
            _ => exact,
        }
    }

    fn dense_index(&self) -> Option<impl DenseIndex<Spot>> {
        let stride = SIDE - i32::from(self.has(Flaw::SharedIndex));
        let size = SIDE * SIDE - i32::from(self.has(Flaw::ShortIndex));
        Some((size as usize, move |spot: &Spot| (spot.1 * stride + spot.0) as usize))
    }

    fn cursor(&self, start: Spot) -> impl Cursor<Spot, (), f64> {
        let spot = if self.has(Flaw::CursorStartsElsewhere) { Spot(0, 0) } else { start };
        Walker { field: self, spot }
    }

    fn reversed(&self) -> Option<impl SearchProblem<State = Spot, Cost = f64>> {
        Some(Self { is_reverse: true, ..Self::new(self.flaw) })
    }

    fn max_step_cost(&self) -> Option<f64> {
        Some(if self.has(Flaw::LowMaxStep) { 0.05 } else { 0.2 })
    }

    fn is_tree(&self) -> bool {
        self.has(Flaw::FalseTree)
    }
}

/// Offers four slots everywhere: those off the board and the step back are dead.
struct Walker<'f> {
    field: &'f Field,
    spot: Spot,
}

impl Cursor<Spot, (), f64> for Walker<'_> {
    type Move = (i32, i32);

    fn state(&self) -> impl Borrow<Spot> {
        self.spot
    }

    fn is_goal(&self) -> bool {
        self.field.is_goal(&self.spot) && !self.field.has(Flaw::CursorMissesGoal)
    }

    fn moves(&mut self, last: Option<&(i32, i32)>, mut offer: impl FnMut((i32, i32), f64, f64)) {
        let has = |flaw| self.field.has(flaw) && self.spot == MIDDLE;
        for way in DIRECTIONS {
            let is_back = last == Some(&(-way.0, -way.1));
            match beside(self.spot, way).filter(|_| !is_back) {
                None => offer(way, f64::NAN, f64::MAX),
                Some(_) if has(Flaw::CursorMissesMove) && way.0 == 0 => {}
                Some(to) if has(Flaw::CursorWrongCost) => {
                    offer(way, 1.0, self.field.heuristic(&to));
                }
                Some(_) if has(Flaw::CursorWrongEstimate) => offer(way, 0.1, 0.0),
                Some(to) => {
                    offer(way, self.field.cost(&self.spot, &(), &to), self.field.heuristic(&to));
                }
            }
        }
    }

    fn action(&self, _: &(i32, i32)) {}

    fn apply(&mut self, way: &mut (i32, i32)) -> bool {
        self.spot = Spot(self.spot.0 + way.0, self.spot.1 + way.1);
        true
    }

    fn undo(&mut self, way: &mut (i32, i32)) {
        if !self.field.has(Flaw::CursorForgetsUndo) {
            self.spot = Spot(self.spot.0 - way.0, self.spot.1 - way.1);
        }
    }
}

#[test]
fn each_flaw_is_found_and_explained() {
    for (flaw, fault, words) in [
        (Flaw::DoubledEstimate, Fault::Overestimate, "is 0.2, but a path to a goal costs 0.1"),
        (Flaw::FalseDeadEnd, Fault::Overestimate, "Spot(2, 2) marks a dead end"),
        (Flaw::DipInEstimate, Fault::Inconsistent, "to 0.0 at Spot(2, 2)"),
        (Flaw::EstimateAtGoal, Fault::GoalEstimate, "Spot(5, 5) is 0.05"),
        (Flaw::NegativeCost, Fault::InvalidCost, "costs -0.1"),
        (Flaw::NanCost, Fault::InvalidCost, "costs NaN"),
        (Flaw::NanEstimate, Fault::InvalidCost, "Spot(2, 2) is NaN"),
        (Flaw::ShiftingSuccessors, Fault::Unstable, "successors of Spot(2, 2)"),
        (Flaw::ShiftingEstimate, Fault::Unstable, "and then"),
        (Flaw::SharedIndex, Fault::IndexCollision, "Spot(0, 1) and Spot(5, 0) share"),
        (Flaw::ShortIndex, Fault::IndexRange, "index 35, but the size is 35"),
        (Flaw::LowMaxStep, Fault::MaxStepCost, "`max_step_cost` is 0.05"),
        (Flaw::FalseTree, Fault::NotATree, "Spot(0, 0) is reached again"),
        (Flaw::CursorStartsElsewhere, Fault::Cursor, "stands on Spot(0, 0)"),
        (Flaw::CursorMissesMove, Fault::Cursor, "misses the step from Spot(2, 2)"),
        (Flaw::CursorMissesGoal, Fault::Cursor, "`is_goal` is false at Spot(5, 5)"),
        (Flaw::CursorForgetsUndo, Fault::Cursor, "undo"),
        (Flaw::CursorWrongCost, Fault::Cursor, "for 1.0, but `cost` is 0.1"),
        (Flaw::CursorWrongEstimate, Fault::Cursor, "estimate 0.0"),
        (Flaw::ReverseKeepsEnds, Fault::Reversed, "start of the problem, but not a goal"),
        (Flaw::ReverseMissesStep, Fault::Reversed, "`reversed` has no step back"),
        (Flaw::ReverseAddsStep, Fault::Reversed, "the problem has no step back"),
        (Flaw::ReverseCheaper, Fault::Reversed, "the problem steps back for 0.2"),
        (Flaw::ReverseDearer, Fault::Reversed, "`reversed` steps back for 0.2"),
        (Flaw::ReverseOverestimates, Fault::Overestimate, "from the goals, the heuristic"),
    ] {
        let mut verdict = check::problem(&Field::new(flaw));
        let message = verdict.finding(fault).map_or("", |finding| &finding.message);
        assert!(message.contains(words), "{flaw:?}:\n{verdict}");
        if fault == Fault::Overestimate {
            verdict = verdict.allow(Fault::Inconsistent);
        }
        assert_eq!(verdict.findings.len(), 1, "{flaw:?}:\n{verdict}");
    }
}

#[test]
fn a_sound_problem_passes_however_little_is_explored() {
    let sound = Field::new(Flaw::None);
    for budget in 0..=40 {
        let by_states = Checker::default().states(budget).run(&sound);
        by_states.assert_ok();
        assert_eq!(by_states.coverage.complete, budget >= 36);
        for limits in
            [Limits::default().nodes(budget as u64), Limits::default().memory(budget * 997)]
        {
            Checker::default().limits(limits).run(&sound).assert_ok();
        }
    }
}

#[test]
fn the_report_says_what_was_found_and_covered() {
    assert_eq!(
        check::problem(&Field::new(Flaw::ShortIndex)).to_string(),
        "index-range: Spot(5, 5) has the index 35, but the size is 35\n  \
         path: Spot(0, 0) -> Spot(1, 0) -> Spot(2, 0) -> Spot(3, 0) -> (3 more) -> Spot(5, 2) -> \
         Spot(5, 3) -> Spot(5, 4) -> Spot(5, 5)\n\n\
         Found 1 fault.\n\
         Covered 36 states, 120 steps and 1 goal: all that can be reached.\n\
         Checked: costs, repeatable answers, Hash and Eq, dense_index, max_step_cost, heuristic, \
         cursor, reversed."
    );
}

#[test]
#[should_panic(expected = "not-a-tree")]
fn assert_ok_fails_a_test() {
    check::problem(&Field::new(Flaw::FalseTree)).assert_ok();
}

#[test]
fn equal_states_that_hash_differently_are_found() {
    /// `Eq` forgets how many moves it took, and `Hash` does not.
    #[derive(Clone, Debug)]
    struct Timed(u8, u32);
    impl PartialEq for Timed {
        fn eq(&self, other: &Self) -> bool {
            self.0 == other.0
        }
    }
    impl Eq for Timed {}
    impl Hash for Timed {
        fn hash<H: Hasher>(&self, hasher: &mut H) {
            (self.0, self.1).hash(hasher);
        }
    }

    let ring =
        statewalk::from_fn(Timed(0, 0), |at: &Timed| [Timed((at.0 + 1) % 7, at.1 + 1)], |_| false);
    let verdict = check::problem(&ring);
    let finding = verdict.finding(Fault::HashMismatch).unwrap();
    assert_eq!(finding.message, "Timed(0, 0) and Timed(0, 7) are equal, but hash differently");
}

#[test]
fn an_overestimate_is_found_far_beyond_breadth_first_reach() {
    let steps = |&(x, y): &(u32, u32)| [(x + 1, y), (x, y + 1)];
    let plane = statewalk::from_fn((0, 0), steps, |&at| at == (400, 400))
        .with_heuristic(|&(x, y): &(u32, u32)| 2 * (x.abs_diff(400) + y.abs_diff(400)));
    assert_eq!(check::problem(&plane).finding(Fault::Overestimate).unwrap().path.len(), 2);
}

#[test]
fn endless_successors_and_every_limit_end_the_check() {
    let fan = statewalk::from_fn(0, |&n: &u64| n + 1.., |_| false);
    let token = CancelToken::default();
    token.cancel();
    for (limits, stop) in [
        (Limits::default(), None),
        (Limits::default().time(Duration::ZERO), Some(Stop::Time)),
        (Limits::default().nodes(0), Some(Stop::Nodes)),
        (Limits::default().memory(100_000), Some(Stop::Memory)),
        (Limits::default().cancel_on(&token), Some(Stop::Cancelled)),
    ] {
        let verdict = Checker::default().limits(limits).run(&fan);
        verdict.assert_ok();
        assert_eq!((verdict.coverage.stop, verdict.coverage.complete), (stop, false));
    }
}
