"""Installs the package in each way that a user may, outside the checkout."""

import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from importlib.metadata import version
from pathlib import Path

import harness
import pytest

# A source build must work without a C++ compiler.
VARIABLES = os.environ | {"CXX": "/absent/c++", "PYTHONPATH": ""}
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
TRIAL = """
import importlib.metadata, sys, lltok
assert lltok.__file__.startswith(sys.prefix)
assert lltok.tokenize("ret void").kind(0) is lltok.Kind.WORD_ret
assert lltok.decode(lltok.encode("ret  void")[0].ids) == "ret void\\n"
print(lltok.__version__, importlib.metadata.version("lltok"))
"""


def run(*command, status=0, **options):
    done = subprocess.run(command, env=VARIABLES, capture_output=True, text=True, **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done


@pytest.fixture(scope="module")
def _index(tmp_path_factory):
    needed = ["--no-deps", "--retries=1", f"numpy=={version('numpy')}"]
    download = [*PIP, "download", "--dest", tmp_path_factory.mktemp("index"), *needed]
    if subprocess.run(download, capture_output=True).returncode != 0:
        pytest.skip("pip reaches no package index")


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a commit, since pip would not see changes that are not committed."""
    harness.tool("git")
    if not (harness.ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    folder = tmp_path_factory.mktemp("repository")
    listing = run("git", "ls-files", "-zco", "--exclude-standard", cwd=harness.ROOT).stdout
    for name in listing.split("\0"):
        if (harness.ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(harness.ROOT / name, folder / name)
    author = ["-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=no"]
    for command in (["init"], ["add", "."], [*author, "commit", "-m", "Test"]):
        run("git", *command, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def sdist(repository, tmp_path_factory):
    pytest.importorskip("scikit_build_core")
    folder = tmp_path_factory.mktemp("sdist")
    script = "import sys, scikit_build_core.build as backend; backend.build_sdist(sys.argv[1])"
    run(sys.executable, "-c", script, folder, cwd=repository)
    return next(folder.iterdir())


@pytest.fixture(scope="module")
def wheel(_index, repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(*PIP, "wheel", "--no-deps", "--wheel-dir", folder, repository)
    return next(folder.iterdir())


def install_and_try(requirement):
    run(sys.executable, "-m", "venv", "--without-pip", "clean")
    python = Path("clean/bin/python").absolute()
    run(*PIP, "--python", python, "install", "--no-cache-dir", "--no-compile", requirement)
    release = harness.lltok("--version").stdout.decode().split()[1]
    assert run(python, "-c", TRIAL).stdout.split() == [release, release]
    return python


def test_from_a_wheel(wheel):
    python = install_and_try(wheel)
    # Ray is not installed here, so none can start.
    assert "lltok[ray]" in run(python, "-m", "lltok.ray", "-o", "out", "in", status=2).stderr


@pytest.mark.usefixtures("_index")
def test_from_the_sdist(sdist):
    install_and_try(sdist)


@pytest.mark.usefixtures("_index")
def test_from_git(repository):
    install_and_try(f"git+{repository.as_uri()}")


def test_the_wheel_holds_the_package_and_needs_only_libc(wheel):
    assert "-cp311-abi3-" in wheel.name
    with zipfile.ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if ".dist-info/" not in name}
        extension = archive.extract("lltok/_native.abi3.so")
    sources = harness.ROOT / "python"
    modules = {str(path.relative_to(sources)) for path in sources.glob("lltok/**/*.py")}
    others = {"lltok/py.typed", "lltok/_native.pyi", "lltok/_native.abi3.so"}
    assert {name for name in names if not name.endswith("/")} == modules | others
    headers = run(harness.tool("objdump"), "-p", extension).stdout.splitlines()
    assert [line.split()[1].split(".")[0] for line in headers if "NEEDED" in line] == ["libc"]


def test_the_sdist_holds_only_what_the_build_reads(sdist):
    with tarfile.open(sdist) as archive:
        folders = {name.split("/")[1] for name in archive.getnames() if name.count("/") > 1}
    assert folders == {"cmake", "docs", "include", "python", "simd", "src"}
