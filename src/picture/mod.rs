//! A position as a picture, in the look of the board page.

mod letters;

use std::fmt::{self, Display};

use crate::rules::{Color, Position, Square, SquareSet};

/// The picture is 880 units wide: a frame of 40, and squares of 100.
const FRAME: u32 = 40;
const CELL: u32 = 100;

const BACKGROUND: &str = r##"<defs>
<radialGradient id="shine" cx=".34" cy=".26" r=".8"><stop stop-color="#fff" stop-opacity=".17"/><stop offset=".55" stop-color="#fff" stop-opacity="0"/><stop offset=".55" stop-opacity="0"/><stop offset="1" stop-opacity=".11"/></radialGradient>
<g id="black"><circle cy="3" r="42" opacity=".3"/><circle r="41" fill="#141716"/><circle r="41" fill="url(#shine)"/></g>
<g id="white"><circle cy="3" r="42" opacity=".3"/><circle r="41" fill="#f7f5ee"/><circle r="41" fill="url(#shine)"/></g>
<circle id="black-move" r="12" fill="#141716" opacity=".55"/>
<circle id="white-move" r="12" fill="#f7f5ee" opacity=".55"/>
<circle id="last" r="9" fill="#f4604d"/>
</defs>
<rect x="40" y="40" width="800" height="800" rx="6" fill="#1c7350"/>
<path d="M240 240h0m400 0h0m0 400h0m-400 0h0" stroke="#0f4a33" stroke-width="13" stroke-linecap="round"/>
"##;

/// It is displayed as SVG.
#[derive(Clone, Copy)]
pub struct Picture {
    pub position: Position,
    /// The width and the height, in pixels.
    pub size: u32,
    /// Marked as moves of the player to move.
    pub legal: SquareSet,
    pub last: Option<Square>,
}

#[cfg(feature = "server")]
impl Picture {
    pub fn png(self) -> Vec<u8> {
        use resvg::{tiny_skia::Pixmap, usvg};

        let drawing = usvg::Tree::from_str(&self.to_string(), &Default::default(), &Default::default())
            .expect("the SVG is our own");
        let mut pixels = Pixmap::new(self.size, self.size).expect("the size is not 0");
        resvg::render(&drawing, usvg::Transform::identity(), &mut pixels.as_mut());
        pixels.encode_png().expect("memory takes every write")
    }
}

/// The middle of a row or a column, which count from 1.
fn middle(line: u8) -> u32 {
    FRAME + CELL * u32::from(line) - CELL / 2
}

impl Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { position, size, legal, last } = *self;
        let [black, white] = [Color::Black, Color::White].map(|color| position.board.discs(color));
        // A small picture needs larger coordinates, and so a wider frame at the top and the left.
        let scale = (256.0 / f64::from(size)).clamp(1.0, 2.5);
        let extra = (f64::from(FRAME) * (scale - 1.0)).round();
        let corner = 0.0 - extra;
        let width = 880.0 + extra;
        let view = format!("{corner} {corner} {width} {width}");
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}" viewBox="{view}" role="img">"#
        )?;
        writeln!(f, "<title>Othello: black has {} discs and white {}</title>", black.len(), white.len())?;
        writeln!(
            f,
            r##"<rect x="{corner}" y="{corner}" width="{width}" height="{width}" rx="20" fill="#1b2622"/>"##
        )?;
        f.write_str(BACKGROUND)?;

        // A line keeps most of a pixel, however small the picture.
        let pixel = width / f64::from(size);
        let lines: String =
            (1..8).map(|line| format!("M{0} 40v800M40 {0}h800", FRAME + CELL * line)).collect();
        writeln!(
            f,
            r##"<path d="{lines}" stroke="#0f4a33" stroke-width="{:.1}"/>"##,
            (0.9 * pixel).max(2.0)
        )?;
        writeln!(
            f,
            r##"<g fill="none" stroke="#b9c6bf" stroke-width="2.4" stroke-linecap="round" stroke-linejoin="round">"##
        )?;
        let margin = (corner + f64::from(FRAME)) / 2.0;
        for ((letter, digit), line) in letters::COLUMNS.iter().zip(letters::ROWS).zip(1..) {
            let along = f64::from(middle(line));
            for (strokes, x, y) in [(*letter, along, margin), (digit, margin, along)] {
                writeln!(f, r#"<path transform="translate({x} {y})scale({scale:.2})" d="{strokes}"/>"#)?;
            }
        }
        writeln!(f, "</g>")?;

        let moves = format!("{}-move", position.to_move);
        for (shape, squares) in
            [("black", black), ("white", white), (&moves, legal), ("last", last.into_iter().collect())]
        {
            for square in squares {
                writeln!(
                    f,
                    r##"<use href="#{shape}" x="{}" y="{}"/>"##,
                    middle(square.col()),
                    middle(square.row())
                )?;
            }
        }
        writeln!(f, "</svg>")
    }
}
