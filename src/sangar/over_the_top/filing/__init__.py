"""One gesture that puts a unit into a trench, behind a wall or inside a crater."""

from sangar.over_the_top.filing.berths import cover_near
from sangar.over_the_top.filing.deploying import deploy_into, deploy_near
from sangar.over_the_top.filing.moving import file_into

__all__ = ["cover_near", "deploy_into", "deploy_near", "file_into"]
