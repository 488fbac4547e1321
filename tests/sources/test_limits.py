import json
import subprocess
import sys

import pytest

from tests.sources.oversized import write_oversized

UNDER_A_MEMORY_CAP = """
import json, resource, sys
from slif.errors import InputError
from slif.sources.discover import discover

resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
refusals = {}
for source in discover(sys.argv[1:]):
    try:
        source.read()
    except InputError as error:
        refusals[source.name] = str(error)
print(json.dumps(refusals))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap works only on Linux")
def test_input_past_a_limit_is_refused_within_a_gigabyte(tmp_path, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    expected = write_oversized(tmp_path)
    done = subprocess.run([sys.executable, "-c", UNDER_A_MEMORY_CAP, *expected], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    refusals = json.loads(done.stdout)
    assert refusals.keys() == expected.keys()
    for name, words in expected.items():
        assert words in refusals[name]
        assert "limit" in refusals[name]
