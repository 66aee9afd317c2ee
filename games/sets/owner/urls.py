from django.urls import path

from games.models import Site
from games.sets.owner import class_list, making, set_page
from games.web.switches import part_of

urlpatterns = part_of(
    Site.Feature.SETS,
    routes=[
        path("sets/", making.mine, name="sets"),
        path("sets/new/", making.new, name="new_set"),
        path("sets/<slug:code>/", set_page.show, name="set"),
        path("sets/<slug:code>/live/", set_page.live, name="set_live"),
        path("sets/<slug:code>/screen/", set_page.screen, name="set_screen"),
        path("sets/<slug:code>/export.csv", set_page.export, name="set_csv"),
        path("sets/<slug:code>/edit/", making.edit, name="edit_set"),
        path("sets/<slug:code>/copy/", making.copy, name="copy_set"),
        path("sets/<slug:code>/close/", making.close, name="close_set"),
        path("sets/<slug:code>/reopen/", making.reopen, name="reopen_set"),
        path("sets/<slug:code>/clear/", making.clear, name="clear_set"),
        path("sets/<slug:code>/delete/", making.delete, name="delete_set"),
        path("sets/<slug:code>/class/", class_list.pins, name="set_class"),
        path("sets/<slug:code>/class/<int:pk>/", class_list.show, name="set_pupil"),
        path("sets/<slug:code>/class/<int:pk>/new-pin/", class_list.reset_pin, name="reset_pin"),
        path("sets/<slug:code>/class/<int:pk>/remove/", class_list.remove, name="remove_pupil"),
    ],
)
