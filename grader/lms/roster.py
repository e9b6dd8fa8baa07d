"""Who is in the class: from a sheet of the instructor's own, or a platform's sheet of grades."""

import re
from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from grader.common.errors import Refusal
from grader.lms.sheets import Sheet, fold, read_sheet

_COLUMNS = {
    "id": [
        "id",
        "student id",
        "id number",
        "student number",
        "número de id",
        "número de identificação",
        "matrícula",
    ],
    "sis": ["sis user id", "orgdefinedid"],
    "login": ["sis login id", "login", "username", "user", "nombre de usuario", "usuario", "nome de usuário"],
    "github": [
        "github username",
        "github",
        "github login",
        "github user",
        "github handle",
        "github account",
        "usuario de github",
        "usuário do github",
    ],
    "canvas": ["canvas id", "canvas"],
    "moodle": ["identifier", "identificador", "moodle id", "moodle"],
    "email": [
        *("email", "email address", "correo", "correo electrónico", "dirección de correo", "dirección email"),
        "endereço de email",
    ],
    "name": [
        "name",
        "full name",
        "student name",
        "nombre completo",
        "nome completo",
        "student",
        "nombre",
        "nome",
    ],
    "first": ["first name", "given name", "nombre", "nome"],
    "last": ["last name", "surname", "family name", "apellidos", "apellido", "sobrenome", "apelido"],
    "section": ["section", "sección", "seção", "turma"],
    "group": ["group", "team", "group name", "grupo", "equipo", "equipe"],
    "submitted": [
        *("submitted", "submitted at", "time", "last modified (submission)"),
        *("última modificación (entrega)", "última modificação (envio)"),
    ],
}
_ID_HEADINGS = {
    fold(heading)
    for field in ("id", "sis", "login", "canvas", "moodle", "email", "github")
    for heading in _COLUMNS[field]
}
PARTICIPANT = re.compile(r"\D{8,}?(\d+)")  # Moodle's `Participant 5501`, in any language
_SUMMARIES = {
    *("total", "totals", "subtotal", "sum", "average", "mean", "median", "count"),
    *("totales", "totais", "promedio", "media", "suma", "soma"),
}
_BESIDE_SUMMARIES = {  # as in `Grand Total` and `Total de alunos`
    *("grand", "overall", "class", "number", "of", "students", "enrolled"),
    *(
        "general",
        "geral",
        "de",
        "la",
        "da",
        "clase",
        "turma",
        "alumnos",
        "estudiantes",
        "alunos",
        "estudantes",
    ),
}
_LONGEST_COUNT = 3  # digits; a longer number under `id` is a student's, not the size of the class
_ROUNDED_ID = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)


class Person(Struct, frozen=True, kw_only=True):
    id: str
    name: str = ""
    email: str = ""
    login: str = ""
    github: str = ""  # their username there
    sis: str = ""  # the institution's id, as Canvas and Brightspace have it
    canvas: str = ""  # Canvas's user id
    moodle: str = ""  # the participant's number, which holds for one assignment
    section: str = ""
    group: str = ""
    submitted: str = ""  # as written

    @property
    def ids(self) -> tuple[str, ...]:
        """All that this student goes by, `id` first."""
        ids = (self.id, self.login, self.sis, self.email, self.canvas, self.moodle, self.github)
        return tuple(dict.fromkeys(filter(None, ids)))

    def could_be_called(self, name: str) -> bool:
        """Whether the two names share a word, as a student's full and short names do."""
        if not name:
            return True
        words, folded = [word for word in _words(self.name) if len(word) > 1], fold(name)
        return not words or any(word in folded for word in words)


class Roster:
    def __init__(self, people: Iterable[Person] = (), skipped: Iterable[str] = ()) -> None:
        self.people = list(people)
        self.skipped = list(skipped)  # in words, the rows that are no students
        self._index: defaultdict[tuple[str, str], list[Person]] = defaultdict(list)
        for person in self.people:
            keys = {("id", person.id), ("canvas", person.canvas), ("moodle", person.moodle)}
            keys |= {("group", fold(person.group)), *(("name", form) for form in _forms(person.name))}
            given, family = _given_and_family(person.name)
            keys |= {("family first", family + given), ("given first", given + family)}
            keys |= {("alias", id.casefold()) for id in person.ids}
            keys |= {("number", id.lstrip("0")) for id in person.ids if id.isdigit()}
            for key in keys:
                if key[1]:
                    self._index[key].append(person)

    def find(self, id: str) -> Person | None:
        """The one student with this id, of any kind. A spreadsheet may have dropped its leading zeros."""
        return self._one(("id", id), ("alias", id.casefold()), ("number", id.lstrip("0")))

    def named(self, name: str) -> Person | None:
        """With the words in any order. Where Wei Li and Li Wei are both there, the order decides."""
        given, family = _given_and_family(name)
        return self._one(("given first", given + family if given else ""), ("name", fold(name)))

    def is_group(self, name: str) -> bool:
        return ("group", fold(name)) in self._index and not self.find(name)

    def group_of(self, person: Person) -> list[Person]:
        """With themselves, so only them if they are in none."""
        return self._index.get(("group", fold(person.group)), [person])

    def owners(self, id: str, platform: str, name: str, *, same_numbers: bool = False) -> list[Person]:
        """Whose work this is: one student, a group's members, or nobody known.

        Without `same_numbers`, this list may have Moodle's numbers from another assignment.
        """
        if not self.people:
            return []
        if self.is_group(name or id):
            return self._index["group", fold(name or id)]
        # A platform's own number may be some other student's number in the roster, so the name goes first.
        person = self.find(id) if platform == "blackboard" else self._one((platform, id))  # a username
        if person and platform == "moodle" and not person.could_be_called(name):
            person = None  # a team's id, which is also somebody's number
        person = person or self._named_by(platform, name)
        if not person and (person := self.find(id)) and not person.could_be_called(name):
            return []
        may_differ = platform == "moodle" and not same_numbers
        return [person] if person and (may_differ or getattr(person, platform, "") in ("", id)) else []

    def _named_by(self, platform: str, name: str) -> Person | None:
        """Canvas puts the family name first, so its `liwei` is Wei Li, or Li, Wei."""
        if platform == "canvas" and " " not in name:
            return self._one(("family first", fold(name)), ("name", fold(name)))
        return self.named(name)

    def _one(self, *keys: tuple[str, str]) -> Person | None:
        found = next((self._index[key] for key in keys if key in self._index), [])
        return found[0] if len(found) == 1 else None


def read_roster(name: str, data: bytes) -> Roster:
    sheet = read_sheet(name, data, lambda cells: bool(cells & _ID_HEADINGS), "a column `id` or `email`")
    people: dict[str, Person] = {}
    skipped = []
    for number, person in people_in(sheet):
        if _is_summary(person):
            skipped.append(f"row {number} ({' '.join(filter(None, (person.id, person.name)))})")
            continue
        if rounded := next(filter(_ROUNDED_ID.fullmatch, person.ids), None):
            raise Refusal(
                f"{name}, row {number}: a spreadsheet has rounded an id to {rounded}. "
                "Download the list again, and keep that column as text."
            )
        if not person.id:
            raise Refusal(f"{name}, row {number}: this student has no id. Add one, or delete the row.")
        if people.setdefault(person.id, person) != person:
            raise Refusal(f"{name}, row {number}: the id {person.id} is in an earlier row too. Keep one row.")
    return Roster(people.values(), skipped)


def people_in(sheet: Sheet) -> Iterable[tuple[int, Person]]:
    """Each student's row, by its number."""
    is_canvas = "Section" in sheet.header and (
        sheet.header[:2] == ["Student", "ID"] or sheet.header[:3] == ["LastName", "FirstName", "ID"]
    )
    has_moodle_ids = sheet.column(["moodle id", "moodle"]) is not None
    for number, row in sheet.records(_COLUMNS):
        first, last = row.pop("first"), row.pop("last")
        if last and row["name"] in ("", first):
            row["name"] = f"{first} {last}".strip()
        for field in ("sis", "login"):
            row[field] = row[field].removeprefix("#")  # Brightspace writes it, to keep ids text
        if is_canvas:
            row["canvas"] = row["id"]
            if not row["id"] or fold(row["name"]) in ("studenttest", "teststudent"):
                continue  # `Points Possible` and the like
        if participant := PARTICIPANT.fullmatch(row["moodle"]):
            row["moodle"] = participant[1]
        elif not has_moodle_ids:  # an `Identifier` of the instructor's own
            row["id"], row["moodle"] = row["id"] or row["moodle"], ""
        row["id"] = row["id"] or row["login"] or row["sis"] or row["email"] or row["canvas"] or row["moodle"]
        row["github"] = row["github"].removeprefix("https://github.com/").strip("@/")
        row["id"] = row["id"] or row["github"]
        if fold("".join(row.values())):
            yield number, Person(**row)


def _forms(name: str) -> set[str]:
    """Folded, with the family name first, as Canvas has it, and last, as Moodle does."""
    words = _words(name)[:12]
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}


def _given_and_family(name: str) -> tuple[str, str]:
    """Folded. The family name stands before a comma, or else is taken to be the last word."""
    if "," in name:
        family, _, given = name.partition(",")
    else:
        given, _, family = name.strip().rpartition(" ")
    return fold(given), fold(family)


def _is_summary(person: Person) -> bool:
    """A row such as `Total` below the class. Its other cells are empty, or hold numbers."""
    if person.id.isdigit() and len(person.id) > _LONGEST_COUNT:
        return False  # Suma and Soma are also names
    words = {fold(word) for cell in (*person.ids, person.name) for word in re.split(r"[\s:]+", cell)}
    words = {word for word in words if word and not word.isdigit()} - _BESIDE_SUMMARIES
    return bool(words) and words <= _SUMMARIES


def _words(name: str) -> list[str]:
    return list(map(fold, re.split(r"[\s,]+", name)))
