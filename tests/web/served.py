"""A real `grader serve` on loopback, and people who use it as a browser without scripts would."""

import base64
import http.client
import re
import subprocess
import sys
import time
import uuid
from html import unescape
from http.cookies import SimpleCookie
from urllib.parse import urlsplit

PASSWORD = "a long and unusual phrase"
# The real command, but a password's hash takes 1,000 rounds and not a third of a second.
WITH_QUICK_PASSWORDS = (
    sys.executable,
    "-Pc",
    "from django.contrib.auth.hashers import PBKDF2PasswordHasher as hasher; hasher.iterations = 1000\n"
    "from grader.cli import main; main()",
)


class Server:
    def __init__(self, course, *options, program=WITH_QUICK_PASSWORDS):
        self.course, self.options, self.program, self.port = course, options, program, 0
        self.log = course.with_suffix(".log")
        self.start()

    def start(self):
        """Again on the same port, after `stop` or `kill`."""
        command = [*self.program, "serve", "--port", str(self.port), *self.options]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command, cwd=self.course, stdout=subprocess.PIPE, stderr=log, text=True
            )
        self.printed = ""
        while "Serving on" not in self.printed:
            line = self.process.stdout.readline()
            assert line, self.log.read_text()
            self.printed += line
        self.port = int(re.search(r"Serving on http://127.0.0.1:(\d+)", self.printed)[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=60)

    def kill(self):
        self.process.kill()
        self.process.communicate(timeout=60)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.stop()

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)

    def join(self, link):
        person = Person(self, headers={"Origin": re.match(r"\w+://[^/]+", link)[0]})
        page = person.post(urlsplit(link).path, {"password": PASSWORD, "again": PASSWORD})
        assert page.status == 200, page.text
        course = re.search(r"/courses/([^/]+)/join/", link)
        return person.within(course[1]) if course else person

    def instructor(self):
        return self.join(links_in(self.printed)[0])


def links_in(text):
    return re.findall(r"https?://[\w.:-]+(?:/courses/[\w.-]+)?/join/[\w-]+", text)


def until(condition):
    """Its first true value. The bound only keeps a broken test from hanging."""
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return value


class Page:
    def __init__(self, path, response):
        self.path, self.status, self.headers, self.content = (
            path,
            response.status,
            response.headers,
            response.read(),
        )
        self.html = self.content.decode(errors="replace")

    @property
    def text(self):
        return words_of(self.html)

    def value(self, name):
        return unescape(re.search(rf'name="{name}"[^>]*? value="([^"]*)"', self.html)[1])

    def verdict(self, part):
        return words_of(
            re.search(rf'id="feedback-{part}" data-live>(.*?)</article>', self.html, re.DOTALL)[1]
        )

    def offered_file(self):
        return base64.b64decode(re.search(r'href="data:[^,]*,([^"]*)" download', self.html)[1])


def words_of(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


class Person:
    def __init__(self, server, cookies=None, headers=None, prefix=""):
        self.server, self.headers, self.prefix = server, headers or {}, prefix
        self.cookies = {"csrftoken": uuid.uuid4().hex, **(cookies or {})}

    def within(self, course):
        """The same browser, whose addresses are now those of one course of a department."""
        same = Person(self.server, headers=self.headers, prefix=f"/courses/{course}")
        same.cookies = self.cookies
        return same

    def get(self, path, follow=True):
        return self.request("GET", path, None, {}, follow)

    def post(self, path, fields=None, files=None, follow=True):
        """A field's value may be a list. `files` maps a field to names and contents."""
        fields = {"csrfmiddlewaretoken": self.cookies["csrftoken"], **(fields or {})}
        pieces = [
            (f'name="{name}"', str(value))
            for name, values in fields.items()
            for value in (values if isinstance(values, list) else [values])
        ]
        for field, named in (files or {}).items():
            pieces += [(f'name="{field}"; filename="{name}"', content) for name, content in named.items()]
        boundary = uuid.uuid4().hex
        body = b"".join(
            f"--{boundary}\r\nContent-Disposition: form-data; {about}\r\n\r\n".encode()
            + (content if isinstance(content, bytes) else content.encode())
            + b"\r\n"
            for about, content in pieces
        )
        kind = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        return self.request("POST", path, body + f"--{boundary}--\r\n".encode(), kind, follow)

    def request(self, method, path, body, headers, follow):
        cookies = {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}
        connection = self.server.connect()
        path = path if path.startswith("/courses/") else self.prefix + path
        try:
            connection.request(method, path, body, self.headers | headers | cookies)
            page = Page(path, connection.getresponse())
        finally:
            connection.close()
        for header in page.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: morsel.value for name, morsel in SimpleCookie(header).items()}
        if follow and page.status in (301, 302, 303):
            return self.get(page.headers["Location"].partition("#")[0])
        return page

    def sign_in(self, id, password=PASSWORD):
        return self.post("/sign-in", {"username": id, "password": password})

    def add(self, id, role="student", name=""):
        """As an instructor; gives the new person, signed in."""
        page = self.post("/staff/people/add", {"id": id, "role": role, "name": name})
        return self.server.join(links_in(page.html)[0])

    def hand_in(self, assignment, upload=None, also=None, **answers):
        """The page once it has the feedback."""
        fields = {f"answer-{name}": answer for name, answer in answers.items()} | (also or {})
        page = self.post(f"/assignments/{assignment}/", fields, {"files": upload or {}})
        return self.graded(assignment) if page.status == 200 and "data-waiting" in page.html else page

    def graded(self, assignment):
        until(lambda: b"true" in self.get(f"/assignments/{assignment}/progress").content)
        return self.get(f"/assignments/{assignment}/")
