use crate::*;
use generators::problems::{dogs, maze, procesor};

#[test]
fn every_family_stays_within_every_subtask_that_it_fits() {
    for (model, subtasks) in [(maze(), 4), (dogs(), 1), (procesor(), 2)] {
        for subtask in (1..=subtasks).map(Some) {
            for family in (0..model.families().len()).filter(|&family| model.families()[family].fits(subtask)) {
                for (size, cases) in [(Size::Min, 5), (Size::Tiny, 40), (Size::Small, 10), (Size::Medium, 2)] {
                    for number in 0..cases {
                        let case = Case { family: Some(family), subtask, ..Case::new(Seed(3), size, number) };
                        assert_eq!(
                            model.validate(&model.draw(&case).unwrap(), Rules { subtask, strict: true }),
                            Ok(()),
                            "{case:?}"
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn bad_inputs_get_their_line_and_cause() {
    let rows = [
        (
            maze(),
            None,
            "800000 800000\n1 2\n",
            "line 3: expected the number of corridors of room 2, an integer from 1 to 799999, found the end of the input",
        ),
        (
            maze(),
            None,
            "3 1\n1 2\n1 3\n1 2\n1\n",
            "line 2: expected corridors that both rooms list, found that room 1 lists room 2, which does not list it",
        ),
        (maze(), None, "3 1\n2 2 2\n1 1\n1 1\n1\n", "line 2: expected each neighbour once, found room 2 twice"),
        (maze(), None, "3 1\n2 2 3\n2 1 3\n2 1 2\n1\n", "line 3: expected a tree, found a cycle through rooms 2 and 3"),
        (
            maze(),
            None,
            "4 1\n1 2\n1 1\n1 4\n1 3\n1\n",
            "line 5: expected a tree, found 2 groups of rooms with no way between them",
        ),
        (
            maze(),
            Some(1),
            "3 1\n2 2 3\n1 1\n1 1\n1\n",
            "line 2: expected a room numbered next to 1, as in subtask 1, found `3`",
        ),
        (maze(), Some(3), "2 2\n1 2\n1 1\n1\n1\n", "line 1: expected Q, an integer from 1 to 1, found `2`"),
        (dogs(), None, "2\n1\n1\n1\n2 2\n5\n", "line 5: expected two different dogs, found dog 2 twice"),
        (dogs(), None, "2\n1\n1\n1\n1 2\n5\n6\n", "line 7: expected the end of the input, found `6`"),
        (procesor(), None, "2 1\n1 1 32\n", "line 2: expected M of instruction 1, an integer from 0 to 31, found `32`"),
        (procesor(), Some(1), "1000 1\n1 1 0\n", "line 1: expected N, an integer from 2 to 999, found `1000`"),
    ];
    for (model, subtask, input, message) in rows {
        assert_eq!(model.validate(input.as_bytes(), Rules::of(subtask)).unwrap_err().to_string(), message);
    }
}

#[test]
fn only_strict_reading_refuses_odd_numerals() {
    for numeral in ["+1", "01"] {
        let input = format!("2 1\n1 1 {numeral}\n");
        assert_eq!(procesor().canonical(input.as_bytes()).unwrap(), b"2 1\n1 1 1\n");
        assert!(procesor().validate(input.as_bytes(), STRICT).is_err());
    }
}

#[test]
fn a_default_plan_covers_every_subtask_with_families_that_fit_it() {
    for (model, subtasks) in [(maze(), 4), (dogs(), 1), (procesor(), 2)] {
        let plan = model.default_plan(subtasks);
        assert!(plan.iter().all(|line| model.families()[line.family].fits(Some(line.subtask))));
        let mut planned: Vec<usize> = plan.iter().map(|line| line.subtask).collect();
        planned.dedup();
        assert_eq!(planned, (1..=subtasks).collect::<Vec<_>>(), "{:?}", model.definition());
    }
}

#[test]
fn the_answer_that_no_values_fit_is_not_a_register() {
    let place = |input: &[u8], answer: &[u8]| procesor().token_name(input, answer, 0).map(|name| name.place);
    assert_eq!(place(b"2 1\n2 1 2\n1\n", b"0 1\n").as_deref(), Some("register 1"));
    assert_eq!(place(b"2 1\n2 1 1\n1\n", b"-1\n"), None);
}

#[test]
fn a_log_shows_how_far_its_rotations_and_results_reach() {
    let spreads = procesor().spreads(b"2 3\n1 1 4\n2 1 2\n7\n1 2 31\n", None);
    let seen: Vec<_> = spreads.iter().map(|spread| (spread.name.as_str(), spread.seen)).collect();
    assert_eq!(seen, [("N", [2, 2]), ("E", [3, 3]), ("M", [4, 31]), ("result", [7, 7])]);
}
