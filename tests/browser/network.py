"""A page's requests, held up, failed, or carried out with the reply lost."""

from contextlib import contextmanager


@contextmanager
def held(page, pattern):
    """Requests that match wait until the block ends."""
    waiting, holding = [], True
    page.route(pattern, lambda route: waiting.append(route) if holding else route.fallback())
    yield waiting
    holding = False
    for route in waiting:
        route.fallback()


def fail_once(page, pattern, status=None):
    """It never arrives, or a proxy answers with that status."""
    page.route(pattern, lambda r: r.fulfill(status=status) if status else r.abort(), times=1)


def lose_reply_once(page, pattern):
    def lose(route):
        route.fetch()
        route.abort()

    page.route(pattern, lose, times=1)
