"""The judge's answers to the two kinds of call that a filter cannot decide: new processes, and signals."""

import errno
import fcntl
import os
import struct
from contextlib import suppress

from grader.running import meter
from grader.running.isolation import syscalls

_RECEIVE, _SEND = 0xC0502100, 0xC0182101
_CALL = struct.Struct("=QIIiIQi44x")  # id, caller, flags, number, architecture, address, first argument
_ANSWER = struct.Struct("=QqiI")  # id, value, error, flags
_CONTINUE = 1


class Gate:
    """It decides on registers alone, which the caller cannot change while it waits."""

    def __init__(self, listener: int, leader: int, processes: int) -> None:
        self.listener, self._leader, self._processes = listener, leader, processes
        self.signalled = False
        self._at_most = 1  # tasks alive; counted anew only when this reaches the limit

    def answer(self) -> bool:
        """Answers one waiting call. False if it asks for more processes than the limit allows."""
        call = bytearray(_CALL.size)
        try:
            fcntl.ioctl(self.listener, _RECEIVE, call)
        except OSError:  # the caller was interrupted or has ended
            return True
        identifier, _, _, number, _, _, target = _CALL.unpack(call)
        if number in syscalls.table(syscalls.SIGNALS).values():
            error = self._signal_error(target)
            self.signalled |= not error
        elif self._has_room():
            error = 0
        else:
            return False
        with suppress(OSError):
            fcntl.ioctl(self.listener, _SEND, _ANSWER.pack(identifier, 0, -error, 0 if error else _CONTINUE))
        return True

    def _has_room(self) -> bool:
        if self._at_most >= self._processes:
            self._at_most = sum(len(meter.threads(pid)) for pid in meter.members(self._leader))
        self._at_most += 1
        return self._at_most <= self._processes

    def _signal_error(self, target: int) -> int:
        if target in (0, -self._leader):
            return 0
        try:
            return 0 if target > 0 and os.getpgid(target) == self._leader else errno.EPERM
        except OSError:
            return errno.ESRCH
