"""The measurements behind scripts/bench-player."""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

COPIES, STEPS, ROUNDS = "4", "320", 5


def run(*command: str | Path) -> list[str]:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()


def rate(line: str) -> float:
    particle_steps, seconds = line.split()[-2:]
    return float(particle_steps) / float(seconds)


def main() -> None:
    root, mod = Path(sys.argv[1]), Path(sys.argv[2]).resolve()
    effects = [file for file in sorted(mod.rglob("*.xml")) if b"<unit-particle-system" in file.read_bytes()]
    ours, theirs = [], []
    with tempfile.TemporaryDirectory() as project:
        godot = (os.environ["GODOT"], "--path", project, "--headless")
        Path(project, "project.godot").write_text("config_version=5\n")
        run(root / "build/tools/psconv", mod, "--to=godot", "--copy-assets", "--quiet", "-o", f"{project}/")
        run(*godot, "--import")
        for _ in range(ROUNDS):
            *played, timed = run(root / "build/tests/bench/bench-player", COPIES, STEPS, *effects)
            ours.append(rate(timed))
            scenes = [f"res://{Path(path).relative_to(mod).with_suffix('.tscn')}" for path in played]
            script = root / "tests/bench/particles.gd"
            lines = run(*godot, "--fixed-fps", "40", "-s", script, "--", COPIES, STEPS, *scenes)
            theirs.append(rate(next(line for line in lines if line.startswith("timed "))))
    player, peer = statistics.median(ours), statistics.median(theirs)
    print(f"{len(played)} effects, in millions of particle steps a second: "
          f"pskit {player / 1e6:.1f}, Godot {peer / 1e6:.1f}, which is {player / peer:.1f} ×")


if __name__ == "__main__":
    main()
