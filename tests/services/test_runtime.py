"""The shared gRPC runtime, over real connections."""

import gc
import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from prometheus_client import REGISTRY

from slif import errors, tracing
from slif.records.captions import CaptionRequest, CaptionResult, Scope
from slif_services.rpc import client as client_module
from slif_services.rpc import health as health_module
from slif_services.rpc import replicas
from slif_services.rpc.client import MAX_CASUALTIES
from slif_services.rpc.health import LIVENESS, Health
from slif_services.rpc.remote import RemoteAnalyser
from slif_services.rpc.status import RemoteError
from tests.servers import free_port, wait_until
from tests.services.probes import is_serving


def echo(request):
    return CaptionResult(scopes=[Scope(label=request.caption, spans=[])])


def ask(client, caption="A"):
    return RemoteAnalyser("caption-ner", client)(CaptionRequest(caption=caption)).scopes[0].label


def raising(error):
    def function(_):
        raise error

    return function


class Held:
    """An analyser that works until it is released."""

    def __init__(self):
        self.release, self.seen = threading.Event(), []

    def __call__(self, request):
        self.seen.append(request.caption)
        self.release.wait(60)
        return echo(request)


@pytest.fixture
def held(serve):
    yield (analyser := Held())
    analyser.release.set()


def wait_for_line(length):
    wait_until(lambda: REGISTRY.get_sample_value("slif_rpc_waiting", {"stage": "caption-ner"}) == length, "the line")


def test_the_version_is_that_of_the_replica_that_answered(serve, connect):
    analyser = RemoteAnalyser("caption-ner", connect(serve(echo, version="β 2")))
    analyser(CaptionRequest(caption=""))
    assert analyser.version == "β 2"


def test_a_message_may_be_larger_than_grpcs_default(serve, connect):
    assert len(ask(connect(serve(echo)), "x" * 5_000_000)) == 5_000_000


def test_a_message_past_the_limit_is_refused_rather_than_retried(serve, connect):
    with pytest.raises(errors.LimitError, match="over 64 MiB"):
        ask(connect(serve(echo)), "x" * 2**26)


@pytest.mark.parametrize("kind", [kind for kind in vars(errors).values() if isinstance(kind, type)])
def test_an_error_crosses_as_itself(serve, connect, kind):
    with pytest.raises(kind, match=r"^10 µm$") as caught:
        ask(connect(serve(raising(kind("10 µm")))))
    assert type(caught.value) is kind


def test_a_subclass_keeps_its_numbers_and_a_long_message_is_cut(serve, connect):
    class MisplacedError(errors.InputError):
        def __init__(self, message, position):
            super().__init__(message)
            self.position = position

    with pytest.raises(MisplacedError, match=r"^µ{1000}$") as caught:
        ask(connect(serve(raising(MisplacedError("µ" * 100_000, 7)))))
    assert caught.value.position == 7


def test_a_fault_is_logged_there_and_named_here(serve, connect, caplog):
    with pytest.raises(RemoteError, match="division"):
        ask(connect(serve(lambda _: 1 / 0)))
    assert "ZeroDivisionError" in caplog.text


def test_bytes_that_are_no_request_are_an_invalid_argument(serve):
    with grpc.insecure_channel(f"127.0.0.1:{serve(echo).port}") as channel, pytest.raises(grpc.RpcError) as caught:
        channel.unary_unary("/slif.v1.CaptionNerService/Analyse")(b"\xff\xff", 10)
    assert caught.value.code() == grpc.StatusCode.INVALID_ARGUMENT


def test_a_service_that_is_down_is_unavailable_without_its_address(connect):
    with pytest.raises(errors.UnavailableError, match="caption-ner service did not answer") as caught:
        ask(connect(f"127.0.0.1:{free_port()}"))
    assert "127.0.0.1" not in str(caught.value)


def test_a_new_replica_gets_its_share_within_ten_seconds_and_no_call_is_lost(behind_one_name, connect, monkeypatch):
    monkeypatch.setattr(client_module, "BULK_PATIENCE_SECONDS", 30)
    first = behind_one_name(echo)
    analyser = RemoteAnalyser("caption-ner", connect(behind_one_name.address))

    def answering(calls):
        return [analyser(CaptionRequest(caption="")) and analyser.version for _ in range(calls)]

    assert set(answering(4)) == {"127.0.0.1"}
    behind_one_name(echo)
    wait_until(lambda: answering(10).count("127.0.0.2") == 5, "the new replica's share", 10)
    first.grpc.stop(10).wait()
    assert set(answering(10)) == {"127.0.0.2"}


def test_a_call_outlasts_a_change_of_replicas_and_an_outage_of_dns(behind_one_name, connect, held, monkeypatch):
    monkeypatch.setattr(replicas, "LOOKUP_SECONDS", 0)
    client = connect(behind_one_name.address)
    with pytest.raises(errors.UnavailableError, match="no replica is ready"):
        ask(client)
    behind_one_name(held)
    with ThreadPoolExecutor() as threads:
        slow = threads.submit(ask, client, "slow")
        wait_until(lambda: held.seen, "the first call")
        behind_one_name(echo)
        del behind_one_name.hosts[0]
        assert ask(client, "new") == "new"
        behind_one_name.hosts.clear()
        assert ask(client, "known") == "known"
        gc.collect()
        held.release.set()
    assert slow.result() == "slow"


def test_a_call_goes_on_to_a_replica_that_has_room(behind_one_name, connect, monkeypatch):
    behind_one_name(raising(errors.OverloadedError("busy")))
    behind_one_name(echo)
    client = connect(behind_one_name.address)
    monkeypatch.setattr(client_module, "BULK_PATIENCE_SECONDS", 30)
    assert [ask(client, letter) for letter in "ABCD"] == list("ABCD")


def test_an_input_that_hangs_every_replica_is_blamed_in_the_end(behind_one_name, connect, held):
    for _ in range(MAX_CASUALTIES):
        behind_one_name(held)
    client = connect(behind_one_name.address, grpc_deadline_seconds=0.5)

    def is_blamed():
        with pytest.raises(errors.SlifError) as caught:
            ask(client)
        return not isinstance(caught.value, errors.UnavailableError)

    wait_until(is_blamed, "the blame")
    assert len(held.seen) == MAX_CASUALTIES


def test_an_input_that_only_waited_is_neither_blamed_nor_worked_on_later(serve, connect, held):
    server = serve(held)
    with ThreadPoolExecutor() as threads:
        threads.submit(ask, connect(server), "slow")
        wait_until(lambda: held.seen, "the first call")
        impatient = connect(server, grpc_deadline_seconds=0.05)
        for _ in range(MAX_CASUALTIES + 1):
            with pytest.raises(errors.UnavailableError, match="DEADLINE_EXCEEDED"):
                ask(impatient, "innocent")
        ask(connect(serve(echo)))  # Time for the server to hear of the last deadline.
        held.release.set()
    assert ask(connect(server), "last") == "last"
    assert held.seen == ["slow", "last"]


def test_bulk_work_is_turned_away_while_an_urgent_call_goes_first(serve, connect, held):
    server = serve(held, grpc_queue=2)
    bulk, urgent = connect(server), connect(server, urgent=True)
    with ThreadPoolExecutor() as threads:
        for number in range(3):
            threads.submit(ask, bulk, f"bulk {number}")
            wait_until(lambda: held.seen, "the first call")
            wait_for_line(number)
        with pytest.raises(errors.OverloadedError):
            ask(bulk, "one too many")
        threads.submit(ask, urgent, "urgent")
        wait_for_line(3)
        held.release.set()
    assert held.seen == ["bulk 0", "urgent", "bulk 1", "bulk 2"]


def test_a_token_is_asked_for_and_a_wrong_one_is_an_outage_not_a_result(serve, connect):
    server = serve(echo, service_token="right")
    assert ask(connect(server, service_token="right\n")) == "A"
    for client in (connect(server), connect(server, service_token="wrong")):
        with pytest.raises(errors.UnavailableError, match="UNAUTHENTICATED"):
            ask(client)


def test_no_service_listens_beyond_loopback_without_a_token(serve):
    with pytest.raises(errors.InputError, match="SLIF_SERVICE_TOKEN"):
        serve(echo, host="0.0.0.0")


def test_a_taken_port_is_a_message(serve):
    with pytest.raises(errors.InputError, match="port is taken"):
        serve(echo, grpc_port=serve(echo).port)


def test_the_request_id_follows_the_call(serve, connect):
    client = connect(serve(lambda _: echo(CaptionRequest(caption=tracing.request_id()))))
    with tracing.resumed(""):
        assert ask(client) == tracing.request_id() != ""


def test_readiness_follows_the_checks_and_liveness_does_not(serve):
    health = Health()
    address = f"127.0.0.1:{serve(echo, health).port}"
    assert (is_serving(address), is_serving(address, LIVENESS)) == (False, True)
    health.serving = True
    assert is_serving(address)
    health.ready = lambda: raising(errors.UnavailableError("the store is down"))(None)
    assert (is_serving(address), is_serving(address, LIVENESS)) == (False, True)


def test_a_check_that_hangs_makes_later_ones_fail_rather_than_pile_up(serve, held, monkeypatch):
    monkeypatch.setattr(health_module, "CHECK_WAIT_SECONDS", 0.01)
    health = Health(ready=lambda: held(CaptionRequest(caption="check")), serving=True)
    address = f"127.0.0.1:{serve(echo, health).port}"
    with ThreadPoolExecutor() as threads:
        threads.submit(is_serving, address)
        wait_until(lambda: held.seen, "the first check")
        assert (is_serving(address), is_serving(address, LIVENESS), held.seen) == (False, True, ["check"])
        held.release.set()


def test_a_replica_that_is_stuck_is_not_alive(serve, connect, held):
    server = serve(held, grpc_deadline_seconds=0.2)
    with ThreadPoolExecutor() as threads:
        threads.submit(ask, connect(server))
        wait_until(lambda: not is_serving(f"127.0.0.1:{server.port}", LIVENESS), "the probe to fail")
        held.release.set()
    assert is_serving(f"127.0.0.1:{server.port}", LIVENESS)
