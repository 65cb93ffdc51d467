"""What psconv says at the end of a folder."""

import json

from support import PROJECTILE, SPLASH, UNIT, ToolTest, changed, particles, unit_using

UNITS = "mod/factions/f/units/"


def attack(splash):
    return ('<projectile value="true"><particle value="true" path="../../bolt.xml"/></projectile>'
            f'<splash value="true"><particle value="true" path="../../{splash}"/></splash>')


class Totals(ToolTest):
    def test_it_says_why_there_are_more_effects_than_files(self):
        overriding = changed(particles("../../fire.xml"), '"/>', '"><size value="9"/></particle-file>')
        self.write("mod/mod.xml", "<tech-tree/>")
        self.texture("mod/spark.bmp")
        for name, text in {"fire": UNIT, "bolt": PROJECTILE, "small": SPLASH, "large": SPLASH}.items():
            self.write(f"mod/factions/f/{name}.xml", changed(text, "spark.bmp", "{TECHTREEPATH}/spark.bmp"))
        for name, text in {"a": unit_using(attack("small.xml"), skill="attack"), "c": unit_using(overriding),
                           "b": unit_using(attack("large.xml"), skill="attack")}.items():
            self.write(f"{UNITS}{name}/{name}.xml", text)
        self.assertIn("Checked 4 effects", self.tool("pslint", "mod").err)
        self.assertIn("Converted 5 effects to psjson (4 files, 1 more as changed by a unit).",
                      self.tool("psconv", "mod", "--to=json", "-o", "json/").err)
        self.assertIn("6 effects to godot (4 files, 1 more as changed by a unit, 1 more with another splash).",
                      self.tool("psconv", "mod", "--to=godot", "-o", "godot/").err)

    def test_the_texture_of_a_line_is_no_loss(self):
        self.texture("spark.bmp")
        self.write("a.xml", changed(UNIT, "quad", "line"))
        self.tool("psconv", "a.xml", "--resolve", "-o", "b.json")
        for name in ("a.xml", "b.json"):
            run = self.tool("psconv", name, "--to=godot", "-o", f"{name}.out/", "--report=-")
            rows = [row for row in json.loads(run.out)["conversions"][0]["ledger"] if "texture" in row["name"]]
            self.assertEqual({row["fate"] for row in rows}, {"kept"})
            self.assertIn("a line is drawn without a texture", [row.get("reason") for row in rows])
