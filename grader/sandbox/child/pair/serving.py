"""The main loop of a child that has become one of a pair."""

import os
import sys
from collections.abc import Callable

import msgspec

from grader.sandbox.child.data_files import find_by_base_name
from grader.sandbox.child.pair.nose import offer_nose_tools
from grader.sandbox.child.pair.student import StudentSide
from grader.sandbox.child.pair.tester import TesterSide
from grader.sandbox.child.shared_start import Begun
from grader.sandbox.entropy import seed
from grader.sandbox.wire.pair import Begin, Done, orders
from grader.sandbox.wire.protocol import Paired, Request


class ParentLine:
    def __init__(self, send: Callable[[Paired], None], read: Callable[[], Request | None]) -> None:
        self._send, self._read = send, read

    def send(self, message: Paired) -> None:
        self._send(message)

    def receive(self) -> Paired:
        if not isinstance(message := self._read(), Paired):
            os._exit(0)
        return message


def serve_pair(line: ParentLine, first: Paired, begun: Begun | None) -> None:
    begin = orders.decode(first.content)
    assert isinstance(begin, Begin)
    if not begun:
        seed()
        sys.path.append(os.getcwd())  # last, so that no file there hides a library
        sys.dont_write_bytecode = True
        offer_nose_tools()
    if begin.files:
        find_by_base_name(begin.files)
    side = TesterSide(line, begin, begun) if begin.is_tester else StudentSide(line, begin, begun)
    line.send(Paired(msgspec.msgpack.encode(Done())))
    while True:
        message = line.receive()
        if message.is_for_peer:
            side.peer.answer(message)
        else:
            line.send(Paired(msgspec.msgpack.encode(side.obey(orders.decode(message.content)))))
