"""psedit set and psedit scale."""

import itertools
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

    def test_an_ignored_value_is_told_under_the_formats_own_name(self):
        for word, note in (("glest.direction.x=1", "direction makes no difference here: it steers"),
                           ("relative=true", "relative makes no difference here: it acts only on the linear"),
                           ("lifetime.value=120", "lifetime makes no difference unless another effect plays")):
            with self.subTest(word):
                self.edited("a.xml", FIRE, word)
                self.assertIn(note, self.told)
                self.assertEqual(self.told.count("no difference"), 1)
        self.edited("a.xml", FIRE, "energy-max=60")
        self.assertNotIn("no difference", self.told)

    def test_the_field_that_gives_a_child_its_duration_is_named(self):
        text = self.edited("a.xml", FIRE, "lifetime=120")
        self.assertIn("in a child, the engine works it out from lifetime", self.refusal("a.xml", text, "duration=2"))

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

    def test_children_are_left_to_their_own_files(self):
        self.write("child.xml", FIRE)
        text = with_children(FIRE, '<particle-file path="child.xml"><size value="3"/></particle-file>')
        self.assert_changes("a.xml", text, "size=1", ('"0.22"', '"1"'))
        self.assertIn('<size value="6"/>', self.edited("a.xml", text, "2", command="scale"))
        self.assertIn("child.xml is not scaled", self.told)
        self.assertEqual(self.read("child.xml"), FIRE)


class Units(EditTest):
    OVERRIDES = '>\n<size value="3"/>\n<offset x="0" y="1.5" z="0"/><energy-max value="9"/></particle-file>'

    def setUp(self):
        super().setUp()
        self.tower = self.unit("tower", particles("fire.xml").replace("/>", self.OVERRIDES), particles("fire.xml"))
        self.fire, self.child, self.spare = (f"{self.tower.parent}/{name}.xml" for name in ("fire", "child", "spare"))
        self.write(self.fire, with_children(FIRE, '<particle-file path="child.xml"><size value="4"/></particle-file>'))
        self.write(self.child, FIRE)
        self.write(self.spare, FIRE)
        self.texture(f"{self.tower.parent}/star.bmp")

    def unit(self, name, *blocks):
        return self.write(f"mod/factions/north/units/{name}/{name}.xml", unit_using(*blocks)).relative_to(self.folder)

    def test_set_points_out_an_override_and_leaves_it(self):
        unit = self.read(self.tower)
        told = self.tool("psedit", "set", "size=2", "mod").err
        self.assertIn(f"{self.tower}:4: note: this overrides size, so the new value in {self.fire} does not", told)
        self.assertNotIn("offset", told)
        self.assertEqual(self.read(self.tower), unit)

    def test_a_unit_stands_for_the_effects_that_it_plays_once_each(self):
        wall = self.unit("wall", particles("../tower/child.xml"))
        told = self.tool("psedit", "set", "rate*=2", self.tower, self.fire).err
        self.assertIn(f"{self.child}: note: it is shared, so the change also shows in {wall}", told)
        self.assertIn('<emission-rate value="0.6"/>', self.read(self.fire))
        self.assertEqual((self.read(self.child), self.read(self.spare)), (changed(FIRE, 'e="0.3"', 'e="0.6"'), FIRE))

    def test_a_unit_that_plays_nothing_is_no_success(self):
        self.assertIn("found no particle effects", self.tool("psedit", "scale", "2", self.unit("wall"), status=2).err)

    def test_scale_takes_the_overrides_of_a_unit_among_the_paths(self):
        for path in ("mod", self.tower):
            expected = self.read(self.tower).replace('"3"', '"6"').replace('"1.5"', '"3"')
            original = self.read(self.tower)
            told = self.tool("psedit", "scale", "2", path).err
            self.assertEqual(self.read(self.tower), expected)
            self.assertIn(f"{self.tower}:5: note: this overrides offset in {self.fire}, so it is scaled too", told)
            self.assertNotIn("does not apply", told)
            self.write(self.tower, original)

    def test_scale_takes_the_children_that_a_unit_gives(self):
        children = with_children("<particle-file path='../tower/spare.xml'></particle-file>",
                                 '<particle-file path="../tower/child.xml"><speed value="7"/></particle-file>')
        wall = self.unit("wall", f'<particles value="true">{children}</particles>')
        expected = changed(self.read(wall), '"7"', '"14"')
        self.tool("psedit", "scale", "2", wall)
        self.assertEqual(self.read(wall), expected)

    def test_scale_leaves_any_other_unit_and_says_so(self):
        unit = self.read(self.tower)
        told = self.tool("psedit", "scale", "2", self.fire).err
        self.assertIn(f"{self.tower}:5: note: this overrides offset, so the new value", told)
        self.assertNotIn("overrides life", told)
        self.assertEqual(self.read(self.tower), unit)

    def test_overrides_stay_if_their_effect_does(self):
        wall = self.unit("wall", particles("../tower/fire.xml").replace("/>", self.OVERRIDES), particles("own.xml"))
        self.write(wall.parent / "own.xml", UNIT)
        unit = self.read(wall)
        self.assertIn(f"{self.fire} is not scaled", self.tool("psedit", "scale", "2", wall.parent).err)
        self.assertEqual(self.read(wall), unit)


class Curves(EditTest):
    def assert_curve(self, name, text, word, *replacements):
        expected = text
        for old, new in replacements:
            expected = changed(expected, old, new)
        self.assertEqual(self.edited(name, text, word), expected)

    def test_as_many_points_keep_their_times_and_their_alpha(self):
        self.assert_curve("a.txt", "colourGraph = FFFFFF20, FFFFFFC0, 500.0, FFFFFF40, 1500;\n",
                          "color_curve=red -> lime -> #0000ff00",
                          ("FFFFFF20", "FF000020"), ("FFFFFFC0", "00FF00C0"), ("FFFFFF40", "0000FF00"))

    def test_a_graph_keeps_its_range_and_its_comments(self):
        text = "oscillationY = 0, // rest\r\n  32, 900, rndRangeOT = 3.0, 0.5;\r\n"
        self.assert_curve("a.txt", text, "sway_y=0 -> 1 in 0.25 s -> 2 in 1 s",
                          ("0, // rest\r\n  32, 900", "0, -32, 250, -64, 1000 // rest\r\n  "))
        self.assert_curve("a.txt", text, "oscillationY.rndRangeOT=3,0.25", ("0.5", "0.25"))

    def test_a_new_graph_spans_the_life(self):
        self.assert_curve("a.txt", "particleLifeMs = 800;\n", "scale_curve=1 -> 2 -> 0",
                          ("\n", "\nscaleParam = 1, 2, 400, 0, 400;\n"))
        self.assertIn("scale_curve is stored as 1 -> 2 in 0.4 s -> 0 in 0.4 s", self.told)

    def test_psdump_shows_the_new_curve(self):
        start_and_end = changed(OLD_PIXI, '"pos"', '"scale": {"start": 1, "end": 2}, "pos"')
        with_multiplier = changed(start_and_end, "2}", '2, "minimumScaleMultiplier": 0.5}')
        texts = [OLD_PIXI, start_and_end, with_multiplier, NEW_PIXI, (FULL / "steady.pixi.json").read_text(),
                 (FULL / "lists.pixi.json").read_text(), '{"psjson": 1}',
                 '{"psjson": 1, "sizing": {"scale_curve": {"start": 1, "steps": [[2, 3]]}}}']
        curves = {"3 -> 4 in 1 of life": [[4, 1]],
                  "3 -> 4 in 25% of life -> 0 in 75% of life": [[4, 0.25], [0, 0.75]]}
        for text in texts:
            for curve, steps in curves.items():
                with self.subTest(text=text, curve=curve):
                    edited = self.tool("psedit", "set", f"scale_curve={curve}", "-", stdin=text).out
                    self.assertEqual(self.dump(edited)["scale_curve"], {"start": 3, "steps": steps, "over": "life"})

    def test_a_speed_curve_is_relative(self):
        self.assert_curve("a.pixi.json", (EXAMPLES / "pixi/portal.pixi.json").read_text(), "speed_curve=1->0.5",
                          ('"value": 15', '"value": 45'))

    def test_mistakes(self):
        for word, reason in (("sway_x=1", "takes a curve in quotes"), ("sway_x=1 -> x", "for each point, it takes a"),
                             ("sway_x=1 -> 2 in 1 s -> 3", "give every point but the first a time"),
                             ("sway_x=1 -> 2 in 1 s -> 3 in 1 of life", "give every"),
                             ("sway_x=1 -> 2 in -1 s", "give every"), ("oscillationX=1,2,100", "which is sway_x")):
            with self.subTest(word):
                self.assertIn(reason, self.refusal("a.txt", "oscillationX = 1, 2, 100, -3, 200;\n", word))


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

    def test_a_statement_that_goes_takes_its_line(self):
        text = "emitSpeed = 2;\r\n  maxParticles = 9;\r\nimageFileName = star.bmp; // kept\r\n"
        self.assertEqual(self.edited("a.txt", text, "pool=unlimited", "texture=none"), "emitSpeed = 2;\r\n // kept\r\n")

    def test_a_games_own_key_that_psdump_shows(self):
        text = changed(GAMECROM, '"particleData"', '"name": "Old", "layer": 2, "tags": [], "particleData"')
        self.assert_changes("a.json", text, "name=New layer+=1", ("Old", "New"), ('"layer": 2', '"layer": 3'))
        self.assertIn("use a text editor", self.refusal("a.json", text, "tags=1"))

    def test_a_string_may_be_typed_as_psdump_shows_it(self):
        text = changed(GAMECROM, '"particleData"', '"name": "Old", "particleData"')
        for typed, name in (('"Old"', "Old"), (r'"a \"b\""', 'a "b"'), ('""', ""), ('"a', '"a'), ("12", "12")):
            self.assertEqual(json.loads(self.edited("a.json", text, f"name={typed}"))["name"], name)

    def test_a_cocos_rate_follows_from_its_pool_and_its_life(self):
        self.assert_changes("a.plist", PLIST, "life=2", ("<real>0.9<", "<real>2<"))
        self.assertIn("rate is now 40 particles/s", self.told)
        self.assert_changes("a.plist", PLIST, "rate=0.1", ("<real>80<", "<real>1<"))

    def test_gamecrom(self):
        self.assert_changes("a.json", GAMECROM, "size*=1.5 color=teal", ("2", "3"), ("6", "9"), ("FFAA00", "008080"))
        self.assert_changes("a.json", GAMECROM, "sizeMax=8 rate*=2", ("6", "8"), ('"}}', '", "rate": 40}}'))

    def test_a_range_is_narrowed_to_fit(self):
        self.assert_changes("a.json", GAMECROM, "opacity=1", ('"}}', '", "opacityMin": 1, "opacityMax": 1}}'))
        self.assertIn("opacity_spread is now 0, and not 0.25", self.told)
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

    def test_one_channel_of_a_first_key(self):
        text = (EXAMPLES / "pixi/portal.pixi.json").read_text()
        self.assert_changes("a.pixi.json", text, "color.green=0", ("40d0ff", "4000ff"))
        self.assertIn("set opacity", self.refusal("a.pixi.json", text, "color.alpha=0.5"))

    def test_a_refusal_names_the_field_that_a_value_follows_from(self):
        text = (EXAMPLES / "pixi/portal.pixi.json").read_text()
        self.assertIn("it follows from spawnShape.data", self.refusal("a.pixi.json", text, "shape=point"))
        self.assertNotIn("from facing", self.refusal("a.pixi.json", text, "facing=motion"))

    def test_a_range_of_sizes_becomes_one_of_scales(self):
        self.assert_changes("a.txt", "scale = 3;\n", "size=1..2", ("3", "1.5 rndRange = 0.5"))

    def test_psdump_shows_what_was_set(self):
        shutil.copytree(FULL, self.folder / "full", ignore=shutil.ignore_patterns("*.psys"))
        self.tool("psedit", "set", "life=2", "color.red=0", "full")
        for path in sorted((self.folder / "full").iterdir()):
            with self.subTest(path.name):
                values = self.dump(path.read_bytes())
                self.assertEqual(values["life"], 2)
                self.assertEqual((values.get("color") or values["color_curve"]["start"])[0], 0)


class Outcome(EditTest):
    def table(self, name):
        """psdump's rows of values, each with its middle and its spread."""
        rows = {}
        for line in self.tool("psdump", name).out.splitlines():
            if line[2:14].strip():
                group = line[2:14].strip()
            row = re.match(r" {2}.{12}(\w+) {2,}(.+?)(?: {2}|$)", line)
            if row and group in GROUPS:
                rows[row[1]] = row[2]
        return rows

    def test_named_values_hold_in_any_order(self):
        width = int.from_bytes((self.folder / "star.bmp").read_bytes()[18:22], "little")
        for name, text, words, expected in (
                ("a.plist", PLIST, "rate=30 life=2", {"rate": 30, "life": 2, "pool": 60}),
                ("a.plist", PLIST, "rate=30 life=2 pool=60", {"rate": 30, "life": 2, "pool": 60}),
                ("a.plist", PLIST, "rate=30 particleLifespan=2", {"rate": 30, "life": 2}),
                ("a.plist", PLIST, "rate*=0.9 life=2", {"rate": 80, "life": 2}),
                ("a.plist", PLIST, "rate*=2 pool*=2", {"pool": 160}),
                ("a.pex", PEX, "rate=30 life=2", {"rate": 30, "life": 2}),
                ("a.pixi.json", OLD_PIXI, "rate=20 wave=3", {"gap": 0.15, "wave": 3}),
                ("a.pixi.json", NEW_PIXI, "rate*=2 particlesPerWave=4", {"gap": 0.2, "wave": 4}),
                ("a.pixi.json", OLD_PIXI, "life=0.25 life_spread=0.2", {"life": 0.25, "life_spread": 0.2}),
                ("a.txt", "scale = 3;\n", "size=4 texture=star.bmp", {"scale": 4 * 32 / width})):
            for order in itertools.permutations(words.split()):
                with self.subTest(name=name, order=order):
                    values = rounded(self.dump(self.edited(name, text, *order)))
                    values.setdefault("rate", values.get("pool", 0) / values.get("life", 1))
                    self.assertEqual({key: values[key] for key in expected}, expected)
                    self.assertNotIn("rate is", self.told)

    def test_a_new_curve_spans_a_new_life(self):
        for order in itertools.permutations(("scale_curve=1 -> 2", "life=2")):
            self.assertIn("scaleParam = 1, 2, 2000;", self.edited("a.txt", "particleLifeMs = 800;\n", *order))

    def test_values_that_contradict_each_other_are_refused(self):
        for name, text, words in (("a.plist", PLIST, "rate=30 life=2 pool=100"),
                                  ("a.plist", PLIST, "rate=10 maxParticles=80"),
                                  ("a.pixi.json", OLD_PIXI, "gap=0.5 rate=20")):
            for order in itertools.permutations(words.split()):
                with self.subTest(name=name, order=order):
                    self.assertRegex(self.refusal(name, text, *order, status=1), r"rate and \w+ cannot both be")

    def test_the_last_assignment_to_one_value_stands(self):
        self.assert_changes("a.xml", FIRE, "life=9 energy-max=40 life*=2", ('"55"', '"80"'), ('"15"', '"30"'))
        self.assert_changes("a.pixi.json", OLD_PIXI, "life=3 lifetime.max=5", ('1, "max": 3', '2, "max": 5'))
        self.assert_changes("a.pex", PEX, "blend=alpha blendFuncDestination=1")

    def test_notes_are_of_the_end_result(self):
        self.edited("a.xml", FIRE, "life=2.01", "life=2")
        self.assertNotIn("note", self.told)

    def test_the_notes_name_the_other_rows_of_psdump_that_change(self):
        shutil.copytree(EXAMPLES, self.folder / "examples")
        told = set()
        for name in ("glest/embers.xml", "cocos/torch.plist", "pex/stars.pex", "pixi/portal.pixi.json",
                     "gamecrom/fountain.json", "txt/firefly_trail.txt", "psjson/halo.ps.json"):
            name = f"examples/{name}"
            text, before = self.read(name), self.table(name)
            for word in ("life=2", "rate=30", "size=2"):
                with self.subTest(name=name, word=word):
                    self.edited(name, text, word)
                    after = self.table(name)
                    others = {row for row in before | after if before.get(row) != after.get(row)}
                    noted = set(re.findall(r"(?:side effect,|change is made to) (\w+)", self.told))
                    noted = {row.removesuffix("_spread") for row in noted}
                    asked = {"size", "width"} if word == "size=2" else {word[:4]}
                    self.assertEqual(noted - asked, others - asked)
                    told |= noted
        self.assertLessEqual({"rate", "pool", "gap", "scale"}, told)

    def test_pixi_takes_a_gap_or_a_rate(self):
        for text in (OLD_PIXI, NEW_PIXI):
            for word in ("gap=0.05", "gap/=2", "rate=20", "rate*=2"):
                self.assert_changes("a.pixi.json", text, word, ("0.1", "0.05"))
            self.assertIn("gap is now 0.05 s, and not 0.1", self.told)

    def test_a_full_pool_is_told(self):
        crowded = changed(FIRE, 'rate value="0.3"', 'rate value="20"')
        for text, word, expected in ((crowded, "rate*=0.6", "is full.*alive 200 -> 200"),
                                     (crowded, "energy-max=30", "is full.*alive 200 -> 200"),
                                     (crowded, "rate=12", r"was full.*alive 200 -> \d\d,"),
                                     (FIRE, "life=60", r"is full.*alive \d\d -> 200")):
            with self.subTest(word):
                self.edited("a.xml", text, word)
                self.assertRegex(self.told, f"its pool of 200 {expected}")
        for name, text, word in (("a.xml", crowded, "size=1"), ("a.xml", FIRE, "rate*=0.6"),
                                 ("a.plist", PLIST, "rate*=0.5")):
            self.edited(name, text, word)
            self.assertNotIn("full", self.told)

    def test_going_below_zero_by_the_formats_own_name_is_told(self):
        for name, text, word, value in (("a.xml", FIRE, "energy-max=-5", "life"),
                                        ("a.plist", PLIST, "startParticleSize=-5", "size"),
                                        ("a.pex", PEX, "finishParticleSize=-5", "size_end"),
                                        ("a.pixi.json", OLD_PIXI, "lifetime.min=-5", "life"),
                                        ("a.ps.json", '{"psjson": 1}', "emission.rate=-5", "rate")):
            with self.subTest(word):
                self.edited(name, text, word)
                self.assertIn(f"{value} is now below 0", self.told)
        self.edited("a.plist", PLIST, "finishParticleSize=-1")
        self.assertNotIn("below 0", self.told)


class Mistakes(EditTest):
    def test_what_cannot_be_set_has_a_reason(self):
        for word, reason in (("sise=1", "did you mean size?"), ("energy-mx=1", "did you mean energy-max?"),
                             ("life=long", "takes a number"), ("life=nan", "takes a number"),
                             ("life/=0", "divided by 0"),
                             ("offset=1", "takes 3 numbers"), ("blend=aditive", "did you mean additive?"),
                             ("blend=screen", "cannot hold screen"), ("local*=2", "takes only ="),
                             ("pool=9", "the engine decides it"), ("reach=2", "is measured"), ("size=", "is missing"),
                             ("velocity=0,1,0", "has speed in its place"), ("alpha=1", "did you mean color.alpha?")):
            with self.subTest(word):
                self.assertIn(reason, self.refusal("a.xml", FIRE, "speed=9", word))

    def test_nothing_is_set_below_zero_that_cannot_be(self):
        for name, text in (("a.xml", FIRE), ("a.plist", PLIST), ("a.pixi.json", OLD_PIXI)):
            for word in ("life=-1", "size*=-1", "rate-=1000"):
                with self.subTest(name=name, word=word):
                    self.assertIn("cannot be below 0", self.refusal(name, text, word, status=1))

    def test_what_is_below_zero_already_stops_nothing(self):
        self.assert_changes("a.xml", changed(FIRE, '"0.22"', '"-1"'), "size*=2", ('"-1"', '"-2"'))

    def test_no_other_number_stands_in_for_zero_or_for_no_limit(self):
        for name, text, word in (("a.plist", PLIST, "pool=unlimited"), ("a.pex", PEX, "pool=unlimited"),
                                 ("a.pixi.json", OLD_PIXI, "pool=unlimited"), ("a.pixi.json", OLD_PIXI, "rate=0"),
                                 ("a.pixi.json", OLD_PIXI, "duration=0")):
            with self.subTest(name=name, word=word):
                self.assertIn("cannot hold", self.refusal(name, text, word))

    def test_a_path_with_an_equals_sign(self):
        self.write("a=b.xml", FIRE)
        self.assertIn("write ./a=b.xml", self.refusal("a.xml", FIRE, "size=1", "a=b.xml"))
        self.assertEqual(self.edited("./a=b.xml", FIRE, "size=1"), changed(FIRE, '"0.22"', '"1"'))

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

    def test_behaviours_that_are_carried_whole(self):
        def emitter(size):
            falling = {"minStart": 8 * size, "maxStart": 9 * size, "accel": {"x": 0, "y": 5 * size}, "rotate": True}
            keys = [{"time": 0, "value": 7 * size}, {"time": 1, "value": 3 * size}]
            line = [{"x": size, "y": 0}, {"x": 0, "y": size}]
            behaviours = (("moveSpeed", {"speed": {"list": keys}, "minMult": 0.5}), ("moveAcceleration", falling),
                          ("moveSpeedStatic", {"min": 4 * size, "max": 4 * size}),
                          ("spawnShape", {"type": "polygonalChain", "data": [line]}),
                          ("spawnShape", {"type": "heart", "data": {"radius": 6}}),
                          ("scaleStatic", {"min": size, "max": size}), ("wind", {"speed": 6}))
            return json.dumps(json.loads(NEW_PIXI) | {"behaviors": [{"type": name, "config": config}
                                                                    for name, config in behaviours]})

        self.assertEqual(self.edited("a.pixi.json", emitter(1), "2", command="scale"), emitter(2))
        self.assertIn("its behaviour wind is unknown to pskit, so it is not scaled", self.told)
        self.assertIn("its shape heart is unknown", self.told)

    def test_scaling_back_gives_the_same_text(self):
        larger = self.edited("a.xml", FIRE, "1.25", command="scale")
        self.assertIn('<size value="0.275"/>', larger)
        self.assertEqual(self.edited("a.xml", larger, "0.8", command="scale"), FIRE)


if __name__ == "__main__":
    unittest.main()
