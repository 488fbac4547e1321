import os
import time

import pytest

from slif.isolation import Child, CrashError
from slif.pipeline import FigureTask
from slif.pool import AnalysisPool, PoolSettings
from tests import fatal
from tests.documents import figure


def test_a_crash_fails_one_call_only():
    with AnalysisPool(dict, PoolSettings(processes=1)) as pool:
        with pytest.raises(CrashError, match="crashed"):
            pool.run(os._exit, 1)
        assert pool.run(abs, -2) == 2


def test_a_hang_is_given_up():
    child = Child(seconds=0.3)
    with pytest.raises(CrashError, match=r"0\.3 seconds"):
        child.call(time.sleep, 600)
    assert child.call(abs, -2) == 2
    child.close()


def test_bulk_results_keep_their_order():
    with AnalysisPool(dict, PoolSettings(processes=2)) as pool:
        assert [(item, future.result()) for item, future in pool.run_all(abs, range(-30, 0))] == [
            (item, -item) for item in range(-30, 0)
        ]


def test_an_image_that_kills_its_process_leaves_the_caption():
    with AnalysisPool(fatal.analysers, PoolSettings(processes=1)) as pool:
        result = pool.analyze(FigureTask("f", figure(shade=0))).figure
    assert result.status == "partial"
    assert "the image was left out" in result.problems[0]
    assert [scope.label for scope in result.scopes] == ["A", "B"]
