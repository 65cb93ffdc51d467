"""psview, and the textures that psconv copies."""

import json
import re
import struct
import zlib

from support import CASES, EXAMPLES, PROJECTILE, SOURCE, SPLASH, UNIT, ToolTest, changed, unit_using


def pixels_of(data):
    """The rows of a PNG with 8 bits a channel, as tuples."""
    width, height, _, kind = struct.unpack(">IIBB", data[16:26])
    size, packed, at = {2: 3, 6: 4}[kind], b"", 8
    while at < len(data):
        length, name = struct.unpack(">I4s", data[at:at + 8])
        packed += data[at + 8:at + 8 + length] if name == b"IDAT" else b""
        at += length + 12
    raw, rows, above = zlib.decompress(packed), [], [0] * (width * size)
    for y in range(height):
        method, *line = raw[y * (width * size + 1):(y + 1) * (width * size + 1)]
        for i in range(len(line)):
            a, b, c = line[i - size] if i >= size else 0, above[i], above[i - size] if i >= size else 0
            line[i] = (line[i] + [0, a, b, (a + b) // 2, min(a, b, c, key=lambda v: abs(a + b - c - v))][method]) % 256
        rows.append([tuple(line[i:i + size]) for i in range(0, len(line), size)])
        above = line
    return rows


def frames_of(data):
    """Each frame of a GIF as it is seen, as a list of colours."""
    width, height, flags = struct.unpack("<HHB", data[6:11])
    at = 13 + 3 * (2 << (flags & 7))
    palette = [tuple(data[i:i + 3]) for i in range(13, at, 3)]
    screen, frames = [None] * (width * height), []
    while data[at] != 0x3B:
        is_image, head, packed = data[at] == 0x2C, data[at + 1:at + 11], b""
        at += 11 if is_image else 2
        while data[at]:
            packed += data[at + 1:at + 1 + data[at]]
            at += 1 + data[at]
        at += 1
        if is_image:
            left, top, across, _, _, bits = struct.unpack("<HHHHBB", head)
            for i, entry in enumerate(unpacked(packed, bits)):
                screen[(top + i // across) * width + left + i % across] = palette[entry]
            frames.append(list(screen))
    return frames


def unpacked(packed, bits):
    stream, clear, out, table, last = int.from_bytes(packed, "little"), 1 << bits, b"", [], b""
    while True:
        size = min(max(len(table).bit_length(), bits + 1), 12)
        code, stream = stream & ((1 << size) - 1), stream >> size
        if code == clear + 1:
            return out
        if code == clear:
            table, last = [bytes([i % 256]) for i in range(clear + 2)], b""
            continue
        word = table[code] if code < len(table) else last + last[:1]
        if last:
            table.append(last + word[:1])
        out, last = out + word, word


def painted(effect, red, green, blue):
    """A Glest effect of plain squares in one colour."""
    effect = re.sub(r'red=.*"/>', f'red="{red}" green="{green}" blue="{blue}" alpha="1"/>', effect)
    return re.sub(r"<texture .*/>", '<texture value="false"/>', effect)


def places(rows, panel, color, row=0):
    """Where a colour is in one panel of 80 pixels."""
    return [(x, y) for y in range(80) for x in range(80) if rows[80 * row + y][80 * panel + x] == color]


RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def tga(bits, pixels, descriptor=0):
    return struct.pack("<BBB5xHHHHBB", 0, 0, 3 if bits == 8 else 2, 0, 0, 2, 2, bits, descriptor) + bytes(pixels)


def still(color=(1, 1, 1, 1), burst=1, **drawing):
    return json.dumps({"psjson": 2, "emission": {"rate": 0, "burst": burst}, "coloring": {"color": color}, "drawing": drawing})


class Pictures(ToolTest):
    def view(self, *arguments):
        self.run_ = self.tool("psview", *arguments, "-o", "out.png", "--size=80")
        return pixels_of((self.folder / "out.png").read_bytes())

    def centre(self, effect, background="black"):
        return self.view(self.write("a.ps.json", effect), "--background", background)[40][40]

    def test_blending_tint_and_luminance(self):
        self.write("white.tga", tga(24, [255] * 12))
        self.write("grey.tga", tga(8, [102] * 4))
        self.write("clear.tga", tga(32, [255, 255, 255, 0] * 4))
        self.assertEqual(self.centre(still((1, 0, 0, 0.4), texture="white.tga"), "#0000ff"), (102, 0, 153))
        self.assertEqual(self.centre(still((1, 0, 0, 0.4), 2, texture="white.tga", blend="additive"), "#0000ff"), (204, 0, 255))
        self.assertEqual(self.centre(still(texture="grey.tga"), "#00ff00"), (102, 102, 102))
        self.assertEqual(self.centre(still(texture="grey.tga", luminance=True), "#00ff00"), (102, 255, 102))
        self.assertEqual(self.centre(still(texture="clear.tga"), "#00ff00"), (0, 255, 0))

    def test_a_transparent_background(self):
        self.write("white.tga", tga(24, [255] * 12))
        for blend, color, expected in (("alpha", (0.2, 0, 0, 0.4), (51, 0, 0, 102)), ("additive", (0.4, 0.2, 0, 1), (255, 128, 0, 102)),
                                       ("additive", (0, 0, 0, 1), (0, 0, 0, 0)), ("multiply", (0.6, 0.6, 0.6, 1), (0, 0, 0, 102))):
            pixel = self.centre(still(color, texture="white.tga", blend=blend), "transparent")
            for found, wanted in zip(pixel, expected, strict=True):
                self.assertAlmostEqual(found, wanted, delta=1, msg=(blend, pixel))
        self.assertEqual(self.view("a.ps.json", "--background=transparent")[1][1][3], 0)
        self.assertAlmostEqual(self.view("a.ps.json", "--background=#ff000080")[1][1][3], 128, delta=1)
        self.assertIn("a GIF cannot", self.tool("psview", "a.ps.json", "-oa.gif", "--background=transparent", status=2).err)

    def test_a_texture_is_the_right_way_up(self):
        self.write("a.tga", tga(24, [255, 0, 0] * 2 + [0, 0, 255] * 2))
        rows = self.view(self.write("a.ps.json", still(texture="a.tga")))
        self.assertEqual((rows[18][120], rows[60][120]), ((255, 0, 0), (0, 0, 255)))

    def test_stand_ins_are_named(self):
        self.assertGreater(self.centre(still(texture="gone.png", model="arrow.g3d"))[0], 200)
        self.assertRegex(self.run_.err, "(?s)soft dot .*gone.png.*marker .*arrow.g3d")

    def test_a_huge_texture_is_not_decoded(self):
        png = (CASES / "spark.png").read_bytes()
        self.write("huge.png", png[:16] + struct.pack(">II", 60000, 60000) + png[24:])
        self.centre(still(texture="huge.png"))
        self.assertIn("limit of 4096", self.run_.err)

    def test_an_absurd_effect_is_capped(self):
        self.view(self.write("a.txt", "imageFileName = a; emitSpeed = 1e9; particleLifeMs = 1e9; scale = 1e6;"))
        self.assertIn("capped", self.run_.err)

    def test_an_absurd_duration_is_capped(self):
        self.view(self.write("a.xml", changed(UNIT, 'rate value="3"', 'rate value="0.05"')), "--duration=1e6")
        self.assertIn("the time is capped at 6000 s", self.run_.err)

    def test_layouts(self):
        size = lambda rows: (len(rows[0]), len(rows))
        self.assertEqual(size(self.view(CASES / "unit.xml")), (480, 80))
        self.assertEqual(size(self.view(CASES / "unit.xml", CASES / "primitive-line.xml")), (480, 160))
        self.assertEqual(size(self.view(EXAMPLES)), (320, 320))
        self.tool("psview", CASES / "unit.xml", CASES / "projectile.xml", "-o", "a.gif", "--size=60x40", "--duration=2")
        gif = (self.folder / "a.gif").read_bytes()
        self.assertEqual((gif[:6], struct.unpack("<HH", gif[6:10]), gif.count(b"\x21\xf9\x04\x04\x05\x00")), (b"GIF89a", (120, 40), 40))
        self.assertIn(b"NETSCAPE2.0", gif)

    def test_several_share_one_scale_in_the_order_given(self):
        self.write("white.tga", tga(24, [255] * 12))
        for name, size in (("z", 2), ("a", 1)):
            self.write(f"{name}.ps.json", json.dumps(json.loads(still((1, 0, 0, 1), texture="white.tga")) | {"sizing": {"size": size}}))
        rows = self.view("z.ps.json", "a.ps.json")
        large, small = (rows[y][80:160].count((255, 0, 0)) for y in (40, 120))
        self.assertAlmostEqual(large / small, 2, delta=0.1)

    def test_the_player_is_all_that_is_played_with(self):
        for path in (SOURCE / "lib/render").iterdir():
            self.assertNotRegex(path.read_text(), '#include "(sim/(?!player|measure)|model/particle)', path.name)

    def test_particles_with_no_energy_show(self):
        effect = changed(changed(painted(UNIT, 1, 0, 0), 'max value="40"', 'max value="0"'), 'var value="5"', 'var value="0"')
        rows = self.view(self.write("a.xml", effect), "--background=black")
        for panel in range(6):
            self.assertGreater(len(places(rows, panel, RED)), 500)

    def test_a_burst_of_one_tick_shows(self):
        effect = painted(SPLASH, 1, 0, 0)
        for old, new in (('max value="40"', 'max value="1"'), ('var value="5"', 'var value="0"'),
                         ('rate value="3"', 'rate value="1"'), ('fade value="0.5"', 'fade value="1"')):
            effect = changed(effect, old, new)
        self.write("a.xml", effect)
        for more in ([], ["--duration=7"], ["--duration=1000"]):
            rows = self.view("a.xml", "--background=black", *more)
            self.assertTrue(any(places(rows, panel, RED) for panel in range(6)), more)
            self.assertTrue(places(self.view(".", "--background=black", *more), 0, RED), more)
            self.tool("psview", "a.xml", "-oa.gif", "--size=60", "--background=black", *more)
            frames = frames_of((self.folder / "a.gif").read_bytes())
            self.assertTrue(any(red > 240 and green < 9 for frame in frames for red, green, _ in frame), more)

    def test_each_frame_of_a_loop_is_whole(self):
        """A frame holds only what changed, and must leave nothing of the one before."""
        self.write("white.tga", tga(24, [255] * 12))
        effect = json.loads(still((1, 0, 0, 1), texture="white.tga")) | {"sizing": {"size": 1, "size_end": 0}}
        self.tool("psview", self.write("a.ps.json", json.dumps(effect)), "-oa.gif", "--size=120", "--background=black")
        frames = frames_of((self.folder / "a.gif").read_bytes())
        widths = [sum(red > 240 for red, _, _ in frame[60 * 120:61 * 120]) for frame in frames]
        for n, width in enumerate(widths):
            self.assertAlmostEqual(width, widths[0] * (1 - n / len(widths)), delta=3)
        self.assertGreater(widths[0], 90)

    def test_any_number_of_threads_draws_the_same(self):
        for inputs, name in (([CASES / "unit.xml", EXAMPLES / "empeld/fireworks.psys"], "a.png"),
                             ([CASES / "projectile.xml", EXAMPLES / "txt/fireflies.txt"], "a.gif"), ([EXAMPLES], "a.gif")):
            pictures = set()
            for jobs in (1, 2, 7):
                self.tool("psview", *inputs, "-o", name, "--size=40", f"-j{jobs}")
                pictures.add((self.folder / name).read_bytes())
            self.assertEqual(len(pictures), 1, inputs)

    def test_effects_outlast_the_batch_of_mods_that_they_were_read_in(self):
        for n in range(81):
            self.write(f"mods/m{n:02}/m{n:02}.xml", "<tech-tree/>")
            self.write(f"mods/m{n:02}/factions/f/f.xml", "<faction/>")
            self.write(f"mods/m{n:02}/a.xml", painted(UNIT, int(n < 9), 0, int(n >= 9)))
        rows = self.view("mods", "--background=black")
        self.assertEqual((len(rows), len(rows[0])), (9 * 80, 9 * 80))
        self.assertTrue(all(places(rows[:80], panel, RED) for panel in range(9)))
        self.assertFalse(any(places(rows[80:], panel, RED) for panel in range(9)))

    def test_lines_take_the_width_of_the_first(self):
        """Each would otherwise shrink to nothing, and the first is always the oldest here."""
        effect = changed(painted(PROJECTILE, 1, 0, 0), '"quad"', '"line"').replace('"parabolic"', '"linear"')
        effect = changed(changed(effect, '"0.8"', '"60"'), '"0.2"', '"0"')
        effect = re.sub(r'<(speed value="2"|gravity value="0.05"|energy-var value="5")', lambda m: f'<{m[1].split()[0]} value="0"', effect)
        rows = self.view(self.write("a.xml", changed(effect, 'y="0.5"', 'y="0"')), "--background=black", "--duration=0.6")
        columns = [x for x, _ in places(rows, 4, RED)]
        heights = {columns.count(x) for x in set(columns)}
        self.assertGreater(len(set(columns)), 20)
        self.assertLessEqual(max(heights) - min(heights), 1)

    def extent(self, effect, *more):
        """The width and height of what is red in the fourth panel."""
        xs, ys = zip(*places(self.view(effect, "--background=black", *more), 3, RED))
        return max(xs) - min(xs) + 1, max(ys) - min(ys) + 1

    def test_a_line_is_as_wide_as_in_the_game_at_any_scale(self):
        for size, speed, pixels in ((0.3, 20, 1), (1, 20, 1), (2.4, 20, 2), (7, 20, 7), (7, 2000, 7)):
            line = json.loads(still((1, 0, 0, 1), primitive="line", tail="behind")) | {"sizing": {"size": size}, "motion": {"velocity": [speed, 0, 0]}}
            self.assertEqual(self.extent(self.write("a.ps.json", json.dumps(line)), "--duration=0.2")[1], pixels, size)

    def test_the_camera_looks_down(self):
        slab = json.loads(still((1, 0, 0, 1), 4000, untextured="square")) | {"sizing": {"size": 0.12}}
        ground = self.write("ground.ps.json", json.dumps(slab | {"spawn": {"offset_spread": [2, 0, 2]}}))
        wall = self.write("wall.ps.json", json.dumps(slab | {"spawn": {"offset_spread": [2, 2, 0]}}))
        for effect, more, share in ((ground, [], 0.87), (ground, ["--camera=0"], 0.03), (ground, ["--camera=30"], 0.51), (ground, ["--camera=90"], 1),
                                    (wall, [], 1), (wall, ["--camera=60"], 0.51)):
            width, height = self.extent(effect, *more)
            self.assertAlmostEqual(height / width, share, delta=0.03, msg=(effect, more))
            self.assertAlmostEqual(width, 0.86 * 80, delta=2)
        for bad in ("-1", "91", "up", "nan"):
            self.assertIn("--camera", self.tool("psview", ground, "-oa.png", f"--camera={bad}", status=2).err)

    def test_what_is_nearer_is_lower(self):
        dot = json.loads(still((1, 0, 0, 1), untextured="square"))
        for name, z in (("near", 2), ("far", -2)):
            self.write(f"{name}.ps.json", json.dumps(dot | {"spawn": {"offset": [0, 0, z]}}))
        rows = self.view("near.ps.json", "far.ps.json")
        self.assertGreater(places(rows, 3, RED)[0][1], places(rows, 3, RED, row=1)[0][1] + 40)

    def test_a_flat_effect_stays_face_on(self):
        flat = EXAMPLES / "gamecrom/fountain.json"
        self.assertEqual(self.view(flat), self.view(flat, "--camera=80"))
        self.assertIn("face-on", self.run_.err)
        self.assertEqual(self.view(CASES / "unit.xml", flat), self.view(CASES / "unit.xml", flat, "--camera=0"))

    def mage(self, unit, **effects):
        self.write("mod/tech.xml", "<tech-tree/>")
        for name, text in effects.items():
            self.write(f"mod/factions/magic/units/mage/{name}.xml", text)
        return self.write("mod/factions/magic/units/mage/mage.xml", unit)

    def test_an_attack_is_shown_whole(self):
        unit = self.mage(unit_using('<projectile value="true"><particle value="true" path="bolt.xml"/></projectile>',
                                    '<splash value="true"><particle value="true" path="boom.xml"/></splash>', skill="attack"),
                         bolt=painted(PROJECTILE, 1, 0, 0), boom=painted(SPLASH, 0, 1, 0))
        rows = self.view(unit, "--background=black")
        self.assertEqual(len(rows), 80)
        self.assertEqual([bool(places(rows, panel, GREEN)) for panel in range(5)], [False, False, True, True, True])
        self.assertLess(max(places(rows, 0, RED))[0], max(places(rows, 1, RED))[0])
        self.assertGreater(min(places(rows, 3, GREEN))[0], 45)

    def test_the_distance_sets_the_length_of_a_flight(self):
        bolt = self.write("bolt.xml", PROJECTILE)
        self.assertEqual(self.view(bolt), self.view(bolt, "--distance=10"))
        seconds = []
        for distance in (10, 20, 40):
            self.tool("psview", bolt, "--sheet", "--size=16", "-osheet.png", f"--distance={distance}")
            frames = json.loads(self.read("sheet.json"))["frames"]
            seconds.append(sum(f["duration"] for f in (frames.values() if isinstance(frames, dict) else frames)) / 1000)
        self.assertGreater(seconds[1], seconds[0])
        self.assertAlmostEqual((seconds[2] - seconds[1]) / (seconds[1] - seconds[0]), 2, delta=0.3)
        for bad in ("0", "-1", "1001", "nan", "far"):
            self.assertIn("--distance", self.tool("psview", bolt, "-oa.png", f"--distance={bad}", status=2).err)
        self.assertIn("changes nothing", self.tool("psview", CASES / "unit.xml", "-oa.png", "--distance=3").err)

    def test_a_use_has_its_overrides(self):
        blue = '<color red="0" green="0" blue="1" alpha="1"/><color-no-energy red="0" green="0" blue="1" alpha="1"/>'
        unit = self.mage(unit_using(f'<particles value="true"><particle-file path="aura.xml">{blue}</particle-file></particles>'),
                         aura=painted(UNIT, 1, 0, 0))
        rows = self.view(unit, "--background=black")
        self.assertEqual((len(rows), bool(places(rows, 3, BLUE)), places(rows, 3, RED)), (80, True, []))
        rows = self.view("mod/factions/magic/units/mage/aura.xml", "--background=black")
        self.assertTrue(places(rows, 3, RED) and places(rows, 3, BLUE, row=1))

    def test_the_seed(self):
        self.assertEqual(self.view(CASES / "unit.xml", "--seed=3"), self.view(CASES / "unit.xml", "--seed=3"))
        self.assertNotEqual(self.view(CASES / "unit.xml", "--seed=3"), self.view(CASES / "unit.xml", "--seed=4"))

    def test_a_luminance_texture_is_copied_as_white_with_alpha(self):
        self.write("in/spark.tga", tga(8, [0, 255, 128, 128]))
        self.write("in/a.xml", changed(UNIT, "spark.bmp", "spark.tga"))
        self.assertNotIn("luminance", self.tool("psconv", "in/a.xml", "--to=gamecrom", "-o", "out/a.json").err)
        self.assertIn('"texture": "spark.png"', self.read("out/a.json"))
        self.assertEqual(pixels_of((self.folder / "out/spark.png").read_bytes())[1], [(255, 255, 255, 0), (255, 255, 255, 255)])

    def test_copies_get_names_and_forms_that_glest_takes(self):
        for name, texture, content in (("a", "x/My Spark.png", "spark.png"), ("b", "y/my spark.tga", "rle.tga"), ("c", "z/my spark.png", "spark.png")):
            self.write(f"in/{texture}", (CASES / content).read_bytes() if name != "b" else tga(24, [0x83, 9, 9, 9]).replace(b"\0\0\2", b"\0\0\12", 1))
            self.write(f"in/{name}.txt", f"imageFileName = {texture};")
        self.tool("psconv", "in", "--to=glest", "-o", "out", "--copy-assets")
        self.assertEqual(self.files("out"), ["a.xml", "b.xml", "c.xml", "my_spark-2.png", "my_spark.png"])
        self.assertIn('path="my_spark.png"', self.read("out/c.xml"))
        self.tool("pslint", "--strict", "--root=out", "out")
