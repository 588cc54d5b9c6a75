use std::io;

use itertools::Itertools;

use super::*;
use crate::formats::lrat::write_text;
use crate::kernel::tests::check_lrat as check;
use crate::runtime::solver_choice::Solver;
use crate::runtime::stop::Stop;
use crate::solver::proof::{BinaryWriter, write_trimmed};
use crate::solver::tests::{is_satisfiable, random_clauses};
use crate::solver::{Answer, Task};

/// All four clauses over two variables, and one that is of no use.
const SQUARE: &[&[i32]] = &[&[1, 2], &[-1, 2], &[1, -2], &[-1, -2], &[3, 4]];

fn binary(text: &str) -> Vec<u8> {
    let mut writer = BinaryWriter::new(Vec::new());
    for line in text.lines() {
        let numbers =
            line.split_whitespace().filter_map(|word| word.parse::<i64>().ok()).collect_vec();
        let mut lists = numbers[1..].split(|&number| number == 0).map(<[i64]>::to_vec);
        if line.contains('d') {
            writer.delete(lists.next().unwrap()).unwrap();
        } else {
            writer.add(numbers[0], lists.next().unwrap(), lists.next().unwrap()).unwrap();
        }
    }
    writer.finish().unwrap()
}

fn verdict(clauses: &[&[i32]], proof: &[u8]) -> String {
    check(&Formula::from_dimacs(clauses), proof)
        .map_or_else(|rejection| format!("{:?}", rejection.fault), |()| "accepted".into())
}

/// One test for each proof of `SQUARE`.
macro_rules! proofs {
    ($($name:ident: $text:expr => $verdict:expr;)*) => {$(
        #[test]
        fn $name() {
            assert_eq!(verdict(SQUARE, &binary($text)), $verdict);
        }
    )*};
}

proofs! {
    accepts_rup: "6 2 0 1 2 0\n7 0 6 3 4 0" => "accepted";
    accepts_gaps_in_ids: "4611686018427387902 2 0 1 2 0\n4611686018427387903 0 4611686018427387902 3 4 0" => "accepted";
    accepts_steps_after_the_empty_clause: "6 2 0 1 2 0\n7 0 6 3 4 0\n7 d 1 2 99 0" => "accepted";
    accepts_repeated_literals: "6 2 2 0 1 2 0\n7 0 6 3 4 0" => "accepted";
    accepts_a_tautology: "6 3 -3 0 0\n7 2 0 1 2 0\n8 0 7 3 4 0" => "accepted";
    accepts_rat: "6 1 0 -2 1 3 -4 3 1 0\n7 0 6 2 4 0" => "accepted";
    accepts_a_definition: "6 9 -1 -2 0 0\n7 -9 1 0 0\n8 2 0 1 2 0\n9 0 8 3 4 0" => "accepted";

    rejects_an_empty_proof: "" => "NoEmptyClause";
    rejects_a_proof_that_stops_early: "6 2 0 1 2 0" => "NoEmptyClause";
    rejects_an_unjustified_empty_clause: "99999999 0 0" => "NoConflict";
    rejects_hints_that_run_out: "6 2 0 1 2 0\n7 0 6 3 0" => "NoConflict";
    rejects_rat_for_the_empty_clause: "6 0 -1 0" => "NoConflict";
    rejects_a_hint_with_two_open_literals: "6 2 0 5 1 2 0" => "NotUnit(5)";
    rejects_a_satisfied_hint: "6 2 0 3 1 2 0" => "NotUnit(3)";
    rejects_hints_out_of_order: "6 2 0 1 2 0\n7 0 3 6 4 0" => "NotUnit(3)";
    rejects_an_unknown_hint: "6 2 0 1 8 0" => "NoSuchClause(8)";
    rejects_a_clause_as_its_own_hint: "6 0 6 0" => "NoSuchClause(6)";
    rejects_a_deleted_hint: "5 d 2 0\n6 2 0 1 2 0" => "NoSuchClause(2)";
    rejects_deleting_twice: "5 d 5 5 0" => "NoSuchClause(5)";
    rejects_overwriting_a_clause: "5 2 0 1 2 0" => "StaleId(5)";
    rejects_a_falling_id: "9 2 0 1 2 0\n8 0 9 3 4 0" => "StaleId(8)";
    rejects_a_negative_id: "-6 2 0 1 2 0" => "StaleId(-6)";
    rejects_a_huge_variable: "6 2000000000 0 0" => "BadLiteral(2000000000)";
    rejects_a_literal_that_would_wrap_around: "6 4294967298 0 1 2 0" => "BadLiteral(4294967298)";
    rejects_rat_with_a_group_missing: "6 1 0 -2 1 3 0" => "NotRat(4)";
    rejects_rat_with_a_group_that_runs_out: "6 1 0 -2 1 3 -4 0" => "NotRat(4)";
    rejects_rat_on_a_literal_other_than_the_first: "6 -3 9 0 0" => "NotRat(5)";
    rejects_rat_that_overlooks_a_derived_clause: "6 9 0 0\n7 -9 0 0" => "NotRat(6)";
}

#[test]
fn rejects_malformed_bytes() {
    assert_eq!(verdict(SQUARE, b"6 2 0 1 2 0\n"), "UnknownStep(54)");
    assert_eq!(verdict(SQUARE, b"a\x0c\x04"), "CutShort");
    assert_eq!(verdict(SQUARE, b"a\x8c"), "CutShort");
    assert_eq!(verdict(SQUARE, b"a\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01\0\0"), "TooLarge");
}

#[test]
fn rejects_an_endless_step() {
    let rejection = check(&Formula::from_dimacs(SQUARE), b"d".chain(io::repeat(2))).unwrap_err();
    assert!(matches!(rejection.fault, Fault::TooLarge));
}

#[test]
fn rejects_every_proper_prefix_and_says_where() {
    let proof = binary("6 2 0 1 2 0\n6 d 1 2 0\n7 0 6 3 4 0");
    for length in 0..proof.len() {
        assert_eq!(
            check(&Formula::from_dimacs(SQUARE), &proof[..length]).unwrap_err().offset,
            length as u64
        );
    }
}

#[test]
fn no_seeded_step_makes_a_satisfiable_formula_unsatisfiable() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut not_implied = 0;
    for _ in 0..1500 {
        let mut clauses = random_clauses(&mut rng, 5, 9);
        if !is_satisfiable(&clauses) {
            continue;
        }
        let mut checker = Checker::new(&Formula::from_dimacs(&clauses));
        for _ in 0..40 {
            let id = checker.last_id + 1;
            let clause = (0..rng.usize(..3))
                .map(|_| rng.i32(1..=6) * if rng.bool() { 1 } else { -1 })
                .collect_vec();
            let hints = (0..rng.usize(..5))
                .map(|_| rng.i64(1..id) * if rng.u8(..3) == 0 { -1 } else { 1 })
                .collect_vec();
            if checker.add(id, &clause.iter().map(|&lit| lit.into()).collect_vec(), &hints).is_ok()
            {
                let negation = clause.iter().map(|lit| vec![-lit]);
                not_implied += usize::from(is_satisfiable(
                    &clauses.iter().cloned().chain(negation).collect_vec(),
                ));
                clauses.push(clause);
                assert!(is_satisfiable(&clauses), "{clauses:?}");
            }
            checker.assignment.undo_to(0);
        }
    }
    assert!(not_implied > 1000, "only {not_implied} steps needed RAT");
}

/// Changes one number of a proof, or drops one. Ids and the zeros that end lists stay.
fn mutate(rng: &mut fastrand::Rng, proof: &str) -> String {
    let mut lines =
        proof.lines().map(|line| line.split(' ').map(String::from).collect_vec()).collect_vec();
    let words = rng.choice(lines.iter_mut()).unwrap();
    let Some(at) = rng.choice(
        (1..words.len()).filter(|&at| !["0", "d"].contains(&words[at].as_str())).collect_vec(),
    ) else {
        return proof.into();
    };
    let is_literal = words[1] != "d" && !words[..at].contains(&"0".into());
    match rng.u8(..3) {
        0 => drop(words.remove(at)),
        1 if is_literal => words[at] = (-words[at].parse::<i32>().unwrap()).to_string(),
        _ if is_literal => words[at] = rng.i32(1..=12).to_string(),
        _ => words[at] = rng.i32(1..=words[0].parse().unwrap()).to_string(),
    }
    lines.iter().map(|words| words.join(" ")).join("\n")
}

#[test]
fn agrees_with_an_outside_checker_on_seeded_valid_and_mutated_proofs() {
    let mut rng = fastrand::Rng::with_seed(5);
    let (folder, stop) = (std::env::temp_dir(), Stop::new());
    let (mut accepted, mut rejected) = (0, 0);
    for _ in 0..150 {
        let clauses = random_clauses(&mut rng, 12, 70);
        let formula = Formula::from_dimacs(&clauses);
        let task = Task {
            formula: &formula.clone().into(),
            budget: None,
            proof_in: Some(&folder),
            stop: &stop,
        };
        let Answer::Unsatisfiable(Some(log)) =
            task.run(Solver::default().backend().unwrap(), None).unwrap()
        else {
            continue;
        };
        let mut text = Vec::new();
        write_text(write_trimmed(&log, Vec::new()).unwrap().as_slice(), clauses.len(), &mut text)
            .unwrap();
        let valid = String::from_utf8(text).unwrap();
        ordeal_lrat::check(&clauses, &valid).unwrap();
        check(&formula, binary(&valid).as_slice()).unwrap();

        for _ in 0..40 {
            let mutant = mutate(&mut rng, &valid);
            let theirs = ordeal_lrat::check(&clauses, &mutant).is_ok();
            // The outside checker knows no RAT, so there it is compared on RUP alone.
            let ours = check(&formula, binary(&mutant).as_slice()).is_ok()
                && is_all_rup(&formula, &mutant);
            assert_eq!(ours, theirs, "{clauses:?}\n{mutant}");
            *(if ours { &mut accepted } else { &mut rejected }) += 1;
        }
    }
    assert!(accepted > 200 && rejected > 2000, "{accepted} accepted, {rejected} rejected");
}

/// For a proof that is accepted: whether no step up to the empty clause fell back on RAT.
fn is_all_rup(formula: &Formula, text: &str) -> bool {
    let (mut checker, proof) = (Checker::new(formula), binary(text));
    let mut reader = Reader::new(proof.as_slice());
    while let Some(step) = reader.step().unwrap() {
        let Step::Add { id, literals, hints } = step else { continue };
        let clause: Box<[Lit]> =
            literals.iter().map(|&number| Lit::from_dimacs(number).unwrap()).collect();
        let is_rup = checker.refutes_negation(&clause, hints).unwrap();
        if !is_rup || clause.is_empty() {
            return is_rup;
        }
        checker.assignment.undo_to(0);
        checker.live.insert(id, clause);
    }
    false
}

#[test]
fn memory_is_bounded_and_deleting_frees_it() {
    let tautology = |id: i64| format!("{id} {}0 0\n", "1 -1 ".repeat(1 << 19));
    let kept: String = (6..11).map(tautology).collect();
    assert_eq!(verdict(SQUARE, &binary(&kept)), "TooManyLive");
    let deleted = (6..11).map(|id| tautology(id) + &format!("{id} d {id} 0\n")).join("");
    assert_eq!(verdict(SQUARE, &binary(&deleted)), "NoEmptyClause");
}

#[test]
fn a_check_that_is_stopped_accepts_nothing() {
    let proof = binary("6 2 0 1 2 0\n7 0 6 3 4 0");
    let rejection =
        check_until(&Formula::from_dimacs(SQUARE), proof.as_slice(), || true).unwrap_err();
    assert!(matches!(rejection.fault, Fault::Stopped));
}
