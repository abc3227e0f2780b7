from tests.server.conftest import client, ott_draft, store  # noqa: F401
