"""Validation against Discord's OpenAPI specification. Skipped without DISCORD_OPENAPI_PATH."""

import json
import os
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator, validators
from jsonschema.exceptions import ValidationError, best_match

from ..errors import create_invalid_body_error
from ..protocol import JsonObject

SPECIFICATION_PATH = os.environ.get("DISCORD_OPENAPI_PATH")


def validate_instance(schema_name: str, instance: JsonObject) -> None:
    """Raise ApiError if `instance` does not conform to the schema `schema_name`."""
    if load_schemas() and (error_detail := _find_schema_error(schema_name, json.dumps(instance))):
        raise create_invalid_body_error(error_detail)


@cache
def load_schemas() -> dict[str, JsonObject]:
    """Return the specification's schemas by name, or an empty dict if its path is not set."""
    if not SPECIFICATION_PATH:
        return {}
    specification = json.loads(Path(SPECIFICATION_PATH).read_bytes())
    schemas: dict[str, JsonObject] = specification["components"]["schemas"]
    # discord.py sends some ids as integers, which Discord accepts.
    schemas["SnowflakeType"]["type"] = ["string", "integer"]
    return schemas


# Cached because every test registers the same commands.
@lru_cache(maxsize=256)
def _find_schema_error(schema_name: str, instance_json: str) -> str | None:
    validator = _Validator(_get_inlined_schema(schema_name))
    error = best_match(validator.iter_errors(json.loads(instance_json)))
    return f"{error.json_path}: {error.message:.200}" if error else None


@cache
def _get_inlined_schema(schema_name: str) -> JsonObject:
    schema: JsonObject = _simplify_schema(load_schemas()[schema_name])
    return schema


def _simplify_schema(node: Any) -> Any:
    """Inline `$ref` and replace a `oneOf` of constants with `enum`, for faster validation."""
    if isinstance(node, list):
        return [_simplify_schema(child) for child in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return _get_inlined_schema(node["$ref"].rpartition("/")[2])
    schema = {key: _simplify_schema(child) for key, child in node.items()}
    if schema.get("oneOf") and all("const" in subschema for subschema in schema["oneOf"]):
        schema["enum"] = [subschema["const"] for subschema in schema.pop("oneOf")]
    return schema


def _validate_one_of(
    validator: Draft202012Validator,
    subschemas: list[JsonObject],
    instance: object,
    schema: JsonObject,
) -> Iterator[ValidationError]:
    """Validate only the single candidate subschema, which is faster and gives a precise error."""
    candidates = [subschema for subschema in subschemas if _can_match_instance(subschema, instance)]
    if len(candidates) == 1:
        yield from validator.descend(instance, candidates[0])
    else:
        yield from Draft202012Validator.VALIDATORS["oneOf"](validator, subschemas, instance, schema)


def _can_match_instance(subschema: JsonObject, instance: object) -> bool:
    """Return False if nullness or the `type` discriminator excludes `subschema`."""
    if subschema.get("type") == "null":
        return instance is None
    discriminator_values = subschema.get("properties", {}).get("type", {}).get("enum")
    if discriminator_values and isinstance(instance, dict) and "type" in instance:
        return instance["type"] in discriminator_values
    return True


_Validator = validators.extend(Draft202012Validator, {"oneOf": _validate_one_of})
