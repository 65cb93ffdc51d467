"""psdump --summary, and the budget."""

import csv
import io
import json
import re

from support import FULL, SCRIPT, SOURCE, UNIT, ToolTest, changed, particles, unit_using, with_children, with_elements

MAGE = "mod/factions/f/units/mage/"
CHILD = '<particle-file path="child.xml"/>'


def with_values(text=UNIT, **values):
    for name, value in values.items():
        text, count = re.subn(f'(<{name.replace("_", "-")} value=")[^"]*', rf"\g<1>{value}", text)
        assert count == 1, name
    return text


def overriding(path, elements):
    return f'<particles value="true"><particle-file path="{path}">{elements}</particle-file></particles>'


class Cost(ToolTest):
    def setUp(self):
        super().setUp()
        self.texture("spark.bmp")

    def mod(self, *blocks):
        self.write("mod/mod.xml", "<tech-tree/>")
        self.write("mod/factions/f/f.xml", "<faction/>")
        self.texture(MAGE + "spark.bmp")
        self.write(MAGE + "fire.xml", UNIT)
        self.write(MAGE + "mage.xml", unit_using(*blocks))

    def rows(self, *paths, **options):
        out = self.tool("psdump", "--summary", "-fjson", *paths, **options).out
        return {row["path"].replace(MAGE, ""): row for row in map(json.loads, out.splitlines())}

    def budget(self, **limits):
        self.write(".pslint.json", json.dumps({"budget": limits}))

    def over(self, *arguments):
        return [f for f in self.lint(*arguments)["findings"] if f["rule"] == "over-budget"]

    def blamed(self, *arguments):
        """Each as the file's name, and its text from the finding's place to the next quote."""
        places = [(f["path"], self.read(f["path"]).splitlines()[f["line"] - 1][f["column"] - 1:])
                  for f in self.over(*arguments)]
        return [(path.split("/")[-1], text.split('"')[0]) for path, text in places]

    def test_overdraw_is_the_area_of_the_quads(self):
        self.write("a.xml", with_values(size=2, size_no_energy=2))
        self.write("line.xml", with_values(primitive="line"))
        self.write("big.xml", with_values(size=20, size_no_energy=20))
        rows = self.rows(".")
        self.assertEqual([path.lstrip("./") for path in rows], ["big.xml", "a.xml", "line.xml"])
        big, small, line = rows.values()
        # 120 a second, and a life that falls off towards the axis to 2/3 of a second on average.
        self.assertAlmostEqual(small["particles"], 80, delta=10)
        self.assertAlmostEqual(small["overdraw"], 4 * small["particles"], places=2)
        self.assertAlmostEqual(big["overdraw"], 400 * small["particles"], places=0)
        self.assertEqual(line["overdraw"], 0)

    def test_children_count_by_day_or_by_night(self):
        self.write("a.xml", with_children(UNIT, CHILD))
        for extra in ("", '<isVisibleAtDay value="false"/>'):
            self.write("child.xml", with_elements(UNIT, extra))
            self.assertAlmostEqual(self.rows("a.xml")["a.xml"]["particles"], 160, delta=20)

    def test_the_forms_agree_and_name_the_users(self):
        self.mod(particles("fire.xml"))
        self.write("mod/factions/f/units/wisp/wisp.xml",
                   unit_using(overriding("../mage/fire.xml", '<size value="9"/>')))
        rows = self.rows("mod")
        self.assertEqual([(path, row["used_by"]) for path, row in rows.items()],
                         [("fire.xml#wisp", ["mod/factions/f/units/wisp/wisp.xml"]), ("fire.xml", [MAGE + "mage.xml"])])
        cells = list(csv.DictReader(io.StringIO(self.tool("psdump", "--summary", "-fcsv", "mod").out)))
        table = self.tool("psdump", "--summary", "mod")
        self.assertEqual(table.err, "2 uses, 2 distinct\n")
        for row, cell, line in zip(rows.values(), cells, table.out.splitlines()[1:], strict=True):
            self.assertEqual(list(cell), list(row))
            self.assertEqual((float(cell["particles"]), float(cell["overdraw"])), (row["particles"], row["overdraw"]))
            self.assertEqual(line.split(),
                             [cell["particles"], cell["overdraw"], row["path"], "used", "by", cell["used_by"]])
        self.tool("psdump", "--summary", "--simulate=1", "mod", status=2)
        self.tool("psdump", "--summary", "--diff", "mod", "mod", status=2)

    def test_same_as_goes_by_what_plays(self):
        self.texture("copy.bmp")
        self.write("other/spark.bmp", (self.folder / "spark.bmp").read_bytes()[:-1] + b"\x55")
        same = {"b.xml": with_elements(with_values(speed="2.00"), "<!-- a comment -->").replace("\t", " "),
                "c.xml": changed(UNIT, "spark.bmp", "copy.bmp"),
                "d.xml": with_elements(UNIT, '<delay value="3"/><emission-rate-fade value="0"/>')}
        others = {"a.xml": UNIT, "e.xml": with_values(speed=2.01),
                  "f.xml": with_children(UNIT, '<particle-file path="a.xml"/>'),
                  "g.xml": with_children(UNIT, '<particle-file path="e.xml"/>'), "other/a.xml": UNIT}
        for name, text in (same | others | {"h.xml": with_children(UNIT, '<particle-file path="b.xml"/>')}).items():
            self.write(name, text)
        self.tool("psconv", "a.xml", "--to", "psjson", "-o", "i.ps.json")
        found = {path: row["same_as"] for path, row in self.rows(*same, *others, "h.xml", "i.ps.json").items()}
        self.assertEqual(found,
                         dict.fromkeys([*same, "i.ps.json"], "a.xml") | dict.fromkeys(others) | {"h.xml": "f.xml"})

    def test_the_recipe_stops_a_dear_change(self):
        recipe = re.search(r'(?m)^\{ "budget".*', (SOURCE / "docs/recipes.md").read_text())[0]
        self.write("a.xml", with_values(size=500))
        self.tool("pslint", "--strict", "a.xml")
        self.write(".pslint.json", recipe)
        self.tool("pslint", "a.xml", status=1)
        self.tool("pslint", "--ignore=over-budget", "a.xml")
        self.write("a.xml", changed(with_values(size=500), "<size ", "<!-- pslint: ignore over-budget -->\n<size "))
        self.tool("pslint", "--strict", "a.xml")
        self.write("a.xml", with_values(size=1))
        self.tool("pslint", "--strict", "a.xml")

    def test_the_value_most_to_blame(self):
        for limit, values, blamed in (("overdraw", {"size": 500}, "500"), ("overdraw", {"size_no_energy": 60}, "60"),
                                      ("overdraw", {"size": 50, "size_no_energy": 49, "energy_max": 200}, "50"),
                                      ("overdraw", {"size": 5, "emission_rate": 100}, "5"),
                                      ("particles", {"emission_rate": 90, "size": 500}, "90"),
                                      ("particles", {"energy_max": 4000}, "4000")):
            with self.subTest(values):
                self.budget(**{limit: 150})
                self.write("a.xml", with_values(**values))
                self.assertEqual(self.blamed("a.xml"), [("a.xml", blamed)])

    def test_the_advice_for_a_full_pool_works(self):
        for measure in ("particles", "overdraw"):
            self.write("a.xml", with_values(emission_rate=20, size=1, size_no_energy=4))
            most = self.rows("a.xml")["a.xml"][measure] / 2
            self.budget(**{measure: most})
            factor = re.search(r"pool of 200 is full.*rate by about ([\d.]+)", self.over("a.xml")[0]["help"])[1]
            self.tool("psedit", "set", f"rate*={factor}", "a.xml")
            self.assertAlmostEqual(self.rows("a.xml")["a.xml"][measure] / most, 1, delta=0.1)
            self.budget(**{measure: most / 2})
            self.assertNotIn("pool", self.over("a.xml")[0]["help"])

    def test_the_blame_in_other_formats(self):
        self.budget(overdraw=500, particles=500)
        system = '{"type": "ParticleSystem", "particleData": {"rate": 20, "life": 1, "sizeMin": 3, "sizeMax": 9000}}'
        self.write("trail.txt", "emitSpeed = 20;\nparticleLifeMs = 1000;\n")
        host = 'particleLifeMs = 90000;\nparticleFileName = "trail.txt";\n'
        for name, text, blamed in (("a.txt", "emitSpeed = 20;\nscale = 500;\n", "scale = 500;"),
                                   ("a.txt", host, "particleLifeMs = 90000;"),
                                   ("a.json", system, "9000}}"),
                                   ("a.json", changed(system, "9000}", '9}, "scaleX": 700, "scaleY": 600'), "700, "),
                                   ("a.psys", SCRIPT + "    SpawnRate = 0.0001f\n", "SpawnRate = 0.0001f")):
            with self.subTest(text):
                self.write(name, text)
                self.assertEqual(set(self.blamed(name)), {(name, blamed)})

    def test_an_override_is_blamed(self):
        self.mod(overriding("fire.xml", '<size value="1.1"/>'))
        self.write(MAGE + "fire.xml", with_values(energy_max=400))
        self.budget(overdraw=self.rows("mod")["fire.xml"]["overdraw"])
        self.assertEqual(self.blamed("mod"), [("mage.xml", "1.1")])

    def test_a_child_and_its_override_are_blamed(self):
        self.mod(particles("fire.xml"))
        self.budget(overdraw=200)
        self.write(MAGE + "fire.xml", with_children(UNIT, CHILD))
        self.write(MAGE + "child.xml", with_values(size=70))
        for arguments in (["mod"], ["mod", "--no-assets"], [MAGE + "child.xml"], [MAGE + "mage.xml"]):
            self.assertEqual(set(self.blamed(*arguments)), {("child.xml", "70")}, arguments)
        self.write(MAGE + "child.xml", UNIT)
        reference = '<particle-file path="child.xml"><size value="80"/></particle-file>'
        self.write(MAGE + "fire.xml", with_children(UNIT, reference))
        self.assertEqual(self.blamed("mod"), [("fire.xml", "80")])

    def test_the_budget_agrees_with_the_summary_in_every_format(self):
        for name in ("unit.xml", "splash.xml", "projectile.xml", "gae.xml", "keys.txt", "system.json", "script.psys"):
            row, = self.rows(FULL / name, "--no-assets").values()
            for measure in (measure for measure in ("particles", "overdraw") if row[measure] > 0):
                with self.subTest(name=name, measure=measure):
                    arguments = ("--config", ".pslint.json", "--no-assets", FULL / name)
                    self.budget(**{measure: row[measure]})
                    self.assertEqual(self.over(*arguments), [])
                    self.budget(**{measure: row[measure] * 0.9999})
                    finding, = self.over(*arguments)
                    self.assertIn(f" {row[measure]:g} ", finding["message"])
                    self.assertIn("most to blame", finding["help"])

    def test_a_wrong_budget_is_refused(self):
        for budget in (5, {"particle": 1}, {"particles": -1}, {"overdraw": "many"}):
            self.write(".pslint.json", json.dumps({"budget": budget}))
            self.write("a.xml", UNIT)
            self.assertIn(".pslint.json:1:", self.tool("pslint", "a.xml", status=2).err)
