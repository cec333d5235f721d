"""The compose file and the manifests, as their own tools read them."""

import json
import os
import shlex
import shutil

import pytest
import yaml

import pecia
from pecia.cli.commands.serve import command as serve
from pecia.shared.contracts.operation import SERVICES
from pecia.shared.settings import Settings
from tests.deployment import COMPOSE_FILE
from tests.programs import output_of

SECRETS = {"PECIA_DATABASE_PASSWORD": "word", "PECIA_SERVICE_SECRET": "sixteen letters!"}
SERVERS = ["gateway", *SERVICES]
IMAGE = f"pecia:{pecia.__version__}"


@pytest.fixture(scope="module")
def compose():
    arguments = ["--file", COMPOSE_FILE, "--profile", "dask", "config", "--format", "json"]
    dot_env = SECRETS | {"PECIA_SCHEDULER": "tcp://dask-scheduler:8786"}
    return json.loads(output_of("docker-compose", *arguments, env=os.environ | dot_env))


@pytest.fixture(scope="module")
def manifests(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manifests") / "with-dask"
    shutil.copytree(COMPOSE_FILE.parent / "deploy" / "kubernetes", folder)
    file = folder / "kustomization.yaml"
    file.write_text(file.read_text().replace("# components:", "components:"))
    return list(yaml.safe_load_all(output_of("kubectl", "kustomize", folder)))


def options_of(command):
    assert command[:2] == ["pecia", "serve"], shlex.join(command)
    return serve.make_context("serve", command[2:]).params


def test_compose_runs_each_service_and_lets_only_the_gateway_out(compose):
    services = compose["services"]
    for name in SERVERS:
        assert options_of(services[name]["command"])["service"] == name
        assert services[name]["image"] == IMAGE
        given = {variable[6:].lower() for variable in services[name]["environment"]}
        assert given <= Settings.model_fields.keys()
    assert compose["networks"]["inside"]["internal"]
    outside = [name for name, one in services.items() if list(one["networks"]) != ["inside"]]
    assert outside == [name for name, one in services.items() if "ports" in one] == ["gateway"]
    assert {port["host_ip"] for port in services["gateway"]["ports"]} == {"127.0.0.1"}


def test_kubernetes_runs_the_same_commands_with_the_same_settings(compose, manifests):
    pods = {
        one["metadata"]["name"]: one["spec"]["template"]
        for one in manifests
        if "template" in one.get("spec", {})
    }
    assert pods.keys() == compose["services"].keys()
    assert all(pod["spec"]["securityContext"]["runAsNonRoot"] for pod in pods.values())
    [settings] = [one["data"] for one in manifests if one["kind"] == "ConfigMap"]
    for name in SERVERS:
        [container], theirs = pods[name]["spec"]["containers"], compose["services"][name]
        assert container["image"] == IMAGE
        assert options_of(container["command"] + container["args"]) == options_of(theirs["command"])
        [url] = [
            one["value"].replace("$(PECIA_DATABASE_PASSWORD)", "word") for one in container["env"]
        ]
        ours = SECRETS | settings | {"PECIA_DATABASE_URL": url}
        assert theirs["environment"].items() - ours.items() == {("PECIA_HOME", "/var/lib/pecia")}
    for service in (one for one in manifests if one["kind"] == "Service"):
        assert (
            service["spec"]["selector"] == pods[service["metadata"]["name"]]["metadata"]["labels"]
        )
