"""All guards together: prepared once in the worker, entered by each child."""

import os
import resource
import struct
from _socket import AF_UNIX, SCM_RIGHTS, SOCK_STREAM, SOL_SOCKET, socket
from collections.abc import Iterable

from grader.running.isolation import kernel, landlock, paths, seccomp, semaphores

OPEN_FILES = 512


class Sandbox:
    def __init__(
        self, folder: str, language_paths: Iterable[str], protected: Iterable[str], version: int | None = None
    ) -> None:
        """`version` holds Landlock to what an older kernel has."""
        version = version or landlock.version()
        self._rules = landlock.Rules(version)
        for path, rights in paths.readable(language_paths, protected):
            self._rules.allow(path, rights)
        for device in paths.DEVICES:
            self._rules.allow(device, landlock.DEVICE)
        self._rules.allow(os.path.realpath(folder), landlock.OWN)
        # The filter lets only this descriptor pass others on, and the limit on open files then rules it out.
        self._handover = min(OPEN_FILES, resource.getrlimit(resource.RLIMIT_NOFILE)[0] - 1)
        self._filter = seccomp.Filter(self._handover, version)
        semaphores.keep_private()
        kernel.prctl(kernel.SET_NO_NEW_PRIVS, 1)
        kernel.drop_capabilities()

    def enter(self, link: int, greeting: bytes) -> None:
        """Confines this process for good, then greets the judge with the descriptor of its Gate."""
        handover = socket(AF_UNIX, SOCK_STREAM, 0, os.dup2(link, self._handover))
        resource.setrlimit(resource.RLIMIT_NOFILE, (self._handover, self._handover))
        self._rules.enforce()
        listener = self._filter.install()
        handover.sendmsg([greeting], [(SOL_SOCKET, SCM_RIGHTS, struct.pack("i", listener))])
        handover.close()
        os.close(listener)
