"""Routing button clicks and modal submissions to cog methods, by the class of their custom id.

Components have no in-memory state, so they remain valid after a restart.
"""
import inspect
from functools import wraps
from typing import Awaitable, Callable, Concatenate, ParamSpec, TypeVar

from discord.ext import commands

from bot.rules.errors import RuleError
from bot.service.unit_of_work import UnitOfWork
from bot.ui.context import InteractionContext
from bot.ui.custom_ids import CustomId, parse_custom_id
from bot.ui.payloads import ModalValues, Response

Cog = TypeVar("Cog", bound=commands.Cog)
Parameters = ParamSpec("Parameters")
Handler = Callable[..., Awaitable[Response]]
Decorated = TypeVar("Decorated", bound=Handler)

_BUTTON_ATTRIBUTE, _MODAL_ATTRIBUTE = "button_id_classes", "modal_id_classes"


def handle_button(*id_classes: type[CustomId]) -> Callable[[Decorated], Decorated]:
    """Mark a cog method `(context, custom_id)` as the handler of these buttons."""
    return _create_marker(_BUTTON_ATTRIBUTE, id_classes)


def handle_modal(*id_classes: type[CustomId]) -> Callable[[Decorated], Decorated]:
    """Mark a cog method `(context, custom_id, values)` as the handler of these modals."""
    return _create_marker(_MODAL_ATTRIBUTE, id_classes)


def use_read_transaction(
    method: Callable[Concatenate[Cog, UnitOfWork, Parameters], Response]
) -> Callable[Concatenate[Cog, InteractionContext, Parameters], Awaitable[Response]]:
    """Wrap `method`, which takes a UnitOfWork, as a handler that runs in a read transaction."""

    @wraps(method)
    async def run_method(
        cog: Cog,
        context: InteractionContext,
        /,
        *args: Parameters.args,
        **kwargs: Parameters.kwargs,
    ) -> Response:
        return await context.read(lambda uow: method(cog, uow, *args, **kwargs))

    return run_method


def use_write_transaction(
    method: Callable[Concatenate[Cog, UnitOfWork, Parameters], Response]
) -> Callable[Concatenate[Cog, InteractionContext, Parameters], Awaitable[Response]]:
    """Wrap `method`, which takes a UnitOfWork, as a handler that runs in a write transaction."""

    @wraps(method)
    async def run_method(
        cog: Cog,
        context: InteractionContext,
        /,
        *args: Parameters.args,
        **kwargs: Parameters.kwargs,
    ) -> Response:
        return await context.write(lambda uow: method(cog, uow, *args, **kwargs))

    return run_method


class UnknownCustomIdError(RuleError):
    def __init__(self) -> None:
        super().__init__("That button no longer does anything. Use /mission status.")


class ComponentRouter:
    def __init__(self) -> None:
        self.button_handlers: dict[type[CustomId], Handler] = {}
        self.modal_handlers: dict[type[CustomId], Handler] = {}

    def register_handlers(self, cog: commands.Cog) -> None:
        for _, method in inspect.getmembers(cog, inspect.ismethod):
            self.button_handlers |= dict.fromkeys(getattr(method, _BUTTON_ATTRIBUTE, ()), method)
            self.modal_handlers |= dict.fromkeys(getattr(method, _MODAL_ATTRIBUTE, ()), method)

    async def route_button(self, context: InteractionContext, custom_id: CustomId) -> Response:
        return await _get_handler(self.button_handlers, custom_id)(context, custom_id)

    async def route_modal(
        self, context: InteractionContext, custom_id: CustomId, values: ModalValues
    ) -> Response:
        return await _get_handler(self.modal_handlers, custom_id)(context, custom_id, values)


def require_custom_id(text: str) -> CustomId:
    try:
        return parse_custom_id(text)
    except ValueError as error:
        raise UnknownCustomIdError from error


def _get_handler(handlers: dict[type[CustomId], Handler], custom_id: CustomId) -> Handler:
    if type(custom_id) not in handlers:
        raise UnknownCustomIdError
    return handlers[type(custom_id)]


def _create_marker(
    attribute: str, id_classes: tuple[type[CustomId], ...]
) -> Callable[[Decorated], Decorated]:
    def mark_method(method: Decorated) -> Decorated:
        setattr(method, attribute, id_classes)
        return method

    return mark_method
