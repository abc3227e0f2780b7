"""The scenario editor. Drafts live in the browser, so the server keeps only what is shelved."""

from fastapi import APIRouter

from sangar.server.workshop import balance, edits, files, pages

router = APIRouter()
for _routes in (pages, edits, files, balance):
    router.include_router(_routes.router)
