//! What a teacher has set for the class, and how one answer is judged under it.

use hanoi_class::feedback::checksum;
use hanoi_class::{
    Answer, AnswerKey, Decision, File, MainPattern, Mark, NoWork, Puzzles, Question, named_puzzles,
};
use hanoi_engine::text::quoted;
use hanoi_engine::{Puzzle, Solver};
use hanoi_judge::{Advice, Assignment, Detail, FaultKind, Location, Options, Report, Verdict};
use hanoi_notation::Template;
use serde::Deserialize;

use super::Work;
use super::choices::{Choices, Wording};
use crate::{Outcome, Refusal, json};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Settings {
    against: Against,
    /// The name of the file to mark, for those who have one.
    main: String,
    labels: String,
    strict: bool,
    must_be_optimal: bool,
    wording: Wording,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Against {
    /// The form shows it only because it is the game in play.
    InPlay(Puzzle),
    Named(Puzzle),
    /// Each student answers one of them.
    OneEach(Vec<Puzzle>),
    /// Each student answers all of them.
    Sheet(Vec<Puzzle>),
}

/// An answer, the file that it was found in, and what the teacher has decided about it.
pub(super) struct Judged {
    pub(super) answer: Answer,
    pub(super) file: Option<File>,
    pub(super) decision: Decision,
}

impl Settings {
    /// `held` has the bytes of every file that was dropped.
    pub(super) fn judge(
        &self,
        (work, choices): (&Work, &Choices),
        held: &[u8],
        detail: Detail,
        solver: &mut Solver,
    ) -> Judged {
        let mut judged = self.judge_work((work, choices), held, detail, solver);
        match choices.score(self.puzzles().max_score(), &self.basis(choices)) {
            Ok(score) => judged.decision.score = score,
            Err(question) => judged.answer.mark = Mark::Waiting(question),
        }
        judged
    }

    /// A checksum of the puzzles and the rules by which one student's text is marked.
    pub(super) fn basis(&self, choices: &Choices) -> String {
        let rules = (self.must_be_optimal, self.strict, self.puzzles().max_score());
        checksum(json(&(self.all_puzzles(), rules, choices.for_judging())).as_bytes())
    }

    fn judge_work(
        &self,
        (work, choices): (&Work, &Choices),
        held: &[u8],
        detail: Detail,
        solver: &mut Solver,
    ) -> Judged {
        let unjudged = |reason, question, decision| Judged {
            answer: Answer::unjudged(Report::unreadable(reason), Mark::Waiting(question)),
            file: None,
            decision,
        };
        let mut decision = match choices.decision() {
            Ok(decision) => decision,
            Err(why) => return unjudged(why.to_string(), Question::Score, Decision::default()),
        };
        let mut files = match (choices.pasted_file(), &work.trouble, work.files(held)) {
            (Some(pasted), ..) => vec![pasted],
            (None, Some(why), _) => return unjudged(why.clone(), Question::Score, decision),
            (None, None, Some(files)) => files,
            (None, None, None) => {
                let why = format!("Their work is {}, which is not stored.", quoted(&work.entry));
                return unjudged(why, Question::Absent, decision);
            }
        };
        let named = |name: &String| files.iter().find(|file| file.name == *name);
        let main = named(&choices.file).or_else(|| named(&self.main));
        decision.main = main.map(|file| MainPattern::exactly(&file.name));
        match self.answer(&files, &choices.wording, &decision, detail, solver) {
            Ok(answer) => {
                let file = answer.file.map(|index| files.swap_remove(index));
                Judged { answer, file, decision }
            }
            Err(why) => unjudged(why.to_string(), Question::Wording, decision),
        }
    }

    /// An answer's own names and template always apply. The class's apply only if they make it
    /// readable, and so never to an answer that does not use them.
    fn answer(
        &self,
        files: &[File],
        own: &Wording,
        decision: &Decision,
        detail: Detail,
        solver: &mut Solver,
    ) -> Outcome<Answer> {
        let work = if files.is_empty() { Err(&NoWork::Nothing) } else { Ok(files) };
        let pegs = self.all_puzzles()[0].start().peg_count();
        let mut refusals = Vec::new();
        for names in candidates(own.names(pegs), self.wording.names(pegs)) {
            for template in candidates(own.template(), self.wording.template()) {
                let key = self.key(self.options(names, template)?);
                let answer = key.answer(work, decision, detail, solver);
                if answer.judgement.report.verdict != Verdict::Unreadable {
                    return Ok(self.doubting_the_puzzle(answer, files, &key));
                }
                refusals.push(self.doubting_the_puzzle(answer, files, &key));
            }
        }
        let furthest = refusals.into_iter().max_by_key(|answer| answer.judgement.report.moves);
        Ok(furthest.expect("each setting has a candidate"))
    }

    /// An answer to a worksheet is not failed against a puzzle that nobody has named.
    fn doubting_the_puzzle(&self, answer: Answer, files: &[File], key: &AnswerKey) -> Answer {
        if matches!(self.against, Against::InPlay(_))
            && !answer.judgement.report.is_solved()
            && let Some(Ok(text)) = answer.file.map(|index| key.text(&files[index]))
            && let Some(number) = named_puzzles(&text).first()
        {
            let reason = format!(
                "It answers puzzle {number}. Open the link on its worksheet's key, or set that puzzle in the form."
            );
            let report = Report::refused(FaultKind::UnknownPuzzle, reason);
            let doubted = Answer::unjudged(report, Mark::Waiting(Question::Puzzle));
            return Answer { file: answer.file, ..doubted };
        }
        answer
    }

    pub(super) fn puzzles(&self) -> Puzzles {
        match &self.against {
            Against::OneEach(puzzles) => Puzzles::Numbered(puzzles.clone()),
            Against::Sheet(puzzles) => Puzzles::Sheet(puzzles.clone()),
            Against::InPlay(puzzle) | Against::Named(puzzle) => {
                Puzzles::One(Assignment::Exactly(*puzzle).into())
            }
        }
    }

    fn all_puzzles(&self) -> &[Puzzle] {
        match &self.against {
            Against::InPlay(puzzle) | Against::Named(puzzle) => std::slice::from_ref(puzzle),
            Against::OneEach(puzzles) | Against::Sheet(puzzles) => puzzles,
        }
    }

    fn options(&self, names: Option<&[String]>, template: Option<&str>) -> Outcome<Options> {
        let names = names.map(|names| names.join(",").parse());
        Ok(Options {
            location: if self.strict { Location::Strict } else { Location::default() },
            labels: self.labels.parse().ok(),
            names: names.transpose().map_err(Refusal::of)?,
            template: template.map(Template::for_reading).transpose().map_err(Refusal::of)?,
        })
    }

    fn key(&self, reading: Options) -> AnswerKey {
        let must_be_optimal = self.must_be_optimal;
        AnswerKey { puzzles: self.puzzles(), reading, main: Vec::new(), must_be_optimal, decode }
    }
}

/// The browser has already turned every text into UTF-8.
pub(super) fn decode(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

/// The values to try for one setting, in order.
fn candidates<T>(own: Option<T>, shared: Option<T>) -> Vec<Option<T>> {
    match (own, shared) {
        (None, Some(shared)) => vec![Some(shared), None],
        (own, _) => vec![own],
    }
}

/// A setting as the page's form names it.
pub(super) fn field(advice: &Advice) -> String {
    match advice {
        Advice::Disks(disks) => format!("{disks} in the Disks field"),
        Advice::Goal(goal) => format!("{goal} in the Goal field"),
        Advice::Labels => "this answer's Peg numbers field".into(),
        Advice::Names => "the fields for this answer's start, spare and goal".into(),
        Advice::Template(_) => format!("\"{}\" in this answer's Template field", advice.value()),
    }
}
