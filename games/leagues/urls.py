from django.urls import path

from games.leagues.digest import views as digest
from games.leagues.views import abuse, members, owner, page
from games.models import Site
from games.web.switches import part_of

urlpatterns = part_of(
    Site.Feature.LEAGUES,
    routes=[
        path("leagues/new/", members.new, name="new_league"),
        path("leagues/join/<slug:code>/", members.join, name="join"),
        path("leagues/join/<slug:code>/report/", abuse.report_invitation, name="report_invitation"),
        path("leagues/<slug:code>/", page.show, name="league"),
        path("leagues/<slug:code>/react/", page.react, name="react"),
        path("leagues/<slug:code>/invite.svg", page.invite_qr, name="invite_qr"),
        path("leagues/<slug:code>/share/", digest.share, name="share_standings"),
        path("leagues/<slug:code>/digest-test/", digest.test_outcome, name="digest_test"),
        path("leagues/<slug:code>/leave/", members.leave, name="leave"),
        path("leagues/<slug:code>/manage/", owner.manage, name="manage"),
        path("leagues/<slug:code>/replace-link/", owner.replace_link, name="replace_link"),
        path("leagues/<slug:code>/remove/", owner.remove_member, name="remove_member"),
        path("leagues/<slug:code>/readmit/", owner.readmit, name="readmit"),
        path("leagues/<slug:code>/hand-over/", owner.hand_over, name="hand_over"),
        path("leagues/<slug:code>/delete/", owner.delete, name="delete_league"),
        path("leagues/<slug:code>/export.csv", owner.export, name="league_csv"),
        path("leagues/<slug:code>/report/", abuse.report_league, name="report_league"),
    ],
)
