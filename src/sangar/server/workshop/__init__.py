"""The scenario editor. Drafts live in the browser, so the server keeps only what is shelved."""

from fastapi import APIRouter

from sangar.server.workshop import balancing, editing, filing, visiting

router = APIRouter()
for _routes in (visiting, editing, filing, balancing):
    router.include_router(_routes.router)
