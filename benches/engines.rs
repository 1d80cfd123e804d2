//! Every engine on each built-in puzzle, through the helper that users have.
//!
//! `cargo bench --features criterion --bench engines -- knight` runs one puzzle's group.

use std::error::Error;
use std::fmt::Write;
use std::time::Duration;

use criterion::Criterion;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};
use statewalk::Limits;
use statewalk::compare::bench;
use statewalk::puzzles::{abc_path, graph, grid, knight, mines, queens, sudoku, tiles};
use statewalk::text::Source;

type Outcome = Result<(), Box<dyn Error>>;

fn main() -> Outcome {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    path_puzzles(&mut criterion)?;
    constraint_puzzles(&mut criterion)?;
    criterion.final_summary();
    Ok(())
}

fn path_puzzles(criterion: &mut Criterion) -> Outcome {
    let mut random = Pcg64::seed_from_u64(1);

    let board = knight::Board::new(100, 100)?;
    bench(criterion, "knight", &knight::Route::new(&board, "a1".parse()?, "cv100".parse()?)?);

    let hardest: tiles::Board = tiles::Board::new(&[8, 6, 7, 2, 5, 4, 3, 0, 1])?;
    bench(criterion, "tiles", &tiles::Tiles::new(hardest, tiles::Goal::BlankLast));

    let ends = [grid::Cell::new(2, 2), grid::Cell::new(125, 125)];
    let map = grid::Map::new(128, 128, |cell| {
        let is_wall = random.next_u32() % 5 == 0 && !ends.contains(&cell);
        if is_wall { grid::Terrain::Wall } else { grid::Terrain::Ground }
    })?;
    bench(criterion, "grid", &grid::Route::new(&map, ends[0], ends[1])?);

    let mut edges = String::new();
    for from in (0..10_000).flat_map(|node| [node; 4]) {
        writeln!(edges, "{from} {} {}", random.next_u32() % 10_000, 1 + random.next_u32() % 100)?;
    }
    let network = graph::Reader::default().read(&Source::new("edges", edges))?;
    bench(criterion, "graph", &network.journey("0", "9999")?);
    Ok(())
}

fn constraint_puzzles(criterion: &mut Criterion) -> Outcome {
    let letters: abc_path::AbcPath =
        "YGBJNUT\nS.....R\nD.....W\nF.....V\nO.A...K\nM.....I\nHEXCQPL".parse()?;
    bench(criterion, "abc-path", &letters.model());

    let digits: sudoku::Sudoku =
        "..3...7..4..7....3.8..2..5.2....7......8..2..8....4.6.3..6....2.7....3....2....7."
            .parse()?;
    bench(criterion, "sudoku", &digits.model());

    bench(criterion, "queens", &queens::Queens::new(10)?.model());

    let position: mines::Position = "6x4x6\n??????\n?1221?\n?1??2?\n??????".parse()?;
    bench(criterion, "mines", mines::Layouts::new(&position, &Limits::default()).model());
    Ok(())
}
