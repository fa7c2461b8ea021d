from core.routes import page_path, rest_path
from inbox import api, pages
from inbox.notifications import api as notifications

urlpatterns = [
    page_path("agents/<agent:agent>/today", pages.today, name="today"),
    rest_path("__needs", api.need_list),
    rest_path("__hermes_missions/calendar", api.calendar, name="calendar"),
    rest_path("__notifications", notifications.read, notifications.replace),
    rest_path("__notifications/add", notifications.add, name="destination-add"),
    rest_path("__notifications/test", notifications.send_test, name="destinations-test"),
    rest_path("__notifications/<int:destination_id>", notifications.remove, name="destination"),
]
