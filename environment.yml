name: termlab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  # The workbench
  - jupyterlab>=4.3
  - ipywidgets>=8.1
  - anywidget>=0.9
  - voila>=0.5.8
  - papermill>=2.6
  - nbconvert>=7.16.5
  # Language, numbers and charts
  - nltk>=3.9.1
  - numpy>=2.1
  - pandas>=2.2
  - scipy>=1.14
  - scikit-learn>=1.6
  - altair>=6
  # termlab, with its other dependencies from pyproject.toml
  - pip
  - pip:
      - .
