from django import template

from games.rooms.state import Racer
from games.rooms.views.context import Shape
from games.rules.marks import STATES

register = template.Library()


@register.filter
def rows(racer: Racer | None, shape: Shape | None) -> list[list[str]]:
    """Each square's state in a racer's grid, and an empty string for one not yet played."""
    if shape is None:  # the round ended while its page was being drawn
        return []
    played = [[STATES[mark] for mark in row] for row in racer.marks.split()] if racer else []
    return played + [[""] * shape.length] * (shape.tries - len(played))
