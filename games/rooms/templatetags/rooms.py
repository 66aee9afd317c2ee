from django import template

from games.rooms.state import Shape
from games.rules.marks import STATES

register = template.Library()


@register.filter
def rows(marks: str, shape: Shape) -> list[list[str]]:
    """Each square's state in a racer's grid, and an empty string for one not yet played."""
    played = [[STATES[mark] for mark in row] for row in marks.split()]
    return played + [[""] * shape.length] * (shape.tries - len(played))
