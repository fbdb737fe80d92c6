"""What a client sees through the proxy."""

import json
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPResponse

import pytest

MOVE = {"board": "start", "move": "f5"}
PLAYED = 'othello_http_requests_total{route="/v1/play",status="200"}'
SEARCHING = "othello_searches_running"


def assert_problem(reply, status, code):
    assert reply.headers["content-type"] == "application/problem+json"
    assert (reply.status_code, reply.json()["status"], reply.json()["code"]) == (status, status, code)
    assert reply.headers.get("retry-after") == ("1" if status == 503 else None)
    assert reply.headers["x-request-id"]


def test_restarting_replicas_in_turn_fails_no_request(proxy, replicas):
    done = threading.Event()

    def load(number):
        # The searches keep requests in flight whenever a signal comes.
        path, body = "/v1/play", MOVE
        if number <= 2:
            path, body = "/v1/analyze", {"board": "start", "time_limit_ms": 100, "book": False}
        statuses, deadline = [], time.monotonic() + 60
        with proxy.client(number) as client:
            # The pause keeps each client under the rate limit.
            while not done.wait(0.025) and time.monotonic() < deadline:
                statuses.append(client.post(path, json=body).status_code)
        return statuses

    with ThreadPoolExecutor(16) as pool:
        clients = [pool.submit(load, number) for number in range(1, 17)]
        try:
            for replica in replicas * 3:
                proxy.wait_until(lambda: all(each.metric(PLAYED) >= 100 for each in replicas))
                replica.stop()
                time.sleep(0.5)
                replica.start()
        finally:
            done.set()
    assert {status for client in clients for status in client.result()} == {200}


def test_a_search_that_a_stop_cuts_short_moves_to_the_other_replica(proxy, replicas):
    hopeless = {"board": "start", "policy": "perfect", "time_limit_ms": 2000}
    with ThreadPoolExecutor() as pool, proxy.client() as client:
        reply = pool.submit(client.post, "/v1/solve", json=hopeless)
        proxy.wait_until(lambda: any(replica.metric(SEARCHING) for replica in replicas))
        idle, busy = sorted(replicas, key=lambda replica: replica.metric(SEARCHING))
        busy.stop()
        assert_problem(reply.result(), 422, "not_solved_in_time")
    assert idle.metric('othello_http_requests_total{route="/v1/solve"') == 1


def test_the_rate_limit_refuses_only_the_client_that_passes_it(proxy):
    with proxy.client(1) as hasty, proxy.client(2) as other:
        replies = (hasty.get("/healthz") for _ in range(2000))
        served, refusal = next((count, reply) for count, reply in enumerate(replies) if reply.is_error)
        assert served >= 100
        assert_problem(refusal, 503, "overloaded")
        assert "50 requests a second" in refusal.json()["detail"]
        assert other.get("/healthz").status_code == 200
        time.sleep(int(refusal.headers["retry-after"]))
        assert hasty.get("/healthz").status_code == 200


def test_one_client_may_have_32_requests_in_flight(proxy):
    slow = {"board": "start", "policy": "perfect", "time_limit_ms": 2000}
    with ThreadPoolExecutor(40) as pool, proxy.client() as client:
        codes = list(pool.map(lambda _: client.post("/v1/solve", json=slow).json()["code"], range(40)))
    assert sorted(codes) == ["not_solved_in_time"] * 32 + ["overloaded"] * 8


def test_a_batch_line_arrives_before_the_next_is_ready(proxy):
    lines = [{"op": "play", **MOVE}, {"op": "analyze", "board": "start", "book": False}]
    body = "\n".join(map(json.dumps, lines))
    with proxy.client() as client, client.stream("POST", "/v1/batch", content=body) as reply:
        first, second = (time.monotonic() for _ in reply.iter_lines())
    assert second - first > 0.3


def test_live_analysis_arrives_as_it_goes_and_stops_when_the_client_leaves(proxy, replicas):
    path, accept = "/v1/analyze?board=start&book=false&time_limit_ms=60000", {"Accept": "text/event-stream"}
    with proxy.client() as client, client.stream("GET", path, headers=accept) as reply:
        lines = reply.iter_lines()
        assert next(lines) == "event: progress"
        proxy.wait_until(lambda: any(replica.metric(SEARCHING) for replica in replicas))
    proxy.wait_until(lambda: not any(replica.metric(SEARCHING) for replica in replicas))


def test_the_body_limit_is_the_services(proxy):
    with proxy.client() as client:
        limit = client.get("/v1/info").json()["limits"]["max_body_bytes"]
        assert client.post("/v1/play", content=json.dumps(MOVE).ljust(limit)).status_code == 200
        assert_problem(client.post("/v1/play", content=json.dumps(MOVE).ljust(limit + 1)), 413, "too_large")


def test_a_request_id_is_kept_or_made(proxy):
    with proxy.client() as client:
        kept, made = (client.get("/healthz", headers={"X-Request-Id": sent}) for sent in ["job-7", "a b"])
    assert kept.headers["x-request-id"] == "job-7"
    assert len(made.headers["x-request-id"]) == 32


def test_the_proxys_own_errors_are_problems(proxy, replicas):
    with proxy.client() as client:
        assert_problem(client.get("/metrics"), 404, "not_found")
        assert_problem(client.get("/.problem/rate"), 404, "not_found")
        assert_problem(client.request("TRACE", "/"), 405, "method_not_allowed")
        assert_problem(client.get("/", headers={"Cookie": "a" * 9000}), 400, "malformed_request")
        assert_problem(client.get("/" + "a" * 9000), 400, "malformed_request")
        for replica in replicas:
            replica.stop()
        assert_problem(client.get("/healthz"), 503, "overloaded")


@pytest.mark.parametrize("head", [b"not http", b"GET / HTTP/1.1", b"GET / HTTP/3.0"])
def test_broken_http_gets_a_problem(proxy, head):
    with socket.create_connection(("127.0.0.1", proxy.port), timeout=10) as connection:
        connection.sendall(head + b"\r\n\r\n")
        reply = HTTPResponse(connection)
        reply.begin()
        assert (reply.status, json.load(reply)["code"]) == (400, "malformed_request")


def test_a_page_of_another_origin_can_read_the_proxys_own_errors(proxy, replicas):
    page = {"Origin": "https://a.example"}
    asks = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}

    def assert_readable(reply, status, code):
        assert_problem(reply, status, code)
        assert reply.headers["access-control-allow-origin"] == "*"
        assert "Retry-After" in reply.headers["access-control-expose-headers"]

    def assert_passes(preflight):
        assert (preflight.status_code, preflight.headers["access-control-allow-origin"]) == (204, "*")
        assert preflight.headers["access-control-allow-headers"] == "content-type"

    with proxy.client(1) as client, proxy.client(2) as hasty:
        # The replicas have CORS off, and the proxy does not overrule them.
        assert "access-control-allow-origin" not in client.get("/healthz", headers=page).headers
        assert "--cors" in client.options("/v1/play", headers=page | asks).json()["detail"]
        assert_readable(client.post("/v1/play", content=" " * (17 << 20), headers=page), 413, "too_large")

        preflights = (hasty.options("/v1/play", headers=page | asks) for _ in range(2000))
        assert_passes(next(reply for reply in preflights if reply.status_code != 405))
        replies = (hasty.get("/healthz", headers=page) for _ in range(2000))
        assert_readable(next(reply for reply in replies if reply.is_error), 503, "overloaded")

        for replica in replicas:
            replica.stop()
        assert_passes(client.options("/v1/play", headers=page | asks))
        assert_readable(client.post("/v1/play", json=MOVE, headers=page), 503, "overloaded")
