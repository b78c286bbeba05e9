//! `tablewalk show`

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::Result;
use tablewalk::{AnyRoute, Cost, Pose, Rules, Square, Step};

use super::betweenness::betweenness;
use super::failure::usage;
use super::output::{self, extension, note, print};
use super::progress;
use super::source::{Source, SourceFlags};
use crate::render::Picture;
use crate::render::heat::{self, HeatMap, Trace};
use crate::render::measure::{Measure, is_main, rounded};
use crate::render::subject::Subject;
use crate::render::text::{counted, one_word};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tablewalk show --piece knight -n 8 --from a1
  tablewalk show tables/den520d-octile.twk --from 139,10 --to 40,180 -o path.png
  tablewalk show --map level.txt --piece grid4 --from 4,4 --within 6
  tablewalk show --piece zebra -n 40 --eccentricity -o zebra.svg")]
pub struct Args {
    /// A table; or give rules
    table: Option<PathBuf>,

    /// Show the distance from this square; if repeated, from the nearest
    #[arg(long, value_name = "SQUARE")]
    from: Vec<String>,

    /// Show the distance to this square, or the nearest; with --from, draw the shortest path between them
    #[arg(long, value_name = "SQUARE")]
    to: Vec<String>,

    /// Draw the path as few straight lines
    #[arg(long, requires_all = ["from", "to"])]
    straight: bool,

    /// Show only what is at most this far
    #[arg(long, value_name = "LIMIT", allow_hyphen_values = true, conflicts_with = "eccentricity")]
    within: Option<Cost>,

    /// Show each square's largest distance to another [default without a square]
    #[arg(long)]
    eccentricity: bool,

    /// Show a column of `measures`: closeness, harmonic, total, reached, eccentricity, component, betweenness or within_LIMIT
    #[arg(long, value_name = "NAME", conflicts_with_all = ["eccentricity", "within"], value_parser = Measure::named)]
    measure: Option<Measure>,

    /// Estimate betweenness from so many goals
    #[arg(long, value_name = "N", requires = "measure")]
    sample: Option<u32>,

    /// Write a picture, .svg or .png
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    pub source: SourceFlags,
}

impl Args {
    fn is_eccentricity(&self) -> bool {
        self.measure.is_none() && (self.eccentricity || self.from.len() + self.to.len() == 0)
    }
}

pub fn run(args: &Args) -> Result<()> {
    let destination = args.output.as_deref().map(|path| {
        let picture =
            Picture::for_extension(&extension(path)).ok_or_else(|| usage("end -o with .svg or .png"))?;
        anyhow::Ok((output::create(path, args.source.inputs().chain(args.table.as_deref()))?, path, picture))
    });
    let destination = destination.transpose()?;
    let source = args.source.open(args.table.as_deref())?;
    if (args.eccentricity || args.measure.is_some()) && args.from.is_empty() != args.to.is_empty() {
        let flag = if args.eccentricity { "--eccentricity" } else { "--measure" };
        return Err(usage(format!(
            "{flag} takes no single square; give neither --from nor --to, or both for a path"
        )));
    }
    if args.sample.is_some() && !args.measure.as_ref().is_some_and(Measure::is_betweenness) {
        return Err(usage("--sample is for --measure betweenness; the others are exact and quick"));
    }
    if args.within.is_some() && args.from.is_empty() && args.to.is_empty() {
        return Err(usage("--within is a distance from or to a square; give --from or --to"));
    }
    if source.piece().is_none() && destination.is_some() {
        return Err(usage(
            "a graph has no board to draw; leave out -o for a list, or chart it with `tablewalk stats -o`",
        ));
    }
    let is_drawn = destination.is_some() || std::io::stdout().is_terminal();
    if is_drawn && source.numbering.floors() > Some(heat::MAX_FLOORS) {
        return Err(usage(format!(
            "at most {} floors are drawn; leave out -o, and send the numbers to a file",
            heat::MAX_FLOORS
        )));
    }
    let scene = Scene::new(&source, args).map_err(source.blame())?;
    let rules = source.rules().map_err(source.blame())?;
    let Some(board_rules) = rules.as_board() else { return scene.list(&source) };
    let mut map = scene.heat_map(&source, board_rules);
    if args.is_eccentricity() || args.measure.as_ref().is_some_and(Measure::is_skewed_by_pockets) {
        let components = rules.components()?;
        let main = components.iter().take_while(|goals| is_main(goals.len(), components[0].len())).flatten();
        map.colour_by(main.filter_map(|&goal| scene.values[goal as usize]));
    }
    map.has_limit = args.within.is_some();
    map.title = format!("{}: {}", scene.title, Subject::of(&rules).title());
    match destination {
        Some((file, path, picture)) => output::finish(file, path, &picture.encode(heat::svg(&map)?)?),
        None if std::io::stdout().is_terminal() => print(&heat::terminal(&map, heat::Screen::detect())),
        None => {
            // Plain rows have no place for a path.
            note(&map.caption);
            print(&heat::plain(&map))
        }
    }
}

/// What is shown, by numbers.
struct Scene {
    starts: Vec<u32>,
    goals: Vec<u32>,
    /// For each goal's square or node.
    values: Vec<Option<Cost>>,
    title: String,
    /// The shortest from any start to any goal.
    route: Option<AnyRoute>,
    caption: String,
    /// Whether a square was asked for as in chess.
    is_algebraic: bool,
}

impl Scene {
    fn new(source: &Source, args: &Args) -> tablewalk::Result<Self> {
        let starts: Vec<u32> = args.from.iter().map(|text| source.start(text)).collect::<Result<_, _>>()?;
        let goals: Vec<u32> = args.to.iter().map(|text| source.goal(text)).collect::<Result<_, _>>()?;
        let one_of = |names: tablewalk::Result<Vec<String>>| {
            names.map(|names| {
                if let [only] = &names[..] { only.clone() } else { format!("the nearest of {}", names.len()) }
            })
        };
        let numbering = source.numbering;
        let rows = numbering.size().map_or(0, |(rows, _)| rows);
        let is_chess =
            |text: &String| Square::algebraic(text.split(',').next().unwrap_or(text), rows).is_ok();
        let is_algebraic =
            rows > 0 && numbering.floors().is_none() && args.from.iter().chain(&args.to).any(is_chess);
        let start_name = |start| match numbering.pose(start).filter(|_| is_algebraic) {
            Some(Pose { square, heading }) => {
                let heading = heading.map(|heading| format!(",{heading}")).unwrap_or_default();
                Ok(format!("{}{}{heading}", heat::file_letters(square.col), rows - square.row))
            }
            None => source.start_name(start),
        };
        let goal_name = |goal| {
            if is_algebraic { start_name(numbering.any_heading(goal)) } else { source.goal_name(goal) }
        };
        let from = one_of(starts.iter().map(|&start| start_name(start)).collect())?;
        let to = one_of(goals.iter().map(|&goal| goal_name(goal)).collect())?;
        let (mut title, mut values) = match (&starts[..], &goals[..]) {
            _ if let Some(measure) = args.measure.as_ref().filter(|measure| measure.is_betweenness()) => {
                let (all, mut values) = (
                    betweenness(&*source.rules()?, source.weights()?.as_deref(), args.sample)?,
                    vec![None; numbering.goals() as usize],
                );
                source
                    .open_goals()?
                    .into_iter()
                    .for_each(|goal| values[goal as usize] = rounded(all[goal as usize]));
                (measure.title(), values)
            }
            _ if let Some(measure) = &args.measure => {
                (measure.title(), measure.by_goal(&source.measures(measure.limit.as_slice())?))
            }
            _ if args.is_eccentricity() && source.places.is_some() => (
                "Distance to the farthest place".into(),
                Measure::eccentricity().by_goal(&source.measures(&[])?),
            ),
            _ if args.is_eccentricity() => {
                ("Eccentricity".into(), progress::builder().eccentricities_of(source)?)
            }
            ([], _) => (format!("Distance to {to}"), {
                let field = source.field(&goals)?;
                (0..numbering.goals()).map(|goal| field.distance(numbering.any_heading(goal))).collect()
            }),
            _ => (
                format!("Distance from {from}"),
                nearest(starts.iter().map(|&start| distances_from(source, start, args.within)))?,
            ),
        };
        if let Some(limit) = args.within {
            title += &format!(", within {limit}");
            values
                .iter_mut()
                .for_each(|value| *value = value.filter(|&distance| distance.is_within(limit.to_f64())));
        }
        let mut route: Option<AnyRoute> = None;
        for (&start, &goal) in starts.iter().flat_map(|start| goals.iter().map(move |goal| (start, goal))) {
            let found = if args.straight {
                source.straight(start, goal)?.map(|straight| straight.route)
            } else {
                source.route(start, goal)?
            };
            route = route.into_iter().chain(found).min_by_key(|route| route.distance);
        }
        let caption = match &route {
            Some(route) => {
                let end = source.numbering.goal_at(route.states().last().unwrap_or(route.start));
                let (from, to) = (start_name(route.start)?, goal_name(end)?);
                format!(
                    "Path from {from} to {to}: distance {}, {}",
                    route.distance,
                    counted(route.steps.len() as u64, "move")
                )
            }
            None if starts.is_empty() || goals.is_empty() => String::new(),
            None => format!("No path from {from} to {to}"),
        };
        Ok(Self { starts, goals, values, title, route, caption, is_algebraic })
    }

    fn heat_map(&self, source: &Source, rules: &Rules) -> HeatMap {
        let numbering = source.numbering;
        let mut map = HeatMap::new(rules.board(), &self.values);
        map.starts =
            self.starts.iter().filter_map(|&start| numbering.square(numbering.goal_at(start))).collect();
        map.goals = self.goals.iter().filter_map(|&goal| numbering.square(goal)).collect();
        map.caption = self.caption.clone();
        map.is_algebraic = self.is_algebraic;
        if let Some(route) = &self.route
            && let Some(start) = numbering.pose(route.start)
        {
            let steps: Vec<Step<'_>> =
                route.steps.iter().map(|&step| numbering.step(rules.piece(), step)).collect();
            map.path = Trace::new(start.square, &steps);
            for (count, noun) in [(map.path.turns.len(), "turn"), (map.path.links.len(), "link")] {
                map.caption.extend((count > 0).then(|| format!(", {}", counted(count as u64, noun))));
            }
        }
        map
    }

    /// A node and its value a line, with `-` for no path.
    fn list(&self, source: &Source) -> Result<()> {
        note(format_args!("note: a graph has no board to draw, so each node is listed. {}.", self.title));
        note(&self.caption);
        let line = |(node, value): (u32, &Option<Cost>)| {
            Ok(format!(
                "{} {}\n",
                one_word(&source.goal_name(node)?),
                value.map_or("-".into(), |value| value.to_string())
            ))
        };
        print(&(0..).zip(&self.values).map(line).collect::<Result<String>>()?)
    }
}

/// With a limit, no more is read or searched than is within it.
fn distances_from(source: &Source, start: u32, limit: Option<Cost>) -> tablewalk::Result<Vec<Option<Cost>>> {
    let Some(limit) = limit else { return source.distances_from(start) };
    let mut distances = vec![None; source.numbering.goals() as usize];
    source
        .within(start, limit.to_f64())?
        .into_iter()
        .for_each(|(goal, distance)| distances[goal as usize] = Some(distance));
    Ok(distances)
}

/// The least of several maps, square by square.
fn nearest(
    mut maps: impl Iterator<Item = tablewalk::Result<Vec<Option<Cost>>>>,
) -> tablewalk::Result<Vec<Option<Cost>>> {
    let mut least = maps.next().transpose()?.unwrap_or_default();
    for map in maps {
        least
            .iter_mut()
            .zip(map?)
            .for_each(|(least, other)| *least = least.iter().chain(&other).min().copied());
    }
    Ok(least)
}
