"""The Foundry module, as Foundry would install it."""

import io
import json
import posixpath
import re
import zipfile


def installed_module(server):
    """The files of the zip that the manifest leads to, after checking that it holds all that they name."""
    manifest = server.http.get("/foundry/module.json").raise_for_status().json()
    archive = zipfile.ZipFile(io.BytesIO(server.http.get(manifest["download"]).raise_for_status().content))
    files = {name: archive.read(name) for name in archive.namelist()}
    assert json.loads(files["module.json"]) == manifest
    named = {*manifest["esmodules"], *manifest["styles"], *(each["path"] for each in manifest["languages"])}
    imported = {
        posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
        for name, content in files.items()
        for path in re.findall(r'from "(\..+?)";', content.decode())
    }
    assert set(files) == {"module.json", *named, *imported}
    return files
