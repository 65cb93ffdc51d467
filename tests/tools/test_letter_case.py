"""Letter case and the names that Windows reserves, on disks that heed case and on those that do not."""

import json
import os
import unittest.mock

import g3d
from lsp import ServerTest
from support import (BUILD, PROJECTILE, UNIT, WINE, ToolTest, changed, particles, unit_using, with_children,
                     with_elements)
from test_images import png

MAGE = "mod/factions/magic/units/mage"
# With a LOCPATH, glibc leaks in the newlocale() that the preloaded library calls.
ANY_CASE = {"LD_PRELOAD": str(BUILD / "tests/libany-case.so"), "LOCPATH": "",
            "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"}


def ignoring_case():
    return unittest.mock.patch.dict(os.environ, {} if WINE else ANY_CASE)


def textured(path):
    return changed(UNIT, "spark.bmp", path)


def psjson(texture):
    return json.dumps({"psjson": 1, "drawing": {"texture": texture}}, ensure_ascii=False)


class Lookups(ServerTest):
    def setUp(self):
        super().setUp()
        self.write("mod/tech.xml", "<tech-tree/>")
        self.texture(f"{MAGE}/spark.bmp")
        self.mage(UNIT)

    def mage(self, effect, reference="fire.xml"):
        self.write(f"{MAGE}/mage.xml", unit_using(particles(reference)))
        self.write(f"{MAGE}/fire.xml", effect)

    def expect(self, rules, arguments=("mod", f"{MAGE}/mage.xml")):
        """The whole report is the same on both kinds of disk."""
        for argument in arguments:
            report = self.lint(argument)
            self.assertEqual([finding["rule"] for finding in report["findings"]], rules, argument)
            with ignoring_case():
                self.assertEqual(self.lint(argument), report, argument)

    def test_a_file_that_is_named_in_another_case_is_the_one_that_its_unit_uses(self):
        self.mage(textured("gone.bmp"))
        with ignoring_case():
            findings = self.lint("MOD/factions/magic/units/Mage/FIRE.xml")["findings"]
        self.assertEqual([(f["severity"], f["rule"]) for f in findings], [("error", "missing-file")])

    def test_every_part_of_a_texture_path(self):
        for name in ("Puff.bmp", "Art/a.bmp", "deep/Er/b.bmp", ".hidden/C.bmp", "1/2B.bmp"):
            self.texture(f"{MAGE}/{name}")
        self.texture("mod/commondata/D.bmp")
        (self.folder / MAGE / "link").symlink_to("deep")
        for path in ("puff.bmp", "art/a.bmp", "deep/er/b.bmp", ".hidden/c.bmp", "1/2b.bmp", "art/../spark.bmp",
                     "link/er/b.bmp", "../Mage/spark.bmp", "SPARK.bmp", "$COMMONDATAPATH/d.bmp"):
            with self.subTest(path):
                self.mage(textured(path))
                self.expect(["wrong-case"] + ["outside-root"] * path.startswith(".hidden"))
        self.mage(textured("./deep/../1/../spark.bmp"))
        self.expect([])

    def test_a_variables_folder(self):
        self.texture("mod/CommonData/a.bmp")
        self.mage(textured("$COMMONDATAPATH/a.bmp"))
        self.expect(["missing-file"])

    def test_references_and_children(self):
        self.write(f"{MAGE}/Smoke.xml", UNIT)
        self.mage(UNIT, "smoke.xml")
        self.expect(["wrong-case"])
        self.mage(with_children(UNIT, '<particle-file path="smoke.xml"/>'))
        self.expect(["wrong-case"])

    def test_models_and_their_textures(self):
        self.texture(f"{MAGE}/Skin.png")
        self.texture(f"{MAGE}/Art/skin.png")
        textures = {"Ball": "spark.bmp", "a": "skin.png", "b": "skin.tga", "c": "art/skin.png", "d": "SPARK.bmp"}
        for name, texture in textures.items():
            self.write(f"{MAGE}/{name}.g3d", g3d.model(g3d.mesh(textures=[texture])))
        self.write(f"{MAGE}/mage.xml", unit_using(
            '<projectile value="true"><particle value="true" path="fire.xml"/></projectile>',
            '<splash value="false"/>', skill="attack"))
        for name, rules in ({"ball": ["wrong-case"], "d": []} | dict.fromkeys("abc", ["model-texture"])).items():
            with self.subTest(name):
                self.write(f"{MAGE}/fire.xml", with_elements(PROJECTILE, f'<model value="true" path="{name}.g3d"/>'))
                self.expect(rules)

    def test_linked_factions(self):
        link = self.write("mine/factions/magic/magic.xml", '<link><techtree name="mod"/></link>')
        self.write("mod/factions/magic/magic.xml", "<faction/>")
        self.expect([], ["mine", link])
        for path in ("mod/factions/magic/magic.xml", "mod/factions/magic", "mod/factions", "mod"):
            with self.subTest(path):
                right = self.folder / path
                wrong = right.rename(right.with_name(right.name.capitalize()))
                self.expect(["wrong-case"], ["mine", link])
                wrong.rename(right)

    def test_a_unit_in_another_case_uses_nothing(self):
        self.mage(UNIT, "gone.xml")
        (self.folder / MAGE / "mage.xml").rename(self.folder / MAGE / "Mage.xml")
        self.expect([], [f"{MAGE}/fire.xml"])

    def test_fix_mends_it(self):
        self.texture("own/Été/Ωμέγα.png")
        self.write("own/a.ps.json", psjson("éTÉ/ωΜΈΓΑ.png"))
        self.mage(textured("../Mage/Spark.bmp"), "Fire.xml")
        self.expect(["wrong-case"], ["own", "own/a.ps.json"])
        with ignoring_case():
            self.tool("pslint", "--fix", f"{MAGE}/mage.xml", f"{MAGE}/fire.xml", "own/a.ps.json")
        self.assertEqual(self.read(f"{MAGE}/fire.xml"), textured("../mage/spark.bmp"))
        self.assertEqual(self.read(f"{MAGE}/mage.xml"), unit_using(particles("fire.xml")))
        self.assertEqual(self.read("own/a.ps.json"), psjson("Été/Ωμέγα.png"))

    def test_the_server_sees_it_and_sees_a_renaming(self):
        puff = self.texture(f"{MAGE}/Puff.bmp")
        with ignoring_case():
            client = self.server()
        client.open(f"{MAGE}/fire.xml", textured("puff.bmp"))
        self.assertEqual(client.rules(f"{MAGE}/fire.xml"), ["wrong-case"])
        puff.rename(puff.with_name("puff.bmp"))
        client.change(f"{MAGE}/fire.xml", {"text": textured("puff.bmp") + "\n"})
        self.assertEqual(client.rules(f"{MAGE}/fire.xml"), [])


class Outputs(ToolTest):
    def effect(self, name, texture="spark.bmp"):
        self.write(name, textured(texture))
        self.texture(os.path.join(os.path.dirname(name), texture))

    def test_two_effects_or_folders_never_differ_only_in_case(self):
        pairs = [("Fire", "fire"), ("Été", "été"), ("ОГОНЬ", "огонь"), ("ΣΟΣ", "σος"),
                 ("Fx/a", "fx/b"), ("Ä/x/a", "ä/x/b")]
        for number, (first, second) in enumerate(pairs):
            with self.subTest(first):
                self.effect(f"one{number}/{first}.xml")
                self.effect(f"two{number}/{second}.xml")
                run = self.tool("psconv", f"one{number}", f"two{number}", "--to=gamecrom", "--no-copy-assets", "-o",
                                f"out{number}", status=2)
                self.assertIn("differs only in letter case from the output", run.err)
                self.assertEqual(self.files(f"out{number}"), [f"{first}.json"])
                run = self.tool("psconv", f"two{number}", "--to=gamecrom", "--no-copy-assets", "--force", "-o",
                                f"out{number}", status=2)
                self.assertIn("which is there already", run.err)
                with ignoring_case():
                    self.tool("psconv", f"one{number}", f"two{number}", "--to=gamecrom", "--no-copy-assets", "--force",
                              "-o", f"out{number}",
                              status=2)
                self.assertEqual(self.files(f"out{number}"), [f"{first}.json"])

    def test_names_that_only_look_alike_or_reserved_are_written(self):
        names = ["e", "é", "è", "console", "com", "com10", "a.con", "nul_", "a b"]
        for name in names:
            self.effect(f"in/{name}.xml")
        self.tool("psconv", "in", "--to=gamecrom", "--no-copy-assets", "-o", "out")
        self.assertEqual(self.files("out"), sorted(f"{name}.json" for name in names))

    def test_the_report_is_an_output_too(self):
        self.effect("a.xml")
        for report in ("É.json", "aux.json"):
            run = self.tool("psconv", "a.xml", "-o", "é.json", "--report", report, status=2)
            self.assertIn("give the report another name", run.err)
        self.assertEqual(self.files(), ["a.xml", "spark.bmp"])

    def test_a_reserved_name_is_refused(self):
        self.effect("a.xml")
        names = ["CON", "NUL.json", "com1.a.json", "Lpt².json", "prn .json", "a.", "a ", "aux/a.json", "new./a.json"]
        for name in names + [f"a{mark}b.json" for mark in '<>:"|?*\t']:
            run = self.tool("psconv", "a.xml", "--to=gamecrom", "-o", f"out/{name}", status=2)
            self.assertIn("Windows does not allow the name", run.err)
        self.assertIn("Windows does not allow", self.tool("psview", "a.xml", "-o", "con.png", status=2).err)
        self.assertIn("Windows does not allow", self.tool("pslint", "--write-baseline", "a?.json", status=2).err)
        self.assertEqual(self.files(), ["a.xml", "spark.bmp"])

    @unittest.skipIf(WINE, "an input cannot have a reserved name on Windows")
    def test_a_copy_gets_another_name_and_is_found_by_it(self):
        self.effect("in/a.xml", "aux.png")
        self.effect("in/b.xml", "puff.png")
        self.write("in/puff.png", png(2, b"\1\2\3"))
        self.texture("out/Puff.png")
        self.tool("psconv", "in", "--to=glest", "--copy-assets", "-o", "out")
        self.assertEqual(self.files("out"), ["Puff.png", "a.xml", "aux_.png", "b.xml", "puff-2.png"])
        self.assertEqual(self.findings("out"), [])

    @unittest.skipIf(WINE, "an input cannot have a reserved name on Windows")
    def test_uses_and_their_children_get_other_names(self):
        self.texture("mage/spark.bmp")
        self.write("mage/mage.xml", unit_using(particles("con.xml")))
        self.write("mage/con.xml", with_children(UNIT, '<particle-file path="nul.xml"/>'))
        self.write("mage/nul.xml", UNIT)
        self.tool("psconv", "mage/mage.xml", "--to=glest", "--copy-assets", "-o", "out/")
        self.assertEqual(self.files("out"), ["con_.nul.xml", "con_.xml", "spark.bmp"])
        self.assertEqual(self.findings("out"), [])
