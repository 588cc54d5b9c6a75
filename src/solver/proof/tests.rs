use itertools::Itertools;

use super::*;
use crate::formats::steps::{ProofFormat, Steps};
use crate::kernel::Formula;
use crate::kernel::tests::check_lrat;
use crate::runtime::stop::Stop;
use crate::solver::tests::{is_satisfiable, random_clauses};

/// Unsatisfiable, but not by unit propagation.
const SQUARE: [[i32; 2]; 5] = [[1, 2], [-1, 2], [1, -2], [-1, -2], [3, 4]];

/// Whatever converts must also pass the checker.
fn converted(
    formula: &Formula,
    proof: &[u8],
    format: Option<ProofFormat>,
) -> Result<ProofFormat, String> {
    let mut log = ProofLog::new(formula, &std::env::temp_dir());
    let mut steps = Steps::open(proof, format, formula.clause_count()).unwrap();
    convert(formula, &mut steps, &mut log, &Stop::new()).map_err(|failure| failure.to_string())?;
    check_lrat(formula, write_trimmed(&log, Vec::new()).unwrap().as_slice()).unwrap();
    Ok(steps.format())
}

fn on_square(proof: impl AsRef<[u8]>) -> Result<ProofFormat, String> {
    converted(&Formula::from_dimacs(&SQUARE), proof.as_ref(), None)
}

#[test]
fn drat_may_have_steps_that_are_useless_or_even_wrong() {
    for proof in [
        "2 0\n0\n",
        "2 0 0",
        "c comment\r\n\r\n2\r\n0\r\n0\r\nd 2 0\r\n",
        "-3 0\n9 0\n1 -1 0\nd 4 0\nd 77 0\n2 2 0\n0",
        "d 3 4 0\n2 0\nd 2 0\n0\n",
    ] {
        assert_eq!(on_square(proof), Ok(ProofFormat::Drat), "{proof:?}");
    }
}

#[test]
fn lrat_may_have_gaps_and_needless_hints() {
    for proof in [
        "6 2 0 1 2 0\n7 0 6 3 4 0\n",
        "5 d 5 0\n9 2 2 0 1 1 2 77 0\n9 d 1 2 99 0\n8 0 9 9 3 4 0\n8 d 3 0\n",
        "4611686018427387904 2 0 1 2 0\n4611686018427387905 0 4611686018427387904 3 4 0\n",
        "6 1 0 -4 3 1 -2 1 3 0\n7 0 6 2 4 0",
    ] {
        assert_eq!(on_square(proof), Ok(ProofFormat::Lrat), "{proof:?}");
    }
}

#[test]
fn a_failure_names_the_first_step_at_fault() {
    for (proof, fault) in [
        ("", "without the empty clause"),
        ("3 0\n", "without the empty clause"),
        ("3 0\n1 -", "cut short"),
        ("0\n", "at line 1, the empty clause does not follow"),
        ("d 2 1 0\n2 0\n0\n", "at line 2, a clause is neither RUP nor RAT"),
        ("3 0\n1 x 0", "line 2, column 3: expected a number, found \"x\""),
        ("99999999 0 0", "the hints for the empty clause do not lead to a conflict"),
        ("6 3 4 0 5 0\n", "without the empty clause"),
        ("6 3 4 0 5 0\n7 0 6 3 4", "cut short"),
        ("6 2 0 1 0\n7 0 6 3 4 0", "at line 1, the hints show a clause to be neither"),
        ("6 2 0 5 1 2 0\n7 0 6 3 4 0", "hint 5 is neither unit nor falsified"),
        ("5 d 1 0\n6 2 0 1 2 0", "clause 1, which does not exist or was deleted"),
        ("6 3 4 0 5 0\n6 2 0 1 2 0", "cannot have the id 6"),
    ] {
        let failure = on_square(proof).unwrap_err();
        assert!(failure.contains(fault), "{proof:?}: {failure}");
    }
}

#[test]
fn binary_proofs_are_told_apart_even_if_they_look_like_text() {
    assert_eq!(on_square(b"a\x04\0a\0"), Ok(ProofFormat::BinaryDrat));
    assert_eq!(on_square(b"d 1 2\0a\x04\0a\0"), Ok(ProofFormat::BinaryDrat));
    assert_eq!(on_square(b"a 0\n\0a\x04\0a\0"), Ok(ProofFormat::BinaryDrat));
    assert_eq!(on_square(b"a0\x04\0\x02\x04\0a2\x000\x06\x08\0"), Ok(ProofFormat::BinaryLrat));
    assert_eq!(on_square(b"d\n\0a0\x04\0\x02\x04\0a2\x000\x06\x08\0"), Ok(ProofFormat::BinaryLrat));
    assert!(on_square(b"a\x06\0x\0\0").unwrap_err().contains("byte"));
}

#[test]
fn what_follows_the_refutation_is_of_no_account() {
    use ProofFormat::{BinaryDrat, BinaryLrat, Drat, Lrat};
    let proofs: [(&[u8], _); 5] = [
        (b"2 0\n0\n", Drat),
        (b"d 3 4 0\n2 0\n0\n", Drat),
        (b"6 2 0 1 2 0\n7 0 6 3 4 0\n", Lrat),
        (b"a\x04\0a\0", BinaryDrat),
        (b"a0\x04\0\x02\x04\0a2\x000\x06\x08\0", BinaryLrat),
    ];
    let endings: [&[u8]; 5] = [b"0\n", b"d\x02\x000\n", b"s UNSATISFIABLE\n", b"\0\xff\0", b"1 -"];
    for ((proof, format), ending) in proofs.into_iter().cartesian_product(endings) {
        assert_eq!(on_square([proof, ending].concat()), Ok(format), "{}", ending.escape_ascii());
    }
}

#[test]
fn frat_is_named() {
    for proof in [b"o 1 1 2 0\n".as_slice(), b"c solver\n\no 1  1 2 0\n", b"o\x02\x02\x04\0"] {
        for format in [None, Some(ProofFormat::Lrat)] {
            let error = Steps::open(proof, format, 5).err().unwrap().to_string();
            assert!(error.contains("FRAT") && error.contains("frat-rs elab"), "{error}");
        }
    }
}

#[test]
fn a_blocked_clause_gets_a_group_for_each_partner() {
    let formula = Formula::from_dimacs(&SQUARE);
    let mut log = ProofLog::new(&formula, &std::env::temp_dir());
    let mut steps = Steps::new(b"5 -3 0 -5 3 0".as_slice(), ProofFormat::Drat);
    assert!(convert(&formula, &mut steps, &mut log, &Stop::new()).is_err());
    let mut buffer = Vec::new();
    let hints = log.read_block(0, &mut buffer).unwrap().iter().map(|step| step.hints).collect_vec();
    assert_eq!(hints, [&[][..], &[-6]]);
}

#[test]
fn a_format_that_is_given_overrides_the_guess() {
    // As LRAT, this starts with a clause whose id is 77.
    let proof = b"77 2 0\n2 0\n78 0\n0\n";
    assert!(on_square(proof).is_err());
    assert!(converted(&Formula::from_dimacs(&SQUARE), proof, Some(ProofFormat::Drat)).is_ok());
}

#[test]
fn a_huge_literal_costs_no_memory_and_endless_ones_meet_a_limit() {
    let huge = 1_i64 << 62;
    assert!(on_square(format!("2 {huge} 0\n2 -{huge} 0\n2 0\n0\n")).is_ok());
    assert!(on_square(b"a\x04\x80\x80\x80\x80\x80\x80\x80\x80\x80\x01\0a\x04\0a\0").is_ok());
    assert!(on_square([b"a".as_slice(), &[0xff; 20]].concat()).unwrap_err().contains("64 bits"));
    assert!(on_square("1 ".repeat(1 << 17)).unwrap_err().contains("list is longer than the limit"));
    assert!(
        on_square(" ".repeat(2 << 20)).unwrap_err().contains("line 1 is longer than the limit")
    );
    let wide = format!("1 2 {} 0\n", (5..1000).join(" "));
    assert!(on_square(wide.repeat(3000)).unwrap_err().contains("exceeds the limit"));
}

/// Random clauses over the formula's variables and two new ones: many are RAT, and some are wrong.
#[test]
fn seeded_drat_converts_only_if_the_truth_table_agrees() {
    let (mut rng, mut refuted) = (fastrand::Rng::with_seed(5), 0);
    for round in 0..600 {
        let clauses = random_clauses(&mut rng, 6, 18 + round % 20);
        let mut known = clauses.clone();
        let mut proof = Vec::new();
        for mut lemma in random_clauses(&mut rng, 8, 300) {
            rng.shuffle(&mut lemma);
            lemma.truncate(rng.usize(1..=3));
            proof.push(format!("{} 0", lemma.iter().join(" ")));
            known.push(lemma);
            if rng.u8(..30) == 0 {
                proof.push(format!("d {} 0", rng.choice(&known).unwrap().iter().join(" ")));
            }
        }
        let proof = proof.join("\n") + "\n0\n";
        if converted(&Formula::from_dimacs(&clauses), proof.as_bytes(), Some(ProofFormat::Drat))
            .is_ok()
        {
            assert!(!is_satisfiable(&clauses));
            refuted += 1;
        }
    }
    assert!(refuted > 100, "{refuted}");
}
