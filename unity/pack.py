#!/usr/bin/env python3
"""Builds the Unity package as a tarball, and prints its path.

It builds the library for this computer, and on Linux for Windows too. It also takes in any other
platform's library that cargo has already built with the same profile.
"""

import argparse
import hashlib
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

PACKAGE = Path(__file__).resolve().parent
CHECKOUT = PACKAGE.parent
TARGET = CHECKOUT / os.environ.get("CARGO_TARGET_DIR", "target")
WINDOWS = "x86_64-pc-windows-gnu"


class Plugin(NamedTuple):
    """A native library, with the names that Unity's importer has for where it runs."""

    library: str
    system: str
    platform: str
    cpu: str


PLUGINS = {
    "x86_64-unknown-linux-gnu": Plugin("libhewn.so", "Linux", "Standalone: Linux64", "x86_64"),
    "x86_64-pc-windows-msvc": Plugin("hewn.dll", "Windows", "Standalone: Win64", "x86_64"),
    WINDOWS: Plugin("hewn.dll", "Windows", "Standalone: Win64", "x86_64"),
    "aarch64-apple-darwin": Plugin("libhewn.dylib", "OSX", "Standalone: OSXUniversal", "ARM64"),
    "x86_64-apple-darwin": Plugin("libhewn.dylib", "OSX", "Standalone: OSXUniversal", "x86_64"),
    "aarch64-linux-android": Plugin("libhewn.so", "Android", "Android: Android", "ARM64"),
    "aarch64-apple-ios": Plugin("libhewn.a", "iOS", "iPhone: iOS", "ARM64"),
}


def importer(plugin: Plugin) -> str:
    """The settings that give a library to its own platform and Editor, and to no other."""

    def entry(platform: str, enabled: bool, settings: str) -> str:
        return (
            f"  - first:\n      {platform}\n"
            f"    second:\n      enabled: {enabled:d}\n      settings: {{{settings}}}\n"
        )

    has_editor = plugin.platform.startswith("Standalone")
    editor = f"CPU: {plugin.cpu}, DefaultValueInitialized: true, OS: {plugin.system}"
    return (
        "PluginImporter:\n  serializedVersion: 2\n  platformData:\n"
        + entry("Any: ", False, "")
        + entry("Editor: Editor", has_editor, editor if has_editor else "")
        + entry(plugin.platform, True, f"CPU: {plugin.cpu}")
    )


def meta_of(asset: Path) -> Path:
    return asset.with_name(asset.name + ".meta")


def write_meta(root: Path, asset: Path, settings: str = "") -> None:
    """The GUID comes from the path, so that every build agrees on it."""
    guid = hashlib.sha256(f"hewn/{asset.relative_to(root).as_posix()}".encode()).hexdigest()[:32]
    folder = "folderAsset: yes\n" if asset.is_dir() else ""
    meta_of(asset).write_bytes(f"fileFormatVersion: 2\nguid: {guid}\n{folder}{settings}".encode())


def without_meta(root: Path) -> Iterator[Path]:
    """The assets that lack a .meta file. Unity skips names like .x and x~, but imports samples."""
    for path in sorted(root.iterdir()):
        if path.name == "Samples~":
            yield from without_meta(path)
        elif not (path.name.startswith(".") or path.name.endswith(("~", ".meta"))):
            if not meta_of(path).exists():
                yield path
            if path.is_dir():
                yield from without_meta(path)


def build(profile: str, host: str, host_only: bool) -> None:
    shared = ["rustc", "--locked", "-p", "hewn-ffi", "--crate-type", "cdylib", "--profile", profile]
    commands = [["cargo", *shared]]
    if "linux" in host and not host_only:
        commands.append([str(CHECKOUT / ".ci/cross"), *shared, "--target", WINDOWS])
    for command in commands:
        if subprocess.run(command, cwd=CHECKOUT, stdout=sys.stderr, check=False).returncode:
            sys.exit(f"This failed: {' '.join(command)}")


def add_plugins(root: Path, profile: str, host: str) -> None:
    folder = "debug" if profile == "dev" else profile
    # Where two targets give one plug-in, the host's wins: it has just been built.
    for triple, plugin in sorted(PLUGINS.items(), key=lambda item: item[0] != host):
        built = TARGET / ("" if triple == host else triple) / folder / plugin.library
        packed = root / "Plugins" / plugin.system / plugin.cpu / plugin.library
        if built.exists() and not packed.exists():
            packed.parent.mkdir(parents=True)
            shutil.copy(built, packed)
            write_meta(root, packed, importer(plugin))
            print(f"{plugin.system} {plugin.cpu}: {built}", file=sys.stderr)
    if not (root / "Plugins").exists():
        sys.exit(f"Unity has no player for {host}, and no other library has been built.")


def pack(profile: str, host: str) -> Path:
    manifest = json.loads((PACKAGE / "package.json").read_bytes())
    tarball = TARGET / f"{manifest['name']}-{manifest['version']}.tgz"
    with tempfile.TemporaryDirectory() as work:
        root = Path(work, "package")
        shutil.copytree(PACKAGE, root, ignore=shutil.ignore_patterns("Tests~", "pack.py*", ".*"))
        add_plugins(root, profile, host)
        for licence in CHECKOUT.glob("LICENSE-*"):
            shutil.copy(licence, root)
        for asset in without_meta(root):
            write_meta(root, asset)
        with tarfile.open(tarball, "w:gz", compresslevel=6) as archive:
            archive.add(root, root.name)
    return tarball


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--profile", default="release", help="cargo's profile (default: release)")
    parser.add_argument("--host-only", action="store_true", help="do not build for Windows too")
    parser.add_argument("--metas", action="store_true", help="only write the missing .meta files")
    options = parser.parse_args()

    for asset in without_meta(PACKAGE):
        if not options.metas:
            sys.exit(f"{asset} has no .meta file: run this with --metas.")
        write_meta(PACKAGE, asset)
    if not options.metas:
        host = subprocess.check_output(["rustc", "--print", "host-tuple"], text=True).strip()
        build(options.profile, host, options.host_only)
        print(pack(options.profile, host))


if __name__ == "__main__":
    main()
