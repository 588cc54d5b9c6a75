//! An exact solution in integers, close to a rough one, of sparse linear equations.

use std::collections::BTreeMap;

use itertools::Itertools;

/// Rounds of Kaczmarz's method, which brings the rough solution close to an exact one in the reals.
const PROJECTIONS: usize = 2000;

/// Its terms and its constant add up to 0.
#[derive(Clone)]
pub(super) struct Equation {
    /// For some unknowns, their coefficient.
    pub terms: BTreeMap<usize, i64>,
    pub constant: i64,
}

impl Equation {
    fn add(&mut self, factor: i64, other: &Self) -> Option<()> {
        self.constant = self.constant.checked_add(factor.checked_mul(other.constant)?)?;
        for (&unknown, &coefficient) in &other.terms {
            let own = self.terms.remove(&unknown).unwrap_or(0);
            let sum = own.checked_add(factor.checked_mul(coefficient)?)?;
            self.terms.extend((sum != 0).then_some((unknown, sum)));
        }
        Some(())
    }

    /// Takes out a factor that all its numbers have.
    fn reduce(&mut self) {
        let factor = self.terms.values().map(|it| it.abs()).min().unwrap_or(1);
        if self.terms.values().chain([&self.constant]).all(|number| number % factor == 0) {
            self.terms
                .values_mut()
                .chain([&mut self.constant])
                .for_each(|number| *number /= factor);
        }
    }
}

/// Nothing if the equations contradict each other, or if elimination meets a fraction.
#[expect(clippy::cast_possible_truncation, reason = "the solution is small")]
pub(super) fn solve(equations: &[Equation], rough: Vec<f64>) -> Option<Vec<i64>> {
    let pivots = eliminate(equations, rough.len())?;
    let mut solution =
        project(equations, rough).iter().map(|value| value.round() as i64).collect_vec();
    for (pivot, Equation { terms, constant }) in pivots.iter().rev() {
        let sum = terms
            .iter()
            .map(|(&unknown, coefficient)| coefficient * solution[unknown])
            .sum::<i64>();
        solution[*pivot] -= terms[pivot] * (sum + constant);
    }
    Some(solution)
}

/// Equations that imply the given ones. Each has a pivot with the coefficient ±1, which no later one has.
fn eliminate(equations: &[Equation], unknowns: usize) -> Option<Vec<(usize, Equation)>> {
    let (mut pivots, mut ranks) = (Vec::<(usize, Equation)>::new(), vec![None; unknowns]);
    let uses = equations.iter().flat_map(|it| it.terms.keys().copied()).counts();
    let mut waiting = equations.to_vec();
    while !waiting.is_empty() {
        let (count, mut later) = (waiting.len(), Vec::new());
        for mut equation in waiting {
            while let Some(rank) = equation.terms.keys().filter_map(|&unknown| ranks[unknown]).min()
            {
                let (pivot, earlier): &(usize, Equation) = &pivots[rank];
                equation.add(-equation.terms[pivot] * earlier.terms[pivot], earlier)?;
            }
            equation.reduce();
            let units = equation.terms.iter().filter(|(_, coefficient)| coefficient.abs() == 1);
            if let Some(pivot) =
                units.map(|(&unknown, _)| unknown).min_by_key(|unknown| uses[unknown])
            {
                ranks[pivot] = Some(pivots.len());
                pivots.push((pivot, equation));
            } else if !equation.terms.is_empty() || equation.constant != 0 {
                later.push(equation);
            }
        }
        waiting = (later.len() < count).then_some(later)?;
    }
    Some(pivots)
}

#[expect(clippy::cast_precision_loss, reason = "the numbers are small")]
fn project(equations: &[Equation], mut values: Vec<f64>) -> Vec<f64> {
    let row = |Equation { terms, constant }: &Equation| {
        let terms = terms
            .iter()
            .map(|(&unknown, &coefficient)| (unknown, coefficient as f64))
            .collect_vec();
        (terms.iter().map(|(_, it)| it * it).sum::<f64>(), terms, *constant as f64)
    };
    let rows = equations.iter().map(row).collect_vec();
    for (norm, terms, constant) in rows.iter().cycle().take(PROJECTIONS * rows.len()) {
        let error = terms.iter().fold(*constant, |sum, &(unknown, it)| sum + it * values[unknown]);
        for &(unknown, it) in terms {
            values[unknown] -= it * error / norm;
        }
    }
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    fn equation(terms: &[(usize, i64)], constant: i64) -> Equation {
        Equation { terms: terms.iter().copied().collect(), constant }
    }

    #[test]
    fn a_cycle_is_solved_exactly_and_near_the_rough_solution() {
        let mut cycle =
            [(0, 1, 5), (1, 2, -7), (2, 0, 2)].map(|(a, b, sum)| equation(&[(a, 1), (b, -1)], sum));
        assert_eq!(solve(&cycle, vec![100.6, 104.5, 98.2, 3.4]), Some(vec![100, 105, 98, 3]));
        cycle[2].constant = 3;
        assert_eq!(solve(&cycle, vec![0.0; 3]), None);
    }

    #[test]
    fn it_divides_only_without_a_remainder() {
        assert_eq!(solve(&[equation(&[(0, 2)], 4)], vec![0.0]), Some(vec![-2]));
        assert_eq!(solve(&[equation(&[(0, 2)], 1)], vec![0.0]), None);
    }
}
