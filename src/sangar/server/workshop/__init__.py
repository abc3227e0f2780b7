"""The scenario editor. Drafts live in the browser, so the server keeps only what is shelved."""

from fastapi import APIRouter

from sangar.server.workshop import editing, filing, visiting

router = APIRouter()
for _routes in (visiting, editing, filing):
    router.include_router(_routes.router)
