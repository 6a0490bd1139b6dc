//! Chat messages in JSON, which mean what the assistant said last.

use serde_json::{Map, Value};

use super::fault::{Fault, FaultKind};

type Message = Map<String, Value>;

/// Whether a text that begins like this may be messages, and so has to be held whole.
pub(super) fn may_begin(head: &[u8]) -> bool {
    let opening = head.iter().find(|byte| !byte.is_ascii_whitespace() && **byte != b'[');
    opening == Some(&b'{')
        && (has_role(head) || memchr::memmem::find(head, b"\"content\"").is_some())
}

fn has_role(text: &[u8]) -> bool {
    [&b"\"role\""[..], b"'role':", b"\"human\""]
        .iter()
        .any(|key| memchr::memmem::find(text, key).is_some())
}

/// The last assistant message's content, or `None` if the text is no messages after all.
pub(super) fn reply(text: &[u8]) -> Result<Option<String>, Box<Fault>> {
    let values: Result<Vec<Value>, _> =
        serde_json::Deserializer::from_slice(text).into_iter().collect();
    let values = match values {
        Ok(values) => values,
        // Read as text, it would give the user's moves, or the reasoning, for the answer.
        Err(why) if has_role(text) && memchr::memmem::find(text, b"content").is_some() => {
            let reason = format!("This looks like chat messages, but is not valid JSON: {why}.");
            return Err(Fault::general(FaultKind::CannotRead, reason).into());
        }
        Err(_) => return Ok(None),
    };
    if memchr::memmem::find(text, b"\"human\"").is_some()
        && memchr::memmem::find(text, b"\"role\"").is_none()
    {
        let reason = "This looks like chat messages, but they have no \"role\" and \"content\".";
        return Err(Fault::general(FaultKind::CannotRead, reason).into());
    }
    let Some(messages) = values.iter().map(messages).collect::<Option<Vec<_>>>() else {
        return Ok(None);
    };
    let messages = messages.concat();
    let is_assistant = |message: &&&Message| match message.get("role") {
        Some(Value::String(role)) => role.eq_ignore_ascii_case("assistant"),
        _ => messages.len() == 1,
    };
    match messages.iter().rfind(is_assistant) {
        Some(message) => Ok(Some(message.get("content").map(content).unwrap_or_default())),
        None if messages.iter().any(|message| message.contains_key("role")) => Err(Fault::general(
            FaultKind::NoMoves,
            "None of these chat messages is the assistant's.",
        )
        .into()),
        None => Ok(None),
    }
}

/// One message, a list of them, or an object that holds them under a usual key.
fn messages(value: &Value) -> Option<Vec<&Message>> {
    match value {
        Value::Array(items) => {
            Some(items.iter().map(messages).collect::<Option<Vec<_>>>()?.concat())
        }
        Value::Object(fields) if is_message(fields) => Some(vec![fields]),
        Value::Object(fields) => {
            messages(["messages", "message", "choices"].iter().find_map(|&key| fields.get(key))?)
        }
        _ => None,
    }
}

fn is_message(fields: &Message) -> bool {
    let holds_moves = ["moves", "answer", "from"].iter().any(|&key| fields.contains_key(key));
    !holds_moves && (fields.contains_key("content") || fields.contains_key("role"))
}

/// A string, or the parts that are text. Reasoning has parts or fields of its own.
fn content(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(parts) => {
            Vec::from_iter(parts.iter().map(content)).join("\n").trim_matches('\n').into()
        }
        Value::Object(part) => match (part.get("type").and_then(Value::as_str), part.get("text")) {
            (None | Some("text" | "output_text"), Some(text)) => content(text),
            _ => String::new(),
        },
        _ => String::new(),
    }
}
