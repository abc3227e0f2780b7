"""Arranging a unit's figures in a trench, behind a wall or inside a crater."""

from sangar.games.over_the_top.arranging.cover_slots import cover_near
from sangar.games.over_the_top.arranging.deploying import deploy_into_cover, deploy_near
from sangar.games.over_the_top.arranging.moving import move_into_cover

__all__ = ["cover_near", "deploy_into_cover", "deploy_near", "move_into_cover"]
