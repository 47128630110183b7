"""The kernels that other x86-64 processors get, as qemu plays them."""

import platform
import subprocess

import pytest
from harness import PROGRAM, SAMPLES, SANITIZED, lltok, tool

pytestmark = pytest.mark.skipif(
    platform.machine() != "x86_64" or SANITIZED, reason="this needs a plain x86-64 build"
)


@pytest.mark.parametrize(
    ("cpu", "fastest"),
    [
        ("Haswell", "avx2"),
        ("EPYC", "avx2"),
        ("Dhyana", "avx2"),
        ("Haswell,vendor=CentaurHauls,family=7,model=91", "avx2"),
        ("Haswell,vendor=  Shanghai  ,family=7,model=91", "avx2"),
        ("Dhyana,-avx2", "portable"),
        ("Dhyana,-bmi2", "portable"),
        ("Dhyana,-xsave", "portable"),
        ("Nehalem", "portable"),
    ],
)
def test_the_fastest_kernel(cpu, fastest):
    def emulated(*arguments):
        command = [tool("qemu-x86_64"), "-cpu", cpu, PROGRAM, *arguments]
        return subprocess.run(command, capture_output=True, check=True).stdout

    assert emulated("--version").decode().split("kernels:")[1].split()[0] == fastest
    assert (
        emulated("dump", "--format=tsv", SAMPLES) == lltok("dump", "--format=tsv", SAMPLES).stdout
    )
