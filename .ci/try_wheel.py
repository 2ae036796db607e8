"""Installs a wheel as a user with no Rust would, and has it find the line of a wrong solution."""

import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

WRONG = Path(__file__).resolve().parent.parent / "reference/wrong/overwrites.py"
FAULTY_LINE = "19 | moved[r][cursor] = tile"


def shows_the_line(command: list[str], path: Path) -> bool:
    """Runs the command with nothing on its path but that folder."""
    environment = {**os.environ, "PATH": str(path)}
    words = [*command, "verify", "--lang", "en", str(WRONG)]
    ran = subprocess.run(words, env=environment, stdout=subprocess.PIPE, check=False)
    sys.stdout.buffer.write(ran.stdout)
    return ran.returncode == 1 and FAULTY_LINE.encode() in ran.stdout


def main(wheel: str) -> None:
    uvx = shutil.which("uvx") or sys.exit("uvx is needed: pip install uv")
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True, symlinks=os.name != "nt")
        scripts = Path(folder, "Scripts" if os.name == "nt" else "bin")
        pip = [str(scripts / "python"), "-m", "pip", "--disable-pip-version-check"]
        subprocess.run([*pip, "install", "--no-index", wheel], check=True)
        alone = ["--offline", "--no-cache", "--python", sys.executable]
        ways = {
            "pip": [str(scripts / "oracle2048")],
            "uvx": [uvx, *alone, "--from", wheel, "oracle2048"],
        }
        for name, command in ways.items():
            if not shows_the_line(command, scripts):
                sys.exit(f"Installed by {name}, it did not show `{FAULTY_LINE}`")


main(os.path.abspath(sys.argv[1]))
