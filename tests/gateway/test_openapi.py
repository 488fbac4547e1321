"""Schemathesis sends what the OpenAPI document allows, and much that it does not."""

import subprocess
import sys
from pathlib import Path

import pytest

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
# Random ids would only ever get 404.
KNOWN_IDS = """
[dictionaries.ids]
values = ["lyso", "lyso-figure-1", "lyso-figure-1.a", "lyso-table-1", "odd-figure-1"]
[dictionaries.queries]
values = ["actin", "type:gel OR -LAMP1", "location:punctate protein:LA", "go:lysosome year:>2000", "x:time topic:1"]
[parameters]
"path.id" = { dictionary = "ids", probability = 0.7 }
"query.q" = { dictionary = "queries", probability = 0.5 }
"""


@pytest.mark.cluster
def test_no_request_is_answered_with_500(start, tmp_path):
    site = start(requests_per_minute=10**6)
    (tmp_path / "schemathesis.toml").write_text(KNOWN_IDS)
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{site.url}/openapi.json", "--checks", CHECKS]
    command += ["--header", f"Authorization: Bearer {site.key('lab', 'curate')}", "--phases", "coverage,fuzzing"]
    done = subprocess.run(
        [*command, "--seed", "1", "--max-examples", "25"], cwd=tmp_path, capture_output=True, text=True
    )
    print(done.stdout)
    assert done.returncode == 0, done.stderr
