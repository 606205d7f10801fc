//! The order in which drafts are tried, with no compiler.
//!
//! A recipe is written as its level, from 0 for the smallest to 3 for the fullest, and then
//! `i` for the real itertools and `p` for the real proconio.

use super::trials::{Failure, Outcome};
use super::{Decision, LEVELS, Recipe, decide};
use crate::workspace::graph::CrateId;
use std::collections::HashMap;

const ITERTOOLS: CrateId = CrateId::new(1);
const PROCONIO: CrateId = CrateId::new(2);

fn name(recipe: &Recipe) -> String {
    let level = LEVELS.iter().position(|&level| level == recipe.level);
    let letter = |&id: &CrateId| if id == ITERTOOLS { 'i' } else { 'p' };
    let letters = String::from_iter(recipe.real.iter().map(letter));
    format!("{}{letters}", level.unwrap())
}

fn outcome(word: &str) -> Outcome {
    let failed = |errors, is_missing_name| {
        Outcome::Failed(Failure {
            errors,
            is_missing_name,
        })
    };
    match word {
        "passes" => Outcome::Passed,
        "is-refused" => Outcome::Refused,
        "lacks-a-name" => failed(1, true),
        "fails" => failed(1, false),
        "fails-twice" => failed(2, false),
        _ => panic!("no outcome `{word}`"),
    }
}

/// A story lists each trial that must be asked for with its outcome, and then the decision.
#[track_caller]
fn check(stand_ins: &[CrateId], stories: &[&str]) {
    for story in stories {
        let (trials, expected) = story.rsplit_once(", ").unwrap();
        let mut to_come = trials
            .split(", ")
            .map(|trial| trial.split_once(' ').unwrap());
        let mut made = HashMap::new();
        let decision = decide(stand_ins, &mut |recipe| {
            Ok(*made.entry(name(recipe)).or_insert_with(|| {
                let (tried, word) = to_come.next().expect(story);
                assert_eq!(name(recipe), tried, "in: {story}");
                outcome(word)
            }))
        });
        let actual = match &decision.unwrap() {
            Decision::Take(recipe) => format!("take {}", name(recipe)),
            Decision::FallBack { on, failed } => format!("take {} for {}", name(on), name(failed)),
            Decision::BlameUser { draft, errors } => {
                format!("blame {} by {}", name(draft), name(errors))
            }
        };
        assert_eq!((&*actual, to_come.next()), (expected, None), "in: {story}");
    }
}

#[test]
fn with_both_stand_ins() {
    let stories = [
        "0 passes, take 0",
        "0 is-refused, take 0",
        "0 lacks-a-name, 0i passes, take 0i",
        "0 fails, 3ip fails, blame 0 by 3ip",
        "0 lacks-a-name, 0i fails, 3ip fails, blame 0 by 3ip",
        "0 lacks-a-name, 0i fails-twice, 3ip fails-twice, blame 0i by 3ip",
        "0 lacks-a-name, 0i is-refused, 3ip fails-twice, blame 0 by 3ip",
        "0 lacks-a-name, 0i fails, 3ip passes, 0p passes, take 0p",
        "0 fails, 3ip passes, 0i fails, 0p fails, 0ip passes, take 0ip",
        "0 fails, 3ip passes, 0i fails, 0p fails, 0ip fails, 1 fails, 1i passes, take 1i for 0ip",
        "0 fails, 3ip is-refused, 0i fails, 0p is-refused, 0ip is-refused, \
         1 is-refused, 2 is-refused, 3 is-refused, take 0i",
    ];
    check(&[ITERTOOLS, PROCONIO], &stories);
}

#[test]
fn with_one_stand_in() {
    let stories = [
        "0 lacks-a-name, 0p passes, take 0p",
        "0 lacks-a-name, 0p fails, 3p passes, 1 passes, take 1 for 0p",
    ];
    check(&[PROCONIO], &stories);
}

#[test]
fn with_none() {
    let stories = [
        "0 lacks-a-name, 3 fails, blame 0 by 3",
        "0 fails, 3 passes, 1 fails, 2 passes, take 2 for 0",
        "0 fails, 3 passes, 1 fails, 2 fails, take 3 for 0",
        "0 fails, 3 is-refused, 1 passes, take 1 for 0",
    ];
    check(&[], &stories);
}
