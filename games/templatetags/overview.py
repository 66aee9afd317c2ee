from typing import Any

from django import template

from games import outlook
from games.models import Edition

register = template.Library()


@register.inclusion_tag("admin/games/warnings.html")
def schedule_warnings() -> dict[str, Any]:
    pools = {each: outlook.pool_warning(each) for each in Edition.objects.filter(is_active=True)}
    return {
        "scheduler": outlook.scheduler_warning(),
        "pools": {edition: warning for edition, warning in pools.items() if warning},
    }
