"""pyproject.toml declares what the source imports, and nothing else."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.conftest import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
EXTRAS = [lines for name, lines in PROJECT["optional-dependencies"].items() if name != "dev"]
DECLARED = [Requirement(line) for lines in (PROJECT["dependencies"], *EXTRAS) for line in lines]
# SQLAlchemy imports it, for an address that names Postgres.
LOADED_BY_NAME = {"psycopg"}


def imported_packages():
    modules = set()
    for folder in ("src/pecia", "services", "shared"):
        for path in (ROOT / folder).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.Import):
                    modules.update(alias.name for alias in node.names)
                elif isinstance(node, ast.ImportFrom):
                    modules.add(node.module)
    return {name.partition(".")[0] for name in modules} - sys.stdlib_module_names - {"pecia"}


def test_what_is_imported_is_what_is_declared():
    installed = packages_distributions()
    # An extra that is not installed is taken to have its package's name.
    imported = {
        canonicalize_name(name)
        for package in imported_packages() | LOADED_BY_NAME
        for name in installed.get(package, [package])
    }
    assert imported == {canonicalize_name(one.name) for one in DECLARED}


def test_each_dependency_has_a_lower_bound_and_a_pin_within_its_bounds():
    pins = [Requirement(line) for line in (ROOT / "constraints.txt").read_text().splitlines()]
    for one in DECLARED:
        assert ">=" in {bound.operator for bound in one.specifier}, one
        name = canonicalize_name(one.name)
        pinned = [bound.version for pin in pins if pin.name == name for bound in pin.specifier]
        assert pinned and all(version in one.specifier for version in pinned), one
