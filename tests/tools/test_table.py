"""psdump's tables for people."""

import json
import itertools
import os
import pty
import re
import shutil
import termios
from xml.etree import ElementTree

from support import EXAMPLES, FULL, SOURCE, SPLASH, UNIT, ToolTest, changed, particles, unit_using, with_elements

SAMPLE = SOURCE / "docs/sample_mod"
QUIRKS = ("tick", "decimals", "skips", "burst", "fade", "life_falloff", "offset_turns")


class TableTest(ToolTest):
    def table(self, *arguments, columns="", **options):
        return self.tool("psdump", *arguments, env=os.environ | {"COLUMNS": str(columns)}, **options).out

    def rows(self, *arguments, **options):
        return [" ".join(line.split()) for line in self.table(*arguments, **options).splitlines()]


class AnEmitter(TableTest):
    def test_takes_about_thirty_lines_and_starts_with_its_look_and_cost(self):
        tables = self.table(EXAMPLES, columns=100).split("\n\n")
        self.assertGreater(len(tables), 12)
        for table in tables:
            self.assertLessEqual(len(table.splitlines()), 32, table)
            self.assertRegex(table, r"\n  looks like  (.*\n){1,2}  cost +particles alive +\d.*\n +overdraw +\d")

    def test_has_the_files_own_names(self):
        rows = self.rows(EXAMPLES)
        for row in ("lifespan life 1 ± 0.125 s energy-max 40, energy-var 5", "size_end 0.15 units size-no-energy",
                    "offset 0, 0.6, 0 units override: offset", "children with emitter embers.xml particle-file",
                    "emission rate 88.8889 particles/s from maxParticles 80",
                    "blend additive from blendFuncSource 770, blendFuncDestination 1",
                    "lifespan life 4 s particleLifeMs 4000", "emission gap 0.03 s frequency",
                    "rate 33.3333 particles/s from gap", "opacity_curve 1 -> 0.2 in 100% of life alpha 1 -> 0.2",
                    "arc 34.3775 degrees spread 0.6", "emission rate 1.42857 particles/s SpawnRate 0.7"):
            self.assertIn(row, rows)

    def test_names_every_element_of_a_file(self):
        for name in ("unit.xml", "projectile.xml", "splash.xml", "static.xml", "gae.xml", "flying.pex", "circling.pex"):
            table = self.table(FULL / name).split("\n\n")[0]
            tags = {element.tag for element in ElementTree.parse(FULL / name).getroot()}
            self.assertEqual({tag for tag in tags if tag not in table} - {"child-particles"}, set(), name)

    def test_keeps_the_quirks_for_verbose(self):
        short, whole = (self.table(*flags, EXAMPLES / "glest/campfire.xml") for flags in ([], ["--verbose"]))
        for name in QUIRKS:
            self.assertNotRegex(short, rf"(?m)^.{{14}}{name} ")
            self.assertRegex(whole, rf"(?m)^.{{14}}{name} ")
        for default in (r"pool +200 particles +engine", r"radiusBasedStartenergy +true +engine default"):
            self.assertRegex(short, default)

    def test_says_what_does_nothing(self):
        rows = self.rows("-", stdin=re.sub('<energy-var value="[^"]*"', '<energy-var value="8"', SPLASH))
        self.assertIn("energy-var 8 (a splash ignores it)", "\n".join(rows))
        self.assertIn("neutral fixed false; primitive quad", self.rows(EXAMPLES / "glest/campfire.xml"))

    def test_what_is_ignored_has_the_files_own_name(self):
        pixi = json.loads((EXAMPLES / "pixi/portal.pixi.json").read_text())
        pixi["behaviors"].reverse()
        self.write("a.pixi.json", json.dumps(pixi | {"colour": 3}))
        plist = re.sub(r"(<key>maxParticles</key>\s*)<.*", r"\1<real>80.5</real><key>colour</key><real>3</real>",
                       (EXAMPLES / "cocos/torch.plist").read_text())
        self.write("a.plist", plist)
        for name, ours in (("a.pixi.json", ("order", "emitter.colour")), ("a.plist", ("written.", "unknown.colour"))):
            short, whole = (self.table("--no-assets", *flags, name) for flags in ([], ["--verbose"]))
            self.assertRegex(short, r" colour .*3.* \(its own engine does not")
            for key in ours:
                self.assertIn(key, whole)
                self.assertNotIn(key, short)

    def test_says_when_it_is_played(self):
        limits = 'minHp="10" maxHp="30"'
        cases = [
            ("", "", "during the skill idle, at a height of 1.5"),
            ('start-time="0.1" end-time="0.9"', "",
             "during the skill idle, from 10% to 90% of its 2 s animation, at a height of 1.5"),
            ("", limits, "during the skill idle, with 10 to 30 health points, at a height of 1.5"),
            ('start-time="0.5"', f'{limits} ispercentbased="true"',
             "during the skill idle, from 50% to 100% of its 2 s animation, with 10 to 30% of its health, at a height "
             "of 1.5; but the engine never starts an effect with both health limits and a start time")]
        self.write("units/u/fx.xml", UNIT)
        for times, health, words in cases:
            block = f'<particles value="true" {times}><particle-file path="fx.xml" {health}/></particles>'
            self.write("units/u/u.xml", unit_using('<name value="idle"/><anim-speed value="50"/>', block,
                                                   beside='<parameters><height value="3"/></parameters>'))
            self.assertIn(f"when {words}", self.rows("--no-assets", "units/u/u.xml"))

    def test_counts_the_uses_that_it_leaves_out(self):
        self.write("t/factions/f/units/fx.xml", changed(UNIT, "spark.bmp", "../spark.bmp"))
        for name in "abcde":
            self.write(f"t/factions/f/units/{name}/{name}.xml", unit_using(particles("../fx.xml")))
        self.assertEqual(self.rows("--no-assets", "t").count("and 3 more, which --verbose lists"), 2)
        self.assertEqual(self.table("--no-assets", "--verbose", "t").count("/e/e.xml"), 2)

    def test_wraps_on_a_terminal_and_loses_nothing(self):
        whole = self.table(EXAMPLES)
        for columns in (60, 80):
            fitted = self.table(EXAMPLES, columns=columns)
            self.assertEqual(fitted.split(), whole.split())
            self.assertLessEqual(max(len(line) for line in fitted.splitlines() if line.startswith(" ")), columns)


class TheFilesOwnTerms(TableTest):
    def test_a_pex_has_the_names_that_it_spells(self):
        text = (EXAMPLES / "pex/stars.pex").read_text()
        self.assertIn("drawing texture star.png texture", self.rows(EXAMPLES / "pex/stars.pex"))
        for usual, other in (("particleLifeSpan ", "particleLifespan "), ("FinishParticle", "finishParticle"),
                             ("LifespanVariance", "LifeSpanVariance"), ("<texture ", '<texture data="" ')):
            text = changed(text, usual, other)
        self.write("a.pex", text)
        for flags in ([], ["--verbose"]):
            names = set(re.findall(r"\b[a-zA-Z][a-z]+[A-Z]\w+", self.table("--no-assets", *flags, "a.pex")))
            self.assertIn("particleLifeSpanVariance", names)
            self.assertEqual({name for name in names if name not in text}, set())

    def test_a_direction_has_one_heading(self):
        text = (EXAMPLES / "pex/stars.pex").read_text()
        for angle, heading in ((270, 0), (-90, 0), (90, 180), (-270, 180), (180, -90), (360, 90)):
            self.write("a.pex", re.sub('<angle value="[^"]*"', f'<angle value="{angle}"', text))
            self.assertIn(f"heading {heading} degrees angle {angle}", self.rows("--no-assets", "a.pex"))

    def test_the_width_is_the_size_that_psedit_sets(self):
        shutil.copytree(EXAMPLES, self.folder / "e")
        for name in ("e/txt/firefly_trail.txt", "e/pixi/portal.pixi.json", "e/pixi/coins_from_editor.json"):
            self.tool("psedit", "set", "size=0.51", name)
            self.assertRegex(self.table(name), r"\n +width +0\.51 units at birth +from scale; psedit's size=\n")
        self.assertNotIn(" width ", self.table("e/pex/stars.pex"))


class AFurtherUse(TableTest):
    TOWER = SAMPLE / "factions/north/units/tower"
    REST = "the rest as in the file's own table above"

    def test_has_only_what_differs(self):
        tables = self.table("campfire.xml", cwd=self.TOWER).split("\n\n")
        self.assertEqual(len(tables), 3)
        self.assertRegex(" ".join(tables[2].split()),
                         r"^campfire.xml#tower: unit effect from Glest XML, for MegaGlest cost reach [\d.]+ units "
                         r"spawn offset 1, 0.2, 0 units override: offset used by tower.xml "
                         f"when during the skill watch, at a height of 2 {self.REST}$")

    def test_is_whole_when_verbose_or_under_its_unit(self):
        for arguments in (["--verbose", self.TOWER / "campfire.xml"], [self.TOWER / "tower.xml"]):
            self.assertNotIn(self.REST, self.rows(*arguments))
            self.assertRegex(self.table(*arguments), "campfire.xml#tower > embers.xml.*\n  looks like")

    def test_names_the_rows_that_it_lacks(self):
        shutil.copytree(SAMPLE, self.folder / "m")
        unit = self.folder / "m/factions/north/units/tower/tower.xml"
        unit.write_text(re.sub("<offset [^>]*>", '<shape value="spherical"/>', unit.read_text()))
        use = self.table(unit.with_name("campfire.xml")).split("#tower")[1]
        self.assertRegex(use, r"shape +sphere.* override")
        self.assertRegex(use, r"\n  without +direction\b")


class WhatItLooksLike(TableTest):
    def test_each_trait(self):
        stream = "an endless stream of white sprites that "
        cases = [
            ({}, stream + "stay in place"),
            ({"motion": {"gravity": 3}}, stream + "fall"),
            ({"motion": {"velocity": [3, 0, 0]}, "sizing": {"size_end": 3}}, stream + "move sideways and grow"),
            ({"motion": {"velocity": [0, 4, 0], "gravity": 9}}, stream + "fly in arcs"),
            ({"motion": {"velocity_spread": [2, 2, 2]}, "sizing": {"size_end": 0}}, stream + "spread out and shrink"),
            ({"spawn": {"shape": "sphere", "radius": 2, "min_radius": 2}, "motion": {"speed": -2}},
             stream + "move inwards"),
            ({"emission": {"rate": 0, "burst": 9}, "motion": {"gravity": -3}, "drawing": {"blend": "additive"},
              "coloring": {"color": [0, 1, 0, 1], "color_end": [0, 0, 1, 0]}},
             "a burst of glowing green sprites that rise, turn blue and fade out"),
            ({"emission": {"rate": 0}}, "no visible particles"),
            ({"coloring": {"color": [1, 1, 1, 0]}}, "no visible particles")]
        head = json.loads((EXAMPLES / "psjson/halo.ps.json").read_text())
        head = {key: value for key, value in head.items() if not isinstance(value, dict)}
        for number, (groups, _) in enumerate(cases):
            self.write(f"all/{number}.ps.json", json.dumps(head | groups))
        self.assertEqual(re.findall("looks like  (.*)", self.table("all")), [words for _, words in cases])

    def test_what_glest_adds(self):
        text = with_elements(UNIT, '<isVisibleAtDay value="false"/><teamcolorEnergy value="true"/>')
        self.assertRegex(self.table("-", stdin=text), "glowing team-coloured .*, by night only\n")
        self.assertIn("a projectile that flies in an arc, with a trail of glowing blue sprites",
                      self.table(EXAMPLES / "glest/frost_bolt.xml"))


class FittedTables(TableTest):
    def test_fits_the_terminal_and_is_whole_in_a_pipe(self):
        shutil.copytree(SAMPLE, self.folder / "a_mod_with_a_long_name/火の魔法使い")
        whole = self.table("--summary", ".")
        self.assertIn("a_mod_with_a_long_name/火の魔法使い/factions/north/units/tower/campfire.xml#tower", whole)
        figures = [line.split()[:2] for line in whole.splitlines() if re.match(r" *\d", line)]
        for columns in (40, 80, 120):
            lines = self.table("--summary", ".", columns=columns).splitlines()
            self.assertLessEqual(max(len(re.sub("[火の魔法使い]", "ww", line)) for line in lines), columns)
            self.assertEqual([line.split()[1:3] for line in lines[1:]], figures)
            self.assertEqual(len({line.split()[3] for line in lines[1:]}), len(figures))

    def mod(self):
        """Two factions have a tent, and the tents' smoke is the same."""
        for number, unit in enumerate(("egypt/units/sphinx", "indian/units/tent", "persian/units/tent")):
            home = f"data/techs/megapack/factions/{unit}"
            self.write(f"{home}/smoke_particles.xml", changed(UNIT, '"0.8"', '"0.5"' if number else '"2"'))
            self.write(f"{home}/{unit.split('/')[-1]}.xml",
                       unit_using('<name value="static_fire_skill"/>', particles("smoke_particles.xml")))
            self.texture(f"{home}/spark.bmp")

    def names(self, flag, columns, first):
        """The words of each row from the `first` on."""
        lines = self.table(flag, "data", columns=columns).splitlines()
        self.assertLessEqual(max(map(len, lines)), columns)
        return [" ".join(line.split()[first:]) for line in itertools.takewhile(bool, lines[1:])]

    def test_folders_go_before_a_name_is_cut(self):
        self.mod()
        self.assertEqual(self.names("--summary", 61, 3), [
            "egypt/…/sphinx/smoke_particles.xml", "indian/…/tent/smoke_particles.xml",
            "persian/tent/smoke_particles.xml = #2"])
        self.assertEqual(self.names("--summary", 80, 3), [
            "egypt/…/sphinx/smoke_particles.xml sphinx", "indian/…/tent/smoke_particles.xml indian/tent",
            "persian/…/tent/smoke_particles.xml = #2 persian/tent"])
        self.assertEqual(self.names("--summary", 120, 3)[0],
                         "data/techs/megapack/factions/egypt/units/sphinx/smoke_particles.xml sphinx")

    def test_a_unit_goes_by_its_name(self):
        self.mod()
        units = ["sphinx", "indian/tent", "persian/tent"]
        self.assertEqual(self.names("--units", 55, 2), [f"{unit} static_fire_skill" for unit in units])
        self.assertEqual(self.names("--units", 80, 2), [f"1 {unit} static_fire_skill" for unit in units])
        self.assertEqual(self.names("--assets", 60, 2), [
            "egypt/…/sphinx/spark.bmp sphinx", "indian/…/tent/spark.bmp indian/tent",
            "persian/…/tent/spark.bmp persian/tent"])

    def test_an_empty_column_is_left_out(self):
        self.write("a.xml", UNIT)
        self.assertEqual(self.rows("--summary", "a.xml", columns=80)[0], "# particles overdraw effect")

    def test_a_terminal_gives_the_width(self):
        self.mod()
        reader, terminal = pty.openpty()
        termios.tcsetwinsize(terminal, (24, 66))
        self.tool("psdump", "--summary", "data", stdout=terminal, env=os.environ | {"COLUMNS": ""})
        os.close(terminal)
        with open(reader, encoding="utf-8") as screen:
            lines = [screen.readline() for _ in range(4)]
        self.assertEqual("".join(lines), self.table("--summary", "data", columns=66))
