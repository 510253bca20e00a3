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
_BENEATH = 1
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
        self._attributes = struct.pack("=QQQ", self._handled, 3 * (version >= 4), 3 * (version >= 6))
        self._create, self._add, self._restrict = map(_call, ("create_ruleset", "add_rule", "restrict_self"))
        self._ruleset = kernel.syscall(self._create, self._attributes, len(self._attributes))
        # A process needs its own part of /proc, which does not exist yet. So these rules open all of /proc,
        # and a second, short list that is made after the fork leaves only that part of it.
        self._outlines: dict[str, tuple[int, bytes]] = {}
        self._allow("/proc", READ_FILE | LIST)

    def allow(self, path: str, rights: int) -> None:
        top = path if path.startswith("/proc/") else "/" + path.split("/")[1]
        if self._allow(path, rights) and top not in self._outlines:
            self._outlines[top] = self._rule(top, self._handled)

    def enforce(self) -> None:
        own = os.open("/proc/self", os.O_PATH)  # stays open, or the kernel may forget the folder
        short = kernel.syscall(self._create, self._attributes, len(self._attributes))
        kernel.syscall(self._add, short, _BENEATH, struct.pack("=Qi", READ_FILE | LIST, own))
        for descriptor, rule in self._outlines.values():
            kernel.syscall(self._add, short, _BENEATH, rule)
            os.close(descriptor)
        for ruleset in (short, self._ruleset):  # in this order, the kernel copies the long list only once
            kernel.syscall(self._restrict, ruleset, 0)
            os.close(ruleset)  # or the run could add rules for the runs after it

    def _allow(self, path: str, rights: int) -> bool:
        try:
            descriptor, rule = self._rule(path, rights)
        except OSError:  # not on this machine
            return False
        kernel.syscall(self._add, self._ruleset, _BENEATH, rule)
        os.close(descriptor)
        return True

    def _rule(self, path: str, rights: int) -> tuple[int, bytes]:
        descriptor = os.open(path, os.O_PATH)
        if not stat.S_ISDIR(os.fstat(descriptor).st_mode):
            rights &= _OF_FILES
        return descriptor, struct.pack("=Qi", rights & self._handled, descriptor)
