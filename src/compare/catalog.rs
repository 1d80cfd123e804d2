//! The built-in engines, by name.

use std::str::FromStr;

use super::Error;
#[cfg(feature = "pathfinding")]
use crate::adapters::Pathfinding;
use crate::{
    AStar, AnyEngine, AnytimeAStar, Backtracking, BaeStar, Beam, Bfs, BidirectionalAStar,
    BidirectionalBfs, BranchAndBound, CompleteBeam, Dijkstra, EngineInfo, Focal, Greedy, IdaStar,
    Iddfs, Rbfs, SharedProblem, TieBreak, WeightedAStar,
};

/// The engines in a list such as `"bfs, IDA*, weighted-a-star:2, beam:100"`.
///
/// Names are those of [`EngineInfo::name`](crate::EngineInfo::name). Letter case, hyphens and
/// underscores do not matter, `*` reads as `star`, and a setting follows a colon.
///
/// ```
/// use statewalk::prelude::*;
///
/// let problem = statewalk::from_fn(1, |&n: &u32| [n + 1, n * 2], |&n| n == 10);
/// for engine in statewalk::compare::engines("BFS, A*, beam:100")? {
///     assert_eq!(engine.solve(&problem).solution().unwrap().cost(), 4);
/// }
/// # Ok::<(), statewalk::compare::Error>(())
/// ```
///
/// # Errors
/// If a name or a setting is unknown.
pub fn engines<P: SharedProblem<State: 'static, Cost: 'static>>(
    list: &str,
) -> Result<Vec<AnyEngine<P>>, Error> {
    let build = |typed: &str| {
        let engine = typed.parse::<Preset>()?.build(1);
        let label = with_setting(engine.name(), typed);
        Ok(engine.labelled(label))
    };
    split_names(list).map(build).collect()
}

/// An engine's name with the setting that was typed, which the name omits if it is the default.
pub(crate) fn with_setting(name: String, typed: &str) -> String {
    match typed.rsplit_once(':').map(|(_, setting)| setting.parse::<f64>()) {
        Some(Ok(setting)) if !name.contains(':') => format!("{name}:{setting}"),
        _ => name,
    }
}

/// Every built-in engine that can run `problem`, with its default settings. With the feature
/// `pathfinding`, that crate's searches are among them.
pub fn all_engines<P: SharedProblem<State: 'static, Cost: 'static>>(
    problem: &P,
) -> Vec<AnyEngine<P>> {
    let presets = Preset::names(problem.reversed().is_some()).flat_map(str::parse::<Preset>);
    presets.map(|preset| preset.build(1)).collect()
}

pub(crate) fn split_names(list: &str) -> impl Iterator<Item = &str> {
    list.split([',', ';', ' ', '\t']).filter(|name| !name.is_empty())
}

/// What is left of a name when spelling is set aside.
pub(crate) fn essence(name: &str) -> String {
    name.to_lowercase().replace('*', "star").replace(['-', '_', ' '], "")
}

/// A built-in engine with its settings, before it meets a problem.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Preset {
    Bfs,
    IdaStar {
        is_textbook: bool,
    },
    Backtracking,
    Dijkstra,
    AStar(TieBreak),
    WeightedAStar(Option<f64>),
    AnytimeAStar(Option<f64>),
    Focal(Option<f64>),
    Greedy,
    Beam(Option<usize>),
    CompleteBeam,
    Iddfs,
    Rbfs,
    BranchAndBound,
    BidirectionalBfs,
    BidirectionalAStar,
    BaeStar,
    #[cfg(feature = "pathfinding")]
    Peer(Pathfinding),
}

/// Each engine's name, its other spellings, and its defaults.
pub(crate) const CATALOG: &[(&str, &[&str], Preset)] = &[
    ("bfs", &["breadth-first"], Preset::Bfs),
    ("ida-star", &["ida"], Preset::IdaStar { is_textbook: false }),
    ("backtracking", &["dfs", "depth-first", "backtrack"], Preset::Backtracking),
    ("dijkstra", &["ucs", "uniform-cost"], Preset::Dijkstra),
    ("a-star", &[], Preset::AStar(TieBreak::LowestEstimate)),
    ("weighted-a-star", &["wa-star"], Preset::WeightedAStar(None)),
    ("anytime-a-star", &["anytime"], Preset::AnytimeAStar(None)),
    ("focal", &["a-star-epsilon"], Preset::Focal(None)),
    ("greedy", &["gbfs"], Preset::Greedy),
    ("beam", &[], Preset::Beam(None)),
    ("complete-beam", &["cabs"], Preset::CompleteBeam),
    ("iddfs", &["iterative-deepening"], Preset::Iddfs),
    ("rbfs", &["recursive-best-first"], Preset::Rbfs),
    ("branch-and-bound", &["bnb"], Preset::BranchAndBound),
    ("bidirectional-bfs", &["bi-bfs"], Preset::BidirectionalBfs),
    ("bidirectional-a-star", &["bi-a-star"], Preset::BidirectionalAStar),
    ("bae-star", &["bae"], Preset::BaeStar),
    #[cfg(feature = "pathfinding")]
    ("pathfinding-bfs", &[], Preset::Peer(Pathfinding::Bfs)),
    #[cfg(feature = "pathfinding")]
    ("pathfinding-dijkstra", &[], Preset::Peer(Pathfinding::Dijkstra)),
    #[cfg(feature = "pathfinding")]
    ("pathfinding-a-star", &[], Preset::Peer(Pathfinding::AStar)),
    #[cfg(feature = "pathfinding")]
    ("pathfinding-ida-star", &[], Preset::Peer(Pathfinding::IdaStar)),
    #[cfg(feature = "pathfinding")]
    ("pathfinding-fringe", &["fringe"], Preset::Peer(Pathfinding::Fringe)),
];

impl Preset {
    /// The names of the engines that a problem can run.
    pub(crate) fn names(is_reversible: bool) -> impl Iterator<Item = &'static str> {
        let applies = move |entry: &&(_, _, Self)| is_reversible || !entry.2.is_bidirectional();
        CATALOG.iter().filter(applies).map(|&(name, ..)| name)
    }

    pub(crate) fn is_bidirectional(self) -> bool {
        matches!(self, Self::BidirectionalBfs | Self::BidirectionalAStar | Self::BaeStar)
    }

    /// The engine, on this many threads if it can use several.
    pub(crate) fn build<P: SharedProblem<State: 'static, Cost: 'static>>(
        self,
        threads: usize,
    ) -> AnyEngine<P> {
        match self {
            Self::IdaStar { is_textbook } if threads > 1 => {
                AnyEngine::new(ida_star(is_textbook).threads(threads))
            }
            Self::Backtracking if threads > 1 => AnyEngine::new(Backtracking.threads(threads)),
            Self::Bfs if threads > 1 => AnyEngine::new(Bfs.threads(threads)),
            Self::Dijkstra if threads > 1 => AnyEngine::new(Dijkstra.threads(threads)),
            Self::AStar(tie_break) if threads > 1 => {
                AnyEngine::new(AStar::default().tie_break(tie_break).threads(threads))
            }
            Self::CompleteBeam if threads > 1 => AnyEngine::new(CompleteBeam.threads(threads)),
            Self::Bfs => AnyEngine::new(Bfs),
            Self::IdaStar { is_textbook } => AnyEngine::new(ida_star(is_textbook)),
            Self::Backtracking => AnyEngine::new(Backtracking),
            Self::Dijkstra => AnyEngine::new(Dijkstra),
            Self::AStar(tie_break) => AnyEngine::new(AStar::default().tie_break(tie_break)),
            Self::WeightedAStar(weight) => {
                AnyEngine::new(weight.map(WeightedAStar::new).unwrap_or_default())
            }
            Self::AnytimeAStar(weight) => {
                AnyEngine::new(weight.map(AnytimeAStar::new).unwrap_or_default())
            }
            Self::Focal(weight) => AnyEngine::new(weight.map(Focal::new).unwrap_or_default()),
            Self::Greedy => AnyEngine::new(Greedy),
            Self::Beam(width) => AnyEngine::new(width.map(Beam::new).unwrap_or_default()),
            Self::CompleteBeam => AnyEngine::new(CompleteBeam),
            Self::Iddfs => AnyEngine::new(Iddfs),
            Self::Rbfs => AnyEngine::new(Rbfs),
            Self::BranchAndBound => AnyEngine::new(BranchAndBound),
            Self::BidirectionalBfs => AnyEngine::new(BidirectionalBfs),
            Self::BidirectionalAStar => AnyEngine::new(BidirectionalAStar),
            Self::BaeStar => AnyEngine::new(BaeStar),
            #[cfg(feature = "pathfinding")]
            Self::Peer(peer) => AnyEngine::new(peer),
        }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn guarantee(self) -> crate::Guarantee {
        match self {
            Self::Bfs => Bfs.guarantee(),
            Self::IdaStar { .. } => IdaStar::default().guarantee(),
            Self::Backtracking => Backtracking.guarantee(),
            Self::Dijkstra => Dijkstra.guarantee(),
            Self::AStar(_) => AStar::default().guarantee(),
            Self::WeightedAStar(_) => WeightedAStar::default().guarantee(),
            Self::AnytimeAStar(_) => AnytimeAStar::default().guarantee(),
            Self::Focal(_) => Focal::default().guarantee(),
            Self::Greedy => Greedy.guarantee(),
            Self::Beam(_) => Beam::default().guarantee(),
            Self::CompleteBeam => CompleteBeam.guarantee(),
            Self::Iddfs => Iddfs.guarantee(),
            Self::Rbfs => Rbfs.guarantee(),
            Self::BranchAndBound => BranchAndBound.guarantee(),
            Self::BidirectionalBfs => BidirectionalBfs.guarantee(),
            Self::BidirectionalAStar => BidirectionalAStar.guarantee(),
            Self::BaeStar => BaeStar.guarantee(),
            Self::Peer(peer) => peer.guarantee(),
        }
    }

    /// This engine with a setting, or else what it takes.
    fn with(self, setting: &str) -> Result<Self, &'static str> {
        let weight = || {
            let weight =
                setting.parse().ok().filter(|weight| (1.0..f64::INFINITY).contains(weight));
            weight.map(Some).ok_or("a weight of at least 1")
        };
        match self {
            Self::WeightedAStar(_) => weight().map(Self::WeightedAStar),
            Self::AnytimeAStar(_) => weight().map(Self::AnytimeAStar),
            Self::Focal(_) => weight().map(Self::Focal),
            Self::Beam(_) => match setting.parse() {
                Ok(width @ 1..) => Ok(Self::Beam(Some(width))),
                _ => Err("a width of at least 1"),
            },
            Self::IdaStar { .. } => match essence(setting).as_str() {
                "textbook" => Ok(Self::IdaStar { is_textbook: true }),
                _ => Err("the setting `textbook`"),
            },
            Self::AStar(_) => match essence(setting).as_str() {
                "newest" => Ok(Self::AStar(TieBreak::Newest)),
                "oldest" => Ok(Self::AStar(TieBreak::Oldest)),
                _ => Err("the tie-break `newest` or `oldest`"),
            },
            _ => Err("no setting"),
        }
    }
}

pub(crate) fn ida_star(is_textbook: bool) -> IdaStar {
    if is_textbook { IdaStar::textbook() } else { IdaStar::default() }
}

impl FromStr for Preset {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut parts = text.split(':');
        let wanted = essence(parts.next().unwrap_or_default());
        let entry = CATALOG.iter().find(|(name, spellings, _)| {
            spellings.iter().chain([name]).any(|spelling| essence(spelling) == wanted)
        });
        let Some(&(name, _, preset)) = entry else {
            let names: Vec<_> = CATALOG.iter().map(|&(name, ..)| name).collect();
            let names = names.join(", ");
            return Err(Error::Engine(format!("no engine is called `{text}`; there are {names}")));
        };
        parts.try_fold(preset, |preset, setting| {
            let refuse = |takes| Error::Engine(format!("{name} takes {takes}, not `{setting}`"));
            preset.with(setting).map_err(refuse)
        })
    }
}
