//! A level's parts as trees of named fields, so that one rule merges and compares them all.

use std::collections::BTreeSet;
use std::sync::Arc;

use chicane_formats::details::Owner;
use chicane_formats::{FlightTile, Id, Level, Paint, RoadForm, RoadPlan, TileCoord};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Result, Value, json};

pub(super) type Fields = Map<String, Value>;

/// A part that is read and written by itself, so that work follows what changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Thing {
    /// The roads, the settings, and all else that is no object or paint.
    Frame,
    Object(Id),
    Tile(TileCoord),
    FlightPaint(Id),
}

impl Thing {
    /// The objects and paint that differ.
    pub fn changed(old: &Level, new: &Level) -> BTreeSet<Self> {
        let objects =
            new.objects.changes_since(&old.objects).filter_map(|(old, new)| old.or(new)).map(|object| object.id);
        let detailed = new.objects.detail_changes_since(&old.objects).filter_map(|owner| match owner {
            Owner::Object(id) => Some(id),
            _ => None,
        });
        let tiles = old.tiles.keys().chain(new.tiles.keys()).filter(|&at| old.tiles.get(at) != new.tiles.get(at));
        let flown =
            new.flight_tiles.iter().filter(|tile| flight_tile(old, tile.id).is_none_or(|was| was.paint != tile.paint));
        let objects = objects.chain(detailed).map(Self::Object);
        objects.chain(tiles.copied().map(Self::Tile)).chain(flown.map(|tile| Self::FlightPaint(tile.id))).collect()
    }

    /// `None` if the level doesn't have it. Paint that isn't there is blank.
    pub fn read(self, level: &Level) -> Option<Value> {
        let mut tree = match self {
            Self::Frame => frame_of(level),
            Self::Object(id) => detailed(level.objects.get(id)?, level, Owner::Object(id)),
            Self::Tile(at) => return Some(level.tiles.get(&at).map_or(json!({}), |paint| cells_of(paint))),
            Self::FlightPaint(id) => return Some(cells_of(&flight_tile(level, id)?.paint)),
        };
        fold_anchors(&mut tree);
        Some(tree)
    }

    pub fn write(self, level: &mut Level, tree: Option<Value>) -> Result<()> {
        let Some(mut tree) = tree else {
            if let Self::Object(id) = self {
                level.objects.remove(id);
            }
            return Ok(());
        };
        unfold_anchors(&mut tree);
        match self {
            Self::Frame => write_frame(level, typed(tree)?)?,
            Self::Object(id) => {
                let object = undetailed(tree, level, Owner::Object(id))?;
                level.objects.insert(object);
            }
            Self::Tile(at) => match painted(typed(tree)?)? {
                paint if paint.is_blank() => _ = level.tiles.remove(&at),
                paint => _ = level.tiles.insert(at, Arc::new(paint)),
            },
            Self::FlightPaint(id) => {
                if let Some(tile) = level.flight_tiles.iter_mut().find(|tile| tile.id == id) {
                    tile.paint = Arc::new(painted(typed(tree)?)?);
                }
            }
        }
        Ok(())
    }
}

fn flight_tile(level: &Level, id: Id) -> Option<&FlightTile> {
    level.flight_tiles.iter().find(|tile| tile.id == id)
}

fn typed<T: DeserializeOwned>(tree: Value) -> Result<T> {
    serde_json::from_value(tree)
}

fn take<T: DeserializeOwned>(fields: &mut Fields, name: &str) -> Result<T> {
    typed(fields.remove(name).unwrap_or_default())
}

fn detailed(value: &impl Serialize, level: &Level, owner: Owner) -> Value {
    let mut tree = json!(value);
    if let Some(fields) = tree.as_object_mut() {
        fields.extend(level.stored_details(owner));
    }
    tree
}

fn undetailed<T: DeserializeOwned>(tree: Value, level: &mut Level, owner: Owner) -> Result<T> {
    let mut fields = typed(tree)?;
    level.take_details(owner, &mut fields)?;
    typed(Value::Object(fields))
}

fn frame_of(level: &Level) -> Value {
    // Every field is named, so that a new one can't be left out of merges unnoticed.
    let Level {
        id,
        name,
        mode,
        settings,
        roads,
        palette,
        flight_tiles,
        themes,
        assets,
        prefabs,
        shared,
        reference_picture,
        accepted,
        properties,
        objects: _,
        repeated: _,
        tiles: _,
    } = level;
    let roads: Vec<Value> = roads.iter().map(|plan| road_of(level, plan)).collect();
    let flight_tiles: Vec<_> =
        flight_tiles.iter().map(|tile| FlightTile { paint: Arc::default(), ..tile.clone() }).collect();
    let own = json!({
        "id": id, "name": name, "mode": mode, "settings": settings, "roads": roads, "palette": palette,
        "flight_tiles": flight_tiles, "themes": themes, "assets": assets, "prefabs": prefabs, "shared": shared,
        "reference_picture": reference_picture, "accepted": accepted, "properties": properties,
    });
    detailed(&own, level, Owner::Level)
}

fn road_of(level: &Level, plan: &RoadPlan) -> Value {
    let (form, pieces): (&str, Vec<Value>) = match &plan.form {
        RoadForm::Sections(all) => {
            ("sections", all.iter().map(|it| detailed(it, level, Owner::Piece(it.id))).collect())
        }
        RoadForm::Spline(all) => ("points", all.iter().map(|it| detailed(it, level, Owner::Piece(it.id))).collect()),
    };
    detailed(
        &json!({"id": plan.id, "closed": plan.closed, "style": plan.style, form: pieces}),
        level,
        Owner::Road(plan.id),
    )
}

fn write_frame(level: &mut Level, mut fields: Fields) -> Result<()> {
    let fields = &mut fields;
    level.take_details(Owner::Level, fields)?;
    level.id = take(fields, "id")?;
    level.name = take(fields, "name")?;
    level.mode = take(fields, "mode")?;
    level.settings = take(fields, "settings")?;
    level.palette = take(fields, "palette")?;
    level.themes = take(fields, "themes")?;
    level.assets = take(fields, "assets")?;
    level.prefabs = take(fields, "prefabs")?;
    level.shared = take(fields, "shared")?;
    level.reference_picture = take(fields, "reference_picture")?;
    level.accepted = take(fields, "accepted")?;
    level.properties = take(fields, "properties")?;
    let mut flight_tiles: Vec<FlightTile> = take(fields, "flight_tiles")?;
    for tile in &mut flight_tiles {
        tile.paint = flight_tile(level, tile.id).map(|old| old.paint.clone()).unwrap_or_default();
    }
    level.flight_tiles = flight_tiles;
    level.roads =
        take::<Vec<Fields>>(fields, "roads")?.into_iter().map(|road| read_road(level, road)).collect::<Result<_>>()?;
    Ok(())
}

fn read_road(level: &mut Level, mut fields: Fields) -> Result<RoadPlan> {
    let id = take(&mut fields, "id")?;
    level.take_details(Owner::Road(id), &mut fields)?;
    let form = match fields.contains_key("points") {
        true => RoadForm::Spline(read_pieces(level, take(&mut fields, "points")?)?),
        false => RoadForm::Sections(read_pieces(level, take(&mut fields, "sections")?)?),
    };
    Ok(RoadPlan { id, closed: take(&mut fields, "closed")?, style: take(&mut fields, "style")?, form })
}

fn read_pieces<T: DeserializeOwned>(level: &mut Level, trees: Vec<Value>) -> Result<Arc<Vec<T>>> {
    let mut pieces = Vec::new();
    for tree in trees {
        let id = Option::<Id>::deserialize(&tree["id"])?.unwrap_or_default();
        pieces.push(undetailed(tree, level, Owner::Piece(id))?);
    }
    Ok(Arc::new(pieces))
}

/// A field for each value that is painted, such as `raise 40`.
fn cells_of<const SIDE: usize>(paint: &Paint<SIDE>) -> Value {
    let mut cells = Fields::new();
    let mut add = |layer: &str, values: Vec<Option<i32>>| {
        let painted = values.into_iter().enumerate().filter_map(|(index, value)| Some((index, value?)));
        cells.extend(painted.map(|(index, value)| (format!("{layer} {index}"), json!(value))));
    };
    add("raise", paint.raise_cm.as_flattened().iter().map(|&cm| (cm != 0).then_some(cm.into())).collect());
    add("shade", paint.shade.as_flattened().iter().map(|shade| shade.map(i32::from)).collect());
    add("swatch", paint.swatch.as_flattened().iter().map(|id| id.map(|id| id.0.into())).collect());
    Value::Object(cells)
}

fn painted<const SIDE: usize>(cells: Fields) -> Result<Paint<SIDE>> {
    let mut paint = Paint::default();
    for (name, value) in cells {
        let unknown = || serde_json::Error::custom(format!("a tile has no cell {name:?}"));
        let (layer, index) = name.split_once(' ').ok_or_else(unknown)?;
        let index: usize = index.parse().map_err(|_| unknown())?;
        match layer {
            "raise" => *paint.raise_cm.as_flattened_mut().get_mut(index).ok_or_else(unknown)? = typed(value)?,
            "shade" => *paint.shade.as_flattened_mut().get_mut(index).ok_or_else(unknown)? = typed(value)?,
            _ => *paint.swatch.as_flattened_mut().get_mut(index).ok_or_else(unknown)? = typed(value)?,
        }
    }
    Ok(paint)
}

/// A share of a piece means nothing without that piece, so the two become one field: `along: [piece, share]`.
fn fold_anchors(tree: &mut Value) {
    each_struct(tree, &|fields| {
        if fields.get("along").is_some_and(Value::is_number)
            && let Some(piece) = fields.remove("piece")
        {
            fields["along"] = json!([piece, fields["along"]]);
        }
    });
}

fn unfold_anchors(tree: &mut Value) {
    each_struct(tree, &|fields| {
        if let Some([piece, along]) = fields.get("along").and_then(Value::as_array).cloned().as_deref() {
            fields.insert("piece".to_owned(), piece.clone());
            fields["along"] = along.clone();
        }
    });
}

fn each_struct(tree: &mut Value, change: &impl Fn(&mut Fields)) {
    match tree {
        Value::Object(fields) => {
            change(fields);
            fields.values_mut().for_each(|field| each_struct(field, change));
        }
        Value::Array(items) => items.iter_mut().for_each(|item| each_struct(item, change)),
        _ => {}
    }
}

/// From a thing's root to one of its fields. A step into a list is the item's key.
pub(super) type Path = Vec<String>;

/// What names an item of the list called `list`. `None` for a list that is one value, as a wall's corners are.
pub(super) fn key_in(list: &str, item: &Value) -> Option<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    match list {
        "roads" | "points" | "sections" | "flight_tiles" | "themes" | "assets" | "prefabs" | "swatches" => {
            item.get("id").map(text)
        }
        "layouts" => item.get("name").map(text),
        "shared" => item.get("part").map(text),
        "accepted" | "conflicts" => Some(text(item)),
        _ => None,
    }
}

pub(super) fn field_at<'tree>(mut tree: &'tree mut Value, path: &[String]) -> Option<&'tree mut Value> {
    let mut list = "";
    for step in path {
        tree = match tree {
            Value::Array(items) => items.iter_mut().find(|item| key_in(list, item).as_ref() == Some(step))?,
            other => other.get_mut(step)?,
        };
        list = step;
    }
    Some(tree)
}

/// Sets or removes a field. It does nothing if what held the field is gone.
pub(super) fn set_field(tree: &mut Option<Value>, path: &[String], value: Option<Value>) {
    let Some((last, above)) = path.split_last() else {
        *tree = value;
        return;
    };
    match (tree.as_mut().and_then(|tree| field_at(tree, above)), value) {
        (Some(Value::Object(fields)), Some(value)) => _ = fields.insert(last.clone(), value),
        (Some(Value::Object(fields)), None) => _ = fields.remove(last),
        (Some(Value::Array(items)), value) => {
            let list = above.last().map_or("", String::as_str);
            if let Some(index) = items.iter().position(|item| key_in(list, item).as_ref() == Some(last)) {
                items.splice(index..=index, value);
            }
        }
        _ => {}
    }
}
