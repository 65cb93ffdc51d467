"""An edit of several files happens whole or not at all, whatever stops it."""

import itertools
import os
import resource
import shutil
import signal
import subprocess
import time
import unittest

from support import BUILD, UNIT, ToolTest, particles, unit_using
from test_letter_case import ignoring_case

UNITS = "mod/factions/north/units"
JOURNAL = "mod/.psedit.journal"
# It makes two folders and a file, changes two files and removes one.
MOVE = ("move", f"{UNITS}/mage/spark.bmp", "mod/images/fire/spark.bmp")


class Safety(ToolTest):
    def setUp(self):
        super().setUp()
        self.mark = self.folder / "mark"
        self.make_mod()
        self.old = self.state()
        self.tool("psedit", *MOVE)
        self.new = self.state()
        self.assertEqual(len(self.old.items() ^ self.new.items()), 8)
        self.make_mod()

    def make_mod(self):
        shutil.rmtree(self.folder / "mod", ignore_errors=True)
        self.write(f"{UNITS}/mage/mage.xml", unit_using(particles("a.xml", "b.xml")))
        self.write(f"{UNITS}/mage/a.xml", UNIT).chmod(0o640)
        self.write(f"{UNITS}/mage/b.xml", UNIT)
        self.texture(f"{UNITS}/mage/spark.bmp").chmod(0o600)

    def state(self, hidden=True):
        """The mode and bytes of everything in the mod."""
        return {str(path.relative_to(self.folder)): (path.stat().st_mode, path.is_file() and path.read_bytes())
                for path in (self.folder / "mod").rglob("*") if hidden or not path.name.startswith(".")}

    def start(self, fault, at, command=MOVE, **more):
        self.mark.unlink(missing_ok=True)
        environment = {"LD_PRELOAD": str(BUILD / "tests/libfaulty-disk.so"), "FAULT": fault, "FAULT_AT": str(at),
                       "FAULT_MARK": str(self.mark),
                       "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"}
        return subprocess.Popen([BUILD / "tools/psedit", *command], cwd=self.folder, stderr=subprocess.PIPE, text=True,
                                env=os.environ | environment | more, start_new_session=True)

    def strike(self, *arguments, **more):
        """Returns once both processes have ended, since both have the pipe open."""
        run = self.start(*arguments, **more)
        run.err = run.communicate(timeout=60)[1]
        return run

    def at_every_call(self, fault, **more):
        for at in itertools.count(1):
            self.make_mod()
            run = self.strike(fault, at, **more)
            if not self.mark.exists():
                self.assertGreater(at, 25)
                return
            yield run

    def half_done(self):
        """Leaves a.xml changed and b.xml not yet, and returns the number of the next call."""
        for at, _ in enumerate(self.at_every_call("kill-both"), 1):
            if self.read(f"{UNITS}/mage/a.xml") != UNIT:
                self.assertEqual(self.read(f"{UNITS}/mage/b.xml"), UNIT)
                return at
        self.fail("a.xml never changed")

    def recover(self, **options):
        """An edit that has nothing of its own to do."""
        return self.tool("psedit", "format", "--exclude=*.xml", "mod", **{"status": None} | options)

    def assert_whole_after(self, fault, **more):
        outcomes = set()
        for _ in self.at_every_call(fault, **more):
            self.assertIn(self.state(), (self.old, self.new))
            outcomes.add(self.state() == self.new)
        return outcomes

    def test_the_child_outlives_a_killed_parent(self):
        self.assertEqual(self.assert_whole_after("kill-parent"), {False, True})

    def test_the_child_stops_writing_once_the_parent_is_killed(self):
        os.utime(self.folder / UNITS / "mage", (0, 0))
        self.strike("kill-parent", 1)
        self.assertEqual(((self.folder / UNITS / "mage").stat().st_mtime, self.state()), (0, self.old))

    def test_the_child_outlives_a_killed_process_group(self):
        at = self.half_done()
        self.make_mod()
        run = self.pause(at)
        os.killpg(run.pid, signal.SIGKILL)
        run.wait()
        self.mark.unlink()
        run.communicate()
        self.assertEqual(self.state(), self.new)

    def test_the_parent_outlives_a_killed_child(self):
        self.assertEqual(self.assert_whole_after("kill-child"), {False, True})

    def test_backups_are_copies_on_a_disk_without_hard_links(self):
        self.assertEqual(self.assert_whole_after("kill-child", NO_LINKS="1"), {False, True})

    def test_a_signal_waits_for_the_edit(self):
        self.assertEqual(self.assert_whole_after("terminate"), {True})

    def test_the_exit_status_says_which_way_a_failed_call_went(self):
        for run in self.at_every_call("fail"):
            if run.returncode == 0:
                self.assertEqual(self.state(hidden=False), self.new)
                self.assertEqual(self.state() != self.new, "warning" in run.err, run.err)
            else:
                self.assertEqual((run.returncode, self.state()), (2, self.old))
                self.assertIn("No space left on device; no file was changed", run.err)

    def test_the_next_edit_recovers_from_a_disk_that_stays_broken(self):
        for run in self.at_every_call("fail-from-then-on"):
            if self.read(f"{UNITS}/mage/a.xml") != UNIT and run.returncode != 0:
                self.assertIn("half done", run.err)
            self.recover()
            self.assertEqual(self.state(), self.new if run.returncode == 0 else self.old)

    def test_the_next_edit_recovers_if_both_are_killed(self):
        for _ in self.at_every_call("kill-both"):
            for name in "ab":
                texture = self.read(f"{UNITS}/mage/{name}.xml").split('path="')[1].split('"')[0]
                self.assertTrue((self.folder / UNITS / "mage" / texture).exists())
            had_journal = (self.folder / JOURNAL).exists()
            said = self.recover().err
            self.assertEqual("was interrupted" in said, had_journal)
            self.assertEqual(self.state(), self.new if "had changed all" in said else self.old)

    def test_a_recovery_may_be_killed_too(self):
        half = self.half_done()
        for at in itertools.count(1):
            self.strike("kill-both", at, ("format", "--exclude=*.xml", "mod"))
            if not self.mark.exists():
                break
            self.recover()
            self.assertEqual(self.state(), self.old)
            self.strike("kill-both", half + 2)
        self.assertGreater(at, 10)

    def test_the_same_command_can_be_given_again_even_in_a_moved_mod(self):
        at = self.half_done()
        self.make_mod()
        self.strike("kill-both", at + 2)
        self.assertFalse((self.folder / MOVE[1]).exists())
        shutil.copytree(self.folder / "mod", self.folder / "copy")
        shutil.rmtree(self.folder / "mod")
        (self.folder / "copy").rename(self.folder / "mod")
        self.assertIn("has now been undone", self.tool("psedit", *MOVE).err)
        self.assertEqual(self.state(), self.new)

    def test_what_only_looks_mentions_an_unfinished_edit(self):
        self.half_done()
        left = self.state()
        for command in [("pslint", "."), ("pslint", f"{UNITS}/mage/a.xml"), ("psedit", "format", "--diff", "mod")]:
            self.assertEqual(self.tool(*command, status=None).err.count(f"{JOURNAL}: an edit has not finished"), 1)
        self.assertEqual(self.state(), left)

    def test_later_work_on_a_file_is_not_undone(self):
        self.half_done()
        text = self.read(f"{UNITS}/mage/a.xml") + "<!-- mine -->\n"
        self.write(f"{UNITS}/mage/a.xml", text)
        self.assertIn("a.xml was changed again", self.recover().err)
        self.assertEqual((self.read(f"{UNITS}/mage/a.xml"), self.state()), (text, self.state(hidden=False)))
        self.assertTrue((self.folder / MOVE[1]).exists() and (self.folder / MOVE[2]).exists())

    def pause(self, at, command=MOVE):
        run = self.start("pause", at, command)
        while not self.mark.exists():
            self.assertIsNone(run.poll())
            time.sleep(0.002)
        return run

    def test_a_file_that_is_saved_meanwhile_stops_the_edit(self):
        run = self.pause(1)
        self.write(f"{UNITS}/mage/b.xml", UNIT + "\n")
        expected = self.state()
        self.mark.unlink()
        self.assertIn("b.xml: It has changed since it was read", run.communicate()[1])
        self.assertEqual((run.returncode, self.state()), (2, expected))

    def test_a_second_edit_waits_and_does_not_undo_the_first(self):
        at = self.half_done()
        self.make_mod()
        first = self.pause(at)
        with subprocess.Popen([BUILD / "tools/psedit", "format", "--exclude=*.xml", "mod"], cwd=self.folder,
                              stderr=subprocess.PIPE, text=True) as second:
            self.assertRaises(subprocess.TimeoutExpired, second.wait, 0.2)
            self.mark.unlink()
            first.communicate()
            self.assertNotIn("interrupted", second.communicate()[1])
        self.assertEqual((first.returncode, self.state()), (0, self.new))

    def test_edits_of_one_file_take_turns_whatever_their_paths(self):
        (self.folder / ".git").rmdir()
        shutil.copytree(self.folder / "mod", self.folder / "another")
        self.write("loose/a.xml", UNIT)
        self.write("loose/deep/b.xml", UNIT)
        for wide, narrow in (["another", "mod"], "mod"), (["loose"], "loose/deep/b.xml"):
            first = self.pause(1, ("scale", "2", *wide))
            with subprocess.Popen([BUILD / "tools/psedit", "scale", "3", narrow], cwd=self.folder,
                                  stderr=subprocess.PIPE, text=True) as second:
                try:
                    self.assertRaises(subprocess.TimeoutExpired, second.wait, 0.2)
                finally:
                    self.mark.unlink()
                first.communicate()
                second.communicate()
            self.assertEqual(first.returncode, 0)

    def test_a_limit_on_the_size_of_files(self):
        for size in (0, 100, len(UNIT)):
            run = self.tool("psedit", *MOVE, status=2,
                            preexec_fn=lambda size=size: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)))
            self.assertIn("File too large; no file was changed", run.err)
            self.assertEqual(self.state(), self.old)

    def test_a_read_only_file_or_folder(self):
        # Root writes anything, so it gives up that right for the run.
        drop = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
        for name in [f"{UNITS}/mage/b.xml", MOVE[1], f"{UNITS}/mage", "mod"]:
            mode = (self.folder / name).stat().st_mode
            (self.folder / name).chmod(mode & ~0o222)
            run = subprocess.run([*drop, BUILD / "tools/psedit", *MOVE], cwd=self.folder, capture_output=True,
                                 text=True, check=False)
            (self.folder / name).chmod(mode)
            self.assertIn("Permission denied for it or its folder; no file was changed", run.stderr)
            self.assertEqual((run.returncode, self.state()), (2, self.old))

    @unittest.skipUnless(os.geteuid() == 0, "only root can act as two users")
    def test_another_users_file_in_a_sticky_folder(self):
        self.write("shared/a.xml", UNIT).chmod(0o666)
        (self.folder / "shared").chmod(0o1777)
        self.folder.chmod(0o755)
        program = shutil.copy(BUILD / "tools/psedit", self.folder)
        run = subprocess.run([program, "scale", "2", "shared"], cwd=self.folder, user=65534, capture_output=True,
                             text=True, check=False)
        self.assertIn("Operation not permitted; no file was changed", run.stderr)
        self.assertEqual(os.listdir(self.folder / "shared"), ["a.xml"])

    def test_modes_and_owners_stay_and_other_hard_links_keep_the_old_text(self):
        path = self.folder / UNITS / "mage/a.xml"
        os.link(path, self.folder / "backup")
        if os.geteuid() == 0:
            os.chown(path, 1234, 5678)
        owner = path.stat().st_uid, path.stat().st_gid
        self.assertIn("mage/a.xml still lead to the old file\n", self.tool("psedit", *MOVE).err)
        self.assertEqual([name.stat().st_mode & 0o777 for name in (path, self.folder / MOVE[2])], [0o640, 0o600])
        self.assertEqual(((path.stat().st_uid, path.stat().st_gid), self.read("backup")), (owner, UNIT))

    def test_only_the_letter_case_changes_on_a_disk_that_ignores_it(self):
        self.texture("mod/Star.bmp")
        with ignoring_case():
            self.tool("psedit", "move", "mod/Star.bmp", "mod/star.bmp")
        self.assertEqual(sorted(os.listdir(self.folder / "mod")), ["factions", "star.bmp"])

    def forge(self, kind, path, folder):
        """A journal of one step, with its marker, and with a backup in `folder` unless that is None."""
        def digest(data):
            value = 0xcbf29ce484222325
            for byte in data:
                value = (value ^ byte) * 0x100000001b3 % 2 ** 64
            return f"{value:016x}"

        text = f"psedit journal 1\n{kind} {digest(b'mine')} {path}\0end\n".encode()
        self.write(JOURNAL, text)
        self.write(f"mod/.psedit-{digest(text)}.begun", "")
        if folder:
            self.write(f"{folder}/.psedit-{digest(text)}-0.old", "forged")

    def test_a_forged_journal_changes_nothing_beyond_the_boundary(self):
        (self.folder / ".git").rmdir()
        (self.folder / "mod/link").symlink_to("../private")
        for kind, (path, folder) in itertools.product(["make", "change", "remove"], [
                ("../private/f", "private"), (self.folder / "private/f", "private"), ("link/f", "private"),
                (".git/hooks/f", "mod/.git/hooks")]):
            file = self.write(f"{folder}/f", "mine")
            if kind == "remove":
                file.unlink()
            self.forge(kind, path, folder)
            self.assertIn("which this run may not change", self.recover(status=2).err)
            self.assertEqual(file.exists() and file.read_text(), kind != "remove" and "mine")

    def test_a_journal_needs_a_backup_to_touch_a_file(self):
        for folder, text in [(None, "mine"), ("mod", "forged")]:
            self.write("mod/f", "mine")
            self.forge("change", "f", folder)
            self.recover()
            self.assertEqual(self.read("mod/f"), text)

    def test_a_damaged_journal(self):
        for text in ["notes", "psedit journal 2\n", "psedit journal 1\nmake 12 f\0end\n", "psedit journal 1\n\0"]:
            self.write(JOURNAL, text)
            self.assertIn("delete it to go on", self.tool("psedit", *MOVE, status=2).err)
            self.assertEqual(self.state(hidden=False), self.old)
