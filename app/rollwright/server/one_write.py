"""Sending an answer's head together with its body. uvicorn writes each by itself, in a packet of its own."""

from weakref import proxy

from uvicorn.protocols.http.httptools_impl import RequestResponseCycle


class OneWrite:
    """Stands for the transport during one answer. A stream's head is not held, since its body may be late."""

    __slots__ = ("_answer", "_head", "_transport")

    def __init__(self, answer: RequestResponseCycle) -> None:
        self._transport = answer.transport
        self._answer = proxy(answer)  # or the two would be left to the garbage collector
        self._head: bytes | None = None

    def write(self, data: bytes) -> None:
        head, self._head = self._head, b""
        if head:
            self._transport.write(head + data)
        elif head is None and self._answer.expected_content_length and self._answer.scope["method"] != "HEAD":
            self._head = data
        else:
            self._transport.write(data)

    def close(self) -> None:
        self._transport.close()

    def is_closing(self) -> bool:
        return self._transport.is_closing()
