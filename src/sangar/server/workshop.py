"""The scenario editor."""

from fastapi import APIRouter

router = APIRouter()
