"""Prints the schema with no unions, for the generators that get them wrong.

    python3 flatten_unions.py openapi.json > flat.json

A union of objects becomes one object, which requires only the fields that all its members require. A field
whose type depends on the member, a union of plain values and a free-form object become any JSON value.
"""

import json
import sys
from pathlib import Path

NULL = {"type": "null"}
document = json.loads(Path(sys.argv[1]).read_bytes())
shapes = document["components"]["schemas"]


def followed(shape):
    return shapes[shape["$ref"].rpartition("/")[2]] if "$ref" in shape else shape


def merged_objects(members):
    fields = {}
    for member in members:
        for name, field in member["properties"].items():
            fields.setdefault(name, []).append(field)
    required = [name for name in fields if all(name in each.get("required", ()) for each in members)]
    properties = {name: merged_field(forms) for name, forms in fields.items()}
    return {"type": "object", "properties": properties, "required": required}


def merged_field(forms):
    first = forms[0]
    if all(form | {"description": ""} == first | {"description": ""} for form in forms):
        return first
    if all(form.get("type") == "string" for form in forms):
        return {"type": "string"}
    members = [followed(each) for form in forms for each in form.get("anyOf", [form]) if each != NULL]
    # One member may extend the others, as a `Proof` extends `Commitments`.
    fields = [each.get("properties", {}).keys() for each in members]
    if all(fields) and all(each <= fields[0] for each in fields):
        return {"anyOf": [merged_objects(members) | {"title": f"Any{members[0]['title']}"}, NULL]}
    return {}


def flattened(part):
    if isinstance(part, list):
        return [flattened(each) for each in part]
    if not isinstance(part, dict):
        return part
    if str(part.get("$ref")).rpartition("/")[2] in plain_unions:
        return {}
    if part.get("additionalProperties") is True:
        # Dart's map of any values refuses a null, and Kotlin reads an open class as a bare map.
        if "properties" not in part:
            return {}
        del part["additionalProperties"]
    for name, field in part.get("properties", {}).items():
        for form in field.get("anyOf") or ([] if name in part.get("required", ()) else [field]):
            form.pop("enum", None)  # C# throws on an enum that is null or left out
    if "oneOf" in part:
        rest = {key: value for key, value in part.items() if key not in ("oneOf", "discriminator")}
        part = rest | merged_objects([followed(each) for each in part["oneOf"]])
    part = {key: flattened(value) for key, value in part.items()}
    return {key: value for key, value in part.items() if (key, value) != ("anyOf", [{}, NULL])}


plain_unions = [name for name in shapes if any("$ref" not in each for each in shapes[name].get("oneOf", ()))]
for name in plain_unions:
    del shapes[name]
json.dump(flattened(document), sys.stdout)
