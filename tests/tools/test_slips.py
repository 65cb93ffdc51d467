"""Slips in hand-written JSON and txt: each is one finding, and its fix gives what was meant."""

import json

from support import ToolTest

SYSTEM = """{
  "type": "ParticleSystem",
  "looping": true,
  "simulationSpace": "world",
  "particleData": {
    "rate": 20,
    "life": 0.5,
    "spread": 6.283,
    "color": "#ff8800",
    "texture": "fx/spark.png"
  },
  "tags": [1, 2],
  "startDelay": 3
}
"""
EFFECT = """imageFileName = glow.png;
alphaMode = add;
particleLifeMs = 3000;
velocityXY = 1, -2;
angle = 90;
scaleParam = 0.5, 1, 1000;
colour = ff8800ff;
"""
SAFE, GUESS, NO_FIX = True, False, None

# What is right, what was typed, and how sure the fix is.
JSON_SLIPS = [
    ("20,", "20", SAFE), ("20,", "20;", SAFE), ("20,", "20,,", SAFE), ('png"', 'png",', SAFE), ("},", "}", SAFE),
    ("1, 2]", "1 2]", SAFE), ("2]", "2,]", SAFE), ('"rate"', "rate", SAFE), ('"rate"', "'rate'", SAFE),
    ('"type"', "type", SAFE), ('"world"', "'world'", SAFE), ('"world"', "“world”", SAFE), ('"world"', '"world”', SAFE),
    ('"rate"', '"rate', SAFE), ('"rate"', 'rate"', SAFE), ('"rate":', '"rate"', SAFE), ('"rate":', '"rate"=', SAFE),
    ('"rate":', '"rate"::', SAFE), ("true", "True", SAFE), ("true", '"true"', SAFE), ("20", '"20"', SAFE),
    ("0.5", ".5", SAFE), ("0.5", "0,5", SAFE), ("0.5", "0.5f", SAFE), ("0.5", "1/2", SAFE), ("20", "+20", SAFE),
    ("20", "20.", SAFE), ("6.283", "Math.PI * 2", SAFE), ("6.283", "2*Math.PI", SAFE), ('"#ff8800"', "#ff8800", SAFE),
    (" 20", "\u00a020", SAFE), ("3\n}", "3\n};", SAFE), ('"world"', '"World"', SAFE), ("0.5", '"500ms"', SAFE),
    ("6.283", '"6.283rad"', SAFE),
    ("0.5", "500ms", GUESS), (": 3", ": 3s", GUESS), ("true", "yes", GUESS), ("true", "1", GUESS),
    ('"world"', "world", GUESS), ('"world"', '"world', GUESS), ('"world"', '"global"', GUESS), ("fx/", "fx\\", GUESS),
    ('"ParticleSystem"', "ParticleSystem", GUESS), ('"fx/spark.png"', "fx/spark.png", GUESS),
    ("20,", "20, // it's {fast", GUESS), ("20,", "20, # fast", GUESS), ("20,", "20 /* a\nb */,", GUESS),
    ("3\n}", "3", GUESS), ("  },", "  ,", GUESS), ("2]", "2", GUESS), ("2]", "2}", GUESS), ("  },", "  }},", GUESS),
    ("3\n}", "3\n}}", GUESS), ("{", "const fire = {", GUESS),
    ("looping", "loop", GUESS), ("startDelay", "delay", GUESS), ("life", "lifetime", GUESS),
    ("20", "", NO_FIX), ("20", "NaN", NO_FIX), ("20", "1.2.3", NO_FIX), ('a": {', 'a":', NO_FIX), ("{", "", NO_FIX),
    ("20", "Math.random() * 5", NO_FIX), ("20", "1e999", NO_FIX),
]
TXT_SLIPS = [
    ("glow.png", '"glow.png"', SAFE), ("glow.png", "'glow.png'", SAFE), ("glow.png", "“glow.png”", SAFE),
    ("add", "additive", SAFE), ("add", "Add", SAFE), ("add", '"add"', SAFE), ("3000", "3s", SAFE),
    ("3000", "3 seconds", SAFE), ("3000", "3000ms", SAFE), ("3000", "3 * 1000", SAFE),
    ("1000;", "1s;", SAFE), ("90", "90deg", SAFE), ("90", "90°", SAFE), ("1, -2", "1 -2", SAFE), ("-2;", "-2,;", SAFE),
    ("-2;", "-2px;", GUESS), ("90;", "90", SAFE), ("angle =", "angle:", SAFE), ("angle =", "angle ==", SAFE),
    ("ff8800ff", "#ff8800ff", SAFE), ("ff8800ff", "ff8800", GUESS), ("0.5,", "50%,", GUESS), ("90", "PI/2", GUESS),
    ("angle =", "angle", GUESS), ("particleLifeMs", "lifetime", GUESS), ("imageFileName", "imageFilename", GUESS),
    ("90", "80-100", NO_FIX),
]


class Slips(ToolTest):
    def check(self, name, clean, slips, meaning):
        for right, typed, safe in slips:
            with self.subTest(typed=typed, right=right):
                self.assertIn(right, clean)
                self.write(name, clean.replace(right, typed, 1))
                findings = self.lint("--no-assets", name)["findings"]
                self.assertEqual([f.get("fix", {}).get("safe") for f in findings], [safe], findings)
                if safe is not NO_FIX:
                    self.tool("pslint", "--no-assets", "--strict", "--fix", *([] if safe else ["--unsafe-fixes"]), name)
                    self.assertEqual(meaning(self.read(name)), meaning(clean))

    def test_json(self):
        self.check("a.json", SYSTEM, JSON_SLIPS, json.loads)

    def test_txt(self):
        self.check("a.txt", EFFECT, TXT_SLIPS, str)

    def test_one_run_shows_every_mistake(self):
        self.write("a.json",
                   "{type: 'ParticleSystem'\n looping: False, particleData: {rate: -1 life: .5, spread: Math.PI,}}")
        findings = self.lint("a.json", status=1)["findings"]
        self.assertEqual(sorted(f["rule"] for f in findings), ["out-of-range"] + ["syntax"] * 13)
        self.tool("pslint", "--fix", "a.json", status=1)
        self.assertEqual(json.loads(self.read("a.json")), {
            "type": "ParticleSystem", "looping": False, "particleData": {"rate": -1, "life": 0.5, "spread": 3.142}})

    def test_brackets_around_a_vector(self):
        self.write("a.txt", EFFECT.replace("1, -2", "(1, -2)"))
        self.tool("pslint", "--no-assets", "--fix", "a.txt")
        self.assertEqual(self.read("a.txt"), EFFECT)

    def test_a_game_object_has_its_own_gravity_and_colour(self):
        self.write("a.json", '{"type": "ParticleSystem", "w": 32, "gravity": 400, "color": "#fff", "particleData": {}}')
        self.assertEqual(self.findings("a.json"), [])

    def test_only_local_particles_follow_the_scale_of_their_object(self):
        def converted(space, scale, factor):
            data = {"speed": 50 * factor, "gravity": 10 * factor, "sizeMin": 4 * factor, "sizeMax": 8 * factor}
            return self.convert(json.dumps({"type": "ParticleSystem", "simulationSpace": space, "scaleX": scale,
                                            "scaleY": scale, "particleData": data}), "txt", "--no-assets")

        self.assertEqual(converted("local", 2, 1), converted("local", 1, 2))
        self.assertEqual(converted("world", 2, 1), converted("world", 1, 1))
