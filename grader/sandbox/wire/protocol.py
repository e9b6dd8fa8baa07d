"""What a parent and its child say to each other, in frames of a length and a msgpack record."""

import struct
from typing import Literal

import msgspec
from msgspec import Struct

from grader.sandbox.wire.trials import Trying, VersionRun

HEADER = struct.Struct("<I")
MAX_TEXT = 2000  # characters of printed output or of an error's message

STAGE_SUFFIX = ".stage"  # of the file beside a folder that holds its `Stage`
SHARED_FILE = "<shared>"  # in the frames of a shared step

StepId = tuple[int, int]
"""A module's index and a step's index in it."""


class SandboxError(Exception):
    """Our fault or the machine's, never the student's."""


class Frame(Struct, array_like=True, tag=True, frozen=True):
    pass


class Setup(Frame, frozen=True):
    """What a child needs before any student code arrives."""

    scratch: str
    libraries: list[str]
    memory_mb: int  # the most that any request will allow
    stages: list[str] = []  # the folders of a `SharedStart`, to be forked from
    has_links: bool = False  # to large data files, in the scratch folder


class Step(Struct, array_like=True, frozen=True):
    """A top-level statement.

    A `quick` one cannot take long, so it is not announced. Answers depend on a `needed` one, and not on a `demo`.
    """

    code: bytes  # empty where it does not compile
    kind: Literal["quick", "import", "needed", "demo"]
    binds: list[str]
    changes: list[str]  # in place, as `items.append(1)` does
    shadows: list[str]  # wanted names that it may bind to a library's object, which is no answer
    settles: list[
        str
    ] = []  # wanted names whose question ends here: what becomes of them later does not count


class Module(Struct, array_like=True, frozen=True):
    file: str
    steps: list[Step]
    import_names: list[str]  # what the submission's other files import it as; empty for a main file


class GivenCode(Struct, array_like=True, frozen=True):
    for_cases: list[bytes]
    for_modules: list[bytes]
    shared_names: list[str]  # bound by the first, and handed to the second


class SharedStep(Struct, array_like=True, frozen=True):
    code: bytes
    seconds: float
    cell: int = 0  # equal for the steps of one cell


class Stage(Struct, array_like=True, frozen=True):
    """What a server runs once, before it forks the children that begin alike."""

    files: list[str]
    given: GivenCode | None
    steps: list[SharedStep] = []
    side: Literal["", "student", "tester"] = ""  # of a notebook's pair


class SharedStart(Struct, array_like=True, frozen=True):
    stages: list[Stage]  # each is forked from the one before, and only the last has steps
    steps: list[int] = []  # of the first module: those that the shared ones stand for


class Load(Frame, frozen=True):
    given: GivenCode | None
    modules: list[Module]
    cells: list[str]  # the file names in the frames of the student's own code
    wanted: list[str]
    files: list[str]  # in the scratch folder
    skip: list[StepId]
    sources: dict[str, str] = {}  # by cell, for `inspect.getsource`
    unneeded: list[StepId] = []  # not run, but taken to have gone well
    shared: list[int] = []  # `SharedStart.steps`; a start may have run only the first few
    ends_at_failure: bool = False  # since the work would then run again, with fewer statements left out


class Run(Frame, frozen=True):
    calls: list[tuple[bytes, bytes]]  # code and data
    defining_modules: dict[str, int]  # per name, the module whose definition the calls use
    memory_mb: int
    report_arguments: bool
    keep_objects: bool
    seeds: bool


class RunVersions(Frame, frozen=True):
    trying: Trying
    defining_modules: dict[str, int]
    memory_mb: int
    seeds: bool


class VersionsRan(Frame, frozen=True):
    runs: list[list[VersionRun]]  # by version, then by call


class Ready(Frame, frozen=True):
    pid: int
    confinement: str
    problem: str = ""
    steps_done: int = 0  # by the shared start that it was forked from


class Failure(Struct, array_like=True, frozen=True):
    """An exception, as the child describes it."""

    kinds: list[str]  # its class's name, then those of its bases
    message: str
    name: str = ""  # the name, attribute or module that was not found
    cell: str = ""  # empty if no frame was the student's
    line: int = 0
    owner: str = ""  # the module or the class that lacks the attribute, such as `pandas.DataFrame`
    errno: int = 0

    @property
    def kind(self) -> str:
        return self.kinds[0] if self.kinds else "Exception"


class Given(Frame, frozen=True):
    failure: Failure | None


class Started(Frame, frozen=True):
    step: StepId


class Definition(Struct, array_like=True, frozen=True):
    name: str
    module: int
    step: int  # the step that bound it last
    is_callable: bool


class Loaded(Frame, frozen=True):
    definitions: list[Definition]
    failures: list[tuple[StepId, Failure]]
    has_retried: bool = False


class Ran(Frame, frozen=True):
    value: bytes
    failure: Failure | None
    printed: str
    arguments: bytes
    left_threads: bool
    cpu: float  # since the request began; it says which case crossed a limit, and cannot raise one


class Paired(Frame, frozen=True):
    """To or from one of a pair of children: see `pair.py`."""

    content: bytes
    is_for_peer: bool = False


Request = Paired | Setup | Load | Run | RunVersions
Reply = Paired | Ready | Given | Started | Loaded | Ran | VersionsRan

_encoder = msgspec.msgpack.Encoder()
requests = msgspec.msgpack.Decoder(Request)
replies = msgspec.msgpack.Decoder(Reply)


def framed(message: Frame) -> bytearray:
    frame = bytearray(HEADER.size)
    _encoder.encode_into(message, frame, HEADER.size)
    HEADER.pack_into(frame, 0, len(frame) - HEADER.size)
    return frame
