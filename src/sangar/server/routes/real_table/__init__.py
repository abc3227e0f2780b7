"""Things for a real table: print-outs and the odds calculator."""

from fastapi import APIRouter

from sangar.server.routes.real_table import odds, print_outs

router = APIRouter()
router.include_router(odds.router)
router.include_router(print_outs.router)
