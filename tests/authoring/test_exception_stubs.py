"""The reference's own exceptions, which a student must raise by name."""

from tests.commands import grader, results_in, write_files

COURSE = {
    "course.yaml": "title: A course\nassignments: [{id: week, exercises: [shop]}]\n",
    "reference/shop.py": """
        class ShopError(ValueError):
            secret = 42
        class Internal(ShopError):
            pass
        class OutOfStock(Internal, KeyError):
            pass
        def take(n):
            if n > 3:
                raise OutOfStock(n)
            return 3 - n
        def take_two(n):
            return take(2 * n)
    """,
    "exercises/shop.yaml": """
        title: A shop
        prompt: Every error is a `ShopError`.
        reference: shop
        parts:
          - {name: take, kind: function, examples: [take(1)], hidden: [{call: take(4), raises: OutOfStock}]}
          - {name: take_two, kind: function, examples: [{call: take_two(4), raises: OutOfStock}]}
    """,
}


def test_the_handout_defines_each_exception_once_and_students_can_raise_it(tmp_path):
    grader("release", "--out", "handout", cwd=write_files(tmp_path, COURSE))
    script = (tmp_path / "handout/week.py").read_text()
    assert [line for line in script.splitlines() if line.startswith("class ")] == [
        "class ShopError(ValueError):",
        "class OutOfStock(ShopError, KeyError):",
    ]
    assert "secret" not in script

    solved = script.replace("raise NotImplementedError", "if n > 3: raise OutOfStock(n)\n    return 3 - n", 1)
    write_files(tmp_path, {"class/ada.py": solved, "class/bob.py": script})
    grader("grade", "class", "--out", "out", cwd=tmp_path)
    results = results_in(tmp_path / "out")
    assert [results[id]["take"]["status"] for id in ("ada", "bob")] == ["correct", "missing"]
