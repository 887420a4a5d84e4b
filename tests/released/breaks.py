"""The changes between two OpenAPI schemas that would break a client of the older one."""

from collections import Counter

from tests.support.contract import written_out

UPPER_BOUNDS = ("maximum", "maxLength", "maxItems")
LOWER_BOUNDS = ("minimum", "minLength", "minItems")
OTHER_CONSTRAINTS = ("pattern", "format", "multipleOf", "exclusiveMaximum", "exclusiveMinimum", "uniqueItems")
WIDEST_FORMATS = ("int64", "double")  # these only widen a client's type


def breaks(old, new):
    ids = Counter(each.get("operationId") for methods in new["paths"].values() for each in methods.values())
    # Generators name their classes and functions by these.
    names = [f"{name} is the id of {times} operations" for name, times in ids.items() if times > 1]
    gone = old["components"]["schemas"].keys() - new["components"]["schemas"].keys()
    names += [f"the component {name} is gone" for name in gone]
    return sorted({*names, *_Comparison(old, new).operations()})


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new = (each | {"paths": written_out(each["paths"], each)} for each in (old, new))
        self.compared = {}

    def operations(self):
        for path, methods in self.old["paths"].items():
            for method, before in methods.items():
                where = f"{method.upper()} {path}"
                if (after := self.new["paths"].get(path, {}).get(method)) is None:
                    yield f"{where} is gone"
                    continue
                if after["operationId"] != before["operationId"]:
                    yield f"{where} has another id"
                if any(way not in _ways_in(after) for way in _ways_in(before)):
                    yield f"{where} needs other credentials"
                yield from self.shapes(_inputs(before), _inputs(after), where, sent=True)
                for status, answer in before["responses"].items():
                    now = after["responses"].get(status)
                    if now is not None:
                        yield from self.shapes(
                            _outputs(answer), _outputs(now), f"{where} {status}", sent=False
                        )
                    elif status.startswith("2"):
                        yield f"{where} no longer answers {status}"

    def shapes(self, before, after, where, *, sent):
        """All that could be sent must still be taken, and all that can be answered must be understood."""
        olds, news = _choices(before, self.old), _choices(after, self.new)
        for each in olds if sent else news:
            pairs = [(each, other) if sent else (other, each) for other in (news if sent else olds)]
            yield from min((self.once(*pair, where, sent=sent) for pair in pairs), key=len)

    def once(self, before, after, where, *, sent):
        """Many operations share a shape. Each pair is kept, so that no other takes its ids."""
        if (key := (id(before), id(after), sent)) not in self.compared:
            self.compared[key] = list(self.shape(before, after, "", sent=sent)), before, after
        return [where + each for each in self.compared[key][0]]

    def shape(self, before, after, where, *, sent):
        narrow, wide = (before, after) if sent else (after, before)
        if wide.get("type") not in (None, narrow.get("type")):
            yield from [
                f"{where} has another type"
            ] * 1000  # outweighs any fault of a choice of the right type
            return
        if (allowed := _values(wide)) and not (_values(narrow) and _values(narrow) <= allowed):
            yield f"{where} has other values"
        if set(before.get("x-extensible-enum", ())) - set(after.get("x-extensible-enum", ())):
            yield f"{where} lost a known value"
        if sent:
            yield from _tightenings(before, after, where)
        for name in set(wide.get("required", ())) - set(narrow.get("required", ())):
            yield f"{where}.{name} is {'now required' if sent else 'no longer sure to be there'}"
        for name, field in before.get("properties", {}).items():
            if name not in after.get("properties", {}):
                yield f"{where}.{name} is gone"
            else:
                yield from self.shapes(field, after["properties"][name], f"{where}.{name}", sent=sent)
        for inner in ("items", "additionalProperties"):
            if isinstance(before.get(inner), dict):
                yield from self.shapes(before[inner], after.get(inner) or {}, f"{where}[]", sent=sent)


def _tightenings(before, after, where):
    for keyword in OTHER_CONSTRAINTS:
        if after.get(keyword) not in (None, before.get(keyword), *WIDEST_FORMATS):
            yield f"{where} has a new {keyword}"
    for bounds, sign in ((UPPER_BOUNDS, 1), (LOWER_BOUNDS, -1)):
        for bound in bounds:
            if bound in after and (bound not in before or sign * after[bound] < sign * before[bound]):
                yield f"{where} has a tighter {bound}"
    if _default(before) is not None and _default(before) != _default(after):
        yield f"{where} has another default"


def _default(shape):
    """An object's default is that of its fields, and an empty list's is not written."""
    default = shape.get("default", shape.get("x-default"))
    return None if isinstance(default, dict) or default == [] else default


def _ways_in(operation):
    return operation.get("security") or [{}]


def _choices(shape, document):
    if "$ref" in shape:
        return _choices(document["components"]["schemas"][shape["$ref"].rpartition("/")[2]], document)
    if alternatives := shape.get("anyOf") or shape.get("oneOf"):
        return [choice for each in alternatives for choice in _choices(each, document)]
    return [shape]


def _values(shape):
    return {shape["const"]} if "const" in shape else set(shape.get("enum", ()))


def _inputs(operation):
    """The parameters and the body, as the fields of one object."""
    parts = {each["name"]: each for each in operation.get("parameters", ())}
    if body := operation.get("requestBody"):
        parts["body"] = body | body["content"]["application/json"]
    required = [name for name, part in parts.items() if part.get("required")]
    return {"properties": {name: part["schema"] for name, part in parts.items()}, "required": required}


def _outputs(answer):
    parts = answer.get("headers", {}) | answer.get("content", {})
    return {"properties": {name: part["schema"] for name, part in parts.items()}}
