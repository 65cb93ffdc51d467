"""G3D models: copied by psconv, and drawn by psview."""

import json
import os
import struct

import g3d
from support import CASES, ToolTest, changed
from test_pictures import BLUE, GREEN, RED, pixels_of, still, tga

ARROW = changed((CASES / "model-ok.xml").read_text(), "empty.g3d", "models/arrow.g3d")


class Copying(ToolTest):
    def effect(self, model, folder="in"):
        self.write(f"{folder}/arrow.xml", ARROW)
        self.write(f"{folder}/models/arrow.g3d", model)
        self.texture(f"{folder}/spark.bmp")

    def copy(self, target="glest", status=0):
        return self.tool("psconv", "in/arrow.xml", "--to", target, "--copy-assets", "-oout/", "--report=report.json",
                         status=status).err

    def copied(self, name="arrow.g3d"):
        return (self.folder / "out" / name).read_bytes()

    def test_textures_of_every_sort_and_version_come_along(self):
        for version, names in ((2, ["two.png"]), (3, ["three.bmp"]), (4, ["skin.png", "shine.png", "bumps.bmp"])):
            model = g3d.model(g3d.mesh(version, names), g3d.mesh(version), version=version)
            self.effect(model, f"v{version}")
            textures = {name: self.texture(f"v{version}/models/{name}").read_bytes() for name in names}
            self.tool("psconv", f"v{version}/arrow.xml", "--to=glest", "--copy-assets", "-o", f"out/{version}/")
            self.assertEqual(self.copied(f"{version}/arrow.g3d"), model)
            self.assertEqual({name: self.copied(f"{version}/{name}") for name in names}, textures)

    def test_a_texture_is_found_as_the_engine_finds_it(self):
        self.effect(g3d.model(g3d.mesh(textures=["SKIN.TGA", "../shared/shine.bmp"])))
        for name in ("models/skin.bmp", "models/skin.png", "shared/shine.bmp"):
            self.texture(f"in/{name}")
        self.copy()
        self.assertEqual(self.files("out"), ["arrow.g3d", "arrow.xml", "shine.bmp", "skin.png", "spark.bmp"])
        self.assertEqual(self.copied(), g3d.model(g3d.mesh(textures=["skin.png", "shine.bmp"])))

    def test_two_textures_of_one_name_stay_apart(self):
        self.effect(g3d.model(g3d.mesh(textures=["a/skin.png"]), g3d.mesh(textures=["b/skin.png"])))
        first = self.texture("in/models/a/skin.png").read_bytes()
        second = self.write("in/models/b/skin.png", first + b"more").read_bytes()
        self.copy()
        names = {self.copied(name): name for name in self.files("out")}
        self.assertEqual(self.copied(), g3d.model(*(g3d.mesh(textures=[names[each]]) for each in (first, second))))

    def test_a_missing_texture_is_only_a_warning(self):
        self.effect(g3d.model(g3d.mesh(textures=["gone.tga"])))
        self.assertIn("warning: the texture gone.tga is not beside the model arrow.g3d", self.copy())
        self.assertIn("arrow.g3d", self.files("out"))

    def test_a_model_that_is_cut_short_is_an_error(self):
        self.effect(g3d.model(g3d.mesh(), g3d.mesh())[:-1])
        self.assertRegex(self.copy(status=1), "arrow.g3d.* is cut short: the triangles of mesh 2, from byte 455")
        self.assertFalse((self.folder / "out/arrow.g3d").exists())
        self.assertRegex(self.tool("pslint", "in/arrow.xml", status=1).out, r"is cut short.*\[bad-model\]")

    def test_a_model_past_the_limit_is_no_error_in_the_effect(self):
        self.effect(g3d.model(g3d.mesh()))
        os.truncate(self.folder / "in/models/arrow.g3d", (80 << 20) + 1)
        self.assertNotIn("bad-model", self.tool("pslint", "in/arrow.xml").out)

    def test_godot_gets_gltf_with_a_png_and_is_told_what_is_lost(self):
        self.effect(g3d.model(g3d.mesh(textures=["skin.bmp"], frames=3), g3d.mesh(textures=["gone.tga"])))
        self.texture("in/models/skin.bmp")
        self.copy("godot")
        glb = self.copied("arrow.glb")
        gltf = json.loads(glb[20:20 + struct.unpack_from("<I", glb, 12)[0]])
        self.assertEqual((len(gltf["meshes"]), gltf["images"]), (2, [{"uri": "skin.png"}]))
        self.assertEqual(self.copied("skin.png")[:4], b"\x89PNG")
        self.assertIn('arrow.glb"', self.read("out/arrow.tscn"))
        self.assertIn("only the first of its 3 frames is kept; its texture gone.tga is missing",
                      self.read("report.json"))

    def test_godot_gets_no_model_whose_triangles_are_broken(self):
        self.effect(g3d.model(g3d.mesh(indices=(0, 1, 4))))
        self.assertIn("arrow.g3d has a triangle in mesh 1, at byte 227,", self.copy("godot", status=1))
        self.assertNotIn("arrow.glb", self.files("out"))
        self.assertNotIn("arrow.glb", self.read("out/arrow.tscn"))

    def test_a_texture_of_a_model_is_never_written_over(self):
        self.effect(g3d.model(g3d.mesh(textures=["skin.png"])))
        before = self.texture("in/models/skin.png").read_bytes()
        self.tool("psview", "in/arrow.xml", "-o", "in/models/skin.png", status=2)
        self.assertEqual((self.folder / "in/models/skin.png").read_bytes(), before)


class Resolving(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("skin.tga", tga(24, [255, 0, 0] * 2 + [0, 0, 255] * 2))
        mesh = g3d.mesh(textures=["skin.tga"], indices=(0, 2, 1, 0, 3, 2), properties=g3d.TWO_SIDED)
        self.write("a.g3d", g3d.model(mesh))
        self.write("a.ps.json", still((0, 0, 0, 0), model="a.g3d"))
        self.tool("psconv", "a.ps.json", "--resolve", "--strict", "-oout/a.ps.json")

    def picture(self, name):
        run = self.tool("psview", name, "-oout.png", "--size=80", "--camera=0")
        self.assertNotIn("model", run.err)
        return [row[80:] for row in pixels_of((self.folder / "out.png").read_bytes())[15:65]]

    def test_the_model_is_gltf_that_checks_and_draws_as_the_source_does(self):
        self.assertEqual(self.files("out"), ["a.glb", "a.ps.json", "skin.png"])
        self.assertEqual([finding for finding in self.findings("out") if "error" in finding], [])
        self.assertEqual(self.picture("out/a.ps.json"), self.picture("a.ps.json"))

    def test_it_converts_further(self):
        for target in ("godot", "psjson"):
            self.tool("psconv", "out/a.ps.json", "--to", target, "-o", f"{target}/")
            self.assertEqual((self.folder / target / "a.glb").read_bytes(), (self.folder / "out/a.glb").read_bytes())
        self.tool("psconv", "out/a.ps.json", "--to=glest", "-oglest/")
        self.tool("pslint", "glest")
        self.write("again.ps.json", still((0, 0, 0, 0), model="glest/a.g3d"))
        self.assertEqual(self.picture("again.ps.json"), self.picture("a.ps.json"))

    def test_gltf_that_cannot_be_read_is_named(self):
        glb = (self.folder / "out/a.glb").read_bytes()
        for broken, words in ((glb[:30], "is cut short"), (glb[:-4], "damaged vertices or triangles in mesh 1"),
                              (glb[:-4] + b"\xff" * 4, "damaged vertices"),
                              (glb.replace(b"{", b"[", 1), "damaged JSON"),
                              (glb.replace(b"pskit", b"other"), "another program's")):
            self.write("out/a.glb", broken)
            self.assertIn(words, self.tool("psview", "out/a.ps.json", "-oout.png", "--size=32").err)


class Drawing(ToolTest):
    def view(self, *meshes):
        """A strip, face-on and over green."""
        self.write("a.g3d", g3d.model(*meshes))
        self.write("a.ps.json", still((0, 0, 0, 0), model="a.g3d"))
        self.err = self.tool("psview", "a.ps.json", "-oout.png", "--size=80", "--camera=0", "--background=#00ff00").err
        return pixels_of((self.folder / "out.png").read_bytes())

    def test_a_model_fills_the_panel_with_its_texture_upright(self):
        self.write("skin.tga", tga(24, [255, 0, 0] * 2 + [0, 0, 255] * 2))
        rows = self.view(g3d.mesh(textures=["Skin.bmp"], frames=2))
        self.assertEqual((rows[18][90], rows[60][150], rows[40][82]), (RED, BLUE, GREEN))
        self.assertNotIn("model", self.err)

    def test_a_back_is_seen_only_if_it_is_two_sided(self):
        away = (0, 2, 1, 0, 3, 2)
        self.assertEqual(self.view(g3d.mesh(indices=away))[40][120], GREEN)
        self.assertEqual(self.view(g3d.mesh(indices=away, properties=g3d.TWO_SIDED))[40][120], (255, 255, 255))

    def test_a_later_mesh_covers_a_nearer_one(self):
        self.write("red.tga", tga(24, [0, 0, 255] * 4))
        near = g3d.mesh(textures=["red.tga"], corners=[(x, y, 1) for x, y, _ in g3d.SQUARE])
        self.assertEqual(self.view(near, g3d.mesh())[40][120], (255, 255, 255))
        self.assertEqual(self.view(g3d.mesh(), near)[40][120], RED)

    def test_alpha_and_glow_leave_no_seam(self):
        self.write("red.tga", tga(32, [0, 0, 255, 102] * 4))
        for properties, color in ((0, (102, 153, 0)), (g3d.GLOWS, (102, 255, 0))):
            rows = self.view(g3d.mesh(textures=["red.tga"], properties=properties))
            self.assertEqual({pixel for row in rows[25:55] for pixel in row[105:135]}, {color})

    def test_what_cannot_be_drawn_is_named(self):
        for mesh, words in ((g3d.mesh(textures=["gone.tga"]), "without the texture gone.tga"),
                            (g3d.mesh()[:-1], "marker .* a.g3d: it is cut short"),
                            (g3d.mesh(indices=(0, 1, 4)), "marker .* uses vertex 4"),
                            (g3d.mesh(indices=(0, 1, 2) * 50001), "marker .* more than 50000 triangles"),
                            (g3d.mesh(indices=(0, 1, 2) * 50000), "capped")):
            self.assertEqual(self.view(mesh)[40][120], (255, 255, 255))
            self.assertRegex(self.err, words)

    def test_a_projectile_points_where_it_flies(self):
        head = g3d.mesh(corners=[(0, -2, 0), (0, 2, 0), (0, 0, 4)], indices=(0, 1, 2), properties=g3d.TWO_SIDED)
        self.write("models/arrow.g3d", g3d.model(head))
        effect = changed(changed(ARROW, '"parabolic"', '"linear"'), 'rate value="3"', 'rate value="0"')
        self.texture("spark.bmp")
        self.tool("psview", self.write("a.xml", effect), "-oout.png", "--size=80", "--camera=0", "--background=black")
        rows = pixels_of((self.folder / "out.png").read_bytes())
        heights = [height for x in range(80, 160) if (height := sum(row[x][0] > 100 for row in rows[20:60]))]
        self.assertGreater(heights[1], heights[-2] + 8)
