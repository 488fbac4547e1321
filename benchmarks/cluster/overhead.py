"""CPU time of a figure through gRPC and MinIO, against the same figure in one process.

The two ways take turns figure by figure, so that a busy machine slows both alike.
"""

import os
import time
from dataclasses import replace

from benchmarks.cluster.usage import Meter, parts
from slif.analyser import NoArtefacts
from slif.images import FigureImage
from slif.pipeline import analyze_figure
from slif.stages import STAGES
from slif.tasks import figure_tasks
from slif_services.roles.parts import cluster_analysers
from tests.cluster.installation import ANALYSERS, installed

WARM_UP = 3


class Timed:
    def __init__(self, analyser):
        self._analyser, self.version, self.seconds = analyser, analyser.version, 0.0

    def __call__(self, request):
        began = time.process_time()
        result = self._analyser(request)
        self.seconds += time.process_time() - began
        return result


def run(documents):
    tasks = [task for document in documents for task in figure_tasks(document)]
    images = {task.source.image.key: task.source.image.data for task in tasks}
    with installed(services=ANALYSERS) as installation:
        installation.store.holds.put("benchmark", images)
        os.environ.update(installation.worker_environment)
        own, servers = {stage.name: stage.load(NoArtefacts()) for stage in STAGES}, parts(installation)
        ways = {"local": (own, images.get), "remote": (cluster_analysers(urgent=False), installation.store.objects.get)}
        _take_turns(tasks[:WARM_UP], ways)
        own.update({name: Timed(analyser) for name, analyser in own.items()})
        with Meter(servers) as meter:
            spent = _take_turns(tasks[WARM_UP:], ways)
        local = {name: timed.seconds for name, timed in own.items()}
        local["pipeline"] = spent["local"] - sum(local.values())
        _report(len(tasks) - WARM_UP, local, meter.above_idle | {"pipeline": spent["remote"]}, meter)


def _report(count, local, remote, meter):
    print(f"CPU ms a figure, over {count} figures\n\n| Part | One process | Services | Peak MB |\n|---|---|---|---|")
    for name, seconds in remote.items():
        memory = f"{meter.megabytes[name]:.0f}" if name in meter.megabytes else ""
        print(f"| {name} | {1000 * local.get(name, 0) / count:.1f} | {1000 * seconds / count:.1f} | {memory} |")
    print(f"\nRatio: {sum(remote.values()) / sum(local.values()):.2f}")
    print(f"Not counted: the {1000 * sum(meter.idle.values()):.0f} millicores that these servers use when idle")


def _take_turns(tasks, ways):
    spent = dict.fromkeys(ways, 0.0)
    for task in tasks:
        results = []
        for name, (analysers, fetch) in ways.items():
            source = task.source.model_copy(update={"image": FigureImage(task.source.image.key, fetch)})
            began = time.process_time()
            results.append(analyze_figure(replace(task, source=source), analysers))
            spent[name] += time.process_time() - began
        assert results[0] == results[1], f"{task.path} differs"
    return spent
