import shutil
import subprocess
import sys
import zipfile

from helpers import ROOT


def build(target, source, folder):
    command = [sys.executable, "-m", "hatchling", "build", "-t", target, "-d", folder]
    subprocess.run(command, cwd=source, check=True, capture_output=True)
    return next(folder.iterdir())


def test_a_wheel_holds_the_workflow(tmp_path):
    shutil.unpack_archive(build("sdist", ROOT, tmp_path / "sdist"), tmp_path / "src", filter="data")
    needed = [
        ROOT / "Snakefile",
        ROOT / "config.yaml",
        *ROOT.glob("config/*"),
        *ROOT.glob("rules/*"),
    ]
    for name, source in {"direct": ROOT, "from sdist": next((tmp_path / "src").iterdir())}.items():
        wheel = zipfile.ZipFile(build("wheel", source, tmp_path / name))
        for path in needed:
            assert (
                wheel.read(f"varcap/workflow/files/{path.relative_to(ROOT)}") == path.read_bytes()
            )
