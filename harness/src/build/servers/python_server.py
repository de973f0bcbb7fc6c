"""Runs a Python script once per request, in an interpreter that is already loaded: in a fork of it, or in a resident,
whose memory is put back after each run.

Arguments: the resident's library, or nothing; the modules to import first, joined by commas; the script; its arguments.
The messages are described in exec/process/protocol.rs.
"""

import _thread
import atexit
import gc
import os
import resource
import struct
import sys
from _weakref import ref
from types import CodeType, ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

IS_CPYTHON = sys.implementation.name == "cpython"
RESTART_CODE = 75
SEED_END = 24
CPU_SECONDS_AT = 28
# A script that imports one of these may use several cores.
PARALLEL = {"_thread", "threading", "multiprocessing", "concurrent", "subprocess"}
# Importing these does something, or reads the state that a script may set first.
NEVER_PRELOADED = {"antigravity", "this", "turtle", "tkinter", "idlelib", "readline", "__main__"}
SEEDED_ON_IMPORT = ("random", "numpy.random")
# A resident is stopped at the script's first read, if it takes so many microseconds to get there. Its runs then share
# their random seed, so a script that has one must gain more by it.
DEAR_RUN_UP = 10_000
DEAR_RANDOM_RUN_UP = 40_000


def is_installed(top: str) -> bool:
    """Whether it is a standard or an installed module. Any other is the user's own code, which must run each time."""
    if top in sys.modules or top in sys.builtin_module_names:
        return True
    home = next((folder for folder in sys.path if has_module(folder, top)), None)
    if home is None or home == sys.path[0]:
        return home is None and top in getattr(sys, "stdlib_module_names", ())
    return home == os.path.dirname(os.__file__) or os.path.basename(home) in ("site-packages", "dist-packages")


def has_module(folder: str, top: str) -> bool:
    return os.path.exists(os.path.join(folder, top + ".py")) or os.path.isdir(os.path.join(folder, top))


def preload(names: "list[str]") -> None:
    for name in names:
        top = name.partition(".")[0]
        if top not in NEVER_PRELOADED and is_installed(top):
            try:
                __import__(name)
            except Exception:
                continue


def execute(code: CodeType) -> int:
    """Runs the script as the main module, and returns its exit code."""
    try:
        exec(code, sys.modules["__main__"].__dict__)
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return stop.code or 0
        print(stop.code, file=sys.stderr)
        return 1
    except BaseException as error:
        sys.excepthook(type(error), error, error.__traceback__ and error.__traceback__.tb_next)
        return 1
    return 0


class Loader:
    """Lives as long as the script's globals do."""


def make_main(script: str) -> "ref[Loader]":
    main, loader = ModuleType("__main__"), Loader()
    main.__dict__.update(
        __file__=script, __builtins__=sys.modules["builtins"], __loader__=loader, __cached__=None, __annotations__={}
    )
    sys.modules["__main__"] = main
    return ref(loader)


def finish(exit_code: int, exit_handlers: int, loader: "ref[Loader]") -> None:
    """The parts of CPython's shutdown that a script can notice, in their order. Each page that a run touches has to be
    copied, so every step is skipped where it has nothing to do."""
    try:
        if _thread._count() and "threading" in sys.modules:
            sys.modules["threading"]._shutdown()
        if atexit._ncallbacks() != exit_handlers:
            atexit._run_exitfuncs()
        flush()
    except BaseException:
        exit_code = 120
    try:
        # This sorts the objects, so that a stream is closed before the file under it.
        if gc.isenabled():
            gc.collect()
        # Files that the script left open are flushed as they go, while its globals are still whole.
        sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__
        del sys.modules["__main__"]
        gc.collect()
        if loader():
            empty_globals_of(loader())
        flush()
    finally:
        os._exit(exit_code & 255)


def empty_globals_of(loader: object) -> None:
    """For when another module holds one of the script's functions."""
    for names in gc.get_referrers(loader):
        if isinstance(names, dict):
            names.update({name: None for name in names if name != "__builtins__"})
    gc.collect()


def cheapest_fork() -> "Callable[[], int]":
    """`os.fork` also repairs the locks of other threads, which doubles its cost. With no others, C's fork will do."""
    if IS_CPYTHON and _thread._count() == 0:
        try:
            import ctypes
        except ImportError:
            return os.fork
        return ctypes.PyDLL(None).fork
    return os.fork


def flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()


def has_strays() -> bool:
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True


def limit_cpu(field: bytes) -> None:
    """Forks inherit it. Only the soft limit is set, so that it can be raised again."""
    (seconds,) = struct.unpack("I", field)
    hard = resource.getrlimit(resource.RLIMIT_CPU)[1]
    if hard == resource.RLIM_INFINITY or seconds < hard:
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, hard))


def stay_resident(library: str) -> "Callable[[int, int], bytes]":
    name = "harness_stay_resident"
    if IS_CPYTHON:
        import ctypes

        function = ctypes.PyDLL(library)[name]
        function.restype = ctypes.c_char_p
        return function
    # PyPy's `ctypes` takes longer to load than PyPy itself.
    ffi = __import__("_cffi_backend")
    number, text = ffi.new_primitive_type("int"), ffi.new_pointer_type(ffi.new_primitive_type("char"))
    loaded, signature = ffi.load_library(library), ffi.new_function_type((number, number), text)
    return lambda socket, dear: ffi.string(loaded.load_function(signature, name)(socket, dear))


def fork_for_each_run(socket: int, fork: "Callable[[], int]") -> bytes:
    """Returns only in a fork, with the digits of its seed."""
    cpu_limit = b""
    while len(request := os.read(socket, 32)) == 32:
        if request.startswith(b"Q"):
            os._exit(RESTART_CODE)
        if request[CPU_SECONDS_AT:] != cpu_limit:
            cpu_limit = request[CPU_SECONDS_AT:]
            limit_cpu(cpu_limit)
        child = fork()
        if child == 0:
            os.close(socket)
            return request[1:SEED_END].rstrip(b"\0")
        if child < 0:
            raise OSError("cannot fork")
        _, status, usage = os.wait4(child, 0)
        cpu = round((usage.ru_utime + usage.ru_stime) * 1e6)
        os.write(socket, struct.pack("4q", status, cpu, usage.ru_maxrss, has_strays()))
    os._exit(1)


def serve() -> None:
    library, modules, script = sys.argv[1:4]
    del sys.argv[:3]
    socket = int(os.environ.pop("HARNESS_RESIDENT_SOCKET_4" if library else "HARNESS_FORK_SOCKET_4"))
    resident = stay_resident(library) if library else None
    fork = cheapest_fork()
    # Unless the script imports it, it need not be seeded again for each run.
    sys.modules.pop("random", None)
    sys.path[0] = os.path.dirname(os.path.realpath(script))
    with open(script, "rb") as source:
        code = compile(source.read(), script, "exec", dont_inherit=True)
    preload([name for name in modules.split(",") if name])
    if _thread._count():
        fork = os.fork
    may_use_cores = PARALLEL & {name.partition(".")[0] for name in modules.split(",")}
    if may_use_cores and not resident and hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, os.sched_getaffinity(os.getppid()))
    sys.modules["_harness_server"] = sys.modules["__main__"]
    seeded = [sys.modules[name] for name in SEEDED_ON_IMPORT if name in sys.modules]
    exit_handlers = atexit._ncallbacks() if IS_CPYTHON else 0
    gc.collect()
    if IS_CPYTHON:
        gc.freeze()
    takes_a_seed = any("{the-seed}" in word for word in sys.argv[1:])
    dear_run_up = 0 if takes_a_seed else DEAR_RANDOM_RUN_UP if seeded else DEAR_RUN_UP
    seed = resident(socket, dear_run_up) if resident else fork_for_each_run(socket, fork)
    if seed:
        sys.argv[1:] = [word.replace("{the-seed}", seed.decode()) for word in sys.argv[1:]]
    for module in seeded:
        module.seed()
    loader = make_main(script)
    exit_code = execute(code)
    if IS_CPYTHON:
        finish(exit_code, exit_handlers, loader)
    # PyPy's own shutdown collects nothing, and is quick.
    sys.exit(exit_code)


serve()
