"""What a game can do with any Godot scene. The cases are in tests/godot/interface.gd, and need $GODOT."""

import json
import re
import shutil
import unittest

from support import SOURCE
from test_godot_flat import GODOT, InGodot


def effect(base, **groups):
    return base | {name: base.get(name, {}) | keys if isinstance(keys, dict) else keys for name, keys in groups.items()}


FIRE = {"emission": {"rate": 120}, "lifespan": {"life": 0.5}, "sizing": {"size": 0.5}}
BURST = effect(FIRE, emission={"rate": 0, "burst": 10, "duration": 0.1},
               motion={"velocity": [1, 0, 0], "acceleration": [0, -4, 0], "boost": 1})
TEAM = effect(FIRE, coloring={"color": [0, 0, 0, 0.5], "team_color": True})
BOLT = effect(FIRE, flight={"trajectory": "linear", "flight_speed": 20}, coloring={"team_color": True})
SPIRAL = effect(BOLT, emission={"rate": 40, "tick": 0.025},
                flight={"trajectory": "spiral", "flight_speed": 25, "flight_scale": 0.3, "flight_frequency": 229})
EFFECTS = {
    "fire": FIRE, "burst": BURST, "team": TEAM, "bolt": BOLT, "spiral": SPIRAL,
    "nothing": effect(FIRE, emission={"rate": 0}),
    "fire_ticked": effect(FIRE, emission={"tick": 0.025}),
    "glow": effect(FIRE, emission={"rate": 0, "burst": 1, "tick": 0.025}, lifespan={"life": 0.05},
                   coloring={"fade": "pulse"}),
    "team_ticked": effect(TEAM, emission={"tick": 0.025}),
    "team_to_red": effect(BURST, coloring={"color": [0, 1, 0, 1], "color_end": [1, 0, 0, 1], "team_color": True}),
    "burst_local": effect(BURST, motion={"local": True}),
    "zigzag": effect(SPIRAL, emission={"rate": 160}),
    "attack": effect(BOLT, children=[{"trigger": "arrival", "overrides": FIRE}]),
}
EFFECTS |= {f"{name}_2d": effect(EFFECTS[name], drawing={"flat": True}) for name in ("fire", "burst", "team", "bolt")}


@unittest.skipUnless(GODOT, "$GODOT names no program")
class Used(InGodot):
    def test_every_case(self):
        for name, content in EFFECTS.items():
            self.write(f"in/{name}.ps.json", json.dumps({"psjson": 3} | content))
        self.tool("psconv", "in", "--to=godot", "--pixels-per-unit=32", "-o", "out")
        self.write("out/project.godot", "config_version=5\n")
        for script in "census.gd", "interface.gd":
            shutil.copy(SOURCE / "tests/godot" / script, self.folder / "out")
        errors = self.godot("--fixed-fps", 60, "--script", "interface.gd", "--", self.folder / "faults.json")
        refusals = [line for line in errors if "the target must be a Vector3" in line]
        self.assertEqual(len(refusals), 3)
        self.assertEqual([line for line in errors if "leaked" not in line and line not in refusals], [])
        cases = re.findall(r"func (test_\w+)", self.read("out/interface.gd"))
        self.maxDiff = None
        self.assertEqual(json.loads(self.read("faults.json")), dict.fromkeys(cases, []))

    def test_the_guides_script_hits_and_frees_its_bolt(self):
        guide = (SOURCE / "docs/godot.md").read_text(encoding="utf-8")
        self.tool("psconv", SOURCE / "docs/sample_mod", "--to=godot", "-o", "out/effects/")
        self.write("out/project.godot", "config_version=5\n")
        self.write("out/mage.gd", re.search(r"(?s)```gdscript\n(.*?)```", guide)[1])
        shutil.copy(SOURCE / "tests/godot/guide.gd", self.folder / "out")
        self.godot("--import")
        self.assertEqual(self.godot("--fixed-fps", 60, "--script", "guide.gd", "--", self.folder / "seen.json"), [])
        self.assertEqual(json.loads(self.read("seen.json")), {"hits": 1, "bolts_left": 0})
