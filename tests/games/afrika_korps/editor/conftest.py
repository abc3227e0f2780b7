from tests.server.conftest import ak_draft, client, store  # noqa: F401
