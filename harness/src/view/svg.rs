//! A small tree or graph as inline SVG. A tree hangs from its first vertex; any other graph lies on a circle.

use generators::Graph;
use maud::{Markup, html};
use std::collections::BTreeMap;

const MOST_VERTICES: usize = 40;
const MOST_EDGES: usize = 120;
const RADIUS: f64 = 17.0;
const SPACING: f64 = 96.0;
const MARGIN: f64 = 76.0;

type Point = (f64, f64);

/// Gives `None` if it is too large to read.
pub fn picture(graph: &Graph) -> Option<Markup> {
    if graph.labels.is_empty() || graph.labels.len() > MOST_VERTICES || graph.edges.len() > MOST_EDGES {
        return None;
    }
    let points = as_tree(graph).unwrap_or_else(|| on_circle(graph.labels.len()));
    let extent = |axis: fn(&Point) -> f64| {
        let (least, most) = points
            .iter()
            .map(axis)
            .fold((f64::MAX, f64::MIN), |(least, most), value| (least.min(value), most.max(value)));
        (least - MARGIN, most - least + 2.0 * MARGIN)
    };
    let ((left, width), (top, height)) = (extent(|point| point.0), extent(|point| point.1));
    let mut between: BTreeMap<(usize, usize), Vec<usize>> = BTreeMap::new();
    graph
        .edges
        .iter()
        .enumerate()
        .for_each(|(index, &(a, b, _))| between.entry((a.min(b), a.max(b))).or_default().push(index));
    Some(html! {
        svg viewBox={ (left) " " (top) " " (width + 20.0) " " (height) } width=(width + 20.0) role="img" aria-label="The input's graph" {
            defs { marker #arrow viewBox="0 0 10 10" refX="9" refY="5" markerWidth="7" markerHeight="7" orient="auto" { path d="M0 0L10 5L0 10z" {} } }
            @for parallel in between.values() {
                @for (rank, &index) in parallel.iter().enumerate() {
                    @let (from, to, label) = &graph.edges[index];
                    @let (path, (x, y)) = if from == to { ring(points[*from], rank) } else { arc(points[*from], points[*to], (rank as f64 - (parallel.len() - 1) as f64 / 2.0) * if from < to { 1.0 } else { -1.0 }) };
                    path.edge d=(path) marker-end=[graph.directed.then_some("url(#arrow)")] {}
                    @if !label.is_empty() { text.weight x=(x) y=(y) { (label) } }
                }
            }
            @for (label, (x, y)) in graph.labels.iter().zip(&points) {
                @let (name, note) = label.split_once('\n').unwrap_or((label, ""));
                circle cx=(x) cy=(y) r=(RADIUS) {}
                text.name x=(x) y=(y) { (name) }
                @if !note.is_empty() { text.note x=(x + RADIUS + 2.0) y=(y - RADIUS + 2.0) { (note) } }
            }
        }
    })
}

fn as_tree(graph: &Graph) -> Option<Vec<Point>> {
    /// Leaves take the next free column, and a parent stands over its children.
    fn place(graph: &Graph, vertex: usize, depth: f64, next_column: &mut f64, points: &mut [Option<Point>]) -> f64 {
        points[vertex] = Some((0.0, 0.0));
        let mut children = Vec::new();
        for next in
            graph.edges.iter().filter_map(|&(a, b, _)| (a == vertex).then_some(b).or((b == vertex).then_some(a)))
        {
            if points[next].is_none() {
                children.push(place(graph, next, depth + 1.0, next_column, points));
            }
        }
        let column = children
            .first()
            .zip(children.last())
            .map_or_else(|| std::mem::replace(next_column, *next_column + 1.0), |(a, b)| a.midpoint(*b));
        points[vertex] = Some((column * SPACING * 1.1, depth * SPACING * 0.8));
        column
    }
    let mut points = vec![None; graph.labels.len()];
    place(graph, 0, 0.0, &mut 0.0, &mut points);
    points.into_iter().collect::<Option<Vec<_>>>().filter(|points| graph.edges.len() + 1 == points.len())
}

fn on_circle(count: usize) -> Vec<Point> {
    let radius = (count as f64 * SPACING / 7.0).max(SPACING);
    let angle = |vertex: usize| std::f64::consts::TAU * vertex as f64 / count as f64;
    (0..count)
        .map(|vertex| ((-radius * angle(vertex).cos()).round(), (-radius * angle(vertex).sin()).round()))
        .collect()
}

/// Gives a path from rim to rim, bent aside by `bend` lanes, and the place for its label.
fn arc(from: Point, to: Point, bend: f64) -> (String, Point) {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let aside = 52.0 * bend / dx.hypot(dy);
    let control = (from.0 + dx / 2.0 - dy * aside, from.1 + dy / 2.0 + dx * aside);
    let rim = |centre: Point| {
        let share = RADIUS / (control.0 - centre.0).hypot(control.1 - centre.1);
        format!("{:.1} {:.1}", centre.0 + (control.0 - centre.0) * share, centre.1 + (control.1 - centre.1) * share)
    };
    let middle = (control.0.midpoint(from.0 + dx / 2.0).round(), control.1.midpoint(from.1 + dy / 2.0).round());
    (format!("M{} Q{:.1} {:.1} {}", rim(from), control.0, control.1, rim(to)), middle)
}

fn ring((x, y): Point, rank: usize) -> (String, Point) {
    let reach = 44.0 + 20.0 * rank as f64;
    (format!("M{} {} c-30 {reach} 48 {reach} 18 0", x - 9.0, y + 14.0), (x, y + 20.0 + reach * 0.75))
}
