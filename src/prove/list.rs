//! Lists penults up to symmetry: a solver finds one, its whole class is excluded, and so on.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;

use super::conquer::conquer;
use super::driver::Driver;
use super::problem::{Problem, witness_in};
use crate::formats::model::Model;
use crate::kernel::json::MAX_BYTES;
use crate::kernel::{
    Certificate, Claim, Error, Goal, Instance, Judgement, Lit, Position, Question, Result, Witness,
    blocking_clauses,
};
use crate::report::Listing;
use crate::runtime::options::Options;
use crate::solver::{Answer, Task};
use crate::store::Folder;

/// What [`list`] does besides listing. Start from the default, and set the fields that matter to you.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ListOptions {
    /// Stop after this many classes.
    pub limit: Option<NonZeroUsize>,
    /// Keep the list here as a certificate, with a proof if it is complete. A second call resumes.
    pub folder: Option<PathBuf>,
}

/// Finds one penult of each class that the question admits, and hands each to `visit` once it is checked.
///
/// # Errors
///
/// If the solver is not in this build, or the folder cannot be written or holds something else.
/// Being stopped, by a limit, by `visit` or by `options.stop`, only leaves the list incomplete.
pub fn list(
    question: &Question,
    list: &ListOptions,
    options: &Options,
    mut visit: impl FnMut(&Position) -> ControlFlow<()>,
) -> Result<Listing> {
    let question = &question.for_classes();
    let claim = Claim::List(question.clone());
    let driver = Driver::new(&claim, options)?;
    let limit = list.limit.map_or(usize::MAX, NonZeroUsize::get);
    // The result is about what was shown. If that is not the whole list, no proof is about it.
    let mut shown = Certificate::new(claim.clone(), []);
    let mut show = |witness: &Witness| {
        shown.witnesses.push(witness.clone());
        let penult = witness.penult_for(&claim);
        penult.is_some_and(|penult| visit(penult).is_continue()) && shown.witnesses.len() < limit
    };
    let mut is_exhausted = false;
    if let Some(path) = &list.folder {
        let mut folder = Folder::open_checked(path, &claim, options)?;
        folder.save()?;
        complete(&driver, &mut folder, show)?;
        shown.refutations = driver.usable(folder.certificate()).cloned().collect();
    } else {
        let instance = Instance::new(&driver.best(&Goal::Unlisted(question.clone(), [].into())));
        is_exhausted = enumerate(&driver, &instance, &[], None, |witness| Ok(show(&witness)))?;
    }
    Ok(Listing { judgement: Judgement::new(&shown, Vec::new()), is_exhausted })
}

/// Adds classes to a folder until it has a proof that there is no other, or `show` returns false.
fn complete(
    driver: &Driver<'_>,
    folder: &mut Folder,
    mut show: impl FnMut(&Witness) -> bool,
) -> Result<()> {
    let (mut shown, mut is_exhausted) = (0, false);
    while folder.certificate().witnesses[shown..].iter().all(&mut show)
        && let Some(obligation) = driver.open_obligations(folder.certificate(), []).pop()
    {
        shown = folder.certificate().witnesses.len();
        let goes_on = if is_exhausted || !folder.certificate().cubes(&obligation).is_empty() {
            is_exhausted = false;
            conquer(driver, &Problem::new(&obligation), &[], folder)?
        } else {
            is_exhausted = add_classes(driver, folder, &[], None, &mut show)?;
            shown = folder.certificate().witnesses.len();
            is_exhausted
        };
        if !goes_on {
            break;
        }
    }
    Ok(())
}

/// Adds to a folder's list all the classes that lie in one cube.
pub(crate) fn extend_list(driver: &Driver<'_>, folder: &mut Folder, cube: &[Lit]) -> Result<()> {
    add_classes(driver, folder, cube, None, |_| true).map(drop)
}

/// Like [`enumerate`], into a folder.
pub(super) fn add_classes(
    driver: &Driver<'_>,
    folder: &mut Folder,
    cube: &[Lit],
    budget: Option<u32>,
    mut show: impl FnMut(&Witness) -> bool,
) -> Result<bool> {
    let Some(obligation) = driver.open_obligations(folder.certificate(), []).pop() else {
        return Ok(true);
    };
    // The most penults that a certificate has room for, with a generous allowance for each.
    let board = driver.claim.setting().board();
    let capacity = MAX_BYTES / (board.site_count() + 2 * board.rows() + 64);
    let is_exhausted = enumerate(driver, &Instance::new(&obligation), cube, budget, |witness| {
        if folder.certificate().witnesses.len() >= capacity {
            driver
                .options
                .notify(&format!("a certificate has room for only {capacity} of these penults; ask for fewer with --tokens or --fix, or leave out --out"));
            return Ok(false);
        }
        folder.add_witness_soon(witness.clone())?;
        Ok(show(&witness))
    })?;
    folder.save()?;
    Ok(is_exhausted)
}

/// Hands over one penult of each unlisted class in the cube, until `found` returns false or the
/// solver spends `budget` on one. True if the solver says that there is no other.
pub(super) fn enumerate(
    driver: &Driver<'_>,
    instance: &Instance,
    cube: &[Lit],
    budget: Option<u32>,
    mut found: impl FnMut(Witness) -> Result<bool>,
) -> Result<bool> {
    let (goal, setting) = (instance.obligation().goal(), driver.claim.setting());
    let mut seen: HashSet<Position> = goal.listed().iter().cloned().collect();
    let mut result = Ok(true);
    let mut next = |model: &Model| {
        let witness = witness_in(model, instance)
            .inspect_err(|reason| driver.report_failure(goal, reason))
            .ok()?;
        let penult = witness.penult_for(driver.claim)?.clone();
        let clauses = blocking_clauses(&setting, &penult);
        if !seen.insert(penult) {
            driver.report_failure(goal, "it repeated a class");
            return None;
        }
        result = found(witness);
        matches!(result, Ok(true)).then_some(clauses)
    };
    let formula = instance.encoded().formula.with_cube(cube).map_err(Error::Input)?;
    let task =
        Task { formula: &formula.into(), budget, proof_in: None, stop: &driver.options.stop };
    match task.run(driver.backend, Some(&mut next)) {
        Ok(Answer::Unsatisfiable(_)) => return Ok(true),
        Ok(Answer::Failed(reason)) => driver.report_failure(goal, &reason),
        Err(error) => driver.report_failure(goal, &error.to_string()),
        Ok(_) => {}
    }
    result.map(|_| false)
}
