//! The driver for terminals, on rustyline.

use std::borrow::Cow;
use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use rustyline::error::ReadlineError;
use rustyline::history::{History, MemHistory};
use rustyline::{
    Cmd, ColorMode, CompletionType, ConditionalEventHandler, Config, Context, Event, EventContext,
    EventHandler, ExternalPrinter, KeyCode, KeyEvent, Modifiers, RepeatCount,
};

use crate::dialogue::{Dialogue, Prompt};
use crate::terminal::Held;
use crate::{Driver, Input, LONGEST_LINE, history};

const ANSWERS_RECALLED: usize = 1000;
/// After this long, an Esc is a key of its own and not the start of a sequence.
const ESCAPE_MILLISECONDS: u16 = 50;

/// False on the terminals for which rustyline has no editor.
pub(crate) fn can_edit() -> bool {
    let name = std::env::var("TERM").unwrap_or_default().to_ascii_lowercase();
    !["dumb", "cons25", "emacs"].contains(&name.as_str())
}

/// One editor serves all prompts, since each would hold its own typed-ahead input.
pub(crate) struct Editor {
    editor: rustyline::Editor<Helper, MemHistory>,
    histories: [MemHistory; 3],
    folder: Option<PathBuf>,
    terminal: Held,
}

impl Editor {
    pub(crate) fn new(folder: Option<PathBuf>) -> io::Result<Self> {
        let terminal = Held::new()?;
        let config = Config::builder()
            .bracketed_paste(false)
            .keyseq_timeout(Some(ESCAPE_MILLISECONDS))
            .completion_type(CompletionType::List)
            // Only the placeholder is styled, and dim is not a colour.
            .color_mode(ColorMode::Forced)
            .max_history_size(ANSWERS_RECALLED)
            .map_err(io::Error::other)?
            .build();
        let histories = Prompt::ALL.map(|prompt| {
            let mut answers = MemHistory::with_config(&config);
            for line in
                folder.iter().flat_map(|folder| history::load(&history::path(folder, prompt)))
            {
                let _ = answers.add_owned(line);
            }
            answers
        });
        let mut editor =
            rustyline::Editor::with_history(config, MemHistory::new()).map_err(io::Error::other)?;
        let keys = Keys { after_return: AtomicBool::new(false), suspend: terminal.suspender() };
        editor.bind_sequence(Event::Any, EventHandler::Conditional(Box::new(keys)));
        let mut printer = editor.create_external_printer().map_err(io::Error::other)?;
        // The prompt is drawn again after whatever is printed.
        terminal.after_a_stop(move || drop(printer.print(String::new())));
        Ok(Self { editor, histories, folder, terminal })
    }

    fn remember(&mut self, prompt: Prompt, line: &str) {
        let answers = &mut self.histories[prompt as usize];
        let is_new = history::is_worth_keeping(line) && answers.add(line).unwrap_or(false);
        if is_new && let Some(folder) = &self.folder {
            history::append(&history::path(folder, prompt), line);
        }
    }
}

impl Driver for Editor {
    fn ask(&mut self, dialogue: &Dialogue<'_>) -> io::Result<Input> {
        let prompt = dialogue.prompt();
        let completions = dialogue.completions();
        let placeholder = dialogue.placeholder();
        self.editor.set_helper(Some(Helper { completions, placeholder }));
        std::mem::swap(self.editor.history_mut(), &mut self.histories[prompt as usize]);
        self.terminal.set_editing(true);
        let mut read = self.editor.readline(prompt.text());
        // rustyline listens for SIGINT even where it is to be ignored.
        while matches!(read, Err(ReadlineError::Interrupted)) && hanoi_terminal::ignores_interrupt()
        {
            read = self.editor.readline(prompt.text());
        }
        self.terminal.set_editing(false);
        std::mem::swap(self.editor.history_mut(), &mut self.histories[prompt as usize]);
        match read {
            Ok(line) if line.len() > LONGEST_LINE => Ok(Input::TooLong),
            Ok(line) => {
                self.remember(prompt, &line);
                Ok(Input::Line(line))
            }
            Err(ReadlineError::Eof) => Ok(Input::End),
            Err(ReadlineError::Interrupted) => Ok(Input::Interrupt),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Ok(Input::Garbled)
            }
            // Any other error, such as a hang-up, would come again on every retry.
            Err(error) => Err(io::Error::other(error)),
        }
    }
}

/// Sees every key before rustyline does.
struct Keys<Suspend> {
    after_return: AtomicBool,
    suspend: Suspend,
}

impl<Suspend: Fn() + Send + Sync> ConditionalEventHandler for Keys<Suspend> {
    fn handle(
        &self,
        event: &Event,
        _: RepeatCount,
        _: bool,
        edit: &EventContext<'_>,
    ) -> Option<Cmd> {
        let KeyEvent(key, modifiers) = *event.get(0)?;
        let after_return = self.after_return.swap(key == KeyCode::Enter, Ordering::Relaxed);
        match (key, modifiers) {
            // The LF of a pasted CRLF.
            (KeyCode::Char('J'), Modifiers::CTRL) if after_return => Some(Cmd::Noop),
            (KeyCode::Char('Z'), Modifiers::CTRL) => {
                (self.suspend)();
                Some(Cmd::Repaint)
            }
            (KeyCode::Char(_), Modifiers::NONE) if edit.line().len() > LONGEST_LINE => {
                Some(Cmd::Noop)
            }
            _ => None,
        }
    }
}

struct Helper {
    completions: Vec<String>,
    placeholder: Option<String>,
}

impl rustyline::Helper for Helper {}

impl rustyline::validate::Validator for Helper {}

impl rustyline::completion::Completer for Helper {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = line[..cursor].trim_start().to_ascii_lowercase();
        let fits = |word: &&String| word.to_ascii_lowercase().starts_with(&typed);
        Ok((cursor - typed.len(), self.completions.iter().filter(fits).cloned().collect()))
    }
}

/// Unlike a plain string, it is not typed in by the Right key.
struct Placeholder(String);

impl rustyline::hint::Hint for Placeholder {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl rustyline::hint::Hinter for Helper {
    type Hint = Placeholder;

    fn hint(&self, line: &str, _: usize, _: &Context<'_>) -> Option<Placeholder> {
        if line.is_empty() { self.placeholder.clone().map(Placeholder) } else { None }
    }
}

impl rustyline::highlight::Highlighter for Helper {
    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        format!("\x1b[2m{hint}\x1b[0m").into()
    }
}
