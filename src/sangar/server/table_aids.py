"""Things for a real table: print-outs and the odds calculator."""

from fastapi import APIRouter

router = APIRouter()
