import tomllib
from pathlib import Path

import yaml
from packaging.requirements import Requirement

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
DEPENDENCIES = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["vlm"]


def test_requirements_txt_lists_the_dependencies_of_pyproject_toml_the_vlm_extra_and_torch():
    [torch] = (line for line in PROJECT["optional-dependencies"]["train"] if "torch" in line)
    listed = (ROOT / "requirements.txt").read_text().splitlines()
    assert sorted(listed) == sorted([*DEPENDENCIES, torch])
    assert "2.9.1" not in Requirement(torch).specifier  # its `weights_only` could run code


def test_the_front_matter_describes_a_space_that_can_be_built():
    space = yaml.safe_load((ROOT / "README.md").read_text(encoding="utf-8").split("---\n")[1])
    gradio = next(wanted for wanted in map(Requirement, DEPENDENCIES) if wanted.name == "gradio")

    assert space["sdk"] == "gradio"
    assert space["sdk_version"] in gradio.specifier
    assert space["python_version"].startswith("3.12.")
    assert len(space["short_description"]) <= 60  # the Hub refuses a longer one
