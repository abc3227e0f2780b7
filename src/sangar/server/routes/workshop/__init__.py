"""The scenario editor."""

from fastapi import APIRouter

from sangar.server.routes.workshop import balance, edits, files, keeping, pages, shelving

router = APIRouter()
for _routes in (pages, edits, keeping, files, shelving, balance):
    router.include_router(_routes.router)
