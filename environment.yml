# From a clone: micromamba create -f environment.yml && micromamba run -n rocteach rocteach lab
name: rocteach
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.15
  - pip
  # The libraries and their bounds are in pyproject.toml.
  - pip:
      - .
