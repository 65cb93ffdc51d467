"""What is Boo and what is not. The verdicts follow Boo's grammar, boo.g."""

from support import SCRIPT, ToolTest

SPAWN = SCRIPT + "    def spawn(p as Particle):\n"


def code(text):
    return SPAWN + "".join(f"        {line}\n" for line in text.split("\n"))


def members(text):
    return SCRIPT + "".join(f"    {line}\n" for line in text.split("\n"))


# Each is a script with one mistake, and the same script as --fix leaves it.
MENDED = [(code(wrong), code(right)) for wrong, right in [
    ("if p.Child == 0 && p.Size > 1:\n    pass", "if p.Child == 0 and p.Size > 1:\n    pass"),
    ("return if p.Child==0||p.Size>1", "return if p.Child==0 or p.Size>1"),
    ("return if !(p.Size > 1)", "return if not (p.Size > 1)"),
    ("if true:\n    pass\nelse if false:\n    pass\nelse:\n    pass",
     "if true:\n    pass\nelif false:\n    pass\nelse:\n    pass"),
    ("return if p.Child === 0", "return if p.Child == 0"),
    ("return if p.Child !== 0", "return if p.Child != 0"),
    ("return if p.Child <> 0", "return if p.Child != 0"),
    ("p.Vel = new Vector3d(1f, 2f, 3f)", "p.Vel = Vector3d(1f, 2f, 3f)"),
    ("p.Vel = Vector3d(1f, 2f, 3f,)", "p.Vel = Vector3d(1f, 2f, 3f)"),
    ("p.Vel = Vector3d(p.Size/2,p.Size/2,0)", "p.Vel = Vector3d(p.Size / 2,p.Size/2,0)"),
    ("p.Size = 1f if p.Child == 0 else 2f  # big", "p.Size = (1f if p.Child == 0 else 2f)  # big"),
    ("p.Size = 2.", "p.Size = 2.0"),
    ("p.Size = 2. * p.Life", "p.Size = 2.0 * p.Life"),
    ("for i in range(3)\n    pass", "for i in range(3):\n    pass"),
]] + [(members(wrong), members(right)) for wrong, right in [
    ("ParticleLife: 2f", "ParticleLife = 2f"),
    ("Wind: single = 2f", "Wind as single = 2f"),
    ("def spawn(self, p as Particle):\n    pass", "def spawn(p as Particle):\n    pass"),
    ("def spawn(p: Particle):\n    pass", "def spawn(p as Particle):\n    pass"),
    ("def nextSpawn() -> single:\n    return 1f", "def nextSpawn() as single:\n    return 1f"),
    ("def nextSpawn(self):\n    return 1f", "def nextSpawn():\n    return 1f"),
    ("def spawn(p as Particle)\n    pass", "def spawn(p as Particle):\n    pass"),
    ("def die(p as Particle):\n    return 1 if p.Child == 0 else 0",
     "def die(p as Particle):\n    return (1 if p.Child == 0 else 0)"),
]] + [(SCRIPT.replace(":", ""), SCRIPT)]

# Each is a script, the line of its one error, and words of what is said.
REFUSED = [
    (code("p.Size = p.Child == 0 ? 1f : 2f"), 4, "(b if a else c)"),
    (code("p.Size = p.Child == 0 ? -1f : 2f"), 4, "(b if a else c)"),
    (code("p.Vel = Vector3d(1f if true else 2f, 0, 0)"), 4, "(a if condition else b)"),
    (code("return if !p.Child == 0"), 4, "write not"),
    (code("p.Size = 2f\n  p.Size = 3f"), 5, "indentation"),
    (code("p.Size = 2f *"), 4, "no value"),
    (code("p.Size = 1e100f"), 4, "too large"),
    (code("p.Size ="), 4, "no value"),
    (code("p.Size = +2f"), 4, "no +"),
    (code("p.Size 2f"), 4, "missing comma, operator or ="),
    (code("p.Size = 2p.Life"), 4, "needs a *"),
    (code("p.Size = (float)p.Child"), 4, "cast single"),
    (code("p.Vel = Vector3d(1f 2f, 3f)"), 4, "comma"),
    (code("p.Vel = Vector3d(1f, 2f, 3f\np.Size = 1f"), 4, "never closed"),
    (code("if (p.Child == 0) {\n    p.Size = 1f;\n}"), 4, "no braces"),
    (code("for (i = 0; i < 3; i++):\n    pass"), 4, "range"),
    (code("f = lambda x: x"), 4, "{ x |"),
    (code("f = x => x"), 4, "{ x |"),
    (code("from = 1f"), 4, "another name"),
    (code("p.Size = 1f\nelse:\n    pass"), 5, "follows no if"),
    (code("try:\n    pass\np.Size = 1f"), 4, "except"),
    (code("if true:\np.Size = 1f"), 4, "nothing is indented"),
    (SPAWN, 3, "nothing is indented"),
    (SPAWN + "\t\tp.Size = 2f\n", 4, "tabs and spaces"),
    (members("def spawn(p as Particle): p.Size = 2f"), 3, "line of its own"),
    (members("def spawn(Particle p):\n    pass"), 3, "name as Type"),
    (members("def f(a as int = 1):\n    pass"), 3, "default"),
    (members("sizes as single[]"), 3, "(single)"),
    (members("p.Size = 1f"), 3, "belongs in a def"),
    (members("if true:\n    pass"), 3, "belongs in a def"),
    (members('name = "img\\glow.png"'), 3, "write /"),
    ('class ParticleController {\n    Texture = "spark.png";\n}\n', 1, "no braces"),
    ("SIZE = 2\n" + SCRIPT, 2, "into a class"),
    (SCRIPT + "import System\n", 3, "top of the file"),
]

# Each is a script, the rule of its one warning, and words of what is said.
DOUBTED = [
    (members("Collision = True"), "unknown-name", "did you mean true?"),
    (members("ParticleLife as float = 2f"), "unknown-name", "did you mean single?"),
    (members("def simulate(p as Particle, d as float):\n    pass"), "unknown-name", "did you mean single?"),
    (members("int count = 0"), "unknown-name", "count as int"),
    (members("def _random():\n    return 1\ndef nextSpawn():\n    return _randm()"), "unknown-name",
     "did you mean _random?"),
    (members("def a():\n    x = 1\ndef b():\n    return x"), "unknown-name", "x is not defined"),
    (code("size = 1f\np.Size = szie"), "unknown-name", "did you mean size?"),
    (code("p.Size = wobble()"), "unknown-name", "wobble is not defined"),
    (code("p.Size = Life"), "unknown-name", "p.Life"),
    (code("p.Size = sin(1)"), "unknown-name", "Math.Sin"),
    (code("p.Size = Math.sin(1)"), "unknown-name", "did you mean Sin?"),
    (code("p.Size = Mathf.Sin(1)"), "unknown-name", "did you mean Math?"),
    (code("p.Size = Random.Range(1, 2)"), "unknown-name", "NextDouble"),
    (code("p.Size = Random().NextFloat()"), "unknown-name", "NextDouble"),
    (code("let x = 1f"), "unknown-name", "var"),
    (code("p.BlendMode = Additive"), "unknown-name", "ParticleBlendMode.Additive"),
    (code("p.Vel = Vector3(1f, 2f, 3f)"), "unknown-name", "Vector3d"),
    (code("p.Vel.x = 3f"), "unknown-name", "did you mean X?"),
    (code("p.Col.Alpha = 1f"), "unknown-name", "did you mean A?"),
    (code("p.Size = 2.f"), "unknown-name", "digit"),
    (code("p.Col = Vector3d(1f, 1f, 1f)"), "wrong-type", "must be an Rgba"),
    (code('p.Size = "big"'), "wrong-type", "must be a number"),
    (code('if p.Life > 9:\n    p.BlendMode = "Additive"'), "wrong-type", "ParticleBlendMode"),
    (code("v = p.Vel * 2\np.Size = v"), "wrong-type", "not a Vector3d"),
    (code("p.Vel += 1f"), "wrong-type", "added"),
    (code("p.Lifespan = 2.5d"), "wrong-type", "end the number in f"),
    (code("p.Size = int(p.Life)"), "wrong-type", "cast int"),
    (members("ParticleLife = 2,5f"), "wrong-type", "2.5f"),
    (members("def f() as single:\n    return Vector2(1, 1)"), "wrong-type", "result of f"),
    (code("p.Vel = Vector3d(1f, 2f)"), "value-count", "takes 3"),
    (members("def f(a as int):\n    f()"), "value-count", "takes 1"),
    (code("p.Col = Rgba(255, 128, 0, 255)"), "out-of-range", "Rgba(1f, 0.502f, 0f, 1f)"),
    (code("p.Col = Rgba(Random().Next(256), 0, 0, 1)"), "out-of-range", "255"),
    (code("p.Col.A = 128"), "out-of-range", "255"),
    (members("r as Random = null\ndef nextSpawn():\n    return r.NextDouble()"), "unmade-random", "Random()"),
    (members("r as Random\ndef constructor():\n    r as Random = Random()\ndef die(p as Particle):\n"
             "    return self.r.Next(1)"), "unmade-random", "r is"),
]

CLEAN = [code(text) for text in [
    "p.Size = 1.5F + .5f + 1e-05f + 1e+09f * 0 + 0x1f + 1_000 + 2L", "pass", "var x = 1f\np.Size = x",
    "p.Size = (1f if p.Child == 0 else 2f)", "p.Size = 1f; p.Life = 0f;", "if p.Child: p.Size = 1f\nelse: p.Size = 2f",
    "p.Size = p.Life/2 + p.Life/3", "p.Size = p.Child cast single * 2", "p.Size = 1f + \\  # more\n2f",
    "p.Size = (1f if p.Child\nand true else\n2f)", "a, b = 1, 2\np.Size = a + b", "p.Col = Rgba(255 / 255f, 0, 0, 1)",
    "if true:\n    v = 1\nelse:\n    v = p.Vel\n    p.Pos = v", "p.Size = p.Vel.Length", "p.Size++\n--p.Size",
    "x = 1; if x:\n    pass\nelse:\n    pass",
    'print "${join(["a"], ")")} $(p.Size)", 1', "assert not p is null and 1 not in (2, 3), 'no'", "x = p?.Size",
    "f = { a as int, b | return a + b if a; print b }\ng = { 'a': 1, 2: [3,], }\nh = {}",
    "f = do (a):\n    return a\nf(1):\n    pass",
    "xs = [i * i for i in range(9) if i % 2]\nys = xs[1:-1] + xs[::2] + (of int: 1, 2) + (,)",
    "x = List[of int](Capacity: 2) { 1, 2 }",
    "for i as int, j in zip([1], [2]):\n    continue unless i\nor:\n    pass\nthen:\n    pass",
    ":again\ngoto again if false",
    "try:\n    raise 'x'\nexcept e as Exception if true:\n    raise\nfailure:\n    pass\nensure:\n    pass",
    "a = 'a' =~ /(a|#)\\//i or 'b' !~ @/ [b/",
    "a = [|\n    def f():\n        return $(g([| '|]' |]))\n|]\nb = [| x + 1 |]",
    "x as (int, 2)\ny as callable(int) as int*\nz as List of int? = null", "n = 1\nn <<= 1\nn |= ~n ^ 2 ** 3",
]] + [members(text) for text in [
    'a as int\ndef f([required] b as string):\n"""Doc."""\n    a = 1',
    "public static final Wind = 2f", "def simulate(p as Particle, d as System.Single):\n    pass",
    "def f(p as string):\n    return p.Length",
    "r as Random\ndef constructor():\n    self.r = Random(1)\ndef nextSpawn():\n    return r.NextDouble()",
    '[Getter(Hue)] _hue = 1\nTwice as int:\n"""Doc."""\n    get: return Hue * 2\n    private set:\n'
    '        _hue = value',
    "self[i as int]:\n    get:\n        return i",
    "event Done as EventHandler\ncallable Step(ref a as int, *b as (int)) as int",
    "def f[of T(class, constructor)]([required] a as T) as T:\n    return a",
    "def f(a as int):\n    f(1, 2)\ndef f(a as int, b as int):\n    f(1)",
    "interface I:\n    def f()\n    Name as string:\n        get\nenum E:\n    A = 1\n    B\nstruct S(I):\n    pass",
]] + [
    "namespace A.B\nimport System\nfrom System.Text import *\nimport System.IO from 'mscorlib' as IO\npublic "
    + members("b = StringBuilder()"),
    'class ParticleController:\n    Texture as string\n    def constructor():\n        Texture = "spark.png"\n',
    code("pass").replace("    ", "\t"),
]

# These parse, whatever their names mean.
ODD = [code(text) for text in [
    "p.Size = 1.5e+300", "assert ++self.n", "using a:\n    def f(): return 1\n    def g:\n        pass",
    "a = [| b /* it's |] */ |]", "a = [| /'#/ |]", "a = [| `'` |]",
]] + [members(text) for text in [
    "a as int;;", "def yield():\n    pass", 'f = def():\n    pass\n"""Doc."""', "ParticleLife = 1e100",
]] + [before + SCRIPT for before in ["trace -1\n", "trace if true\n", "import System()\n"]] + [
    SCRIPT + "a = 1\ndef f(): return a\n",
    "import System; class A:\n    pass\n" + SCRIPT,
]


class Boo(ToolTest):
    def said(self, script):
        return self.lint("--no-assets", self.write("a.psys", script))["findings"]

    def test_a_mistake_with_one_answer_is_mended(self):
        for wrong, right in MENDED:
            with self.subTest(wrong):
                self.assertEqual([(f["severity"], f["rule"]) for f in self.said(wrong)], [("error", "syntax")])
                self.tool("pslint", "--no-assets", "--fix", "--strict", "a.psys")
                self.assertEqual(self.read("a.psys"), right)

    def test_what_does_not_parse_is_one_error_at_its_place(self):
        for script, line, words in REFUSED:
            with self.subTest(script):
                found = self.said(script)
                self.assertEqual([(f["severity"], f["rule"], f["line"]) for f in found], [("error", "syntax", line)])
                self.assertIn(words, found[0]["message"] + found[0]["help"])
                self.tool("pslint", "--no-assets", "--fix", "a.psys", status=1)
                self.assertEqual(self.read("a.psys"), script)

    def test_what_parses_and_cannot_work_is_one_warning(self):
        for script, rule, words in DOUBTED:
            with self.subTest(script):
                found = self.said(script)
                self.assertEqual([(f["severity"], f["rule"]) for f in found], [("warning", rule)])
                self.assertIn(words, found[0]["message"] + found[0].get("help", ""))

    def test_valid_boo_is_clean(self):
        for script in CLEAN:
            with self.subTest(script):
                self.assertEqual([f["message"] for f in self.said(script)], [])

    def test_odd_boo_is_no_error(self):
        for script in ODD:
            with self.subTest(script):
                self.assertEqual([f["message"] for f in self.said(script) if f["severity"] == "error"], [])

    def test_a_conversion_says_that_a_colour_is_out_of_range(self):
        run = self.tool("psconv", "-", "--to=gamecrom", stdin=code("p.Col = Rgba(255, 128, 0, 255)"))
        self.assertIn("colours run from 0 to 1", run.err)

    def test_what_is_written_is_valid(self):
        own = ["import System\n" + SCRIPT + "count = 1\nprint count\n", members("a = 2f\nb = a\nWind = a")]
        for script in own + [text for text in CLEAN if '"""' not in text]:
            with self.subTest(script):
                self.assertEqual([f["message"] for f in self.said(self.convert(script, "psys"))], [])
