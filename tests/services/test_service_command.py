"""`slif service` on one machine's store: real processes, but no server to install."""

import json
import os
import signal
from contextlib import closing

import pytest

from slif.analyser import NoArtefacts
from slif.stages import STAGES
from slif.store.objects import open_objects
from slif.store.settings import StoreSettings
from slif_services.roles.analyser import sample_draft
from slif_services.rpc.client import Client
from slif_services.rpc.remote import RemoteAnalyser
from slif_services.rpc.settings import ServiceSettings
from tests.servers import Server, free_port
from tests.services.probes import is_serving
from tests.support import SLIF, slif


@pytest.mark.parametrize("stage", STAGES, ids=lambda stage: stage.name)
def test_the_warm_up_gives_every_stage_a_request(stage):
    assert isinstance(stage.prepare(sample_draft()), stage.request_type)


def test_a_service_answers_as_its_analyser_does_logs_json_and_stops_on_sigterm(tmp_path):
    (stage,), draft, port = [stage for stage in STAGES if stage.name == "splitter"], sample_draft(), free_port()
    open_objects(StoreSettings.in_folder(tmp_path)).put(draft.image.key, draft.image.data)
    request, local, address = stage.prepare(draft), stage.load(NoArtefacts()), f"127.0.0.1:{port}"
    env = os.environ | {"SLIF_DATA_DIR": str(tmp_path), "SLIF_GRPC_PORT": str(port)}
    service = Server([*SLIF, "service", stage.name], tmp_path / "log", lambda: is_serving(address), env=env)
    with service, closing(Client(address, ServiceSettings(), urgent=False)) as client:
        remote = RemoteAnalyser(stage.name, client)
        assert remote.version == local.version
        assert remote(request) == local(request)
        assert service.stop(signal.SIGTERM) == 0
    messages = [json.loads(line)["message"] for line in service.log.read_text().splitlines()]
    assert [message for message in messages if "health" not in message] == ["Ready", "describe", "analyse", "Draining"]


@pytest.mark.parametrize(
    ("name", "env", "message"),
    [
        ("splitter", {"SLIF_GRPC_TLS_CERT": __file__}, "Set both SLIF_GRPC_TLS_CERT and SLIF_GRPC_TLS_KEY"),
        ("worker", {"SLIF_OCR_ADDRESS": "http://localhost"}, "host:port"),
    ],
)
def test_a_wrong_setting_stops_a_service_with_a_message(name, env, message):
    stderr = slif("service", name, env=env, status=1).stderr
    assert message in stderr
    assert "Traceback" not in stderr
