//! As a page: the source with its marks, and the table of what kills what.

use super::{HardeningView, NO_MISTAKE, change, in_words, text};
use crate::search::harden::{Entry, Hardening, Subject, Target};
use crate::view::html;
use crate::view::text::visible;
use maud::{Markup, html};
use std::collections::BTreeSet;

pub fn page(shown: HardeningView) -> String {
    let (outcome, idle) = (shown.outcome, shown.idle());
    let body = html! {
        h1 { "The strength of the tests" }
        pre { (anstream::adapter::strip_str(&text::summary(shown))) }
        @if let Some(subject) = outcome.task.subject { (source(outcome, subject)) }
        (table(shown))
        @if !idle.is_empty() {
            h2 { "Tests that kill nothing of their own" }
            p { (visible(&idle.join(", "))) }
        }
    };
    html::page(outcome.task.problem, "Hardening", body)
}

fn source(outcome: &Hardening, subject: &Subject) -> Markup {
    let is_unreached = |number| outcome.unreached.as_ref().is_some_and(|unreached| unreached.now.contains(&number));
    html! {
        h2 { (visible(&subject.name)) }
        p.faint { "Beside each line is how many of its mutants are killed. " (NO_MISTAKE) }
        table.source {
            @for (line, number) in subject.syntax.text.lines().zip(1..) {
                @let mutants: Vec<_> = outcome.mutants().filter(|(_, mutant)| mutant.line == number).collect();
                @let killed = mutants.iter().filter(|(target, _)| outcome.matrix.is_killed(target, None)).count();
                tr.got[is_unreached(number)] {
                    td.number.faint { (number) }
                    td.number.good[killed == mutants.len()].bad[killed < mutants.len()] {
                        @if !mutants.is_empty() { (killed) "/" (mutants.len()) }
                    }
                    td {
                        (visible(&line.replace('\t', "    ")))
                        @if is_unreached(number) { div.remark.bad { "no test reaches this line" } }
                        @for (target, mutant) in &mutants {
                            @if !outcome.matrix.is_killed(target, None) {
                                div.remark.bad { "survives: " (visible(&change(mutant))) }
                            } @else if !outcome.matrix.was_killed_before(target, None) {
                                div.remark.good { "killed by a new test: " (visible(&change(mutant))) }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn table(shown: HardeningView) -> Markup {
    let idle = shown.idle();
    let is_needed = |(name, entry): &(String, &Entry)| !entry.kills.is_empty() && !idle.contains(&name.as_str());
    let tests: Vec<(String, &Entry)> = shown.tests().filter(is_needed).collect();
    let targets: BTreeSet<&Target> = tests.iter().flat_map(|(_, entry)| entry.kills.keys()).collect();
    html! {
        h2 { "What kills what" }
        p.faint { "An empty cell is a pass, or a pair that was not run." }
        div.scroll { table.kills {
            tr { th {} @for (name, entry) in &tests { th.good[entry.is_added] { span { (visible(name)) } } } }
            @for target in targets {
                tr {
                    td { (visible(&in_words(shown.outcome, target))) }
                    @for (_, entry) in &tests {
                        @if let Some(verdict) = entry.kills.get(target) { td.expected { (verdict.code()) } } @else { td {} }
                    }
                }
            }
        } }
    }
}
