"""Hover, completion and go to definition. In a text, ‸ is the cursor."""

from lsp import ServerTest, edited, offset, position, uri_of
from support import EXAMPLES, FULL, SCRIPT, UNIT, particles, unit_using

UNIT_FOLDER = "mod/factions/f/units/u"


def xml(body, root="unit-particle-system"):
    return f"<{root}>\n\t{body}\n</{root}>\n"


def txt(body):
    return f"imageFileName = spark.png;\nmaxParticles = 5;\nlinkToEmitter = true;\n{body}"


def gamecrom(data):
    return '{"type": "ParticleSystem", "particleData": {' + data


def psjson(body):
    return '{"psjson": 1,\n' + body


def spawn(line):
    return f"{SCRIPT}    def spawn(bit as Particle):\n        {line}"


class Editing(ServerTest):
    def setUp(self):
        super().setUp()
        self.client = self.server()

    def ask(self, method, name, marked):
        text = marked.replace("‸", "")
        self.client.open(name, text)
        answer = self.client.at(method, name, position(text, marked.index("‸")))
        self.client.tell("didClose", name)
        return answer

    def hover(self, name, marked):
        answer = self.ask("hover", name, marked)
        return answer and answer["contents"]["value"]

    def labels(self, name, marked):
        return [item["label"] for item in self.ask("completion", name, marked)]

    def accept(self, name, marked, label):
        """The cursor's line once that suggestion is taken."""
        edit = next(item["textEdit"] for item in self.ask("completion", name, marked) if item["label"] == label)
        return edited(marked.replace("‸", ""), [edit]).split("\n")[edit["range"]["start"]["line"]].strip()

    def test_hover_gives_seconds_and_world_units(self):
        for name, marked, value in (
            ("a.xml", xml('<energy-‸max value="60"/>'), "1.5 s"),
            ("a.xml", xml('<!-- 😀 --><emission-rate value="‸3"/>'), "120 particles/s"),
            ("a.xml", xml('<off‸set x="1" y="2" z="3"/>'), "1, 2, 3 units"),
            ("a.xml", xml('<size\n<gravity val‸ue="0.5"'), "20 units/s²"),
            ("a.xml", xml('<trajectory type="linear"><sp‸eed value="9"/>', "projectile-particle-system"), "9 units/s"),
            ("u.xml", unit_using('<particles><particle-file path="a.xml"><energy-var value="‸20"/>'), "0.5 s"),
            ("a.txt", txt("particleLife‸Ms = 2500;"), "2.5 s"),
            ("a.txt", txt("particleLifeMs = 2500 rndRange = 5‸00;"), "0.5 s"),
            ("a.txt", txt("velocity‸XY = 32, 16 rndRangeXY = 1, 1;"), "60, -30 units/s, with y up"),
            ("a.txt", txt("emitterLifeMs = ‸0;"), "never"),
            ("a.json", gamecrom('"spe‸ed": 64}}'), "2 units/s"),
            ("a.json", gamecrom('"rate": 1 "spread": 3.14‸159'), "180 degrees"),
            ("a.psys", SCRIPT + "    Spawn‸Rate = 0.25f # fast\n", "4 particles/s"),
            ("a.psys", spawn("bit.Lifespan = 1‸.5f"), "1.5 s"),
            ("a.ps.json", psjson('"spawn": {"offset": [1, ‸2, 3]}}'), "1, 2, 3 units"),
            ("a.ps.json", psjson('"children": [{"overrides": {"lifespan": {"li‸fe": 2'), "2 s"),
        ):
            with self.subTest(marked):
                self.assertEqual(self.hover(name, marked).split("\n")[-1], f"- Value: {value}")

    def test_hover_gives_help_range_and_default(self):
        self.assertEqual(self.hover("a.json", gamecrom('"opacity‸Min": "x"}}')),
                         "**opacityMin**\n\nThe least opacity.\n\n- Range: from 0 to 1\n- Default: 0.5 (assumed)")
        self.assertIn("colour at death.\n\n- Range: from 0 to 1",
                      self.hover("a.xml", xml('<color-no-energy r‸ed="1"/>')))
        self.assertIn("Default: 1", self.hover("a.ps.json", psjson('"lifespan": {"li‸fe": 2}}')))
        self.assertIn("particle's factor", self.hover("a.ps.json", psjson('"glest": {"blend-func.s‸rc": "one"}}')))
        self.assertIn("def spawn(p as Particle)", self.hover("a.psys", SCRIPT + "    def sp‸awn(p as Particle):\n"))
        self.assertNotIn("Value", self.hover("a.psys", spawn("bit.Si‸ze = 2 * width")))

    def test_comments_and_other_files_get_nothing(self):
        for name, marked in (
            ("a.xml", xml('<!-- <si‸ze value="1"/> -->')),
            ("a.xml", xml('<size value="1"></si‸ze>')),
            ("a.xml", '<project><si‸ze value="1"/></project>'),
            ("u.xml", '<unit><parameters><si‸ze value="1"/></parameters></unit>'),
            ("a.txt", txt("/// sca‸le = 1;")),
            ("notes.txt", "The sca‸le of it all.\n"),
            ("a.json", gamecrom('/* "ra‸te": 1 */ }}')),
            ("package.json", '{"ty‸pe": "module"}'),
            ("a.psys", SCRIPT + "    # Spawn‸Rate = 1"),
        ):
            with self.subTest(marked):
                self.assertIsNone(self.hover(name, marked))
                self.assertEqual(self.labels(name, marked), [])
                self.assertIsNone(self.ask("definition", name, marked))

    def test_completion_mends_half_typed_text(self):
        self.texture("art/spark.png")
        for name, marked, label, line in (
            ("a.xml", xml('<ene‸\n<size value="1"/>'), "energy-max", "<energy-max"),
            ("a.xml", xml("ene‸"), "energy-max", "<energy-max"),
            ("a.xml", '<unit-particle-system>\n<size value="1">\n<‸', "speed", "<speed"),
            ("a.xml", xml('<!--😀--><color red="1" ‸/>'), "green", '<!--😀--><color red="1" green/>'),
            ("a.xml", xml('<primitive value="q‸'), "quad", '<primitive value="quad"'),
            ("a.xml", xml("<fixed value=‸/>"), "true", '<fixed value="true"/>'),
            ("a.xml", xml('<texture path="art/s‸ luminance="true"/>'), "spark.png",
             '<texture path="art/spark.png" luminance="true"/>'),
            ("a.txt", txt("scale = 1\nemitS‸\nangle = 2;"), "emitSpeed", "emitSpeed"),
            ("a.txt", txt("alphaMode = ‸\nangle = 2;"), "add", "alphaMode = add"),
            ("a.txt", txt("emitPosXY = 1, 2 rn‸"), "rndRangeXY", "emitPosXY = 1, 2 rndRangeXY"),
            ("a.txt", txt("imageFileName = art/‸;"), "spark.png", "imageFileName = art/spark.png;"),
            ("a.json", gamecrom('\n"rate": 1\n"li‸\n}}'), "life", '"life"'),
            ("a.json", gamecrom('\nli‸'), "life", '"life"'),
            ("a.json", gamecrom('\n"si‸": 1}}'), "sizeMin", '"sizeMin": 1}}'),
            ("a.json", gamecrom('},\n"looping": ‸}'), "false", '"looping": false}'),
            ("a.json", gamecrom('},\n"simulationSpace": ‸'), "world", '"simulationSpace": "world"'),
            ("a.json", gamecrom('\n"texture": "art/‸, "rate": 1}}'), "spark.png",
             '"texture": "art/spark.png", "rate": 1}}'),
            ("a.psys", SCRIPT + "    Spa‸", "SpawnRate", "SpawnRate"),
            ("a.psys", SCRIPT + "    def si‸", "simulate", "def simulate(p as Particle, d as single):"),
            ("a.psys", spawn("bit.‸"), "Vel", "bit.Vel"),
            ("a.psys", spawn("bit.BlendMode = ‸"), "Screen", "bit.BlendMode = ParticleBlendMode.Screen"),
            ("a.psys", spawn("bit.BlendMode = ParticleBlendMode.S‸"), "Screen",
             "bit.BlendMode = ParticleBlendMode.Screen"),
            ("a.psys", 'class ParticleController:\n    Texture = "art/‸', "spark.png", 'Texture = "art/spark.png"'),
            ("a.ps.json", psjson('"em‸'), "emission", '"emission"'),
            ("a.ps.json", psjson('"drawing": {"blend": "‸"}}'), "screen", '"drawing": {"blend": "screen"}}'),
            ("a.ps.json", psjson('"source": {"base": "art"},\n"drawing": {"texture": ‸'), "spark.png",
             '"drawing": {"texture": "spark.png"'),
        ):
            with self.subTest(marked):
                self.assertEqual(self.accept(name, marked, label), line)

    def test_completion_offers_only_what_the_engine_would_read(self):
        offered = set(self.labels("a.xml", xml('<‸\n<size value="1"/>')))
        self.assertLessEqual({"radius", "child-particles"}, offered)
        self.assertFalse(offered & {"size", "trajectory", "color2"})
        self.assertIn("color2", self.labels("a.xml", xml('<draw-count value="1"/><‸')))
        self.assertEqual(self.labels("a.xml", xml('<trajectory type="parabolic"><‸', "projectile-particle-system")),
                         ["speed", "scale"])
        self.assertEqual(self.labels("a.xml", xml('<child-particles value="true"><‸')), ["particle-file"])
        self.assertNotIn("maxParticles", self.labels("a.txt", txt("‸")))
        self.assertEqual(self.labels("a.psys", spawn("‸")), [])

    def test_paths_are_of_the_right_sort(self):
        for name in ("b.xml", "a.xml", "c.g3d", "d.PNG", "e.wav", "sub/f.bmp"):
            self.write(name, "")
        self.assertEqual(self.labels("a.xml", xml('<texture path="‸"/>')), ["d.PNG", "sub/"])
        self.assertEqual(self.labels("a.xml", xml('<model path="‸"/>')), ["c.g3d", "sub/"])
        self.assertEqual(self.labels("a.xml", xml('<child-particles><particle-file path="‸"/>')), ["b.xml", "sub/"])
        self.assertEqual(self.labels("a.txt", txt("animFileName = ‸")), ["a.xml", "b.xml", "sub/"])
        self.assertEqual(self.labels("a.xml", xml('<texture path="none/‸"/>')), [])

    def test_a_mod_decides_the_kind_and_where_paths_start(self):
        self.write("mod/mod.xml", "<tech-tree/>")
        self.texture(f"{UNIT_FOLDER}/own.bmp")
        self.texture("mod/commondata/common.bmp")
        self.write(f"{UNIT_FOLDER}/u.xml", unit_using(
            '<projectile value="true"><particle value="true" path="fx/a.xml"/></projectile>', skill="attack"))
        self.write(f"{UNIT_FOLDER}/fx/a.xml", UNIT)
        name = f"{UNIT_FOLDER}/fx/a.xml"
        self.assertIn("trajectory", self.labels(name, xml("<‸", "particle-system")))
        self.assertEqual(self.labels(name, xml('<texture path="‸')), ["fx/", "own.bmp"])
        self.assertEqual(self.labels(name, xml('<texture path="$COMMONDATAPATH/‸')), ["common.bmp"])

    def test_definition_opens_the_effect(self):
        self.write("mod/mod.xml", "<tech-tree/>")
        for name, marked, target in (
            ("a.xml", xml('<child-particles value="true"><particle-file path="k‸id.xml"/>'), "kid.xml"),
            ("a.xml", xml('<child-particles value="true"><particle‸-file path="KID.xml"/>'), "kid.xml"),
            (f"{UNIT_FOLDER}/u.xml", unit_using(particles("fx/‸a.xml")), f"{UNIT_FOLDER}/fx/a.xml"),
            (f"{UNIT_FOLDER}/u.xml", unit_using('<splash><particle path="$COMMONDATAPATH/‸b.xml"/>'),
             "mod/commondata/b.xml"),
            ("a.txt", txt("particleFileName = my é/k‸id.txt;"), "my é/kid.txt"),
            ("a.ps.json", psjson('"children": [{"path": "k‸id.xml"}]}'), "kid.ps.json"),
        ):
            with self.subTest(marked):
                path = self.write(target, "")
                self.assertEqual(self.ask("definition", name, marked)["uri"], uri_of(path))
        self.assertIsNone(self.ask("definition", "a.xml", xml('<child-particles><particle-file path="no‸ne.xml"/>')))
        self.assertIsNone(self.ask("definition", "a.xml", xml('<child-particles><particle-file path="mo‸d"/>')))

    def test_line_ends_do_not_matter(self):
        for name, marked in (("a.xml", xml('<size value="1"\n<primitive value="‸')),
                             ("a.txt", txt("alphaMode = a‸\nscale = 1;")),
                             ("a.json", gamecrom('\n"li‸\n"rate": 1')), ("a.psys", SCRIPT + "    Sp‸\n")):
            plain = self.ask("completion", name, marked)
            self.assertTrue(plain)
            self.assertEqual(self.ask("completion", name, marked.replace("\n", "\r\n")), plain)

    def test_any_start_of_a_file_gets_edits_around_the_cursor(self):
        for path in [*sorted(FULL.glob("*.*")), EXAMPLES / "psjson/halo.ps.json"]:
            text = path.read_text(errors="replace")
            for cut in range(0, len(text), len(text) // 40 + 1):
                for marked in (text[:cut] + "‸", text[:cut] + "‸" + text[cut:]):
                    self.hover(path.name, marked)
                    for item in self.ask("completion", path.name, marked)[:1]:
                        start, end = (offset(text, item["textEdit"]["range"][side]) for side in ("start", "end"))
                        self.assertTrue(start <= cut <= end and "\n" not in text[start:end], marked)

    def test_deep_nesting_is_answered(self):
        self.assertEqual(self.labels("a.ps.json", psjson('"a": ' + "[" * 100000 + "‸")), [])
        self.assertIn("size", self.labels("a.xml", xml("<a>" * 20000 + "<‸")))
