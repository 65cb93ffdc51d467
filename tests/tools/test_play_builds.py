"""libpskit-play in a game's own build: installed, as a meson subproject, and from CMake."""

import json
import os
import subprocess
import unittest
from pathlib import Path

from support import BUILD, SANITIZED, SOURCE, SWEEPS, ToolTest

# It has names of its own that the library's sources use too.
GAME = r"""
#include <pskit.h>
#include <stdio.h>

int sim_step, psjson_read;

int main(void)
{
    const char text[] = "{ \"psjson\": 2, \"emission\": { \"burst\": 7, \"rate\": 0 } }";
    psk_file *file = psk_open_memory(text, sizeof text - 1, NULL, NULL);
    psk_player *player = psk_player_new(psk_effect_at(file, 0), 1);

    psk_player_step(player, 0.1);
    printf("%d particles in %s", (int)psk_player_emitter(player, 0)->count, psk_version());
    return 0;
}
"""
MESON = """
project('game', 'c', default_options: ['c_std=c99'])
executable('game', 'game.c', install: true, dependencies: dependency('pskit-play', fallback: 'pskit'))
"""
CMAKE = """
cmake_minimum_required(VERSION 3.14)
project(game C)
{finding}
add_executable(game game.c)
target_link_libraries(game PRIVATE pskit::play)
"""
slow = unittest.skipUnless(SWEEPS, "it is slow, and PSKIT_SWEEPS is not set")


@unittest.skipIf(SANITIZED, "a game's build has no sanitizer")
class PlayBuilds(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("game.c", GAME)
        self.environment = dict(os.environ)

    def run_well(self, *command):
        run = subprocess.run(command, cwd=self.folder, env=self.environment, capture_output=True, text=True,
                             check=False)
        self.assertEqual(run.returncode, 0, run.stdout[-2000:] + run.stderr[-2000:])
        return run.stdout

    def assert_plays(self, game):
        version = self.tool("pslint", "--version").out.split()[-1]
        self.assertEqual(self.run_well(self.folder / game), f"7 particles in {version}")
        self.assertNotRegex(self.run_well("readelf", "-d", game), r"libxml|libpng|libpskit")

    def install(self):
        """Returns the prefix, which is not the one that it was built for."""
        self.run_well("meson", "install", "-C", BUILD, "--no-rebuild", "--tags=devel", f"--destdir={self.folder}/root")
        return next((self.folder / "root").rglob("pskit.h")).parents[1]

    def build_with_cmake(self, finding, *flags):
        self.write("CMakeLists.txt", CMAKE.format(finding=finding))
        self.run_well("cmake", "-GNinja", "-S.", "-Bbuild", *flags)
        self.run_well("ninja", "-C", "build")
        self.assert_plays("build/game")

    def test_pkg_config_after_install(self):
        prefix = self.install()
        self.environment["PKG_CONFIG_PATH"] = str(next(prefix.rglob("pskit-play.pc")).parent)
        flags = self.run_well("pkg-config", f"--define-variable=prefix={prefix}", "--cflags", "--libs", "pskit-play")
        self.run_well("cc", "game.c", *flags.split(), "-o", "game")
        self.assert_plays("game")

    def test_find_package_after_install(self):
        self.build_with_cmake("find_package(pskit-play 0.2 REQUIRED)", f"-DCMAKE_PREFIX_PATH={self.install()}")

    @slow
    def test_fetch_content(self):
        self.build_with_cmake(f'include(FetchContent)\nFetchContent_Declare(pskit SOURCE_DIR "{SOURCE}")\n'
                              "FetchContent_MakeAvailable(pskit)", "-DCMAKE_C_FLAGS=-Wall -Wextra -Werror")

    def set_up_meson(self):
        self.write("meson.build", MESON)
        (self.folder / "subprojects").mkdir()
        (self.folder / "subprojects/pskit").symlink_to(SOURCE)
        return self.run_well("meson", "setup", "build")

    def installed_by_meson(self):
        paths = json.loads(self.run_well("meson", "introspect", "build", "--installed")).values()
        return {Path(path).name for path in paths}

    def test_a_meson_subproject_installs_libpskit_only_on_request(self):
        self.set_up_meson()
        self.assertEqual(self.installed_by_meson(), {"game"})
        self.assertNotIn("pskit-inner", self.run_well("ninja", "-C", "build", "-n"))
        self.run_well("meson", "setup", "--reconfigure", "build", "-Dpskit:install_libpskit=true")
        self.assertLessEqual({"game", "libpskit.so.0", "pskit.h"}, self.installed_by_meson())

    @slow
    def test_a_meson_subproject_where_there_is_only_jansson(self):
        folder = self.run_well("pkg-config", "--variable=pcfiledir", "jansson").strip()
        self.write("pc/jansson.pc", Path(folder, "jansson.pc").read_text())
        self.environment["PKG_CONFIG_LIBDIR"] = str(self.folder / "pc")
        self.assertIn("Only pskit-play is built", self.set_up_meson())
        self.run_well("ninja", "-C", "build")
        self.assert_plays("build/game")
