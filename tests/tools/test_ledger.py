"""The ledger is complete: changing any one source value changes the output, or what the ledger
says was approximated, dropped or ignored. The samples are checked to have every row of every table.

And it is true: a value that it calls kept is found again in the output."""

import base64
import gzip
import json
import math
import re
import shutil
import xml.etree.ElementTree as tree

from support import CASES, FORMATS, FULL, UNIT, ToolTest, some_of, tables, with_elements


def other_number(text):
    number = float(text)
    return str(int(number) + 1) if number >= 2 and number == int(number) else repr(number / 2 + 0.0625 if number != 0.125 else 0.5)


def other_value(field, text):
    kind = field["type"]
    if kind in ("number", "integer"):
        return str(int(text) + 1) if kind == "integer" else other_number(text)
    if kind in ("bool", "choice"):
        return next(word for word in field.get("choices", ["true", "false"]) if word != text)
    return "40" + text[2:] if kind == "color" else "other-" + text


def row_paths(fields, prefix=""):
    for field in fields:
        path = prefix + field["name"]
        yield from row_paths(field["members"], path + "/") if field["type"] not in ("vector", "color") else ()
        yield path


class Ledger(ToolTest):
    def setUp(self):
        super().setUp()
        self.tables = tables()
        self.seen = set()

    def glest_mutants(self, text):
        root = tree.fromstring(text)

        def walk(element, fields, prefix):
            for child in element:
                field = next(row for row in fields if row["name"] == child.tag)
                self.seen.add(prefix + child.tag)
                for name, value in child.attrib.items():
                    own = name == field.get("key", "value")
                    self.seen.add(f"{prefix}{child.tag}/{name}")
                    child.set(name, other_value(field if own else next(m for m in field["members"] if m["name"] == name), value))
                    yield tree.tostring(root, encoding="unicode")
                    child.set(name, value)
                if child.tag == "child-particles":
                    yield from walk(child[0], fields, "")
                else:
                    yield from walk(child, field["members"], f"{prefix}{child.tag}/")

        return walk(root, self.tables["formats"]["glest"]["fields"], "")

    def token_mutants(self, text, names, tokens):
        self.seen |= set(re.findall(names, text))
        swaps = {"true": "false", "false": "true", "add": "normal", "world": "local", "Screen": "Additive", "jet.txt": "other.txt"}
        for match in re.finditer(tokens, text):
            token = match[0]
            if re.fullmatch("[0-9a-f]{6}|[0-9a-f]{8}", token):
                other = "40" + token[2:]
            else:
                other = swaps.get(token) or (other_number(token) if token[0].isdigit() else "other" + token)
            yield text[:match.start()] + other + text[match.end():]

    def check(self, sample, mutants):
        shutil.rmtree(self.folder / "in", ignore_errors=True)
        texts = [sample.read_text(), *mutants]
        for number, text in enumerate(texts):
            self.write(f"in/{number}/a{sample.suffix}", text)
            for child in ("trail.xml", "jet.txt"):
                self.write(f"in/{number}/{child}", (FULL / child).read_text())
        for target in (*FORMATS, "godot"):
            results = self.results(sample, len(texts), target)
            silent = [text for text, result in zip(texts[1:], results[1:]) if result == results[0]]
            with self.subTest(sample=sample.name, target=target):
                self.assertFalse([set(text.replace(" />", "/>").splitlines()) - set(texts[0].splitlines()) for text in silent])
            self.assertGreater(sum(result is not None for result in results), 0.9 * len(results))

    def results(self, sample, count, target):
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        report = json.loads(self.tool("psconv", "in", "--to", target, "-o", "out", "--no-copy-assets", "--report=-", status=None).out)
        by_input = {conversion["input"]: conversion for conversion in report["conversions"]}
        results = []
        for number in range(count):
            conversion = by_input[f"in/{number}/a{sample.suffix}"]
            outputs = [self.read(path).replace(f"{number}/", "") for path in conversion["outputs"]]
            # What the source's engine ignores is kept, with a reason.
            losses = [(entry["name"], entry["value"]) for entry in conversion["ledger"]
                      if entry["fate"] != "assumed" and "reason" in entry]
            results.append((outputs, losses) if conversion["status"] == "converted" else None)
        return results

    def assert_covers(self, fields):
        self.assertEqual({path for path in row_paths(fields) if path not in self.seen and path.split("/")[-1] not in self.seen}, set())

    def test_glest(self):
        for name in ("unit", "trail", "static", "projectile", "splash", "gae"):
            sample = FULL / f"{name}.xml"
            self.check(sample, some_of(self.glest_mutants(sample.read_text())))
        self.assert_covers(self.tables["formats"]["glest"]["fields"])

    def test_txt(self):
        sample = FULL / "keys.txt"
        tokens = r"\b[0-9a-f]{8}\b|\d+(\.\d+)?|true|add|\w+\.(png|scml|txt)"
        self.check(sample, some_of(self.token_mutants(sample.read_text(), r"(\w+) =", tokens)))
        self.assert_covers(self.tables["formats"]["txt"]["fields"])

    def test_json(self):
        sample = FULL / "system.json"
        self.check(sample, self.token_mutants(sample.read_text(), r'"(\w+)":', r"(?<=#)\w+|\d+(\.\d+)?|true|false|world|Sparks|spark\.png"))
        self.assert_covers(self.tables["formats"]["gamecrom"]["fields"])

    def test_psys(self):
        sample = FULL / "script.psys"
        tokens = r"\d+(\.\d+)?(?=f)|(?<=return )6|true|false|Screen|\w+\.(png|wav)"
        self.check(sample, some_of(self.token_mutants(sample.read_text(), r"\w+", tokens)))
        self.assert_covers([row | {"members": []} for row in self.tables["formats"]["psys"]["fields"] + self.tables["particle"] + self.tables["methods"]])

    def test_cocos_and_pex(self):
        for name in ("gravity.plist", "radius.plist", "flying.pex", "circling.pex"):
            text = (FULL / name).read_text()
            tokens = r'(?<=<real>)[\d.]+|(?<=<real>-)\d+|true|spark\.png|(?<=[exyadn]=")(?!0"|1\.0")[\d.]+'
            self.check(FULL / name, some_of(self.token_mutants(text, r"<(?:key>)?(\w+)", tokens)))
        rows = {row["name"] for row in self.tables["formats"]["cocos"]["fields"]}
        self.assertEqual(rows - self.seen, {"textureImageData"})

    def test_pixi(self):
        for sample in sorted(FULL.glob("*.pixi.json")):
            # A list must reach the time 1. The engine ignores where a list of two starts, which only pslint says.
            tokens = r'(?<=")[0-9a-f]{6}(?=")|(?<=[ -])(?![01], "value")\d+(\.\d+)?|true|\w+\.png'
            self.check(sample, some_of(self.token_mutants(sample.read_text(), r'"(\w+)":', tokens)))


BASE = {"rate": 8, "life": 1, "size": 0.5, "texture": "spark.png", "blend": "alpha"}
SETTINGS = {
    "alone": {},
    "fading": {"size_end": 0.25, "color": [0.8, 0.4, 0.2, 1], "color_end": [0, 0, 0, 0]},
    "flying": {"shape": "column", "direction": [0, 1, 0], "speed": 2, "duration": 8, "trajectory": "spiral",
               "flight_speed": 4, "flight_scale": 1, "flight_frequency": 2, "collides": True, "dies_on_collision": False},
}
ORBIT = {"shape": "orbit", "orbit_radius": 2, "orbit_radius_end": 1}
RING = {"shape": "ring", "radius": 1, "gap": 0.5, "wave": 4, "bearing_step": 30, "speed": 2}
# What a parameter needs beside it to do anything.
NEEDS = {
    **dict.fromkeys(("orbit_radius", "orbit_radius_spread", "orbit_radius_end", "orbit_radius_end_spread",
                     "orbit_speed", "orbit_speed_spread"), ORBIT),
    **dict.fromkeys(("bearing", "bearing_step", "outward"), RING),
    "lines": {"shape": "chain"},
    "boost": {"shape": "fan", "speed": 2},
    "max_speed": {"shape": "fan", "speed": 2, "gravity": 8},
    "clamps_ends": {"color": [1] * 4, "color_spread": [0.4] * 4, "color_end": [0] * 4, "color_end_spread": [0.4] * 4},
    "texture_data": {"texture": None},
    "texture_order": {"textures": ["spark.png", "other.png"]},
}
TARGETS = [("glest",), ("glest", "--kind=unit"), ("glest", "--kind=splash"), ("glest", "--engine=gae"),
           *[(name,) for name in FORMATS if name != "glest"]]
# What can be seen of an effect, and the parameters that decide it. Any other parameter is seen as itself.
SEEN = {
    "rate": "rate gap gap_spread rate_fade burst pool when_full",
    "duration": "duration looping rate_fade burst",
    "delay": "delay wait starts_late",
    "life": "life life_falloff",
    "velocity": "velocity speed direction shape boost speed_growth",
    "acceleration": "acceleration gravity",
    "first size": "size scale scale_curve aspect swings fade",
    "last size": "size size_end scale scale_rate scale_curve life aspect swings fade",
    "size spread": "size_spread scale_spread size scale",
    "growth spread": "scale_rate_spread size",
    "first color": "color color_curve opacity opacity_curve swings fade",
    "last color": "color color_end color_curve opacity opacity_curve swings fade",
    "color spread": "color_spread opacity_spread",
    "first angle": "angle facing",
    "last angle": "angle angle_end spin life facing",
    "first angle spread": "angle_spread facing",
    "turn spread": "spin_spread angle_end_spread",
    "images": "texture textures",
}
# Switches whose loss the ledger lays on the values that they act on.
ACTS_ON = {"starts_late": {"rate"}, "outward": {"bearing_step"}, "clamps_ends": {"color_spread", "color_end_spread"}}
BLEND_FACTORS = {("src_alpha", "one_minus_src_alpha"): "alpha", ("src_alpha", "one"): "additive",
                 ("one", "one_minus_src_color"): "screen", ("dst_color", "zero"): "multiply"}
PLAIN = {"cut_off": False, "local": False, "collides": False, "dies_on_collision": True, "team_color": False,
         "team_color_end": False, "inherit_color": False, "luminance": False, "primitive": "quad",
         "trajectory": "none", "rate_fades_late": False, "lingers": False, "ends_with_parent": False, "skips": False,
         "life_wraps": False, "offset_turns": True, "velocity_turns": True, "gravity_late": False, "tail": "behind",
         "shown": "always", "untextured": "dot", "daylit": False, "outward": False, "clamps_ends": False,
         "texture_order": "random", "ignores_alpha": False}
SAMPLES = {"number": [0.5, 3, -2, 4e9, -4e9, 1e-11], "integer": [3, -2, 2000000000], "bool": [True, False],
           "vector": [[1, 2, 0], [1, 2, 3], [0, 0, 3], [-1, -2, 0], [4e9, -4e9, 0]],
           "color": [[0.2, 0.4, 0.6, 0.8], [0.123, 0.1, 0.1, 0.1], [1, 1, 1, 1]],
           "path": ["other.png", "a;b=c.png", "a b&c.png ", "ship.g3d"],
           "lines": [[[[0, 0], [1, 2]]], [[[-1, 0], [1, 0]], [[0, 1], [0, 2], [3, 2]]]],
           "flipbooks": [["other.png"], ["spark.png", "other.png"],
                         [{"frames": ["spark.png", {"path": "other.png", "count": 3}], "frame_rate": 12}]],
           "text": [base64.b64encode(gzip.compress((CASES / "spark.png").read_bytes(), mtime=0)).decode()]}


def samples(row):
    if "curve" in row["type"]:
        points = [[0.2] * 4, [1] * 4] if "color" in row["type"] else [2, -4e9]
        return [{"start": points[0], "steps": [[points[1], 1]]}]
    low, high = (default if row[end] is None else row[end] for end, default in (("min", -math.inf), ("max", math.inf)))
    return [value for value in row.get("choices") or SAMPLES[row["type"]]
            if row["type"] not in ("number", "integer") or low <= value <= high]


def same(a, b):
    if isinstance(a, dict) and isinstance(b, dict):
        return all(same(a[key], b.get(key)) for key in a)
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(same, a, b))
    if isinstance(a, (int, float)) and isinstance(b, (int, float)):
        return math.isclose(a, b, rel_tol=1e-4, abs_tol=1e-13)
    return a == b


def ends(curve):
    return (curve["start"], curve["steps"][-1][0] if curve.get("steps") else curve["start"]) if curve else (1, 1)


def without_folders(images):
    return json.loads(re.sub(r'"[^"]*/', '"', json.dumps(images)))


def angles(v):
    """A sprite that faces its launch has its right side, and not its top, along the heading."""
    faces = v.get("facing", "upright") != "upright"
    first = v.get("angle", 0) + (v.get("heading", 0) - 90) * faces
    turn = v.get("spin", 0) * v["life"] + (v["angle_end"] - v.get("angle", 0) if "angle_end" in v else 0)
    return {
        # The 1 gives an angle near 0 the tolerance of one degree's digits.
        "first angle": 1 + first,
        "last angle": 1 + first + turn,
        "first angle spread": abs(v.get("angle_spread", 0)) + v.get("arc", 0) / 2 * faces,
        "turn spread": abs(v.get("spin_spread", 0) * v["life"]) + abs(v.get("angle_end_spread", 0)),
    }


def behaviour(values):
    """Written apart from the library, so that the two do not share a mistake."""
    v = {"size": 1, "scale": 1, "aspect": 1, "opacity": 1, "color": [1] * 4, "shape": "box"} | values
    zero = [0] * 4
    life, speed = v["life"], v.get("speed", 0)
    turn = math.radians(v.get("heading", 0))
    aim = {"column": v.get("direction", zero), "fan": [math.sin(turn), math.cos(turn), 0]}.get(v["shape"], zero)
    curve = v.get("color_curve", {"start": [1] * 4, "steps": [[[1] * 4, 1]]})
    alpha, last_alpha = ([1, 1, 1, min(max(v["opacity"] * end, 0), 1)] for end in ends(v.get("opacity_curve")))
    first_factor, last_factor = ends(v.get("scale_curve"))
    first_size = v["size"] * v["scale"] * first_factor
    last_scale = (v["scale"] + v.get("scale_rate", 0) * life) * last_factor
    rate = 1 / v["gap"] if v.get("gap") else v["rate"]
    return v | angles(v) | {
        "rate": rate,
        "duration": None if v.get("looping") or v.get("duration") is None else round(v["duration"], 9),
        "delay": v.get("delay", 0) + v.get("wait", 0) + (1 / rate if v.get("starts_late") and rate else 0),
        # From a point, a push outward is a push along the flight.
        "boost": 1 + v.get("boost", 0) + (ends(v.get("speed_curve"))[1] - 1) / (life or 1)
        + v.get("radial_acceleration", 0) / (speed or 1),
        # No particle here comes near a higher limit.
        "max_speed": v.get("max_speed") if v.get("max_speed", 0) < 1000 else None,
        # Both add the colour times alpha.
        "blend": v.get("blend", "").removeprefix("masked-"),
        "images": without_folders(v.get("textures") or [v.get("texture")]),
        "velocity": [round(v.get("velocity", zero)[i] + aim[i] * speed, 12) + 0 for i in range(3)],
        "acceleration": [v.get("acceleration", zero)[i] - v.get("gravity", 0) * (i == 1) for i in range(3)],
        "first size": [first_size, v["aspect"]],
        # It may be written as a change from the first size, and is then only as exact as that.
        "last size": v.get("size_end", v["size"]) * last_scale + 2 * abs(first_size),
        "growth spread": v.get("scale_rate_spread", 0) * v["size"],
        "size spread": v.get("size_spread", 0) * v["scale"] + v.get("scale_spread", 0) * v["size"] * first_factor,
        # The 1 makes the tolerance that of a whole channel.
        "first color": [1 + v["color"][i] * alpha[i] * curve["start"][i] for i in range(4)],
        "last color": [1 + v.get("color_end", v["color"])[i] * last_alpha[i] * ends(curve)[1][i] for i in range(4)],
        "color spread": [v.get("color_spread", zero)[i] + v.get("opacity_spread", 0) * v["color"][3] * (i == 3)
                         for i in range(4)],
    }


class Kept(ToolTest):
    def setUp(self):
        super().setUp()
        self.groups = tables()["parameters"]
        self.texture("in/spark.png")

    def psjson(self, values):
        groups = {group["name"]: {row["name"]: values[row["name"]] for row in group["members"] if row["name"] in values}
                  for group in self.groups}
        return json.dumps({"psjson": 3} | groups)

    def read_back(self, number, target):
        whole = json.loads(self.read(f"back/{number}.ps.json"))
        values = {key: value for group in self.groups for key, value in whole.get(group["name"], {}).items()}
        blend = BLEND_FACTORS.get(tuple(whole.get("glest", {}).get(f"blend-func.{end}") for end in ("src", "dest")))
        # What an engine takes for granted is not in its files.
        implied = {"txt": {"size": self.image_size}, "gamecrom": {"shape": "fan", "blend": "alpha"}}.get(target, {})
        return values | implied | ({"blend": blend} if blend else {})

    def lies(self, name, values, fates, back):
        """The ways in which the output differs from a kept value, with no loss in the ledger to blame."""
        wanted, got = behaviour(values), behaviour(back)
        lost = {key for key, fate in fates.items() if fate != "kept"}
        aspects = {aspect: set(names.split()) for aspect, names in SEEN.items() if name in names.split()}
        # behaviour() does not work these out, so they must be in the output as they are.
        if (not aspects
                or name in ("rate_fade", "burst", "gap_spread", "life_falloff", "boost", "speed_growth", "swings")
                or (name, values[name]) == ("fade", "pulse")
                or (name == "pool" and values[name] < values["rate"] * values["life"])):
            aspects = {name: {name}}
        # Every engine has its own order within a frame, so an effect that asks for none loses nothing.
        if (name, values[name]) == ("stepping", "smooth"):
            return []
        if ACTS_ON.get(name, set()) & lost:
            return []
        # Left out of the output, a value must be the one that does nothing.
        return [aspect for aspect, names in aspects.items() if not names & lost
                and not same(wanted.get(aspect), got.get(aspect, PLAIN.get(aspect)))]

    def write_cases(self, choose):
        """Each is a parameter, and the values of an effect that has it."""
        self.image_size = int.from_bytes((self.folder / "in/spark.png").read_bytes()[16:20], "big") / 32
        self.texture("in/other.png")
        cases = choose((row["name"], BASE | setting | NEEDS.get(row["name"], {}) | {row["name"]: value})
                       for setting in SETTINGS.values()
                       for group in self.groups for row in group["members"] for value in samples(row)
                       # This only chooses for an engine that has both 2D and 3D particles, and none of these has.
                       if row["name"] != "flat")
        for number, (_, values) in enumerate(cases):
            self.write(f"in/{number}.ps.json", self.psjson(values))
        return cases

    def kept_cases(self, cases, target, flags):
        """The arguments of lies() for each case whose parameter is called kept."""
        for folder in ("out", "back"):
            shutil.rmtree(self.folder / folder, ignore_errors=True)
        self.texture("out/spark.png")
        run = self.tool("psconv", "in", "--to", target, *flags, "--pixels-per-unit=32", "-o", "out",
                        "--report=-", "--no-copy-assets", status=None)
        # These formats leave much unsaid, such as the rate of a plist.
        resolve = ["--resolve"] if target in ("cocos", "pex", "pixi") else []
        self.tool("psconv", "out", "--to", "psjson", *(flag for flag in flags if "engine" in flag), *resolve,
                  "--pixels-per-unit=32", "-o", "back", "-q", "--no-copy-assets", status=None)
        conversions = {conversion["input"]: conversion for conversion in json.loads(run.out)["conversions"]}
        for number, (name, values) in enumerate(cases):
            conversion = conversions[f"in/{number}.ps.json"]
            self.assertEqual(conversion["status"], "converted", (target, values, conversion))
            fates = {entry["name"]: entry["fate"] for entry in conversion["ledger"] if entry["fate"] != "assumed"}
            if fates[name] == "kept":
                yield name, values, fates, self.read_back(number, target)

    def test_every_parameter(self):
        cases = self.write_cases(some_of)
        for target, *flags in TARGETS:
            with self.subTest(target=target, flags=flags):
                kept = list(self.kept_cases(cases, target, flags))
                self.assertFalse([(name, values[name], aspect, len(values)) for name, values, fates, back in kept
                                  for aspect in self.lies(name, values, fates, back)])
                self.assertGreater(len(kept), len(cases) / 25)

    def losses(self, values, target, *flags):
        self.write("in/a.ps.json", self.psjson(values))
        run = self.tool("psconv", "in/a.ps.json", "--to", target, "--strict", "--report=-", "-o", "out/", "--force",
                        *flags, status=None)
        ledger = json.loads(run.out)["conversions"][0]["ledger"]
        lost = {entry["name"] for entry in ledger if entry["fate"] in ("approximated", "dropped")}
        self.assertEqual(run.returncode, 1 if lost else 0, run.err)
        return lost

    def test_strict_fails_on_a_changed_value(self):
        for target, values, lost in [
            ("gamecrom", {}, set()),
            ("gamecrom", {"aspect": 4}, {"aspect"}),
            ("gamecrom", {"rate": 2e9}, {"rate"}),
            ("glest", {"life": 0.5, "life_spread": 2}, {"life", "life_spread"}),
            ("glest", {"size": -1, "size_end": 1}, {"size", "size_end"}),
            ("psys", SETTINGS["fading"] | {"color_spread": [0.1] * 4}, {"color_spread"}),
            ("txt", {"texture": "a;b.png"}, {"texture"}),
        ]:
            with self.subTest(target=target, values=values):
                self.texture("in/a;b.png")
                self.assertEqual(self.losses(BASE | values, target), lost)

    def test_a_rounded_colour_is_named_when_it_starts_a_list(self):
        self.assertEqual(self.losses(BASE | SETTINGS["fading"] | {"color": [0.123, 0, 0, 1]}, "pixi"),
                         {"color", "color_end"})

    def test_a_ring_that_no_pixi_behaviour_makes(self):
        ring = {key: value for key, value in (BASE | RING).items() if key != "rate"}
        self.assertEqual(self.losses(ring, "pixi"), {"bearing_step"})
        self.assertEqual(self.losses(ring | {"outward": True}, "pixi"), {"radius"})
        self.assertEqual(self.losses(ring | {"outward": True, "min_radius": 1}, "pixi"), set())

    def test_cocos_cuts_a_range_of_colours_before_the_fade(self):
        fading = BASE | NEEDS["clamps_ends"]
        self.assertIn("color_spread", self.losses(fading, "cocos"))
        self.assertNotIn("color_spread", self.losses(fading | {"clamps_ends": True}, "cocos"))
        self.assertNotIn("color_spread", self.losses(fading, "pex"))

    def test_a_late_start_is_a_delay_for_glest(self):
        self.assertEqual(self.losses(BASE | {"starts_late": True}, "glest"), set())
        self.assertIn('<particleSystemStartDelay value="5"/>', self.read("out/a.xml"))

    def test_a_plain_value_that_the_output_does_not_follow(self):
        self.assertIn("duration", self.losses(BASE | {"duration": None}, "glest", "--kind=splash"))
        self.assertIn("color", self.losses(BASE | {"color": [1] * 4, "color_end": [1, 0, 0, 1]}, "gamecrom"))

    def test_an_engine_default_that_acts(self):
        self.texture("spark.bmp")
        text = re.sub(r"<(direction|relativeDirection|radiusBasedStartenergy)\b.*?>", "", UNIT)
        self.write("a.xml", with_elements(text, '<direction x="1" y="0" z="0"/><relativeDirection value="true"/>'
                                          '<radiusBasedStartenergy value="true"/>'))
        report = json.loads(self.tool("psconv", "a.xml", "-o", "a.psys", "--report=-").out)
        fates = {entry["name"]: entry["fate"] for entry in report["conversions"][0]["ledger"]}
        self.assertEqual((fates["relativeDirection"], fates["radiusBasedStartenergy"]), ("dropped", "approximated"))

    def test_a_looping_burst_is_born_once(self):
        for target in ("glest", "txt", "gamecrom", "psys"):
            extension = FORMATS[target]
            with self.subTest(target=target):
                self.assertIn("burst", self.losses(BASE | {"rate": 0, "burst": 10, "duration": 1, "looping": True}, target))
                self.tool("psconv", "in/a.ps.json", "-o", f"burst/a{extension}", "--to", target)
                moments = self.dump(self.read(f"burst/a{extension}"), "--simulate=4")["info"]["simulation"]
                self.assertAlmostEqual(max(moment["alive"] for moment in moments), 10, delta=1)
                self.assertEqual(moments[-1]["alive"], 0)

    def test_a_curve_stays_a_curve_where_there_are_curves(self):
        blink = {"start": [1, 0, 0, 0], "steps": [[[0, 1, 0, 1], 1], [[0, 0, 1, 0], 1]]}
        self.assertEqual(self.losses(BASE | {"life": 2, "color_curve": blink}, "txt"), set())
        self.assertRegex(self.read("out/a.txt"), r"colourGraph = ff000000,\s+00ff00ff, 1000,\s+0000ff00, 1000;")
        self.assertEqual(self.losses(BASE | {"life": 2, "color_curve": blink}, "psys"), {"color_curve"})

    def test_a_burst_at_death_is_kept_where_children_are_born_so(self):
        child = {"emission": {"rate": 0, "burst": 5}, "lifespan": {"life": 2}}
        self.write("in/a.ps.json", json.dumps(json.loads(self.psjson(BASE))
                                              | {"children": [{"trigger": "death", "overrides": child}]}))
        self.tool("psconv", "in/a.ps.json", "-o", "out/a.psys", "--strict")
        self.assertIn("return 5", self.read("out/a.psys"))

    def test_a_white_stand_in_is_compared_at_its_own_size(self):
        self.write("in/a.ps.json", '{"psjson": 1, "emission": {"rate": 10}, "lifespan": {"life": 1}}')
        run = self.tool("psconv", "in/a.ps.json", "-o", "out/a.txt", "--compare")
        self.assertIn("white.png", self.read("out/a.txt"))
        self.assertIn("size 0%", run.out + run.err)

    def test_a_blend_that_the_other_engine_says_in_other_terms_is_kept(self):
        plain = re.sub(r"<mode .*?>", "", UNIT)
        for source, target, element, fate in [
            ("megaglest", "gae", '<mode value="black"/>', "kept"),
            ("gae", "megaglest", '<blend-func src="src_alpha" dest="one_minus_src_alpha"/>', "kept"),
            ("gae", "megaglest", '<blend-func src="dst_color" dest="zero"/>', "dropped"),
            ("gae", "megaglest", '<blend-func src="one" dest="one"/>', "dropped"),
        ]:
            with self.subTest(element=element):
                self.write("in/a.xml", with_elements(plain, element))
                self.tool("psconv", "in/a.xml", "-o", "in/a.ps.json", "--force", "--no-copy-assets",
                          f"--engine={source}")
                run = self.tool("psconv", "in/a.ps.json", "-o", "out/a.xml", "--force", "--report=-",
                                "--no-copy-assets", f"--engine={target}")
                ledger = json.loads(run.out)["conversions"][0]["ledger"]
                fates = {entry["fate"] for entry in ledger if entry["name"].startswith("blend")}
                self.assertEqual(fates, {"kept", fate})

    def test_a_wide_emitter_stays_wide(self):
        self.write("in/rain.txt", "imageFileName = spark.png; particleLifeMs = 2000; emitSpeed = 100;"
                   "emitPosXY = 0, 0 rndRangeXY = 320, 0; velocityXY = 0, 5;")
        self.tool("psconv", "in/rain.txt", "-o", "out/rain.xml")
        rain = tree.fromstring(self.read("out/rain.xml"))
        self.assertIsNone(rain.find("shape"))
        # Births 10 units to either side have the deviation of a column with a radius of 14.
        self.assertAlmostEqual(float(rain.find("radius").get("value")), 14, delta=3)

    def test_a_fade_is_lost_only_if_it_changes(self):
        self.write("in/straight.txt", "imageFileName = spark.png; particleLifeMs = 1000; colourGraph = ff0000ff, 0000ff00, 1000;")
        self.tool("psconv", "in/straight.txt", "-o", "out/straight.xml", "--strict")
        self.assertIn('<color-no-energy red="0" green="0" blue="1" alpha="0"/>', self.read("out/straight.xml"))
        varied = BASE | {"life_spread": 0.9, "color": [1, 0, 0, 1]}
        self.assertEqual(self.losses(varied | {"color_end": [0, 0, 1, 0]}, "glest"), {"color_end"})
        self.assertEqual(self.losses(varied | {"fade": "own-life"}, "glest"), set())

    def test_no_texture(self):
        bare = {key: value for key, value in BASE.items() if key != "texture"}
        for target in ("txt", "psys"):
            with self.subTest(target=target):
                self.assertEqual(self.losses(bare, target, "--no-copy-assets"), {"texture"})
                self.assertEqual(self.losses(bare, target), set())
                self.assertIn("white.png", self.read(f"out/a{FORMATS[target]}"))
        width = int.from_bytes((self.folder / "out/white.png").read_bytes()[16:20], "big")
        self.losses(bare, "txt", "--copy-assets", "--pixels-per-unit=32")
        self.assertIn(f"scale = {0.5 * 32 / width:g};", self.read("out/a.txt"))
