//! Measuring how often the player wins.

use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use super::deal::sequence;
use super::{Deal, Game, Player, Status};
use crate::components::Counter;
use crate::{Budget, Limits, Stop};

/// A series of seeded games for the [`Player`]. The score is the same on any number of threads.
///
/// ```
/// use statewalk::puzzles::mines::{Autoplay, Cell, Deal, Rule, Size};
///
/// let beginner = Deal::starting(Size::new(9, 9)?, 10, Cell::new(0, 0), Rule::Classic)?;
/// let score = Autoplay::new(beginner).seed(1).threads(2).run(20, |_| {});
/// assert!(score.games == 20 && score.wins > 10);
/// # Ok::<(), statewalk::puzzles::mines::BoardError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Autoplay {
    deal: Deal,
    seed: u64,
    threads: usize,
    limits: Limits,
}

/// The result of an [`Autoplay`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// The games played to their end.
    pub games: u64,
    /// The games won.
    pub wins: u64,
    /// The limit that cut the series short, if one did.
    pub stop: Option<Stop>,
}

impl Score {
    /// The share of games won; 0 if none was played.
    pub fn rate(&self) -> f64 {
        self.wins as f64 / self.games.max(1) as f64
    }

    /// Wilson's 95% interval for the true win rate.
    pub fn interval(&self) -> (f64, f64) {
        const Z: f64 = 1.959_964;
        let (games, wins) = (self.games as f64, self.wins as f64);
        let middle = wins + Z * Z / 2.0;
        let reach = Z * (wins * (1.0 - self.rate()) + Z * Z / 4.0).sqrt();
        let share = |count: f64| (count / (games + Z * Z)).clamp(0.0, 1.0);
        (share(middle - reach), share(middle + reach))
    }
}

impl Autoplay {
    /// Games on fields of this kind, opened at its start, with seed 0, one thread and no limits.
    pub fn new(deal: Deal) -> Self {
        Self { deal, seed: 0, threads: 1, limits: Limits::default() }
    }

    /// Chooses the series of fields.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Plays this many games at once.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// Bounds the whole series. Only as many threads play as the memory limit has room for, and
    /// only one under a node limit, so that the score at that limit is always the same.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Plays `games` games, and shows each to `finished` when it ends.
    pub fn run(&self, games: u64, finished: impl Fn(&Game) + Sync) -> Score {
        let mut budget = Budget::new(&self.limits);
        let threads = self.affordable_threads(&budget);
        if let Err(stop) = budget.reserve(threads * self.deal.size.working_bytes()) {
            return Score { stop: Some(stop), ..Score::default() };
        }
        let next = AtomicU64::new(0);
        let work = || {
            let share = budget.remaining().memory(budget.spare() / threads);
            let mut player = Player::new(Counter::new(share));
            let mut score = Score::default();
            while let number = next.fetch_add(1, Ordering::Relaxed)
                && number < games
            {
                let mut game = Game::new(self.deal.draw(&mut sequence(self.seed, number)));
                self.deal.start.into_iter().for_each(|start| game.open(start));
                if let Err(stop) = game.play_out(&mut player) {
                    next.store(games, Ordering::Relaxed);
                    return Score { stop: Some(stop), ..score };
                }
                score.games += 1;
                score.wins += u64::from(game.status() == Status::Won);
                finished(&game);
            }
            score
        };
        thread::scope(|scope| {
            // If the system refuses a thread, the others play its games.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let helpers: Vec<_> = (1..threads).map_while(spawn).collect();
            helpers.into_iter().fold(work(), |sum, helper| {
                let part = helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                let stop = sum.stop.or(part.stop);
                Score { games: sum.games + part.games, wins: sum.wins + part.wins, stop }
            })
        })
    }

    /// Each thread needs room for its board, and as much again for counting.
    fn affordable_threads(&self, budget: &Budget) -> usize {
        let most = if self.limits.max_nodes().is_some() { 1 } else { self.threads };
        (budget.spare() / (2 * self.deal.size.working_bytes())).clamp(1, most)
    }
}
