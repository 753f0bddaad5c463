use chicane_assets::PaletteLayout;
use chicane_formats::{Palette, Swatch, SwatchId, key_of};

/// A palette, made ready for meshing and drawing tiles.
pub struct Swatches {
    palette: Palette,
    /// The UVs of the dark end and the light end, by swatch id.
    uvs: Vec<[[f32; 2]; 2]>,
    layout_key: u64,
    key: u64,
}

impl Swatches {
    /// Copies `palette`, and works out each swatch's UVs.
    pub fn new(palette: &Palette) -> Self {
        let layout = PaletteLayout::new(palette);
        let shown = |id: u8| shown(palette, SwatchId(id)).map(|swatch| swatch.id).unwrap_or_default();
        let uvs: Vec<_> = (0..=u8::MAX).map(shown).map(|id| [0.0, 1.0].map(|shade| layout.uv(id, shade))).collect();
        Self { palette: palette.clone(), layout_key: key_of(&uvs), key: key_of(palette), uvs }
    }

    /// The palette that it was made from.
    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    /// A hash of all that a mesh takes from it. Recolouring leaves it as it is.
    pub fn layout_key(&self) -> u64 {
        self.layout_key
    }

    /// A hash of the whole palette.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// The swatch that shows for `id`. One that is gone shows as the one with the lowest id, whatever their order.
    pub fn shown(&self, id: SwatchId) -> Option<&Swatch> {
        shown(&self.palette, id)
    }

    pub(super) fn uv(&self, id: SwatchId, shade: u8) -> [f32; 2] {
        let [dark, light] = self.uvs[usize::from(id.0)];
        [dark[0], dark[1] + (light[1] - dark[1]) * f32::from(shade) / 255.0]
    }

    pub(super) fn drivable(&self) -> impl Iterator<Item = SwatchId> {
        self.palette.swatches.iter().filter(|swatch| swatch.drivable).map(|swatch| swatch.id)
    }
}

fn shown(palette: &Palette, id: SwatchId) -> Option<&Swatch> {
    palette.swatch(id).or_else(|| palette.swatches.iter().min_by_key(|swatch| swatch.id))
}
