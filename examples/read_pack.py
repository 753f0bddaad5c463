"""Reads a Chicane pack with nothing but Python's own library: python3 read_pack.py tour.chpack"""

import hashlib
import json
import sys
import zipfile


def read(pack, manifest, name):
    """An entry's bytes, checked against the manifest."""
    data = pack.read(name)
    if hashlib.sha256(data).hexdigest() != manifest["files"][name]["sha256"]:
        sys.exit(f"{name} is damaged")
    return data


def describe(level):
    road, props = level["road"], level["props"]
    print(f"{level['name']} ({level['mode']}): {road['length_m']:.0f} m, {len(road['segments'])} segments, {len(props)} props")
    if props:
        x, y, width, height = level["assets"][props[0]["asset"]]["atlas_rect"]
        print(f"  its first prop, {props[0]['asset']}, is {width}x{height} px at ({x}, {y}) in {level['atlas']}")
    if level["racing_line"]:
        polygons, lap_s = len(level["navmesh"]["polygons"]), level["racing_line"]["lap_time_s"]
        print(f"  its navmesh has {polygons} polygons, and its racing line takes {lap_s:.1f} s")


with zipfile.ZipFile(sys.argv[1]) as pack:
    manifest = json.loads(pack.read("manifest.json"))
    if (manifest["format"], manifest["version"]) != ("chicane-pack", 1):
        sys.exit("this is not a version 1 Chicane pack")
    print(manifest["title"])
    for entry in manifest["levels"]:
        describe(json.loads(read(pack, manifest, entry["json"])))
