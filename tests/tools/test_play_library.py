"""libpskit-play reads and plays resolved psjson as libpskit does, and refuses all else clearly."""

import json
import os
import re
import subprocess
import unittest

from support import BUILD, EXAMPLES, FORMATS, FULL, PROJECTILE, SANITIZED, SOURCE, UNIT, ToolTest, some_of

ARCHIVE = BUILD / "lib/play/libpskit-play.a"
HAS_ERRORS, NOTHING_FOUND, PAST_LIMIT = 1, 4, 9
RESOLVE = "convert it with psconv --to json --resolve"
SPARKS = {"emission": {"rate": 20.5}, "motion": {"velocity": [0, 1.25, 0]}, "drawing": {"texture": "a.png"}}
ATTACK = {"psjson": 3, **SPARKS, "flight": {"trajectory": "linear", "flight_speed": 12}, "children": [
    {"overrides": {"sizing": {"scale_curve": {"start": 1, "steps": [[0.5, 0.25]]}}}},
    {"trigger": "arrival", "overrides": {"emission": {"burst": 9}, "children": [{"overrides": SPARKS}]}}]}
WRONG_VALUES = [None, True, "text", -1, 0.5, 1e9, 1e60, -1e60, 1e300, [], {}, [[1]], [1e60] * 3]


def with_each_replaced(tree, values):
    """Copies of a JSON tree, in each of which one node is one of the values."""
    yield from values
    if isinstance(tree, dict):
        for key, member in tree.items():
            yield from (tree | {key: other} for other in with_each_replaced(member, values))
    elif isinstance(tree, list):
        for i, item in enumerate(tree):
            yield from (tree[:i] + [other] + tree[i + 1:] for other in with_each_replaced(item, values))


class PlayLibrary(ToolTest):
    def trace(self, library, names, **environment):
        """What is printed of each file."""
        run = subprocess.run([BUILD / f"tests/play/trace-{library}", *names], cwd=self.folder, capture_output=True,
                             env=os.environ | environment, timeout=300, check=False)
        self.assertEqual((run.returncode, run.stderr), (0, b""))
        traces = [part.partition("\n")[2] for part in re.split(r"(?m)^file ", run.stdout.decode())[1:]]
        self.assertEqual(len(traces), len(names))
        return traces

    def write_all(self, texts):
        return [self.write(f"{i}.ps.json", text).name for i, text in enumerate(texts)]

    def said(self, text, **environment):
        return self.trace("play", [self.write("a.ps.json", text).name], **environment)[0].strip()

    def test_every_example_plays_the_same_in_both_libraries(self):
        folders = [EXAMPLES / name for name in "cocos empeld gamecrom glest pex pixi psjson txt".split()] + [FULL]
        sources = [path for folder in folders for path in sorted(folder.iterdir())
                   if path.name.endswith(tuple(FORMATS.values()))]
        self.assertGreater(len(sources), 30)
        names = self.write_all([self.tool("psconv", path, "--to=json", "--resolve").out for path in sources])
        for source, full, play in zip(sources, self.trace("full", names), self.trace("play", names)):
            with self.subTest(source.name):
                self.assertEqual(play, full)
                self.assertRegex(play, r"(?m)^played [1-9]")

    def test_an_attack_has_its_splash(self):
        said = self.said(json.dumps(ATTACK))
        self.assertEqual(said, self.trace("full", ["a.ps.json"])[0].strip())
        self.assertEqual(re.findall(r"(?m)^child (\w+)", said), ["emitter", "arrival", "emitter"])
        # The child takes its parent's texture, and the splash does not.
        self.assertEqual(said.count("texture a.png"), 3)
        self.assertIn("arrived 1", said)

    def test_the_form_of_the_text_and_the_locale_play_no_part(self):
        text = json.dumps(ATTACK, indent="\t").replace("20.5", "2.0500000000000000e1")
        clean = self.said(json.dumps(ATTACK))
        self.assertEqual(self.said("\ufeff" + text.replace("\n", "\r\n")), clean)
        self.assertEqual(self.said(text, TRACE_LOCALE="de_DE.UTF-8", LOCPATH=str(BUILD / "tests")), clean)

    def test_a_file_that_is_not_resolved_is_told_so(self):
        stated = self.convert(PROJECTILE, "json")
        linked = '{"psjson": 2,\n "children": [{"overrides": {"children": [{"path": "b.xml"}]}}]}'
        self.assertRegex(self.said(stated), rf"^error 1 a.ps.json:\d+:\d+: the effect is not resolved.*; {RESOLVE}$")
        self.assertRegex(self.said(linked), rf"^error 1 a.ps.json:2:53: the effect is not resolved.*; {RESOLVE}$")
        for other in (UNIT, '{"lifetime": 1}', "[1]", "rate = 1", "{}".encode("utf-16")):
            self.assertEqual(self.said(other),
                             f"error {NOTHING_FOUND} a.ps.json:1:1: this is not resolved psjson; {RESOLVE}")

    def test_damage_is_named_with_its_place(self):
        start = '{"psjson": 3,\r\n'
        nested = '"children": [{"overrides": {' * 70 + "}}]" * 70
        for text, code, words in [
            ("", HAS_ERRORS, "1:1: the file is empty"),
            ('{"psjson": 4, "new": 1}', HAS_ERRORS, "1:12: this is psjson version 4, and this pskit reads up to 3"),
            (start + '"emission": {"rate": 1,, }}', HAS_ERRORS, "2:24: this is not valid JSON"),
            (start + '"emission": {"rate": "1"}}', HAS_ERRORS, "2:23: rate must be a number, not a string"),
            (start + '"emission": {"tick": 2}}', HAS_ERRORS, "2:22: tick is 2, but it must be from 0 to 1"),
            (start + '"drawing": {"blend": "x"}}', HAS_ERRORS, '2:23: blend cannot be "x"; write alpha, additive'),
            (start + '"\\u001b": 1}', HAS_ERRORS, "2:2: psjson has no key \ufffd here"),
            (start + '"emission": {"rate": 1e99}}', PAST_LIMIT, "2:22: rate is past the limit"),
            (start + '"info": ' + "[" * 100000, PAST_LIMIT, "2:520: the nesting is past the limit"),
            (start + nested + "}", PAST_LIMIT, "the depth of child effects is past the limit"),
            (start + '"children": [' + '{"overrides": {}},' * 1000 + "{}]}", PAST_LIMIT, "2:2: the total number"),
            (start + " " * 2**24 + '"info": 1}', PAST_LIMIT, "1:1: the file's size in bytes is past the limit"),
            (start + '"emission": {"x": 1},' * 50000 + '"info": 1}', HAS_ERRORS, "2:15: psjson has no key x"),
        ]:
            with self.subTest(words):
                self.assertRegex(self.said(text), rf"^error {code} a.ps.json:.*{re.escape(words)}.*$")

    def test_a_key_that_is_given_very_often_is_read_in_linear_time(self):
        self.assertIn("rate - 0 0 0 2\n", self.said("{" + '"emission": {"rate": 2},' * 100000 + '"psjson": 2}'))

    def test_every_start_of_a_file_is_refused(self):
        text = json.dumps(ATTACK, indent=1)
        for said in self.trace("play", self.write_all(text[:size] for size in range(len(text)))):
            self.assertRegex(said, r"^error 1 \d+.ps.json:\d+:\d+: (this is not valid JSON|the file is empty)")

    def test_both_libraries_judge_a_wrong_value_alike(self):
        texts = [json.dumps(tree) for tree in some_of(with_each_replaced(ATTACK, WRONG_VALUES))]
        names = self.write_all(texts)
        for text, full, play in zip(texts, self.trace("full", names), self.trace("play", names)):
            if full.startswith("error"):
                self.assertRegex(play, r"^error \d+ \d+.ps.json:\d+:\d+: ", text)
            else:
                self.assertEqual(play, full, text)

    def test_any_allocation_may_fail(self):
        for tree, outcome in ((ATTACK, "opened"), (ATTACK | {"x": 1, "y": 2}, "psjson has no key x")):
            run = subprocess.run([BUILD / "tests/play/no-memory"], input=json.dumps(tree), capture_output=True,
                                 text=True, check=True)
            *failures, last = run.stdout.splitlines()
            self.assertIn(outcome, last)
            self.assertEqual(set(failures) - {last}, {"there is not enough memory"})

    def symbols(self, *flags):
        lines = subprocess.run(["nm", *flags, ARCHIVE], capture_output=True, text=True, check=True).stdout.splitlines()
        return {line.split()[-1] for line in lines if " " in line and not line.split()[-1].startswith("_")}

    def test_it_has_every_function_of_the_player_and_no_name_of_a_games(self):
        defined = self.symbols("--extern-only", "--defined-only")
        header = (SOURCE / "lib/include/pskit.h").read_text()
        promised = set(re.findall(r"PSK_API [^(]*(psk_\w+)\(", header[header.index("/* Reading one file. */"):]))
        self.assertEqual(promised - defined, {"psk_open"})
        self.assertEqual({name for name in defined if not name.startswith("psk_")}, set(), "see lib/play/names.h")

    def test_it_calls_on_no_file_and_no_thread(self):
        self.assertEqual([name for name in self.symbols("--undefined-only")
                          if re.fullmatch(r"f?open\w*|f?read|f?write|f?printf|puts|exit|getenv|pthread_\w+", name)], [])

    @unittest.skipIf(SANITIZED, "a sanitizer makes it larger")
    def test_all_of_it_adds_at_most_150_kb_to_a_stripped_program(self):
        source = self.write("empty.c", "int main(void) { return 0; }")
        whole = ["-Wl,--whole-archive", ARCHIVE, "-Wl,--no-whole-archive", "-ljansson", "-lm"]
        for name, libraries in (("empty", []), ("game", whole)):
            subprocess.run(["cc", "-s", source, *libraries, "-o", self.folder / name], check=True)
        self.assertLessEqual((self.folder / "game").stat().st_size - (self.folder / "empty").stat().st_size, 150000)
