"""`grader serve`: starts everything, in the order that confinement and forking need."""

import contextlib
import logging
import socket
import threading
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from msgspec import Struct

from grader.common.errors import Refusal
from grader.course.folder import course_secrets, read_settings
from grader.course.key import AssignmentKey
from grader.course.model import Course
from grader.execution.grading_queue import SPARE_WORKERS
from grader.execution.live_course import LiveCourse
from grader.execution.local import LocalWorkers
from grader.execution.workers import ServingWorkers, usable_cores
from grader.gradebook import database, department, invitations, people
from grader.gradebook.roles import STUDENT, Role
from grader.sandbox.host.process import Sandbox
from grader.sandbox.host.proof import prove
from grader.web.lti.tool import Tool
from grader.web.serving import settings
from grader.web.serving.department import ServedDepartment
from grader.web.serving.mail import Mailer
from grader.web.serving.site import Site
from grader.web.serving.sites import Sites, prefix_of
from grader.web.serving.wsgi import start_waitress
from grader.web.student.time_up import ending_quizzes

_LEARNER = "learner"


class Options(Struct, frozen=True, kw_only=True):
    course: Path
    host: str
    port: int
    url: str | None = None
    smtp_url: str | None = None
    gradebook: str | None
    jobs: int | None
    scheduler: str | None = None
    unconfined: bool
    is_alone: bool = False  # one person learns, and whoever reaches the server is that person


def run(
    options: Options,
    sandbox: Sandbox | None,
    tell: Callable[[str], None],
    show: Callable[[str], object] | None = None,
) -> None:
    """Until Ctrl-C. There is no `sandbox` where a cluster grades. `show` is given the address."""
    root, url = options.course.resolve(), settings.checked_url(options.url)
    title = department.read_department(root).title if department.is_department(root) else None
    if title is None and not options.is_alone:
        _check_stands_alone(root)
    sites = Sites(url, Mailer(options.smtp_url) if options.smtp_url else None, Tool(root), title)
    gradebook = database.locate(root, options.gradebook)

    def start_workers(course: Course, keys: dict[str, AssignmentKey]) -> ServingWorkers:
        if sandbox:
            import_module("grader.grading.pytest_layer.session")  # once, and not in each forked worker
            count = (options.jobs or usable_cores()) + SPARE_WORKERS
            return LocalWorkers(keys, sandbox, count, on_demand=title is not None)
        from grader.execution.cluster.client import ClusterWorkers

        return ClusterWorkers(options.scheduler or "", course, keys)

    def prove_closed(folder: Path) -> None:
        if sandbox and not options.unconfined:
            private = [*course_secrets(folder), settings.secret_file(root), database.file_of(gradebook)]
            prove(sandbox, filter(None, private))

    def load_in_department(folder: Path) -> LiveCourse:
        database.locate(folder, options.gradebook)  # refuses one whose grades would be left behind
        database.grades_folder(folder)  # for its roster
        prove_closed(folder)
        return LiveCourse(folder, start_workers)

    prove_closed(root)
    served = (
        LiveCourse(root, start_workers, is_practice=options.is_alone)
        if title is None
        else ServedDepartment(root, sites, load_in_department)
    )
    with contextlib.closing(served), contextlib.ExitStack() as stack:
        listener = _listen(options.host, options.port)  # after the fork, or workers would hold the port
        local = f"http://{settings.bracketed(options.host)}:{listener.getsockname()[1]}"
        settings.set_up(root, gradebook, url, options.host)
        _start_log()
        if isinstance(served, ServedDepartment):
            with database.refusing(gradebook), database.writing():
                department.name_first_course(root)
            served.start()
            news = [f"Course {name}: {url or local}{prefix_of(name)}/" for name in sorted(sites.by_name)]
            news.append("To give a course its instructor: grader invite ID --role instructor --course FOLDER")
        else:
            with database.refusing(gradebook):
                token = None if options.is_alone else invitations.first_token()
                if options.is_alone:
                    sites.learner = (people.find(_LEARNER) or people.add(_LEARNER, STUDENT, by=_LEARNER)).pk
                sites.add(Site("", served))
            stack.callback(sites.by_name[""].queue.close)
            first = f"Set the instructor's password at this one-time link: {url or local}/join/{token}"
            news = [first] if token else []
        stack.enter_context(ending_quizzes(sites))
        sites.lti.start(sites)
        start_waitress(sites, listener)
        if options.host not in settings.LOOPBACK and not url.startswith("https:"):
            news.append(
                "Passwords will cross the network unencrypted. Put a TLS proxy in front, and give --url."
            )
        tell("\n".join([*news, f"Serving on {local}/{f' as {url}/' if url else ''} (Ctrl-C stops)"]))
        if show:
            threading.Thread(target=show, args=(f"{local}/",), daemon=True).start()
        served.run()


def _check_stands_alone(root: Path) -> None:
    if department.course_name(course_folder(root)):
        raise Refusal(
            f"{root.name} is one of the courses of {root.parent}, which one server serves together. "
            "Run `grader serve` in that folder."
        )


def invitation_link(
    course: Path, gradebook: str | None, url: str | None, id: str, role: Role | None, by: str
) -> tuple[str, list[str]]:
    """Also says what else has changed about the account."""
    root, url = course_folder(course), settings.checked_url(url)
    gradebook = database.locate(root, gradebook)
    settings.set_up(root, gradebook)
    notes, name = [], department.course_name(root)
    with database.refusing(gradebook), database.writing():
        if not (account := people.find(id)):
            if not role:
                raise Refusal(f"There is no account {id}. To make one, give --role.")
            account = people.add(id, role, by=by)
        if role and role != account.role:
            if not account.is_enrolled:
                raise Refusal(
                    f"{account.username} is {account.status}. To enable the account, leave --role out."
                )
            people.set_role(account, role, by)
            notes.append(f"{account.username} had the role {account.role}, and now has the role {role}.")
        if not account.is_enrolled:
            people.set_status(account, "enrolled", by)
            notes.append(f"{account.username} was {account.status}, and can now sign in again.")
        if not account.has_joined and account.password and people.joined_elsewhere([account.pk]) and role:
            notes.append(
                f"{account.username} has a password from another course, and the link asks for it. "
                "To replace it, leave --role out."
            )
            token = invitations.new_token(account, by)
        else:
            token = invitations.administrators_token(account, by)
        return f"{url or settings.DEFAULT_URL}{prefix_of(name)}/join/{token}", notes


def course_folder(folder: Path) -> Path:
    read_settings(folder.resolve(), [])  # refuses another folder, before anything is written in it
    return folder.resolve()


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise Refusal(f"Cannot listen on {host}:{port}: {cause}. Choose another --port or --host.") from None


def _start_log() -> None:
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("grader").setLevel(logging.INFO)
    for noisy in ("django.request", "django.security.csrf", "waitress.queue"):
        logging.getLogger(noisy).setLevel(logging.ERROR)
    logging.getLogger().handlers[0].addFilter(_briefly)


def _briefly(record: logging.LogRecord) -> bool:
    """A request that Django refuses is no fault of the server's, and gets one line."""
    if record.name.startswith("django.security"):
        record.exc_info = None
    if record.name == "django.security.DisallowedHost":
        record.msg, record.args = "A request named another host. Behind a proxy, give --url.", ()
    return (
        getattr(record, "status_code", None) != 503
    )  # the cause has its own line, and the path may hold a link
