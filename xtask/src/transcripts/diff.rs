//! Shows how two screens differ, hiding nothing.

use similar::TextDiff;

const MOST_LINES: usize = 40;

/// The number, from 1, of the first line that differs.
pub(super) fn first_line(expected: &[u8], actual: &[u8]) -> usize {
    let shared = expected.iter().zip(actual).take_while(|(a, b)| a == b);
    1 + shared.filter(|&(&byte, _)| byte == b'\n').count()
}

pub(super) fn unified(expected: &[u8], actual: &[u8]) -> String {
    let expected = visible(expected);
    let actual = visible(actual);
    let mut differ = TextDiff::configure();
    let diff = differ.timeout(std::time::Duration::from_secs(1)).diff_lines(&expected, &actual);
    let diff = diff.unified_diff().context_radius(2).header("expected", "actual").to_string();
    diff.split_inclusive('\n').take(MOST_LINES).collect()
}

/// Trailing spaces become `·`, and all but printable ASCII an escape such as `\r`.
fn visible(text: &[u8]) -> String {
    let show = |line: &[u8]| {
        let (body, ending) = line.split_at(line.trim_ascii_end().len());
        let ending = ending.escape_ascii().to_string().replace(' ', "·").replace("\\n", "\n");
        format!("{}{ending}", body.escape_ascii())
    };
    text.split_inclusive(|&byte| byte == b'\n').map(show).collect()
}
