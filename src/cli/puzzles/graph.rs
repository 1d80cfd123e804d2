//! The command `graph`.

use crate::cli::{Arg, Call, Failure, Instance, Instances, Puzzle};
use crate::puzzles::graph::{Journey, Reader, Separator};

pub(super) struct Graph;

impl Puzzle for Graph {
    fn name(&self) -> &'static str {
        "graph"
    }

    fn about(&self) -> &'static str {
        "The cheapest way through an edge list, or a DIMACS or Matrix Market graph"
    }

    fn arguments(&self) -> Vec<Arg> {
        vec![
            Arg::file(),
            Arg::option("from", "NODE", "The node to start at").required(),
            Arg::option("to", "NODE", "The node to reach").required(),
            Arg::flag("undirected", "Lets every edge lead both ways"),
            Arg::option(
                "cost",
                "COLUMN",
                "The name or number of the cost's column; none counts steps",
            ),
            Arg::option("estimates", "FILE", "The heuristic, as lines `node value`"),
            Arg::option("separator", "NAME", "What sets the columns apart, if that is in doubt")
                .choices(&["space", "tab", "comma", "semicolon"]),
        ]
    }

    fn example(&self) -> &'static str {
        "roads.csv --from Leeds --to York --undirected"
    }

    #[inline]
    fn read(&self, call: &Call) -> Result<Instances, Failure> {
        let (from, to) = (call.required("from")?, call.required("to")?);
        let (from, to) = (from.text().trim(), to.text().trim());
        let source = call.source("file")?;
        let network = match call.value("cost").as_ref().map(|column| column.whole().trim()) {
            None => reader(call).read(&source),
            Some(column) if column.is("none") => reader(call).read_with_cost(&source, None),
            Some(column) => reader(call).read_with_cost(&source, Some(column.text())),
        }?;
        for note in network.notes() {
            call.note(format_args!("{}: {note}", source.name()));
        }
        let name = source.name().to_owned();
        drop(source);

        let mut journey = network.journey(from, to).map_err(|error| format!("{name}: {error}"))?;
        let mut engine = "dijkstra";
        if call.has("estimates") {
            let source = call.source("estimates")?;
            (journey, engine) = (journey.with_estimates(&source)?, "a-star");
            for note in journey.notes() {
                call.note(format_args!("{}: {note}", source.name()));
            }
        }
        let has_decimals = journey.decimal_places() > 0;
        let scale = journey.true_cost(1).recip().round();
        let mut instance = Instance::path(journey, |journey, &node| journey.name(node).to_owned());
        if has_decimals {
            instance = instance.true_cost(|journey: &Journey, path| journey.true_cost(path.cost()));
            instance = instance.cost_scale(scale);
        }
        Ok(instance.named(format!("{from} to {to}")).default_engine(engine).into())
    }
}

fn reader(call: &Call) -> Reader {
    let reader = Reader::default().undirected(call.has("undirected"));
    call.value("separator").map_or(reader, |name| {
        reader.separator(match name.text() {
            "tab" => Separator::Tab,
            "comma" => Separator::Comma,
            "semicolon" => Separator::Semicolon,
            _ => Separator::Space,
        })
    })
}
