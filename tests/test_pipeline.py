from dataclasses import replace

import pytest

from slif.analyser import NoArtefacts
from slif.errors import UnavailableError
from slif.images import FigureImage
from slif.pipeline import FigureTask, analyze_figure, local_analysers
from slif.records.sources import SourceFigure
from slif.sources.discover import discover
from slif.stages import STAGES
from slif.tasks import figure_tasks
from tests.documents import CAPTION
from tests.support import EXAMPLES

NAMES = [stage.name for stage in STAGES]


class Watched:
    """A real analyser that counts its calls, and can be given another version or a fault."""

    def __init__(self, analyser):
        self.analyser, self.version, self.calls, self.fault = analyser, analyser.version, 0, None

    def __call__(self, request):
        self.calls += 1
        if self.fault:
            raise self.fault
        return self.analyser(request)


@pytest.fixture(scope="module")
def real():
    return local_analysers(NoArtefacts())


@pytest.fixture
def analysers(real):
    return {name: Watched(real[name]) for name in NAMES}


@pytest.fixture(scope="module")
def analysed(real):
    """An example that has work for every stage."""
    tasks = (task for source in discover([str(EXAMPLES)]) for paper in source.read() for task in figure_tasks(paper))
    analyses = ((task, analyze_figure(task, real)) for task in tasks)
    return next((task, analysis) for task, analysis in analyses if len(analysis.steps) == len(STAGES))


def test_nothing_is_asked_again_when_nothing_is_stale(analysers, analysed):
    task, first = analysed
    assert analyze_figure(replace(task, previous=first.steps), analysers) == first
    assert not any(analyser.calls for analyser in analysers.values())


@pytest.mark.parametrize("name", NAMES)
def test_a_new_version_redoes_only_its_own_stage_if_the_answer_stays(analysers, analysed, name):
    task, first = analysed
    analysers[name].version += "+1"
    assert analyze_figure(replace(task, previous=first.steps), analysers).figure == first.figure
    assert [other for other in NAMES if analysers[other].calls] == [name]


def test_a_new_caption_is_read_again_but_not_the_image(analysers, analysed):
    task, first = analysed
    source = task.source.model_copy(update={"caption": "Something else."})
    analyze_figure(replace(task, source=source, previous=first.steps), analysers)
    assert (analysers["caption-ner"].calls, analysers["ocr"].calls) == (1, 0)


@pytest.mark.parametrize("name", NAMES)
def test_one_failing_analyser_leaves_a_partial_figure(analysers, analysed, name):
    task, first = analysed
    analysers[name].fault = RuntimeError("out of order")
    figure = analyze_figure(
        replace(task, previous=[step for step in first.steps if step.stage != name]), analysers
    ).figure
    assert (figure.status, figure.problems) == ("partial", [f"{name} failed: out of order"])
    assert figure.panels


def test_an_unreachable_analyser_is_no_result(analysers, analysed):
    analysers["ocr"].fault = UnavailableError("down")
    with pytest.raises(UnavailableError):
        analyze_figure(analysed[0], analysers)


def test_a_damaged_image_leaves_the_caption_analysed(real):
    source = SourceFigure(caption=CAPTION, image=FigureImage.from_bytes(b"not a picture"))
    figure = analyze_figure(FigureTask("f", source), real).figure
    assert (figure.status, figure.width) == ("partial", None)
    assert [panel.id for panel in figure.panels] == ["f.a", "f.b"]
