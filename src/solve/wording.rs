//! Who wins, with a sentence on what was established and how.

use std::fmt;

use itertools::Itertools;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::formats::results::about;
use crate::kernel::strategy::who_wins;
use crate::kernel::{Outcome, Play};
use crate::report::{Verified, grid};
use crate::solve::{Finding, Method, Solution};

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.outcome() {
            Some(outcome) => self.write_outcome(f, outcome)?,
            None => writeln!(f, "Incomplete. Who wins {} is unknown.", self.position.as_start())?,
        }
        if self.allows_stealing() {
            writeln!(
                f,
                "An argument, which nothing checks: by strategy stealing, {} cannot force a win.",
                self.position.mover().opponent().symbol()
            )?;
        }
        write!(f, "\n{}", self.position.data_line())
    }
}

impl Solution {
    fn write_outcome(&self, f: &mut fmt::Formatter<'_>, outcome: Outcome) -> fmt::Result {
        let (result, moves) =
            (who_wins(&self.position, outcome), self.winning_moves().unwrap_or_default());
        let has_all_moves = matches!(self.finding, Some(Finding::Values(_) | Finding::Moves(_)));
        match &self.strategy {
            Some(strategy) if !self.rejected().is_empty() => return write!(f, "{strategy}"),
            Some(strategy) if self.is_proved() => write!(f, "{strategy}")?,
            _ if has_all_moves => writeln!(f, "{result}.")?,
            _ => {
                let what = if outcome == Outcome::Draw { "result" } else { "winner" };
                writeln!(
                    f,
                    "{result}.\nOnly the {what} was found, by search. No proof was checked."
                )?;
            }
        }
        if let Some(method) = self.method {
            writeln!(f, "It is a win by continuous {}.", method.name())?;
        }
        if !has_all_moves {
            return moves.iter().try_for_each(|name| writeln!(f, "One winning move is {name}."));
        } else if let Some(grundy) = self.grundy() {
            writeln!(
                f,
                "Backward induction gives the value of every move. Those values have no certificate."
            )?;
            writeln!(f, "\nGrundy value: {grundy}")?;
        } else {
            writeln!(
                f,
                "A search gives the nimber and every winning move. Those have no certificate.\n"
            )?;
        }
        if let Some(nimber) = self.nimber() {
            let is_misere = self.position.board().rules().play() == Play::Misere;
            let safe = if is_misere { "do not end the game" } else { "allow no immediate win" };
            writeln!(f, "Nimber of the game of moves that {safe}: {nimber}")?;
        }
        writeln!(
            f,
            "Winning moves: {}",
            if outcome == Outcome::First { moves.join(" ") } else { "none".into() }
        )?;
        self.write_values(f)
    }

    fn write_values(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Finding::Values(values)) = &self.finding else { return Ok(()) };
        if values.is_empty() {
            return writeln!(f, "The game is over.");
        }
        writeln!(f, "\nThe value after each move:\n")?;
        let board = self.position.board();
        if !board.rules().has_edges() && values.iter().all(|&(_, value)| value < 10) {
            let digit = |site| Some(values.iter().find(|(other, _)| *other == site)?.1.to_string());
            return grid::draw_with_words(f, &self.position, digit);
        }
        let by_value =
            values.iter().map(|&(site, value)| (value, board.site_name(site))).into_group_map();
        by_value
            .into_iter()
            .sorted()
            .try_for_each(|(value, names)| writeln!(f, "  {value:>2}  {}", names.join(" ")))
    }
}

impl Method {
    fn name(self) -> &'static str {
        if self == Self::Fours { "fours" } else { "threats" }
    }
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let board = self.position.board();
        let values = self.move_values().map(Value::from_iter);
        let mirror = if let Some(Verified::Mirror(report)) = &self.strategy {
            Some(report.mirror().symmetry())
        } else {
            None
        };
        let established = match self.outcome() {
            None => None,
            _ if values.is_some() => Some("values"),
            _ if self.is_proved() => Some("strategy"),
            Some(_) => Some("winner"),
        };
        let is_believed = self.rejected().is_empty();
        let fields = json!({
            "winner": self.outcome().filter(|_| is_believed),
            "grundy": self.grundy().filter(|_| is_believed),
            "nimber": self.nimber().filter(|_| is_believed),
            "winning_moves": self.winning_moves().filter(|_| is_believed),
            "move_values": values.filter(|_| is_believed),
            "established": established.filter(|_| is_believed),
            "proved": self.is_proved(),
            "mirror": mirror,
            "continuous": self.method.map(Method::name).filter(|_| is_believed),
            "strategy_stealing": self.allows_stealing(),
            "rejected": self.rejected(),
            "position": self.position,
        });
        about("winner", &board.into(), &fields).serialize(serializer)
    }
}
