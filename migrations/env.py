"""The Alembic environment, configured by `bot.storage.schema.create_alembic_config`."""
from typing import Literal

from alembic import context
from sqlalchemy import JSON


def render_item(item_type: str, item: object, _autogen_context: object) -> str | Literal[False]:
    """Render JSON type decorators as `sa.JSON()`, so that migrations never import the models."""
    is_json_decorator = item_type == "type" and isinstance(getattr(item, "impl", None), JSON)
    return "sa.JSON()" if is_json_decorator else False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=context.config.attributes["target_metadata"],
    include_name=lambda name, _object_type, _parent_names: name != "sqlite_sequence",
    render_item=render_item,
    render_as_batch=True,
    compare_type=True,
)
with context.begin_transaction():
    context.run_migrations()
