//! JSON that holds an answer. It is parsed, so that reasoning or a question is never read as one.

use std::collections::BTreeMap;
use std::ops::Range;

use hanoi_engine::text::quoted;
use serde_json::value::RawValue;
use serde_json::{Deserializer, Map, Value};

use crate::read::words::{Field, is_among};

const LIST_KEYS: &str = "moves solution answer steps optimal_moves move_list sequence plan";
const COUNT_KEYS: &str = "count total total_moves num_moves move_count";
/// In the order in which they are suggested.
const REPLY_KEYS: &str = "content text response completion output reply generated_text";

type Object = Map<String, Value>;

/// Why some JSON holds nothing to read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum NoReply {
    #[error("This begins like JSON, but is not valid: {0}.")]
    BadJson(String),
    /// With the field that looks most like the reply.
    #[error("This JSON is neither chat messages nor a list of moves. {}", instead(.0.as_deref()))]
    Envelope(Option<String>),
    #[error("None of these chat messages is the assistant's.")]
    NoAssistant,
}

fn instead(field: Option<&str>) -> String {
    match field {
        Some(field) => format!("If its field \"{field}\" is the reply, pass that in its place."),
        None => "Pass the text of the reply in its place.".into(),
    }
}

pub(super) enum Content {
    Reply(String),
    List(Range<usize>, Option<u64>),
}

/// Whether a text begins with an object that is not itself a move or a position.
pub(super) fn is_container(head: &[u8]) -> bool {
    let start = head.iter().position(|byte| !byte.is_ascii_whitespace() && *byte != b'[');
    let object = &head[start.unwrap_or(head.len())..];
    let Some([b'"' | b'\'', inside @ ..]) = object.strip_prefix(b"{").map(<[u8]>::trim_ascii_start)
    else {
        return false;
    };
    if let Some(Ok(first)) = Deserializer::from_slice(object).into_iter::<Object>().next() {
        return !is_move_or_position(&first);
    }
    // Python's quotes and a list that was cut off are read as text, if they begin like moves.
    let key = inside.split(|byte| b"\"'".contains(byte)).next().unwrap_or_default();
    let key = String::from_utf8_lossy(key);
    key.len() > 1 && Field::of(&key).is_none() && !key.eq_ignore_ascii_case("moves")
}

fn is_move_or_position(object: &Object) -> bool {
    let fields: Vec<_> = object.keys().filter_map(|key| Field::of(key)).collect();
    let holds_more = |(key, value): (&String, &Value)| {
        is_among(LIST_KEYS, key) && value.is_array()
            || value.as_str().is_some_and(|text| text.contains(['<', '\n']))
    };
    let is_stack =
        |value: &Value| value.as_array().is_some_and(|all| all.iter().all(Value::is_u64));
    let is_position = fields.contains(&Field::Position) || object.values().all(is_stack);
    (Field::make_a_move(&fields) || is_position) && !object.iter().any(holds_more)
}

pub(super) fn content(text: &[u8]) -> Result<Content, NoReply> {
    let values: Result<Vec<Value>, _> = Deserializer::from_slice(text).into_iter().collect();
    let values = values.map_err(|why| NoReply::BadJson(why.to_string()))?;
    if let Some(messages) = values.iter().map(messages).collect::<Option<Vec<_>>>() {
        return reply(&messages.concat()).map(Content::Reply);
    }
    match &values[..] {
        [Value::Array(parts)] if parts.iter().all(is_part) => Ok(Content::Reply(words(&values[0]))),
        [part] if is_part(part) => Ok(Content::Reply(words(part))),
        _ => list(text).ok_or_else(|| NoReply::Envelope(values.first().and_then(likely_field))),
    }
}

/// One message, a list of them, or an object that has them as its `messages`.
fn messages(value: &Value) -> Option<Vec<&Object>> {
    match value {
        Value::Array(items) => {
            Some(items.iter().map(messages).collect::<Option<Vec<_>>>()?.concat())
        }
        Value::Object(fields) if fields.contains_key("role") => Some(vec![fields]),
        // Beside a reply of its own, the messages or the content may be the question.
        Value::Object(fields) if fields.keys().any(|key| is_reply(key) && key != "content") => None,
        Value::Object(fields) if fields.contains_key("content") => Some(vec![fields]),
        Value::Object(fields) => messages(fields.get("messages")?),
        _ => None,
    }
}

fn is_reply(key: &str) -> bool {
    is_among(REPLY_KEYS, key) || is_among(LIST_KEYS, key) || key == "choices"
}

fn reply(messages: &[&Object]) -> Result<String, NoReply> {
    let is_assistant = |message: &&&Object| match message.get("role") {
        Some(Value::String(role)) => role.eq_ignore_ascii_case("assistant"),
        _ => messages.len() == 1,
    };
    let last = messages.iter().rfind(is_assistant).ok_or(NoReply::NoAssistant)?;
    last.get("content").map(words).ok_or(NoReply::Envelope(None))
}

/// A part of a message's content, which has its text in a field that is named like its type.
fn is_part(value: &Value) -> bool {
    let kind = value["type"].as_str();
    kind.is_some_and(|kind| value["text"].is_string() || value[kind].is_string())
}

/// A string, or the parts that are text. Reasoning has parts or fields of its own.
fn words(content: &Value) -> String {
    match content {
        Value::String(text) => text.clone(),
        Value::Array(parts) => {
            parts.iter().map(words).collect::<Vec<_>>().join("\n").trim_matches('\n').into()
        }
        Value::Object(_) if content["thought"] == true => String::new(),
        Value::Object(_) => match content["type"].as_str() {
            None | Some("text" | "output_text") => words(&content["text"]),
            Some(_) => String::new(),
        },
        _ => String::new(),
    }
}

/// The list of an object that has exactly one, and no other reply.
fn list(text: &[u8]) -> Option<Content> {
    let fields: BTreeMap<String, &RawValue> = serde_json::from_slice(text).ok()?;
    let value = |(key, value): (&String, &&RawValue)| (key.clone(), value.get().parse::<u64>());
    let replies = fields.iter().filter(|field| is_reply(field.0) && value(*field).1.is_err());
    let [(key, list)] = replies.collect::<Vec<_>>()[..] else { return None };
    let list = list.get();
    let start = list.as_ptr().addr() - text.as_ptr().addr();
    let count = fields
        .iter()
        .filter(|(key, _)| is_among(COUNT_KEYS, key))
        .find_map(|field| value(field).1.ok());
    let is_list = is_among(LIST_KEYS, key) && list.starts_with('[');
    is_list.then_some(Content::List(start..start + list.len(), count))
}

/// The path of the field that most looks like a reply.
fn likely_field(value: &Value) -> Option<String> {
    let mut texts = Vec::new();
    gather(value, String::new(), &mut texts);
    let rank = |path: &String| {
        let key = path.rsplit('.').next().unwrap_or(path);
        REPLY_KEYS.split(' ').chain(LIST_KEYS.split(' ')).position(|known| known == key)
    };
    // Of equals the last is taken, since a reply follows its question and its reasoning.
    let best = texts.iter().rev().min_by_key(|(path, length)| match rank(path) {
        Some(rank) => (rank, 0),
        None => (usize::MAX, usize::MAX - length),
    });
    best.map(|(path, _)| quoted(path.trim_start_matches('.')))
}

/// The path and the length of each string.
fn gather(value: &Value, path: String, texts: &mut Vec<(String, usize)>) {
    match value {
        Value::String(text) => texts.push((path, text.len())),
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                gather(item, format!("{path}[{index}]"), texts);
            }
        }
        Value::Object(fields) if value["role"] != "user" => {
            for (key, field) in fields {
                if !["reason", "think", "prompt"].iter().any(|word| key.contains(word)) {
                    gather(field, format!("{path}.{}", quoted(key)), texts);
                }
            }
        }
        _ => {}
    }
}
