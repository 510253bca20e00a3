"""The JSON Schema of exercise.yaml, from the types that the loader checks against.

`python -m grader.authoring.json_schema > exercises/exercise.schema.json` renews the published copy.
"""

import json
from typing import Any

import msgspec

from grader.exercise.schema import ExerciseFile
from grader.settings import Settings


def exercise_schema() -> str:
    (root, _), types = msgspec.json.schema_components([ExerciseFile, Settings])
    for name in ("Settings", "Tolerance", "Credit", "Limits", "Deadline"):
        types[name].pop("required")  # an exercise sets only what it changes
    partial = {"ExerciseFile": ["settings"], "Task": ["tolerance", "credit"], "Blank": ["tolerance"]}
    for name, fields in partial.items():
        types[name]["properties"] |= {field: {"$ref": f"#/$defs/{field.title()}"} for field in fields}
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **root, "$defs": _loosened(types)}
    return json.dumps(schema, indent=1)


def _loosened(schema: Any) -> Any:
    """An editor takes `1` or `true` for a number or a boolean, where the loader reads the text that is wanted."""
    if isinstance(schema, list):
        return list(map(_loosened, schema))
    if not isinstance(schema, dict):
        return schema
    loosened = {key: _loosened(value) for key, value in schema.items()}
    return loosened | {"type": ["string", "number", "boolean"]} if schema.get("type") == "string" else loosened


if __name__ == "__main__":
    print(exercise_schema())
