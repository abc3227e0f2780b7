"""Generated requests to the public routes. `SANGAR_EXAMPLES=1000` makes it a long run."""

import os
from collections import defaultdict
from itertools import count

import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

EXAMPLES = int(os.environ.get("SANGAR_EXAMPLES", 25))
SCENARIOS = ("no-mans-land", "girba")


def admitted(client, case, scenario, number):
    """Turn the case towards a real game, with the token that its route needs."""
    if case.path == "/api/games":
        if isinstance(case.body, dict) and isinstance(case.body.get("scenario"), str):
            case.body["scenario"] = scenario
        return {}
    invite = ["german" if scenario == "no-mans-land" else "axis"] * case.path.endswith("/seats")
    teams = (
        {"british": 2, "german": 2}
        if scenario == "no-mans-land"
        else {"axis": 2, "commonwealth": 2}
    )
    terms = {"umpire": True, "teams": teams if case.path.endswith("/commanders") else {}}
    made = client.post("/api/games", json={"scenario": scenario, "invite": invite} | terms).json()
    case.path_parameters["id"] = made["id"]
    if invite:
        return bearer(made["invitations"][invite[0]])
    path = f"/api/games/{made['id']}?suggestions=1"
    side = client.get(path, headers=bearer(made["spectator"])).json()["summary"]["to_act"]
    headers = bearer(made["umpire"] if case.path.endswith("/umpire") else made["tokens"][side])
    if isinstance(case.body, dict) and "revision" in case.body and number % 4:
        case.body["revision"] = 0
        if number % 4 == 1 and case.path.endswith("/umpire"):
            case.body["act"] = f"score {side} 1"
        elif number % 4 == 1:
            case.body["order"] = client.get(path, headers=headers).json()["suggestions"][0]
    return headers


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def test_no_request_gets_a_server_error_or_a_reply_that_is_not_described(host):
    client = host(limits=dict.fromkeys(["requests_a_second", "new_games_a_day"], 10**6)).client
    schema = schemathesis.openapi.from_dict(client.get("/openapi.json").json())
    operations = [result.ok() for result in schema.get_all_operations()]
    statuses, numbers = defaultdict(set), count()
    checks = [not_a_server_error, status_code_conformance, response_schema_conformance]

    for operation in operations:

        @seed(1)
        @settings(
            max_examples=EXAMPLES,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(
            st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode),
            st.sampled_from(SCENARIOS),
        )
        def probe(case, scenario):
            headers = admitted(client, case, scenario, next(numbers))
            request = case.as_transport_kwargs(base_url=str(client.base_url), headers=headers)
            request.pop("cookies", None)
            if isinstance(request.get("data"), bytes | str):
                request["content"] = request.pop("data")
            reply = client.request(**request)
            case.validate_response(reply, checks=checks)
            statuses[case.operation.label].add(reply.status_code)

        probe()
    assert [label for label, seen in statuses.items() if min(seen) >= 300] == []
    assert len(statuses) == len(operations)
