//! Rush Hour with the whole command line: a reader of boards, a drawing, and a picture for replays.
//!
//! A board is one line of 36 cells, row by row. `.` is empty, each letter is a car, and `A` must
//! reach the right edge. A move slides one car any distance.
//!
//! ```text
//! echo '..B... ..B... AAB... DDD..C .....C ......' > jam.txt
//! cargo run --example rush_hour -- solve jam.txt
//! cargo run --example rush_hour -- trace jam.txt --html replay.html
//! ```

use std::process::ExitCode;

use statewalk::cli::{Call, Cli, Failure, Instance, Instances, Puzzle};
use statewalk::compare::{Cell, Picture};
use statewalk::text::{ParseError, Span};
use statewalk::{SearchProblem, SolutionOf};

const SIDE: usize = 6;
const CELLS: usize = SIDE * SIDE;

/// How far each car stands from the left or top edge. No more than 18 fit on the board.
type Places = [u8; CELLS / 2];

struct Car {
    letter: char,
    length: u8,
    /// The cells that it covers at place zero, one bit each.
    home: u64,
    /// The bits from one place to the next: one across, a whole row down.
    stride: u8,
}

impl Car {
    fn cells(&self, place: u8) -> u64 {
        self.home << (place * self.stride)
    }

    fn last_place(&self) -> u8 {
        SIDE as u8 - self.length
    }
}

/// The rules. The first car is `A`.
struct Jam {
    cars: Vec<Car>,
    start: Places,
}

impl SearchProblem for Jam {
    type State = Places;
    /// The car that moves.
    type Action = usize;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Places> {
        [self.start]
    }

    fn successors(&self, &places: &Places) -> impl IntoIterator<Item = (usize, Places)> {
        let taken: u64 = self.cars.iter().zip(places).map(|(car, place)| car.cells(place)).sum();
        self.cars.iter().enumerate().flat_map(move |(index, car)| {
            let others = taken ^ car.cells(places[index]);
            let is_free = move |&place: &u8| car.cells(place) & others == 0;
            let back = (0..places[index]).rev().take_while(is_free);
            let ahead = (places[index] + 1..=car.last_place()).take_while(is_free);
            back.chain(ahead).map(move |place| {
                let mut next = places;
                next[index] = place;
                (index, next)
            })
        })
    }

    fn is_goal(&self, places: &Places) -> bool {
        places[0] == self.cars[0].last_place()
    }

    /// Each car in the lane from `A` to the exit must move at least once, and so must `A`.
    fn heuristic(&self, places: &Places) -> u32 {
        let red = &self.cars[0];
        let lane = (places[0] + 1..=red.last_place()).fold(0, |lane, at| lane | red.cells(at));
        self.cars.iter().zip(places).map(|(car, &at)| u32::from(car.cells(at) & lane != 0)).sum()
    }
}

impl Jam {
    fn parse(line: Span) -> Result<Self, ParseError> {
        let cells: Vec<_> = line.symbols().collect();
        let is_known = |symbol: char| symbol == '.' || symbol.is_ascii_uppercase();
        if let Some((_, strange)) = cells.iter().find(|(symbol, _)| !is_known(*symbol)) {
            return Err(strange.error(format!("{strange} is neither `.` nor a capital letter")));
        }
        if cells.len() != CELLS {
            return Err(line.error(format!("a board has {CELLS} cells, not {}", cells.len())));
        }

        let mut jam = Self { cars: Vec::new(), start: Places::default() };
        for letter in 'A'..='Z' {
            let covered: Vec<usize> = (0..CELLS).filter(|&at| cells[at].0 == letter).collect();
            let Some(&first) = covered.first() else { continue };
            let is_upright = covered.contains(&(first + SIDE));
            let (stride, place) = if is_upright { (SIDE, first / SIDE) } else { (1, first % SIDE) };
            let length = covered.len();
            let is_straight = covered.windows(2).all(|pair| pair[1] == pair[0] + stride);
            if !is_straight || length < 2 || place + length > SIDE {
                let cause = format!("car {letter} is not a straight line of two cells or more");
                return Err(cells[first].1.error(cause));
            }
            let home = covered.iter().map(|at| 1 << (at - place * stride)).sum();
            jam.start[jam.cars.len()] = place as u8;
            jam.cars.push(Car { letter, length: length as u8, home, stride: stride as u8 });
        }
        match jam.cars.first() {
            Some(Car { letter: 'A', stride: 1, .. }) => Ok(jam),
            _ => Err(line.error("the board needs a car A that lies in a row")),
        }
    }

    fn write(&self, places: &Places) -> String {
        let symbol = |cell: usize| {
            let mut cars = self.cars.iter().zip(places);
            cars.find(|&(car, &at)| car.cells(at) >> cell & 1 == 1)
                .map_or('.', |(car, _)| car.letter)
        };
        (0..CELLS).map(symbol).collect()
    }

    /// `B+3` slides `B` three cells to the right, or down if it is upright.
    fn moves(&self, solution: &SolutionOf<Self>) -> String {
        let steps = solution.states().windows(2).zip(solution.actions()).map(|(ends, &car)| {
            let distance = i16::from(ends[1][car]) - i16::from(ends[0][car]);
            format!("{}{distance:+}", self.cars[car].letter)
        });
        steps.collect::<Vec<_>>().join(" ")
    }

    fn picture(&self) -> Picture<'_, Places> {
        let cell = |symbol| match symbol {
            '.' => Cell::Empty,
            'A' => Cell::Given(symbol.into()),
            _ => Cell::Filled(symbol.into()),
        };
        Picture::cells(SIDE, SIDE, move |places| self.write(places).chars().map(cell).collect())
    }
}

/// The command.
struct RushHour;

impl Puzzle for RushHour {
    fn name(&self) -> &'static str {
        "rush-hour"
    }

    fn about(&self) -> &'static str {
        "Slides cars until A can leave the traffic jam"
    }

    fn example(&self) -> &'static str {
        "jam.txt"
    }

    fn read(&self, call: &Call) -> Result<Instances, Failure> {
        call.each_line(|line| {
            Ok(Instance::path(Jam::parse(line)?, Jam::write).draw(Jam::moves).picture(Jam::picture))
        })
    }
}

fn main() -> ExitCode {
    Cli::new().puzzle(RushHour).run()
}

#[cfg(test)]
mod tests {
    use statewalk::prelude::*;
    use statewalk::text::{ParseError, Source};

    use super::Jam;

    fn parse(board: &str) -> Result<Jam, ParseError> {
        Jam::parse(Source::new("jam.txt", board).whole())
    }

    #[test]
    fn frees_the_red_car() {
        // B bars A, D bars B, and C bars D.
        let jam = parse("..B... ..B... AAB... DDD..C .....C ......").unwrap();
        statewalk::check::problem(&jam).assert_ok();
        let solution = AStar::default().solve(&jam).into_solution().unwrap();
        assert_eq!(solution.cost(), 4);
        assert!(jam.moves(&solution).ends_with("D+3 B+3 A+4"));
    }

    #[test]
    fn names_a_bent_car() {
        let error = parse("BB.... B..... AA.... ...... ...... ......").err().unwrap();
        assert_eq!(error.cause(), "car B is not a straight line of two cells or more");
    }
}
