"""psedit move."""

import json
import plistlib
import re
import shutil
import struct

from support import EXAMPLES, FORMATS, SCRIPT, UNIT, ToolTest, changed, particles, unit_using, with_children

UNITS = "mod/factions/f/units"
A, B = f"{UNITS}/a", f"{UNITS}/b"


def effect(texture="spark.bmp"):
    return re.sub("<texture [^>]*>", f'<texture value="true" path="{texture}" luminance="true"/>', UNIT)


def model(texture):
    """One textured triangle."""
    head = b"G3D\4" + struct.pack("<HB64s3I8f2I", 1, 0, b"mesh", 1, 3, 3, *[1] * 8, 0, 1)
    return head + struct.pack("<64s24f3I", texture.encode(), *range(24), 0, 1, 2)


class MoveTest(ToolTest):
    def snapshot(self):
        return {name: (self.folder / name).read_bytes() for name in self.files()}

    def move(self, old, new, *arguments):
        """Returns the run, with the files whose bytes changed in `edited`."""
        before = self.snapshot()
        run = self.tool("psedit", "move", old, new, *arguments)
        run.edited = sorted(name for name, data in self.snapshot().items() if before.get(name, before[old]) != data)
        self.assertNotIn(old, self.files())
        return run

    def refused(self, old, new, *words, status=1):
        before = self.snapshot()
        message = self.tool("psedit", "move", old, new, status=status).err
        for word in words:
            self.assertIn(word, message)
        self.assertEqual(self.snapshot(), before)

    def paths(self, name):
        return re.findall(r"""path=["']([^"']*)""", self.read(name))


class InMod(MoveTest):
    def setUp(self):
        super().setUp()
        self.write("mod/mod.xml", "<tech-tree/>")
        self.write(f"{A}/a.xml", unit_using(particles("fire.xml")))
        self.write(f"{A}/fire.xml", effect())
        self.texture(f"{A}/spark.bmp")

    def test_an_effect_keeps_its_paths_and_the_unit_its_other_bytes(self):
        unit = "\ufeff" + unit_using("<!-- fire.xml -->", particles("fire.xml", "./fire.xml"))
        unit = unit.replace('"', "'").replace("\n", "\r\n")
        self.write(f"{A}/a.xml", unit)
        run = self.move(f"{A}/fire.xml", f"{A}/fx/")
        self.assertEqual(run.edited, [f"{A}/a.xml"])
        self.assertEqual(self.read(f"{A}/a.xml"), unit.replace("fire.xml'", "fx/fire.xml'"))
        self.assertNotIn("warning", run.err)
        self.assertEqual(self.findings("mod"), [])

    def test_every_file_of_a_mod_that_names_a_texture_follows_it(self):
        way = "../../units/a/spark.bmp"
        owners = {
            f"{B}/b.xml": unit_using(beside=f'<meeting-point value="true" image-path="{way}"/>'),
            "mod/factions/f/upgrades/u/u.xml": f'<upgrade><image path="{way}"/></upgrade>',
            "mod/factions/f/f.xml": '<faction><image value="false" path="units/a/spark.bmp"/></faction>',
            "mod/resources/r/r.xml": '<resource><image path="../../factions/f/units/a/spark.bmp"/></resource>',
        }
        for name, text in owners.items():
            self.write(name, text)
        self.write("mod/.pslint.json", '{"exclude": ["upgrades"]}')
        self.move(f"{A}/spark.bmp", "mod/factions/f/new.bmp")
        self.assertEqual([self.paths(name) for name in (f"{A}/fire.xml", *owners)],
                         [["../../new.bmp"]] * 3 + [["new.bmp"], ["../../factions/f/new.bmp"]])

    def test_a_shared_effect_gets_a_path_that_serves_every_unit(self):
        self.write(f"{A}/fire.xml", effect("../a/spark.bmp"))
        self.write(f"{B}/b.xml", unit_using(particles("../a/fire.xml")))
        self.move(f"{A}/spark.bmp", f"{A}/images/spark.bmp")
        self.assertEqual(self.paths(f"{A}/fire.xml"), ["../a/images/spark.bmp"])

    def test_a_path_that_gives_each_unit_its_own_file_is_refused(self):
        self.write(f"{B}/b.xml", unit_using(particles("../a/fire.xml")))
        self.texture(f"{B}/spark.bmp")
        self.refused(f"{A}/spark.bmp", f"{A}/new.bmp", "fire.xml:", "a/a.xml", "b/b.xml", "no one path")
        self.write(f"{B}/b.xml", unit_using(particles("../a/fire.xml").replace("true", "false")))
        self.assertIn("switched off", self.move(f"{A}/spark.bmp", f"{A}/new.bmp").err)
        self.assertEqual(self.paths(f"{A}/fire.xml"), ["new.bmp"])

    def test_the_paths_of_a_child_and_of_its_overrides_start_from_the_child(self):
        override = ('<particle-file path="child.xml">'
                    '<texture value="true" path="spark.bmp" luminance="false"/></particle-file>')
        self.write(f"{A}/fire.xml", with_children(effect(), override))
        self.write(f"{A}/child.xml", effect())
        self.move(f"{A}/child.xml", f"{A}/fx/child.xml")
        self.assertEqual(self.paths(f"{A}/fire.xml"), ["spark.bmp", "fx/child.xml", "../spark.bmp"])
        self.assertEqual(self.paths(f"{A}/fx/child.xml"), ["../spark.bmp"])
        self.assertEqual(self.findings("mod"), [])

    def test_an_effect_that_one_unit_plays_both_by_itself_and_as_a_child(self):
        self.write(f"{A}/a.xml", unit_using(particles("fire.xml", "parent.xml")))
        self.write(f"{A}/parent.xml", with_children(effect(), '<particle-file path="fire.xml"/>'))
        self.write(f"{B}/b.xml", unit_using())
        self.refused(f"{A}/fire.xml", "mod/commondata/", "no one path")
        self.move(f"{A}/fire.xml", f"{B}/fire.xml")
        self.assertEqual(self.paths(f"{B}/fire.xml"), ["../a/spark.bmp"])

    def test_an_unused_effect_keeps_its_paths_only_within_its_unit(self):
        self.write(f"{A}/spare.xml", effect())
        self.assertEqual(self.move(f"{A}/spare.xml", f"{A}/fx/spare.xml").edited, [])
        self.move(f"{A}/fx/spare.xml", "mod/attic/spare.xml")
        self.assertEqual(self.paths("mod/attic/spare.xml"), ["../factions/f/units/a/spark.bmp"])

    def test_variables_and_backslashes_stay(self):
        self.texture("mod/commondata/x/c.bmp")
        images = ["$COMMONDATAPATH/x/c.bmp", "{TECHTREEPATH}commondata/x/c.bmp", "..\\..\\..\\..\\commondata\\x\\c.bmp"]
        self.write(f"{B}/b.xml", unit_using(beside="".join(f'<image path="{path}"/>' for path in images)))
        self.move("mod/commondata/x/c.bmp", "mod/commondata/d.bmp")
        self.assertEqual(self.paths(f"{B}/b.xml"), [re.sub("x.c.bmp", "d.bmp", path) for path in images])
        self.move("mod/commondata/d.bmp", B)
        self.assertEqual(self.paths(f"{B}/b.xml"), ["d.bmp", "{TECHTREEPATH}factions/f/units/b/d.bmp", "d.bmp"])

    def test_a_file_that_leaves_commondata_still_serves_a_unit_and_a_resource(self):
        uses = particles("../../factions/f/units/a/fire.xml")
        self.write("mod/resources/r/r.xml", f'<resource><type value="tech"><model>{uses}</model></type></resource>')
        self.write(f"{A}/fire.xml", effect("$COMMONDATAPATH/c.bmp"))
        self.texture("mod/commondata/c.bmp")
        self.move("mod/commondata/c.bmp", "mod/art/")
        self.assertEqual(self.paths(f"{A}/fire.xml"), ["{TECHTREEPATH}/art/c.bmp"])
        self.assertEqual(self.findings("mod"), [])

    def test_another_mod_of_the_work_tree(self):
        other = "other/factions/g/units/z/z.xml"
        self.write(other, unit_using(beside=f'<image path="../../../../../{A}/spark.bmp"/>'))
        self.assertEqual(self.move(f"{A}/spark.bmp", f"{A}/new.bmp").edited, [f"{A}/fire.xml", other])
        self.assertIn("outside the mod", self.move(f"{A}/new.bmp", "other/").err)
        self.assertEqual(self.paths(other), ["../../../../new.bmp"])

    def test_a_new_folder_that_the_engine_would_load(self):
        self.refused(f"{A}/spark.bmp", "mod/resources/art/", "mod/resources/art for a resource")
        self.refused(f"{A}/spark.bmp", "mod/factions/f/upgrades/art/more/", "upgrades/art for an upgrade")
        self.refused(f"{A}/fire.xml", f"{UNITS}/fire/", "for a unit")
        self.assertNotIn("warning", self.move(f"{A}/fire.xml", f"{A}/upgrades/big/").err)
        self.assertIn("mod/factions/art for a faction", self.move(f"{A}/spark.bmp", "mod/factions/art/").err)

    def test_a_unit_that_cannot_be_read_holds_only_the_files_that_it_names(self):
        self.write(f"{B}/b.xml", unit_using(particles("../a/fire.xml")).encode("utf-16"))
        self.refused(f"{A}/fire.xml", f"{A}/flame.xml", "b/b.xml", "cannot be read")
        self.write(f"{B}/b.xml", unit_using(particles("fire.xml")).encode("utf-16"))
        self.move(f"{A}/fire.xml", f"{A}/flame.xml")

    def test_a_tileset(self):
        tree = f'<object><model>{particles("fire.xml")}</model></object>'
        self.write("set/set.xml", f"<tileset><surfaces/><objects>{tree}</objects></tileset>")
        self.write("set/fire.xml", effect())
        self.texture("set/spark.bmp")
        self.assertEqual(self.move("set/fire.xml", "set/fx/fire.xml").edited, ["set/set.xml"])

    def test_a_model_and_its_texture(self):
        self.write(f"{A}/a.xml", unit_using('<animation path="m.g3d"/>'))
        self.write(f"{A}/m.g3d", model("SKIN.tga"))
        self.texture(f"{A}/skin.png")
        self.move(f"{A}/m.g3d", f"{A}/models/m.g3d")
        self.assertEqual(self.paths(f"{A}/a.xml"), ["models/m.g3d"])
        self.assertEqual(self.snapshot()[f"{A}/models/m.g3d"], model("../skin.png"))
        self.refused(f"{A}/skin.png", f"{A}/{'x' * 60}.png", "m.g3d", "63 bytes")
        self.refused(f"{A}/skin.png", f"{A}/Hide.png", "m.g3d", "lower case")
        self.move(f"{A}/skin.png", f"{A}/models/hide.png")
        self.assertEqual(self.snapshot()[f"{A}/models/m.g3d"], model("hide.png"))

    def test_a_change_of_letter_case(self):
        (self.folder / A / "spark.bmp").rename(self.folder / A / "Spark.BMP")
        self.assertEqual(self.move(f"{A}/Spark.BMP", f"{A}/spark.bmp").edited, [])
        self.assertEqual(self.findings("mod"), [])

    def test_refusals(self):
        self.texture(f"{A}/other.bmp")
        self.texture("mod/factions/f/loading_screen.bmp")
        self.refused(f"{A}/spark.bmp", f"{A}/other.bmp", "other.bmp", status=2)
        self.refused(f"{A}/spark.bmp", f"{A}/spark.png", "read differently")
        self.refused(f"{A}/fire.xml", f"{A}/fire.json", "read differently")
        self.refused(f"{A}/spark.bmp", f"{A}/pictures", f"into a new folder, write {A}/pictures/")
        self.refused(f"{A}/fire.xml", f"{A}/Big Fire.xml", "a.xml:3", "a-z")
        self.refused(f"{A}/a.xml", f"{A}/b.xml", "not an effect", "a unit")
        self.refused("mod/factions/f/loading_screen.bmp", "mod/screen.bmp", "by its name")
        self.refused(f"{A}/none.xml", f"{A}/b.xml", "none.xml", status=2)
        self.refused(A, B, "not a file", status=2)

    def test_what_else_names_the_file_is_pointed_out(self):
        config = {"baseline": "known.json", "overrides": [{"files": ["fire.xml"], "rules": {}}]}
        self.write(f"{A}/fire.xml", effect("gone.bmp"))
        self.write("mod/.pslint.json", json.dumps(config))
        self.tool("pslint", "mod", "--write-baseline", "mod/known.json")
        self.write("mod/script.lua", '-- campfire.xml\nplay("a/fire.xml")\n')
        message = self.move(f"{A}/fire.xml", f"{A}/flame.xml").err
        for words in ("script.lua:2: ", 'the pattern "fire.xml" does not match', "known.json has findings"):
            self.assertIn(words, message)

    def test_links(self):
        self.write(f"{B}/b.xml", unit_using(particles("fire.xml")))
        (self.folder / B / "fire.xml").symlink_to("../a/fire.xml")
        (self.folder / B / "spark.bmp").symlink_to("../a/spark.bmp")
        self.refused(f"{A}/fire.xml", f"{A}/flame.xml", "b/fire.xml")
        self.refused(f"{B}/spark.bmp", f"{B}/new.bmp", f"for the link {B}/fire.xml")
        self.assertEqual(self.move(f"{B}/fire.xml", f"{B}/flame.xml").edited, [f"{B}/b.xml"])
        self.assertEqual(self.move(f"{B}/spark.bmp", f"{B}/new.bmp").edited, [f"{B}/flame.xml"])

    def test_a_converted_mod_keeps_a_manifest_that_psconv_may_replace(self):
        self.tool("psconv", "mod", "--to", "psjson", "-o", "out")
        old, = (name for name in self.files() if name.endswith("fire.ps.json"))
        self.move(old, "out/flame.ps.json")
        manifest = json.loads(self.read("out/effects.manifest.json"))
        self.assertEqual(manifest["owners"][0]["effects"][0]["file"], "flame.ps.json")
        self.assertEqual(self.findings("out"), [])
        self.tool("psconv", "mod", "--to", "psjson", "-o", "out")


class Loose(MoveTest):
    def test_every_format(self):
        self.write("source/fire.xml", effect("spark.png"))
        self.texture("source/spark.png")
        for name, extension in FORMATS.items():
            if name == "psys":
                continue
            with self.subTest(name):
                shutil.rmtree(self.folder / "fx", ignore_errors=True)
                self.tool("psconv", "source/fire.xml", "--to", name, "-o", f"fx/a{extension}")
                image, = (file for file in self.files("fx") if file.endswith(".png"))
                text = self.read(f"fx/a{extension}")
                self.move(f"fx/{image}", "fx/art/new.png")
                self.assertEqual(self.read(f"fx/a{extension}"), changed(text, image, "art/new.png"))
                self.move(f"fx/a{extension}", f"other/b{extension}")
                self.assertEqual(self.read(f"other/b{extension}"), changed(text, image, "../fx/art/new.png"))
                shutil.rmtree(self.folder / "other")

    def test_the_paths_of_a_txt_effect_start_from_the_root(self):
        self.write("fx/a.txt", "imageFileName = art/spark.png;\nparticleFileName = fx/b.txt;\n")
        self.write("fx/b.txt", "imageFileName = art/spark.png;\nemitSpeed = 5;\n")
        self.texture("art/spark.png")
        for old, new, arguments in (("fx/b.txt", "more/deep/b.txt", ()), ("more/deep/b.txt", "c.txt", ("--root", "."))):
            self.assertEqual(self.move(old, new, *arguments).edited, ["fx/a.txt"])
            self.assertIn(f"particleFileName = {new};", self.read("fx/a.txt"))

    def test_a_txt_effect_that_leaves_its_guessed_root_gets_a_warning(self):
        self.write("game/a.txt", "imageFileName = spark.png;\nemitSpeed = 5;\n")
        self.texture("game/spark.png")
        self.assertNotIn("warning", self.move("game/a.txt", "game/fx/a.txt").err)
        self.assertIn("--root", self.move("game/fx/a.txt", "spare/a.txt").err)
        self.assertIn("= ../game/spark.png;", self.read("spare/a.txt"))

    def test_a_txt_effect_that_goes_below_its_root_names_the_root(self):
        self.write("game/a.txt", "imageFileName = spark.png;\nemitSpeed = 5;\n")
        self.texture("game/spark.png")
        self.assertNotIn("--root", self.move("game/a.txt", "game/b.txt").err)
        self.assertIn("need --root game to", self.move("game/b.txt", "game/fx/b.txt").err)
        self.assertEqual(self.findings("game/fx/b.txt", "--root", "game"), [])
        self.assertNotIn("--root", self.move("game/fx/b.txt", "game/b.txt").err)

    def test_psjson_with_a_base_and_a_child(self):
        parent = {"psjson": 1, "source": {"base": "../art"},
                  "children": [{"path": "b.ps.json", "overrides": {"drawing": {"texture": "spark.png"}}}]}
        self.write("fx/a.ps.json", json.dumps(parent))
        self.write("art/b.ps.json", '{"psjson": 1}')
        self.texture("art/spark.png")
        self.move("fx/a.ps.json", "a.ps.json")
        self.move("art/b.ps.json", "b.ps.json")
        parent["source"]["base"] = "art"
        parent["children"] = [{"path": "../b.ps.json", "overrides": {"drawing": {"texture": "art/spark.png"}}}]
        self.assertEqual(self.read("a.ps.json"), json.dumps(parent))

    def test_a_sprite_in_a_scene_follows_the_image(self):
        scene = [{"type": "sprite", "texture": "spark.png"},
                 {"type": "particleSystem", "particleData": {"texture": "spark.png"}}]
        self.write("scene.json", json.dumps(scene))
        self.texture("spark.png")
        self.move("spark.png", "new.png")
        self.assertEqual(self.read("scene.json"), json.dumps(scene).replace("spark", "new"))

    def test_a_name_that_would_come_to_hide_an_embedded_image(self):
        plist = (EXAMPLES / "cocos/torch.plist").read_text()
        self.write("a.plist", re.sub(r">\w+\.png<", ">spark.png<", plist))
        self.texture("art/spark.png")
        self.assertIn("spark.png led to no file, and will lead to art/spark.png", self.move("a.plist", "art").err)
        self.assertNotIn("warning", self.move("art/a.plist", "a.plist").err)

    def test_an_image_with_no_user_in_reach_gets_a_note(self):
        self.texture("art/spark.png")
        self.assertIn("nothing in . refers to spark.png", self.move("art/spark.png", "art/new.png").err)

    def test_a_script_is_not_edited(self):
        self.write("a.psys", SCRIPT)
        self.texture("spark.png")
        self.refused("spark.png", "new.png", "a.psys:2", "program")
        self.refused("a.psys", "fx/a.psys", "program")

    def test_an_effect_that_cannot_be_read_may_not_be_left_behind(self):
        self.write("a.plist", plistlib.dumps(plistlib.loads((EXAMPLES / "cocos/torch.plist").read_bytes())
                                             | {"textureFileName": "spark.png"}, fmt=plistlib.FMT_BINARY))
        self.texture("spark.png")
        self.refused("spark.png", "new.png", "a.plist", "cannot be read")
