"""Bad files, and a machine that misbehaves."""

import os
import random
import resource
import signal
import subprocess

from support import BUILD, CASES, FORMATS, SCRIPT, UNIT, ToolTest, changed, with_children, with_elements

TEXTS = {".xml": UNIT, ".txt": "imageFileName = spark.png;\nscale = 0.8;\n", ".psys": SCRIPT + "    Wind = 0.8\n",
         ".json": '{"type": "ParticleSystem", "startDelay": 0.8, "particleData": {"texture": "spark.png"}}'}


def fill_the_disk():
    """To a program, a limit on file size is a disk that fills up in the middle of a write."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))


class Faults(ToolTest):
    def test_bytes_that_are_not_text(self):
        for suffix, text in TEXTS.items():
            for cause, content in (("UTF-16", text.encode("utf-16")), ("UTF-16", text.encode("utf-16-be")), ("NUL", text.replace("0.8", "0\0").encode()),
                                   ("binary", b"\x7fELF\0\0\0\1" + random.Random(1).randbytes(3000))):
                with self.subTest(suffix + cause):
                    self.assertIn(cause, self.tool("pslint", self.write("a" + suffix, content), status=1).out)
            if suffix != ".xml":
                self.assertIn("UTF-8", self.tool("pslint", self.write("a" + suffix, text.replace("spark", "é").encode("latin-1")), status=None).out)

    def test_numbers_that_are_not_finite_never_reach_an_output(self):
        for word in ("nan", "1e999", "-inf"):
            for suffix, text in TEXTS.items():
                name = self.write("a" + suffix, text.replace("0.8", word))
                self.assertNotEqual(self.findings(name, "--no-assets", "--severity=note"), [], (word, suffix))
            for target in FORMATS:
                run = self.tool("psconv", "a.xml", "--to", target)
                self.assertNotRegex(run.out, r"\b(nan|inf)\b")
                self.assertIn("becomes 0", run.err)

    def test_no_entity_is_ever_loaded(self):
        # Opening this would wait for ever.
        os.mkfifo(self.folder / "outside")
        laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
        doctype = f'<!DOCTYPE a SYSTEM "outside" [<!ENTITY e0 SYSTEM "outside">{laughs}]>\n<unit-particle'
        self.write("a.xml", with_elements(changed(UNIT, "<unit-particle", doctype), '<meshName value="&e12;"/>'))
        self.assertIn('"meshName": "&e12;"', self.tool("psconv", "a.xml", "--to=psjson").out)

    def test_what_is_not_a_file(self):
        for name in ("pipe.xml", "pipe.bmp"):
            os.mkfifo(self.folder / name)
        for name, target in (("zero.xml", "/dev/zero"), ("zero.bmp", "/dev/zero"), ("loop.xml", "loop.xml"), ("loop.bmp", "loop.bmp"), ("again", ".")):
            (self.folder / name).symlink_to(target)
        for stem in ("pipe", "zero", "loop"):
            self.write(f"uses-{stem}.xml", with_children(changed(UNIT, "spark", stem), f'<particle-file path="{stem}.xml"/>'))
            # The device is outside the root, so it is never opened.
            report = self.lint("--root=.", f"uses-{stem}.xml")
            self.assertEqual((report["errors"], report["statistics"].get("outside-root")), (0, 2) if stem == "zero" else (2, None))
            self.assertIn(f"{stem}.xml: ", self.tool("pslint", f"{stem}.xml", status=2).err)
        self.assertEqual(self.lint()["files"], 3)
        self.tool("psview", "uses-pipe.xml", "uses-zero.xml", "-o", "a.png", status=1)

    def test_an_unreadable_file_does_not_stop_the_batch(self):
        self.write("bad.xml", changed(UNIT, "0.8", "x"))
        self.write("secret.xml", UNIT).chmod(0)
        # Root reads anything, so it gives up that right for the run.
        drop = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
        run = subprocess.run([*drop, BUILD / "tools/pslint"], cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertEqual(run.returncode, 2, run.stderr)
        self.assertIn("secret.xml: Permission denied", run.stderr)
        self.assertIn("bad.xml:8", run.stdout)

    def test_a_full_disk_leaves_files_as_they_were(self):
        broken = changed(UNIT, "0.8", "0,8")
        self.write("a.xml", broken)
        self.write("b.json", "old")
        self.assertIn("cannot write a.xml", self.tool("pslint", "--fix", "a.xml", status=2, preexec_fn=fill_the_disk).err)
        self.tool("psconv", CASES / "unit.xml", "-o", "b.json", "--force", status=2, preexec_fn=fill_the_disk)
        self.assertEqual((self.files(), self.read("a.xml"), self.read("b.json")), (["a.xml", "b.json"], broken, "old"))
        with open("/dev/full", "wb") as full:
            self.assertIn("No space left", self.tool("psdump", CASES / "unit.xml", status=2, stdout=full).err)

    def test_a_full_disk_leaves_nothing_in_a_new_folder(self):
        for name in "ab":
            self.write(f"in/{name}.xml", UNIT)
        run = self.tool("psconv", "in", "--to=gamecrom", "-o", "out", status=2, preexec_fn=fill_the_disk)
        self.assertEqual((run.err.count("cannot write out/"), self.files("out")), (2, []))
        self.assertIn("Converted 0 effects", run.err)

    def test_a_closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        for tool, *arguments in (("pslint", CASES), ("psdump", CASES / "unit.xml"), ("psconv", CASES / "unit.xml", "--to=json", "-q")):
            self.assertEqual(self.tool(tool, *arguments, status=2, stdout=writer).err, "")
        os.close(writer)

    def test_a_kill_leaves_each_file_old_or_new(self):
        padded = with_elements(UNIT, f'<meshName value="{"x" * 200_000}"/>')
        broken = changed(padded, "0.8", "0,8")
        for old, new, arguments in ((broken, padded, ["pslint", "--fix", "in"]), (padded, self.convert(padded, "glest"), ["psconv", "in", "-tglest", "-oin", "--force"])):
            files = [self.write(f"in/{number:02}.xml", old) for number in range(60)]
            with subprocess.Popen([BUILD / "tools" / arguments[0], *arguments[1:]], cwd=self.folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
                while run.poll() is None and files[3].read_text() == old:
                    pass
                run.send_signal(signal.SIGKILL)
            self.assertLessEqual({file.read_text() for file in files}, {old, new})
            self.assertEqual(files[3].read_text(), new)

    def test_nothing_is_written_outside_the_output_folder(self):
        self.texture("spark.bmp")
        self.write("trail.xml", UNIT)
        self.write("in/a.xml", with_children(changed(UNIT, "spark", "../spark"), '<particle-file path="../trail.xml"/>'))
        before = self.files()
        for target in FORMATS:
            self.tool("psconv", "in", "--to", target, "-o", f"deep/{target}", "--copy-assets")
        self.assertEqual([file for file in self.files() if file.split("/")[1:2] not in ([name] for name in FORMATS)], before)

    def test_control_characters_never_reach_the_terminal(self):
        odd = "\033[2J\a\x9b\u202e"
        self.write(f"{odd}.xml", with_elements(UNIT, f'<meshName value="{odd}"/> {odd} <a{odd}/>'))
        self.write("a.txt", f"imageFileName = {odd};\n{odd}\n")
        self.write("a.psys", f'{SCRIPT}    odd = ["{odd}"]\n')
        runs = [("pslint", ".", "-f", format) for format in ("text", "json", "sarif", "github", "gitlab")]
        runs += [("psdump", ".", "-f", format) for format in ("table", "json", "csv")] + [("psview", ".", "-o", "a.png"), ("pslint", f"gone{odd}")]
        runs += [("psconv", name, "--to", target) for name in (f"{odd}.xml", "a.txt", "a.psys") for target in FORMATS]
        for tool, *arguments in runs:
            run = self.tool(tool, *arguments, status=None)
            self.assertNotRegex(run.out + run.err, "[\033\a\x9b\u202e]", arguments)
