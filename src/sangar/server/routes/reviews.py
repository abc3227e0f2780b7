"""Routes for the review of a finished game."""

from fastapi import APIRouter, Request, Response

from sangar.server.routes.dependencies import CurrentViewer
from sangar.server.routes.rendering import attachment, render
from sangar.server.services import review_page
from sangar.server.services.reviews import ReviewProgress

router = APIRouter(include_in_schema=False)


@router.get("/games/{id}/review")
def page(request: Request, viewer: CurrentViewer) -> Response:
    return render(request, "review.html", **review_page.page(viewer)._asdict())


@router.post("/ui/games/{id}/review")
def progress(viewer: CurrentViewer) -> ReviewProgress:
    return review_page.progress(viewer)


@router.get("/ui/games/{id}/report")
def report(viewer: CurrentViewer) -> Response:
    content = review_page.report(viewer).encode(errors="replace")
    return attachment(content, "text/html", f"sangar-{viewer.id}.html")
