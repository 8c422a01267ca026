"""The system calls that a program may not make, as a classic BPF program.

It is assembled here because the Python bindings need a libseccomp that many machines lack.
"""

import errno
import functools
import os
import struct

from twentyone.errors import MachineError

ARCHITECTURES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}
Numbers = tuple[int, int | None]  # on x86-64, on AArch64

# fmt: off
REFUSED: dict[str, Numbers] = {
    # The network.
    "socket": (41, 198), "connect": (42, 203), "bind": (49, 200), "io_uring_setup": (425, 425),
    # Other processes.
    "ptrace": (101, 117), "process_vm_readv": (310, 270), "process_vm_writev": (311, 271),
    "pidfd_open": (434, 434), "setpriority": (141, 140), "ioprio_set": (251, 30),
    "sched_setparam": (142, 118), "sched_setscheduler": (144, 119),
    "sched_setaffinity": (203, 122), "sched_setattr": (314, 274), "perf_event_open": (298, 241),
    # Stores that outlive a process or escape its limits.
    "shmget": (29, 194), "shmat": (30, 196), "shmctl": (31, 195), "semget": (64, 190),
    "semop": (65, 193), "semctl": (66, 191), "semtimedop": (220, 192), "msgget": (68, 186),
    "msgsnd": (69, 189), "msgrcv": (70, 188), "msgctl": (71, 187), "mq_open": (240, 180),
    "mq_unlink": (241, 181), "add_key": (248, 217), "request_key": (249, 218),
    "keyctl": (250, 219), "memfd_create": (319, 279), "memfd_secret": (447, 447),
    "fallocate": (285, 47),
    # What Landlock does not guard about files.
    "chmod": (90, None), "fchmod": (91, 52), "fchmodat": (268, 53), "fchmodat2": (452, 452),
    "chown": (92, None), "fchown": (93, 55), "lchown": (94, None), "fchownat": (260, 54),
    "utime": (132, None), "utimes": (235, None), "futimesat": (261, None), "utimensat": (280, 88),
    "setxattr": (188, 5), "lsetxattr": (189, 6), "fsetxattr": (190, 7), "setxattrat": (463, 463),
    "removexattr": (197, 14), "lremovexattr": (198, 15), "fremovexattr": (199, 16),
    "removexattrat": (466, 466), "file_setattr": (469, 469), "truncate": (76, 45),
    "open_by_handle_at": (304, 265), "inotify_add_watch": (254, 27), "fanotify_init": (300, 262),
    # The kernel's own machinery.
    "unshare": (272, 97), "setns": (308, 268), "mount": (165, 40), "bpf": (321, 280),
    "userfaultfd": (323, 282), "syslog": (103, 116),
}
SIGNALS: dict[str, Numbers] = {
    "kill": (62, 129), "tkill": (200, 130), "tgkill": (234, 131), "rt_sigqueueinfo": (129, 138),
    "rt_tgsigqueueinfo": (297, 240), "pidfd_send_signal": (424, 424),
}
# Their arguments are out of a filter's sight, and libc falls back to the older calls.
ABSENT: dict[str, Numbers] = {"clone3": (435, 435), "openat2": (437, 437)}
# They seem to succeed, and everything stays in the one process group that we kill.
IGNORED: dict[str, Numbers] = {"setsid": (112, 157), "setpgid": (109, 154)}
CLONE, IOCTL, FCNTL, PRLIMIT, SOCKETPAIR = (56, 220), (16, 29), (72, 25), (302, 261), (53, 199)
OPEN, OPENAT, PRCTL = (2, None), (257, 56), (157, 167)
# fmt: on

LOAD, AND, IF_EQUAL, IF_AT_LEAST, RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
ALLOW, FAIL, KILL = 0x7FFF0000, 0x00050000, 0x80000000
NEW_NAMESPACES = 0x7E020000
TIOCSTI, TIOCSETD, FIOSETOWN, SIOCSPGRP, F_SETOWN, F_SETOWN_EX = (
    0x5412,
    0x5423,
    0x8901,
    0x8902,
    8,
    15,
)
SET_SUBREAPER = 36


def _step(code: int, value: int, if_true: int = 0, if_false: int = 0) -> bytes:
    return struct.pack("HBBI", code, if_true, if_false, value)


def _by_argument(index: int, values: list[int], *, listed: int, mask: int = 2**32 - 1) -> bytes:
    """Give `listed` (ALLOW or a failure) if a masked argument is among `values`, else the other."""
    refuse = FAIL | errno.EPERM
    steps = [_step(LOAD, 16 + 8 * index), _step(AND, mask)]
    steps += [_step(IF_EQUAL, value, len(values) - n, 0) for n, value in enumerate(values)]
    results = (refuse, ALLOW) if listed == ALLOW else (ALLOW, refuse)
    return b"".join(steps + [_step(RETURN, result) for result in results])


@functools.cache
def program(allow_signals: bool) -> bytes:
    """`allow_signals` is for when something else keeps signals inside the sandbox."""
    machine = os.uname().machine
    if machine not in ARCHITECTURES:
        raise MachineError(f"there is no system call filter for {machine}")
    column, architecture = ARCHITECTURES[machine]
    truncating_read = os.O_TRUNC | os.O_ACCMODE
    answers: list[tuple[Numbers, bytes]] = [
        (CLONE, _by_argument(0, [0], listed=ALLOW, mask=NEW_NAMESPACES)),
        (PRLIMIT, _by_argument(0, [0], listed=ALLOW)),
        (SOCKETPAIR, _by_argument(1, [1], listed=ALLOW, mask=0xF)),  # A stream has one peer.
        (IOCTL, _by_argument(1, [TIOCSTI, TIOCSETD, FIOSETOWN, SIOCSPGRP], listed=FAIL)),
        (FCNTL, _by_argument(1, [F_SETOWN, F_SETOWN_EX], listed=FAIL)),
        (PRCTL, _by_argument(0, [SET_SUBREAPER], listed=FAIL)),
        (OPEN, _by_argument(1, [os.O_TRUNC], listed=FAIL, mask=truncating_read)),
        (OPENAT, _by_argument(2, [os.O_TRUNC], listed=FAIL, mask=truncating_read)),
    ]
    refused = REFUSED if allow_signals else REFUSED | SIGNALS
    for calls, error in ((refused, errno.EPERM), (ABSENT, errno.ENOSYS), (IGNORED, 0)):
        answers += [(numbers, _step(RETURN, FAIL | error)) for numbers in calls.values()]
    steps = [_step(LOAD, 4), _step(IF_EQUAL, architecture, 1, 0), _step(RETURN, KILL)]
    steps += [_step(LOAD, 0), _step(IF_AT_LEAST, 2**30, 0, 1), _step(RETURN, KILL)]  # No x32.
    for numbers, answer in answers:
        if (number := numbers[column]) is not None:
            steps += [_step(IF_EQUAL, number, 0, len(answer) // 8), answer]
    return b"".join([*steps, _step(RETURN, ALLOW)])
