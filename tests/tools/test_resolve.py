"""psconv --to psjson --resolve."""

import json
import re
import shutil
import struct
import zlib

import jsonschema
from support import CASES, EXAMPLES, FORMATS, FULL, SCRIPT, SOURCE, UNIT, ToolTest, changed, with_children

SPELLED_OUT = {"emission": {"duration", "pool"}, "lifespan": {"life"}, "spawn": {"shape"}, "sizing": {"size"},
               "coloring": {"color"}, "drawing": {"texture", "primitive", "blend"}}


def emitters(effect):
    yield effect
    for child in effect.get("children", []):
        yield from emitters(child["overrides"])


def rgb_png():
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", 1, 1, 8, 2, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress(b"\0\x80\x80\x80")) + chunk(b"IEND", b""))


def grey_jpeg():
    """One block with no coefficients. Each Huffman table has the one code 0."""
    def segment(marker, data):
        return struct.pack(">BBH", 0xff, marker, len(data) + 2) + data

    return (b"\xff\xd8" + segment(0xdb, b"\0" + b"\1" * 64) + segment(0xc0, bytes([8, 0, 8, 0, 8, 1, 1, 0x11, 0]))
            + segment(0xc4, b"\0\1" + bytes(16)) + segment(0xc4, b"\x10\1" + bytes(16))
            + segment(0xda, bytes([1, 1, 0, 0, 63, 0])) + b"\x3f\xff\xd9")


class Resolve(ToolTest):
    def resolve(self, source, *flags, output="out", status=0):
        """The entries of the report for what was converted."""
        run = self.tool("psconv", source, "--to=psjson", "--resolve", "-o", f"{output}/", "--report=-", *flags,
                        status=status)
        return json.loads(run.out)["conversions"]

    def resolve_one(self, source, *flags):
        report, = self.resolve(source, *flags)
        losses = {entry["name"] for entry in report["ledger"] if entry["fate"] in ("dropped", "approximated")}
        self.assertEqual(report["status"], "converted")
        return json.loads(self.read(next(name for name in report["outputs"] if name.endswith(".ps.json")))), losses

    def simulation(self, path):
        text = self.tool("psdump", "-fjson", "--simulate=3", path, status=None).out
        return json.JSONDecoder().raw_decode(text)[0]["info"]["simulation"]

    def test_every_sample_plays_the_same_with_no_word_of_its_engine(self):
        schema = jsonschema.Draft7Validator(json.loads((SOURCE / "schemas/psjson.schema.json").read_text()))
        samples = [path for folder in (EXAMPLES, FULL, CASES, *CASES.parent.glob("psjson-*"))
                   for path in sorted(folder.rglob("*")) if path.name.endswith(tuple(FORMATS.values()))]
        formats = set()
        for sample in samples:
            with self.subTest(str(sample.relative_to(SOURCE))):
                if self.tool("psconv", sample, "--to=psjson", status=None).returncode != 0:
                    continue
                self.tool("psconv", sample, "--resolve", "--force", "--no-copy-assets", "-o", "out/a.ps.json")
                effect = json.loads(self.read("out/a.ps.json"))
                schema.validate(effect)
                self.assertNotIn("source", effect)
                for emitter in emitters(effect):
                    self.assertFalse(emitter.keys() & FORMATS.keys() - {"psjson"})
                    self.assertTrue(emitter["emission"].keys() & {"rate", "gap"})
                    self.assertFalse([child for child in emitter.get("children", []) if "path" in child])
                    for group, keys in SPELLED_OUT.items():
                        self.assertLessEqual(keys, emitter[group].keys())
                self.write("out/bare.ps.json", json.dumps(effect))
                self.assertEqual(self.simulation("out/bare.ps.json"), self.simulation(sample))
                self.tool("psconv", "out/a.ps.json", "--resolve", "--strict", "--force", "--no-copy-assets", "-o",
                          "out/b.ps.json")
                self.assertEqual(self.read("out/b.ps.json"), self.read("out/a.ps.json"))
                formats.add(sample.suffix)
        self.assertEqual(formats, {".xml", ".txt", ".json", ".psys", ".plist", ".pex"})

    def test_what_the_engine_adds_is_there(self):
        effect, _ = self.resolve_one(CASES / "splash.xml")
        self.assertEqual((effect["spawn"]["shape"], effect["drawing"]["blend"]), ("spray", "additive"))

    def test_numbers_keep_every_digit(self):
        text = json.dumps({"psjson": 1, "emission": {"rate": 0.1 + 0.2}, "motion": {"velocity": [1 / 3, 0.1, 1e-20]}})
        resolved = self.convert(text, "psjson", "--resolve")
        self.assertEqual(json.loads(resolved)["emission"]["rate"], 0.1 + 0.2)
        self.assertIn("[0.3333333333333333, 0.1, 1e-20]", resolved)

    def test_overrides_are_merged_and_a_child_does_not_take_its_parents_texture(self):
        self.texture("spark.bmp")
        self.write("plain.xml", changed(UNIT, 'texture value="true"', 'texture value="false"'))
        self.write("fire.xml", with_children(UNIT, '<particle-file path="plain.xml"><size value="7"/></particle-file>'))
        parent, child = emitters(self.resolve_one("fire.xml", "--no-copy-assets")[0])
        self.assertEqual((parent["drawing"]["texture"], child["drawing"]["texture"]), ("../spark.bmp", None))
        self.assertEqual(child["sizing"]["size"], 7)
        self.write("bare.ps.json", '{"psjson": 1}')
        self.write("top.ps.json", json.dumps({"psjson": 1, "drawing": {"texture": "spark.bmp"},
                                              "children": [{"path": "bare.ps.json"}]}))
        self.assertIsNone(list(emitters(self.resolve_one("top.ps.json")[0]))[1]["drawing"]["texture"])

    def test_paths_lead_from_the_output_to_the_assets(self):
        for sample in (CASES / "child-ok.xml", CASES / "texture-dotdot.xml", CASES / "model-ok.xml",
                       EXAMPLES / "txt/fireflies.txt", EXAMPLES / "empeld/fireworks.psys"):
            for emitter in emitters(self.resolve_one(sample, "--no-copy-assets")[0]):
                for path in filter(None, (emitter["drawing"]["texture"], emitter["drawing"].get("model"))):
                    self.assertTrue((self.folder / "out" / path).is_file(), path)

    def test_an_engine_variable_is_worked_out(self):
        self.texture("tech/commondata/spark.bmp")
        self.write("tech/tech.xml", "<tech-tree/>")
        self.write("tech/factions/f/units/u/a.xml", changed(UNIT, "spark.bmp", "$COMMONDATAPATH/spark.bmp"))
        effect, _ = self.resolve_one("tech/factions/f/units/u/a.xml", "--no-copy-assets")
        self.assertEqual(effect["drawing"]["texture"], "../tech/commondata/spark.bmp")

    def test_copied_textures_are_png_with_alpha_and_the_folder_stands_alone(self):
        self.texture("in/spark.bmp")
        self.write("in/grey.png", rgb_png())
        self.write("in/child.xml", changed(changed(UNIT, "spark.bmp", "grey.png"), 'ance="true"', 'ance="false"'))
        self.write("in/fire.xml", with_children(UNIT, '<particle-file path="child.xml"/>'))
        self.tool("psconv", "in/fire.xml", "--to=gamecrom", "--copy-assets", "-o", "baked/")
        effect, _ = self.resolve_one("in/fire.xml", "--copy-assets")
        shutil.rmtree(self.folder / "in")
        self.assertEqual(self.files("out"), ["fire.ps.json", "grey.png", "spark.png"])
        for emitter, name in zip(emitters(effect), ("spark.png", "grey.png"), strict=True):
            self.assertEqual((emitter["drawing"]["texture"], emitter["drawing"].get("luminance")), (name, None))
            self.assertEqual((self.folder / "out" / name).read_bytes()[25], 6)
        self.assertEqual((self.folder / "out/spark.png").read_bytes(), (self.folder / "baked/spark.png").read_bytes())
        self.tool("pslint", "--strict", "out")
        self.resolve("out/fire.ps.json", "--copy-assets", "--strict", output="again")
        for name in self.files("out"):
            self.assertEqual((self.folder / "again" / name).read_bytes(), (self.folder / "out" / name).read_bytes())
        (self.folder / "out/grey.png").unlink()
        self.assertRegex(*self.findings("out"), "fire.ps.json .* missing-file")

    def test_libpng_does_not_speak_of_a_colour_profile(self):
        chunk = b"iCCP" + b"odd\0\0" + zlib.compress(b"not a profile")
        framed = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        self.write("grey.png", rgb_png()[:33] + framed + rgb_png()[33:])
        self.write("a.ps.json", '{"psjson": 1, "drawing": {"texture": "grey.png"}}')
        run = self.tool("psconv", "a.ps.json", "--to=psjson", "--resolve", "--copy-assets", "-o", "out/")
        self.assertNotIn("libpng", run.err)
        self.assertIn("grey.png", self.files("out"))

    def test_a_jpeg_becomes_a_png(self):
        self.write("grey.jpg", grey_jpeg())
        self.write("a.ps.json", '{"psjson": 1, "drawing": {"texture": "grey.jpg"}}')
        self.assertEqual(self.resolve_one("a.ps.json", "--copy-assets")[0]["drawing"]["texture"], "grey.png")
        self.assertEqual((self.folder / "out/grey.png").read_bytes()[16:26], struct.pack(">IIBB", 8, 8, 8, 6))

    def test_an_animation_is_found_from_the_asset_root(self):
        self.write("game/art/flap.anim", "")
        self.write("game/effects/a.ps.json", json.dumps(
            {"psjson": 1, "source": {"format": "txt"}, "drawing": {"animation": "art/flap.anim"}}))
        self.assertEqual(self.resolve_one("game/effects/a.ps.json")[0]["drawing"]["animation"], "../game/art/flap.anim")

    def test_the_ledger_names_what_is_lost(self):
        script = self.write("own.psys", SCRIPT + "    def helper(n as int):\n        return n\n")
        for sample, name in ((CASES / "child-missing.xml", "child"), (FULL / "gae.xml", "radial-velocity"),
                             (script, "helper")):
            self.assertIn(name, self.resolve_one(sample, "--no-copy-assets")[1], sample.name)
            self.assertEqual(self.resolve(sample, "--strict", "--no-copy-assets", status=1)[0]["status"], "strict")
        self.assertEqual(self.resolve_one(EXAMPLES / "psjson/halo.ps.json")[1], set())

    def test_what_the_engine_ignores_is_named_and_is_no_loss(self):
        self.write("a.xml", changed(UNIT, "<size ", '<glitter value="1"/><lifetime value="3"/><size '))
        for target, flags in (("psjson", ["--resolve", "--strict"]), ("godot", []), ("psys", [])):
            run = self.tool("psconv", "a.xml", "--to", target, *flags, "-o", f"{target}/", "--report=-", status=None)
            report, = json.loads(run.out)["conversions"]
            entries = {entry["name"]: entry for entry in report["ledger"]}
            self.assertEqual(report["status"], "converted")
            self.assertEqual([(entries[name]["fate"], entries[name]["reason"]) for name in ("glitter", "lifetime")],
                             [("kept", "the engine does not read it"), ("kept", "it acts only on a child")])

    def test_no_key_is_empty_or_does_nothing(self):
        effect, losses = self.resolve_one(CASES / "splash.xml", "--strict", "--no-copy-assets")
        keys = {key: value for group in effect.values() if isinstance(group, dict) for key, value in group.items()}
        self.assertEqual((losses, effect["psjson"]), (set(), 2))
        self.assertNotIn({}, effect.values())
        self.assertFalse(keys.keys() & {"delay", "boost", "team_color", "model", "static_count"})

    def test_how_an_effect_turns_and_is_lit_is_written(self):
        text = re.sub(r"<direction [^>]*>", '<direction x="0.3" y="1" z="0"/>', UNIT)
        text = re.sub(r"<relative [^>]*>", '<relative value="true"/><relativeDirection value="false"/>'
                      '<isDaylightAffected value="true"/>', text)
        self.texture("spark.bmp")
        effect, _ = self.resolve_one(self.write("a.xml", text), "--strict")
        self.assertEqual((effect["psjson"], effect["motion"]["velocity_turns"], effect["coloring"]["daylit"]),
                         (3, False, True))

    def test_a_flat_effect_stays_flat(self):
        effect, _ = self.resolve_one(EXAMPLES / "txt/fireflies.txt")
        self.assertEqual((effect["psjson"], effect["drawing"]["flat"]), (3, True))
        self.assertIn("CPUParticles2D", self.convert(json.dumps(effect), "godot"))
        self.assertEqual(self.findings("-", stdin='{"psjson": 2, "drawing": {"flat": true}}'),
                         ["<stdin> error format-version"])

    def test_a_child_is_born_with_its_parents_colour(self):
        child = {"emission": {"rate": 0, "burst": 5}, "lifespan": {"life": 2},
                 "coloring": {"color": [0, 0, 1, 1], "inherit_color": True}}
        text = json.dumps({"psjson": 1, "emission": {"rate": 0, "burst": 1}, "lifespan": {"life": 0.1},
                           "coloring": {"color": [1, 0, 0, 1]}, "children": [{"trigger": "death", "overrides": child}]})
        moments = self.simulation(self.write("red.ps.json", text))
        self.assertEqual({tuple(moment["color"]) for moment in moments if moment["alive"] == 5}, {(1, 0, 0, 1)})
        self.assertEqual(set(re.findall(r"(?m)^color = (.*)", self.convert(text, "godot"))), {"Color(1, 0, 0, 1)"})

    def test_only_the_assumptions_that_count_are_listed(self):
        def assumed(text):
            self.texture("spark.png")
            report, = self.resolve(self.write("a.txt", "imageFileName = spark.png;" + text), "--force")
            return {entry["name"] for entry in report["ledger"] if entry["fate"] == "assumed"}

        self.assertFalse(assumed("") & {"angles", "graphs", "cycle-rate", "keys", "paths"})
        self.assertEqual(assumed("angleDelta = 2;") - assumed(""), {"angles", "cycle-rate"})

    def test_a_resolved_file_converts_onward(self):
        self.resolve(EXAMPLES, "--copy-assets")
        for target in ("glest", "txt", "gamecrom", "psys"):
            self.tool("psconv", "out", "--to", target, "--copy-assets", "-o", f"{target}/")
            self.tool("pslint", target)
        self.assertIn("<projectile-particle-system", self.read("glest/glest/frost_bolt.xml"))

    def test_only_psjson_is_resolved(self):
        for flags in (["--to=gamecrom"], ["--to=glest"], ["-o", "fire.txt"]):
            self.assertIn("--to psjson", self.tool("psconv", CASES / "unit.xml", "--resolve", *flags, status=2).err)
        self.assertEqual(self.files(), [])
