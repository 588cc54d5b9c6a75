//! Sinkhorn's method on the cheapest patterns.
//!
//! Each pattern has a weight that falls exponentially with its slack. The weights of a fixed kind add up to 1, and those
//! of a growing kind are free. A sweep moves each flow until the patterns that pay it weigh as much as those that
//! receive it. That alone would leave some slacks below 0, so those patterns get ever larger bonuses on their weight,
//! as in the exponential method of multipliers.

use itertools::{Itertools, izip};

use super::state::{State, Window};
use super::survey::{Cheap, Survey};
use crate::kernel::flows::census::Group;
use crate::kernel::flows::charge::Share;
use crate::tak::flows::arithmetic::{exp, greater, least, lesser, ln, sum};

/// The weights are computed anew after this many sweeps.
const BATCH: usize = 20;

/// This part of each step is taken once more.
const OVERSHOOT: f32 = 0.85;

/// The flow of a slot that weighs less than this hardly moves.
const NEGLIGIBLE: f32 = 3e-4;

/// Without a limit, the weights grow until the flows hardly move.
const LARGEST_BONUS: f32 = 6.0;

/// A slot has a negligible weight if its slack is this many times the temperature.
const RARE: f32 = 8.0;

#[derive(Clone, Copy)]
pub(super) struct Sweeps {
    pub batches: usize,
    pub temperature: f32,
    /// That of a growing kind's pattern with no slack and no bonus.
    pub weight: f32,
    /// How fast the bonuses follow the slacks.
    pub urgency: f32,
}

/// The cheap patterns of one kind.
struct Weighed {
    weights: Vec<f32>,
    bonuses: Vec<f32>,
    level: f32,
}

impl Sweeps {
    /// Improves the flows, and returns the expected sum in Euler's formula.
    pub(super) fn run(self, state: &mut State<'_>, survey: &Survey) -> f32 {
        let (mut flows, mut limits) = (Vec::new(), Vec::new());
        for (table, link) in state.tables.iter_mut().zip(&survey.links) {
            limits.push(link.limits(table));
            link.balance(table, if self.batches == 0 { f32::MIN } else { RARE * self.temperature });
            flows.push(link.slots.iter().map(|&slot| table.gains[0].get(slot)).collect_vec());
        }
        let unweighed = |(window, cheap): (&Window, &Cheap)| {
            let bonus = |variant| window.bonuses.get(&variant).copied().unwrap_or(0.0);
            let bonuses = cheap.candidates.iter().map(|it| bonus(it.variant)).collect();
            Weighed { weights: Vec::new(), bonuses, level: cheap.level }
        };
        let mut all = state.windows.iter().zip(&survey.windows).map(unweighed).collect_vec();
        for batch in 0..self.batches {
            let urgency = if batch == 0 { 0.0 } else { self.urgency };
            for Group { kinds, .. } in &state.census.groups {
                let cheap = &survey.windows[kinds.clone()];
                self.weigh(
                    (&state.windows[kinds.clone()], cheap),
                    &flows,
                    &mut all[kinds.clone()],
                    urgency,
                );
            }
            for sweep in BATCH * batch..BATCH * (batch + 1) {
                let is_plain = sweep < 2 || sweep + 1 == BATCH * self.batches;
                for (table, flows, limits) in izip!(&state.tables, &mut flows, &limits) {
                    let overshoot = if is_plain { 0.0 } else { OVERSHOOT };
                    self.visit(
                        (&state.windows, survey),
                        &table.ends,
                        &mut all,
                        (flows, limits),
                        overshoot,
                    );
                }
            }
        }

        for (table, link, flows) in izip!(&mut state.tables, &survey.links, flows) {
            for (&slot, flow) in link.slots.iter().zip(flows) {
                let place = table.gains[0].opened(slot, &table.variants);
                table.gains[0].values[place] = flow;
            }
            table.settle();
        }
        let mut sixteenths = 0.0;
        for (window, cheap, own) in izip!(&mut state.windows, &survey.windows, all) {
            let bonuses = cheap.candidates.iter().map(|it| it.variant).zip(own.bonuses);
            window.bonuses = bonuses.filter(|&(_, bonus)| bonus > 0.0).collect();
            let weighed = cheap.candidates.iter().zip(own.weights);
            for (candidate, weight) in weighed.filter(|&(_, weight)| weight > 1e-6) {
                let symbols = window.node.choices.symbols[candidate.choice as usize];
                sixteenths += weight * f32::from(Share::of(window.node.frame, symbols).euler);
            }
        }
        sixteenths / 16.0
    }

    /// For the kinds of one group, which have one level.
    fn weigh(
        self,
        (windows, cheap): (&[Window], &[Cheap]),
        flows: &[Vec<f32>],
        all: &mut [Weighed],
        urgency: f32,
    ) {
        let charges = windows
            .iter()
            .zip(cheap)
            .map(|(window, cheap)| charges(window, cheap, flows))
            .collect_vec();
        let lowest =
            charges.iter().map(|it| least(it)).fold(cheap[0].level + cheap[0].room, lesser);
        let (level, weight, urgency) =
            windows[0].toll.map_or((lowest, 1.0, 0.0), |toll| (toll, self.weight, urgency));
        for (own, mut charges) in all.iter_mut().zip(charges) {
            for (charge, bonus) in charges.iter_mut().zip(&mut own.bonuses) {
                let shortfall = (level - *charge) / self.temperature;
                *bonus =
                    lesser(greater(*bonus + urgency * lesser(shortfall, 1.0), 0.0), LARGEST_BONUS);
                *charge = weight * exp(lesser(greater(shortfall + *bonus, -55.0), 25.0));
            }
            (own.level, own.weights) = (level, charges);
        }
    }

    /// Moves the level of a fixed group until its weights add up to 1, as far as there is room.
    fn normalise(self, cheap: &Cheap, all: &mut [Weighed]) {
        let total = all.iter().map(|own| sum(&own.weights)).sum();
        let rise = lesser(-self.temperature * ln(total), cheap.level + cheap.room - all[0].level);
        let factor = exp(rise / self.temperature);
        for own in all {
            own.level += rise;
            own.weights.iter_mut().for_each(|weight| *weight *= factor);
        }
    }

    /// Moves the flows of one table.
    fn visit(
        self,
        (windows, survey): (&[Window], &Survey),
        ends: &[(usize, usize)],
        all: &mut [Weighed],
        (flows, limits): (&mut [f32], &[[f32; 2]]),
        overshoot: f32,
    ) {
        let side =
            |index: usize, port: usize| usize::from(windows[index].node.ports[port].end.pays);
        let mut totals = [vec![NEGLIGIBLE; flows.len()], vec![NEGLIGIBLE; flows.len()]];
        for &(index, port) in ends {
            if windows[index].toll.is_none() {
                self.normalise(&survey.windows[index], &mut all[windows[index].group.clone()]);
            }
            let (cheap, own) = (&survey.windows[index], &all[index]);
            let totals = &mut totals[side(index, port)][..];
            for (&slot, weight) in cheap.slots[port].iter().zip(&own.weights) {
                totals[usize::from(slot)] += weight;
            }
        }
        // Each total gives way to the factor on its weights.
        let [received, paid] = &mut totals;
        for (received, paid, flow, &[lowest, highest]) in izip!(received, paid, flows, limits) {
            let half = ln(*received / *paid) / 2.0;
            let step = self.temperature * (half + overshoot * lesser(greater(half, -0.5), 0.5));
            let moved =
                lesser(greater(*flow + step, lesser(lowest, *flow)), greater(highest, *flow));
            *paid = exp((moved - *flow) / self.temperature);
            (*received, *flow) = (1.0 / *paid, moved);
        }
        for &(index, port) in ends {
            let factors = &totals[side(index, port)][..];
            for (&slot, weight) in
                survey.windows[index].slots[port].iter().zip(&mut all[index].weights)
            {
                *weight = greater(*weight * factors[usize::from(slot)], 1e-25);
            }
        }
    }
}

/// What each cheap pattern ends with.
fn charges(window: &Window, cheap: &Cheap, flows: &[Vec<f32>]) -> Vec<f32> {
    let own = &window.node.choices.charges;
    let mut charges = cheap.candidates.iter().map(|it| own[it.choice as usize]).collect_vec();
    for (port, slots) in window.node.ports.iter().zip(&cheap.slots) {
        let (flows, sign) = (&flows[port.end.table], if port.end.pays { -1.0 } else { 1.0 });
        charges
            .iter_mut()
            .zip(slots)
            .for_each(|(charge, &slot)| *charge += sign * flows[usize::from(slot)]);
    }
    charges
}
