"""The same output, byte for byte, for any number of threads. This also runs under ThreadSanitizer."""

import shutil

from support import CASES, EXAMPLES, FULL, ToolTest


class Threads(ToolTest):
    def setUp(self):
        super().setUp()
        for number in range(40):
            shutil.copytree(CASES.parent / "small-mod", self.folder / f"in/{number}-mod")
        for number, folder in enumerate((CASES, FULL, EXAMPLES)):
            shutil.copytree(folder, self.folder / f"in/{number}-loose")

    def outcome(self, jobs, tool, *arguments):
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        run = self.tool(tool, f"-j{jobs}", *arguments, status=None)
        return run.returncode, run.out, run.err, {file: (self.folder / "out" / file).read_bytes() for file in self.files("out")}

    def test_every_tool(self):
        for command in (["pslint", "in", "--severity=note"], ["pslint", "in", "--diff", "--unsafe-fixes"], ["psdump", "in", "-fcsv"],
                        ["psconv", "in", "--to=txt", "-o", "out", "--report=-"], ["psview", "in/2-loose", "--size=40", "-o", "out/a.png"]):
            alone = self.outcome(1, *command)
            self.assertTrue(alone[1] or alone[3])
            for jobs in (2, 7):
                self.assertTrue(self.outcome(jobs, *command) == alone, command)

    def test_findings_come_in_order_of_path(self):
        paths = [finding["path"] for finding in self.lint("in")["findings"]]
        self.assertEqual(paths, sorted(paths))
