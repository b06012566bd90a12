"""Woundbook's settings, with each answer's number of queries in a header. Nothing is timed on these."""

from django.db import connection

from config.settings import *  # noqa: F403
from config.settings import MIDDLEWARE

MIDDLEWARE = [f"{__name__}.count_queries", *MIDDLEWARE]


def count_queries(get_response):
    def middleware(request):
        queries = []

        def count(execute, sql, *rest):
            queries.append(sql)
            return execute(sql, *rest)

        with connection.execute_wrapper(count):
            response = get_response(request)
        response["Queries"] = len(queries)
        return response

    return middleware
