"""The ways a notification reaches the owner. A new route is a module here and a line in `configured_routes`."""

from morrow.settings import Notify
from morrow.system.routes.command import CommandRoute
from morrow.system.routes.desktop import desktop_route
from morrow.system.routes.route import Route
from morrow.system.routes.urls import UrlRoute


def configured_routes(notify: Notify) -> list[Route]:
    routes: list[Route] = []
    if notify.desktop:
        routes.append(desktop_route())
    if notify.command:
        routes.append(CommandRoute(notify.command))
    return [*routes, *(UrlRoute(number, url) for number, url in enumerate(notify.urls, 1))]
