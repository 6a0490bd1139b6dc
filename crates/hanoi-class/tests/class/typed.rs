//! Answers from a text box or from Word.

use hanoi_class::typed::text_of;

use crate::zipped;

fn lines(name: &str, bytes: &[u8]) -> String {
    let text = text_of(name, bytes, |bytes| String::from_utf8_lossy(bytes).into()).unwrap();
    text.lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect::<Vec<_>>()
        .join(" / ")
}

#[test]
fn a_page_is_read_as_a_browser_shows_it() {
    for (html, expected) in [
        (
            "<!DOCTYPE html><html><head><meta charset=utf-8><title>Puzzle 3: Ann</title><style>p > b {}</style></head>\n\
             <body><h1>Puzzle 3: Ann</h1>\n<div>\n<p>A-&gt;B&nbsp;</p>\n<p><span style=\"a:b\">A</span> &rarr;\n C</p></div></body></html>",
            "A->B / A → C",
        ),
        ("A to B<br>A &#8594; C<br/>R & D &eacute;", "A to B / A → C / R & D &eacute;"),
        ("<ol><li><p>A->B</p><li>A->C <s>no</s></ol><pre>1\n2</pre>", "A->B / A->C / 1 / 2"),
        (
            "<table><tr><th>From</th><th>To</th></tr><tr><td><p>A</p></td><td>B</td></tr></table>",
            "| From | To | / | A | B |",
        ),
        (
            "<p><img src=a.png></p><p>&lt;answer&gt;AC</answer></p>",
            "[a picture] / <answer>AC</answer>",
        ),
        ("A->B\nA->C", "A->B / A->C"),
    ] {
        assert_eq!(lines("text.html", html.as_bytes()), expected);
    }
}

#[test]
fn a_word_file_is_read_as_word_shows_it() {
    let body = r#"<w:p><w:pPr><w:tabs><w:tab w:pos="1"/></w:tabs><w:numPr/></w:pPr><w:r><w:t>Mo</w:t></w:r><w:r><w:t>ve A</w:t>
        <w:sym w:font="Wingdings" w:char="F0E0"/><w:t>B</w:t><w:br/><w:t>A</w:t><w:tab/><w:t>C</w:t></w:r></w:p>
        <w:p><w:del><w:r><w:delText>C to A</w:delText></w:r></w:del><w:r><w:rPr><w:strike/></w:rPr><w:t>no</w:t></w:r>
        <w:ins><w:r><w:t>B</w:t><w:noBreakHyphen/><w:t>&gt;C</w:t></w:r></w:ins></w:p>
        <w:tbl><w:tr><w:tc><w:p><w:r><w:t>A</w:t></w:r></w:p></w:tc><w:tc><w:p/></w:tc></w:tr></w:tbl>"#;
    let xml = format!(r#"<?xml version="1.0"?><w:document><w:body>{body}</w:body></w:document>"#);
    let file = zipped(&[("word/document.xml", xml.as_bytes())]);
    assert_eq!(lines("a.DOCX", &file), "Move A→B / A C / B->C / | A | |");
    for (drawing, expected) in [
        ("<pic:pic/>", "[a picture]"),
        ("<w14:contentPart/>", "[a picture]"),
        ("<w:txbxContent><w:p><w:r><w:t>AC</w:t></w:r></w:p></w:txbxContent>", "AC / "),
    ] {
        let xml = format!("<w:p><w:r><w:drawing>{drawing}</w:drawing></w:r></w:p>");
        let file = zipped(&[("word/document.xml", xml.as_bytes())]);
        assert_eq!(lines("a.docx", &file), expected);
    }
    assert!(text_of("a.docx", b"AC", |_| String::new()).is_err());
}
