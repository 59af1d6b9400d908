# From a clone: micromamba create -f environment.yml && micromamba run -n rocteach rocteach lab
name: rocteach
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.15
  - anywidget
  - ipywidgets>=8.1
  - jupyterlab>=4.4
  - matplotlib-base>=3.11
  - numpy>=2.0
  - pandas>=2.2
  - scikit-learn
  - tqdm
  # For the teach extra, whose nbgrader would otherwise make pip replace JupyterLab.
  - notebook
  - pip
  - pip:
      - .
