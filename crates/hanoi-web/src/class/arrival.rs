//! What becomes of work that is dropped on a class.

use hanoi_class::{Student, naturally};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;

use super::choices::Choices;
use super::{Class, Member, Work};
use crate::{Outcome, json, parsed};

/// All that was dropped at once.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Delivery {
    pub(super) arrivals: Vec<Arrival>,
    /// The name of their folder or zip, if it is a class's download.
    title: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Arrival {
    #[cfg_attr(test, ts(type = "{ name: string }"))]
    pub(super) student: Student,
    pub(super) work: Work,
    pub(super) owner: Option<Owner>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Owner {
    Member(String),
    New,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Delivered {
    class: Class,
    news: String,
}

/// Whether a folder or a zip is one student's, though it could be read as this delivery.
#[wasm_bindgen(js_name = isOneStudents)]
pub fn is_one_students(class: &str, delivery: &str) -> Outcome<bool> {
    let (class, delivery): (Class, Delivery) = (parsed(class)?, parsed(delivery)?);
    let inside: Vec<&Student> = delivery.arrivals.iter().map(|one| &one.student).collect();
    let title = delivery.title.as_deref().unwrap_or_default();
    Ok(hanoi_class::is_one_students(title, &inside, &class.students()))
}

/// The class after a drop. Only the first, and work that is surely a new student's, need no question.
#[wasm_bindgen]
pub fn deliver(class: &str, delivery: &str) -> Outcome<String> {
    let (mut class, Delivery { arrivals, title }): (Class, _) = (parsed(class)?, parsed(delivery)?);
    if class.members.is_empty() {
        class.enrol(arrivals);
        return Ok(json(&Delivered { class, news: String::new() }));
    }
    let is_download = title.is_some();
    let is_dropped_again = title.is_some_and(|title| {
        class.members.iter().any(|member| member.student.entry.starts_with(&format!("{title}/")))
    });
    let is_from_a_course = class.members.iter().any(|member| member.student.id.is_some());
    let mut newcomers = Vec::new();
    let mut seen = 0;
    for mut arrival in arrivals {
        if class.recognise(&arrival, is_download) {
            seen += 1;
            continue;
        }
        let students = class.students();
        let known = students.iter().find(|student| arrival.is_surely_by(student, is_download));
        let owner = known.copied().or_else(|| arrival.student.likely_owner(&students));
        arrival.owner = owner.map(|student| Owner::Member(student.name.clone()));
        let has_new_id = arrival.student.id.is_some() && is_from_a_course;
        if arrival.owner.is_none() && (is_dropped_again || has_new_id) {
            newcomers.push(arrival);
        } else {
            class.waiting.retain(|older| !arrival.replaces(older, is_download));
            class.waiting.push(arrival);
        }
    }
    let new = newcomers.len();
    let waiting = class.waiting.len();
    class.enrol(newcomers);
    let news = format!("New students: {new}. Waiting: {waiting}. Seen before: {seen}.");
    Ok(json(&Delivered { class, news }))
}

/// The class with the waiting work that has an owner.
#[wasm_bindgen(js_name = takeWork)]
pub fn take_work(class: &str) -> Outcome<String> {
    let mut class: Class = parsed(class)?;
    let ids: Vec<String> =
        class.members.iter().filter_map(|member| member.student.id.clone()).collect();
    for member in &mut class.members {
        let owner = Some(Owner::Member(member.student.name.clone()));
        let own = class.waiting.extract_if(.., |arrival| arrival.owner == owner);
        let together = own.reduce(|mut all, next| {
            all.work.files.extend(next.work.files);
            all
        });
        if let Some(arrival) = together {
            class.set_aside.push(member.take(arrival, &ids));
        }
    }
    let is_new = |arrival: &mut Arrival| arrival.owner == Some(Owner::New);
    let newcomers = class.waiting.extract_if(.., is_new).collect();
    class.enrol(newcomers);
    Ok(json(&class))
}

impl Arrival {
    /// A loose file's name says little: every student may have an `answer.txt`.
    pub(super) fn is_surely_by(&self, student: &Student, is_download: bool) -> bool {
        self.student.is_by_id(student).unwrap_or(is_download && self.student.name == student.name)
    }

    fn replaces(&self, older: &Self, is_download: bool) -> bool {
        self.is_surely_by(&older.student, is_download) || older.work.misses(&self.work)
    }
}

impl Work {
    /// Whether the other has files that this had before the page was loaded.
    pub(super) fn misses(&self, other: &Self) -> bool {
        let is_missed = |file: &super::HeldFile| {
            let mut missing = self.files.iter().filter(|own| own.bytes.is_none());
            missing.any(|own| own.is_same(file) && own.path == file.path)
        };
        !other.files.is_empty() && other.files.iter().all(is_missed)
    }

    /// Its entry, whatever the download is called.
    fn name(&self) -> &str {
        let entry = self.entry.trim_end_matches('/');
        entry.rsplit_once('/').map_or(entry, |(_, name)| name)
    }

    fn take_bytes_from(&mut self, other: &Self) {
        for own in &mut self.files {
            if let Some(file) = other.files.iter().find(|file| file.is_same(own)) {
                own.clone_from(file);
            }
        }
    }
}

impl Member {
    /// Returns the work that is replaced. Their names for the pegs stay, and all else is asked again.
    /// `ids` are those that the class has already.
    fn take(&mut self, Arrival { mut student, work, .. }: Arrival, ids: &[String]) -> Work {
        // A row that was begun from a loose file learns who it is in the course.
        let gets_its_id =
            self.student.id.is_none() && student.id.as_ref().is_some_and(|id| !ids.contains(id));
        if gets_its_id || student.is_by_id(&self.student) == Some(true) {
            student.name.clone_from(&self.student.name);
            self.student = student;
        }
        if !work.is_same(&self.work) && self.choices != Choices::default() {
            let wording = self.choices.only_wording();
            let before = std::mem::replace(&mut self.choices, wording);
            self.outdated.get_or_insert(before);
        }
        self.is_removed = false;
        std::mem::replace(&mut self.work, work)
    }
}

impl Class {
    fn students(&self) -> Vec<&Student> {
        self.members.iter().map(|member| &member.student).collect()
    }

    /// Whether work has been dealt with before. If it is a member's, they have its bytes again.
    fn recognise(&mut self, arrival: &Arrival, is_download: bool) -> bool {
        let Arrival { student, work, .. } = arrival;
        let is_theirs = |member: &Member| arrival.is_surely_by(&member.student, is_download);
        let has_it = |member: &&mut Member| {
            is_theirs(member) && member.work.is_same(work) || member.work.misses(work)
        };
        if let Some(member) = self.members.iter_mut().find(has_it) {
            member.work.take_bytes_from(work);
            member.is_removed &= is_download;
            return true;
        }
        let owner = self.members.iter().find(|member| is_theirs(member));
        if owner.is_some_and(|owner| student.is_known_to_precede(&owner.student)) {
            return true;
        }
        if owner.is_some_and(|owner| owner.work.entry == work.entry) {
            // Work in the place of the present work is a new version, even if it returns to an earlier text.
            return false;
        }
        // Where the present work was dropped separately, each later download still has what it replaced.
        let came_separately = owner.is_some_and(|owner| owner.work.name() != work.name());
        let is_set_aside = |other: &Work| {
            let is_in_its_place =
                other.entry == work.entry || came_separately && other.name() == work.name();
            is_in_its_place && other.is_same(work)
        };
        is_download && self.set_aside.iter().any(is_set_aside)
    }

    fn enrol(&mut self, arrivals: Vec<Arrival>) {
        for Arrival { mut student, work, .. } in arrivals {
            let wanted = match student.name.trim() {
                "" => work.entry.clone(),
                name => name.to_owned(),
            };
            // The gradebook goes by the given name, which the teacher may just have typed.
            if student.id.is_none() && !wanted.starts_with(&format!("{} (", student.given_name)) {
                student.given_name.clone_from(&wanted);
            }
            student.name.clone_from(&wanted);
            let mut copy = 1;
            while self.members.iter().any(|member| member.student.name == student.name) {
                copy += 1;
                student.name = format!("{wanted} ({copy})");
            }
            let choices = Choices::default();
            self.members.push(Member { student, work, choices, outdated: None, is_removed: false });
        }
        self.members.sort_by(|one, other| naturally(&one.student.name, &other.student.name));
    }
}
