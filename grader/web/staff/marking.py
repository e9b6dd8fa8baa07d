"""Marking one question across the class."""

import json
from collections import Counter
from typing import Any

from django.http import Http404, HttpResponse

from grader.common.errors import Refusal
from grader.gradebook.anonymity import alias_of
from grader.gradebook.answer_groups import AnswerGroup, AnswerGroups, marked_together
from grader.gradebook.database import writing
from grader.gradebook.grades import AssignmentGrades
from grader.gradebook.marking import Answer, answers_of, new_mark
from grader.gradebook.marks import Conflict, describe, store_marks
from grader.gradebook.rubric import Line, Rubric
from grader.gradebook.work import submissions_of
from grader.report.questions import Questions
from grader.report.staff import listings_of
from grader.submission.read import read
from grader.web.serving.visit import Visit, address, go_to
from grader.web.staff.forms import MarkForm, RubricLineForm

HIDES_NAMES = "hides_names"  # in the session


def questions(visit: Visit, assignment: str) -> HttpResponse:
    grades = visit.grades(assignment)
    if visit.is_post:
        visit.request.session[HIDES_NAMES] = bool(visit.field("hide"))
        return visit.go_back(address("questions", grades.id))
    counts: Counter[tuple[str, str]] = Counter()
    ungraded = 0
    for standing in grades.standings():
        ungraded += any(option.attempt and not option.attempt.result for option in standing.candidates)
        of_interest = {
            part.part
            for option in standing.candidates
            for part in option.result.parts
            if part.status in ("manual", "marked")
        }
        for part in of_interest.union(standing.to_review):
            for answer in answers_of(standing, part):
                if answer.waits:
                    counts[part, "to review" if answer.needs_review else "manual"] += 1
                elif answer.is_marked:
                    counts[part, "marked"] += 1
    kinds = {
        part.name: part.__struct_config__.tag
        for id in grades.assignment.exercises
        for part in grades.course.exercises[id].exercise.scored_parts
    }
    finished, unfinished = visit.request.GET.get("finished"), []
    if finished in grades.parts:
        groups = _groups(visit, grades, finished)
        unfinished = [
            (group.key, groups.others_at(group, visit.account.username))
            for group in groups.all(afresh=True)
            if not group.is_done
        ]
    return visit.page(
        "staff/questions.html",
        grades=grades,
        counts=counts,
        kinds=kinds,
        ungraded=ungraded,
        unfinished=unfinished,
        hides_names=visit.request.session.get(HIDES_NAMES),
    )


def mark(visit: Visit, assignment: str, part: str) -> HttpResponse:
    grades, query, me = _grades_with(visit, assignment, part), visit.request.GET, visit.account.username
    groups = _groups(visit, grades, part)
    if "answer" not in query:
        if first := groups.next_for(me):
            return go_to(address("mark", grades.id, part, answer=first.key))
        if (every := groups.all()) and all(group.is_done for group in every):
            return go_to(address("mark", grades.id, part, answer=every[0].key))
        return go_to(address("questions", grades.id, **{"finished" if every else "unanswered": part}))
    group = groups.find(query["answer"])
    answers = groups.answers_in(group) if group else []
    alone = [one for one in answers if alias_of(one.standing.member) == query.get("only")]
    if not (group and answers) or ("only" in query and not alone):
        gone = "This answer has been replaced by a newer one, and nothing was stored for it."
        return visit.page(
            "staff/gone.html", 409 if visit.is_post else 404, grades=grades, part=part, problem=gone
        )
    targets, rubric = alone or marked_together(answers), Rubric(grades, part)
    form = MarkForm(rubric, visit.posted, initial=_as_marked(targets, rubric))
    status, theirs = 200, []
    if visit.is_post:
        status = 422
        form.full_clean()
        # Only the students whom the marker's page counted, whoever has come or been marked since.
        seen = form.cleaned_data.get("seen", {})
        counted = [one for one in answers if alias_of(one.standing.member) in seen]
        targets = counted or targets
        try:
            if form.is_valid():
                _save(grades, part, counted, form.cleaned_data, me)
                following = groups.next_for(me, group.key)
                if following:
                    return go_to(address("mark", grades.id, part, answer=following.key))
                return go_to(address("questions", grades.id, finished=part))
        except Conflict as conflict:
            status, theirs = 409, conflict.theirs
            for said in dict.fromkeys(f"{one.by} has since set {describe(one)}." for one in theirs):
                form.add_error(None, said)
            aliases = {alias_of(one.standing.member) for one in targets}
            answers = groups.answers_in(group)
            targets = [one for one in answers if alias_of(one.standing.member) in aliases] or targets
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    others = groups.others_at(group, me)
    groups.claim(group, me)
    values = _shown(visit, grades, groups, group, answers, targets)
    return visit.page(
        "staff/mark.html",
        status,
        form=form,
        rubric=rubric,
        theirs=theirs,
        others=others,
        now_seen=_versions(targets),
        **values,
    )


def rubric(visit: Visit, assignment: str, part: str) -> HttpResponse:
    grades, form = _grades_with(visit, assignment, part), RubricLineForm(visit.posted)
    if form.is_valid():
        given = form.cleaned_data
        try:
            with writing():
                seen = Line(given["name"], given["was"] or 0)
                changed = Rubric(grades, part).change(
                    seen, given["text"], given["points"] or 0, visit.account.username
                )
            return go_to(address("rubric", grades.id, part, changed=changed))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    values = {"grades": grades, "part": part, "rubric": Rubric(grades, part), "form": form}
    return visit.page("staff/rubric.html", 422 if form.errors else 200, **values)


def _save(grades: AssignmentGrades, part: str, answers: list[Answer], given: dict[str, Any], by: str) -> None:
    if not answers:
        raise Refusal("The students with this answer have changed. Load the page again.")
    versions = given["seen"] | given["replace"]
    with writing():
        rubric, lines = Rubric(grades, part), given["line"]
        if given["new_text"]:
            lines = list(dict.fromkeys([*lines, rubric.add(given["new_text"], given["new_points"], by)]))
        points = rubric.points_for(lines) if given["points"] is None else given["points"]
        marks = [
            new_mark(
                grades,
                one.standing,
                part,
                points,
                by=by,
                comment=given["comment"],
                rubric=lines,
                version=versions[alias_of(one.standing.member)],
                answer=one.fingerprint,
            )
            for one in answers
        ]
        store_marks(grades.id, marks)


def _versions(answers: list[Answer]) -> str:
    return json.dumps({alias_of(one.standing.member): one.version for one in answers})


def _as_marked(targets: list[Answer], rubric: Rubric) -> dict[str, Any]:
    """What the form starts with."""
    initial: dict[str, Any] = {"seen": _versions(targets), "line": []}
    if mark := targets[0].mark:
        is_typed = mark.points is not None and (
            not mark.rubric or mark.points != rubric.points_for(mark.rubric)
        )
        initial |= {
            "line": mark.rubric,
            "points": f"{mark.points:g}" if is_typed else "",
            "comment": mark.comment,
        }
    return initial


def _shown(
    visit: Visit,
    grades: AssignmentGrades,
    groups: AnswerGroups,
    group: AnswerGroup,
    answers: list[Answer],
    targets: list[Answer],
) -> dict[str, Any]:
    first, every = targets[0], groups.all()
    member, result = first.standing.member, first.attempt.result
    assert result
    work, mask = read(next(submissions_of([first.attempt]))), None
    if visit.request.session.get(HIDES_NAMES):
        mask = groups.mask()
    asked = visit.site.kept(
        visit.edition, ("questions", grades.id), lambda: Questions(grades.course, grades.assignment, "en")
    )
    part, exercise = first.automatic.part, first.automatic.exercise
    return {
        "grades": grades,
        "part": part,
        "result": first.automatic,
        "question": asked.question(exercise, result.variants.get(exercise)),
        "group": group,
        "groups": every,
        "position": sum(one.key < group.key for one in every),
        "unmarked": sum(not one.is_done for one in every),
        "answers": answers,
        "targets": targets,
        "alias_of": alias_of,
        "flags": result.flags if len(targets) == 1 else [],
        "hides_names": mask is not None,
        "masked": lambda text: mask.text(text, member) if mask else text,
        "listings": listings_of(mask.work(work, member) if mask else work),
        "figures": [one for one in result.parts if one.figure and one.part != part],
    }


def _groups(visit: Visit, grades: AssignmentGrades, part: str) -> AnswerGroups:
    return visit.site.kept(visit.edition, ("groups", grades.id, part), lambda: AnswerGroups(grades, part))


def _grades_with(visit: Visit, assignment: str, part: str) -> AssignmentGrades:
    grades = visit.grades(assignment)
    if part not in grades.parts:
        raise Http404
    return grades
