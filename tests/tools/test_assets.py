"""Whether pslint finds images and models that are not whole. The Glest verdicts are the real engine's."""

import struct
import zlib

import g3d
from support import CASES, UNIT, ToolTest, changed

ARROW = changed((CASES / "model-ok.xml").read_text(), "empty.g3d", "models/arrow.g3d")
ERROR, WARNING = ["a.xml error bad-texture"], ["a.xml warning bad-texture"]


def chunk(name, body=b""):
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))


def png(piece=10000):
    pixels = zlib.compress(bytes(32 * 97), 0)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBB3x", 32, 32, 8, 2))
            + b"".join(chunk(b"IDAT", pixels[at:at + piece]) for at in range(0, len(pixels), piece)) + chunk(b"IEND"))


def segment(marker, body):
    return struct.pack(">BBH", 0xFF, marker, len(body) + 2) + body


PNG = png()
# Only the outline of a JPEG: a thumbnail, a fill byte, the size, and a scan with a stuffed byte and a restart.
JPEG = (b"\xff\xd8" + segment(0xE1, b"\xff\xd8\xff\xd9") + b"\xff" + segment(0xC0, struct.pack(">BHHB3x", 8, 8, 8, 1))
        + segment(0xDA, bytes(6)) + b"ab\xff\x00cd\xff\xd0ef\xff\xd9")
BMP = b"BM" + struct.pack("<I4xIIiiHH24x", 70, 54, 40, 1, 4, 1, 24) + bytes(16)
TGA = struct.pack("<2xB9xHHBx", 2, 2, 2, 24) + bytes(12)


class Images(ToolTest):
    def said(self, name, content):
        self.write(name, content)
        colour = changed(UNIT, 'luminance="true"', 'luminance="false"')
        return self.findings("--root=.", self.write("a.xml", changed(colour, "spark.bmp", name)))

    def test_a_whole_image_may_have_more_after_it(self):
        for name, content in (("t.png", PNG), ("t.png", png(1024)), ("t.jpg", JPEG), ("t.bmp", BMP), ("t.tga", TGA)):
            self.assertEqual(self.said(name, content), [])
            self.assertEqual(self.said(name, content + b"\n and more"), [])

    def test_a_png_needs_its_pixels_and_no_more(self):
        for size in (20, 33, 60, 2000, -13):
            self.assertEqual(self.said("t.png", PNG[:size]), ERROR)
        self.assertEqual(self.said("t.png", PNG[:-12]), WARNING)
        self.assertEqual(self.said("t.png", PNG[:-1]), [])
        self.assertEqual(self.said("t.png", PNG[:-12] + chunk(b"tEXt", b"Title\0spark")[:-6]), [])

    def test_a_png_that_is_cut_between_two_pieces(self):
        self.assertEqual(self.said("t.png", png(1024)[:33 + 1036]), ERROR)
        self.assertEqual(self.said("t.png", png(500)[:33 + 2 * 512 + 3]), ERROR)

    def test_a_jpeg_needs_its_end_marker(self):
        for size in range(3, len(JPEG)):
            self.assertEqual(self.said("t.jpg", JPEG[:size]), ERROR, size)

    def test_a_bmp_needs_all_but_the_padding_of_its_last_row(self):
        self.assertEqual(self.said("t.bmp", BMP[:-1]), [])
        self.assertEqual(self.said("t.bmp", BMP[:-2]), ERROR)

    def test_a_tga_needs_every_pixel(self):
        self.assertEqual(self.said("t.tga", TGA[:-1]), ERROR)

    def test_other_formats_too(self):
        self.write("a.txt", "imageFileName = t.png;\n")
        self.write("t.png", PNG[:2000])
        self.assertIn("a.txt error bad-texture", self.findings("--root=.", "a.txt"))


class ModelTextures(ToolTest):
    def said(self, *names, version=4, flags=()):
        self.texture("spark.bmp")
        self.write("models/arrow.g3d", g3d.model(*(g3d.mesh(version, [name]) for name in names), version=version))
        return self.findings("--root=.", *flags, self.write("a.xml", ARROW))

    def test_a_missing_one_is_one_warning(self):
        for version in (2, 3, 4):
            self.assertEqual(self.said("gone.tga", "GONE.TGA", version=version), ["a.xml warning model-texture"])
        self.assertEqual(self.said("a.tga", "b.tga"), ["a.xml warning model-texture"] * 2)
        self.assertEqual(self.said("gone.tga", flags=["--no-assets"]), [])

    def test_it_is_found_in_lower_case_and_under_another_extension(self):
        self.texture("models/skin.png")
        self.assertEqual(self.said("SKIN.TGA", "../spark.bmp"), [])

    def test_capitals_on_disk_work_only_on_windows(self):
        self.texture("models/Skin.png")
        self.assertEqual(self.said("Skin.png"), ["a.xml warning model-texture"])
        self.assertIn("rename it on disk to skin.png", self.tool("pslint", "a.xml").out)

    def test_the_one_that_the_engine_takes_must_load(self):
        self.texture("models/skin.bmp")
        self.write("models/skin.png", PNG[:2000])
        self.assertEqual(self.said("skin.bmp"), [])
        self.assertEqual(self.said("skin.tga"), ERROR)
