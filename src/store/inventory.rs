//! What a certificate has, and what it has no more use for.

use itertools::Itertools;

use crate::kernel::{
    Certificate, Checked, Claim, Cube, Exhibit, Facts, Goal, Judgement, Obligation, Position,
    Refutation, Span, Witness,
};

impl Goal {
    /// Whether the exhibits have what it looks for. A list that has changed needs another goal, too.
    pub(crate) fn is_met_by<'a>(&self, mut exhibits: impl Iterator<Item = &'a Exhibit>) -> bool {
        match self {
            Self::Penult(question) => exhibits.any(|exhibit| {
                matches!(exhibit, Exhibit::Penult(tokens, _) if question.span().counts().contains(tokens))
            }),
            Self::Unlisted(_, listed) => !exhibits.filter_map(Exhibit::penult).eq(listed.iter()),
            Self::Defeat(_) => exhibits.next().is_some(),
            // Flows for too many tokens may still serve for fewer.
            Self::Local(_) | Self::Case(_) | Self::Family(_) => false,
        }
    }
}

impl Refutation {
    /// Whether it makes the obligation needless. A proof without symmetry breaking asks less trust,
    /// so one with it is no substitute.
    fn subsumes(&self, other: &Obligation) -> bool {
        let includes = match (self.obligation.goal(), other.goal()) {
            (Goal::Penult(own), Goal::Penult(other)) => {
                own.setting() == other.setting()
                    && own.span().min <= other.span().min
                    && other.span().max <= own.span().max
            }
            (own, other) => own == other,
        };
        includes && self.may_stand_for(other.breaks_symmetry()) && self.is_proved()
    }

    /// Whether it will do for a run with this option.
    pub(crate) fn may_stand_for(&self, symmetry_breaking: bool) -> bool {
        symmetry_breaking || !self.obligation.breaks_symmetry()
    }
}

impl Certificate {
    pub(crate) fn penult_with(&self, count: usize) -> Option<&Position> {
        self.accepted().find_map(|exhibit| match exhibit {
            Exhibit::Penult(tokens, position) if *tokens == count => Some(position),
            _ => None,
        })
    }

    /// The widest range that flows refute.
    pub(crate) fn refuted_by_flows(&self) -> Option<Span> {
        self.refutations.iter().find(|it| matches!(it.obligation.goal(), Goal::Case(_)))?;
        let judgement = Judgement::new(self, Vec::new());
        let Facts::Spectrum(facts) = judgement.facts() else { return None };
        facts
            .refutations
            .iter()
            .filter(|(_, it)| it.flows && it.proved)
            .map(|(span, _)| *span)
            .max()
    }

    /// Whether the checkers were not stopped before they had seen everything.
    pub(crate) fn is_all_checked(&self) -> bool {
        let mut cubes = self.refutations.iter().flat_map(|refutation| &refutation.cubes);
        let is_checked =
            |cube: &Cube| cube.proof.is_none() || !matches!(cube.state, Checked::NotYet);
        self.exhibits.is_empty() && cubes.all(is_checked)
    }

    /// The cubes of the refutation with this formula; none if it was not begun.
    pub(crate) fn cubes(&self, obligation: &Obligation) -> &[Cube] {
        let refutation = self.refutations.iter().find(|old| old.obligation == *obligation);
        refutation.map_or(&[], |refutation| &refutation.cubes)
    }

    /// Whether a witness, or the refutation of another formula, leaves nothing for this one to add.
    pub(crate) fn is_moot(&self, obligation: &Obligation) -> bool {
        let mut others = self.refutations.iter().filter(|other| other.obligation != *obligation);
        obligation.goal().is_met_by(self.accepted())
            || others.any(|other| other.subsumes(obligation))
    }

    /// Stops naming each proof that the folder lacks, if the claim can do without it. No run would make
    /// that proof again, so `verify` would miss it for ever.
    pub(super) fn forget_needless_absences(&mut self) {
        let is_absent = |cube: &Cube| matches!(cube.state, Checked::Absent);
        if !self.refutations.iter().flat_map(|refutation| &refutation.cubes).any(is_absent) {
            return;
        }
        let mut present = self.clone();
        present.refutations.iter_mut().for_each(|it| it.cubes.retain(|cube| !is_absent(cube)));
        let judgement = Judgement::new(&present, Vec::new());
        let is_needed = |goal: &Goal| match (judgement.facts(), goal) {
            (Facts::Spectrum(facts), Goal::Penult(question)) => {
                facts.unknown().iter().any(|count| question.span().counts().contains(count))
            }
            (facts, _) => facts.holds().is_none(),
        };
        self.refutations.retain_mut(|Refutation { obligation, cubes }| {
            if is_needed(obligation.goal()) || !cubes.iter().any(is_absent) {
                return true;
            }
            cubes.retain(|cube| !is_absent(cube));
            // A mirror strategy must name an encoding, even if it needs no proof.
            cubes.iter().any(Cube::is_accepted) || matches!(obligation.goal(), Goal::Defeat(_))
        });
    }

    /// Keeps one witness for each count, class or strategy. Sorts the cubes, and drops each
    /// refutation that cannot be finished or that another one subsumes.
    pub(super) fn tidy(&mut self) {
        let claim = &self.claim;
        let key = |witness: &Witness| match (claim, witness.shown_for(claim)) {
            (Claim::List(_), Some(Exhibit::Penult(_, position))) => (0, Some(position.clone())),
            (_, Some(Exhibit::Penult(tokens, _))) => (*tokens, None),
            _ => (usize::MAX, None),
        };
        self.witnesses = self.witnesses.drain(..).unique_by(key).collect();
        for mut this in std::mem::take(&mut self.refutations) {
            let (goal, is_proved) = (this.obligation.goal(), this.is_proved());
            // A count that is both witnessed and refuted is a bug, which must stay in sight.
            let is_contradiction = is_proved && matches!(goal, Goal::Penult(_));
            let is_hopeless = goal.is_met_by(self.accepted()) && !is_contradiction;
            let is_subsumed = self.refutations.iter().any(|kept| kept.subsumes(&this.obligation));
            // A mirror strategy that wins at its start has no cubes, but still names an encoding.
            let is_empty = this.cubes.is_empty()
                && matches!(
                    goal,
                    Goal::Penult(_) | Goal::Unlisted(..) | Goal::Case(_) | Goal::Family(_)
                );
            if !(is_hopeless || is_subsumed || is_empty) {
                this.cubes.retain(|cube| !is_proved || !matches!(cube.state, Checked::Absent));
                this.cubes.sort_by(|a, b| a.literals.cmp(&b.literals));
                self.refutations.retain(|kept| !this.subsumes(&kept.obligation));
                self.refutations.push(this);
            }
        }
    }
}

impl Witness {
    /// Checks that the position is a penult.
    pub(crate) fn of(claim: &Claim, position: Position) -> Result<Self, String> {
        Self::check(claim, Exhibit::Penult(position.token_count(), position), &())
    }

    pub(crate) fn penult_for(&self, claim: &Claim) -> Option<&Position> {
        self.shown_for(claim)?.penult()
    }
}
