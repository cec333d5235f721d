"""Print constraints for pip that hold each dependency at its lower bound.

python tools/lowest_versions.py > lowest.txt
"""

import re
import tomllib
from pathlib import Path

PYPROJECT = Path(__file__).resolve().parent.parent / "pyproject.toml"

if __name__ == "__main__":
    for requirement in tomllib.loads(PYPROJECT.read_text())["project"]["dependencies"]:
        # A constraint may name no extra.
        print(re.sub(r"\[.*\]", "", requirement).replace(">=", "=="))
