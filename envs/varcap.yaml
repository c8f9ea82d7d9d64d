# An alternative to `make install`: conda env create --file envs/varcap.yaml
name: varcap
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - --constraint ../constraints.txt
      - --editable ..
