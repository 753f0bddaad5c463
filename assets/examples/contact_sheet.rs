//! Writes the atlas, sheets of the models, the palette image and the icon to a folder, to look over the art.
//!
//! A group's name after the folder keeps the sheets to that group.

use std::path::PathBuf;
use std::time::Instant;

use chicane_assets::{Atlas, Catalog, PaletteImage, app_icon};
use image::{RgbaImage, imageops};

const CELL_PX: u32 = 320;
const COLUMNS: u32 = 6;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("give the folder to write to")?);
    std::fs::create_dir_all(&folder)?;
    let catalog = Catalog::builtin();

    let start = Instant::now();
    let atlas = Atlas::pack(&catalog);
    println!("packed {:?} pixels in {:.0?}", atlas.image().dimensions(), start.elapsed());
    atlas.image().save(folder.join("atlas.png"))?;
    PaletteImage::new(&catalog.palettes()[0]).image().save(folder.join("palette.png"))?;
    app_icon(256).save(folder.join("icon.png"))?;

    let group = std::env::args().nth(2);
    let chosen = catalog.assets().iter().filter(|asset| group.as_ref().is_none_or(|group| asset.group == *group));
    let models: Vec<_> = chosen.filter_map(|asset| Some((&asset.id, asset.model()?))).collect();
    for (name, yaw_deg) in [("models-front.png", 215.0), ("models-back.png", 35.0)] {
        let height_px = CELL_PX * (models.len() as u32).div_ceil(COLUMNS);
        let mut sheet = RgbaImage::from_pixel(CELL_PX * COLUMNS, height_px, [127, 180, 208, 255].into());
        for (cell, (_, model)) in (0..).zip(&models) {
            let picture = model.portrait(CELL_PX - 16, CELL_PX - 16, yaw_deg, 20.0);
            let [x, y] = [cell % COLUMNS, cell / COLUMNS].map(|place| i64::from(place * CELL_PX + 8));
            imageops::overlay(&mut sheet, &picture, x, y);
        }
        sheet.save(folder.join(name))?;
    }
    for (id, model) in models {
        println!("{id}: {} triangles", model.indices.len() / 3);
    }
    Ok(())
}
