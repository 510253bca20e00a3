"""Where the shipped exercises, solvers, templates and defaults are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries them inside the package; a checkout has them beside it.
ROOT = PACKAGE / "_bundled" if (PACKAGE / "_bundled" / "exercises").is_dir() else PACKAGE.parent
EXERCISES = ROOT / "exercises"
REFERENCE = ROOT / "reference"
TEMPLATES = ROOT / "templates"
DEFAULTS = ROOT / "config.yaml"
