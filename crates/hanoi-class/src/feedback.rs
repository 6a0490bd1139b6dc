//! The files that go back to the students.

use std::collections::BTreeSet;

use hanoi_engine::text::escaped;

use crate::archive::{Entry, tarred, zipped};
use crate::mark::Marked;
use crate::paths::{has_extension, is_tar, is_zip, kind_of_non_text};
use crate::roster::Student;
use crate::services::{Service, canvas, moodle};

const LONGEST_NAME: usize = 60;
/// A zip of ours ends with these words, and the eight digits of the checksum of all before them.
const SEAL: &str = "Feedback from hanoi ";
const CHECKSUM_DIGITS: usize = 8;

/// A student's name as part of a file's, on any system.
pub(crate) fn file_stem(name: &str) -> String {
    let is_unsafe = |c: char| c.is_ascii() && !c.is_alphanumeric() && !" -_.,'()".contains(c);
    let name = escaped(name).replace(is_unsafe, "_");
    let name: String =
        name.trim_start_matches(['.', '-', ' ']).chars().take(LONGEST_NAME).collect();
    if name.is_empty() { "student".into() } else { name }
}

/// A file's name for each student. No two are the same, even where case does not matter.
pub fn file_names<'a>(students: impl Iterator<Item = &'a Student>) -> Vec<String> {
    let mut taken = BTreeSet::new();
    let unique = |student: &Student| {
        let stem = file_stem(&student.name);
        let mut name = format!("{stem}.txt");
        let mut number = 1;
        while !taken.insert(name.to_lowercase()) {
            number += 1;
            name = format!("{stem} {number}.txt");
        }
        name
    };
    students.map(unique).collect()
}

/// A zip of feedback, and who is not in it.
#[derive(Clone, Debug)]
pub struct Zip {
    /// The same feedback always gives the same bytes.
    pub bytes: Vec<u8>,
    /// The service that it is laid out for.
    pub service: Option<Service>,
    /// Students who have no mark yet.
    pub waiting: Vec<String>,
    /// Students for whom the service takes no file.
    pub refused: Vec<String>,
}

impl Zip {
    /// What Canvas or Moodle accepts, if the class came from one, and otherwise a file for each name.
    pub fn of(class: &[Marked]) -> Self {
        let mut services = class.iter().filter_map(|marked| marked.student.service);
        let service = services.find(|service| matches!(service, Service::Canvas | Service::Moodle));
        let names = file_names(class.iter().map(|marked| &marked.student));
        let mut zip = Self { bytes: Vec::new(), service, waiting: Vec::new(), refused: Vec::new() };
        let mut files = Vec::new();
        for (marked, name) in class.iter().zip(names) {
            if marked.mark.score().is_none() {
                zip.waiting.push(marked.student.name.clone());
                continue;
            }
            let file = match service {
                None => Some((name, marked.feedback.clone().into())),
                Some(_) if marked.student.service != service => None,
                Some(Service::Canvas) => canvas::feedback_file(marked),
                Some(_) => moodle::feedback_file(marked),
            };
            match file {
                Some(file) => files.push(file),
                None => zip.refused.push(marked.student.name.clone()),
            }
        }
        zip.bytes = sealed(&files);
        zip
    }

    /// Whether we wrote these bytes, and nobody has changed them since.
    pub fn is_untouched(bytes: &[u8]) -> bool {
        let (sealed, seal) = bytes.split_at(bytes.len().saturating_sub(CHECKSUM_DIGITS));
        sealed.ends_with(SEAL.as_bytes()) && seal == checksum(sealed).as_bytes()
    }
}

/// A zip's comment is the last thing in it.
fn sealed(files: &[Entry]) -> Vec<u8> {
    let mut bytes = zipped(files, &format!("{SEAL}{}", "0".repeat(CHECKSUM_DIGITS)));
    bytes.truncate(bytes.len() - CHECKSUM_DIGITS);
    bytes.extend(checksum(&bytes).bytes());
    bytes
}

/// A few characters that change if the bytes do.
pub fn checksum(bytes: &[u8]) -> String {
    format!("{:08x}", crc32fast::hash(bytes))
}

pub(crate) fn as_html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// Feedback as a file that opens under this name, if we can write that kind.
pub(crate) fn in_format_of(name: &str, feedback: &str) -> Option<Vec<u8>> {
    if is_zip(name) {
        Some(zipped(&[("feedback.txt".into(), feedback.into())], ""))
    } else if is_tar(name) {
        Some(tarred("feedback.txt", feedback, !has_extension(name, "tar")))
    } else if has_extension(name, "docx") {
        Some(as_word_file(feedback))
    } else if has_extension(name, "html htm") {
        Some(format!("<meta charset=\"utf-8\"><pre>{}</pre>\n", as_html(feedback)).into())
    } else if kind_of_non_text(name).is_some() {
        None
    } else {
        Some(feedback.into())
    }
}

/// The three parts that Word needs, with a typewriter's letters so that boards line up.
fn as_word_file(text: &str) -> Vec<u8> {
    const SCHEMAS: &str = "http://schemas.openxmlformats.org";
    let types = format!(
        r#"<Types xmlns="{SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>"#
    );
    let relationships = format!(
        r#"<Relationships xmlns="{SCHEMAS}/package/2006/relationships"><Relationship Id="document" Type="{SCHEMAS}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/></Relationships>"#
    );
    let paragraph = |line: &str| {
        let line = as_html(&escaped(line));
        format!(
            r#"<w:p><w:r><w:rPr><w:rFonts w:ascii="Courier New" w:hAnsi="Courier New"/></w:rPr><w:t xml:space="preserve">{line}</w:t></w:r></w:p>"#
        )
    };
    let body: String = text.lines().map(paragraph).collect();
    let document = format!(
        r#"<w:document xmlns:w="{SCHEMAS}/wordprocessingml/2006/main"><w:body>{body}</w:body></w:document>"#
    );
    let parts = [
        ("[Content_Types].xml", types),
        ("_rels/.rels", relationships),
        ("word/document.xml", document),
    ];
    zipped(&parts.map(|(path, xml)| (path.into(), xml.into())), "")
}
