//! `othello board`: a picture of each position.

use std::{
    fs::{self, File},
    io::{self, IsTerminal, Write},
    path::Path,
};

use super::{
    arguments::Drawing,
    engine::idle_engine,
    error::Error,
    places::{Places, each_place},
};
use crate::api::{Api, Png};

pub fn run(plan: &Drawing, output: &mut impl Write) -> Result<(), Error> {
    let files = Places::read(&plan.position, plan.encoding)?;
    let is_png = plan.output == "png";
    if plan.into.is_none() {
        check_standard_output(each_place(&files).count(), is_png)?;
    }
    let api = Api::new(idle_engine()?);
    let options = plan.options.0;
    for ((file, place), number) in each_place(&files).zip(1..) {
        let game = place.game.clone();
        let picture =
            if is_png { api.run(Png(options), game) } else { api.run(options, game).map(Vec::from) };
        let picture = picture.map_err(file.blame(place))?;
        match &plan.into {
            Some(folder) => save(folder, &format!("{number}.{}", plan.output), &picture)?,
            None => output.write_all(&picture)?,
        }
    }
    Ok(())
}

fn check_standard_output(pictures: usize, is_png: bool) -> io::Result<()> {
    if pictures > 1 {
        let detail = format!("this holds {pictures} positions; add --into FOLDER for a picture of each");
        return Err(io::Error::other(detail));
    }
    if is_png && io::stdout().is_terminal() {
        return Err(io::Error::other("a PNG is not text; add > board.png"));
    }
    Ok(())
}

/// Never writes over a file.
fn save(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<()> {
    let path = folder.join(name);
    let saved = fs::create_dir_all(folder).and_then(|()| File::create_new(&path)?.write_all(bytes));
    saved.map_err(|error| {
        io::Error::other(format!("cannot write {}: {error}; give a new folder", path.display()))
    })
}
