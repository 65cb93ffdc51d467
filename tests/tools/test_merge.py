"""psedit merge."""

import re
import shutil
import struct

from support import CASES, EXAMPLES, UNIT, ToolTest, changed, particles, unit_using, with_children, with_elements

NORTH = "mod/factions/north/units"
TEXTURE = re.search(r"<texture[^>]*>", UNIT)[0]
IMAGE = (CASES / "spark.bmp").read_bytes()
OTHER_IMAGE = IMAGE[:-4] + b"\x12\x34\x56\x78"


def effect(texture="spark.bmp"):
    return changed(UNIT, TEXTURE, f'<texture value="true" path="{texture}" luminance="true"/>')


def sized(size, text=effect()):
    return re.sub(r'<size value="[^"]*"', f'<size value="{size}"', text)


def model_with(texture):
    """A G3D model of version 4, with one triangle."""
    mesh = struct.pack("<64s3I8f2I64s", b"body", 1, 3, 3, *[1] * 8, 0, 1, texture.encode())
    return b"G3D\4" + struct.pack("<HB", 1, 0) + mesh + bytes(4 * 24) + struct.pack("<3I", 0, 1, 2)


class Merge(ToolTest):
    def unit(self, name, text=effect(), image=IMAGE, under=NORTH, uses=particles("fx.xml"), beside=""):
        self.write(f"{under}/{name}/{name}.xml", unit_using(uses, beside=beside))
        if text:
            self.write(f"{under}/{name}/fx.xml", text)
        if image:
            self.write(f"{under}/{name}/spark.bmp", image)

    def contents(self):
        return {name: (self.folder / name).read_bytes() for name in self.files()}

    def merge(self, *paths):
        """Checks that no error comes and that a second run changes nothing. Notes what is removed."""
        paths = paths or ["mod"]
        before = self.contents()
        run = self.tool("psedit", "merge", *paths)
        after = self.contents()
        self.removed = sorted(name.removeprefix(NORTH + "/") for name in before.keys() - after.keys())
        self.saved = sum(map(len, before.values())) - sum(map(len, after.values()))
        self.assertLessEqual(set(re.findall(r"is replaced by (.*)", run.err)), after.keys())
        self.tool("pslint", *paths)
        self.tool("psedit", "merge", *paths)
        self.assertEqual(self.contents(), after)
        return run.err

    def test_equal_effects_and_textures(self):
        self.unit("a", sized("1.5"))
        self.unit("b", "\ufeff" + sized("1.50", effect("glow.bmp")).replace("\n", "\r\n").replace('"', "'"), image=None)
        self.write(f"{NORTH}/b/glow.bmp", IMAGE)
        self.unit("c", sized("1.5"), under="mod/factions/south/units")
        said = self.merge()
        self.assertEqual(self.removed, ["b/fx.xml", "b/glow.bmp", "mod/factions/south/units/c/fx.xml",
                                        "mod/factions/south/units/c/spark.bmp"])
        self.assertEqual(self.read(f"{NORTH}/b/b.xml"), unit_using(particles("../a/fx.xml")))
        self.assertEqual(self.read(f"{NORTH}/a/fx.xml"), sized("1.5", effect("../../../north/units/a/spark.bmp")))
        self.assertIn(f"{NORTH}/b/fx.xml is replaced by {NORTH}/a/fx.xml", said)
        self.assertIn(f"merging 2 effects and 2 textures saves {self.saved} bytes", said)
        self.assertNotRegex(said, r"(?m)^removed ")

    def test_the_same_text_with_another_texture(self):
        self.unit("a")
        self.unit("b", image=OTHER_IMAGE)
        self.merge()
        self.assertEqual(self.removed, [])

    def test_an_effect_that_differs_for_its_units(self):
        self.unit("a")
        self.unit("b")
        self.unit("c", None, OTHER_IMAGE, uses=particles("../b/fx.xml"))
        self.assertIn("its paths lead to different things", self.merge())
        self.assertEqual(self.removed, [])

    def test_an_effect_that_would_differ_if_it_were_switched_on(self):
        self.unit("a")
        self.unit("b", None, OTHER_IMAGE, uses=particles("../../../../commondata/fx.xml").replace("true", "false"))
        self.write("mod/commondata/fx.xml", effect())
        self.write("mod/commondata/spark.bmp", IMAGE)
        self.merge()
        self.assertEqual(self.removed, [])

    def test_a_file_that_replaces_another_may_go_in_a_later_round(self):
        def switched_off(texture):
            return changed(effect(texture), 'texture value="true"', 'texture value="false"')

        self.unit("a", switched_off("../b/spark.bmp"), None)
        self.unit("b", switched_off("../b/copy.bmp"))
        self.unit("c", switched_off("../b/copy.bmp"), None)
        self.write(f"{NORTH}/b/copy.bmp", IMAGE)
        self.assertIn(f"c/fx.xml is replaced by {NORTH}/a/fx.xml", self.merge())
        self.assertEqual(self.removed, ["b/fx.xml", "b/spark.bmp", "c/fx.xml"])

    def test_a_small_or_an_idle_difference(self):
        self.unit("a", sized("1.000001"))
        self.unit("b", sized("1.000002"))
        self.unit("c", with_elements(sized("1.000002"), '<min-radius value="0.01"/>'))
        self.assertRegex(self.merge(), "c/fx.xml stays .* differ in .*radius")
        self.assertEqual(self.removed, ["b/spark.bmp", "c/spark.bmp"])
        self.assertEqual(self.read(f"{NORTH}/b/fx.xml"), sized("1.000002", effect("../a/spark.bmp")))

    def test_parents_and_children(self):
        for name in "abc":
            self.unit(name, with_children(effect(), f'<particle-file path="sub/{name}.xml"/>'))
            self.write(f"{NORTH}/{name}/sub/{name}.xml", sized(8 if name == "c" else 7, effect("../spark.bmp")))
        self.merge()
        self.assertEqual(self.removed, ["b/fx.xml", "b/spark.bmp", "b/sub/b.xml", "c/spark.bmp"])
        self.assertIn('"../a/sub/a.xml"', self.read(f"{NORTH}/a/fx.xml"))

    def test_a_child_whose_path_is_overridden(self):
        child = '<particle-file path="kid.xml"><texture value="true" path="own.bmp" luminance="true"/></particle-file>'
        for name, image in (("a", IMAGE), ("b", OTHER_IMAGE)):
            self.unit(name, with_children(effect(), child))
            self.write(f"{NORTH}/{name}/kid.xml", sized(7))
            self.write(f"{NORTH}/{name}/own.bmp", image + b"\0")
        self.assertIn("starts from its folder", self.merge())
        self.assertEqual(self.removed, ["b/spark.bmp"])

    def test_overrides_stay(self):
        uses = '<particles value="true"><particle-file path="fx.xml"><size value="9"/></particle-file></particles>'
        self.unit("a")
        self.unit("b", uses=uses)
        self.merge()
        self.assertEqual(self.read(f"{NORTH}/b/b.xml"), unit_using(uses.replace("fx.xml", "../a/fx.xml")))

    def test_commondata_comes_first(self):
        self.unit("a")
        self.write("mod/commondata/z.xml", effect("z.bmp"))
        self.write("mod/commondata/z.bmp", IMAGE)
        self.merge()
        self.assertEqual(self.removed, ["a/fx.xml", "a/spark.bmp"])
        self.assertEqual(self.read("mod/commondata/z.xml"), effect("../../../../commondata/z.bmp"))

    def test_users_at_different_depths(self):
        self.unit("a")
        self.write("mod/resources/gold/gold.xml",
                   f'<resource><type value="tech"><model>{particles("fx.xml")}</model></type></resource>')
        self.write("mod/resources/gold/fx.xml", effect())
        self.write("mod/resources/gold/spark.bmp", IMAGE)
        self.assertIn("no one path", self.merge())
        self.assertEqual(self.removed, ["mod/resources/gold/spark.bmp"])

    def test_a_path_that_the_game_would_refuse(self):
        self.unit("Big")
        self.unit("a")
        self.unit("b")
        self.merge()
        self.assertLessEqual({"b/fx.xml", "b/spark.bmp"}, set(self.removed))
        self.assertNotIn("Big", self.read(f"{NORTH}/a/a.xml") + self.read(f"{NORTH}/b/b.xml"))

    def test_textures_with_other_uses(self):
        self.unit("a")
        self.unit("b", beside='<parameters><image path="spark.bmp"/></parameters>')
        self.unit("c")
        self.unit("d")
        self.write(f"{NORTH}/c/body.g3d", model_with("spark.bmp"))
        self.write(f"{NORTH}/d/script.psys", 'class ParticleController:\n    Texture = "spark.bmp"\n')
        self.write(f"{NORTH}/a/unnamed.bmp", IMAGE)
        said = self.merge()
        self.assertIn("script.psys uses it", said)
        self.assertNotIn("warning", said)
        self.assertEqual(self.removed, ["a/spark.bmp", "b/fx.xml", "b/spark.bmp", "c/fx.xml", "d/fx.xml"])
        self.assertIn('<image path="../c/spark.bmp"/>', self.read(f"{NORTH}/b/b.xml"))

    def test_a_texture_that_a_unit_gives_its_effect(self):
        own = '<particle-file path="fx.xml"><texture value="true" path="spark.bmp" luminance="true"/></particle-file>'
        self.unit("a")
        self.unit("b", sized(7), uses=f'<particles value="true">{own}</particles>')
        self.unit("c", sized(8), uses=f'<particles value="true">{own}</particles>')
        self.merge()
        self.assertEqual(self.removed, ["b/spark.bmp", "c/spark.bmp"])
        self.assertIn('path="../a/spark.bmp"', self.read(f"{NORTH}/c/c.xml"))

    def test_a_loading_screen_stays(self):
        self.unit("a", effect("../../loading_screen.bmp"), None)
        self.unit("b", sized(7, effect("$COMMONDATAPATH/spark.bmp")), None)
        self.write("mod/factions/north/loading_screen.bmp", IMAGE)
        self.write("mod/commondata/spark.bmp", IMAGE)
        self.assertIn("by its name", self.merge())
        self.assertEqual(self.removed, [])

    def test_the_effect_of_a_unit_that_cannot_be_read_stays(self):
        for name in "abcd":
            self.unit(name)
        self.write(f"{NORTH}/b/b.xml", unit_using(particles("fx.xml")).encode("utf-16"))
        self.write(f"{NORTH}/c/c.xml", changed(unit_using(particles("fx.xml")), 'fx.xml"', "fx.xml"))
        self.assertIn("cannot be read", self.tool("psedit", "merge", "mod").err)
        self.assertEqual([name for name in self.files(NORTH) if name.endswith("fx.xml")],
                         ["a/fx.xml", "b/fx.xml", "c/fx.xml"])

    def test_a_script_that_names_a_removed_file_is_pointed_out(self):
        self.unit("a")
        self.unit("b")
        self.write("mod/script.lua", '-- big_fx.xml\nplay("b/fx.xml")\nshow("b/spark.bmp")\n')
        self.write("notes/script.lua", 'play("fx.xml")')
        self.assertEqual(re.findall(r"script.lua:(\d): this names (\S+),", self.merge()),
                         [("2", "fx.xml"), ("3", "spark.bmp")])

    def test_what_another_mod_of_the_work_tree_uses_stays_as_it_is(self):
        self.unit("a")
        self.unit("b")
        self.unit("z", None, under="other/factions/f/units", uses=particles(f"../../../../../{NORTH}/b/fx.xml"))
        self.assertIn("another mod", self.merge())
        self.assertEqual(self.read(f"{NORTH}/b/fx.xml"), effect())
        self.tool("pslint", "other")

    def test_what_an_effect_beside_the_folder_uses_stays(self):
        for name in "ab":
            self.write(f"fx/{name}.xml", effect(f"{name}.bmp"))
            self.write(f"fx/{name}.bmp", IMAGE)
        self.write("more/c.xml", effect("../fx/b.bmp"))
        self.merge("fx")
        self.assertEqual(self.removed, ["fx/a.bmp", "fx/b.xml"])

    def test_links_and_their_targets_stay(self):
        self.unit("a")
        self.unit("b")
        self.unit("c", None, None)
        for name in ("fx.xml", "spark.bmp"):
            (self.folder / NORTH / "c" / name).symlink_to(f"../b/{name}")
        self.merge()
        self.assertEqual(self.removed, ["a/spark.bmp"])
        self.assertTrue((self.folder / NORTH / "c/fx.xml").is_symlink())

    def test_it_says_which_textures_it_did_not_compare(self):
        self.unit("a")
        self.assertNotIn("not compared", self.merge())
        (self.folder / "mod/.git").mkdir()
        self.write("private/spark.bmp", IMAGE)
        for size, (name, target) in enumerate({"b": self.folder / "private", "c": self.folder / "private",
                                               "d": self.folder / NORTH / "a"}.items()):
            self.unit(name, sized(size + 10), None)
            (self.folder / NORTH / name / "spark.bmp").symlink_to(target / "spark.bmp")
        said = self.merge()
        self.assertIn(f"{NORTH}/b/spark.bmp is not compared, since it leads outside the folders that this run may "
                      "read, and likewise for 1 more\n", said)
        self.assertIn(f"{NORTH}/d/spark.bmp is not compared, since it is a link\n", said)

    def test_mods_stay_apart(self):
        self.unit("a")
        self.unit("a", under="other/factions/north/units")
        self.merge(".")
        self.assertEqual(self.removed, [])

    def test_only_the_folder_given(self):
        self.unit("a", under="mod/factions/east/units")
        self.unit("b")
        self.unit("c")
        self.unit("d", None, under="mod/factions/west/units", uses=particles("../../../north/units/c/fx.xml"))
        self.merge("mod/factions/north")
        self.assertEqual(self.removed, ["c/fx.xml", "c/spark.bmp"])
        self.assertIn("north/units/b/fx.xml", self.read("mod/factions/west/units/d/d.xml"))
        self.tool("pslint", "mod")

    def test_named_files(self):
        for name in "abc":
            self.write(f"{name}.xml", effect())
        self.write("spark.bmp", IMAGE)
        self.tool("psedit", "merge", "b.xml", "c.xml")
        self.assertEqual(self.files(), ["a.xml", "b.xml", "spark.bmp"])

    def test_loose_files_keep_the_shortest_name_and_mention_the_games_code(self):
        for name in "level2_torch", "old_torch", "torch":
            self.write(f"fx/{name}.plist", (EXAMPLES / "cocos/torch.plist").read_text())
        self.assertEqual(self.merge("fx").count("may load a removed file by name"), 1)
        self.assertEqual(self.files("fx"), ["torch.plist"])
        self.assertNotIn("by name", self.merge("fx"))
        self.unit("a")
        self.unit("b")
        self.assertNotIn("by name", self.merge())

    def test_lost_comments_are_said(self):
        self.unit("a", effect() + "<!-- both -->")
        self.unit("b", effect() + "<!-- both -->\n<!-- by\n  Ann -->\n<!-- pslint: ignore-file wrong-case -->")
        said = self.merge()
        self.assertRegex(said, r"b/fx.xml:\d+: this comment is lost: <!-- by Ann -->")
        self.assertIn("this suppression is lost: <!-- pslint: ignore-file wrong-case -->", said)
        self.assertNotIn("both", said)

    def test_broken_effects_stay(self):
        for name in "ab":
            self.unit(name, sized("big"), None)
        before = self.contents()
        self.tool("psedit", "merge", "mod")
        self.assertEqual(self.contents(), before)

    def test_every_data_format(self):
        for name in ("cocos", "gamecrom", "glest", "pex", "pixi", "psjson", "txt"):
            with self.subTest(name):
                folder = shutil.copytree(EXAMPLES / name, self.folder / name)
                effects = [path for path in folder.iterdir() if path.suffix not in (".png", ".bmp")]
                for path in effects:
                    shutil.copy(path, folder / f"z_{path.name}")
                self.merge(name)
                self.assertEqual(self.removed, sorted(f"{name}/z_{path.name}" for path in effects))

    def test_keys_for_the_games_own_code_count(self):
        folder = shutil.copytree(EXAMPLES / "pixi", self.folder / "pixi")
        self.write("pixi/z.pixi.json", changed((folder / "portal.pixi.json").read_text(), "{", '{"sound": "hum",'))
        self.assertIn("z.pixi.json stays", self.merge("pixi"))
        self.assertEqual(self.removed, [])
