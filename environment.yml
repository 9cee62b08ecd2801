# conda-forge supplies Python; pip adds the libraries from pyproject.toml, at the locked versions.
name: llm-systems
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.15
  - pip
  - pip:
      - --constraint constraints.txt
      - --editable .[agents]
