"""PixiJS emitters. The engines' own verdicts and figures are in tests/cases/2d/tables."""

import csv
import json

import jsonschema

from lsp import ServerTest, position
from support import EXAMPLES, SOURCE, ToolTest

FEATURES = SOURCE / "tests/cases/2d/features/pixi"
EMITTER = {"lifetime": {"min": 1, "max": 2}, "frequency": 0.1}
OLD = EMITTER | {"pos": {"x": 0, "y": 0}}
EASE = [{"s": 0, "cp": 0, "e": 1}]


def behavior(kind, **config):
    return {"type": kind, "config": config}


def keys(*pairs, **others):
    return {"list": [{"time": time, "value": value} for time, value in pairs]} | others


def emitter(*behaviors, **others):
    return EMITTER | {"behaviors": list(behaviors)} | others


def table(engine):
    with open(FEATURES.parents[1] / f"tables/features-{engine}.tsv", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def failing(engine):
    return {row["path"] for row in table(engine) if row["alive"] in ("refused", "crashed")}


TEXTURE = behavior("textureSingle", texture="sheet/frame 1")


class Checks(ToolTest):
    def files_with(self, severity, *arguments):
        return {found.split()[0] for found in self.findings(FEATURES, *arguments) if found.split()[1] == severity}

    def test_an_error_is_what_the_chosen_engine_throws_on(self):
        self.assertEqual(self.files_with("error", "--engine=pixi5"), failing("pixi"))
        old = {name for name in self.files_with("error", "--engine=pixi4") if name.startswith("old_")}
        self.assertEqual(old, failing("pixi4"))

    def test_each_generation_is_judged_by_its_own_engine(self):
        new = {name for name in failing("pixi") if not name.startswith("old_")}
        self.assertEqual(self.files_with("error"), new | failing("pixi4"))
        self.assertLessEqual(failing("pixi") - new - failing("pixi4"), self.files_with("warning"))

    def test_particles_that_are_lost_get_a_warning(self):
        lost = {row["path"] for row in table("pixi") + table("pixi4") if float(row["lost"] or 0) > 0}
        self.assertEqual(len(lost), 4)
        self.assertLessEqual(lost, self.files_with("warning"))

    def test_other_json_is_passed_over(self):
        others = ({"name": "a", "scripts": {"lifetime": "x"}},
                  {"frames": {"a": {"frame": {"x": 0}}}, "meta": {"scale": "1"}},
                  {"compilerOptions": {}}, {"lifetime": 3600, "frequency": "daily"},
                  {"behaviors": [{"type": "walk", "config": {}}]},
                  {"level": 1, "weather": emitter(TEXTURE)})
        for number, content in enumerate(others):
            self.write(f"{number}.json", json.dumps(content))
        self.write("ours.json", json.dumps(emitter(TEXTURE)))
        report = self.lint()
        self.assertEqual((report["files"], report["errors"], report["warnings"]), (1, 0, 0))

    def test_a_file_that_is_cut_off_is_still_an_effect(self):
        for path in EXAMPLES.glob("pixi/*.json"):
            text = path.read_text()
            for size in (len(text) // 3, len(text) // 2, len(text) - 3):
                self.write("cut/a.json", text[:size])
                self.assertIn("a.json error syntax", self.findings("cut"), (path, size))

    def test_paths_are_only_parsed(self):
        verdicts = {"sin(x/10)*20": [], "-x ** 2": ["error"], "atan2(x, 3) + log10(x)": [], "Math.sin(x)": ["error"],
                    "2x": ["error"],
                    "x(2)": ["error"], "2^3": ["warning"], "pow(x, .5) * -PI": [], "process.exit(1)": ["error"],
                    "(" * 9999: ["error"]}
        for path, wanted in verdicts.items():
            self.write("a.json", json.dumps(emitter(TEXTURE,
                                                    behavior("movePath", path=path, speed=keys((0, 1), (1, 2))))))
            self.assertEqual([found.split()[1] for found in self.findings("a.json")], wanted, path[:40])

    def test_a_list_with_a_key_that_is_no_number(self):
        """JavaScript takes null, false and "" for 0, and no age is above NaN."""
        crashes = (keys((0, 1), (None, 0)), keys((0, 1), (0.5, 0), ("", 1)), keys((0, 1), (False, 0)),
                   keys((0, 1), ("soon", 1)), keys((0, "much"), (0.5, 0)), keys((0, None)), {"list": [{"time": 0}]},
                   {"list": [{"time": 0, "value": 1}, {"time": 0.5}]})
        plays = (keys((0, 1), ("soon", 0)), keys((None, 1), (0.5, 0), (1, 1)), keys((0, 1), (1, None)))
        for alpha in crashes + plays:
            found = self.findings(self.write("a.json", json.dumps(emitter(TEXTURE, behavior("alpha", alpha=alpha)))))
            self.assertTrue(found, alpha)
            self.assertEqual("a.json error list-crash" in found, alpha in crashes, alpha)

    def test_limits(self):
        many = range(10001)
        for item in (behavior("alpha", alpha=keys(*((n / 10000, n) for n in many))),
                     behavior("spawnShape", type="polygonalChain", data=[{"x": n, "y": 0} for n in many]),
                     behavior("animatedSingle", anim={"textures": [{"texture": "a", "count": 1e9}]}),
                     behavior("scaleStatic", min=1, max=1e300), behavior("noRotation", **{f"k{n}": n for n in many})):
            self.assertIn("a.json error limit", self.findings(self.write("a.json", json.dumps(emitter(item)))))

    def fixed(self, item):
        """The behaviour's config, which is the same however the file is laid out."""
        results = []
        for text in (json.dumps(emitter(TEXTURE, item)),
                     json.dumps(emitter(TEXTURE, item), indent="\t").replace("\n", "\r\n")):
            self.tool("pslint", "--fix", "--strict", self.write("a.json", text))
            results.append(json.loads(self.read("a.json"))["behaviors"][1]["config"])
        self.assertEqual(results[0], results[1])
        return results[0]

    def test_fixes_keep_what_a_list_means(self):
        overshoot = [{"s": 0, "cp": 2, "e": 1}]
        for before, after in ((keys((0, 0.5)), keys((0, 0.5), isStepped=True)),
                              (keys((0, 0.5), (1, 0.5), isStepped=False), keys((0, 0.5), (1, 0.5), isStepped=True)),
                              ({"start": 0.5, "end": 0.5}, keys((0, 0.5), isStepped=True)),
                              (keys((0, 1), (0.5, 0.2)), keys((0, 1), (0.5, 0.2), (1, 0.2))),
                              (keys((0, 0), (0.5, 1), (1, 0), ease=overshoot),
                               keys((0, 0), (0.5, 1), (1, 0), (2, 0), ease=overshoot)),
                              (keys(), keys((0, 1), isStepped=True))):
            self.assertEqual(self.fixed(behavior("alpha", alpha=before)), {"alpha": after})

    def test_fixes_rename_the_keys_of_a_shape(self):
        self.assertEqual(self.fixed(behavior("spawnShape", type="rect",
                                             data={"x": 0, "y": 0, "width": 3, "height": 4}))["data"],
                         {"x": 0, "y": 0, "w": 3, "h": 4})
        self.assertEqual(self.fixed(behavior("spawnShape", type="torus", data={"r": 3}))["data"], {"radius": 3})

    def test_the_schema(self):
        schema = (SOURCE / "schemas/pixi.schema.json").read_text(encoding="utf-8")
        validator = jsonschema.Draft7Validator(json.loads(schema))
        for path in (*EXAMPLES.glob("pixi/*.json"), *FEATURES.glob("old_*.json"), FEATURES / "chain.json",
                     FEATURES / "behaviour_unknown.json"):
            self.assertEqual(validator.is_valid(json.loads(path.read_text())), path.stem != "old_spawn_unknown", path)
        for name in ("life_missing", "torus_r", "alpha_empty", "colour_name", "no_rotation_no_config",
                     "frequency_string"):
            self.assertFalse(validator.is_valid(json.loads((FEATURES / f"{name}.json").read_text())), name)


class Conversions(ToolTest):
    def through_psjson(self, source, *arguments):
        self.write("a.json", json.dumps(source))
        self.tool("psconv", "a.json", "-o", "a.ps.json", "--strict", "--force", *arguments)
        return json.loads(self.tool("psconv", "a.ps.json", "--to=pixi", "--strict").out)

    def upgraded(self, **fields):
        return {item["type"]: item["config"] for item in self.through_psjson(OLD | fields)["behaviors"]}

    def test_nothing_is_lost_through_psjson(self):
        frames = ["a", {"texture": "b", "count": 3}]
        points = [{"x": 0, "y": 0}, {"x": 10, "y": -5}]
        for source in (
            emitter(behavior("wobble", by=[1, {"a": None}]), TEXTURE, behavior("spawnPoint"), behavior("late"),
                    behavior("alpha", alpha=keys((0, 1), (0.25, 0.5), (0.75, 0), isStepped=True, ease=EASE, note="x")),
                    behavior("movePath", path="sin(x) * 3", speed=keys((0, 30), (1, 70)), minMult=0.3, mine=1),
                    behavior("noRotation", rotation=15), behavior("blendMode", blendMode="color dodge"),
                    ease=EASE, addAtBack=True, emit=False, autoUpdate=True,
                    **{"my.key": {"a": 1}, "order": 3, "speed": {"start": 1}}),
            emitter(behavior("alphaStatic", alpha=0.1), behavior("alphaStatic", alpha=0.7),
                    behavior("scaleStatic", min=3, max=0.1),
                    behavior("spawnShape", type="rect", data={"x": 3, "y": -7, "w": 11, "h": 0.3}),
                    behavior("colorStatic", color="12abef"),
                    behavior("moveAcceleration", accel={"x": 1, "y": 2}, minStart=3, maxStart=4, rotate=True,
                             maxSpeed=50),
                    behavior("animatedRandom", anims=[{"framerate": 12, "loop": True, "textures": frames}]),
                    pos={"x": 0.1, "y": 9}, emitterLifetime=0.35, maxParticles=7, spawnChance=0.25, particlesPerWave=3),
            emitter(behavior("spawnBurst", start=10, spacing=30, distance=4),
                    behavior("textureOrdered", textures=["a", "b"]),
                    behavior("rotation", minStart=1, maxStart=2, minSpeed=0, maxSpeed=0, accel=0), spawnChance=0),
            emitter(behavior("spawnShape", type="polygonalChain", data=[points, points]),
                    behavior("textureRandom", textures=["a"]),
                    behavior("color", color=keys((0, "ff0000"), (0.1, "00ff00"), (1, "0000ff"))), emitterLifetime=-1),
        ):
            self.assertEqual(self.through_psjson(source), source)

    def test_a_games_own_shape_travels(self):
        source = emitter(TEXTURE, behavior("spawnShape", type="star", data={"points": 5}))
        self.assertEqual(self.through_psjson(source), source)
        self.assertEqual(self.findings("a.json"), ["a.json warning unknown-shape"])
        self.assertEqual(self.findings("a.json", "--engine=pixi5"), ["a.json error unknown-shape"])

    def test_the_upgrade_follows_version_4(self):
        speed, aim, gravity = {"start": 80, "end": 80}, {"min": 10, "max": 20}, {"x": 0, "y": 9}
        self.assertEqual(self.upgraded(spawnType="burst", particleSpacing=45, angleStart=5, startRotation=aim,
                                       speed=speed),
                         {"spawnBurst": {"start": 5, "spacing": 45, "distance": 0},
                          "moveSpeedStatic": {"min": 80, "max": 80}})
        self.assertEqual(self.upgraded(acceleration=gravity, rotationSpeed=aim)["moveAcceleration"],
                         {"accel": gravity, "minStart": 0, "maxStart": 0, "rotate": False})
        self.assertTrue(self.upgraded(acceleration=gravity, speed={"start": 5, "end": 1})["moveAcceleration"]["rotate"])
        self.assertEqual(self.upgraded(alpha=keys((0, 0.5), (1, 0.5)))["alphaStatic"], {"alpha": 0.5})
        self.assertEqual(self.upgraded(scale={"start": 2, "end": 2, "minimumScaleMultiplier": 0.5})["scaleStatic"],
                         {"min": 2, "max": 2})
        self.assertEqual(self.upgraded(speed=speed | {"minimumSpeedMultiplier": 0.1},
                                       minimumSpeedMultiplier=0.5)["moveSpeedStatic"],
                         {"min": 40, "max": 80})
        self.assertEqual(self.upgraded(speed=speed, acceleration=gravity, extraData={"path": "x/2"}),
                         {"movePath": {"path": "x/2", "speed": keys((0, 80), isStepped=True), "minMult": 1}})

    def test_the_upgrade_takes_a_texture(self):
        self.texture("spark.png")
        self.write("old.json", (EXAMPLES / "pixi/coins_from_editor.json").read_text())
        self.tool("psconv", "old.json", "--to=pixi", "--texture=spark.png", "--strict", "-o", "out/")
        self.assertIn(behavior("textureSingle", texture="spark.png"),
                      json.loads(self.read("out/old.pixi.json"))["behaviors"])
        self.assertEqual(self.findings("out", "--engine=pixi5", "--severity=note"), [])

    def test_the_ledger_names_what_another_format_cannot_run(self):
        source = emitter(TEXTURE, behavior("wobble"), behavior("movePath", path="sin(x)", speed=keys((0, 3), (1, 7))))
        self.tool("psconv", self.write("a.json", json.dumps(source)), "--to=gamecrom", "--report=report.json")
        ledger = json.loads(self.read("report.json"))["conversions"][0]["ledger"]
        dropped = {entry["name"]: entry["value"] for entry in ledger if entry["fate"] == "dropped"}
        self.assertEqual(dropped["path"], "sin(x)")
        self.assertIn("wobble", dropped["behaviors.1"])


class Playing(ToolTest):
    FLIGHT = behavior("moveSpeedStatic", min=32, max=32)

    def after_a_second(self, *behaviors):
        """One particle's figures."""
        self.write("a.json", json.dumps(emitter(TEXTURE, *behaviors, lifetime={"min": 2, "max": 2}, frequency=5)))
        last = list(csv.DictReader(self.tool("psdump", "--simulate=1", "-fcsv", "a.json").out.splitlines()))[-1]
        return [round(float(last[name] or 0), 1) for name in ("alive", "centre_x", "centre_y")]

    def test_a_missing_number_hides_particles_unless_it_is_replaced(self):
        aimless = behavior("rotationStatic", min=0)
        for hidden in (aimless, behavior("scaleStatic", max=1), behavior("spawnBurst", spacing=10)):
            self.assertEqual(self.after_a_second(self.FLIGHT, hidden), [0, 0, 0], hidden)
        for shown in ((aimless, behavior("noRotation")), (behavior("rotationStatic", min=None, max=0),),
                      (behavior("scaleStatic", max=1), behavior("scaleStatic", min=1, max=1))):
            self.assertEqual(self.after_a_second(self.FLIGHT, *shown), [1, 1, 0], shown)

    def test_movements_share_a_velocity(self):
        fall = behavior("moveAcceleration", accel={"x": 0, "y": 64}, minStart=96, maxStart=96)
        self.assertEqual(self.after_a_second(fall, self.FLIGHT), [1, 2, -2])
        self.assertEqual(self.after_a_second(self.FLIGHT, self.FLIGHT, fall), [1, 9, -3])

    def test_an_absurd_emitter_fills_its_pool(self):
        for fields in ({"frequency": 1e-9}, {"frequency": 1e-300}, {"particlesPerWave": 1e15}):
            self.write("a.json", json.dumps(emitter(TEXTURE, **fields)))
            rows = csv.DictReader(self.tool("psdump", "--simulate=0.5", "-fcsv", "a.json").out.splitlines())
            self.assertEqual(float(list(rows)[-1]["alive"]), 1000, fields)

    def test_rotations_add_up(self):
        spin = behavior("rotation", minStart=200, maxStart=200, minSpeed=5, maxSpeed=5)
        self.assertEqual(self.after_a_second(self.FLIGHT, behavior("rotationStatic", min=70, max=70), spin), [1, 0, 1])

    def test_the_ledger_names_a_movement_that_is_not_played(self):
        source = emitter(TEXTURE, behavior("moveSpeed", speed=keys((0, 3), (1, 7))), self.FLIGHT)
        self.tool("psconv", self.write("a.json", json.dumps(source)), "--to=cocos", "--report=report.json")
        self.assertIn("shares a velocity", self.read("report.json"))


class Editing(ServerTest):
    def ask(self, method, marked):
        text = '{"lifetime": {"min": 1, "max": 2}, "frequency": 0.1,\n' + marked
        client = self.server()
        client.open("a.json", text.replace("‸", ""))
        return client.at(method, "a.json", position(text.replace("‸", ""), text.index("‸")))

    def labels(self, marked):
        return [item["label"] for item in self.ask("completion", marked)]

    def test_completion_goes_by_the_type(self):
        self.assertIn("moveSpeed", self.labels('"behaviors": [{"type": "‸'))
        self.assertEqual(self.labels('"behaviors": [{"config": {"max": 1, ‸}, "type": "scaleStatic"}]}'), ["min"])
        self.assertEqual(self.labels('"behaviors": [{"type": "spawnShape", "config": {"type": "rect", "data": {"‸'),
                         ["x", "y", "w", "h"])
        self.assertEqual(self.labels('"behaviors": [{"type": "alpha", "config": {"alpha": {"list": [{‸'),
                         ["time", "value"])

    def test_completion_keeps_to_the_generation(self):
        self.assertNotIn("spawnType", self.labels('"behaviors": [], ‸}'))
        self.assertIn("spawnType", self.labels('"speed": {}, ‸}'))

    def test_hover(self):
        for marked, words in (('"behaviors": [{"type": "spawnBurst", "config": {"dis‸tance": 64}}]}', "2 units"),
                              ('"behaviors": [{"type": "no‸Rotation"}]}', "once its direction has been taken")):
            self.assertIn(words, self.ask("hover", marked)["contents"]["value"])
