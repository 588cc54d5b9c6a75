//! The winning sets: listed, or for X the paths of a graph or the places of a shape.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow::{Break, Continue};

use itertools::Itertools;
use lazy_regex::regex_captures;

use super::file::File;
use crate::analysis::paths::Graph;
use crate::formats::game::sets::{Collected, Fault, too_many};
use crate::kernel::Content;
use crate::kernel::game::definition::{MAX_SHAPES, Schedule, Sets};

/// The ways to say how X wins, each with its code words.
const KINDS: [&[&str]; 4] = [
    &["#blackgoal", "#neighbours"],
    &["#neighbours", "#startboarder", "#endboarder"],
    &["#edges", "#source", "#target"],
    &["#blackwins"],
];

/// A graph with this many sites has few least paths, so that its certificate can list them all.
const FEW_SITES: usize = 25;

/// In one line of `#blackgoal`.
const MAX_TERMS: usize = 100;

pub(super) fn of_x(file: &File, schedule: &Schedule) -> Result<Sets, Fault> {
    let kind = KINDS.into_iter().find(|kind| file.has(kind[0])).unwrap_or(KINDS[3]);
    let is_other = |code: &&str| !kind.contains(code) && file.words(code).next().is_some();
    if let Some(code) = KINDS.concat().into_iter().find(is_other) {
        let kinds = KINDS.map(|kind| kind.join(" ")).join(", or by ");
        let reason = format!("{code} does not go with the other fields: X wins either by {kinds}");
        return Err(Fault::at(file.place(code), reason));
    }
    match kind[0] {
        "#blackgoal" => shapes(file),
        "#neighbours" => paths(&neighbours(file)?, schedule, file.place("#neighbours")),
        "#edges" => paths(&edges(file)?, schedule, file.place("#edges")),
        code => listed(file, code),
    }
}

pub(super) fn listed(file: &File, code: &str) -> Result<Sets, Fault> {
    let mut sets = Collected::default();
    for line in file.lines(code) {
        sets.add(line, line.split_whitespace().map(|word| file.site(word)).try_collect()?)?;
    }
    Ok(sets.finish())
}

/// Each line has a site and then its neighbours.
fn neighbours(file: &File) -> Result<Graph, Fault> {
    let (mut graph, mut pairs) = (Graph::new(file.names.all.len()), HashMap::new());
    for line in file.lines("#neighbours") {
        let mut sites = line.split_whitespace().map(|word| file.site(word));
        let Some(first) = sites.next().transpose()? else { continue };
        sites.try_for_each(|site| site.map(|site| _ = pairs.insert((first, site), line)))?;
    }
    for (&(a, b), line) in pairs.iter().sorted_unstable() {
        if !pairs.contains_key(&(b, a)) {
            let [a, b] = [a, b].map(|site| &file.names.all[site]);
            return Err(Fault::at(
                line,
                format!("{a:?} has the neighbour {b:?}, but not the reverse"),
            ));
        }
        graph.join(a, b);
    }
    for (code, end) in [("#startboarder", graph.source), ("#endboarder", graph.target)] {
        file.required(code)?
            .try_for_each(|word| file.site(word).map(|site| graph.join(end, site)))?;
    }
    Ok(graph)
}

fn edges(file: &File) -> Result<Graph, Fault> {
    let (mut graph, mut ends) = (Graph::new(file.names.all.len()), HashMap::new());
    for (code, end) in [("#source", graph.source), ("#target", graph.target)] {
        let word = file.required(code)?.exactly_one().ok();
        if !word.is_some_and(|word| file.site(word).is_err() && ends.insert(word, end).is_none()) {
            let reason =
                format!("the {code} needs a name of its own, which is not among the #positions");
            return Err(Fault::at(file.place(code), reason));
        }
    }
    for line in file.lines("#edges") {
        let vertex = |word| ends.get(word).map_or_else(|| file.site(word), |&end| Ok(end));
        let pair = line.split_whitespace().collect_tuple();
        let (a, b) = pair.ok_or_else(|| Fault::at(line, "an edge is a line of two names"))?;
        if a != b && ends.contains_key(a) && ends.contains_key(b) {
            return Err(Fault::at(
                line,
                "this edge joins the #source to the #target, so there is no game",
            ));
        }
        graph.join(vertex(a)?, vertex(b)?);
    }
    Ok(graph)
}

/// Every position has the initial stones, and X has at most one more for each turn. So a path that lacks two
/// more stones than that is never complete, and never even a threat. In a large graph it is left out.
fn paths(graph: &Graph, schedule: &Schedule, at: &str) -> Result<Sets, Fault> {
    let Schedule { start, turns, .. } =
        if graph.site_count() <= FEW_SITES { &Schedule::default() } else { schedule };
    let stones = |stone| start.iter().filter(|it| it.1 == stone).map(|it| it.0).collect_vec();
    let count = |turns: &Vec<Content>| turns.iter().filter(|&&it| it == Content::X).count();
    let most = turns.as_ref().map_or(usize::MAX, |turns| count(turns) + 1);
    let mut sets = Collected::default();
    let add = |path| sets.add(at, path).map_or(Break(()), Continue);
    match graph.least_paths((&stones(Content::X), &stones(Content::O)), most, add) {
        Continue(()) => Ok(sets.finish()),
        Break(()) => {
            Err(Fault::at(at, format!("the graph has too many paths to try: {}", too_many())))
        }
    }
}

/// A line of `#neighbours` has a site, the one above it and the one to its right, or `na` for none. A line of
/// `#blackgoal` is a shape such as `up(p0,p1) side(p1,p2)`.
fn shapes(file: &File) -> Result<Sets, Fault> {
    let (mut beside, mut sets) = (HashMap::new(), Collected::default());
    for line in file.required("#neighbours").map(|_| file.lines("#neighbours"))? {
        let fault =
            || Fault::at(line, "expected a new site, the one above it and the one to its right");
        let (site, up, side) = line.split_whitespace().collect_tuple().ok_or_else(fault)?;
        for (way, other) in [("up", up), ("side", side)].into_iter().filter(|it| it.1 != "na") {
            let (from, to) = (file.site(site)?, file.site(other)?);
            if beside
                .insert((from, way, true), to)
                .or(beside.insert((to, way, false), from))
                .is_some()
            {
                return Err(fault());
            }
        }
    }
    for (index, line) in file.lines("#blackgoal").enumerate() {
        let steps = steps(line).filter(|_| index < MAX_SHAPES).ok_or_else(|| {
            Fault::at(line, format!("expected one of at most {MAX_SHAPES} connected shapes, in up to {MAX_TERMS} terms such as up(p0,p1) or side(p1,p2)"))
        })?;
        let place = |first| {
            let mut cells = HashMap::from([(steps[0].0, first)]);
            for &(from, way, is_forward, to) in &steps {
                let site = *beside.get(&(cells[from], way, is_forward))?;
                (*cells.entry(to).or_insert(site) == site).then_some(())?;
            }
            Some(cells.into_values().collect())
        };
        (0..file.names.all.len()).filter_map(place).try_for_each(|set| sets.add(line, set))?;
    }
    Ok(sets.finish())
}

/// The terms of a shape, each forwards or backwards so that it starts from a cell of those before.
fn steps(line: &str) -> Option<Vec<(&str, &str, bool, &str)>> {
    let term = |word| regex_captures!(r"^(up|side)\((\w+),(\w+)\)$", word);
    let mut terms: Vec<_> =
        line.split_whitespace().take(MAX_TERMS + 1).map(term).collect::<Option<_>>()?;
    let (mut known, mut steps) = (HashSet::from([terms.first()?.2]), Vec::new());
    while let Some(next) = terms.iter().position(|it| known.contains(it.2) || known.contains(it.3))
    {
        let (_, way, a, b) = terms.remove(next);
        steps.push(if known.contains(a) { (a, way, true, b) } else { (b, way, false, a) });
        known.extend([a, b]);
    }
    (terms.is_empty() && steps.len() <= MAX_TERMS).then_some(steps)
}
