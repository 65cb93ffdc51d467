"""examples/game, run without a display. It needs SDL2, so scripts/check-game runs it."""

import json
import os
import shutil
import struct
import subprocess

from support import BUILD, EXAMPLES, SOURCE, ToolTest, changed

NO_DISPLAY = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_RENDER_DRIVER": "software", "PSKIT_BUILD": str(BUILD)}
BUILT = SOURCE / "build-game"
GROUND = (40, 56, 32)
FOOT, PIXELS_UP_PER_UNIT = (120, 380), 50 * 0.5 ** 0.5
MANIFEST = "effects/effects.manifest.json"


def setUpModule():
    run = subprocess.run([EXAMPLES / "game/run", "--picture", "0", "0", "0", BUILT / "empty.bmp"], env=NO_DISPLAY,
                         capture_output=True, text=True, timeout=300, check=False)
    assert run.returncode == 0, run.stderr


def pixels_of(path):
    """A BMP of 24 bits, as {(x, y): (red, green, blue)}, less what is bare ground."""
    data = path.read_bytes()
    start, _, width, height = struct.unpack("<4i", data[10:26])
    return {(i % width, height - 1 - i // width): color[::-1]
            for i, color in enumerate(struct.iter_unpack("3B", data[start:])) if color[::-1] != GROUND}


def centre_of(pixels):
    return [sum(axis) / len(pixels) for axis in zip(*pixels)]


def square(color, blend):
    """One solid square that stays where it is born, in psjson."""
    return {"emission": {"rate": 0, "burst": 1}, "lifespan": {"life": 5}, "sizing": {"size": 1},
            "coloring": {"color": color}, "drawing": {"blend": blend}}


class Game(ToolTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(BUILT / "effects", self.folder / "effects")
        self.manifest = json.loads(self.read(MANIFEST))
        self.projectile, = (e for e in self.manifest["owners"][0]["effects"] if e["event"] == "projectile")
        self.bolt = f"effects/{self.projectile['file']}"

    def game(self, *arguments, status=0):
        run = subprocess.run([BUILT / "program/game", *map(str, arguments)], cwd=self.folder, env=NO_DISPLAY,
                             capture_output=True, text=True, timeout=60, check=False)
        self.assertEqual(run.returncode, status, run.stderr)
        return run

    def particles(self, seconds, click=(620, 300)):
        """The pixels that an attack has changed, this long after its click."""
        self.game("effects", "--picture", *click, 0, "before.bmp")
        self.said = self.game("effects", "--picture", *click, seconds, "after.bmp").stdout
        before = pixels_of(self.folder / "before.bmp")
        return {at: color for at, color in pixels_of(self.folder / "after.bmp").items() if before.get(at) != color}

    def test_a_blue_bolt_flies_in_an_arc(self):
        bolt = self.particles(0.75)
        x, y = centre_of(bolt)
        self.assertTrue(len(bolt) > 3000 and 200 < x < 450 and y < 280, (len(bolt), x, y))
        self.assertGreater(sum(blue > red + 60 for red, _, blue in bolt.values()), 500)
        self.assertTrue(all(a >= b for color in bolt.values() for a, b in zip(color, GROUND)), "light only adds")
        self.assertNotIn("Hit", self.said)

    def test_the_splash_bursts_at_the_click_and_ends(self):
        for click in (620, 300), (400, 150):
            self.assertEqual(self.particles(5, click), {})
            flight = float(self.said.partition("Hit after")[2].split()[0])
            start = self.projectile["start_time"] * self.projectile["cycle_seconds"]
            # The bolt's own particles live for at most 0.75 s.
            x, y = centre_of(self.particles(start + flight + 0.8, click))
            self.assertAlmostEqual(x, click[0], delta=25)
            self.assertAlmostEqual(y, click[1], delta=45)

    def test_the_manifest_gives_the_height_and_the_time(self):
        self.projectile.update(height=5, start_time=0.5, cycle_seconds=2)
        self.write(MANIFEST, json.dumps(self.manifest))
        self.assertEqual(self.particles(0.99), {})
        x, y = centre_of(self.particles(1.03))
        self.assertAlmostEqual(x, FOOT[0], delta=10)
        # The bolt's file lifts it by one unit more.
        self.assertAlmostEqual(y, FOOT[1] - 6 * PIXELS_UP_PER_UNIT, delta=10)

    def test_blends_and_the_order_of_drawing(self):
        children = [square([0.2, 0, 0, 1], "additive"), square([0, 0, 0, 0.5], "alpha")]
        effect = square([0, 0, 1, 1], "alpha") | {"psjson": 2, "children": [{"overrides": c} for c in children]}
        self.tool("psconv", self.write("a.ps.json", json.dumps(effect)), "--resolve", "--force", "-o", self.bolt)
        pixels = self.particles(0.5)
        self.assertAlmostEqual(len(pixels), 50 * 50, delta=101)
        for found, expected in zip(centre_of(pixels.values()), (51, 0, 127)):
            self.assertAlmostEqual(found, expected, delta=2)

    def test_a_texture_gives_the_shape(self):
        textured = self.particles(0.15)
        effect = json.loads(self.read(self.bolt))
        del effect["drawing"]["texture"]
        self.write(self.bolt, json.dumps(effect))
        self.assertLess(len(textured), 0.85 * len(self.particles(0.15)))

    def test_lines_are_thin(self):
        self.write(self.bolt, changed(self.read(self.bolt), '"quad"', '"line"'))
        self.assertTrue(100 < len(self.particles(0.75)) < 3000)

    def test_what_cannot_be_loaded_is_named(self):
        picture = ("--picture", 1, 1, 1, "a.bmp")
        self.assertIn("usage:", self.game(status=2).stderr)
        self.assertIn("usage:", self.game("effects", "--picture", 1, 1, "soon", "a.bmp", status=2).stderr)
        self.assertIn("nowhere/effects.manifest.json", self.game("nowhere", *picture, status=1).stderr)
        self.assertIn("no projectile for cow", self.game("effects", "cow", *picture, status=1).stderr)
        next(self.folder.rglob("star.png")).write_text("no picture")
        self.assertIn("star.png", self.game("effects", "mage", *picture, status=1).stderr)
        self.write(self.bolt, self.read(self.bolt)[:100])
        self.assertIn(self.bolt, self.game("effects", *picture, status=1).stderr)
