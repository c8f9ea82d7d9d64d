from pathlib import Path

import pytest
from helpers import SMALL_RUN, run_workflow

from varcap.reference.build_transcripts import read_transcripts

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "data").is_dir():
        pytest.skip("the real data, ../shared, is not beside this checkout")
    return SHARED


@pytest.fixture(scope="session")
def specimens(shared):
    return shared / "formats" / "specimens"


@pytest.fixture(scope="session")
def real_transcripts(shared):
    reference = shared / "data" / "reference"
    return read_transcripts(reference / "genome.fa.gz", reference / "genes.gtf.gz", "GRCh38")


@pytest.fixture(scope="session")
def results(tmp_path_factory):
    """A small simulated run, in a folder whose name a careless shell command would split."""
    folder = tmp_path_factory.mktemp("run") / "a lab's $folder"
    folder.mkdir()
    finished = run_workflow(folder, SMALL_RUN)
    assert finished.returncode == 0, finished.stdout
    return folder / "results" / "small"
