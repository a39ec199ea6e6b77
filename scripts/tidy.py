"""Runs clang-tidy on all C++ of a unity build: tidy.py CLANG_TIDY BUILD JOBS [FOLDER...]."""

import json
import re
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def sources_of(unit: Path) -> list[Path]:
    if "Unity" not in unit.parts:
        return [unit]
    return [Path(name) for name in re.findall(r'#include "(.*)"', unit.read_text())]


def prepare_units(build: Path) -> list[Path]:
    """Writes the compilation database that clang-tidy reads, and returns its files."""
    entries = json.loads((build / "compile_commands.json").read_text())
    for entry in entries:
        unit = Path(entry["file"])
        if "Unity" in unit.parts:
            # The static analyser follows included sources only from a file with this name.
            renamed = unit.with_name(f"UnifiedSource-{unit.name}")
            renamed.write_text(unit.read_text())
            entry["command"] = entry["command"].replace(unit.name, renamed.name)
            entry["file"] = str(renamed)
    compiler = entries[0]["command"].split()[0]
    nanobind = subprocess.check_output([sys.executable, "-m", "nanobind", "--include_dir"],
                                       text=True)
    # The last two are for python/binding.
    flags = ["-std=c++20", f"-I{ROOT}", f"-I{ROOT}/include",
             f"-isystem{sysconfig.get_path('include')}", f"-isystem{nanobind.strip()}"]
    for source in map(str, uncompiled_sources([Path(entry["file"]) for entry in entries])):
        entries.append({"directory": str(ROOT), "file": source,
                        "arguments": [compiler, *flags, "-c", source]})
    (build / "tidy").mkdir(exist_ok=True)
    (build / "tidy" / "compile_commands.json").write_text(json.dumps(entries))
    return [Path(entry["file"]) for entry in entries]


def uncompiled_sources(units: list[Path]) -> list[Path]:
    """Sources that the build leaves out, such as starter bots and fuzzers."""
    compiled = {source for unit in units for source in sources_of(unit)}
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard", "*.cpp"]
    names = subprocess.check_output(listing, cwd=ROOT, text=True).splitlines()
    return [ROOT / name for name in names if ROOT / name not in compiled and (ROOT / name).exists()]


def tidy(arguments: list[str]) -> bool:
    command = [sys.argv[1], "--quiet", f"--config-file={ROOT / '.clang-tidy'}", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        print(done.stdout + done.stderr, flush=True)
    return done.returncode == 0


def main() -> int:
    build, jobs = Path(sys.argv[2]).resolve(), int(sys.argv[3])
    folders = [ROOT / name for name in sys.argv[4:]] or [ROOT]

    def wanted(unit: Path) -> bool:
        return any(file.is_relative_to(folder) for file in sources_of(unit) for folder in folders)

    units = prepare_units(build)
    runs = [["-p", str(build / "tidy"), str(unit)] for unit in units if wanted(unit)]
    with ThreadPoolExecutor(jobs) as pool:
        failures = list(pool.map(tidy, runs)).count(False)
    print(f"clang-tidy: {len(runs)} units, {failures} with findings")
    return 1 if failures or not runs else 0


if __name__ == "__main__":
    sys.exit(main())
