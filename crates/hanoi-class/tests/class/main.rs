//! A class, through the public API.
#![cfg(test)]

mod answers;
mod downloads;
mod gradebooks;
mod programs;
mod typed;

use std::io::{Cursor, Write};

use hanoi_class::File;
use zip::write::SimpleFileOptions;

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, bytes) in files {
        zip.start_file(*name, options).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn files(all: &[(&str, &str)]) -> Vec<File> {
    let file = |&(name, text): &(&str, &str)| File {
        name: name.into(),
        bytes: text.into(),
        ..File::default()
    };
    all.iter().map(file).collect()
}
