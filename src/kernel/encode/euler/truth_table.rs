//! A small function of a few literals, as a number in unary.
//!
//! A *case* gives each input the value false, true or "either". For each bound on the function, there
//! is a clause for every widest case that implies the bound. So unit propagation finds all that follows.

use crate::kernel::encode::circuit::Circuit;
use crate::kernel::encode::counter::Unary;
use crate::kernel::logic::cnf::Lit;

const EITHER: usize = 2;

/// By how much `value` exceeds its least value, and that least value. `value` takes the inputs in order.
pub(super) fn excess(
    circuit: &mut Circuit,
    inputs: &[Lit],
    value: impl Fn(&[bool]) -> isize,
) -> (Unary, isize) {
    // A case is a number in base 3, with a digit for each input.
    let places: Vec<usize> = (0..).map(|power| 3_usize.pow(power)).take(inputs.len()).collect();
    let digit = |case: usize, place: usize| case / place % 3;
    let mut ranges: Vec<(isize, isize)> = Vec::new();
    for case in 0..=EITHER * places.iter().sum::<usize>() {
        ranges.push(if let Some(place) = places.iter().find(|&&at| digit(case, at) == EITHER) {
            let (off, on) = (ranges[case - 2 * place], ranges[case - place]);
            (off.0.min(on.0), off.1.max(on.1))
        } else {
            let exact = value(&Vec::from_iter(places.iter().map(|&at| digit(case, at) == 1)));
            (exact, exact)
        });
    }
    let (least, most) = ranges[ranges.len() - 1];

    let mut number: Vec<Lit> = Vec::new();
    for bound in least..most {
        let exceeds = circuit.fresh();
        let implied = |case: usize| match ranges[case] {
            (least, _) if least > bound => Some(exceeds),
            (_, most) => (most <= bound).then_some(!exceeds),
        };
        for (case, conclusion) in (0..ranges.len()).filter_map(|case| Some((case, implied(case)?)))
        {
            let given = places.iter().zip(inputs).filter(|&(&at, _)| digit(case, at) != EITHER);
            let mut wider = given.clone().map(|(&at, _)| case + (EITHER - digit(case, at)) * at);
            if wider.all(|wider| implied(wider).is_none()) {
                let unmet =
                    given.map(|(&at, &input)| if digit(case, at) == 1 { !input } else { input });
                circuit.require(unmet.chain([conclusion]));
            }
        }
        if let Some(&below) = number.last() {
            circuit.require([!exceeds, below]);
        }
        number.push(exceeds);
    }
    (Unary(number), least)
}
