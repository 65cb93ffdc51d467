"""psconv and psdump."""

import json
import math
import re
import struct
import xml.etree.ElementTree as tree

from support import CASES, EXAMPLES, FORMATS, FULL, PROJECTILE, SPLASH, UNIT, ToolTest, changed, with_children, with_elements


def values_in(element, prefix=""):
    """Every attribute by its path, with numbers as floats."""
    values = {}
    for name, text in element.attrib.items():
        try:
            values[f"{prefix}@{name}"] = struct.pack("f", float(text))
        except ValueError:
            values[f"{prefix}@{name}"] = text
    seen = {}
    for child in element:
        seen[child.tag] = seen.get(child.tag, 0) + 1
        values |= values_in(child, f"{prefix}/{child.tag}[{seen[child.tag]}]")
    return values


class Conversions(ToolTest):
    def test_units_are_converted(self):
        system = json.loads(self.convert(UNIT, "gamecrom"))
        self.assertLessEqual({"rate": 120, "gravity": 64, "speed": 64, "color": "#e6661a", "sizeMax": 25.6}.items(), system["particleData"].items())
        self.assertEqual(json.loads(self.convert(UNIT, "gamecrom", "--pixels-per-unit=10"))["particleData"]["gravity"], 20)
        text = self.convert(UNIT, "txt", "--cycle-rate=32")
        for line in ("emitSpeed = 120;", "velocityXY = 0, -2 rndRangeXY = 0, 1;", "velocityDeltaXY = 0, 0.0625;", "colourGraph = e6661ab3,", "alphaMode = add;"):
            self.assertIn(line, text)
        self.assertIn("p.Acc = Vector3d(0f, 0f, -2f)", self.convert(UNIT, "psys"))

    def test_behaviour_is_converted(self):
        static = json.loads(self.convert(with_elements(UNIT, '<static-particle-count value="4"/>'), "gamecrom"))["particleData"]
        self.assertEqual((static["rate"] * static["life"], static["speed"]), (1, 0))
        splash = json.loads(self.convert(SPLASH, "gamecrom"))
        self.assertEqual((splash["looping"], splash["particleData"]["duration"], splash["particleData"]["rate"]), (False, 0.15, 70))
        full = json.loads(self.convert(changed(UNIT, 'rate value="3"', 'rate value="25"'), "gamecrom"))["particleData"]
        self.assertAlmostEqual(full["rate"] * full["life"], 200)

    def comparison(self, source, target, *flags):
        run = self.tool("psconv", source, "--to", target, "-o", "out/", "--force", "--compare", "--report=-", *flags)
        return json.loads(run.out)["conversions"][0]["comparison"]

    def test_a_particle_with_no_life_is_drawn_for_a_tick(self):
        self.texture("spark.bmp")
        text = re.sub(r'(energy-max|energy-var) value="\d+"', r'\1 value="0"', changed(UNIT, 'rate value="3"', 'rate value="1"'))
        self.write("glow.xml", text)
        # And for one more, since the death of the one before makes it miss a step.
        self.assertIn("particleLifeMs = 50;", self.convert(text, "txt"))
        for target in ("txt", "psys"):
            comparison = self.comparison("glow.xml", target)
            self.assertLess(max(comparison[key] for key in ("alive", "size")), 0.15, target)

    def test_births_by_whole_ticks(self):
        def births(text):
            data = json.loads(self.convert(text, "gamecrom"))["particleData"]
            return math.ceil(data["rate"] * data["duration"] - 1e-3)

        self.assertEqual(births(SPLASH), 11)
        # Two ticks of delay take the rates of 3 and 2.5 with them.
        self.assertEqual(births(with_elements(SPLASH, '<particleSystemStartDelay value="2"/>')), 6)
        self.assertEqual(births(changed(UNIT, 'rate value="3"', 'rate value="0"')), 1)

    def test_a_child_keeps_its_number(self):
        self.texture("spark.bmp")
        self.write("child.xml", with_elements(UNIT, '<lifetime value="2"/>'))
        self.write("a.xml", with_children(SPLASH, '<particle-file path="child.xml"/>'))
        self.tool("psconv", "a.xml", "-o", "out/a.txt")
        # Each of the splash's 11 particles carries a share of the child's 79 ticks of 3.
        parent, child = (self.dump(re.sub(r"particleFileName.*", "", self.read(f"out/{name}"))) for name in ("a.txt", "a.child.txt"))
        self.assertAlmostEqual(11 * parent["life"] * child["rate"], 237, delta=1)

    def test_what_is_never_shown_stays_unseen(self):
        hidden = with_elements(UNIT, '<isVisibleAtDay value="false"/><isVisibleAtNight value="false"/>')
        self.assertEqual(json.loads(self.convert(hidden, "gamecrom"))["particleData"]["rate"], 0)

    def test_a_resolved_effect_plays_the_same_in_glest_again(self):
        for name, engine in (("unit", "megaglest"), ("static", "megaglest"), ("projectile", "gae"), ("splash", "megaglest")):
            self.tool("psconv", FULL / f"{name}.xml", "--resolve", "--no-copy-assets", "--to=psjson", "-o", f"{name}.ps.json")
            report = json.loads(self.tool("psconv", f"{name}.ps.json", "-o", f"back/{name}.xml", "--engine", engine, "--report=-", "--no-copy-assets").out)
            self.assertEqual([entry for entry in report["conversions"][0]["ledger"] if entry["fate"] not in ("kept", "assumed")], [])
            before, after = (self.tool("psdump", "--no-assets", "--engine", engine, "--simulate=4", path).out.splitlines()[1:]
                             for path in (FULL / f"{name}.xml", f"back/{name}.xml"))
            self.assertEqual(after, before, name)

    def test_the_glest_kind(self):
        for looping, flags, root in ((True, [], "unit"), (False, [], "splash"), (True, ["--kind=projectile"], "projectile")):
            text = json.dumps({"type": "ParticleSystem", "looping": looping})
            self.assertEqual(tree.fromstring(self.convert(text, "glest", *flags)).tag, f"{root}-particle-system")

    def test_another_engine(self):
        for name, engine, words in (("gae", "megaglest", '<mode value="black"/>'), ("splash", "gae", 'dest="one_minus_src_alpha"'), ("unit", "gae", "<radius ")):
            self.tool("psconv", FULL / f"{name}.xml", "--engine", engine, "-o", f"{name}.xml", "--no-copy-assets")
            self.assertIn(words, self.read(f"{name}.xml"))
            self.tool("pslint", "--engine", engine, "--no-assets", "--strict", f"{name}.xml")

    def test_glest_comes_back_from_psjson_with_every_value(self):
        for sample in FULL.glob("*.xml"):
            original = values_in(tree.parse(sample).getroot())
            original.pop("/color[1]@rgba", None)
            returned = values_in(tree.fromstring(self.convert(self.convert(sample.read_text(), "psjson"), "glest")))
            self.assertEqual({key: returned.get(key) for key in original}, original, sample.name)

    def test_an_edit_to_psjson_shows(self):
        effect = json.loads(self.convert((FULL / "unit.xml").read_text(), "psjson"))
        effect["emission"]["rate"] = 80
        effect["children"][0]["overrides"]["sizing"]["size"] = 4
        effect["rotation"] = {"spin": 90}
        run = self.tool("psconv", "-", "--to=glest", stdin=json.dumps(effect))
        root = tree.fromstring(run.out)
        self.assertEqual((root.find("emission-rate").get("value"), root.find(".//particle-file/size").get("value")), ("2", "4"))
        self.assertRegex(run.err, "dropped +spin")

    def test_stored_psjson_of_version_1_still_opens_whole(self):
        for stored in (CASES.parent / "psjson-1").iterdir():
            # GameCrom's format was called json.
            expected = json.loads(stored.read_text().replace('"json"', '"gamecrom"'))
            self.assertEqual(json.loads(self.tool("psconv", stored, "--to=psjson", "--strict").out), expected)

    def test_every_pair_lints_and_is_stable(self):
        for target in FORMATS:
            self.tool("psconv", FULL, EXAMPLES, "--to", target, "-o", f"{target}/1", "--no-copy-assets")
            self.tool("pslint", f"{target}/1")
            self.tool("psconv", f"{target}/1", "--to", target, "-o", f"{target}/2", "--no-copy-assets")
            self.tool("psconv", f"{target}/2", "--to=psjson", "-o", f"{target}/3", "--no-copy-assets")
            self.tool("psconv", f"{target}/3", "--to", target, "-o", f"{target}/4", "--no-copy-assets")
            self.assertEqual(self.files(f"{target}/2"), self.files(f"{target}/4"))
            for file in self.files(f"{target}/2"):
                # Comments stay in their own format, and do not pass through psjson.
                before, after = (re.sub(r"(?m)^\s*(///?|#) .*\n|^\s*<!--(?s:.*?)-->\n", "", self.read(f"{target}/{step}/{file}"))
                                 for step in (2, 4))
                self.assertEqual(before, after)

    def test_each_distinct_child_gets_a_file(self):
        self.write("in/fx/trail.xml", UNIT)
        plain, bigger = '<particle-file path="trail.xml"/>', '<particle-file path="trail.xml"><size value="5"/></particle-file>'
        self.write("in/fx/bolt.xml", with_children(PROJECTILE, plain, bigger, bigger))
        self.texture("in/fx/spark.bmp")
        self.tool("psconv", "in", "--to=txt", "-o", "out", "--copy-assets")
        self.assertEqual(self.files("out/fx"), ["bolt.trail-2.txt", "bolt.trail.txt", "bolt.txt", "spark.png", "trail.txt"])
        self.assertIn("particleFileName = fx/bolt.trail.txt;", self.read("out/fx/bolt.txt"))
        self.tool("pslint", "--strict", "--root=out", "out")

    def test_copied_assets_include_the_children_of_an_effect_that_keeps_its_format(self):
        for source in (EXAMPLES / "glest/campfire.xml", EXAMPLES / "txt/fireflies.txt"):
            output = f"{source.stem}/a{source.suffix}"
            self.tool("psconv", source, "-o", output, "--copy-assets", "--strict")
            self.assertEqual(self.findings(source.stem, "--root", source.stem), [])
            before, after = (self.tool("psdump", "--simulate=2", path).out.splitlines()[1:] for path in (source, output))
            self.assertEqual(after, before)

    def test_what_a_copied_child_leaves_behind_is_in_the_ledger(self):
        self.texture("spark.bmp")
        self.write("child.xml", UNIT.replace("<size ", "<own/><size ", 1))
        self.write("a.xml", with_children(UNIT, '<particle-file path="child.xml"><override/></particle-file>'))
        report = json.loads(self.tool("psconv", "a.xml", "-o", "out/a.xml", "--copy-assets", "--report=-").out)
        self.assertEqual([entry["name"] for entry in report["conversions"][0]["ledger"] if entry["fate"] == "dropped"], ["own", "override"])

    def test_a_scene_gives_a_file_for_each_system(self):
        system = {"type": "ParticleSystem", "name": "../../Fire"}
        self.write("scene.json", json.dumps({"objects": [system | {"children": [system]}, {"type": "ParticleSystem"}]}))
        self.assertIn("-o DIR", self.tool("psconv", "scene.json", "--to=txt", status=2).err)
        self.tool("psconv", "scene.json", "--to=txt", "-o", "out/")
        self.assertEqual(self.files(), ["out/scene.3.txt", "out/scene.fire-2.txt", "out/scene.fire.txt", "out/white.png", "scene.json"])

    def test_nothing_different_is_overwritten(self):
        self.texture("spark.bmp")
        self.write("a.xml", UNIT)
        self.write("a.json", "mine")
        self.tool("psconv", "a.xml", "-o", "a.json", status=2)
        self.assertEqual(self.read("a.json"), "mine")
        self.tool("psconv", "a.xml", "-o", "a.json", "--force")
        self.tool("psconv", "a.xml", "-o", "a.json")

    def test_a_file_in_the_way_stops_only_its_own_input(self):
        self.texture("in/spark.bmp")
        for name in "abc":
            self.write(f"in/{name}.xml", UNIT)
        self.write("out/b.json", "mine")
        run = self.tool("psconv", "in", "--to=gamecrom", "-o", "out", "--report=-", status=2)
        self.assertEqual([entry["status"] for entry in json.loads(run.out)["conversions"]], ["converted", "not-written", "converted"])
        self.assertEqual(run.err.count("out/b.json already exists"), 1)
        self.assertIn("Converted 2 effects to gamecrom; 1 could not be converted", run.err)
        self.assertEqual((self.read("out/b.json"), self.read("out/a.json")), ("mine", self.read("out/c.json")))
        self.tool("psconv", "in", "--to=gamecrom", "-o", "out", "--force")
        self.assertEqual(self.read("out/b.json"), self.read("out/a.json"))

    def test_two_inputs_never_land_on_one_output(self):
        self.write("in/a.xml", UNIT)
        self.write("in/a.txt", "emitSpeed = 7;")
        for _ in range(2):
            self.assertIn("in/a.xml is not converted", self.tool("psconv", "in", "--to=gamecrom", "-o", "in/out", "--force", "--no-copy-assets", status=2).err)
            self.assertEqual(self.files("in/out"), ["a.json"])
            self.assertIn('"rate": 7,', self.read("in/out/a.json"))

    def test_errors_and_strictness_stop_one_file_only(self):
        self.write("in/bad.xml", changed(UNIT, '"0.8"', '"big"'))
        self.write("in/good.xml", with_elements(UNIT, "<!-- a comment --> "))
        self.tool("psconv", "in", "--to=psjson", "-o", "out", "--strict", "--root=in", "--no-copy-assets", status=1)
        self.tool("psconv", "in", "--to=gamecrom", "-o", "out", "--no-copy-assets", "--strict", status=1)
        self.assertEqual(self.files("out"), ["good.ps.json"])
        self.assertTrue(self.tool("psconv", "in/good.xml", "--to=gamecrom").err.endswith("--to json keeps every value.\n"))

    def test_text_stays_text(self):
        name = 'a"b\\c$x${y}<&>é.png'
        source = json.dumps({"type": "ParticleSystem", "particleData": {"texture": name.replace("\\", "")}})
        for target in ("psys", "txt", "psjson"):
            self.assertEqual(self.dump(self.convert(source, target))["texture"], name.replace("\\", ""))
        self.assertIn('path="a_bc_x__y______.png"', self.convert(source, "glest"))
        injected = self.convert(source.replace("a\\\"b", "a;\\nscale = 9;"), "txt")
        self.assertEqual(injected.count("\nscale = "), 1)

    def test_equal_effects_dump_equal_parameters(self):
        same = with_elements(changed(UNIT, '<size value="0.8"/>', ""), '<size value=".80"/><mode value="normal"/><speedUp/><!-- x --> ')
        self.assertEqual(self.dump(same) | {"info": 0}, self.dump(UNIT) | {"info": 0})

    def test_a_dump_gives_units_origins_and_what_follows(self):
        rows = [" ".join(line.split()) for line in self.tool("psdump", "-", stdin=UNIT).out.splitlines()]
        for row in ("cost particles alive 85.7", "emission rate 120 particles/s emission-rate 3",
                    "blend additive engine default: mode"):
            self.assertIn(row, rows)
        self.assertIn("120 particles/s", self.tool("psdump", "-", stdin=changed(UNIT, '"0.8"', '"big"'), status=1).out)

    def test_a_simulation_in_each_format(self):
        text = "imageFileName = a.png; emitSpeed = 50; particleLifeMs = 2000; velocityXY = 0, -1;"
        last = self.dump(text, "--simulate=3")["info"]["simulation"][-1]
        self.assertEqual((last["time"], last["alive"]), (3, 100))
        self.assertAlmostEqual(last["centre"][1], 60 / 32 * 0.99)
        self.assertIn("\n<stdin>,3,100,", self.tool("psdump", "-", "-fcsv", "--simulate=3", stdin=text).out)
        self.assertEqual(self.tool("psdump", "-", "--simulate=3", stdin=text).out.splitlines()[-1].split()[:2], ["3", "100"])

    def test_our_examples_stay_close(self):
        for target in ("txt", "psys"):
            report = json.loads(self.tool("psconv", EXAMPLES / "glest/embers.xml", CASES / "unit.xml", CASES / "over-200-alive.xml",
                                          "--to", target, "-o", target, "--compare", "--report=-").out)
            for conversion in report["conversions"]:
                self.assertLess(max(conversion["comparison"][key] for key in ("alive", "centre", "spread")), 0.15, conversion["input"])
