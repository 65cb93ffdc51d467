"""psconv --scale."""

import json
import re
import struct

import g3d
from support import FORMATS, FULL, PROJECTILE, UNIT, ToolTest, changed, with_children, with_elements
from test_models import ARROW


class Scale(ToolTest):
    def setUp(self):
        super().setUp()
        self.texture("spark.bmp")

    def resolved(self, name, *flags):
        return json.loads(self.tool("psconv", name, "--to=json", "--resolve", *flags).out)

    def test_a_bad_factor_is_bad_usage(self):
        self.write("a.xml", UNIT)
        for factor in ("0", "-1", "", "two", "2x", "nan", "inf", "1e9", "1e-9"):
            self.assertIn("--scale", self.tool("psconv", "a.xml", "-oa.json", f"--scale={factor}", status=2).err)
        self.assertFalse((self.folder / "a.json").exists())

    def test_lengths_grow_and_what_is_per_length_shrinks(self):
        spiral = '<trajectory type="spiral"><speed value="4"/><scale value="1"/><frequency value="2"/></trajectory>'
        self.write("a.xml", re.sub("<trajectory.*</trajectory>", spiral, PROJECTILE, flags=re.S))
        plain, large = self.resolved("a.xml"), self.resolved("a.xml", "--scale=4")
        for key, factor in (("flight_speed", 4), ("flight_scale", 4), ("arrival", 4), ("flight_frequency", 0.25)):
            self.assertAlmostEqual(large["flight"][key], plain["flight"][key] * factor)
        self.assertEqual([large[group] for group in ("emission", "lifespan", "coloring")],
                         [plain[group] for group in ("emission", "lifespan", "coloring")])

    def test_a_line_keeps_its_width_in_pixels(self):
        self.write("a.xml", changed(UNIT, '"quad"', '"line"'))
        self.assertEqual(self.resolved("a.xml", "--scale=3")["sizing"], self.resolved("a.xml")["sizing"])

    def test_psjson_of_every_format_plays_as_the_scaled_source(self):
        for source in sorted(FULL.iterdir()):
            flags = [source, "--no-assets", "--no-copy-assets", "--scale=2"]
            wanted = self.resolved(*flags)
            stated = self.write("scaled.ps.json", self.tool("psconv", *flags, "--to=json").out)
            played = self.resolved(stated, "--no-assets")
            for group in ("spawn", "motion", "sizing"):
                self.assertEqual(rounded(played.get(group)), rounded(wanted.get(group)), source.name)

    def test_glest_keeps_its_comments_and_scales_children_overrides_and_defaults(self):
        self.write("in/child.xml", UNIT)
        self.texture("in/spark.bmp")
        child = '<particle-file path="child.xml"><size value="5"/></particle-file>'
        self.write("in/top.xml", with_children(with_elements(UNIT, "<!-- mine -->"), child))
        self.tool("psconv", "in", "--to=glest", "--scale=2", "--strict", "-oout")
        self.tool("psconv", "in/top.xml", "--to=glest", "--scale=2", "--strict", "-oone/")
        self.assertIn("<!-- mine -->", self.read("out/top.xml"))
        wanted = self.resolved("in/top.xml", "--scale=2")
        self.assertIn('"size": 10', json.dumps(wanted["children"]))
        for out in ("out", "one"):
            self.assertEqual(rounded(self.resolved(f"{out}/top.xml")), rounded(wanted))
        self.assertIn("keeps its size", self.tool("psconv", "in/top.xml", "--to=glest", "--scale=2").err)

    def test_sizes_grow_in_every_target(self):
        self.write("a.xml", UNIT)
        for target in FORMATS:
            sizes = []
            for factor in (1, 4):
                self.tool("psconv", "a.xml", "--to", target, f"--scale={factor}", f"-o{target}{factor}/")
                sizing = self.resolved(f"{target}{factor}/a{FORMATS[target]}")["sizing"]
                sizes.append(sizing["size"] * sizing.get("scale", 1) * sizing.get("scale_curve", {"start": 1})["start"])
            self.assertAlmostEqual(sizes[1] / sizes[0], 4, 3, target)

    def test_a_model_grows_in_every_frame(self):
        self.write("a.xml", ARROW)
        self.write("models/arrow.g3d", g3d.model(g3d.mesh(frames=2)))
        self.tool("psconv", "a.xml", "--to=glest", "--scale=3", "-oglest/")
        frames = g3d.floats((3 * (x + frame), 3 * y, 0) for frame in range(2) for x, y, _ in g3d.SQUARE)
        self.assertIn(frames + g3d.floats([(0, 0, 1)]), (self.folder / "glest/arrow.g3d").read_bytes())
        for flags in (["--to=godot"], ["--to=json", "--resolve"]):
            self.tool("psconv", "a.xml", *flags, "--scale=3", "-oout/")
            glb = (self.folder / "out/arrow.glb").read_bytes()
            gltf = json.loads(glb[20:20 + struct.unpack_from("<I", glb, 12)[0]])
            self.assertEqual(gltf["accessors"][0]["max"], [3, 3, 0])


def rounded(value):
    """To seven digits, with ties rounded up, and with no folders in its paths."""
    text = re.sub(r'"[^"]*/', '"', json.dumps(value))
    return json.loads(text, parse_float=lambda number: float(f"{float(number) * (1 + 1e-10):.7g}"))
