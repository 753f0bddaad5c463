use chicane_formats::limits::IMAGE_SIDE_PX;

/// Why a studio's own asset could not be loaded.
#[derive(Debug, thiserror::Error)]
pub(crate) enum LoadError {
    #[error("{0}")]
    Read(String),
    #[error("it needs {path}, which can't be read: {reason}")]
    ReadLinked { path: String, reason: String },
    #[error("it is not a PNG, JPEG, SVG or glTF file")]
    UnknownFormat,
    #[error("the image is {0} by {1} pixels, and the limit is {IMAGE_SIDE_PX} a side")]
    ImageTooLarge(u32, u32),
    #[error("the image is damaged or cut short: {0}")]
    Image(#[from] image::ImageError),
    #[error("the SVG can't be read: {0}")]
    Svg(#[from] resvg::usvg::Error),
    #[error("the glTF can't be read: {0}")]
    Gltf(#[from] gltf::Error),
    #[error("the glTF is damaged: {0}")]
    DamagedModel(&'static str),
    #[error("the model is compressed with {0}: export it again with compression off (in Blender, under Data)")]
    CompressedModel(&'static str),
    #[error("the model has no triangles, or no width")]
    EmptyModel,
    #[error("the model has more than the limit of {0} triangles")]
    TooManyTriangles(usize),
    #[error("a backdrop or matcap must be an image, not a model")]
    NotAnImage,
    #[error("the catalog is full")]
    CatalogFull,
}
