"""MegaGlest itself loads its official techtree after psedit has changed it. scripts/check-megaglest runs this."""

import os
import shutil
import subprocess
from pathlib import Path

from real_mods import ModTest

DATA = Path("/usr/share/games/megaglest")
MEGAPACK = DATA / "techs/megapack"
# Under its own name, the game could take the installed techtree for the copy.
NAME = "edited"


class MegaGlest(ModTest):
    def install(self, keep_links):
        mod = self.copy_mod(MEGAPACK, f"data/techs/{NAME}", keep_links)
        (mod / "megapack.xml").rename(mod / f"{NAME}.xml")
        (self.folder / ".megaglest").symlink_to("data")
        # Debian's links also lead to tilesets and to another techtree.
        for target in {path.resolve() for path in MEGAPACK.rglob("*") if keep_links}:
            if not target.is_relative_to(MEGAPACK):
                copy = self.folder / "data" / target.relative_to(DATA)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(target, copy)
        return mod

    def errors_of_the_game(self):
        """The validator may go on after a failed load, so only its log tells. It gets no network."""
        command = ["unshare", "-n", "xvfb-run", "-a", "/usr/games/megaglest", f"--validate-techtrees={NAME}"]
        run = subprocess.run(command, cwd=self.folder,
                             env=os.environ | {"HOME": str(self.folder), "ALSOFT_DRIVERS": "null"},
                             stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=600, check=False)
        log = run.stdout.decode(errors="replace")
        self.assertIn(f"techName [{NAME}]", log)
        errors = [line for line in log[log.index("Started Validation"):].splitlines() if "*ERROR*" in line]
        return errors if "Finished Validation" in log else [*errors, "the game stopped before the end"]

    def check(self, keep_links):
        mod = self.install(keep_links)
        played, files = self.plays(mod), len(self.files(mod))
        self.move_some(mod)
        self.assert_plays(mod, played)
        for command in ("merge", "format"):
            self.tool("psedit", command, mod)
            self.assert_plays(mod, played)
        self.assertLess(len(self.files(mod)), files)
        self.assertEqual([path for path in mod.rglob("*") if not path.exists()], [])
        self.assertEqual(self.errors_of_the_game(), [])

    def test_with_its_links_resolved(self):
        self.check(keep_links=False)

    def test_with_its_links(self):
        self.check(keep_links=True)

    def test_a_lost_effect_is_noticed(self):
        (self.install(keep_links=True) / "factions/egypt/units/air_pyramid/particle_proj.xml").unlink()
        self.assertIn("particle_proj.xml", "\n".join(self.errors_of_the_game()))
