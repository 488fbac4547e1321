import json
import subprocess
import sys

import pytest

from tests.support import EXAMPLES, ROOT

pytestmark = pytest.mark.cluster

MAX_WHEEL_BYTES = 60 * 2**20


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def built_wheel(folder):
    run(sys.executable, "-m", "uv", "build", "--wheel", "--python", sys.executable, "--out-dir", folder, cwd=ROOT)
    (wheel,) = folder.glob("*.whl")
    assert wheel.stat().st_size < MAX_WHEEL_BYTES
    return wheel


@pytest.mark.parametrize("requirement", [built_wheel, lambda _: f"git+{ROOT.as_uri()}"], ids=["wheel", "git"])
def test_it_installs_and_runs_outside_the_checkout(requirement, tmp_path):
    uv = (sys.executable, "-m", "uv")
    run(*uv, "venv", "--python", sys.executable, "env", cwd=tmp_path)
    pinned = ("--constraint", ROOT / "constraints.txt")
    run(*uv, "pip", "install", "--python", "env/bin/python", *pinned, requirement(tmp_path), cwd=tmp_path)
    output = run(tmp_path / "env/bin/slif", "analyze", EXAMPLES / "lysosomes", "--json", cwd=tmp_path)
    figures = [json.loads(line) for line in output.splitlines()]
    assert figures
    assert all(figure["status"] == "complete" and figure["texts"] and figure["entities"] for figure in figures)
