"""No problem and no use without a definition: module.py BUILD_FOLDER ORACLE_FOLDER FILE...

LLVM must accept each file. The check is tests/unit/module_files.c, which needs no oracle.
"""

import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    program = Path(sys.argv[1], "tests/unit_module_files")
    sys.exit(1 if subprocess.run([program, *sys.argv[3:]], check=False).returncode else 0)
