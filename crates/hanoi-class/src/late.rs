//! Whose work it is that comes after the class's download.

use crate::roster::Student;

impl Student {
    /// Whether a service says that the two are one student. `None` unless it named both.
    pub fn is_by_id(&self, other: &Self) -> Option<bool> {
        let own = self.id.as_ref()?;
        let others = other.id.as_ref()?;
        Some(self.service == other.service && own == others)
    }

    /// The one student of the class whose name is in this entry's. It is a guess, for the teacher to
    /// confirm.
    pub fn likely_owner<'a>(&self, class: &[&'a Self]) -> Option<&'a Self> {
        let others = class.iter().copied().filter(|other| self.is_by_id(other).is_none());
        only_one_named_in(&self.entry, others)
    }
}

/// Whether a folder or a zip that comes after the class is one student's work, and not a download with
/// the students `inside`.
pub fn is_one_students(title: &str, inside: &[&Student], class: &[&Student]) -> bool {
    let is_an_unowned_file = |student: &&Student| {
        student.id.is_none()
            && student.files.iter().any(|file| file.path == student.entry)
            && student.likely_owner(class).is_none()
    };
    let is_known = |student: &&Student| {
        student.id.is_some() || class.iter().any(|other| other.name == student.name)
    };
    let has_an_owner = only_one_named_in(title, class.iter().copied()).is_some();
    !class.is_empty()
        && !inside.iter().any(is_known)
        && (has_an_owner || inside.iter().all(is_an_unowned_file))
}

fn only_one_named_in<'a>(
    path: &str,
    class: impl Iterator<Item = &'a Student>,
) -> Option<&'a Student> {
    let path = words(path);
    let mut named = class.filter(|student| {
        // Canvas writes `Ann Lee` as `leeann`.
        let joined = |pair: &[String]| {
            pair.concat() == student.given_name
                || format!("{}{}", pair[1], pair[0]) == student.given_name
        };
        let name = words(&student.given_name);
        !name.is_empty() && name.iter().all(|word| path.contains(word))
            || path.windows(2).any(joined)
    });
    match (named.next(), named.next()) {
        (Some(only), None) => Some(only),
        _ => None,
    }
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}
