//! Several downloads as one class, in which each student has one row and a name of their own.

use std::collections::BTreeMap;

use crate::paths::{file_name, naturally};
use crate::roster::{Roster, Student};

/// A class that was made of several downloads.
#[derive(Clone, Debug)]
pub struct Merged {
    /// In natural order.
    pub students: Vec<Student>,
    /// One for each time that a student was met again.
    pub replaced: Vec<Replaced>,
}

/// Work whose place is taken by later work of the same student.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replaced {
    /// Whose it is.
    pub student: String,
    /// The download whose work is not marked.
    pub earlier: usize,
    /// The download that has the later work.
    pub later: usize,
}

/// A student is known again by their service's id. Where the service does not say which work is
/// later, it is that of the later download.
pub fn merge(rosters: Vec<Roster>) -> Merged {
    let mut students: Vec<Student> = Vec::new();
    let mut replaced = Vec::new();
    let mut places = BTreeMap::new();
    for (download, roster) in rosters.into_iter().enumerate() {
        for student in roster.students {
            let mut student = Student { download, ..student };
            let place = match &student.id {
                Some(id) => *places.entry((student.service, id.clone())).or_insert(students.len()),
                None => students.len(),
            };
            let Some(kept) = students.get_mut(place) else {
                students.push(student);
                continue;
            };
            if !student.is_known_to_precede(kept) {
                std::mem::swap(kept, &mut student);
            }
            let earlier = student.download;
            let later = kept.download;
            replaced.push(Replaced { student: student.name, earlier, later });
        }
    }
    tell_apart(&mut students);
    Merged { students, replaced }
}

impl Student {
    /// Whether the service shows that this work was handed in before the other.
    pub fn is_known_to_precede(&self, other: &Self) -> bool {
        self.handed_in.zip(other.handed_in).is_some_and(|(own, others)| own < others)
    }
}

/// Gives namesakes different names, and sorts the class.
pub(crate) fn tell_apart(students: &mut [Student]) {
    for student in students.iter_mut() {
        student.name.clone_from(&student.given_name);
    }
    rename_namesakes(students, |Student { name, id, entry, .. }| {
        let difference = id.as_deref().unwrap_or(file_name(entry));
        if difference == name { name.clone() } else { format!("{name} ({difference})") }
    });
    rename_namesakes(students, |student| student.entry.clone());
    students.sort_by(|one, other| naturally(&one.name, &other.name));
}

fn rename_namesakes(students: &mut [Student], new_name: impl Fn(&Student) -> String) {
    let mut counts = BTreeMap::<String, usize>::new();
    for student in students.iter() {
        *counts.entry(student.name.to_lowercase()).or_default() += 1;
    }
    for student in students {
        if counts[&student.name.to_lowercase()] > 1 {
            student.name = new_name(student);
        }
    }
}
