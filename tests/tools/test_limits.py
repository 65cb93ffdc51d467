"""Large input is either checked or refused by name. How long that takes is for scripts/bench."""

import os
import resource

from support import SANITIZED, SCRIPT, UNIT, WINE, ToolTest, changed, with_children, with_elements

SYSTEM = '{"type": "ParticleSystem", %s}'
MANY = 100_000


def limit_memory():
    # Each of these reserves more addresses than that.
    if not SANITIZED and not WINE:
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


class Limits(ToolTest):
    def rules(self, name, text):
        report = self.lint("--no-assets", self.write(name, text), preexec_fn=limit_memory)
        return report["statistics"], " ".join(finding["message"] for finding in report["findings"][-3:])

    def test_effects_that_wait_to_be_converted_are_not_kept_loaded(self):
        if SANITIZED or WINE:
            self.skipTest("it reserves more addresses than the limit")
        self.texture("in/spark.bmp")
        for number in range(3000):
            self.write(f"in/{number}.xml", UNIT)
        self.tool("psconv", "-j1", "in", "--to", "json", "-o", "out/",
                  preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (120 << 20, 120 << 20)))
        self.assertEqual(len(list((self.folder / "out").glob("*.ps.json"))), 3000)

    def test_past_a_limit_the_message_names_it(self):
        for name, text, words in (
            ("big.xml", UNIT + " " * (16 << 20), "16 MiB"),
            ("deep.xml", with_elements(UNIT, "<a>" * 600), "nesting"),
            ("deep.json", SYSTEM % ('"a": ' + "[" * MANY), "nesting"),
            ("deep.psys", SCRIPT + "    a = " + "(" * MANY, "nesting"),
            ("signs.psys", SCRIPT + "    a = " + "- " * MANY + "1", "nesting"),
            ("sum.psys", SCRIPT + "    a = " + "1 + " * MANY + "1", "nesting"),
            ("choices.psys", SCRIPT + "    a = " + "1 if b else " * MANY + "1", "nesting"),
            ("powers.psys", SCRIPT + "    a = " + "2 ** " * MANY + "1", "nesting"),
            ("blocks.psys", SCRIPT + "    def f():\n" + "".join(" " * (5 + n) + "if a:\n" for n in range(2000)), "nesting"),
            ("wide.xml", with_elements(UNIT, "<a/>" * 1_100_000), "number of elements"),
            ("wide.json", SYSTEM % ('"a": [' + "{}," * 2_000_000 + "{}]"), "number of values"),
            ("graph.txt", "scaleParam = 1" + ", 1, 1" * MANY + ";", "points"),
            ("syntax.xml", with_elements(UNIT, "<a b=1/>" * MANY), "syntax errors"),
            ("number.json", SYSTEM % '"startDelay": 1e300', "any number"),
        ):
            with self.subTest(name):
                self.assertRegex(self.rules(name, text)[1], f"limit.*{words}|{words}.*limit")

    def test_many_things_below_the_limits(self):
        for name, text in (
            ("elements.xml", with_elements(UNIT, "".join(f"<e{n}/>" for n in range(MANY)))),
            ("attributes.xml", changed(UNIT, "<size ", "<size " + "".join(f'a{n}="" ' for n in range(MANY)))),
            ("comments.xml", with_elements(UNIT, "<!-- pslint: ignore stray-text --> " * MANY)),
            ("repeats.xml", with_elements(UNIT, '<size value="1"/>' * MANY)),
            ("keys.txt", "imageFileName = a;" + "".join(f"k{n} = 1;" for n in range(MANY))),
            ("keys.json", SYSTEM % ('"particleData": {' + ",".join(f'"k{n}": 1' for n in range(MANY)) + "}")),
        ):
            with self.subTest(name):
                counts = self.rules(name, text)[0]
                self.assertEqual((counts.pop("too-many-findings"), list(counts.values())), (1, [1000]))
                self.tool("psconv", name, "--to=psjson", "--report=report", preexec_fn=limit_memory)

    def test_many_things_that_are_right(self):
        for name, text in (
            ("extras.json", SYSTEM % ",".join(f'"key{n}": 1' for n in range(MANY))),
            ("fields.psys", SCRIPT + "".join(f"    _f{n} = {n}\n" for n in range(MANY))),
            ("body.psys", SCRIPT + "    def spawn(p as Particle):\n" + "        p.Size += 1\n" * MANY),
            ("line.xml", with_elements(UNIT, f'<meshName value="{"x" * 8_000_000}"/>')),
        ):
            with self.subTest(name):
                self.assertEqual(self.rules(name, text)[0], {})
                self.tool("psconv", name, "--to=psjson", preexec_fn=limit_memory)

    def test_many_slashes_that_start_no_pattern(self):
        self.assertEqual(self.rules("slashes.psys", SCRIPT + "    a = " + "/\\" * MANY)[0], {"syntax": 1})

    def test_many_winding_paths(self):
        references = [f'<particle-file path="{"./" * 1900}{number}.xml"/>' for number in range(900)]
        report = self.lint("--root=.", self.write("a.xml", with_children(UNIT, *references)), preexec_fn=limit_memory)
        self.assertEqual(report["statistics"], {"missing-file": 901})

    def test_many_threads_leave_room_for_the_work(self):
        for number in range(64):
            self.write(f"{number}.xml", with_elements(UNIT, "<a/>" * 20_000))
        # This stands for a machine with many cores.
        environment = os.environ | {"GLIBC_TUNABLES": "glibc.malloc.arena_test=64"}
        self.assertEqual(self.lint("-j64", status=0, env=environment, preexec_fn=limit_memory)["files"], 64)

    def test_warnings_cannot_crowd_out_an_error(self):
        self.assertEqual(self.rules("a.txt", "k = 1;\n" * 5000 + "scale = x;")[0]["invalid-number"], 1)

    def test_a_long_line_is_shown_in_part(self):
        self.write("a.txt", "imageFileName = a;" + " " * MANY + "scale = x;" + " " * MANY)
        self.assertLess(len(self.tool("pslint", "--no-assets", status=1).out), 1000)

    def test_children_that_double(self):
        for number in range(30):
            self.write(f"{number}.xml", with_children(UNIT, *[f'<particle-file path="{number + 1}.xml"/>'] * 2))
        self.write("30.xml", UNIT)
        for tool, *flags in (("pslint",), ("psdump",), ("psconv", "--to=txt")):
            run = self.tool(tool, "0.xml", *flags, status=1, preexec_fn=limit_memory)
            self.assertIn("total number of child effects is past the limit", run.out + run.err)

    def test_a_long_chain_of_children(self):
        for number in range(100):
            self.write(f"{number}.txt", f"particleFileName = {number + 1}.txt;")
        self.assertIn("depth of child effects", self.tool("pslint", "0.txt", status=1).out)

    def test_an_absurd_simulation_is_capped(self):
        self.write("a.txt", "particleFileName = b.txt; emitSpeed = 1e12; particleLifeMs = 1e12;")
        self.write("b.txt", "imageFileName = a; emitSpeed = 1e12;")
        self.assertIn("capped", self.tool("psdump", "a.txt", "--simulate=1000", preexec_fn=limit_memory).err)
