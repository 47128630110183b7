"""The example that trains a model. It takes minutes, so it runs only with LLTOK_TRAIN=1."""

import os
import re
import subprocess
import sys

import harness
import pytest


@pytest.mark.skipif(not os.environ.get("LLTOK_TRAIN"), reason="LLTOK_TRAIN=1 asks for it")
def test_a_tiny_model_writes_valid_functions():
    script = harness.ROOT / "examples/train_tiny_model.py"
    inputs = sorted(harness.SAMPLES.glob("c*.ll"))
    command = [sys.executable, script, "--llvm-as", harness.tool("llvm-as-22"), "-o", "tiny"]
    variables = os.environ | {"PATH": f"{harness.PROGRAM.parent}:{os.environ['PATH']}"}
    output = subprocess.check_output([*command, *inputs], env=variables, text=True)
    print(output)
    accepted, samples = map(int, re.search(r"accepts (\d+) of (\d+) samples", output).groups())
    assert accepted >= samples // 4
