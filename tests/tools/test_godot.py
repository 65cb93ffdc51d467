"""Godot scenes: their nodes, materials, textures and script. scripts/check-godot plays them."""

import json
import os
import re
import shutil
import struct
import subprocess

from support import EXAMPLES, FULL, PROJECTILE, SOURCE, SPLASH, UNIT, ToolTest, changed, with_children, with_elements
from test_pictures import pixels_of

SCRIPT = (SOURCE / "lib/formats/godot/pskit_effect.gd").read_text()
STRING = r'"(?:[^"\\]|\\.)*"'


def sections(text):
    """Each as its attributes and properties, with its kind under "[". Strings are without their quotes."""
    found = []
    for line in filter(None, text.split("\n")):
        if line.startswith("["):
            found.append({"[": re.match(r"\[(\w+)", line)[1]})
            pairs = re.findall(rf' (\w+)=({STRING}|[^ \]]+)', line)
        else:
            pairs = [line.split(" = ", 1)]
        found[-1] |= {key: json.loads(value) if value[0] == '"' else value for key, value in pairs}
    return found


def of_type(text, name):
    return [section for section in sections(text) if section.get("type") == name]


def emitters_under(text, parent):
    return [emitter for emitter in of_type(text, "CPUParticles3D") if emitter["parent"] == parent]


def numbers(value):
    return [float(number) for number in value[value.index("(") + 1:-1].split(",")]


def bmp_of(red, green, blue):
    header = struct.pack("<2sI4xIIiiHH24x", b"BM", 54 + 48, 54, 40, 4, 4, 1, 24)
    return header + bytes([blue, green, red]) * 16


class GodotTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.texture("in/spark.bmp")

    def scene(self, text, *arguments, name="fire", output="out/fire.tscn", status=0):
        self.write(f"in/{name}.xml", text)
        run = self.tool("psconv", f"in/{name}.xml", "-o", output, "--force", "--report", "-", *arguments, status=status)
        self.ledger = json.loads(run.out)["conversions"][0]["ledger"]
        return self.read(output)

    def fate(self, name):
        return next(entry["fate"] for entry in self.ledger if entry["name"] == name)


class Nodes(GodotTest):
    def test_nodes_are_named_after_the_effect_and_its_children(self):
        self.write("in/smoke.xml", UNIT)
        text = self.scene(with_children(UNIT, *['<particle-file path="smoke.xml"/>'] * 2))
        holders = of_type(text, "Node3D")
        self.assertEqual([(node["name"], node.get("parent")) for node in holders],
                         [("fire", None), ("smoke", "."), ("smoke2", ".")])
        self.assertEqual(emitters_under(text, "smoke2")[0]["name"], "smoke")
        # The engine takes the parent's offset off a child's place.
        self.assertEqual(numbers(holders[1]["position"]), [0, -0.5, 0])

    def test_names_and_paths_stay_text(self):
        name = 'a"]\n[node name="b" type="Timer"] %c:é'
        texture = 'x" id="9"]\tspark.bmp'
        self.texture(f"in/{texture}")
        self.write(f"in/{name}.ps.json", json.dumps({"psjson": 1, "drawing": {"texture": texture}}))
        text = self.tool("psconv", f"in/{name}.ps.json", "--to", "godot").out
        self.assertEqual(of_type(text, "Node3D")[0]["name"], "a_]\ufffd[node name=_b_ type=_Timer_] _c_é")
        self.assertEqual(of_type(text, "Timer"), [])
        # Godot cannot import a file of that name.
        self.assertEqual(of_type(text, "GradientTexture2D")[0]["resource_name"], texture)

    def test_a_path_that_godot_cannot_open_is_refused(self):
        for name in "in/a\\b.xml", "in/c\\d/fire.xml", "in/fire.xml":
            self.write(name, UNIT)
        run = self.tool("psconv", "in", "--to", "godot", "--no-assets", "--no-copy-assets", "-o", "out", status=1)
        self.assertEqual((run.err.count("backslash"), self.files("out")),
                         (2, ["fire.tscn", "pskit_add.gdshader", "pskit_effect.gd"]))

    def test_what_is_never_shown_is_hidden(self):
        night_only = with_elements(UNIT, '<isVisibleAtDay value="false"/>')
        self.write("in/lamp.xml", night_only)
        text = self.scene(with_children(UNIT, '<particle-file path="lamp.xml"/>'))
        self.assertEqual({emitter.get("visible") for emitter in emitters_under(text, "lamp")}, {"false"})
        self.assertNotIn("visible", self.scene(night_only))
        self.assertEqual(self.fate("isVisibleAtDay"), "approximated")

    def test_every_source_has_a_fate_for_each_of_its_values(self):
        def values(target):
            run = self.tool("psconv", FULL, "--to", target, "-o", target, "--no-copy-assets", "--report", "-")
            return {conversion["input"]: {(entry["name"], entry["line"]) for entry in conversion["ledger"]
                                          if "line" in entry and "child" not in entry}
                    for conversion in json.loads(run.out)["conversions"]}

        self.assertEqual(values("godot"), values("psys"))


class Drawing(GodotTest):
    def test_blending(self):
        for mode, file, blend in ("normal", "pskit_add.gdshader", "add"), ("black", "pskit_mix.gdshader", "mix"):
            text = self.scene(with_elements(UNIT, f'<mode value="{mode}"/>'))
            self.assertEqual([shader["path"] for shader in of_type(text, "Shader")], [file])
            self.assertIn(f"render_mode blend_{blend},", self.read(f"out/{file}"))
        printed, = of_type(self.convert(UNIT, "godot"), "Shader")
        self.assertEqual(printed["code"], self.read("out/pskit_add.gdshader"))

    def test_each_form_of_a_texture(self):
        self.write("in/spark.bmp", bmp_of(102, 51, 0))
        coloured = changed(UNIT, 'luminance="true"', 'luminance="false"')
        for effect, pixel in [(UNIT, (255, 255, 255, 51)), (coloured, (102, 51, 0, 255)),
                              (with_elements(coloured, '<mode value="black"/>'), (102, 51, 0, 255))]:
            (self.folder / "out/spark.png").unlink(missing_ok=True)
            self.assertEqual(of_type(self.scene(effect), "Texture2D")[0]["path"], "spark.png")
            for found, wanted in zip(pixels_of((self.folder / "out/spark.png").read_bytes())[0][0], pixel):
                self.assertAlmostEqual(found, wanted, delta=1)
            self.assertEqual(self.fate("texture.path"), "kept")

    def test_a_texture_is_named_only_if_godot_can_load_it(self):
        text = self.scene(UNIT, "--no-copy-assets")
        self.assertEqual((of_type(text, "Texture2D"), self.fate("texture.path")), ([], "dropped"))
        self.assertEqual(of_type(text, "GradientTexture2D")[0]["resource_name"], "spark.bmp")
        self.write("project.godot", "config_version=5\n")
        self.assertEqual(of_type(self.scene(UNIT, "--no-copy-assets"), "Texture2D")[0]["path"], "../in/spark.bmp")
        self.write("in/spark.bmp", self.texture("in/spark.png").read_bytes())
        self.assertEqual(of_type(self.scene(UNIT, "--no-assets", "--no-copy-assets"), "Texture2D"), [])
        (self.folder / "in/spark.bmp").unlink()
        self.assertEqual(of_type(self.scene(UNIT, "--no-copy-assets"), "Texture2D"), [])
        self.assertEqual(of_type(self.scene(UNIT, status=2), "Texture2D"), [])

    def test_the_lines_of_a_trail_join_up(self):
        lines = changed(changed(PROJECTILE, '"quad"', '"line"'), '<size value="0.8"', '<size value="4"')
        text = self.scene(changed(lines, 'emission-rate value="3"', 'emission-rate value="1"'))
        parts = {f'SubResource("{part["id"]}")': part for part in sections(text) if part["["] == "sub_resource"}
        self.assertTrue(emitters_under(text, "flight"))
        for emitter in emitters_under(text, "flight"):
            material = parts[parts[emitter["mesh"]]["material"]]
            length = -numbers(material["shader_parameter/tail"])[2]
            self.assertEqual(float(material["shader_parameter/line_width"]), 4 / 32)
            self.assertGreater(length + 1e-4, 12 * float(emitter["lifetime"]) / int(emitter["amount"]))
            self.assertNotIn("scale_amount_curve", emitter)
        self.assertEqual(self.fate("primitive"), "approximated")


class Script(GodotTest):
    def test_a_steady_effect_has_it_too(self):
        self.assertIn("script", of_type(self.scene(UNIT), "Node3D")[0])
        self.assertEqual(self.files("out"), ["fire.tscn", "pskit_add.gdshader", "pskit_effect.gd", "spark.png"])

    def test_it_has_no_typed_dictionary_which_needs_godot_4_4(self):
        self.assertNotIn("Dictionary[", SCRIPT)

    def test_a_team_colour_is_red_and_can_be_replaced(self):
        text = self.scene(with_elements(UNIT, '<teamcolorEnergy value="true"/><teamcolorNoEnergy value="true"/>'))
        for ramp in of_type(text, "Gradient"):
            colors = numbers(ramp["colors"])
            for channel, wanted in enumerate([1, 0, 0]):
                self.assertEqual(set(colors[channel::4]), {wanted})
        self.assertIn("metadata/team_share", emitters_under(text, ".")[0])
        self.assertEqual({self.fate("teamcolorEnergy"), self.fate("teamcolorNoEnergy")}, {"kept"})

    def test_a_flight(self):
        spiral = changed(changed(PROJECTILE, "parabolic", "spiral"), "<scale", '<frequency value="2"/><scale')
        root = of_type(self.scene(spiral), "Node3D")[0]
        self.assertEqual([float(root[key]) for key in ("trajectory", "speed", "curve_scale", "arrival_distance")],
                         [3, 12, 1.5, 0.5])
        self.assertAlmostEqual(float(root["frequency"]), 114.592)
        self.assertEqual(numbers(root["start_offset"]), [0, 0.5, 0])
        self.assertEqual({self.fate(name) for name in ("trajectory", "trajectory.speed", "offset")}, {"kept"})
        self.scene(changed(PROJECTILE, '"12"', '"100"'))
        self.assertEqual(self.fate("trajectory.speed"), "approximated")

    def test_the_script_lists_the_trajectories_as_the_model_does(self):
        model = re.search(r"enum \{ PSK_STILL, (.*) \}", (SOURCE / "lib/model/param.h").read_text())[1]
        self.assertIn(f"enum Trajectory {{ NONE, {model.replace('PSK_', '')} }}", SCRIPT)

    def test_the_whole_output_shares_one(self):
        for name in "in/bolt.xml", "in/a/b/arrow.xml":
            self.write(name, PROJECTILE)
        self.tool("psconv", "in", "--to", "godot", "-o", "out", "--no-copy-assets")
        self.assertEqual(self.files("out"), ["a/b/arrow.tscn", "bolt.tscn", "pskit_add.gdshader", "pskit_effect.gd"])
        self.assertEqual(self.read("out/pskit_effect.gd"), SCRIPT)
        self.assertEqual(of_type(self.read("out/a/b/arrow.tscn"), "Script")[0]["path"], "../../pskit_effect.gd")

    def test_an_edited_one_is_not_overwritten(self):
        self.write("in/bolt.xml", PROJECTILE)
        self.write("out/pskit_effect.gd", "mine")
        self.assertIn("pskit_effect.gd already exists",
                      self.tool("psconv", "in", "--to", "godot", "-o", "out", status=2).err)
        self.assertEqual((self.files("out"), self.read("out/pskit_effect.gd")), (["pskit_effect.gd"], "mine"))

    def test_on_standard_output_it_is_inside_the_scene(self):
        self.assertEqual(of_type(self.convert(PROJECTILE, "godot"), "GDScript")[0]["script/source"], SCRIPT)

    def test_a_child_waits_and_outlasts_a_flight(self):
        self.write("in/late.xml", with_elements(UNIT, '<delay value="1"/><lifetime value="2"/>'))
        self.write("in/steady.xml", UNIT)
        text = self.scene(with_children(PROJECTILE, '<particle-file path="late.xml"/>',
                                        '<particle-file path="steady.xml"/>'))
        late = emitters_under(text, "flight/late")
        self.assertAlmostEqual(min(float(emitter["metadata/starts_at"]) for emitter in late), 1, delta=0.03)
        self.assertEqual({float(emitter["metadata/outlasts"]) for emitter in late}, {45 / 40})
        self.assertEqual({emitter.get("metadata/outlasts") for emitter in emitters_under(text, "flight/steady")},
                         {None})

    def test_an_attack_holds_its_splash_and_that_is_in_the_ledger(self):
        self.write("in/frost_bolt.xml", PROJECTILE)
        self.write("in/frost_burst.xml", SPLASH)
        shutil.copy(SOURCE / "tests/godot/mage.xml", self.folder / "in")
        report = json.loads(self.tool("psconv", "in/mage.xml", "--to", "godot", "-o", "out", "--report", "-").out)
        self.assertEqual(emitters_under(self.read("out/frost_bolt.tscn"), "splash")[0]["name"], "frost_burst")
        self.assertIn(("frost_burst.xml", "emission-rate-fade"),
                      [(entry.get("child"), entry["name"]) for entry in report["conversions"][0]["ledger"]])


class Runs(ToolTest):
    def test_the_output_is_the_same_for_any_number_of_threads(self):
        outputs = []
        for jobs in 1, 4:
            self.tool("psconv", EXAMPLES, "--to", "godot", "--copy-assets", "-j", jobs, "-o", jobs)
            outputs.append({name: (self.folder / str(jobs) / name).read_bytes() for name in self.files(str(jobs))})
        self.assertEqual(*outputs)
        self.assertIn("txt/fireflies.tscn", outputs[0])

    def test_the_check_says_when_there_is_no_godot(self):
        skipped, failed = (subprocess.run([SOURCE / "scripts/check-godot"], capture_output=True, text=True, check=False,
                                          env=os.environ | {"GODOT": "absent", "CI": ci}) for ci in ("", "true"))
        self.assertEqual((skipped.returncode, failed.returncode), (0, 1))
        self.assertIn("SKIPPED", skipped.stdout)
