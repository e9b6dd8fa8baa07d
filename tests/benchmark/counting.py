"""`grader serve`, with a header on each response that counts its work. Unlike a time, the counts do not vary."""

import cProfile
import json
import sys

HEADER = "X-Work"
PROGRAM = [sys.executable, __file__]
_STEPS = 100  # of SQLite's machine, between two counts


def counted(respond):
    def get_response(handler, request):
        from django.db import connection

        work = {"queries": 0, "steps": 0}

        def query(execute, *arguments):
            work["queries"] += 1
            return execute(*arguments)

        def step():
            work["steps"] += _STEPS

        connection.ensure_connection()
        connection.connection.set_progress_handler(step, _STEPS)
        with connection.execute_wrapper(query), cProfile.Profile() as profile:
            response = respond(handler, request)
        response[HEADER] = json.dumps(work | {"calls": sum(one.callcount for one in profile.getstats())})
        return response

    return get_response


if __name__ == "__main__":
    from django.core.handlers.wsgi import WSGIHandler

    from grader.cli import main

    WSGIHandler.get_response = counted(WSGIHandler.get_response)
    main()
