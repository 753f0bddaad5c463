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
    pub fn new(palette: &Palette) -> Self {
        let layout = PaletteLayout::new(palette);
        let uvs: Vec<_> = (0..=u8::MAX).map(|id| [0.0, 1.0].map(|shade| layout.uv(SwatchId(id), shade))).collect();
        Self { palette: palette.clone(), layout_key: key_of(&uvs), key: key_of(palette), uvs }
    }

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

    /// The swatch that shows for `id`. As in the palette image, an unknown one is taken as the first.
    pub fn shown(&self, id: SwatchId) -> Option<&Swatch> {
        self.palette.swatch(id).or(self.palette.swatches.first())
    }

    pub(super) fn uv(&self, id: SwatchId, shade: u8) -> [f32; 2] {
        let [dark, light] = self.uvs[usize::from(id.0)];
        [dark[0], dark[1] + (light[1] - dark[1]) * f32::from(shade) / 255.0]
    }

    pub(super) fn drivable(&self) -> impl Iterator<Item = SwatchId> {
        self.palette.swatches.iter().filter(|swatch| swatch.drivable).map(|swatch| swatch.id)
    }
}
