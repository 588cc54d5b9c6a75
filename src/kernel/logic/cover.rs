//! The cube cover: do the refuted cubes leave nothing out?
//!
//! A *cube* is a list of literals. If every assignment satisfies some cube, and a formula is
//! unsatisfiable together with each cube, then the formula is unsatisfiable.

use crate::kernel::logic::cnf::Lit;

/// The most literals that a cube may have. It bounds the recursion below.
pub(crate) const MAX_CUBE_LENGTH: usize = 256;

/// True only if every assignment satisfies one of the cubes.
///
/// It recognises the leaves of a decision tree, each written from the root down. A cover of any
/// other shape may get `false`, which errs on the safe side.
pub(crate) fn covers_everything(cubes: &[&[Lit]]) -> bool {
    if cubes.iter().any(|cube| cube.is_empty()) {
        return true;
    }
    let Some(first) = cubes.first() else { return false };
    // An assignment satisfies `first[0]` or its negation. In both cases, the cubes that start
    // with the satisfied literal must cover everything with what remains of them.
    [first[0], !first[0]].into_iter().all(|lit| {
        let rests: Vec<&[Lit]> =
            cubes.iter().filter_map(|cube| cube.strip_prefix(&[lit])).collect();
        covers_everything(&rests)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::logic::cnf::Var;

    const VARS: usize = 5;

    fn covers(cubes: &[Vec<Lit>]) -> bool {
        covers_everything(&cubes.iter().map(Vec::as_slice).collect::<Vec<_>>())
    }

    fn random_tree(rng: &mut fastrand::Rng, path: &[Lit]) -> Vec<Vec<Lit>> {
        let lit = Var::from_index(rng.usize(..VARS)).positive();
        if path.iter().any(|earlier| earlier.var() == lit.var()) {
            return vec![path.to_vec()];
        }
        [lit, !lit].iter().flat_map(|&lit| random_tree(rng, &[path, &[lit]].concat())).collect()
    }

    #[test]
    fn a_tree_covers_in_any_order_but_not_without_a_leaf() {
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..300 {
            let mut cubes = random_tree(&mut rng, &[]);
            rng.shuffle(&mut cubes);
            assert!(covers(&cubes));
            cubes.pop();
            assert!(!covers(&cubes));
            cubes.push(cubes[0].clone());
            assert!(!covers(&cubes));
        }
        assert!(!covers(&[]));
        assert!(covers(&[vec![]]));
    }

    #[test]
    fn a_mutated_tree_is_accepted_only_if_its_truth_table_is_full() {
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..3000 {
            let mut cubes = random_tree(&mut rng, &[]);
            let cube = rng.choice(cubes.iter_mut()).unwrap();
            let lit = Var::from_index(rng.usize(..VARS)).positive();
            match rng.u8(..3) {
                0 => cube.push(lit),
                1 => drop(cube.pop()),
                _ => *rng.choice(cube.iter_mut()).unwrap() = !lit,
            }
            let holds =
                |bits: u32, lit: &Lit| (bits >> lit.var().index() & 1 == 1) == lit.is_positive();
            let full = (0..1 << VARS)
                .all(|bits| cubes.iter().any(|cube| cube.iter().all(|lit| holds(bits, lit))));
            assert!(full || !covers(&cubes), "{cubes:?}");
        }
    }
}
