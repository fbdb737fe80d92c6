//! A position as a picture, in the look of the board page.

mod letters;

use std::fmt::{self, Display};

use crate::rules::{Color, Position, Square, SquareSet};

/// The picture is 880 units wide: a frame of 40, and squares of 100.
const FRAME: u32 = 40;
const CELL: u32 = 100;
const WIDTH: f64 = 880.0;

const BLACK: &str = "#141716";
const WHITE: &str = "#f7f5ee";
const ACCENT: &str = "#f4604d";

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
#[derive(Clone)]
pub struct Picture {
    pub position: Position,
    /// The width and the height, in pixels.
    pub size: u32,
    /// Marked as moves of the player to move.
    pub legal: SquareSet,
    pub last: Option<Square>,
    pub outlined: SquareSet,
    /// The discs to number, in the order in which they were placed.
    pub numbered: Vec<Square>,
}

#[cfg(feature = "server")]
impl Picture {
    pub fn png(&self) -> Vec<u8> {
        use resvg::{tiny_skia::Pixmap, usvg};

        let drawing = usvg::Tree::from_str(&self.to_string(), &Default::default(), &Default::default())
            .expect("the SVG is our own");
        let mut pixels = Pixmap::new(self.size, self.size).expect("the size is not 0");
        resvg::render(&drawing, usvg::Transform::identity(), &mut pixels.as_mut());
        pixels.encode_png().expect("memory takes every write")
    }
}

/// The middle of a row or a column, which count from 1.
fn middle(line: u8) -> f64 {
    (FRAME + CELL * u32::from(line) - CELL / 2).into()
}

fn centre(square: Square) -> [f64; 2] {
    [middle(square.col()), middle(square.row())]
}

impl Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A small picture needs larger coordinates, and so a wider frame at the top and the left.
        let scale = (256.0 / f64::from(self.size)).clamp(1.0, 2.5);
        let extra = (f64::from(FRAME) * (scale - 1.0)).round();
        self.draw_board(f, extra)?;
        draw_coordinates(f, extra, scale)?;
        self.draw_discs(f)?;
        self.draw_numbers(f)?;
        self.draw_outlines(f)?;
        writeln!(f, "</svg>")
    }
}

impl Picture {
    fn draw_board(&self, f: &mut fmt::Formatter<'_>, extra: f64) -> fmt::Result {
        let size = self.size;
        let corner = 0.0 - extra;
        let width = WIDTH + extra;
        let view = format!("{corner} {corner} {width} {width}");
        let [black, white] = Color::BOTH.map(|color| self.position.board.discs(color).len());
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}" viewBox="{view}" role="img">"#
        )?;
        writeln!(f, "<title>Othello: black has {black} discs and white {white}</title>")?;
        writeln!(
            f,
            r##"<rect x="{corner}" y="{corner}" width="{width}" height="{width}" rx="20" fill="#1b2622"/>"##
        )?;
        f.write_str(BACKGROUND)?;

        // A line keeps most of a pixel, however small the picture.
        let thickness = (0.9 * width / f64::from(size)).max(2.0);
        let lines: String =
            (1..8).map(|line| format!("M{0} 40v800M40 {0}h800", FRAME + CELL * line)).collect();
        writeln!(f, r##"<path d="{lines}" stroke="#0f4a33" stroke-width="{thickness:.1}"/>"##)
    }

    fn draw_discs(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = format!("{}-move", self.position.to_move);
        // A number shows by its colour that it is the last.
        let last = self.last.filter(|_| self.numbered.is_empty());
        let shapes = [
            ("black", self.position.board.discs(Color::Black)),
            ("white", self.position.board.discs(Color::White)),
            (&moves, self.legal),
            ("last", last.into_iter().collect()),
        ];
        for (shape, squares) in shapes {
            for square in squares {
                let [x, y] = centre(square);
                writeln!(f, r##"<use href="#{shape}" x="{x}" y="{y}"/>"##)?;
            }
        }
        Ok(())
    }

    fn draw_numbers(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SCALE: f64 = 1.8;
        const DIGIT_WIDTH: f64 = 29.0;
        for (&square, number) in self.numbered.iter().zip(1..) {
            let ink = if self.last == Some(square) {
                ACCENT
            } else if self.position.board.discs(Color::Black).contains(square) {
                WHITE
            } else {
                BLACK
            };
            let digits = if number < 10 { vec![number] } else { vec![number / 10, number % 10] };
            let [x, y] = centre(square);
            let first = x - DIGIT_WIDTH * (digits.len() - 1) as f64 / 2.0;
            pick_up_pen(f, ink)?;
            for (digit, place) in digits.into_iter().zip(0..) {
                draw_strokes(f, letters::DIGITS[digit], [first + DIGIT_WIDTH * f64::from(place), y], SCALE)?;
            }
            writeln!(f, "</g>")?;
        }
        Ok(())
    }

    fn draw_outlines(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for square in self.outlined {
            let [x, y] = centre(square).map(|middle| middle - 46.0);
            writeln!(
                f,
                r##"<rect x="{x}" y="{y}" width="92" height="92" rx="8" fill="none" stroke="#ffd23f" stroke-width="8"/>"##
            )?;
        }
        Ok(())
    }
}

fn draw_coordinates(f: &mut fmt::Formatter<'_>, extra: f64, scale: f64) -> fmt::Result {
    let margin = (f64::from(FRAME) - extra) / 2.0;
    pick_up_pen(f, "#b9c6bf")?;
    for (letter, line) in letters::COLUMNS.into_iter().zip(1..) {
        draw_strokes(f, letter, [middle(line), margin], scale)?;
        draw_strokes(f, letters::DIGITS[usize::from(line)], [margin, middle(line)], scale)?;
    }
    writeln!(f, "</g>")
}

/// Opens a group for strokes of this `ink`.
fn pick_up_pen(f: &mut fmt::Formatter<'_>, ink: &str) -> fmt::Result {
    writeln!(
        f,
        r#"<g fill="none" stroke="{ink}" stroke-width="2.4" stroke-linecap="round" stroke-linejoin="round">"#
    )
}

fn draw_strokes(f: &mut fmt::Formatter<'_>, strokes: &str, [x, y]: [f64; 2], scale: f64) -> fmt::Result {
    writeln!(f, r#"<path transform="translate({x} {y})scale({scale:.2})" d="{strokes}"/>"#)
}
