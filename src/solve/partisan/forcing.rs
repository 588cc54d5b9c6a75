//! Wins by forcing moves, on boards of any size. The words are those of Gomoku.
//!
//! A *four* is a move that leaves a set one stone short, so that the reply is forced. A *threat* is a move
//! after which the attacker would win by fours if the defender passed. Every reply to a threat is tried,
//! so a win that is found is a true one. Finding none shows nothing.

use itertools::Itertools;

use crate::kernel::{Content, Position, Site, WinningSets};
use crate::runtime::stop::Stop;
use crate::solve::key::{Key, Kind};
use crate::solve::shares::Shares;
use crate::solve::solution::Method;
use crate::solve::table::Table;

const ATTACKER: usize = 0;
const DEFENDER: usize = 1;

/// What a stone of the other colour adds to a set's need. No set has as many sites.
const BLOCKED: u32 = 1 << 16;

/// How many fours in a row are tried: after a threat; and without one, at first and at most.
const FOURS_AFTER_THREAT: usize = 5;
const FOURS_AT_FIRST: usize = 12;
const FOURS_PER_THREAT: usize = 6;

/// The nodes that an entry of the table is taken to be worth. A strategy needs the wins again.
const FAILED_FOURS: u64 = 1;
const FAILED_THREATS: u64 = 1 << 8;
const WIN: u64 = 1 << 16;

pub(super) struct Forcing {
    stones: [Content; 2],
    is_first: bool,
    /// By role: the sets, those through each site, and how many stones each still needs.
    sets: [&'static [Vec<Site>]; 2],
    through: [Vec<Vec<usize>>; 2],
    needs: [Vec<u32>; 2],
    /// By role, how many sets need one stone.
    fours: [usize; 2],
    /// The role that holds each site.
    holders: Vec<Option<usize>>,
    /// Of the stones.
    key: Key,
    /// Under the key of a position that the attacker wins by threats, its move. With the depth of a search
    /// added to the key, a mark that this search failed.
    table: Table<6, 1>,
    /// The most fours, and the most threats, that have been tried.
    reach: (usize, usize),
    stop: Stop,
}

impl Forcing {
    /// Nothing unless the sets are listed, and the players alternate freely.
    pub(super) fn new(
        start: &Position,
        attacker: Content,
        shares: &Shares,
        stop: &Stop,
    ) -> Option<Self> {
        let (board, stones) = (start.board(), [attacker, attacker.opponent()]);
        let [WinningSets::Listed(own), WinningSets::Listed(other)] =
            stones.map(|stone| WinningSets::of(board, stone))
        else {
            return None;
        };
        let turns = start.turns().collect_vec();
        let is_free = turns.len() == start.empty_sites().count()
            && turns.windows(2).all(|pair| pair[0] != pair[1])
            && start.moves().eq(start.empty_sites());
        if !is_free || board.rules().definition().has_gravity {
            return None;
        }
        let sets = [own, other];
        let through = sets.map(|sets| {
            let mut through = vec![Vec::new(); board.site_count()];
            for (index, set) in sets.iter().enumerate() {
                for site in set {
                    through[site.index()].push(index);
                }
            }
            through
        });
        let mut search = Self {
            stones,
            is_first: attacker == start.mover(),
            sets,
            through,
            needs: sets.map(|sets| sets.iter().map(|set| set.iter().map(|_| 1).sum()).collect()),
            fours: sets.map(|sets| sets.iter().filter(|set| set.len() == 1).count()),
            holders: vec![None; board.site_count()],
            key: Key::default(),
            table: shares.table(2),
            reach: (0, 0),
            stop: stop.clone(),
        };
        search.set_up(start);
        Some(search)
    }

    /// Whether the attacker wins the start with at most so many threats, and how.
    pub(super) fn wins_within(&mut self, threats: usize) -> Option<Method> {
        self.reach = (FOURS_AT_FIRST + FOURS_PER_THREAT * threats, threats);
        if self.is_first && self.by_fours(self.reach.0, None).is_some() {
            return Some(Method::Fours);
        }
        let wins = if self.is_first {
            self.attack(threats).is_some()
        } else {
            self.defence_fails(threats)
        };
        wins.then_some(Method::Threats)
    }

    /// For a position that follows from a win that was found, with the attacker to move.
    pub(super) fn best_move(&mut self, position: &Position) -> Option<Site> {
        self.set_up(position);
        let shortest = |search: &mut Self, most| {
            (0..=most).find_map(|fours| Some(search.by_fours(fours, None)?[0]))
        };
        shortest(self, FOURS_AFTER_THREAT)
            .or_else(|| self.known_win())
            .or_else(|| shortest(self, self.reach.0))
            .or_else(|| (0..=self.reach.1).find_map(|threats| self.attack(threats)))
    }

    /// The sites of a win by at most so many fours, from the first move on. All fours lie `within` those sites.
    fn by_fours(&mut self, fours: usize, within: Option<&[Site]>) -> Option<Vec<Site>> {
        if self.fours[ATTACKER] > 0 {
            return Some(self.lacking(ATTACKER, 1));
        }
        let (forced, key) =
            (self.lacking(DEFENDER, 1), self.key + Key::of(Kind::Fours, fours as u64));
        if fours == 0 || forced.len() > 1 || within.is_none() && self.has_failed(key) {
            return None;
        }
        let mut moves = self.lacking(ATTACKER, 2);
        moves.retain(|site| {
            forced.iter().all(|it| it == site) && within.is_none_or(|sites| sites.contains(site))
        });
        for site in moves {
            let rest = self.with(site, ATTACKER, |search| match search.lacking(ATTACKER, 1) {
                ends if ends.len() > 1 => Some(ends),
                end => search
                    .with(end[0], DEFENDER, |search| search.by_fours(fours - 1, within))
                    .map(|rest| [end, rest].concat()),
            });
            if let Some(rest) = rest {
                return Some([vec![site], rest].concat());
            }
        }
        if within.is_none() {
            self.table.insert(key, FAILED_FOURS, [0]);
        }
        None
    }

    /// A move that wins with at most so many threats. A reply to a four of the defender does not count.
    fn attack(&mut self, threats: usize) -> Option<Site> {
        if let Some(known) = self.known_win() {
            return Some(known);
        } else if let Some(line) = self.by_fours(FOURS_AFTER_THREAT, None) {
            return Some(line[0]);
        }
        let key = self.key + Key::of(Kind::Threats, threats as u64);
        let (moves, left) = match self.lacking(DEFENDER, 1) {
            forced if forced.len() > 1 || self.has_failed(key) => return None,
            forced if forced.len() == 1 => (forced, threats),
            _ if threats == 0 => return None,
            _ => (
                [3, 2].into_iter().flat_map(|need| self.lacking(ATTACKER, need)).unique().collect(),
                threats - 1,
            ),
        };
        let found = moves
            .into_iter()
            .find(|&site| self.with(site, ATTACKER, |search| search.defence_fails(left)));
        match found.and_then(|site| u32::try_from(site.index()).ok()) {
            Some(site) => self.table.insert(self.key, WIN, [site]),
            None => self.table.insert(key, FAILED_THREATS, [0]),
        }
        found
    }

    /// With the defender to move.
    fn defence_fails(&mut self, threats: usize) -> bool {
        let loses = |search: &mut Self, site, line: &[Site]| {
            search.with(site, DEFENDER, |search| {
                search.by_fours(FOURS_AFTER_THREAT, Some(line)).is_some()
                    || search.attack(threats).is_some()
            })
        };
        match &self.lacking(ATTACKER, 1)[..] {
            _ if self.fours[DEFENDER] > 0 => return false,
            [] => {}
            &[end] => return loses(self, end, &[]),
            _ => return true,
        }
        let Some(line) = (1..=FOURS_AFTER_THREAT).find_map(|fours| self.by_fours(fours, None))
        else {
            return false;
        };
        // The replies that may well hold come first.
        let others = self.holders.iter().positions(Option::is_none).map(Site::from_index);
        let replies = line
            .iter()
            .copied()
            .chain(self.lacking(DEFENDER, 2))
            .chain(others)
            .unique()
            .collect_vec();
        replies.into_iter().all(|site| loses(self, site, &line))
    }

    fn known_win(&self) -> Option<Site> {
        self.table.get(self.key).map(|[site]| Site::from_index(site as usize))
    }

    /// Once it is stopped, every search fails.
    fn has_failed(&self, key: Key) -> bool {
        self.table.get(key).is_some() || self.stop.is_raised()
    }

    /// The empty sites of the sets that need so many stones. Those in the most such sets come first.
    fn lacking(&self, role: usize, need: u32) -> Vec<Site> {
        if need == 1 && self.fours[role] == 0 {
            return Vec::new();
        }
        let sets = self.needs[role].iter().positions(|&own| own == need);
        let sites = sets
            .flat_map(|set| &self.sets[role][set])
            .filter(|site| self.holders[site.index()].is_none());
        let counted = sites.copied().sorted_unstable().dedup_with_count();
        counted
            .sorted_by_key(|&(count, _)| std::cmp::Reverse(count))
            .map(|(_, site)| site)
            .collect()
    }

    fn with<T>(&mut self, site: Site, role: usize, then: impl FnOnce(&mut Self) -> T) -> T {
        self.toggle(site, role);
        let result = then(self);
        self.toggle(site, role);
        result
    }

    fn set_up(&mut self, position: &Position) {
        for site in position.board().sites() {
            let wanted = self.stones.iter().position(|&stone| stone == position.content(site));
            if wanted != self.holders[site.index()] {
                self.holders[site.index()]
                    .into_iter()
                    .chain(wanted)
                    .for_each(|role| self.toggle(site, role));
            }
        }
    }

    /// Places a stone, or takes it back.
    fn toggle(&mut self, site: Site, role: usize) {
        let is_placed = self.holders[site.index()].is_none();
        self.holders[site.index()] = is_placed.then_some(role);
        let stone = Key::of(Kind::Stone(role), site.index() as u64);
        self.key = if is_placed { self.key + stone } else { self.key - stone };
        for (side, change) in [(role, 1_u32.wrapping_neg()), (1 - role, BLOCKED)] {
            for &set in &self.through[side][site.index()] {
                let need = &mut self.needs[side][set];
                let before = std::mem::replace(
                    need,
                    need.wrapping_add(if is_placed { change } else { change.wrapping_neg() }),
                );
                self.fours[side] =
                    self.fours[side] + usize::from(*need == 1) - usize::from(before == 1);
            }
        }
    }
}
