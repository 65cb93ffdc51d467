"""Effects as their mods use them."""

import json

from support import PROJECTILE, SPLASH, UNIT, ToolTest, changed, particles, unit_using, with_children, with_elements

MAGE = "mod/factions/magic/units/mage"
BROKEN = changed(UNIT, '"0.8"', '"big"')


def attack(projectile, splash=None):
    blocks = [f'<projectile value="true"><particle value="true" path="{projectile}"/></projectile>']
    blocks.append(f'<splash value="true"><particle value="true" path="{splash}"/></splash>' if splash else '<splash value="false"/>')
    return unit_using(*blocks, skill="attack")


class Mods(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("mod/tech.xml", "<tech-tree/>")
        self.texture(f"{MAGE}/spark.bmp")

    def mage(self, unit, **effects):
        self.write(f"{MAGE}/mage.xml", unit)
        for name, text in effects.items():
            self.write(f"{MAGE}/{name}.xml", text)

    def test_paths_start_from_the_unit_wherever_we_start(self):
        self.mage(unit_using(particles("../../fx/fire.xml")))
        self.write("mod/factions/magic/fx/fire.xml", UNIT)
        for arguments, cwd in ((["mod"], "."), ([], "mod/factions/magic/fx"), (["fire.xml"], "mod/factions/magic/fx"), (["mage.xml"], MAGE)):
            report = self.lint(*arguments, cwd=cwd)
            self.assertEqual((report["files"], report["findings"], report["engines"]), (1, [], ["megaglest"]))
        self.tool("psconv", "mod", "--to=psys", "--no-copy-assets", "-o", "out")
        self.assertIn('"../units/mage/spark.bmp"', self.read("out/factions/magic/fx/fire.psys"))

    def test_a_mistake_is_reported_once_with_the_use_that_it_breaks(self):
        self.mage(unit_using(particles("fire.xml", "bad.xml")), fire=UNIT, bad=BROKEN)
        self.write("mod/factions/magic/units/imp/imp.xml", unit_using(particles("../mage/fire.xml")))
        self.texture("mod/factions/magic/units/elf/spark.bmp")
        self.write("mod/factions/magic/units/elf/elf.xml", unit_using(particles("../mage/bad.xml")))
        bad, fire = self.lint("mod")["findings"]
        self.assertEqual((bad["rule"], bad["used_by"]), ("invalid-number", "mod/factions/magic/units/elf/elf.xml:3 and 1 more"))
        self.assertEqual((fire["severity"], fire["rule"]), ("error", "missing-file"))
        self.assertIn("imp.xml:3", fire["message"])
        self.assertEqual(self.findings(f"{MAGE}/mage.xml"), ["bad.xml error invalid-number"])

    def test_the_use_gives_the_kind_and_the_overrides(self):
        partial = changed(UNIT, '<radius value="0.3"/>', "")
        reference = '<particles value="true"><particle-file path="part.xml"><radius value="{}"/></particle-file></particles>'
        self.mage(unit_using(reference.format(1)), part=partial)
        self.assertEqual(self.findings(f"{MAGE}/part.xml"), [])
        self.tool("psconv", f"{MAGE}/part.xml", "-o", "part.ps.json")
        self.assertNotIn("radius ", self.tool("psconv", "part.ps.json", "--to=glest").out)
        self.mage(unit_using(reference.format("x")))
        self.assertEqual(self.findings("mod"), ["mage.xml error invalid-number"])
        self.mage(attack("part.xml"))
        self.assertEqual(self.findings("mod"), ["part.xml error missing-field"])

    def test_every_sort_of_reference_is_followed(self):
        boost = '<particles value="true"><originator-particle-file path="{}"/><affected-particle-file path="{}"/></particles>'
        self.mage(unit_using(
            f'<attack-boost name="aura">{boost.format("unread", "unread")}</attack-boost>',
            '<projectiles><projectile><particle path="a"/></projectile><projectile><particle value="false" path="b"/></projectile></projectiles>',
            '<splash value="true"><particle value="true" path="c"/></splash>',
            '<particles value="false"><particle-file path="unread"/></particles>',
            skill="attack",
            beside='<parameters><damage-particles value="true"><particle-file path="d" minHp="1" maxHp="9"/></damage-particles></parameters>'
                   f'<attack-boosts><attack-boost name="aura">{boost.format("e", "f")}</attack-boost></attack-boosts>'))
        self.write("mod/resources/gold/gold.xml", f'<resource><type value="tech"><model>{particles("g")}</model></type></resource>')
        self.write("renamed/forest.xml", f'<tileset><objects><object><model>{particles("h")}</model></object></objects></tileset>')
        missing = [f["message"].split()[2] for f in self.lint()["findings"] if (f["severity"], f["rule"]) == ("error", "missing-file")]
        self.assertEqual(sorted(missing), list("abcdefgh"))

    def test_a_tileset_is_found_from_its_effect(self):
        self.write("renamed/forest.xml", f'<tileset><objects><object><model>{particles("fx/a.xml")}</model></object></objects></tileset>')
        self.write("renamed/fx/a.xml", UNIT)
        self.assertEqual(self.findings("renamed/fx/a.xml"), ["a.xml error missing-file"])
        self.texture("renamed/spark.bmp")
        self.assertEqual(self.findings("renamed/fx/a.xml") + self.findings("."), [])

    def test_what_is_never_loaded_is_at_most_a_warning(self):
        self.mage(unit_using(particles("fire.xml"), particles("second.xml", "gone.xml")), fire=UNIT, second=BROKEN, unused=BROKEN,
                  mage_old=unit_using(particles("gone.xml")))
        findings = self.lint("mod", status=0)["findings"]
        self.assertEqual(len(findings), 6)
        for finding in findings:
            self.assertIn("never loaded", finding["message"])
        for name in ("unused", "second"):
            self.assertEqual(self.findings(f"{MAGE}/{name}.xml"), [f"{name}.xml error invalid-number"])

    def test_a_linked_faction_is_not_loaded_from_here(self):
        self.mage(unit_using(particles("gone.xml")))
        self.write("mod/factions/magic/magic.xml", '<link><techtree name="other"/></link>')
        self.assertEqual(self.lint("mod", status=0)["warnings"], 2)

    def test_letter_case(self):
        self.mage(unit_using(particles("fire.xml")), Fire=changed(UNIT, "spark", "Spark"))
        first, second = self.lint("mod", status=1)["findings"]
        self.assertEqual((first["rule"], first["fix"]["text"], second["rule"]), ("wrong-case", "spark.bmp", "wrong-case"))
        self.assertIn("Fire.xml", second["message"])

    def test_a_searched_folder_answers_as_the_disk_does(self):
        self.texture("mod/art/deep/far.bmp")
        self.texture("mod/art/near.bmp")
        self.texture(f"{MAGE}/.hidden/spark.bmp")
        self.texture(f"{MAGE}/images/Puff.bmp")
        for name, target in {"link": "../../../../art/deep", "linked.bmp": "spark.bmp", "dangling.bmp": "nothing"}.items():
            (self.folder / MAGE / name).symlink_to(target)
        paths = {"./images/..//spark.bmp": None, "link/far.bmp": None, "linked.bmp": None, ".hidden/spark.bmp": "outside-root",
                 "../../../../art/near.bmp": None, "images/puff.bmp": "wrong-case", "images": "bad-texture",
                 "dangling.bmp": "missing-file", "link/../spark.bmp": "missing-file", "nothing/../spark.bmp": "missing-file",
                 "spark.bmp/../spark.bmp": "missing-file", "spark.bmp/": "missing-file"}
        for path, rule in paths.items():
            self.mage(unit_using(particles("fire.xml")), fire=changed(UNIT, "spark.bmp", path))
            for argument in ("mod", f"{MAGE}/fire.xml"):
                severity = "warning" if rule == "outside-root" else "error"
                self.assertEqual(self.findings(argument), [f"fire.xml {severity} {rule}"] if rule else [], (path, argument))

    def test_a_path_that_leaves_the_mod(self):
        self.texture("other/spark.bmp")
        self.mage(unit_using(particles("fire.xml")), fire=changed(UNIT, "spark", "../../../../../other/spark"))
        self.assertEqual(self.findings("mod"), ["fire.xml warning outside-mod"])

    def test_a_checkout_of_one_faction_under_another_name(self):
        self.write("checkout/elves.xml", "<faction/>")
        self.write("checkout/units/elf/elf.xml", unit_using(particles("../../../elves/fx/a.xml", "../../../orcs/b.xml", "gone.xml")))
        self.write("checkout/fx/a.xml", changed(UNIT, "spark", "$COMMONDATAPATH/spark"))
        self.assertEqual(self.findings("checkout", "--severity=note"),
                         ["a.xml note unchecked-path", "elf.xml note unchecked-path", "elf.xml error missing-file"])

    def test_common_data(self):
        self.mage(unit_using(particles("fire.xml")), fire=changed(UNIT, "spark", "$COMMONDATAPATH/glow"))
        self.assertEqual(self.findings("mod"), ["fire.xml error missing-file"])
        self.texture("mod/commondata/glow.bmp")
        self.assertEqual(self.findings("mod"), [])

    def test_a_splash_does_not_help_a_fast_projectile(self):
        self.mage(attack("bolt.xml", "burst.xml"), bolt=changed(PROJECTILE, '"12"', '"100"'), burst=SPLASH)
        self.assertEqual(self.findings("mod"), ["bolt.xml warning fast-projectile"])
        self.mage(attack("bolt.xml"), bolt=changed(PROJECTILE, '"12"', '"40"'))
        self.assertEqual(self.findings("mod"), [])

    def test_a_mod_has_one_engine(self):
        gae = changed(UNIT, 'red="0.9" green="0.4" blue="0.1" alpha="0.7"', 'rgba="ffffffff"')
        self.mage(unit_using(particles("a.xml", "b.xml", "c.xml")), a=gae, b=UNIT, c=UNIT)
        self.assertEqual(self.findings("mod"), ["a.xml error missing-field"])
        self.mage(unit_using(particles("a.xml", "b.xml", "c.xml")), b=gae, c=gae)
        self.assertIn("for GAE: 0 errors, 0 warnings", self.tool("pslint", "mod").err)

    def test_the_blend_rules_hold_in_a_megaglest_mod(self):
        self.mage(unit_using(particles("a.xml", "b.xml")), a=with_elements(UNIT, '<blend-func src="one" dest="src_alpha_saturate"/>'), b=UNIT)
        self.assertIn("a.xml error invalid-blend", self.findings("mod"))
        self.assertEqual(self.findings("mod", "--engine=megaglest"), ["a.xml warning ignored-field"])

    def test_a_child_counts_only_as_its_parent_uses_it(self):
        self.write("loose/a.xml", with_children(UNIT, '<particle-file path="b.xml"><size value="1"/></particle-file>'))
        self.write("loose/b.xml", changed(UNIT, '<size value="0.8"/>', ""))
        report = self.lint("loose", "--no-assets")
        self.assertEqual((report["files"], report["findings"]), (2, []))
        self.tool("psconv", "loose", "--to=gamecrom", "--no-copy-assets", "-o", "out")
        child = json.loads(self.tool("psdump", "-fjson", "loose/a.xml").out)["info"]["children"][0]
        self.assertEqual((child["merged"]["size"], child["origins"]["size"], child["origins"]["rate"]), (1, "override", "file"))

    def test_effects_that_include_each_other_are_reported_once(self):
        for name, other in ("ab", "ba"):
            self.write(f"loose/{name}.xml", with_children(UNIT, f'<particle-file path="{other}.xml"/>'))
        self.assertEqual(self.findings("loose", "--no-assets"), ["b.xml error include-cycle"])

    def test_standard_input_stands_in_for_a_file_of_the_mod(self):
        self.mage(unit_using(particles("fire.xml")), fire=UNIT)
        findings = self.lint("--stdin-filename", f"{MAGE}/fire.xml", "-", stdin=changed(UNIT, "spark", "gone"))["findings"]
        self.assertEqual([(f["path"], f["severity"]) for f in findings], [(f"{MAGE}/fire.xml", "error")])
