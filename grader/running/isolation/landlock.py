"""Which files a process may use, enforced by the kernel's Landlock."""

import os
import stat
import struct

from grader.running.isolation import kernel, syscalls

EXECUTE, WRITE_FILE, READ_FILE, LIST = 1, 2, 4, 8
_MAKE_DEVICE, _TRUNCATE, _IOCTL = 1 << 6 | 1 << 11, 1 << 14, 1 << 15
READ = EXECUTE | READ_FILE | LIST
DEVICE = READ_FILE | WRITE_FILE | _TRUNCATE
OWN = 0xFFFF & ~(EXECUTE | _MAKE_DEVICE | _IOCTL)
_OF_FILES = EXECUTE | WRITE_FILE | READ_FILE | _TRUNCATE
_RIGHTS_BY_VERSION = {1: 13, 2: 14, 3: 15, 4: 15}


def _call(name: str) -> int:
    return syscalls.table(syscalls.OURS)[f"landlock_{name}"]


def version() -> int:
    try:
        return kernel.syscall(_call("create_ruleset"), None, 0, 1)
    except OSError:
        return 0


class Rules:
    """Built once; each process that takes them on gets a domain of its own."""

    def __init__(self, version: int) -> None:
        self._handled = (1 << _RIGHTS_BY_VERSION.get(version, 16)) - 1
        # TCP, abstract sockets and signals, where the kernel knows them: a second line behind the filter.
        attributes = struct.pack("=QQQ", self._handled, 3 * (version >= 4), 3 * (version >= 6))
        self._descriptor = kernel.syscall(_call("create_ruleset"), attributes, len(attributes))
        self._restrict = _call("restrict_self")

    def allow(self, path: str, rights: int) -> None:
        try:
            descriptor = os.open(path, os.O_PATH)
        except OSError:  # not on this machine
            return
        try:
            rights &= (
                self._handled if stat.S_ISDIR(os.fstat(descriptor).st_mode) else self._handled & _OF_FILES
            )
            if rights:
                kernel.syscall(_call("add_rule"), self._descriptor, 1, struct.pack("=Qi", rights, descriptor))
        finally:
            os.close(descriptor)

    def enforce(self) -> None:
        kernel.syscall(self._restrict, self._descriptor, 0)
        os.close(self._descriptor)  # or the run could add rules for the runs after it
