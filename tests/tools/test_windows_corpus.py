"""The tools for Windows give what those for Linux give, on the real mods that test_corpus.py describes."""

import os
import shutil
import subprocess
import unittest
from pathlib import Path

from support import FORMATS, SOURCE, ToolTest

MATERIAL = os.environ.get("PSKIT_MATERIAL")


@unittest.skipUnless(MATERIAL, "there are no real mods")
class SameAsLinux(ToolTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(Path(MATERIAL, "corpus"), self.folder / "in")

    def outcome(self, run):
        written = {name: (self.folder / "out" / name).read_bytes() for name in self.files("out")}
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        return {"exit status": b"%d" % run.returncode, "output": run.stdout, "messages": run.stderr} | written

    def compare(self, tool, *arguments):
        linux = self.outcome(subprocess.run([SOURCE / "build-test/tools" / tool, *arguments], cwd=self.folder,
                                            capture_output=True, check=False))
        windows = self.outcome(self.tool(tool, *arguments, status=None))
        self.assertGreater(len(linux["output"]), 1000, linux["messages"])
        self.assertEqual(list(windows), list(linux))
        for name in linux:
            for ours, theirs in zip(windows[name].split(b"\n"), linux[name].split(b"\n")):
                self.assertEqual(ours, theirs, name)
            self.assertEqual(len(windows[name]), len(linux[name]), name)

    def test_findings(self):
        for form in ("text", "sarif"):
            self.compare("pslint", "in", "--severity=note", "--format", form)

    def test_parameters(self):
        self.compare("psdump", "in", "-fjson")

    def test_conversions(self):
        for target in FORMATS:
            with self.subTest(target):
                self.compare("psconv", "in", "--to", target, "-o", "out", "--report=-")

    def test_godot_scenes(self):
        self.compare("psconv", "in", "--to", "godot", "-o", "out", "--report=-")
