"""R as a process of its own for each run, where it cannot be embedded and forked."""

import os
import subprocess
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from grader.running.harness.r.installation import Installation


class SubprocessR:
    def __init__(self, installation: Installation, harness: str) -> None:
        self._installation = installation
        self._program = f"{harness}$serve_by_files(commandArgs(TRUE))\n"

    def run(self, job: bytes, folder: Path, receive: Callable[[bytes], None]) -> None:
        # Windows cannot hand a child a further pipe, so messages come through a file that grows.
        program, job_file, messages = folder / ".harness", folder / ".job", folder / ".messages"
        program.write_text(self._program, "utf-8")
        job_file.write_bytes(job)
        messages.touch()
        command = [self._installation.rscript, "--vanilla", str(program), str(job_file), str(messages)]
        environment = {**os.environ, **self._installation.environment, "TMPDIR": str(folder)}
        with messages.open("rb") as stream:
            process = subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL)
            try:
                while process.returncode is None:
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(0.01)
                    _pass_on_whole_messages(stream, receive)
            finally:
                process.kill()
                process.wait()


def _pass_on_whole_messages(stream: BinaryIO, receive: Callable[[bytes], None]) -> None:
    while True:
        start = stream.tell()
        header = stream.read(4)
        size = int.from_bytes(header)
        if len(header) < 4 or os.fstat(stream.fileno()).st_size < start + 4 + size:
            stream.seek(start)
            return
        receive(stream.read(size))
