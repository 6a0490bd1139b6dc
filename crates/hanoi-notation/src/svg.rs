//! A board as a picture for slides, worksheets and notebooks.

use std::fmt::Write;

use hanoi_engine::{Position, text};

/// A disk's fill and its number's. After Okabe and Ito's palette for colour-blind readers.
const PAINTS: [(&str, &str); 7] = [
    ("#e69f00", "#000"),
    ("#0072b2", "#fff"),
    ("#f0e442", "#000"),
    ("#b84a00", "#fff"),
    ("#56b4e9", "#000"),
    ("#007a59", "#fff"),
    ("#cc79a7", "#000"),
];
const STAND: &str = "#767676";
const THICKNESS: usize = 22;
const MARGIN: usize = 12;
const NARROWEST_DISK: usize = 32;
/// Shrunk from this width to that of a page, the numbers are still over 8 points.
const WIDEST: usize = 890;

/// A whole SVG document, with numbered disks and no background.
pub fn svg(position: &Position) -> String {
    let disks = position.disk_count();
    let room = WIDEST / position.peg_count() - NARROWEST_DISK - MARGIN;
    let slope = (120 / disks).clamp(3, 18).min(room / disks).max(1);
    let cell = NARROWEST_DISK + disks * slope + MARGIN;
    let width = cell * position.peg_count() + MARGIN;
    let floor = (disks + 1) * THICKNESS;
    let height = floor + 34;
    let title = text::describe(position).replace('\n', " ");
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="15" font-weight="bold" text-anchor="middle"><title>{}</title>"#,
        title.trim_end()
    );
    let mut add =
        |element: std::fmt::Arguments<'_>| svg.write_fmt(element).expect("a string takes any text");
    add(format_args!(r#"<rect y="{floor}" width="{width}" height="6" rx="3" fill="{STAND}"/>"#));
    for peg in position.pegs() {
        let centre = MARGIN / 2 + cell * peg.index() + cell / 2;
        add(format_args!(
            r#"<rect x="{}" width="6" height="{}" rx="3" fill="{STAND}"/>"#,
            centre - 3,
            floor + 3
        ));
        add(format_args!(r#"<text x="{centre}" y="{}" fill="{STAND}">{peg}</text>"#, floor + 26));
        for (level, disk) in (1..).zip(position.stack(peg)) {
            let span = NARROWEST_DISK + disk.size() * slope;
            let top = floor - level * THICKNESS;
            let (fill, ink) = PAINTS[(disk.size() - 1) % PAINTS.len()];
            add(format_args!(
                r#"<rect x="{}" y="{top}" width="{span}" height="{}" rx="9" fill="{fill}"/>"#,
                centre - span / 2,
                THICKNESS - 1
            ));
            add(format_args!(r#"<text x="{centre}" y="{}" fill="{ink}">{disk}</text>"#, top + 16));
        }
    }
    svg + "</svg>\n"
}
