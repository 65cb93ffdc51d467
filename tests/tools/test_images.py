"""Textures as the engines read them."""

import struct
import zlib

import g3d
from support import PROJECTILE, UNIT, ToolTest, changed, with_elements

GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


def chunk(kind, body=b""):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def png(kind, pixel, width=4, depth=8, extra=b""):
    pixels = zlib.compress((b"\0" + bytes(pixel) * width) * 2)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBB3x", width, 2, depth, kind)) + extra
            + chunk(b"IDAT", pixels) + chunk(b"IEND"))


def bmp(pixels, width=4, header=40):
    return (b"BM" + struct.pack("<I4xIIiiHH", 0, 14 + header, header, width, len(pixels) // (3 * width), 1, 24)
            + bytes(header - 16) + pixels)


def tga(flags):
    """Its first row is red, and its second blue."""
    return struct.pack("<2xB9xHHBB", 2, 4, 2, 24, flags) + b"\0\0\xff" * 4 + b"\xff\0\0" * 4


def pixels_of(file):
    """Of a PNG that psconv made, whose rows are each filtered by the one above or not at all."""
    width, height, depth, kind = struct.unpack(">IIBB", file[16:26])
    assert (depth, kind) == (8, RGBA) and file[37:41] == b"IDAT"
    data, row, pixels = zlib.decompressobj().decompress(file[41:]), bytes(4 * width), []
    for at in range(0, len(data), 4 * width + 1):
        assert data[at] in (0, 2)
        row = [(new + (old if data[at] else 0)) % 256 for new, old in zip(data[at + 1:], row)]
        pixels += zip(*[iter(row)] * 4)
    assert len(pixels) == width * height
    return pixels


COLOURS = chunk(b"PLTE", bytes(768))
# The file, what it is used for, and what the player sees.
MISREAD = [
    ("t.png", png(GREY_ALPHA, [255, 9]), "colour", "solid square"),
    ("t.png", png(RGBA, [9] * 8, depth=16), "colour", "red channel"),
    ("t.bmp", bmp(bytes(24), header=124), "colour", "shifted"),
    ("t.tga", tga(0x20), "colour", "upside down"),
    ("t.tga", tga(0x10), "luminance", "mirrored"),
    ("t.png", png(RGBA, RED, width=30), "luminance", "slanting stripes"),
    ("t.png", png(RGB, [9] * 3, width=30), "model", "slanting stripes"),
    ("t.png", png(PALETTE, [0], width=30, extra=COLOURS), "model", "slanting stripes"),
    ("t.png", png(GREY_ALPHA, [255, 9]), "model", "false colours"),
]
READ_WELL = [
    ("t.png", png(GREY_ALPHA, [255, 9]), "luminance"),
    ("t.png", png(GREY, [9, 9], depth=16), "colour"),
    ("t.png", png(RGB, [9] * 3, width=30), "colour"),
    ("t.png", png(RGBA, RED, width=30), "model"),
    ("t.png", png(PALETTE, [0], width=30, extra=COLOURS + chunk(b"tRNS", b"\0")), "model"),
    ("t.bmp", bmp(bytes(24)), "luminance"),
    ("t.tga", tga(0), "colour"),
]


class Images(ToolTest):
    def use(self, name, content, use="colour"):
        self.write(name, content)
        if use == "model":
            self.texture("spark.bmp")
            self.write("dart.g3d", g3d.model(g3d.mesh(4, [name])))
            return self.write("a.xml", with_elements(PROJECTILE, '<model value="true" path="dart.g3d"/>'))
        effect = UNIT if use == "luminance" else changed(UNIT, 'luminance="true"', 'luminance="false"')
        return self.write("a.xml", changed(effect, "spark.bmp", name))

    def resolved(self, name, content):
        self.tool("psconv", self.use(name, content), "--to=json", "--resolve", "-o", "out/")
        return pixels_of((self.folder / "out/t.png").read_bytes())

    def test_a_misread_texture_is_reported_and_never_written_for_glest(self):
        for n, (name, content, use, seen) in enumerate(MISREAD):
            with self.subTest(n=n):
                [finding] = self.lint(self.use(name, content, use), "--engine=megaglest")["findings"]
                self.assertEqual((finding["rule"], finding["severity"]), ("misread-texture", "warning"))
                self.assertIn(seen, finding["message"])
                self.tool("psconv", "a.xml", "--to=glest", "-o", f"out{n}/")
                self.assertEqual(self.findings(f"out{n}", "--root", f"out{n}", "--engine=megaglest"), [])

    def test_a_texture_that_is_read_well_is_copied_as_it_is(self):
        for n, (name, content, use) in enumerate(READ_WELL):
            with self.subTest(n=n):
                self.assertEqual(self.findings(self.use(name, content, use), "--engine=megaglest"), [])
                self.tool("psconv", "a.xml", "--to=glest", "-o", f"out{n}/")
                self.assertEqual((self.folder / f"out{n}" / name).read_bytes(), content)

    def test_grey_with_alpha_from_another_format_keeps_its_alpha_in_glest(self):
        self.write("t.png", png(GREY_ALPHA, [200, 9]))
        self.tool("psconv", self.write("a.txt", "imageFileName = t.png;\n"), "--to=glest", "-o", "out/")
        self.assertEqual(pixels_of((self.folder / "out/t.png").read_bytes()), [(200, 200, 200, 9)] * 8)

    def test_luminance_keeps_256_levels(self):
        ramp = bmp(bytes(level for level in range(256) for _ in range(3)), width=256)
        self.tool("psconv", self.use("t.bmp", ramp, "luminance"), "--to=json", "--resolve", "-o", "out/")
        self.assertEqual([pixel[3] for pixel in pixels_of((self.folder / "out/t.png").read_bytes())], list(range(256)))

    def test_a_colour_key_is_clear(self):
        keyed = png(RGB, [255, 0, 255], extra=chunk(b"tRNS", struct.pack(">3H", 255, 0, 255)))
        self.assertEqual(self.resolved("t.png", keyed), [(255, 0, 255, 0)] * 8)

    def test_glest_has_a_tga_the_same_way_up_whatever_its_origin(self):
        self.assertEqual(self.resolved("t.tga", tga(0x20)), [BLUE] * 4 + [RED] * 4)

    def test_an_image_past_the_limit_is_refused_by_its_header(self):
        effect = self.use("t.png", png(GREY_ALPHA, b"", width=4097))
        self.assertIn("limit of 4096", self.tool("psconv", effect, "--to=glest", "-o", "out/", status=2).err)
        self.assertIn("limit of 4096", self.tool("psview", effect, "-o", "view.png").err)

    def test_a_backslash_in_a_models_texture(self):
        effect = self.use("t.tga", tga(0), "model")
        for name, found in (("\\\\t.tga", ["a.xml warning model-texture"]), ("//t.tga", [])):
            self.write("dart.g3d", g3d.model(g3d.mesh(4, [name])))
            self.assertEqual(self.findings(effect), found)
