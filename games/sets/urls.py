from django.urls import path

from games.models import Site
from games.sets.owner import urls as owner
from games.sets.views import abuse, entering, playing, together
from games.web.switches import part_of

urlpatterns = part_of(
    Site.Feature.SETS,
    routes=[
        path("s/<slug:code>/<int:pk>/w/<slug:key>/", playing.word, name="set_word"),
        path("s/<slug:code>/", entering.invite, name="set_invite"),
        path("s/<slug:code>/who/", entering.who, name="set_who"),
        path("s/<slug:code>/leave/", entering.leave, name="leave_set"),
        path("s/<slug:code>/<int:pk>/again/", entering.second_go, name="set_second_go"),
        path("sets/<slug:code>/play/", together.start, name="set_together"),
        path("sets/<slug:code>/play/<int:number>/", together.word, name="set_together_word"),
        path("s/<slug:code>/report/", abuse.report, name="report_set"),
    ],
)
urlpatterns += owner.urlpatterns
