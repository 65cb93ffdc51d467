"""How Godot scenes are drawn. With $GODOT, that is seen in both of its renderers."""

import json
import shutil
import struct
import subprocess
import unittest
import zlib

import g3d
from support import SOURCE, ToolTest
from test_godot import bmp_of, of_type, sections
from test_godot_fit import emitters_in
from test_godot_flat import GODOT
from test_pictures import pixels_of

GROUND, SIDE, PIXELS_PER_UNIT, PICTURES = 76, 64, 16, 8
RED, GREEN, BLUE = (1, 0, 0, 1), (0, 1, 0, 1), (0, 0, 1, 1)


def effect(color=(1, 1, 1, 1), end=None, mode="black", offset=(0, 0, 0), direction=(0, 0, 1), texture=None,
           children=(), model=None, **values):
    """A unit effect. Unless `values` say otherwise, it is one square that stands still."""
    values = {"mode": mode, "primitive": "quad", "radius": 0.0001, "size": 2, "speed": 0, "gravity": 0,
              "emission_rate": 0, "energy_max": 40, "energy_var": 0, "radiusBasedStartenergy": "false",
              "relative": "false", "fixed": "false", "static_particle_count": 1} | values
    values.setdefault("size_no_energy", values["size"])
    lines = [f'<{name.replace("_", "-")} value="{value}"/>' for name, value in values.items()]
    for name, rgba in ("color", color), ("color-no-energy", end or color):
        lines.append('<{} red="{}" green="{}" blue="{}" alpha="{}"/>'.format(name, *rgba))
    for name, xyz in ("offset", offset), ("direction", direction):
        lines.append('<{} x="{}" y="{}" z="{}"/>'.format(name, *xyz))
    lines.append(f'<texture value="true" path="{texture}" luminance="false"/>' if texture
                 else '<texture value="false"/>')
    if model:
        lines.append(f'<model value="true" path="{model}"/>')
    if children:
        files = "".join(f'<particle-file path="{child}.xml"/>' for child in children)
        lines.append(f'<child-particles value="true">{files}</child-particles>')
    return "<unit-particle-system>\n" + "\n".join(lines) + "\n</unit-particle-system>\n"


def grey_png(level):
    chunks = [(b"IHDR", struct.pack(">IIBBxxx", 4, 4, 8, 0)), (b"IDAT", zlib.compress(bytes([0] + [level] * 4) * 4)),
              (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        for name, data in chunks)


def square(texture, z, **options):
    return g3d.mesh(textures=[texture], corners=[(x, y, z) for x, y, _ in g3d.SQUARE], **options)


PILE = {"static_particle_count": 0, "emission_rate": 1}  # one more is alive than energy_max
STREAM = {"static_particle_count": 0, "emission_rate": 2, "energy_max": 20, "speed": 3}
EFFECTS = {
    "mist": effect((1, 1, 1, 0.05), mode="normal"),
    "pile": effect((1, 0.5, 0, 0.05), mode="normal", energy_max=9, **PILE),
    "smoke": effect((0, 0, 0, 0.5)),
    "haze": effect((1, 0.8, 0.6, 0.1), energy_max=4, **PILE),
    "grey": effect(texture="grey.png"),
    "green": effect(GREEN, offset=(0, 0, -2), size=1),
    "blue": effect(BLUE, offset=(0, 0, -1)),
    "family": effect(RED, size=3, children=["green", "blue"]),
    "meshes": effect(BLUE, size=0.5, offset=(0, 0, -2), model="two.g3d"),
    "carrier": effect(size=0.01, model="grey.g3d"),
    "covered": effect(BLUE, size=3, children=["carrier"]),
    "line": effect(primitive="line", size=4, offset=(1.5, 1, 0)),
    "fence": effect(primitive="line", size=4, offset=(0, 1, 0), direction=(1, 0, 0), **STREAM),
    "fire": effect((1, 0, 0, 0.8), (1, 1, 0.3, 0.6), "normal", direction=(0, 1, 0), radius=0.6, size=0.6,
                   size_no_energy=0.12, radiusBasedStartenergy="true", **STREAM),
}


class LookTest(ToolTest):
    def setUp(self):
        super().setUp()
        for name, text in EFFECTS.items():
            self.write(f"in/{name}.xml", text)
        self.write("in/grey.png", grey_png(93))
        self.write("in/red.bmp", bmp_of(255, 0, 0))
        self.write("in/green.bmp", bmp_of(0, 255, 0))
        self.write("in/two.g3d", g3d.model(square("red.bmp", 1), square("green.bmp", -1)))
        self.write("in/grey.g3d", g3d.model(square("grey.png", -1)))

    def scene(self, name):
        self.tool("psconv", f"in/{name}.xml", "-o", f"out/{name}.tscn", "--force", "--report=report.json")
        return self.read(f"out/{name}.tscn")


class Written(LookTest):
    def materials(self, name):
        return [emitter["mesh"]["material"] for emitter in emitters_in(self.scene(name))]

    def test_children_are_drawn_from_the_last_to_the_first(self):
        self.assertEqual([material.get("render_priority", 0) for material in self.materials("family")], [0, 2, 1])

    def test_in_2d_that_is_the_order_of_the_nodes(self):
        flat = {"psjson": 3, "emission": {"rate": 5}, "drawing": {"flat": True}}
        for name in "first", "last":
            self.write(f"in/{name}.ps.json", json.dumps(flat))
        children = [{"path": f"{name}.ps.json"} for name in ("first", "last")]
        self.write("in/top.ps.json", json.dumps(flat | {"children": children}))
        text = self.tool("psconv", "in/top.ps.json", "--to=godot").out
        self.assertEqual([node["name"] for node in of_type(text, "CPUParticles2D")], ["top", "last", "first"])

    def test_a_mesh_that_glows_adds_light(self):
        self.write("in/two.g3d", g3d.model(square("red.bmp", 0), square("red.bmp", 0, properties=g3d.GLOWS)))
        text = self.scene("meshes")
        self.assertEqual([(part.get("blend_mode"), part.get("render_priority"))
                          for part in of_type(text, "StandardMaterial3D")], [(None, None), ("1", "1")])
        self.assertEqual([part["path"] for part in sections(text) if part["["] == "editable"], ["model"])
        self.assertNotIn("glows", self.read("report.json"))

    def test_the_overlap_is_that_of_the_particles(self):
        self.write("in/apart.xml", effect(size=0.01, radius=5, energy_max=9, **PILE))
        overlaps = [self.materials(name)[0]["shader_parameter/overlap"] for name in ("mist", "pile", "apart")]
        self.assertEqual(overlaps, [1, 10, 1])

    def test_the_ledger_names_a_colour_that_the_team_replaces(self):
        for start, end, lost in (BLUE, BLUE, ["color"]), (RED, BLUE, []), ((1, 1, 1, 1), BLUE, ["color"]):
            with self.subTest(start=start):
                self.write("in/team.xml", effect(start, end, teamcolorEnergy="true", teamcolorNoEnergy="false"))
                self.scene("team")
                ledger = json.loads(self.read("report.json"))["conversions"][0]["ledger"]
                self.assertEqual([row["name"] for row in ledger if "team's" in row.get("reason", "")], lost)

    def test_a_line_runs_back_along_its_offset(self):
        self.assertEqual(self.materials("line")[0]["shader_parameter/tail"], [-1.5, -1, 0])

    def test_short_lives_too_begin_in_the_colour_of_birth(self):
        ramps = [emitter["color_ramp"]["colors"] for emitter in emitters_in(self.scene("fire"))]
        self.assertGreater(len(ramps), 1)
        for colors in ramps:
            self.assertLess(colors[1], 0.1)
        self.assertGreater(max(colors[9] for colors in ramps if len(colors) > 8), 0.3)


@unittest.skipUnless(GODOT, "$GODOT names no program")
class Drawn(LookTest):
    def godot(self, *arguments):
        run = subprocess.run([GODOT, "--path", self.folder / "out", *map(str, arguments)], stdin=subprocess.DEVNULL,
                             capture_output=True, text=True, timeout=600, check=False)
        if "Unable to create DisplayServer" in run.stderr:
            self.skipTest("Godot has no display")
        self.assertEqual((run.returncode, [line for line in run.stderr.splitlines() if "ERROR" in line]), (0, []))
        return run.stdout

    def picture(self, name):
        return pixels_of((self.folder / f"{name}.png").read_bytes())

    def assert_shows(self, name, x, y, wanted):
        found = self.picture(name)[round(SIDE / 2 - y * PIXELS_PER_UNIT)][round(SIDE / 2 + x * PIXELS_PER_UNIT)]
        self.assertLessEqual(max(abs(a - b) for a, b in zip(found, wanted)), 4, f"{name} is {found} at {x}, {y}")

    def check_blending(self):
        """As on the values of the screen."""
        self.assert_shows("mist", 0, 0, [GROUND + 255 * 0.05] * 3)
        self.assert_shows("pile", 0, 0, [GROUND + 255 * 0.5 * part for part in (1, 0.5, 0)])
        self.assert_shows("smoke", 0, 0, [GROUND / 2] * 3)
        self.assert_shows("haze", 0, 0, [255 * part + (GROUND - 255 * part) * 0.9 ** 5 for part in (1, 0.8, 0.6)])
        self.assert_shows("grey", 0, 0, [93] * 3)

    def check_order(self):
        for x, color in (0, (0, 255, 0)), (0.75, (0, 0, 255)), (1.25, (255, 0, 0)):
            self.assert_shows("family", x, 0, color)
        self.assert_shows("meshes", 0, 0, (0, 0, 255))
        self.assert_shows("meshes", 0.75, 0, (0, 255, 0))
        self.assert_shows("covered", 0.5, 0, [93] * 3)

    def check_lines(self):
        self.assert_shows("line", 0.75, 0.5, [255] * 3)
        self.assert_shows("line", 1.5, 0.5, [GROUND] * 3)
        lit = [y for y, row in enumerate(self.picture("fence")[:SIDE]) if (255, 255, 255) in row]
        self.assertEqual(lit, list(range(SIDE // 2 - PIXELS_PER_UNIT, SIDE // 2)))

    def check_fire(self):
        lit = [pixel for row in self.picture("fire") for pixel in row if pixel[0] > 200]
        self.assertGreater(sum(green < 110 for _, green, _ in lit) / len(lit), 0.06)

    def test_both_renderers_draw_as_the_source_does(self):
        self.tool("psconv", "in", "--to=godot", "-o", "out")
        self.write("out/project.godot", "config_version=5\n")
        shutil.copy(SOURCE / "tests/godot/pictures.gd", self.folder / "out")
        self.godot("--headless", "--import")
        for renderer in "gl_compatibility", "forward_plus":
            said = self.godot("--rendering-method", renderer, "--resolution", "64x64", "--fixed-fps", 40,
                              "--script", "pictures.gd", "--", self.folder, PICTURES)
            self.assertIn(f"drawn by {renderer}", said)
            for check in self.check_blending, self.check_order, self.check_lines, self.check_fire:
                with self.subTest(renderer=renderer, check=check.__name__):
                    check()
