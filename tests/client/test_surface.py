"""What a Python program, its editor and its type checker see of the package."""

import inspect
import pydoc
import subprocess
import sys
import weakref

import pytest

import pecia
from pecia.shared import errors
from pecia.shared.contracts.operation import operations
from tests.conftest import ROOT
from tests.invented import prose

REPRINTS = ROOT / "examples/reprints"
FUNCTIONS = "align cluster compare consensus find paraphrase read read_witnesses synopsis"
PROGRAM = """\
from pathlib import Path
import pecia

documents: list[pecia.Document] = pecia.read("a", Path("b"), metadata="c.csv", pages=True)
matches: list[pecia.Match] = pecia.find(documents, min_length=20).matches
pecia.find("corpus", against=Path().glob("*.txt"), metadata=Path("c.csv"))
pecia.cluster(documents=({"id": one, "text": one} for one in "ab"))
with pecia.Client() as client:
    try:
        job: pecia.Job = client.find_in_collection("papers", profile="default")
    except pecia.TooManyError:
        pass
pecia.find(documents, min_lenght=20)  # call-arg
pecia.find(documents, preset="newspaper")  # arg-type
pecia.read("a", text_colum="body")  # call-arg
client.search("papers", "lamp", limt=3)  # call-arg
next(client.each_match("papers")).similarty  # attr-defined
pecia.fnid  # attr-defined
"""


def test_the_functions_errors_and_types_of_replies_are_exported():
    replies = set()
    for operation in operations().values():
        replies |= {operation.reply.__name__, *operation.reply.model_json_schema().get("$defs", ())}
    failures = {name for name in vars(errors) if name.endswith("Error")}
    wanted = {"Client", "Document", *FUNCTIONS.split(), *failures, *replies} - {"JsonValue"}
    assert not wanted - set(dir(pecia)), "name their module in src/pecia/functions.py"
    assert not {"Field", "FIND", "FindRequest", "Literal"} & set(dir(pecia))


def test_every_operation_is_a_method_that_shows_its_options():
    for name, operation in operations().items():
        parameters = inspect.signature(getattr(pecia.Client, name)).parameters
        assert parameters.keys() == {"self", *operation.request.model_fields}
    found = inspect.signature(pecia.find)
    assert next(iter(found.parameters)) == "documents"
    assert str(found.parameters["min_length"]) == "min_length: int | None = None"
    assert "FieldInfo" not in str(found)
    assert found.return_annotation is pecia.Findings
    assert "min_length: The fewest characters" in pydoc.render_doc(pecia.find)
    assert inspect.signature(pecia.read).parameters["text_column"].default == "text"


def test_mypy_accepts_a_right_program_and_finds_each_slip():
    command = [sys.executable, "-m", "mypy", "-c", PROGRAM]
    output = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    lines = [line for line in output.splitlines() if ": error:" in line]
    found = [(int(line.split(":")[1]), line.rpartition("[")[2][:-1]) for line in lines]
    marks = enumerate((line.partition("  # ")[2] for line in PROGRAM.splitlines()), 1)
    assert found == [(number, code) for number, code in marks if code], output


def test_importing_the_package_loads_nothing_more():
    program = "import sys, pecia; assert 'pydantic' not in sys.modules"
    subprocess.run([sys.executable, "-c", program], check=True)


def test_paths_and_iterators_give_what_a_list_gives(client):
    documents = pecia.read(REPRINTS, metadata=f"{REPRINTS}.csv")
    found, clustered = pecia.find(documents), pecia.cluster(documents=documents)
    assert found.matches
    assert client.find(REPRINTS, metadata=f"{REPRINTS}.csv") == found
    assert client.find(one.record() for one in documents) == found
    assert client.cluster(documents=[REPRINTS], metadata=f"{REPRINTS}.csv") == clustered
    assert client.cluster(documents=iter(documents)) == clustered


@pytest.mark.parametrize("function", [pecia.find, pecia.cluster])
def test_a_corpus_is_not_kept_in_memory(function):
    alive, most = [], 0

    def documents():
        nonlocal most
        for number in range(50):
            document = pecia.Document(id=str(number), text=prose(number, 3))
            alive.append(weakref.ref(document))
            most = max(most, sum(one() is not None for one in alive))
            yield document

    function(documents=documents(), memory="1MB")
    assert len(alive) == 50
    assert most < 5


def test_a_bad_corpus_is_refused_by_its_place(tmp_path):
    good = {"id": "a", "text": "Text."}
    (tmp_path / "none.csv").write_text("id,text\n")
    for field, call in [
        ("documents.1.text", lambda: pecia.find(iter([good, {"id": "b"}]))),
        ("documents", lambda: pecia.cluster(documents=iter([good, good]))),
        ("documents", lambda: pecia.find(good)),
        ("documents", lambda: pecia.find([REPRINTS, good])),
        ("documents", lambda: pecia.find(["A text, and no path. " * 50])),
        ("against", lambda: pecia.find([good], against=tmp_path / "none.csv")),
    ]:
        with pytest.raises(pecia.BadInputError) as refusal:
            call()
        assert refusal.value.field == field
