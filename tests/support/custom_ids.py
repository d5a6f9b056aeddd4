"""Discovery of the custom id classes."""
import inspect

from bot.ui import custom_ids


def list_custom_id_classes():
    classes = inspect.getmembers(custom_ids, inspect.isclass)
    return [id_class for _, id_class in classes if hasattr(id_class, "prefix")]
