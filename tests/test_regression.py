"""The committed certificates still prove what their manifest says."""

import json
import shutil

import pytest

import regression
from verifier import registry

FOLDERS = sorted(path.parent for path in regression.CERTIFICATES.rglob("manifest.toml"))
LISTED = [(folder, name) for folder in FOLDERS for name in regression.entries(folder)]
SEARCH = regression.CERTIFICATES / "search"


def test_nothing_is_missing_unlisted_or_altered():
    assert [fault for folder in FOLDERS for fault in regression.inventory_faults(folder)] == []
    assert sorted(regression.CERTIFICATES.iterdir()) == FOLDERS


@pytest.mark.parametrize(("folder", "name"), LISTED, ids=[name for _, name in LISTED])
def test_it_proves_what_is_listed(folder, name):
    assert regression.proves_what_is_listed(folder / name, regression.entries(folder)[name])


def test_every_family_and_kind_of_data_has_one():
    bodies = [json.loads((folder / name).read_bytes()) for folder, name in LISTED]
    stated = {body["class"]["family"] for body in bodies if "class" in body}
    assert stated == {*registry.FAMILIES, *registry.DATA, "union", "formula"}


def test_the_search_regenerates_its_certificates_byte_for_byte(tmp_path):
    for name, entry in regression.entries(SEARCH).items():
        regression.generate(entry, tmp_path / name)
    assert regression.checksums(tmp_path) == (SEARCH / "SHA256SUMS").read_text()


def test_each_kind_of_fault_is_noticed(tmp_path):
    folder = shutil.copytree(SEARCH, tmp_path / "copy")
    (folder / "vc-kn-N7.cert.json").rename(folder / "stray.cert.json")
    with (folder / "ds-portal-q3.cert.json").open("a") as file:
        file.write("\n")
    assert regression.inventory_faults(folder) == [
        "missing: vc-kn-N7.cert.json",
        "unlisted: stray.cert.json",
        "altered: ds-portal-q3.cert.json",
    ]
    other = regression.entries(folder)["ds-portal-q4.cert.json"]
    assert not regression.proves_what_is_listed(folder / "ds-portal-q3.cert.json", other)
