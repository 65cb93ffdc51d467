"""The measurements behind scripts/bench."""

import itertools
import json
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

GAME = Path("/usr/games/megaglest")
MEGAPACK = Path("/usr/share/games/megaglest/techs/megapack")
PLISTS = Path(__file__).resolve().parents[1] / "tests/cases/2d/features/plist"


def time_once(commands: tuple[str, ...], prepare: str) -> list[float]:
    with tempfile.NamedTemporaryFile() as export:
        options = ["--ignore-failure", "--runs=1", f"--prepare={prepare}", f"--export-json={export.name}"]
        subprocess.run(["hyperfine", *options, *commands], check=True, stdout=sys.stderr)
        return [result["median"] for result in json.load(export)["results"]]


def medians(*commands: str, runs: int = 20, prepare: str = "true") -> list[float]:
    """The commands take turns, so that a busy spell of the machine slows them all. The first round warms up."""
    rounds = [time_once(commands, prepare) for _ in range(runs + 1)]
    return [statistics.median(times) for times in zip(*rounds[1:])]


def row(work: str, ours: float, peer: float | None, result: str) -> None:
    theirs = "" if peer is None else f"{peer * 1000:.0f} ms"
    print(f"| {work} | {ours * 1000:.0f} ms | {theirs} | {result} |", flush=True)


def compared(work: str, ours: float, peer: float) -> None:
    row(work, ours, peer, f"{ours / peer:.2f} ×")


def effects_of(mod: Path) -> list[Path]:
    files = sorted(mod.rglob("*.xml"))
    return [file for file in files if b"particle-system>" in file.read_bytes()]


def make_copies(mod: Path, copies: int) -> None:
    """Fills mods/ with whole copies, and effects/ with the same trees cut down to the effects."""
    shutil.copytree(mod, "mods/0", copy_function=shutil.copyfile)
    subprocess.run(["chmod", "-R", "u+w", "mods"], check=True)
    for effect in effects_of(mod):
        copy = Path("effects/0") / effect.relative_to(mod)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(effect, copy)
    for tree in ("mods", "effects"):
        for number in range(1, copies):
            subprocess.run(["cp", "-r", f"{tree}/0", f"{tree}/{number}"], check=True)
        Path(f"{tree}.list").write_bytes(b"\0".join(bytes(file) for file in sorted(Path(tree).rglob("*.xml"))))


def xmllint(tree: str) -> str:
    """It is given the names, so only pskit pays for searching the folders."""
    return f"xargs -0 -s 2000000 -a {tree}.list xmllint --noout"


def time_checks(count: int, copies: int) -> None:
    one, two, peer = medians("pslint -j1 --no-assets effects", "pslint -j2 --no-assets effects", xmllint("effects"))
    compared(f"`pslint -j1 --no-assets`, {count:,} effects", one, peer)
    compared("the same on two cores", two, peer)
    compared(f"`pslint`, {copies} whole mods", *medians("pslint mods", xmllint("mods")))


def time_plists(folder: Path, count: int = 10_000) -> None:
    plists = sorted(folder.rglob("*.plist"))
    copies = [Path(f"plists/{number // 100}/{number}.plist") for number in range(count)]
    for copy, plist in zip(copies, itertools.cycle(plists)):
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(plist, copy)
    Path("plists.list").write_bytes(b"\0".join(map(bytes, copies)))
    one, two, peer = medians("pslint -j1 --no-assets plists", "pslint -j2 --no-assets plists", xmllint("plists"))
    compared(f"`pslint -j1 --no-assets`, {count:,} plists", one, peer)
    compared("the same on two cores", two, peer)


def time_conversion(count: int) -> None:
    with tempfile.TemporaryDirectory(dir="/dev/shm") as memory:
        times = medians(f"psconv effects --to json --no-copy-assets -o {memory}/out", xmllint("effects"),
                        prepare=f"rm -rf {memory}/out")
    compared(f"`psconv --to json --no-copy-assets`, {count:,} effects, to a tmpfs", *times)


def time_godot(count: int) -> None:
    """In seconds of CPU, since the fit is nearly all computing, on every core."""
    def cpu_seconds() -> float:
        shutil.rmtree("scenes", ignore_errors=True)
        before = os.times()
        subprocess.run(["psconv", "mods/0", "--to", "godot", "-o", "scenes"], capture_output=True, check=True)
        after = os.times()
        return after.children_user + after.children_system - before.children_user - before.children_system

    seconds = statistics.median(cpu_seconds() for _ in range(5))
    row(f"`psconv --to godot`, {count} effects, in CPU time", seconds, None, "")


def time_growth(copies: int) -> None:
    Path("more").mkdir()
    for number in range(10):
        subprocess.run(["cp", "-rl", "mods", f"more/{number}"], check=True)
    many, few = medians("pslint more", "pslint mods", runs=10)
    subprocess.run(["/usr/bin/time", "-q", "-f", "%M", "-o", "memory", "pslint", "more"],
                   capture_output=True, check=False)
    megabytes = int(Path("memory").read_text()) / 1024
    row(f"`pslint`, {10 * copies:,} mods against {copies}", many, few, f"{many / few:.1f} ×, {megabytes:.0f} MB")


def time_validator() -> None:
    if not (GAME.exists() and MEGAPACK.exists() and shutil.which("xvfb-run") and os.geteuid() == 0):
        print("The game's validator is skipped: it needs megaglest, xvfb and root.", file=sys.stderr)
        return
    # With no network, the game cannot call home.
    game = f"HOME=$PWD ALSOFT_DRIVERS=null unshare -n xvfb-run -a {GAME} --validate-techtrees=megapack"
    ours, peer = medians(f"pslint {MEGAPACK}", game, runs=3)
    row("`pslint` on the full megapack", ours, peer, f"{peer / ours:.0f} × faster")


def time_edits(mod: Path, name: str) -> None:
    """Each run gets a fresh copy, which is not timed."""
    effect = Path("edited") / effects_of(mod)[0].relative_to(mod)
    commands = {
        "set": "'size*=1.2' edited",
        "scale": "2 edited",
        "move": shlex.join([str(effect), str(effect.parent / "moved" / effect.name)]),
        "merge": "edited",
        "format": "edited",
    }
    prepare = f"rm -rf edited && cp -rL --no-preserve=mode {shlex.quote(str(mod))} edited && sync"
    for command, arguments in commands.items():
        line = f"psedit {command} {arguments}"
        # hyperfine is told to ignore failures, and a refusal would pass for speed.
        subprocess.run(f"{prepare} && {line}", shell=True, capture_output=True, check=True)
        row(f"`psedit {command}`, {name}", *medians(line, runs=3, prepare=prepare), None, "")


def time_pictures(mod: Path) -> None:
    effects = effects_of(mod)
    commands = [f"psview {shlex.quote(str(effect))} -o one.gif" for effect in effects]
    times = medians(*commands, runs=1)
    row(f"`psview`, a GIF of one effect: the slowest of {len(effects)}", max(times), None, "")
    row(f"`psview`, a sheet of {len(effects)}", *medians("psview mods/0 -o sheet.png", runs=3), None, "")


def main() -> None:
    mod = Path(sys.argv[1]).resolve()
    copies = int(sys.argv[2]) if len(sys.argv) > 2 else 100
    plists = Path(sys.argv[3]).resolve() if len(sys.argv) > 3 else PLISTS
    count = copies * len(effects_of(mod))
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        make_copies(mod, copies)
        print("| Work | pskit | Peer | Result |\n|---|---|---|---|")
        time_checks(count, copies)
        time_plists(plists)
        time_conversion(count)
        time_godot(count // copies)
        time_growth(copies)
        time_validator()
        time_edits(mod, "the mod")
        if MEGAPACK.exists():
            time_edits(MEGAPACK, "the full megapack")
        time_pictures(mod)


if __name__ == "__main__":
    main()
