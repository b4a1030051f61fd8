"""What programs can rely on, as data. interface.json is what this file printed under c26b576."""

import inspect
import json
from typing import get_args, get_type_hints

import typer

import docparse
from docparse import errors
from docparse.cli import app
from docparse.vision.settings import VisionSettings
from docparse.web.rest.routes import build_api
from docparse.web.settings import ServerSettings


def functions():
    found = {name: getattr(docparse, name) for name in docparse.__all__}
    return {
        name: [
            [p.name, p.kind.name, "required" if p.default is p.empty else repr(p.default)]
            for p in inspect.signature(function).parameters.values()
        ]
        for name, function in found.items()
        if inspect.isfunction(function)
    }


def error_classes():
    classes = inspect.getmembers(errors, inspect.isclass)
    return {name: [f"exit {c.exit_code}", *(b.__name__ for b in c.__mro__)] for name, c in classes}


def commands():
    def choices(hint):
        return [hint] if isinstance(hint, str) else [c for a in get_args(hint) for c in choices(a)]

    def facts(command):
        hints = get_type_hints(inspect.unwrap(command.callback))
        for option in command.params:
            for flag in option.opts + option.secondary_opts:
                yield flag
                yield from (f"{flag} {choice}" for choice in choices(hints[option.name]))
            if option.envvar:
                yield option.envvar

    return {name: list(facts(c)) for name, c in typer.main.get_command(app).commands.items()}


def rest():
    api = build_api(ServerSettings(), None).openapi()
    shapes = api["components"]["schemas"]

    def keys(content):
        [reference] = (form["schema"]["$ref"] for form in content["content"].values())
        return list(shapes[reference.rpartition("/")[2]]["properties"])

    return {
        f"{method} {path}": [
            *(f"takes {key}" for key in (keys(route["requestBody"]) if method == "post" else ())),
            *(f"gives {key}" for key in keys(route["responses"]["200"])),
            *route["responses"],
        ]
        for path, methods in api["paths"].items()
        for method, route in methods.items()
    }


def settings():
    return {
        kind.__name__: [(field.alias or name).upper() for name, field in kind.model_fields.items()]
        for kind in (ServerSettings, VisionSettings)
    }


def interface():
    parts = (functions, error_classes, commands, rest, settings)
    return {part.__name__: part() for part in parts}


if __name__ == "__main__":
    print(json.dumps(interface()))
