//! The grammar of `certificate.json`, as in `docs/certificates.md`. It checks form only.

use std::path::Path;

use itertools::{Either, Itertools};

use super::contents::{Certificate, Cube, Refutation};
use super::file::Checked;
use super::json::{self, Fields, Format, Json};
use super::witness::Exhibit;
use super::{answers, bound, game};
use crate::kernel::check::cover::MAX_CUBE_LENGTH;
use crate::kernel::claim::{Claim, Goal, Local, Question, Setting, Span};
use crate::kernel::cnf::Lit;
use crate::kernel::encode::{ENCODINGS, Obligation, Parameters};
use crate::kernel::error::Result;
use crate::kernel::game::{Board, Game, Mirror, Position, Rules, Symmetry};

pub(crate) const FILE_NAME: &str = "certificate.json";
pub(crate) const FORMAT: Format = ("penult-certificate", 1);
pub(crate) const PROOF_SUFFIX: &str = ".lrat.zst";

/// Only a board above 32×32 has room for more.
const MAX_COUNTS: usize = 10_000;

pub(crate) fn from_folder(folder: &Path) -> Result<Certificate> {
    json::read_file(&folder.join(FILE_NAME), certificate)
}

pub(crate) fn certificate(json: Json<'_>) -> Result<Certificate> {
    json.file(FORMAT, |file| {
        let (mut certificate, list) = (claim(file.take("claim")?)?, file.take("evidence")?);
        let read = |item: Json<'_>| evidence(item, &certificate.claim);
        let items = match certificate.claim {
            Claim::Spectrum(_) | Claim::List(_) => list.long_list(read)?,
            Claim::Bound(_) => list.list((100, "items of evidence"), read)?,
            _ => Some(list.list((1, "item of evidence"), read)?)
                .filter(|items| !items.is_empty())
                .ok_or_else(|| list.fault("this claim needs one item of evidence"))?,
        };
        (certificate.exhibits, certificate.refutations) =
            items.into_iter().flatten().partition_map(|item| item);
        let listed = certificate.exhibits.iter().filter_map(Exhibit::penult).cloned().collect();
        certificate.exclude(&listed);
        let mut all_flows = certificate.exhibits.iter().filter_map(Exhibit::flows);
        if let Some(flows) = all_flows.next() {
            for Refutation { obligation, .. } in &mut certificate.refutations {
                *obligation = obligation.with_lists(&flows.lists);
            }
        }
        if all_flows.next().is_some() {
            return Err(list.fault("a bound has one item of flows"));
        }
        Ok(certificate)
    })
}

/// A certificate that has no evidence yet.
pub(crate) fn claim(json: Json<'_>) -> Result<Certificate> {
    json.object(|fields| {
        let (kind, rules): (String, _) = (fields.scalar("kind")?, game::rules(fields)?);
        if (kind.as_str(), rules.game()) == ("bound", Game::Tak) {
            return Ok(Certificate::new(Claim::Bound(fields.scalar::<u16>("gap")?.into()), []));
        }
        let fault = |error| json.fault(error);
        let board = Board::with_rules(rules, fields.scalar("rows")?, fields.scalar("cols")?)
            .map_err(fault)?;
        if kind != "spectrum" {
            board.check_small().map_err(fault)?;
        }
        let mut asked = Vec::new();
        let claim = match kind.as_str() {
            "spectrum" => {
                let limit = (MAX_COUNTS.min(board.site_count() + 1), "ranges");
                asked = fields.take("tokens")?.list(limit, |json| span(json, board))?;
                if asked.is_empty() {
                    return Err(json.fault("the claim names no token count"));
                } else if Span::merged(asked.clone())
                    .flat_map(Span::counts)
                    .nth(MAX_COUNTS)
                    .is_some()
                {
                    return Err(
                        json.fault(format!("the claim names more than {MAX_COUNTS} token counts"))
                    );
                }
                Claim::Spectrum(setting(fields.take("constraints")?, board)?)
            }
            "list" => {
                let setting = setting(fields.take("constraints")?, board)?
                    .with_generators(game::permutations(fields, board)?)
                    .map_err(|reason| json.fault(reason))?;
                Claim::List(Question::of_span(&setting, span(fields.take("tokens")?, board)?))
            }
            "mirror" => {
                let start = position_on(fields.take("position")?, board)?;
                Claim::Mirror(Mirror::new(start, fields.scalar("symmetry")?).map_err(fault)?)
            }
            "strategy" => Claim::Strategy(
                position_on(fields.take("position")?, board)?,
                fields.scalar("winner")?,
            ),
            _ => return Err(json.fault(format!("unknown variant `{kind}` of claim"))),
        };
        Ok(Certificate::new(claim, Span::merged(asked).flat_map(Span::counts)))
    })
}

fn setting(constraints: Json<'_>, board: Board) -> Result<Setting> {
    constraints.object(|fields| {
        let (mut setting, fault) = (Setting::from(board), |error| constraints.fault(error));
        if let Some(fix) = fields.optional("fix") {
            setting = setting.with_canonical_pattern(&fix.scalar::<String>()?).map_err(fault)?;
        }
        if let Some(invariant) = fields.optional("invariant") {
            setting = setting.with_invariant(invariant.scalar()?).map_err(fault)?;
        } else if let Some(several) = fields.optional("invariants") {
            let symmetries = several.list((Symmetry::ALL.len(), "symmetries"), Json::scalar)?;
            setting = setting.with_invariants(&symmetries).map_err(fault)?;
        }
        Ok(setting)
    })
}

/// Nothing for answers, which lie in a file of their own.
fn evidence(json: Json<'_>, claim: &Claim) -> Result<Option<Either<Exhibit, Refutation>>> {
    json.object(|fields| match (fields.scalar::<String>("kind")?.as_str(), claim) {
        ("witness", Claim::Spectrum(_) | Claim::List(_)) => {
            let position = position(fields.take("position")?, claim.setting().board().rules())?;
            Ok(Some(Either::Left(Exhibit::Penult(fields.scalar("tokens")?, position))))
        }
        ("defeat", Claim::Mirror(mirror)) => {
            let board = mirror.position().board();
            let moves = fields.take("moves")?.list((board.site_count(), "moves"), |json| {
                let name: String = json.scalar()?;
                let site = board.sites().find(|&site| board.stored_name(site) == name);
                site.ok_or_else(|| json.fault("expected the name of a site"))
            })?;
            Ok(Some(Either::Left(Exhibit::Defeat(moves))))
        }
        ("answers", Claim::Strategy(..)) => match fields.scalar::<String>("file")?.as_str() {
            answers::FILE_NAME => Ok(None),
            _ => Err(json.fault(format!("answers must lie in {}", answers::FILE_NAME))),
        },
        ("flows", Claim::Bound(_)) => {
            Ok(Some(Either::Left(Exhibit::Flows(bound::flows(fields)?.into()))))
        }
        ("refutation", Claim::Spectrum(_) | Claim::Bound(_))
        | ("completeness", Claim::List(_))
        | ("unbeaten", Claim::Mirror(_)) => {
            let obligation = obligation(goal(fields, claim)?, fields.take("encoding")?)?;
            let cubes = fields.take("cubes")?.long_list(cube)?;
            Ok(Some(Either::Right(Refutation { obligation, cubes })))
        }
        ("refutation", _) => Err(json.fault("a refutation belongs with a spectrum")),
        (kind, _) => Err(json.fault(format!("unknown variant `{kind}` in a {}", claim.kind()))),
    })
}

/// What a refutation for this claim is about. For a list or a window, nothing is excluded yet.
pub(crate) fn goal(fields: &mut Fields<'_>, claim: &Claim) -> Result<Goal> {
    if let Claim::Mirror(mirror) = claim {
        return Ok(Goal::Defeat(mirror.clone()));
    }
    let mut setting = claim.setting();
    if let Claim::Bound(_) = claim {
        if let Some(window) = fields.optional("window") {
            return Ok(Goal::Local(Local::Unlisted(bound::window(window)?, [].into())));
        }
        let Some(json) = fields.optional("side") else { return Ok(Goal::Local(Local::Corner)) };
        let board = Board::new(Game::Tak, json.scalar()?, json.scalar()?);
        setting = board.map_err(|error| json.fault(error))?.into();
    }
    let tokens = fields.take("tokens")?;
    let question = Question::of_span(&setting, span(tokens, setting.board())?);
    match claim {
        Claim::List(listed) if *listed == question => Ok(Goal::Unlisted(question, [].into())),
        Claim::List(_) => Err(tokens.fault("a list needs a proof for its own range")),
        _ => Ok(Goal::Penult(question)),
    }
}

pub(crate) fn obligation(goal: Goal, encoding: Json<'_>) -> Result<Obligation> {
    let size = goal.question().map_or(Ok(()), |question| question.board().check_small());
    size.map_err(|error| encoding.fault(error))?;
    encoding.object(|fields| {
        let (name, version): (String, u64) = (fields.scalar("name")?, fields.scalar("version")?);
        let known = ENCODINGS.iter().find(|known| known.name == name && known.version == version);
        let known = known.ok_or_else(|| {
            encoding.unknown(&format!("unknown encoding version: {name:?} version {version}"))
        })?;
        let parameters = match fields.optional("counter") {
            Some(counter) => Some(Parameters {
                counter: counter.scalar()?,
                symmetry: fields.scalar("symmetry")?,
            }),
            None => None,
        };
        let permutations =
            goal.question().map(|question| game::permutations(fields, question.board()));
        let permutations = permutations.transpose()?.unwrap_or_default();
        Obligation::new(goal, known, parameters)
            .and_then(|obligation| obligation.with_permutations(permutations))
            .map_err(|reason| encoding.fault(reason))
    })
}

fn cube(json: Json<'_>) -> Result<Cube> {
    // With these characters a name cannot leave its folder on any system.
    let is_plain = |name: &str| {
        let stem = name.strip_suffix(PROOF_SUFFIX).unwrap_or_default();
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
        (1..=200).contains(&stem.len()) && stem.bytes().all(is_allowed)
    };
    json.object(|fields| match fields.scalar::<Option<String>>("proof")? {
        Some(name) if !is_plain(&name) => Err(json.fault(format!(
            "a proof must lie in the certificate's folder, as NAME{PROOF_SUFFIX}, and {name:?} does not"
        ))),
        proof => {
            Ok(Cube { literals: literals(fields.take("literals")?)?, proof, state: Checked::NotYet })
        }
    })
}

pub(crate) fn literals(cube: Json<'_>) -> Result<Vec<Lit>> {
    cube.list((MAX_CUBE_LENGTH, "literals in a cube"), |json| {
        Lit::from_dimacs(json.scalar()?).ok_or_else(|| json.fault("expected a literal"))
    })
}

pub(crate) fn position(json: Json<'_>, rules: Rules) -> Result<Position> {
    Position::from_canonical(rules, &json.scalar::<String>()?)
        .map_err(|error| json.fault(format!("{error}, in the position")))
}

pub(crate) fn position_on(json: Json<'_>, board: Board) -> Result<Position> {
    let position =
        Some(position(json, board.rules())?).filter(|position| position.board() == board);
    position.ok_or_else(|| json.fault(format!("the position does not lie on {board}")))
}

fn span(json: Json<'_>, board: Board) -> Result<Span> {
    let span =
        json.object(|ends| Ok(Span { min: ends.scalar("min")?, max: ends.scalar("max")? }))?;
    let unfit = || json.fault(format!("the range {span} is reversed or does not fit {board}"));
    span.fits(board).then_some(span).ok_or_else(unfit)
}
