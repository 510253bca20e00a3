"""Tries the guards on a throwaway process. Exits with what stands in the way, if anything."""

import os
import sys
from _socket import socket

from grader.running.isolation import kernel, landlock, seccomp


def main() -> None:
    if not (version := landlock.version()):
        sys.exit("the kernel has no Landlock (Linux 5.13 or later), or it is switched off or filtered out")
    if not os.path.exists(f"/proc/{os.getpid()}/task"):
        sys.exit("/proc is not mounted")
    try:
        kernel.prctl(kernel.SET_NO_NEW_PRIVS, 1)
        kernel.drop_capabilities()
        landlock.Rules(version).enforce()
        seccomp.Filter(0, version).install()
    except OSError as error:
        sys.exit(f"the kernel refuses Landlock or a seccomp filter with a listener ({error.strerror})")
    for attempt in (lambda: os.listdir("/"), socket):
        try:
            attempt()
        except PermissionError:
            continue
        sys.exit("the kernel accepts Landlock and seccomp but does not enforce them")
