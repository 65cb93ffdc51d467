"""psedit set and psedit scale."""

import json
import re
import shutil
import unittest

from support import (EXAMPLES, FULL, SCRIPT, SOURCE, UNIT, ToolTest, changed, particles, unit_using,
                     with_children)

GROUPS = "emission lifespan spawn motion flight sizing rotation coloring drawing".split()
FIRE = (EXAMPLES / "glest/embers.xml").read_text()
GAMECROM = '{"type": "ParticleSystem", "particleData": {"sizeMin": 2, "sizeMax": 6, "color": "#FFAA00"}}'
OLD_PIXI = '{"lifetime": {"min": 1, "max": 3}, "frequency": 0.1, "pos": {"x": 0, "y": 0}, "spawnType": "point"}'
NEW_PIXI = '{"lifetime": {"min": 1, "max": 3}, "frequency": 0.1, "behaviors": [{"type": "spawnPoint", "config": {}}]}'
PLIST = (EXAMPLES / "cocos/torch.plist").read_text()
PEX = (EXAMPLES / "pex/stars.pex").read_text()


def rounded(value):
    if isinstance(value, dict):
        return {key: rounded(item) for key, item in value.items()}
    if isinstance(value, list):
        return [rounded(item) for item in value]
    return float(f"{value:.5g}") if isinstance(value, float) else value


def parameters(effect):
    return {key: value for group in GROUPS for key, value in effect.get(group, {}).items()}


def as_drawn(effect):
    """A resolved effect with its size, scale and scale curve made one, since formats share them out differently."""
    values = parameters(effect)
    size = values.pop("size")
    curve = values.get("scale_curve")
    if curve and curve["start"]:
        size *= curve["start"]
        steps = [[value / curve["start"], time] for value, time in curve["steps"]]
        values["scale_curve"] = curve | {"start": 1, "steps": steps}
    for key, plain in (("scale", 1), ("scale_spread", 0), ("scale_rate", 0), ("scale_rate_spread", 0)):
        values[key] = values.get(key, plain) * size
    # The engine decides how near a projectile must come.
    values.pop("arrival", None)
    return rounded(values | {"children": [as_drawn(child["overrides"]) for child in effect.get("children", [])]})


class EditTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.texture("star.bmp")
        self.texture("spark.bmp")

    def edited(self, name, text, *words, command="set"):
        self.write(name, text)
        self.told = self.tool("psedit", command, *words, name).err
        return self.read(name)

    def assert_changes(self, name, text, words, *replacements):
        expected = text
        for old, new in replacements:
            expected = changed(expected, old, new)
        self.assertEqual(self.edited(name, text, *words.split()), expected)

    def refusal(self, name, text, *words, status=2):
        self.write(name, text)
        told = self.tool("psedit", "set", *words, name, status=status).err
        self.assertEqual(self.read(name), text)
        return told


class Glest(EditTest):
    def test_only_the_values_change(self):
        text = "\ufeff" + FIRE.replace('"', "'").replace("\n", " <!-- kept -->\r\n").rstrip()
        self.assert_changes("a.xml", text, "size*=1.2 life=2 speed+=0.2 emission-rate/=2 color.green-=0.05",
                            ("'0.22'", "'0.264'"), ("'55'", "'80'"), ("'1.1'", "'1.3'"),
                            ("rate value='0.3'", "rate value='0.15'"), ("'0.85'", "'0.8'"))

    def test_an_equal_value_keeps_its_spelling(self):
        text = changed(FIRE, '"0.22"', '"0.2200"')
        self.assert_changes("a.xml", text, "size=0.22 size.value*=1 color*=1 min_radius*=2")

    def test_a_shared_name_is_psdumps_unless_the_format_is_named(self):
        self.assert_changes("a.xml", FIRE, "gravity=2", ('"-0.005"', '"0.05"'))
        self.assert_changes("a.xml", FIRE, "glest.gravity=2", ('"-0.005"', '"2"'))

    def test_ranges(self):
        for words in ("life=1..2", "life=1.5+-0.5", "life=1.5±0.5s"):
            self.assert_changes("a.xml", FIRE, words, ('"55"', '"60"'), ('"15"', '"20"'))
        self.assert_changes("a.xml", FIRE, "life*=2", ('"55"', '"110"'), ('"15"', '"30"'))
        self.assert_changes("a.xml", FIRE, "energy-max*=2", ('"55"', '"110"'))

    def test_a_colour_keeps_its_alpha(self):
        for words in ("color_end=blue", "color-no-energy=#0000ff", "color_end=0,0,1",
                      "color_end_r=0 color_end.green=0 color_end_b=1"):
            self.assert_changes("a.xml", FIRE, words, ('red="1" green="0.3" blue="0"', 'red="0" green="0" blue="1"'))

    def test_rounding_is_told(self):
        self.assert_changes("a.xml", FIRE, "life=2.01", ('"55"', '"80"'))
        self.assertIn("life is stored as 2 s", self.told)

    def test_an_ignored_value_is_told(self):
        self.edited("a.xml", FIRE, "direction=1,0,0")
        self.assertIn("direction makes no difference here: it steers only the linear shape", self.told)

    def test_missing_fields_are_added_in_any_order(self):
        text = (EXAMPLES / "glest/campfire.xml").read_text().replace("\t", "  ").replace("\n", "\r\n")
        self.texture("puff.bmp")
        self.write("embers.xml", FIRE)
        shape = '  <shape value="conical">\r\n    <angle value="10"/>\r\n  </shape>\r\n'
        self.assert_changes("a.xml", text, "cone_angle=10 shape=cone boost=2", ("  <direction", shape + "  <direction"),
                            ("  <gravity", '  <speedUp constant="0.05"/>\r\n  <gravity'))

    def test_a_texture_is_switched_on_and_off(self):
        plain = re.sub("<texture .*/>", '<texture value="false"/>', FIRE)
        self.assert_changes("a.xml", plain, "texture=spark.bmp",
                            ('value="false"/>', 'value="true" path="spark.bmp" luminance="false"/>'))
        for word in ("texture=none", "texture=false"):
            self.assert_changes("a.xml", FIRE, word, ('<texture value="true"', '<texture value="false"'))

    def test_a_broken_value_can_be_replaced(self):
        self.assertEqual(self.edited("a.xml", changed(FIRE, '"0.22"', '"0,2"'), "size=0.22"), FIRE)

    def test_overrides_are_pointed_out(self):
        block = particles("fire.xml").replace("/>", '>\n<size value="3"/>\n<radius value="1"/></particle-file>')
        unit = self.write("tower/tower.xml", unit_using(block)).read_text()
        self.write("tower/fire.xml", UNIT)
        self.texture("tower/spark.bmp")
        told = self.tool("psedit", "set", "size=2", "tower").err
        self.assertIn("tower/tower.xml:4: note: this overrides size, so the new value in tower/fire.xml", told)
        self.assertNotIn("radius", told)
        self.assertIn("tower.xml:5: note: this overrides radius", self.tool("psedit", "scale", "2", "tower").err)
        self.assertEqual(self.read("tower/tower.xml"), unit)

    def test_children_are_left_to_their_own_files(self):
        self.write("child.xml", FIRE)
        text = with_children(FIRE, '<particle-file path="child.xml"><size value="3"/></particle-file>')
        self.assert_changes("a.xml", text, "size=1", ('"0.22"', '"1"'))
        self.assertIn('<size value="6"/>', self.edited("a.xml", text, "2", command="scale"))
        self.assertIn("child.xml is not scaled", self.told)
        self.assertEqual(self.read("child.xml"), FIRE)


class OtherFormats(EditTest):
    def test_txt(self):
        text = "/// kept\nPARTICLELIFEMS = 500;\nvelocityXY = 1, -2 rndRangeXY = 0.5, 0; // up\ncolour = FF8000FF;\n"
        self.assert_changes("a.txt", text, "life=1..3 velocity*=2 color.alpha=0 size*=1.5 spin_spread=60",
                            ("500", "2000 rndRange = 1000"), ("1, -2", "2, -4"), ("0.5", "1"),
                            ("FF8000FF;\n", "FF800000;\nscale = 1.5;\nangleDelta = 0 rndRange = 1;\n"))
        self.assert_changes("a.txt", text, "velocityXY.y=3", ("-2", "3"))

    def test_a_graph_keeps_its_times(self):
        self.assert_changes("a.txt", "oscillationX = 1, 2, 100, -3, 200;\n", "sway_x*=2",
                            ("1, 2, 100, -3", "2, 4, 100, -6"))

    def test_gamecrom(self):
        self.assert_changes("a.json", GAMECROM, "size*=1.5 color=teal", ("2", "3"), ("6", "9"), ("FFAA00", "008080"))
        self.assert_changes("a.json", GAMECROM, "sizeMax=8 rate*=2", ("6", "8"), ('"}}', '", "rate": 40}}'))

    def test_a_range_is_narrowed_to_fit(self):
        self.assert_changes("a.json", GAMECROM, "opacity=1", ('"}}', '", "opacityMin": 1, "opacityMax": 1}}'))
        self.assertIn("opacity_spread is narrowed to 0,", self.told)
        self.assert_changes("a.pixi.json", OLD_PIXI, "life=0.25", ('1, "max": 3', '0, "max": 0.5'))

    def test_each_system_of_a_scene(self):
        self.assertEqual(self.edited("a.json", f"[{GAMECROM}, {GAMECROM}]", "sizeMin=1").count('"sizeMin": 1'), 2)

    def test_psjson_gets_the_version_that_it_needs(self):
        text = '{"psjson": 1, "emission": {"rate": 6.0, "duration": 2}}'
        self.assert_changes("a.ps.json", text, "duration=unlimited offset.y=1",
                            ("2}", 'null}, "spawn": {"offset": [0, 1, 0]}'))
        self.assert_changes("a.ps.json", text, "wave=2", ("1", "3"), ("2}", '2, "wave": 2}'))

    def test_a_plist_gets_the_tag_that_it_needs(self):
        text = re.sub(r"(<key>particleLifespan</key>\s*)<real>.*</real>", r"\1<integer>1</integer>", PLIST)
        self.assertRegex(self.edited("a.plist", text, "life=1.5"), r"<key>particleLifespan</key>\s*<real>1.5</real>")
        self.assertRegex(self.edited("a.plist", text, "life=2"), r"<key>particleLifespan</key>\s*<integer>2</integer>")

    def test_pex(self):
        self.assert_changes("a.pex", PEX, "rate=50 blend=alpha acceleration.y=-1 startColor.blue=0 pex.angle=45",
                            ('"60"', '"70"'), ('Destination value="1"', 'Destination value="771"'), ('"240"', '"32"'),
                            ('blue="0.4"', 'blue="0"'), ('"270"', '"45"'))

    def test_pixi_stays_in_its_generation(self):
        self.assert_changes("a.pixi.json", OLD_PIXI, "life=3 rate=20 size*=2", ('1, "max": 3', '2, "max": 4'),
                            ("0.1", "0.05"), ('"point"', '"point", "scale": {"start": 2, "end": 2}'))
        self.assert_changes("a.pixi.json", NEW_PIXI, "color=red lifetime.max=5", ("3", "5"),
                            ("]", ', {"type": "colorStatic", "config": {"color": "#ff0000"}}]'))

    def test_a_placeholder_is_filled(self):
        for empty in ("null", "[]", "{}"):
            text = changed(OLD_PIXI, '{"x": 0, "y": 0}', empty)
            self.assertEqual(json.loads(self.edited("a.pixi.json", text, "offset.x=1"))["pos"], {"x": 32, "y": 0})

    def test_pixi_lists(self):
        text = (EXAMPLES / "pixi/portal.pixi.json").read_text()
        self.assert_changes("a.pixi.json", text, "speed*=2 color=red scale.minMult=0.25",
                            ('"value": 90', '"value": 180'), ('"value": 15', '"value": 30'),
                            ("40d0ff", "ff0000"), ('"minMult": 0.5', '"minMult": 0.25'))

    def test_psdump_shows_what_was_set(self):
        shutil.copytree(FULL, self.folder / "full", ignore=shutil.ignore_patterns("*.psys"))
        self.tool("psedit", "set", "life=2", "color.red=0", "full")
        for path in sorted((self.folder / "full").iterdir()):
            with self.subTest(path.name):
                values = self.dump(path.read_bytes())
                self.assertEqual(values["life"], 2)
                self.assertEqual((values.get("color") or values["color_curve"]["start"])[0], 0)


class Mistakes(EditTest):
    def test_what_cannot_be_set_has_a_reason(self):
        for word, reason in (("sise=1", "did you mean size?"), ("energy-mx=1", "did you mean energy-max?"),
                             ("life=long", "takes a number"), ("life=nan", "takes a number"),
                             ("life/=0", "divided by 0"),
                             ("offset=1", "takes 3 numbers"), ("blend=aditive", "did you mean additive?"),
                             ("blend=screen", "cannot hold screen"), ("local*=2", "takes only ="),
                             ("pool=9", "the engine decides it"), ("reach=2", "is measured"), ("size=", "is missing"),
                             ("velocity=0,1,0", "has speed in its place")):
            with self.subTest(word):
                self.assertIn(reason, self.refusal("a.xml", FIRE, "speed=9", word))

    def test_a_script_is_refused(self):
        self.assertIn("text editor", self.refusal("a.psys", SCRIPT, "life=2"))

    def test_a_syntax_error_is_refused(self):
        self.assertIn("pslint shows why", self.refusal("a.xml", FIRE[:-30], "life=2", status=1))

    def test_a_folder_gets_what_applies(self):
        self.write("a.xml", FIRE)
        self.write("b.json", GAMECROM)
        self.write("c.psys", SCRIPT)
        told = self.tool("psedit", "set", "energy-max=9", ".").err
        self.assertIn("energy-max is not set in b.json", told)
        self.assertIn("c.psys: note: left as it is", told)
        self.assertEqual((self.read("a.xml"), self.read("b.json")), (changed(FIRE, '"55"', '"9"'), GAMECROM))


class Scale(EditTest):
    def resolved(self, path, *options):
        return as_drawn(json.loads(self.tool("psconv", path, "--to", "psjson", "--resolve", *options).out))

    def assert_plays_scaled(self, paths):
        expected = [self.resolved(path, "--scale", "2.5") for path in paths]
        self.tool("psedit", "scale", "2.5", ".")
        for path, effect in zip(paths, expected):
            with self.subTest(path.name):
                self.assertEqual(self.resolved(path), effect)

    def test_every_field_of_every_format(self):
        shutil.copytree(FULL, self.folder / "full", ignore=shutil.ignore_patterns("*.psys"))
        self.assert_plays_scaled(sorted((self.folder / "full").iterdir()))

    def test_defaults_and_older_files(self):
        bare = {"a.json": GAMECROM, "old.pixi.json": OLD_PIXI, "new.pixi.json": NEW_PIXI, "a.txt": "emitSpeed = 2;",
                "a.ps.json": '{"psjson": 1}'}
        paths = [self.write(name, text) for name, text in bare.items()]
        stored = [path for path in sorted(SOURCE.glob("tests/cases/psjson-*/*.json")) if "script" not in path.name]
        paths += [self.write(f"{path.parent.name}/{path.name}", path.read_bytes()) for path in stored]
        self.assert_plays_scaled(paths)

    def test_the_examples(self):
        shutil.copytree(EXAMPLES, self.folder / "examples", ignore=shutil.ignore_patterns("empeld", "game", "library"))
        self.assert_plays_scaled([path for path in sorted(self.folder.glob("examples/*/*"))
                                  if path.suffix not in (".png", ".bmp")])

    def test_scaling_back_gives_the_same_text(self):
        larger = self.edited("a.xml", FIRE, "1.25", command="scale")
        self.assertIn('<size value="0.275"/>', larger)
        self.assertEqual(self.edited("a.xml", larger, "0.8", command="scale"), FIRE)


if __name__ == "__main__":
    unittest.main()
