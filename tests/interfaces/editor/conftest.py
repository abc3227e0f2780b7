from tests.server.conftest import ak_draft, client, ott_draft, store  # noqa: F401
