"""Embedded images, lists of textures, and --texture."""

import base64
import gzip
import itertools
import json
import struct
import zlib

from support import ToolTest
from test_images import RGBA, png
from test_pictures import pixels_of

RED, GREEN, BLUE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)


def embed(file, pack=gzip.compress):
    return base64.encodebytes(pack(file)).decode()


def tiff(pixel, side=4, compression=1, is_premultiplied=False):
    """Big-endian RGBA with its directory last, as Particle Designer writes it."""
    strip = bytes(pixel) * side * side
    tags = {256: side, 257: side, 258: 8, 259: compression, 262: 2, 273: 8, 277: 4, 279: len(strip),
            338: 1 if is_premultiplied else 2}
    entries = b"".join(struct.pack(">HHII", tag, 4, 1, value) for tag, value in tags.items())
    return b"MM\0*" + struct.pack(">I", 8 + len(strip)) + strip + struct.pack(">H", len(tags)) + entries + bytes(4)


def data_uri(file, kind="png"):
    return f"data:image/{kind};base64,{base64.b64encode(file).decode()}"


def effect(color=(1, 1, 1, 1), **drawing):
    """Still particles at one point."""
    return json.dumps({"psjson": 3, "emission": {"rate": 1}, "lifespan": {"life": 0.9}, "sizing": {"size": 1},
                       "coloring": {"color": color}, "drawing": {"blend": "alpha", "flat": True} | drawing})


class TextureTest(ToolTest):
    def bytes_of(self, name):
        return (self.folder / name).read_bytes()

    def drawing_of(self, name):
        return json.loads(self.read(name))["drawing"]

    def ledger(self, *arguments):
        self.tool("psconv", *arguments, "--report", "report.json", "--force")
        return self.read("report.json")

    def frames(self, name, *arguments, background="black"):
        """The pixel in the middle of each frame of a sprite sheet."""
        self.tool("psview", name, "--sheet", "--size", "32", "--background", background, "-o", "sheet.png", *arguments)
        rows = pixels_of(self.bytes_of("sheet.png"))
        cells = [frame["frame"] for frame in json.loads(self.read("sheet.json"))["frames"].values()]
        return [rows[cell["y"] + 16][cell["x"] + 16] for cell in cells]


class Embedded(TextureTest):
    def test_every_target_gets_it_as_a_png(self):
        for kind, file in [("png", png(RGBA, RED)), ("tiff", tiff(RED))]:
            self.write("a.ps.json", effect(texture="../My Spark.tiff", texture_data=embed(file)))
            for target in (["glest"], ["txt"], ["gamecrom"], ["psys"], ["godot"], ["psjson", "--resolve"]):
                with self.subTest(kind=kind, target=target):
                    out = f"{kind}-{target[0]}"
                    self.tool("psconv", "a.ps.json", "--to", *target, "-o", out + "/")
                    image, = (self.folder / out).glob("*.png")
                    main, = (self.folder / out).glob("a.*")
                    self.assertRegex(image.name, r"^my.spark\.png$")
                    self.assertIn(image.name, main.read_text())
                    self.assertNotIn("texture_data", main.read_text())
                    self.assertEqual(pixels_of(image.read_bytes())[0][0], RED)

    def test_one_with_no_name_takes_the_effects_and_two_with_one_name_stay_apart(self):
        self.write("in/fire.ps.json", effect(texture_data=embed(png(RGBA, RED))))
        self.write("in/b.ps.json", effect(texture="t.png", texture_data=embed(png(RGBA, GREEN))))
        self.write("in/c.ps.json", effect(texture="t.png", texture_data=embed(png(RGBA, BLUE), zlib.compress)))
        self.tool("psconv", "in", "--to", "psjson", "--resolve", "-o", "out/")
        for name, color in [("fire", RED), ("b", GREEN), ("c", BLUE)]:
            copy = self.drawing_of(f"out/{name}.ps.json")["texture"]
            self.assertEqual(self.bytes_of(f"out/{copy}"), png(RGBA, color))
        self.assertEqual(self.drawing_of("out/fire.ps.json")["texture"], "fire.png")

    def test_it_stays_embedded_in_psjson(self):
        data = embed(tiff(RED))
        self.write("a.ps.json", effect(texture="Spark.tiff", texture_data=data))
        self.tool("psconv", "a.ps.json", "--strict", "-o", "out/a.ps.json")
        drawing = self.drawing_of("out/a.ps.json")
        self.assertEqual((drawing["texture"], drawing["texture_data"]), ("Spark.tiff", data))
        self.assertEqual(list((self.folder / "out").glob("*.png")), [])

    def test_the_file_comes_first(self):
        self.write("a.ps.json", effect(texture="t.png", texture_data=embed(png(RGBA, RED))))
        self.assertIn(RED, self.frames("a.ps.json", "--texture", self.write("other.png", png(RGBA, BLUE))))
        self.write("t.png", png(RGBA, GREEN))
        self.assertIn(GREEN, self.frames("a.ps.json"))

    def test_the_ledger_says_when_it_is_left_behind(self):
        self.write("a.ps.json", effect(texture_data=embed(png(RGBA, RED))))
        self.assertIn("only where assets are copied", self.ledger("a.ps.json", "--to", "txt"))
        self.write("a.ps.json", effect(texture_data=embed(png(RGBA, RED))[:-12]))
        self.assertIn("since it is damaged", self.ledger("a.ps.json", "-o", "out/a.txt"))

    def test_a_tiff_that_is_not_read_is_refused_by_name(self):
        self.write("a.ps.json", effect(texture_data=embed(tiff(RED, compression=7))))
        self.assertIn("a compression other than", self.tool("psconv", "a.ps.json", "-o", "out/a.txt", status=2).err)

    def test_its_name_needs_no_file_but_it_must_be_whole(self):
        self.write("a.ps.json", effect(texture="t.png", texture_data=embed(png(RGBA, RED))))
        self.write("b.ps.json", effect(texture="t.png", texture_data=embed(b"text")))
        self.assertEqual(self.findings(".", "--root", "."), ["b.ps.json warning bad-texture"])

    def test_a_premultiplied_tiff_gets_straight_alpha(self):
        for is_premultiplied, wanted in [(True, (255, 128, 0, 102)), (False, (102, 51, 0, 102))]:
            file = tiff((102, 51, 0, 102), is_premultiplied=is_premultiplied)
            self.write("a.ps.json", effect(texture_data=embed(file)))
            self.tool("psconv", "a.ps.json", "--force", "-o", f"{is_premultiplied}/a.txt")
            self.assertEqual(pixels_of(self.bytes_of(f"{is_premultiplied}/a.png"))[0][0], wanted)

    def test_its_name_cannot_lead_out_of_the_output(self):
        for name in ("../../up.png", "..\\..\\up.png", str(self.folder / "up.png")):
            self.write("in/a.ps.json", effect(texture=name, texture_data=embed(png(RGBA, RED))))
            self.tool("psconv", "in/a.ps.json", "--force", "-o", "out/deep/a.txt")
            self.assertEqual(list(self.folder.rglob("*.png")), [self.folder / "out/deep/up.png"])

    def test_a_bomb_is_refused(self):
        self.write("a.ps.json", effect(texture_data=embed(png(RGBA, RED) + bytes(81 << 20))))
        self.assertIn("past the limit of 80 MiB", self.tool("psview", "a.ps.json", "-o", "a.png").err)


class DataUris(TextureTest):
    def write_pixi(self, *textures):
        self.write("a.json", json.dumps({"lifetime": {"min": 0.9, "max": 0.9}, "frequency": 1, "pos": {"x": 0, "y": 0},
                                         "behaviors": [{"type": "textureOrdered", "config": {"textures": textures}}]}))

    def test_each_is_drawn_and_written_out_under_its_own_name(self):
        self.write_pixi(data_uri(png(RGBA, RED)), data_uri(png(RGBA, BLUE)))
        self.assertLessEqual({RED, BLUE}, set(self.frames("a.json")))
        self.tool("psconv", "a.json", "--resolve", "-o", "out/a.ps.json")
        self.assertEqual([self.bytes_of(f"out/{name}") for name in self.drawing_of("out/a.ps.json")["textures"]],
                         [png(RGBA, RED), png(RGBA, BLUE)])

    def test_it_stays_in_its_own_format(self):
        self.write_pixi(data_uri(png(RGBA, RED)))
        self.assertIn(data_uri(png(RGBA, RED)), self.tool("psconv", "a.json", "--to", "pixi").out)

    def test_one_that_is_not_read_never_becomes_a_files_name(self):
        for uri, why in [(data_uri(b"<svg/>" * 9, "svg+xml"), "not a PNG in base64"),
                         (data_uri(png(RGBA, RED)[:50]), "damaged")]:
            with self.subTest(why):
                self.write_pixi(uri)
                self.assertIn(f"left out, since it is {why}", self.ledger("a.json", "-o", "out/a.txt"))
                self.assertNotIn(uri[-12:], self.read("out/a.txt"))
                self.assertIn(f"the texture in the file: it is {why}", self.tool("psview", "a.json", "-o", "a.png").err)


class Given(TextureTest):
    def test_it_is_for_an_effect_that_lacks_its_own(self):
        self.write("art/given.png", png(RGBA, BLUE))
        self.write("in/own.png", png(RGBA, GREEN))
        for name, texture, wanted in [("none", None, BLUE), ("lost", "lost.png", BLUE), ("own", "own.png", GREEN),
                                      ("url", "https://example.invalid/a.png", BLUE)]:
            with self.subTest(name):
                path = f"in/{name}.ps.json"
                self.write(path, effect(texture=texture))
                self.assertIn(wanted, self.frames(path, "--texture", "art/given.png"))
                self.tool("psconv", path, "--texture", "art/given.png", "-o", f"{name}/a.ps.json")
                copy = self.drawing_of(f"{name}/a.ps.json")["texture"]
                self.assertEqual(self.bytes_of(f"{name}/{copy}"), png(RGBA, wanted))

    def test_it_opens_nothing_else_in_its_folder(self):
        self.write("art/given.png", png(RGBA, BLUE))
        (self.folder / ".git").rmdir()
        self.write("art/private.png", png(RGBA, RED))
        self.write("in/a.ps.json", effect(texture="../art/private.png"))
        self.tool("psconv", "in/a.ps.json", "--texture", "art/given.png", "-o", "out/a.txt", status=2)
        self.assertEqual(list(self.folder.glob("out/*.png")), [])

    def test_it_is_never_overwritten(self):
        self.write("given.png", png(RGBA, BLUE))
        self.write("a.ps.json", effect())
        self.tool("psview", "a.ps.json", "--texture", "given.png", "-o", "given.png", "--force", status=2)
        self.assertEqual(self.bytes_of("given.png"), png(RGBA, BLUE))

    def test_one_that_cannot_be_read_is_bad_usage(self):
        self.write("a.ps.json", effect())
        self.write("cut.png", png(RGBA, BLUE)[:50])
        for tool, *rest in (["psconv", "--to", "txt"], ["psdump"], ["psview", "-o", "a.png"]):
            for texture in ("missing.png", "cut.png", "a.ps.json", "."):
                self.assertIn(f"--texture {texture}: ",
                              self.tool(tool, "a.ps.json", "--texture", texture, *rest, status=2).err)


class Lists(TextureTest):
    def setUp(self):
        super().setUp()
        for name, color in [("red", RED), ("green", GREEN), ("blue", BLUE)]:
            self.write(f"art/{name}.png", png(RGBA, color))

    def colors(self, name, *arguments):
        """Those that the frames show, in order."""
        return [color for color, _ in itertools.groupby(self.frames(name, *arguments)) if color in (RED, GREEN, BLUE)]

    def test_each_image_is_copied_and_repointed(self):
        self.write("a.ps.json", effect(textures=["art/red.png", {"frames": ["art/green.png", "art/red.png"]}]))
        for resolve in ([], ["--resolve"]):
            self.tool("psconv", "a.ps.json", *resolve, "--force", "--strict", "-o", "out/a.ps.json")
            still, flipbook = self.drawing_of("out/a.ps.json")["textures"]
            self.assertEqual([still, *flipbook["frames"]], ["red.png", "green.png", "red.png"])
            self.assertEqual(self.files("out"), ["a.ps.json", "green.png", "red.png"])

    def test_a_target_with_one_texture_takes_the_first_and_says_so(self):
        self.write("a.ps.json", effect(textures=["art/green.png", "art/red.png"]))
        self.assertIn("first", self.ledger("a.ps.json", "-o", "out/a.txt"))
        self.assertEqual(self.files("out"), ["a.txt", "green.png"])

    def test_no_image_of_the_list_comes_from_outside_the_boundary(self):
        (self.folder / ".git").rmdir()
        self.write("in/own.png", png(RGBA, GREEN))
        self.write("in/a.ps.json", effect(textures=["own.png", "../art/red.png"], texture_order="in-turn"))
        self.assertIn("--root", self.tool("psconv", "in/a.ps.json", "-o", "out/a.ps.json", status=2).err)
        self.assertFalse((self.folder / "out/red.png").exists())
        self.assertEqual(set(self.colors("in/a.ps.json")), {GREEN})

    def test_no_image_of_the_list_is_overwritten(self):
        self.write("a.ps.json", effect(textures=["art/green.png", "art/red.png"]))
        self.tool("psview", "a.ps.json", "-o", "art/red.png", "--force", status=2)
        self.assertEqual(self.bytes_of("art/red.png"), png(RGBA, RED))

    def test_a_flipbook_shows_its_frames_in_order(self):
        self.write("a.ps.json", effect(textures=[{"frames": ["art/red.png", "art/green.png", "art/blue.png"]}]))
        colors = self.colors("a.ps.json")
        self.assertEqual(colors[colors.index(RED):][:3], [RED, GREEN, BLUE])

    def test_each_particle_shows_its_own_image(self):
        self.write("a.ps.json", effect(textures=["art/red.png", "art/blue.png"], texture_order="in-turn"))
        self.assertEqual(set(self.colors("a.ps.json")), {RED, BLUE})


class Blending(TextureTest):
    def test_a_particles_alpha_can_count_for_nothing(self):
        self.write("t.png", png(RGBA, (255, 255, 255, 128)))
        for blend, ignores, wanted in [("additive", False, 64 + 32), ("additive", True, 64 + 128),
                                       ("screen", True, 64 + 96), ("alpha", False, 56 + 32)]:
            with self.subTest(blend=blend, ignores=ignores):
                self.write("a.ps.json", effect((1, 1, 1, 0.25), texture="t.png", blend=blend, ignores_alpha=ignores))
                brightest = max(self.frames("a.ps.json", background="#404040"))
                self.assertAlmostEqual(brightest[0], wanted, delta=1)


class Panels(TextureTest):
    def runs_of_red(self, name, *arguments, size, speed):
        """The heights, in pixels, of the particles of a rising column that is 10 s long."""
        self.write("in/t.png", png(RGBA, RED))
        column = json.loads(effect(texture="t.png"))
        column |= {"lifespan": {"life": 10}, "sizing": {"size": size}, "motion": {"velocity": [0, speed, 0]}}
        self.write("in/a.ps.json", json.dumps(column))
        self.tool("psview", name, "--size", "200", "--background", "black", "-o", "a.png", *arguments)
        middle = [row[-100][:3] == RED[:3] for row in pixels_of(self.bytes_of("a.png"))]
        return [len(list(run)) for is_red, run in itertools.groupby(middle) if is_red]

    def test_a_contact_sheet_cuts_a_2d_effect_to_64_units(self):
        heights = self.runs_of_red("in", size=8, speed=20)
        self.assertAlmostEqual(max(heights), 8 * 0.86 * 200 / 64, delta=1)

    def test_a_few_specks_are_magnified(self):
        for name in ("in", "in/a.ps.json"):
            self.assertIn(max(self.runs_of_red(name, size=0.1, speed=5)), (7, 8))
